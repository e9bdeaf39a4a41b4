//! The mirror, which copies whatever is drawn across one axis or two.

use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::Field;
use crate::work::{Budget, Halt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mirror {
    /// Whether left is copied to right, and top to bottom.
    pub across: bool,
    pub down: bool,
    pub centre: Point,
    /// The axes run along the right and bottom sides of `centre`, and not through it.
    pub is_even: bool,
}

/// One of a mirror's images: a flip about the origin, and then a move.
#[derive(Clone, Copy)]
pub(crate) struct Reflection {
    pub flip: Orientation,
    shift: Point,
}

impl Reflection {
    pub fn of_cell(self, cell: Point) -> Point {
        self.flip.apply(cell) + self.shift
    }

    pub fn of_area(self, area: Rect) -> Rect {
        Rect::spanning(self.of_cell(area.corner()), self.of_cell(area.last()))
    }
}

impl Mirror {
    /// Off, then left and right, then top and bottom, then all four ways, then off again.
    pub fn next(current: Option<Self>, cursor: Point) -> Option<Self> {
        match current {
            None => Some(Self { across: true, down: false, centre: cursor, is_even: false }),
            Some(mirror) if !mirror.down => Some(Self { across: false, down: true, ..mirror }),
            Some(mirror) if !mirror.across => Some(Self { across: true, ..mirror }),
            Some(_) => None,
        }
    }

    /// The images that it adds to the original.
    pub fn reflections(self) -> impl Iterator<Item = Reflection> {
        let axes = Point::new(2 * self.centre.x, 2 * self.centre.y)
            .offset(self.is_even.into(), self.is_even.into());
        let flips = [(true, false), (false, true), (true, true)].into_iter();
        flips.filter(move |&(x, y)| (self.across || !x) && (self.down || !y)).map(move |(x, y)| {
            let shift = Point::new(axes.x * i128::from(x), axes.y * i128::from(y));
            Reflection { flip: Orientation::new(false, x, y), shift }
        })
    }

    /// These cells, over their images.
    pub fn apply(self, cells: &Field, budget: &mut Budget) -> Result<Field, Halt> {
        self.reflections().try_fold(cells.clone(), |all, Reflection { flip, shift }| {
            let image = cells.try_map(|plane| plane.turned_within(flip, shift, budget))?;
            image.overlaid_within(&all, budget)
        })
    }
}

//! Which part of the plane a picture shows, and how coarsely.

use super::cells::TREE_CENTRE;
use crate::geometry::{Point, Rect};

/// A grid of dots, each standing for a square of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    corner: Point,
    /// A dot is `2^scale` cells wide.
    pub scale: u32,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// The viewport whose first dot holds `cell`. Dots line up with the nodes of a quadtree, so
    /// that a whole node can be drawn from its population alone.
    pub fn new(cell: Point, scale: u32, width: usize, height: usize) -> Self {
        let Point { x, y } = cell - TREE_CENTRE;
        Self {
            corner: TREE_CENTRE.offset(x >> scale << scale, y >> scale << scale),
            scale,
            width,
            height,
        }
    }

    /// The closest view of `width` by `height` dots that shows all of `area` in its middle.
    pub fn fitting(area: Rect, width: usize, height: usize) -> Self {
        let view = |scale: u32| {
            let first = Self::new(area.corner(), scale, width, height);
            let last = first.dot_of(area.last());
            let spare = Point::new(width as i128 - 1, height as i128 - 1) - last;
            let start = first.cell_of(Point::new(-spare.x.max(0) / 2, -spare.y.max(0) / 2));
            (spare.x >= 0 && spare.y >= 0, Self::new(start, scale, width, height))
        };
        let coarsest = (area.width.max(area.height) * 2).ilog2();
        (0..coarsest).map(view).find(|(fits, _)| *fits).unwrap_or_else(|| view(coarsest)).1
    }

    /// The cells in view, cut short where they would overflow.
    pub fn area(&self) -> Rect {
        let cells = |dots: usize| (dots as i128).saturating_mul(1 << self.scale).min(1 << 125);
        Rect::new(self.corner, cells(self.width), cells(self.height))
    }

    /// The dot that holds `cell`. It may be out of view.
    pub fn dot_of(&self, cell: Point) -> Point {
        let inside = cell - self.corner;
        Point::new(inside.x >> self.scale, inside.y >> self.scale)
    }

    /// The top left cell of a dot.
    pub fn cell_of(&self, dot: Point) -> Point {
        self.corner.offset(dot.x << self.scale, dot.y << self.scale)
    }

    /// Where a dot comes in reading order, if it is in view.
    pub fn index_of(&self, dot: Point) -> Option<usize> {
        let (x, y) = (usize::try_from(dot.x).ok()?, usize::try_from(dot.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

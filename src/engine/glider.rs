//! A glider in Life, as a formula for where it is at any generation.

use crate::geometry::{Point, Rect};
use crate::pattern::block;

/// The four phases of a glider that heads south-east, within the square that they sweep. After the
/// last comes the first again, one cell further each way.
const PHASES: [[(i128, i128); Glider::CELLS]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

/// One of the four diagonal directions: each coordinate is 1 or -1.
#[derive(Clone, Copy)]
pub(super) struct Heading(pub Point);

impl Heading {
    pub const ALL: [Self; 4] =
        [Self::new(1, 1), Self::new(-1, 1), Self::new(1, -1), Self::new(-1, -1)];

    const fn new(x: i128, y: i128) -> Self {
        Self(Point::new(x, y))
    }

    /// Mirrors a point so that south-east becomes this heading, or back.
    fn mirror(self, Point { x, y }: Point) -> Point {
        Point::new(if self.0.x < 0 { -x } else { x }, if self.0.y < 0 { -y } else { y })
    }

    /// How far a cell lies this way. A glider gains 2 in each period.
    pub fn progress(self, cell: Point) -> i128 {
        let Point { x, y } = self.mirror(cell);
        x + y
    }

    /// The least and the greatest progress of the cells in `area`.
    pub fn progress_across(self, area: Rect) -> (i128, i128) {
        let mirrored = Rect::spanning(self.mirror(area.corner()), self.mirror(area.last()));
        (mirrored.left + mirrored.top, mirrored.last().x + mirrored.last().y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glider {
    heading: Heading,
    /// Where [`PHASES`] would have been placed at generation 0, had the glider always flown.
    origin: Point,
    first_phase: u8,
}

impl Glider {
    pub const CELLS: usize = 5;

    /// The glider with this heading that a bitmap holds at `generation`, if it holds nothing else.
    pub fn recognise(
        corner: Point,
        rows: &[u64],
        heading: Heading,
        generation: u128,
    ) -> Option<Self> {
        if block::count(rows) != Self::CELLS as u64 {
            return None;
        }
        let found = block::bounds(rows)?.translated(corner);
        let found_rows = &rows[(found.top - corner.y) as usize..];
        (0..4).find_map(|first_phase| {
            let unplaced = Self { heading, origin: Point::default(), first_phase };
            let (from, own_rows) = unplaced.bitmap(generation);
            let shifted = own_rows.map(|row| row << (found.left - corner.x));
            let origin = found.corner() - from;
            found_rows.starts_with(&shifted).then_some(Self { origin, ..unplaced })
        })
    }

    pub fn cells(&self, generation: u128) -> [Point; Self::CELLS] {
        let age = generation + u128::from(self.first_phase);
        let travelled = (age / 4) as i128;
        PHASES[(age % 4) as usize].map(|(x, y)| {
            self.origin + self.heading.mirror(Point::new(x + travelled, y + travelled))
        })
    }

    /// Its three rows, and the position of their bit 0.
    pub fn bitmap(&self, generation: u128) -> (Point, [u64; 3]) {
        let (cells, mut rows) = (self.cells(generation), [0; 3]);
        let corner = cells
            .iter()
            .fold(cells[0], |least, it| Point::new(least.x.min(it.x), least.y.min(it.y)));
        for Point { x, y } in cells.map(|cell| cell - corner) {
            rows[y as usize] |= 1 << x;
        }
        (corner, rows)
    }
}

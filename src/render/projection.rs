//! The arithmetic between cells and the pixels of one picture.
//!
//! Cells are counted in `i128` and pixels in `f64`. The two meet at a `base` cell near the view, so
//! that the floats stay small however far out on the plane it is.
//!
//! Hexagonal rules ignore the NE and SW neighbours. Sliding each row half a cell left of the one
//! above, and packing the rows closer, puts the other six around each cell.

use crate::geometry::{Point, Rect};
use crate::pattern::Viewport;

/// The distance between rows of hexagons that are one unit wide.
pub(super) const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;
/// No view reaches further than this from its base, which leaves room for any sum of two.
const REACH: f64 = (1u128 << 123) as f64;

/// A place in a picture, in pixels from its top left corner.
pub(crate) type Place = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    pub(super) base: Point,
    /// The picture's top left corner, in cell widths from the base's.
    pub(super) corner: (f64, f64),
    pub cells_a_pixel: f64,
    pub width: usize,
    pub height: usize,
    /// A dot is `2^scale` cells wide.
    pub(super) scale: u32,
    pub is_hexagonal: bool,
}

/// Columns and rows of cells, as distances across and down the picture in cell widths.
pub(super) fn laid_out((column, row): (f64, f64), is_hexagonal: bool) -> (f64, f64) {
    if is_hexagonal { (column - row / 2.0, row * HEXAGON_ROW) } else { (column, row) }
}

/// The opposite of [`laid_out`].
pub(super) fn in_cells((x, y): (f64, f64), is_hexagonal: bool) -> (f64, f64) {
    if is_hexagonal { (x + y / HEXAGON_ROW / 2.0, y / HEXAGON_ROW) } else { (x, y) }
}

impl Projection {
    /// Where a point of the plane lies: so far across and down from the top left corner of `cell`.
    pub fn place_of(&self, cell: Point, (across, down): (f64, f64)) -> Place {
        let Point { x, y } = cell - self.base;
        let (x, y) = laid_out((x as f64 + across, y as f64 + down), self.is_hexagonal);
        ((x - self.corner.0) / self.cells_a_pixel, (y - self.corner.1) / self.cells_a_pixel)
    }

    pub fn centre_of(&self, cell: Point) -> Place {
        self.place_of(cell, (0.5, 0.5))
    }

    /// The corners of an area, clockwise from the top left.
    pub fn corners_of(&self, area: Rect) -> [Place; 4] {
        let (width, height) = (area.width as f64, area.height as f64);
        [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
            .map(|offset| self.place_of(area.corner(), offset))
    }

    /// The top left and bottom right of the box around an area.
    pub fn box_of(&self, area: Rect) -> (Place, Place) {
        let [top_left, top_right, bottom_right, bottom_left] = self.corners_of(area);
        ((bottom_left.0, top_left.1), (top_right.0, bottom_right.1))
    }

    pub fn shows(&self, cell: Point) -> bool {
        let (x, y) = self.centre_of(cell);
        (0.0..self.width as f64).contains(&x) && (0.0..self.height as f64).contains(&y)
    }

    pub fn shows_all_of(&self, area: Rect) -> bool {
        const SLACK: f64 = 1e-3;
        let ((left, top), (right, bottom)) = self.box_of(area);
        left.min(top) > -SLACK
            && right < self.width as f64 + SLACK
            && bottom < self.height as f64 + SLACK
    }

    /// The column and row at a place, with their fractions, counted from the base.
    pub(super) fn position_at(&self, (x, y): Place) -> (f64, f64) {
        let laid_out =
            (self.corner.0 + x * self.cells_a_pixel, self.corner.1 + y * self.cells_a_pixel);
        in_cells(laid_out, self.is_hexagonal)
    }

    fn cell_from_base(&self, column: f64, row: f64) -> Point {
        let whole = |value: f64| value.floor().clamp(-REACH, REACH) as i128;
        self.base.offset(whole(column), whole(row))
    }

    /// The cell at a place, which may be outside the picture.
    pub fn cell_at(&self, place: Place) -> Point {
        let (column, row) = self.position_at(place);
        let (column, row) =
            if self.is_hexagonal { nearest_hexagon(column, row).0 } else { (column, row) };
        self.cell_from_base(column, row).clamped()
    }

    /// The box around the cells of which any part is in the picture.
    pub fn area(&self) -> Rect {
        // A hair's breadth in, so that an edge between two cells leaves the outer one out.
        const HAIR: f64 = 1e-4;
        let spare = if self.is_hexagonal { 1.0 } else { 0.0 };
        let (left, top) = self.position_at((HAIR, HAIR));
        let (width, height) = (self.width.max(1) as f64, self.height.max(1) as f64);
        let (right, bottom) = self.position_at((width - HAIR, height - HAIR));
        let first = self.cell_from_base(left - spare, top - spare);
        Rect::spanning(first, self.cell_from_base(right + spare, bottom + spare))
    }

    /// The dots that the picture is painted from.
    pub fn viewport(&self) -> Viewport {
        let area = self.area();
        let last = Viewport::new(area.corner(), self.scale, 0, 0).dot_of(area.last());
        Viewport::new(area.corner(), self.scale, last.x as usize + 1, last.y as usize + 1)
    }
}

/// The column and row of the hexagon around a position, and how far out in it the position is: 0
/// at its centre and 1 at its edge.
#[inline]
pub(super) fn nearest_hexagon(column: f64, row: f64) -> ((f64, f64), f64) {
    let in_row = |whole_row: f64| {
        let down = row - (whole_row + 0.5);
        let slid = column - down / 2.0;
        let across = (slid - slid.floor() - 0.5).abs();
        ((slid.floor(), whole_row), (2.0 * across).max(across + 1.5 * down.abs()))
    };
    let upper = (row - 0.5).floor();
    let (above, below) = (in_row(upper), in_row(upper + 1.0));
    if above.1 <= below.1 { above } else { below }
}

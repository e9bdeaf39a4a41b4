//! The measurements of a tile, and where tiles lie on the plane.

use crate::geometry::Point;

/// How many of its neighbours' cells a tile borrows on each side, and so the length of a pass.
pub(super) const HALO: usize = 4;
pub(super) const WIDTH: usize = 64 - 2 * HALO;
pub(super) const HEIGHT: usize = 64;

/// A band is as tall as the halo, so a change can reach only the bands beside its own.
pub(super) const BAND: usize = HALO;
pub(super) const BANDS: usize = HEIGHT / BAND;
pub(super) const ALL_BANDS: u32 = (1 << BANDS) - 1;

/// The bits of a row that hold the tile's own cells. The others are stored as zero.
pub(super) const OWN_COLUMNS: u64 = ((1 << WIDTH) - 1) << HALO;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Tile(pub [u64; HEIGHT]);

impl Tile {
    pub const EMPTY: Self = Self([0; HEIGHT]);
}

/// The neighbours of a tile, in reading order. The opposite of direction `d` is `7 - d`.
pub(super) mod direction {
    pub const NW: usize = 0;
    pub const N: usize = 1;
    pub const NE: usize = 2;
    pub const W: usize = 3;
    pub const E: usize = 4;
    pub const SW: usize = 5;
    pub const S: usize = 6;
    pub const SE: usize = 7;
}

/// The top left cell of the tile in this direction from the one at `corner`.
pub(super) fn neighbour_corner(corner: Point, direction: usize) -> Point {
    let place = (direction + direction / 4) as i128;
    corner.offset((place % 3 - 1) * WIDTH as i128, (place / 3 - 1) * HEIGHT as i128)
}

/// The top left cell of the tile that holds `cell`, when one tile starts at `origin`.
pub(super) fn tile_corner(cell: Point, origin: Point) -> Point {
    let Point { x, y } = cell - origin;
    cell.offset(-x.rem_euclid(WIDTH as i128), -y.rem_euclid(HEIGHT as i128))
}

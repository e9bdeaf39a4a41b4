//! Where the margin of a tile's window comes from: its neighbours, or tiles across a grid's seam.

use crate::engine::states::TileShape;
use crate::geometry::{Point, Rect};
use crate::rule::Grid;

/// Bits for the parts of a tile in which cells have changed: anywhere, and in each side's margin.
pub(super) mod side {
    pub const ANY: u8 = 1;
    pub const NORTH: u8 = 2;
    pub const SOUTH: u8 = 4;
    pub const WEST: u8 = 8;
    pub const EAST: u8 = 16;
}

/// A tile that this one reads, and so also one that reads this.
pub(super) struct Source {
    pub corner: Point,
    /// Its place in the map, while it exists.
    pub slot: Option<u32>,
    /// A change in this tile reaches it only if that is in all of these [`side`]s.
    pub sides: u8,
    pub patches: Vec<Patch>,
}

/// A rectangle to copy, from an index in the source's cells to one in the window.
pub(super) struct Patch {
    pub from: usize,
    pub to: usize,
    pub width: usize,
    pub height: usize,
}

/// How the plane is cut into tiles.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub shape: TileShape,
    pub grid: Option<Grid>,
}

impl Tiling {
    pub fn origin(self) -> Point {
        self.grid.map(|grid| grid.corner()).unwrap_or_default()
    }

    /// The top left cell of the tile that holds `cell`.
    pub fn corner_of(self, cell: Point) -> Point {
        let Point { x, y } = cell - self.origin();
        cell.offset(
            -x.rem_euclid(self.shape.width as i128),
            -y.rem_euclid(self.shape.height as i128),
        )
    }

    /// The part of the tile at `corner` that is on the grid.
    pub fn area_at(self, corner: Point) -> Rect {
        let tile = Rect::new(corner, self.shape.width as i128, self.shape.height as i128);
        self.grid.and_then(|grid| tile.intersection(grid.area())).unwrap_or(tile)
    }

    /// Where a cell is in the bytes of the tile at `corner`, whose rows are as long as a window's.
    pub fn index_of(self, cell: Point, corner: Point) -> usize {
        let Point { x, y } = cell - corner;
        (y * self.shape.stride() as i128 + x + self.shape.halo.0 as i128) as usize
    }

    pub fn sources(self, corner: Point) -> Vec<Source> {
        let (own, (across, down)) = (self.area_at(corner), self.shape.halo);
        let is_flat = self.grid.is_none_or(|grid| grid.is_flat());
        // A twisted grid's mapping holds only one cell deep, and a cell at a time.
        let (x, y) = if is_flat { (across as i128, down as i128) } else { (1, 1) };
        let window = Rect::new(own.corner().offset(-x, -y), own.width + 2 * x, own.height + 2 * y);
        let walls = self.grid.filter(Grid::has_dead_edges).map(|grid| grid.area());
        let mut pending = Vec::from_iter(window.intersection(walls.unwrap_or(window)));
        let mut sources: Vec<Source> = Vec::new();
        while let Some(area) = pending.pop() {
            let first = area.corner();
            let from = self.grid.and_then(|grid| grid.resolve(first)).unwrap_or(first);
            let (tile, is_in_place) = (self.corner_of(from), from == first);
            let room = self.area_at(tile);
            let (width, height) = match is_flat || is_in_place {
                true => {
                    (area.width.min(room.right() - from.x), area.height.min(room.bottom() - from.y))
                }
                false => (1, 1),
            };
            pending.extend(area.rest_after_corner(width, height));
            if tile == corner && is_in_place {
                continue;
            }
            let index =
                sources.iter().position(|source| source.corner == tile).unwrap_or_else(|| {
                    sources.push(Source {
                        corner: tile,
                        slot: None,
                        sides: !0,
                        patches: Vec::new(),
                    });
                    sources.len() - 1
                });
            sources[index].sides &=
                if is_in_place { sides_towards(tile - corner) } else { side::ANY };
            sources[index].patches.push(Patch {
                from: self.index_of(from, tile),
                to: self.index_of(first.offset(0, down as i128), corner),
                width: width as usize,
                height: height as usize,
            });
        }
        sources
    }
}

fn sides_towards(Point { x, y }: Point) -> u8 {
    let sides =
        [(y < 0, side::NORTH), (y > 0, side::SOUTH), (x < 0, side::WEST), (x > 0, side::EAST)];
    sides
        .into_iter()
        .fold(side::ANY, |all, (is_that_way, side)| all | if is_that_way { side } else { 0 })
}

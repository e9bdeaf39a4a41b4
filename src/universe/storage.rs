//! Where a universe's cells are between steps.

use crate::engine::any::AnyTiles;
use crate::geometry::Rect;
use crate::pattern::Field;

pub(super) enum CellStorage {
    /// As loaded, as edited, or as HashLife left them.
    Tree(Field),
    /// Still in the tile engine, because copying them out after each step would cost more than the
    /// step.
    Tiles(Box<AnyTiles>),
}

impl CellStorage {
    pub fn cells(&self) -> Field {
        match self {
            Self::Tree(cells) => cells.clone(),
            Self::Tiles(tiles) => tiles.cells_in(Rect::EVERYWHERE),
        }
    }
}

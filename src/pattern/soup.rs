//! Random rectangles of cells.

use super::block;
use super::{Cells, CellsBuilder, MAX_BLOCKS};
use crate::geometry::Rect;
use crate::random::Random;

/// Fills `area` at random, or returns `None` if it is too large to hold.
///
/// The cells for a seed are a promise: rows are drawn from the top, 64 cells at a time.
pub(crate) fn soup(area: Rect, density: f64, seed: u64) -> Option<Cells> {
    let blocks = (area.width / 64 + 1).checked_mul(area.height / 64 + 1)?;
    if blocks > MAX_BLOCKS as i128 {
        return None;
    }
    let (mut random, mut builder) = (Random::new(seed), CellsBuilder::default());
    for y in area.top..area.bottom() {
        for x in (area.left..area.right()).step_by(64) {
            let columns = block::span(0, (area.right() - x).min(64) as u32);
            builder.add_row((x, y).into(), random.bits(density) & columns);
        }
    }
    Some(builder.build())
}

//! Random rectangles of cells.

use super::{Cells, Field, FieldBuilder, block};
use crate::random::Random;
use crate::rule::{Family, Rule};

/// Fills `area` at random, or returns `None` if it is too large to hold.
///
/// The cells for a seed are a promise: rows are drawn from the top, 64 cells at a time.
#[cfg(any(feature = "app", test))]
pub(crate) fn soup(area: crate::Rect, density: f64, seed: u64) -> Option<Cells> {
    let blocks = (area.width / 64 + 1).checked_mul(area.height / 64 + 1)?;
    if blocks > super::MAX_BLOCKS as i128 {
        return None;
    }
    let (mut random, mut builder) = (Random::new(seed), super::CellsBuilder::default());
    for y in area.top..area.bottom() {
        for x in (area.left..area.right()).step_by(64) {
            let columns = block::span(0, (area.right() - x).min(64) as u32);
            builder.add_row((x, y).into(), random.bits(density) & columns);
        }
    }
    Some(builder.build())
}

/// Gives a soup's cells their states. In a rule file's rule no state stands for life, so each cell gets
/// any but 0. In the other rules they are all in state 1.
pub(crate) fn in_states(cells: &Cells, rule: &Rule, seed: u64) -> Field {
    if !matches!(rule.family, Family::Tree(_)) {
        return cells.clone().into();
    }
    let (mut random, mut builder, coding) =
        (Random::new(!seed), FieldBuilder::default(), rule.coding());
    for (corner, rows) in cells.blocks() {
        let mut states = [[0; block::SIDE]; block::SIDE];
        for (row, &bits) in states.iter_mut().zip(rows) {
            block::ones(bits).for_each(|x| row[x] = 1 + random.below(coding.states - 1) as u8);
        }
        builder.add_planes(corner, &super::planes_of(states.iter().map(|row| &row[..]), coding));
    }
    builder.build()
}

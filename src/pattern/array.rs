//! Patterns as plain arrays of states, which is how other programs hold a board.

use super::{FieldBuilder, Pattern, block};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::work::{Halt, Options};

impl Pattern {
    /// A pattern from its states in reading order, in rows of `width` that start at the origin.
    /// On a bounded grid they lie in the middle. A state that the rule lacks counts as 1.
    pub fn from_array(states: &[u8], width: usize, rule: Rule) -> Self {
        let (codes, mut builder): ([u16; 256], _) =
            (std::array::from_fn(|state| rule.code_for(state as u8)), FieldBuilder::default());
        let rows = states.chunks(width.max(1));
        let middle = Point::new(-(width as i128 / 2), -(rows.len() as i128 / 2));
        let corner = if rule.grid.is_some() { middle } else { Point::default() };
        for (y, row) in (corner.y..).zip(rows) {
            for (x, cells) in (corner.x..).step_by(block::SIDE).zip(row.chunks(block::SIDE)) {
                for plane in 0..rule.coding().planes() {
                    let bits = cells.iter().rev().fold(0, |bits, &state| {
                        bits << 1 | u64::from(codes[usize::from(state)] >> plane & 1)
                    });
                    builder.add_row(Point::new(x, y), bits, 1 << plane);
                }
            }
        }
        Self { rule, ..Self::default() }.with_cells(builder.build())
    }

    /// The states in `area`, in reading order.
    ///
    /// # Errors
    ///
    /// If that many bytes are more than `options` allow.
    pub fn to_array(&self, area: Rect, options: &Options) -> Result<Vec<u8>, Halt> {
        let length = area.width.max(0).saturating_mul(area.height.max(0));
        if length > options.memory_cap() as i128 {
            return Err(Halt::OutOfMemory);
        }
        let mut states = vec![0u8; length as usize];
        let Some(inside) = area.within_limit() else { return Ok(states) };
        for (plane, cells) in self.cells.cropped(inside).planes().enumerate() {
            // A state is the sum of what each bit of its code stands for.
            let weight = self.rule.coding().state(1 << plane);
            for (corner, rows) in cells.blocks() {
                options.cancel.check()?;
                for (y, &bits) in (corner.y - area.top..).zip(rows) {
                    let start = (y * area.width + corner.x - area.left) as isize;
                    block::ones(bits).for_each(|x| states[(start + x as isize) as usize] += weight);
                }
            }
        }
        Ok(states)
    }
}

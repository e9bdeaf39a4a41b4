//! Flood fill: the patch of like cells around one cell.

use rustc_hash::FxHashMap;

use super::edit_error::EditError;
use crate::geometry::{Point, Rect};
use crate::pattern::block::{self, Block, SIDE};
use crate::pattern::{Cells, CellsBuilder};
use crate::work::Budget;

/// A patch may cover this many blocks, which is about 8,000 cells square.
const MAX_BLOCKS: usize = 1 << 14;

/// The cells that can be reached from `start` through cells in its state, without leaving `walls`.
///
/// Live cells connect at their corners too, and dead ones only at their sides, so that a slanting
/// line is one shape and also holds a fill in. A dead patch that gets past all the cells is open.
pub(super) fn patch(
    cells: &Cells,
    start: Point,
    walls: Option<Rect>,
    budget: &mut Budget,
) -> Result<Cells, EditError> {
    let is_alive = cells.get(start);
    let bounds = cells.bounds().unwrap_or(Rect::square(start, 1));
    let room = Cells::filled(walls.unwrap_or(bounds.grown(1)));
    let like = if is_alive { cells.clone() } else { room.without_within(cells, budget)? };
    let (first, inside) = Cells::block_around(start);
    let mut seed = block::EMPTY;
    seed[inside.y as usize] = 1 << inside.x;

    let (mut reached, mut pending) = (FxHashMap::<Point, Block>::default(), vec![(first, seed)]);
    while let Some((corner, seed)) = pending.pop() {
        let allowed = like.block_at(corner);
        let known = reached.get(&corner).unwrap_or(&block::EMPTY);
        let new: Block = std::array::from_fn(|y| seed[y] & allowed[y] & !known[y]);
        if new == block::EMPTY {
            continue;
        }
        let new = spread(new, allowed, is_alive);
        let known = reached.entry(corner).or_insert(block::EMPTY);
        known.iter_mut().zip(new).for_each(|(row, more)| *row |= more);
        let has_escaped =
            block::bounds(&new).is_some_and(|it| !bounds.encloses(it.translated(corner)));
        if has_escaped && walls.is_none() {
            return Err(EditError::FillIsOpen);
        } else if reached.len() > MAX_BLOCKS {
            return Err(EditError::FillTooLarge);
        }
        budget.spend(size_of::<Block>())?;
        pending.extend(spill(corner, &new, is_alive));
    }
    if reached.is_empty() && walls.is_none() {
        return Err(EditError::FillIsOpen);
    }
    let mut patch = CellsBuilder::default();
    reached.iter().for_each(|(&corner, rows)| patch.add_bitmap(corner, rows));
    Ok(patch.build())
}

/// A row's cells, and with `corners` those beside them: what it touches in the next row.
fn touched(row: u64, corners: bool) -> u64 {
    if corners { row | row << 1 | row >> 1 } else { row }
}

/// Grows `rows` within one block until it has all of the `allowed` cells that it connects to.
fn spread(mut rows: Block, allowed: &Block, corners: bool) -> Block {
    loop {
        let before = rows;
        for y in (0..SIDE).chain((0..SIDE).rev()) {
            let beside = rows[y.saturating_sub(1)] | rows[(y + 1).min(SIDE - 1)];
            rows[y] = (touched(rows[y], true) | touched(beside, corners)) & allowed[y];
        }
        if rows == before {
            return rows;
        }
    }
}

/// The cells that `rows` touches in each of the blocks around it.
fn spill(corner: Point, rows: &Block, corners: bool) -> impl Iterator<Item = (Point, Block)> {
    let ways = Rect::square(Point::new(-1, -1), 3).points();
    ways.filter(move |way| *way != Point::default() && (corners || way.x * way.y == 0)).map(
        move |way| {
            // Row `y` of the neighbour, as this block's rows and columns would be counted there.
            let row = |y: i128| match usize::try_from(y + way.y * SIDE as i128) {
                Ok(y @ ..SIDE) => rows[y],
                _ => 0,
            };
            let seed = std::array::from_fn(|y| {
                let beside = row(y as i128 - 1) | row(y as i128 + 1);
                let across = row(y as i128) | if corners { beside } else { 0 };
                match way.x {
                    0 => touched(beside, corners),
                    1 => across >> 63,
                    _ => across << 63,
                }
            });
            (corner.offset(way.x * SIDE as i128, way.y * SIDE as i128), seed)
        },
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::pattern::Pattern;
    use crate::testing::{point_set, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_patch_is_what_a_walk_reaches(seed: u64, density in 0.3..0.5, x in 0..90i128, y in 0..90i128) {
            let (corner, walls) = (Point::new(-20, -30), Rect::square(Point::new(-20, -30), 90));
            let cells = Pattern::soup(90, 90, density, seed).unwrap().cells.live().translated(corner);
            let (start, mut reached) = (corner.offset(x, y), BTreeSet::new());
            let (is_alive, mut pending) = (cells.get(start), vec![start]);
            while let Some(cell) = pending.pop() {
                if walls.contains(cell) && cells.get(cell) == is_alive && reached.insert(cell) {
                    let around = Rect::square(cell, 1).grown(1).points();
                    pending.extend(around.filter(|it| is_alive || it.x == cell.x || it.y == cell.y));
                }
            }
            let found = patch(&cells, start, Some(walls), &mut Budget::new(usize::MAX, None));
            prop_assert_eq!(point_set(&found.unwrap()), reached);
        }
    }
}

//! Rules from files, which are decision trees, walked a cell at a time.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{ROW, Row, load, widened};
use crate::pattern::block;
use crate::rule::RuleTree;

/// How far a cell's neighbour below and right lies from the one above and left.
const LAST_PLACE: usize = 2 * ROW + 2;

/// A cell is looked up only if something near it is `stirred`: at first by not being empty, and from
/// then on by having just changed. In a rule without births, empty cells are passed over too.
#[inline(always)]
pub(super) fn walk<S: Simd, const INPUTS: usize>(
    simd: S,
    tree: &RuleTree,
    rows: &mut [Row],
    generations: usize,
    wanted: u64,
    stirred: &mut [u64],
) {
    // Where each input lies in three rows, from the cell above and left of the one in hand.
    let places: [usize; INPUTS] = std::array::from_fn(|it| {
        ((tree.inputs[it].y + 1) * ROW as i128 + tree.inputs[it].x + 1) as usize
    });
    let (root, entries, zero) = (tree.root, &tree.entries[..], u8x64::splat(simd, 0));
    for (bits, row) in stirred.iter_mut().zip(&*rows) {
        *bits = !load(simd, row).simd_eq(zero).to_bitmask();
    }
    for done in 1..=generations {
        let columns =
            (done..generations).fold(wanted, |columns, _| widened(columns)) & block::span(1, 63);
        for y in 0..rows.len() - 2 * done {
            let (three, mut new) = (rows[y..y + 3].as_flattened(), rows[y + 1]);
            let mut asked = widened(stirred[y] | stirred[y + 1] | stirred[y + 2]) & columns;
            if !tree.has_births {
                asked &= !load(simd, &new).simd_eq(zero).to_bitmask();
            }
            for x in block::ones(asked) {
                let around = &three[x - 1..][..=LAST_PLACE];
                // No place is past the last. Saying so spares each lookup a check of its bounds.
                let descend = |node: u32, &place: &usize| {
                    entries[node as usize + usize::from(around[place.min(LAST_PLACE)])]
                };
                new[x] = places.iter().fold(root, descend) as u8;
            }
            stirred[y] = !load(simd, &new).simd_eq(load(simd, &rows[y + 1])).to_bitmask();
            rows[y] = new;
        }
    }
}

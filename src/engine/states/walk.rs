//! Rules that are given as transitions, looked up a cell at a time.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{ROW, Row, load, widened};
use crate::pattern::block;
use crate::rule::{CustomRule, Transitions};

/// How far a cell's neighbour below and right lies from the one above and left.
const LAST_PLACE: usize = 2 * ROW + 2;

#[inline(always)]
pub(super) fn look_up<S: Simd, const INPUTS: usize>(
    simd: S,
    rule: &CustomRule,
    rows: &mut [Row],
    generations: usize,
    wanted: u64,
    stirred: &mut [u64],
) {
    match &rule.transitions {
        Transitions::Tree(tree) => walk::<S, INPUTS>(
            simd,
            rule,
            #[inline(always)]
            |cells| tree.next(cells.iter().copied()),
            rows,
            generations,
            wanted,
            stirred,
        ),
        Transitions::Lines(matcher) => walk::<S, INPUTS>(
            simd,
            rule,
            |cells| matcher.next(&cells),
            rows,
            generations,
            wanted,
            stirred,
        ),
    }
}

/// A cell is looked up only if something near it is `stirred`: at first by not being empty, and from
/// then on by having just changed. In a rule without births, empty cells are passed over too.
#[inline(always)]
fn walk<S: Simd, const INPUTS: usize>(
    simd: S,
    rule: &CustomRule,
    next: impl Fn([u8; INPUTS]) -> u8,
    rows: &mut [Row],
    generations: usize,
    wanted: u64,
    stirred: &mut [u64],
) {
    // Where each input lies in three rows, from the cell above and left of the one in hand.
    let places: [usize; INPUTS] = std::array::from_fn(|it| {
        ((rule.inputs[it].y + 1) * ROW as i128 + rule.inputs[it].x + 1) as usize
    });
    let zero = u8x64::splat(simd, 0);
    for (bits, row) in stirred.iter_mut().zip(&*rows) {
        *bits = !load(simd, row).simd_eq(zero).to_bitmask();
    }
    for done in 1..=generations {
        let columns =
            (done..generations).fold(wanted, |columns, _| widened(columns)) & block::span(1, 63);
        for y in 0..rows.len() - 2 * done {
            let (three, mut new) = (rows[y..y + 3].as_flattened(), rows[y + 1]);
            let (beside, above_or_below) = (stirred[y + 1], stirred[y] | stirred[y + 2]);
            // With five inputs or fewer, none is diagonal.
            let diagonal = if INPUTS > 5 { above_or_below } else { 0 };
            let mut asked = (widened(beside | diagonal) | above_or_below) & columns;
            if !rule.has_births {
                asked &= !load(simd, &new).simd_eq(zero).to_bitmask();
            }
            for x in block::ones(asked) {
                let around = &three[x - 1..][..=LAST_PLACE];
                // No place is past the last. Saying so spares each lookup a check of its bounds.
                let mut cells = [0; INPUTS];
                for (cell, &place) in cells.iter_mut().zip(&places) {
                    *cell = around[place.min(LAST_PLACE)];
                }
                new[x] = next(cells);
            }
            stirred[y] = !load(simd, &new).simd_eq(load(simd, &rows[y + 1])).to_bitmask();
            rows[y] = new;
        }
    }
}

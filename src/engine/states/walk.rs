//! Rules that are given as transitions, looked up a cell at a time.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::known::{Key, KnownTransitions};
use super::{Around, ROW, Row, load, widened};
use crate::pattern::block;
use crate::rule::{CustomRule, Transitions, Tree};

pub(super) struct LookupKernel {
    rule: Arc<CustomRule>,
    /// Where each input lies in an [`Around`].
    places: Vec<usize>,
    has_diagonals: bool,
    known: Option<KnownTransitions>,
}

/// The rows to step, and what is wanted of them.
pub(super) struct Window<'a> {
    pub rows: &'a mut [Row],
    pub generations: usize,
    /// The columns that have to come out right.
    pub wanted: u64,
    /// Working space, with a word and a copy for each row.
    pub stirred: &'a mut [u64],
    pub before: &'a mut [Row],
}

impl LookupKernel {
    pub fn new(rule: Arc<CustomRule>) -> Self {
        let places = rule.inputs.iter().map(|it| ((it.y + 1) * ROW as i128 + it.x + 1) as usize);
        let has_diagonals = rule.inputs.iter().any(|input| input.x != 0 && input.y != 0);
        let known = KnownTransitions::new(rule.states, has_diagonals);
        Self { places: places.collect(), has_diagonals, known, rule }
    }

    /// Each way of finding a cell's next state gets a loop of its own.
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, window: Window) {
        let Some(known) = &self.known else {
            return match (&self.rule.transitions, self.places.len()) {
                (Transitions::Tree(tree), 5) => self.walk(simd, window, self.descent::<5>(tree)),
                (Transitions::Tree(tree), 9) => self.walk(simd, window, self.descent::<9>(tree)),
                _ => self.walk(simd, window, |around| self.ask(around)),
            };
        };
        match known.key {
            Key::Cross => self.walk(
                simd,
                window,
                #[inline(always)]
                |it| known.next(Key::Cross, it, || self.ask(it)),
            ),
            Key::Square => self.walk(
                simd,
                window,
                #[inline(always)]
                |it| known.next(Key::Square, it, || self.ask(it)),
            ),
        }
    }

    /// Asks the rule for the next state of the middle cell.
    #[inline(always)]
    fn ask(&self, around: &Around) -> u8 {
        self.rule.transitions.next(self.places.iter().map(|&place| around[place]))
    }

    /// The same for a tree of so many levels, with its loop unrolled.
    #[inline(always)]
    fn descent<const INPUTS: usize>(&self, tree: &Tree) -> impl Fn(&Around) -> u8 {
        // No place is past the last. Saying so spares each lookup a check of its bounds.
        let places: [usize; INPUTS] =
            std::array::from_fn(|it| self.places[it].min(size_of::<Around>() - 1));
        #[inline(always)]
        move |around| tree.next(places.iter().map(|&place| around[place]))
    }

    /// A cell is looked up only if something near it is `stirred`: at first by not being empty, and from
    /// then on by having just changed. In a rule without births, empty cells are passed over too.
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, window: Window, next: impl Fn(&Around) -> u8) {
        let Window { rows, generations, wanted, stirred, before } = window;
        let (zero, has_births) = (u8x64::splat(simd, 0), self.rule.has_births);
        let diagonals = if self.has_diagonals { !0 } else { 0 };
        for (bits, row) in stirred.iter_mut().zip(&*rows) {
            *bits = !load(simd, row).simd_eq(zero).to_bitmask();
        }
        for done in 1..=generations {
            let columns = (done..generations).fold(wanted, |columns, _| widened(columns))
                & block::span(1, 63);
            let count = rows.len() - 2 * done;
            let before = &mut before[..count + 2];
            before.copy_from_slice(&rows[..count + 2]);
            for ((new, three), near) in
                rows.iter_mut().zip(before.array_windows::<3>()).zip(stirred.array_windows())
            {
                let (&[above, beside, below], cells) = (near, three.as_flattened());
                let mut asked =
                    (widened(beside | (above | below) & diagonals) | above | below) & columns;
                *new = three[1];
                if !has_births {
                    asked &= !load(simd, &three[1]).simd_eq(zero).to_bitmask();
                }
                for left in block::ones(asked >> 1) {
                    let Some(around) = cells[left..].first_chunk() else { break };
                    new[left + 1] = next(around);
                }
            }
            // Reading a row whole just after writing its cells would stall, so this is a second loop.
            if done < generations {
                for ((bits, new), old) in stirred.iter_mut().zip(&rows[..count]).zip(&before[1..]) {
                    *bits = !load(simd, new).simd_eq(load(simd, old)).to_bitmask();
                }
            }
        }
    }
}

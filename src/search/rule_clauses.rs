//! A rule as clauses over ten cells: a square of nine, and what its centre becomes.
//!
//! A clause forbids a *case*: some of the ten having certain values. The clauses are the widest cases
//! that the rule forbids, less those that the others already cover. Where some of the cells are known,
//! they are chosen afresh for the rest, which makes them fewer and shorter.

use rustc_hash::FxHashMap;

use super::formula::{Formula, Literal};
use crate::pattern::block::subsets;
use crate::rule::Table;

const CELLS: usize = 10;
const ALL: usize = (1 << CELLS) - 1;

/// A bit for each cell that matters, and the values of those.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Case {
    mask: usize,
    values: usize,
}

impl Case {
    fn with(self, bit: usize, value: bool) -> Self {
        Self { mask: self.mask | bit, values: self.values | (bit * usize::from(value)) }
    }

    fn without(self, bits: usize) -> Self {
        Self { mask: self.mask & !bits, values: self.values & !bits }
    }

    fn covers(self, other: Self) -> bool {
        other.mask & self.mask == self.mask && other.values & self.mask == self.values
    }

    fn index(self) -> usize {
        self.mask << CELLS | self.values
    }
}

pub(super) struct RuleClauses {
    /// The forbidden cases from which no cell can be left out.
    widest: Vec<Case>,
    by_known: FxHashMap<Case, Vec<Case>>,
}

impl RuleClauses {
    pub fn new(table: &Table) -> Self {
        let cases = || {
            (0..=ALL).rev().flat_map(|mask| subsets(mask).map(move |values| Case { mask, values }))
        };
        let mut is_forbidden = vec![false; 1 << (2 * CELLS)];
        for case in cases() {
            let open = 1 << case.mask.trailing_ones();
            is_forbidden[case.index()] = match case.mask {
                ALL => table.get(case.values & 511) != (case.values >> 9 == 1),
                _ => {
                    is_forbidden[case.with(open, false).index()]
                        && is_forbidden[case.with(open, true).index()]
                }
            };
        }
        let needs = |case: Case, bit: usize| {
            case.mask & bit == 0 || !is_forbidden[case.without(bit).index()]
        };
        let widest = cases().filter(|&case| {
            is_forbidden[case.index()] && (0..CELLS).all(|cell| needs(case, 1 << cell))
        });
        Self { widest: widest.collect(), by_known: FxHashMap::default() }
    }

    /// Requires that the last of these cells is what the square of the others becomes.
    pub fn add(&mut self, cells: [Literal; CELLS], formula: &mut Formula) {
        let constants = cells
            .iter()
            .enumerate()
            .filter_map(|(cell, literal)| Some((1 << cell, literal.constant()?)));
        let known = constants.fold(Case::default(), |known, (bit, value)| known.with(bit, value));
        for case in self.by_known.entry(known).or_insert_with(|| cases_given(&self.widest, known)) {
            let mattering = (0..CELLS).filter(|cell| case.mask >> cell & 1 == 1);
            formula.add(mattering.map(|cell| cells[cell].is(case.values >> cell & 1 == 0)));
        }
    }
}

fn cases_given(widest: &[Case], known: Case) -> Vec<Case> {
    let possible =
        widest.iter().filter(|case| (case.values ^ known.values) & case.mask & known.mask == 0);
    let mut all = Vec::from_iter(possible.map(|case| case.without(known.mask)));
    all.sort_unstable_by_key(|&case| (case.mask.count_ones(), case));
    let mut cases: Vec<Case> = Vec::new();
    for case in all {
        if !cases.iter().any(|wider| wider.covers(case)) {
            cases.push(case);
        }
    }
    let members =
        |case: Case| subsets(ALL & !known.mask & !case.mask).map(move |rest| case.values | rest);
    let mut times_covered = [0; ALL + 1];
    cases.iter().flat_map(|&case| members(case)).for_each(|member| times_covered[member] += 1);
    // The narrowest are the first to go.
    cases.reverse();
    cases.retain(|&case| {
        let is_needed = members(case).any(|member| times_covered[member] == 1);
        members(case).for_each(|member| times_covered[member] -= u16::from(!is_needed));
        is_needed
    });
    cases
}

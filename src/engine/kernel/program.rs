//! Any rule at all, compiled into a short program of bitwise selections.
//!
//! The program is a decision diagram over the nine cells and the digits of the neighbour count.
//! Offering the count makes a rule that is close to a plain birth and survival rule come out
//! short. Each instruction runs over many rows, which pays for interpreting it.

use fearless_simd::{Simd, prelude::*};

use super::adder::Rows;
use crate::random::Random;
use crate::rule::{Neighbourhood, Table};

/// How many rows an instruction covers.
pub(super) const CHUNK: usize = 64;

// The signals that exist before any instruction: nine cells, four digits, then no and yes.
const FIRST_DIGIT: usize = 9;
const VARIABLES: usize = 13;
const NO: usize = 13;
const YES: usize = 14;
const INPUTS: usize = 15;

/// Each instruction makes the next signal: `if_set` where `test` is set, else `if_clear`.
#[derive(Clone, Copy, Debug)]
struct Select {
    test: usize,
    if_set: usize,
    if_clear: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    instructions: Vec<Select>,
    result: usize,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Signal([u64; CHUNK]);

/// A running program's signals. Each thread needs its own.
#[derive(Default)]
pub(crate) struct Scratch(Vec<Signal>);

impl Program {
    /// The order of the variables decides the length, so this searches for a good one.
    pub fn compile(table: &Table) -> Self {
        let cells = (0..9).map(|bit| Table::from_fn(|square| square >> bit & 1 == 1));
        let digit =
            |d: u32| Table::from_fn(|square| Neighbourhood::Moore.count(square) >> d & 1 == 1);
        let inputs: Vec<Table> =
            cells.chain((0..4).map(digit)).chain([Table::NEVER, !Table::NEVER]).collect();
        let build = |order: &[usize]| {
            let mut builder =
                Builder { target: *table, signals: inputs.clone(), instructions: vec![] };
            let result = builder.signal_for(!Table::NEVER, order);
            Self { instructions: builder.instructions, result }
        };
        let improve = |mut order: [usize; VARIABLES]| {
            let (mut best, mut random) = (build(&order), Random::new(0));
            for _ in 0..150 {
                let mut changed = order;
                changed.swap(random.below(VARIABLES), random.below(VARIABLES));
                let program = build(&changed);
                if program.instructions.len() <= best.instructions.len() {
                    (best, order) = (program, changed);
                }
            }
            best
        };
        let count_first = improve([11, 10, 9, 12, 4, 0, 8, 2, 6, 1, 7, 3, 5]);
        let cells_first = improve([4, 0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12]);
        std::cmp::min_by_key(count_first, cells_first, |program| program.instructions.len())
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, rows: &mut [u64], count: usize, scratch: &mut Scratch) {
        let lanes = S::u64s::LEN;
        if scratch.0.len() < INPUTS + self.instructions.len() {
            scratch.0.resize(INPUTS + self.instructions.len(), Signal([0; CHUNK]));
            scratch.0[YES] = Signal([!0; CHUNK]);
        }
        for first in (0..count).step_by(CHUNK) {
            let chunk = &mut rows[first..first + CHUNK + 2];
            let inputs = &mut scratch.0[..INPUTS];
            for vector in 0..CHUNK / lanes {
                let at = vector * lanes;
                let around = Rows::load(simd, &chunk[at..at + lanes + 2]);
                for (index, row) in
                    [around.below, around.centre, around.above].into_iter().enumerate()
                {
                    (row >> 1u32).store_slice(&mut inputs[3 * index].0[at..at + lanes]);
                    row.store_slice(&mut inputs[3 * index + 1].0[at..at + lanes]);
                    (row << 1u32).store_slice(&mut inputs[3 * index + 2].0[at..at + lanes]);
                }
                for (index, digit) in around.count().into_iter().enumerate() {
                    digit.store_slice(&mut inputs[FIRST_DIGIT + index].0[at..at + lanes]);
                }
            }
            for (index, select) in self.instructions.iter().enumerate() {
                let (known, fresh) = scratch.0.split_at_mut(INPUTS + index);
                select.run(simd, known, &mut fresh[0]);
            }
            chunk[..CHUNK].copy_from_slice(&scratch.0[self.result].0);
        }
    }
}

impl Select {
    /// Loads are the limit here, so a constant choice is worth not loading.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, known: &[Signal], output: &mut Signal) {
        let inputs = [&known[self.test], &known[self.if_set], &known[self.if_clear]];
        match (self.if_set, self.if_clear) {
            (_, NO) => each_vector(
                simd,
                inputs,
                output,
                #[inline(always)]
                |test, set, _| test & set,
            ),
            (NO, _) => each_vector(
                simd,
                inputs,
                output,
                #[inline(always)]
                |test, _, clear| !test & clear,
            ),
            (YES, _) => each_vector(
                simd,
                inputs,
                output,
                #[inline(always)]
                |test, _, clear| test | clear,
            ),
            (_, YES) => each_vector(
                simd,
                inputs,
                output,
                #[inline(always)]
                |test, set, _| !test | set,
            ),
            _ => each_vector(
                simd,
                inputs,
                output,
                #[inline(always)]
                |test, set, clear| clear ^ (test & (set ^ clear)),
            ),
        }
    }
}

#[inline(always)]
fn each_vector<S: Simd>(
    simd: S,
    [a, b, c]: [&Signal; 3],
    output: &mut Signal,
    operation: impl Fn(S::u64s, S::u64s, S::u64s) -> S::u64s,
) {
    let lanes = S::u64s::LEN;
    for vector in 0..CHUNK / lanes {
        let rows = vector * lanes..(vector + 1) * lanes;
        let a = S::u64s::from_slice(simd, &a.0[rows.clone()]);
        let b = S::u64s::from_slice(simd, &b.0[rows.clone()]);
        let c = S::u64s::from_slice(simd, &c.0[rows.clone()]);
        operation(a, b, c).store_slice(&mut output.0[rows]);
    }
}

struct Builder {
    target: Table,
    /// The value of each signal in every square.
    signals: Vec<Table>,
    instructions: Vec<Select>,
}

impl Builder {
    /// A signal that agrees with the target on the squares in `care`, made if none exists.
    fn signal_for(&mut self, care: Table, order: &[usize]) -> usize {
        let agrees = |signal: &Table| ((*signal ^ self.target) & care).is_never();
        if let Some(existing) = self.signals.iter().position(agrees) {
            return existing;
        }
        // The cells single out any square, so the order cannot run out before a constant agrees.
        let (test, rest) = (order[0], &order[1..]);
        let condition = self.signals[test];
        if (care & condition).is_never() || (care & !condition).is_never() {
            return self.signal_for(care, rest);
        }
        let if_set = self.signal_for(care & condition, rest);
        let if_clear = self.signal_for(care & !condition, rest);
        if if_set == if_clear {
            return if_set;
        }
        self.signals.push(condition & self.signals[if_set] | !condition & self.signals[if_clear]);
        self.instructions.push(Select { test, if_set, if_clear });
        self.signals.len() - 1
    }
}

//! One generation for a column of cells, 64 wide and any height.
//!
//! A row is a `u64` with a bit for each cell, so one bitwise operation on a SIMD vector works on
//! several rows of 64 cells at once. Neighbours are added as in hardware, by adder circuits over
//! those bits. The rows above and below are plain loads, and the columns beside are shifts.
//!
//! The outermost cells have no neighbours to read, so each generation spoils one more cell around
//! the column's edge. Callers surround the cells they want with a margin that deep.

mod adder;
mod diagram;
mod full_adder;
mod program;
mod totalistic;

use std::ops::Range;

use adder::Rows;
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};
use program::Program;
pub(crate) use program::Scratch;
use totalistic::Totalistic;

use crate::rule::{Neighbourhood, Rule, Table};

/// Spare rows that a column needs after its last, since the kernel works in whole vectors.
pub(crate) const SLACK: usize = program::WINDOW;

/// A rule, compiled for this processor.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub simd: Level,
    /// One circuit, or two that take turns when the background alternates.
    circuits: Vec<Circuit>,
}

#[derive(Clone, Debug)]
enum Circuit {
    Life,
    Totalistic(Totalistic),
    Program(Program),
}

impl Kernel {
    pub fn new(table: &Table) -> Self {
        let phases = table.phases();
        let count = if table.alternates() { 2 } else { 1 };
        Self { simd: Level::new(), circuits: phases[..count].iter().map(Circuit::new).collect() }
    }

    pub fn is_life(&self) -> bool {
        matches!(self.circuits[..], [Circuit::Life])
    }

    /// The number of generations after which the same circuit applies again.
    pub fn cycle(&self) -> usize {
        self.circuits.len()
    }

    /// Steps a column by these `generations`, of which only the parity matters.
    ///
    /// Each generation is two rows shorter than the last and moves up by one: row `i` becomes what
    /// row `i + 1` turns into. That way the work is done in place, and every store is aligned.
    /// `rows` needs [`SLACK`] more than the column's `height`.
    // Never inlined: each copy is compiled for every instruction set, and a call costs little
    // beside a column's work.
    #[inline(never)]
    pub fn step(
        &self,
        rows: &mut [u64],
        height: usize,
        generations: Range<usize>,
        scratch: &mut Scratch,
    ) {
        dispatch!(self.simd, simd => {
            let mut count = height;
            for generation in generations {
                count -= 2;
                self.circuits[generation & (self.cycle() - 1)].step(simd, rows, count, scratch);
            }
        });
    }
}

impl Circuit {
    fn new(table: &Table) -> Self {
        if Some(*table) == Rule::life().table() {
            return Self::Life;
        }
        match table.counts(Neighbourhood::Moore) {
            Some(counts) => Self::Totalistic(Totalistic::new(counts)),
            None => Self::Program(Program::compile(table)),
        }
    }

    /// Makes `count` rows of the next generation.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, rows: &mut [u64], count: usize, scratch: &mut Scratch) {
        match self {
            Self::Life => life(simd, rows, count),
            Self::Totalistic(rule) => rule.run(simd, rows, count),
            Self::Program(program) => program.run(simd, rows, count, scratch),
        }
    }
}

#[inline(always)]
fn life<S: Simd>(simd: S, rows: &mut [u64], count: usize) {
    let lanes = S::u64s::LEN;
    let mut first = 0;
    while first < count {
        let nearby = &mut rows[first..first + lanes + 2];
        Rows::load(simd, nearby).life().store_slice(&mut nearby[..lanes]);
        first += lanes;
    }
}

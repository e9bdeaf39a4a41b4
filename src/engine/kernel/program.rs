//! Runs a rule's decision diagram as a short program of bitwise operations.
//!
//! The machine has one accumulator, as wide as the processor's registers allow, and signals in
//! memory. Each instruction works on many rows, which pays for interpreting it.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x8};

use super::adder::Rows;
use super::diagram::{Diagram, EIGHTS, FIRST_DIGIT, INPUTS, NO, Select, YES};
use crate::rule::Table;

/// The rows whose inputs are prepared together.
const CHUNK: usize = 64;
/// A chunk and the two rows after it, in whole vectors. Each signal has this many words.
pub(super) const WINDOW: usize = CHUNK + 8;

/// Where a signal starts in [`Scratch`].
type Address = u32;

/// The nine cells share three windows: the rows shifted each way, and as they are.
#[inline(always)]
fn address_of(signal: usize) -> Address {
    let word = match signal {
        ..FIRST_DIGIT => signal % 3 * WINDOW + 2 - signal / 3,
        _ => (signal - FIRST_DIGIT + 3) * WINDOW,
    };
    word as Address
}

/// One selection. The accumulator holds one of its choices, and then its result.
#[derive(Clone, Copy, Debug)]
struct Instruction {
    load: Option<Address>,
    opcode: Opcode,
    test: Address,
    store: Option<Address>,
}

#[derive(Clone, Copy, Debug)]
enum Opcode {
    And,
    AndNot,
    Or,
    OrNot,
    /// Takes this signal where the test is set, or where it is clear.
    TakeWhere(Address),
    TakeUnless(Address),
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    instructions: Vec<Instruction>,
    words: usize,
    /// Few programs need the count's highest digit.
    reads_eights: bool,
}

/// A running program's signals. Each thread needs its own.
#[derive(Default)]
pub(crate) struct Scratch(Vec<u64>);

impl Scratch {
    /// At least this many words, from the start of a cache line.
    #[inline(always)]
    fn aligned(&mut self, words: usize) -> &mut [u64] {
        const LINE: usize = 8;
        let is_fresh = self.0.len() < words + LINE;
        if is_fresh {
            self.0 = vec![0; words + LINE];
        }
        let start = self.0.as_ptr().align_offset(LINE * size_of::<u64>()) % LINE;
        let signals = &mut self.0[start..];
        if is_fresh {
            signals[address_of(YES) as usize..][..WINDOW].fill(!0);
        }
        signals
    }
}

impl Program {
    pub fn compile(table: &Table) -> Self {
        let Diagram { mut selections, result } = Diagram::of(table);
        if selections.is_empty() || result != INPUTS + selections.len() - 1 {
            selections.push(Select { test: YES, if_set: result, if_clear: NO });
        }
        let instruction = |(index, &Select { test, if_set, if_clear }): (usize, &Select)| {
            let made = INPUTS + index;
            let is_held = |signal: usize| index > 0 && signal == made - 1;
            let keeps_set = is_held(if_set) || matches!(if_clear, NO | YES);
            let (kept, other) = if keeps_set { (if_set, if_clear) } else { (if_clear, if_set) };
            let opcode = match (keeps_set, other) {
                (true, NO) => Opcode::And,
                (true, YES) => Opcode::OrNot,
                (true, _) => Opcode::TakeUnless(address_of(other)),
                (false, NO) => Opcode::AndNot,
                (false, YES) => Opcode::Or,
                (false, _) => Opcode::TakeWhere(address_of(other)),
            };
            let is_a_choice = |later: &Select| later.if_set == made || later.if_clear == made;
            let is_read_from_memory = selections.iter().skip(index + 2).any(is_a_choice)
                || selections.iter().any(|later| later.test == made);
            Instruction {
                load: (!is_held(kept)).then(|| address_of(kept)),
                opcode,
                test: address_of(test),
                store: is_read_from_memory.then(|| address_of(made)),
            }
        };
        Self {
            instructions: selections.iter().enumerate().map(instruction).collect(),
            words: address_of(INPUTS + selections.len()) as usize,
            reads_eights: selections
                .iter()
                .any(|it| [it.test, it.if_set, it.if_clear].contains(&EIGHTS)),
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, rows: &mut [u64], count: usize, scratch: &mut Scratch) {
        let signals = scratch.aligned(self.words);
        for first in (0..count).step_by(CHUNK) {
            let window = &mut rows[first..first + WINDOW];
            write_inputs(simd, window, signals, self.reads_eights);
            // The accumulator takes eight registers: a whole chunk with AVX-512, and otherwise half.
            if S::u64s::LEN == 8 {
                self.execute::<S, { CHUNK / 8 }>(simd, signals).store(window);
            } else {
                for start in (0..CHUNK.min(count - first)).step_by(CHUNK / 2) {
                    let held = self.execute::<S, { CHUNK / 16 }>(simd, &mut signals[start..]);
                    held.store(&mut window[start..]);
                }
            }
        }
    }

    #[inline(always)]
    fn execute<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        signals: &mut [u64],
    ) -> Accumulator<S, VECTORS> {
        let mut held = Accumulator([u64x8::splat(simd, 0); _]);
        // A macro, because a closure might be compiled without this processor's instructions.
        macro_rules! update {
            ($($signal:ident),+ => |$held:pat_param| $value:expr) => {{
                $(let $signal = &signals[$signal as usize..$signal as usize + 8 * VECTORS];)+
                for (index, vector) in held.0.iter_mut().enumerate() {
                    $(let $signal = u64x8::from_slice(simd, &$signal[8 * index..][..8]);)+
                    let $held = *vector;
                    *vector = $value;
                }
            }};
        }
        for &Instruction { load, opcode, test, store } in &self.instructions {
            if let Some(signal) = load {
                update!(signal => |_| signal);
            }
            match opcode {
                Opcode::And => update!(test => |held| held & test),
                Opcode::AndNot => update!(test => |held| held & !test),
                Opcode::Or => update!(test => |held| held | test),
                Opcode::OrNot => update!(test => |held| held | !test),
                Opcode::TakeWhere(other) => {
                    update!(test, other => |held| held ^ (test & (held ^ other)));
                }
                Opcode::TakeUnless(other) => {
                    update!(test, other => |held| held ^ (!test & (held ^ other)));
                }
            }
            if let Some(signal) = store {
                held.store(&mut signals[signal as usize..]);
            }
        }
        held
    }
}

#[derive(Clone, Copy)]
struct Accumulator<S: Simd, const VECTORS: usize>([u64x8<S>; VECTORS]);

impl<S: Simd, const VECTORS: usize> Accumulator<S, VECTORS> {
    #[inline(always)]
    fn store(self, rows: &mut [u64]) {
        for (index, vector) in self.0.iter().enumerate() {
            vector.store_slice(&mut rows[..8 * VECTORS][8 * index..][..8]);
        }
    }
}

/// Writes the signals of the nine cells and of the count's digits.
#[inline(always)]
fn write_inputs<S: Simd>(simd: S, window: &[u64], signals: &mut [u64], with_eights: bool) {
    let (lanes, signals) = (S::u64s::LEN, &mut signals[..address_of(NO) as usize]);
    for at in (0..CHUNK / lanes).map(|vector| vector * lanes) {
        let rows = Rows::load(simd, &window[at..at + lanes + 2]);
        write_cells::<S>(rows.above, &mut signals[at..]);
        for (signal, digit) in (FIRST_DIGIT..).zip(rows.count()) {
            if signal != EIGHTS || with_eights {
                digit.store_slice(&mut signals[address_of(signal) as usize + at..][..lanes]);
            }
        }
    }
    // The last vector has only two rows that count, and no digits.
    write_cells::<S>(S::u64s::from_slice(simd, &window[CHUNK..][..lanes]), &mut signals[CHUNK..]);
}

/// Writes a vector of rows to the three windows of the cells.
#[inline(always)]
fn write_cells<S: Simd>(row: S::u64s, signals: &mut [u64]) {
    let lanes = S::u64s::LEN;
    (row >> 1u32).store_slice(&mut signals[..lanes]);
    row.store_slice(&mut signals[WINDOW..][..lanes]);
    (row << 1u32).store_slice(&mut signals[2 * WINDOW..][..lanes]);
}

//! Any rule of births and survivals.
//!
//! The rule is written as an exclusive-or of five terms, one for each even count from 0 to 8. A term
//! applies to the cells whose count has all of its binary digits, and is a function of two bits: whether
//! the count is odd, and whether the cell is alive.
//!
//! The circuit branches to the operations for each term's function. The branches go the same way every
//! time, so they cost less than the operations that a circuit without them would need.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::adder::{PartialSum, Rows};

/// A function of two bits. Bit `odd + 2 * alive` is its value.
type TruthTable = u8;

/// The functions of the terms for 0, 2, 4, 6 and 8.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totalistic([TruthTable; 5]);

impl Totalistic {
    /// `births` and `survivals` have a bit for each count. Each term is what its count needs, less what
    /// the lower terms that apply there have given.
    pub fn new([births, survivals]: [u16; 2]) -> Self {
        let [zero, two, four, six, eight] = [0, 2, 4, 6, 8]
            .map(|count| (births >> count & 3 | (survivals >> count & 3) << 2) as u8);
        // Nine neighbours cannot happen, so the last term is the same for odd and even.
        let eights = ((eight ^ zero) & 0b0101) * 0b11;
        Self([zero, two ^ zero, four ^ zero, six ^ four ^ two ^ zero, eights])
    }

    /// Makes `count` rows of the next generation. It takes two vectors at a time, which share the cost
    /// of the branches.
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S, rows: &mut [u64], count: usize) {
        let lanes = S::u64s::LEN;
        for first in (0..count).step_by(2 * lanes) {
            let nearby = &mut rows[first..first + 2 * lanes + 2];
            let mut pair = [Sum::new(simd, nearby), Sum::new(simd, &nearby[lanes..])];
            let [any, twos, fours, sixes, eights] = self.0;
            add_term::<S, 0>(any, &mut pair);
            add_term::<S, 2>(twos, &mut pair);
            add_term::<S, 4>(fours, &mut pair);
            add_term::<S, 6>(sixes, &mut pair);
            add_term::<S, 8>(eights, &mut pair);
            pair[0].next.store_slice(&mut nearby[..lanes]);
            pair[1].next.store_slice(&mut nearby[lanes..2 * lanes]);
        }
    }
}

/// A vector of cells with their counts, and the terms that have been added so far.
struct Sum<S: Simd> {
    alive: S::u64s,
    odd: S::u64s,
    twos: S::u64s,
    /// Each of these two adds four to the count.
    fours: [S::u64s; 2],
    next: S::u64s,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn new(simd: S, rows: &[u64]) -> Self {
        let rows = Rows::load(simd, rows);
        let PartialSum { ones, twos: [a, b], fours } = rows.partial_sum();
        let next = S::u64s::splat(simd, 0);
        Self { alive: rows.centre, odd: ones, twos: a ^ b, fours: [fours, a & b], next }
    }

    /// Flips the next state of those `cells` whose count has all the binary digits of `DIGITS`.
    #[inline(always)]
    fn flip<const DIGITS: u8>(&mut self, cells: S::u64s) {
        let [a, b] = self.fours;
        self.next ^= match DIGITS {
            0 => cells,
            2 => cells & self.twos,
            4 => cells & (a ^ b),
            // Where `twos` is set, `b` is not.
            6 => cells & (a & self.twos),
            _ => cells & (a & b),
        };
    }
}

#[inline(always)]
fn add_term<S: Simd, const DIGITS: u8>(table: TruthTable, pair: &mut [Sum<S>; 2]) {
    // A macro, because a closure might be compiled without this processor's instructions.
    macro_rules! flip {
        (|$odd:pat_param, $alive:pat_param| $cells:expr) => {
            for sum in pair {
                let ($odd, $alive) = (sum.odd, sum.alive);
                sum.flip::<DIGITS>($cells);
            }
        };
    }
    match table & 0b1111 {
        0b0000 => {}
        0b0001 => flip!(|odd, alive| !(odd | alive)),
        0b0010 => flip!(|odd, alive| odd & !alive),
        0b0011 => flip!(|_, alive| !alive),
        0b0100 => flip!(|odd, alive| !odd & alive),
        0b0101 => flip!(|odd, _| !odd),
        0b0110 => flip!(|odd, alive| odd ^ alive),
        0b0111 => flip!(|odd, alive| !(odd & alive)),
        0b1000 => flip!(|odd, alive| odd & alive),
        0b1001 => flip!(|odd, alive| !(odd ^ alive)),
        0b1010 => flip!(|odd, _| odd),
        0b1011 => flip!(|odd, alive| odd | !alive),
        0b1100 => flip!(|_, alive| alive),
        0b1101 => flip!(|odd, alive| !odd | alive),
        0b1110 => flip!(|odd, alive| odd | alive),
        _ => flip!(|odd, _| odd | !odd),
    }
}

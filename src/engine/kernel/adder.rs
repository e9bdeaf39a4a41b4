//! Counting neighbours with bitwise adders, and the rules that need only the count.

use fearless_simd::{Simd, prelude::*};

/// A vector of rows, with the rows above and below each.
#[derive(Clone, Copy)]
pub(super) struct Rows<S: Simd> {
    pub above: S::u64s,
    pub centre: S::u64s,
    pub below: S::u64s,
}

/// Each cell's neighbour count, as `ones + 2 * (twos[0] + twos[1] + twos[2] + twos[3])`.
struct PartialSum<S: Simd> {
    ones: S::u64s,
    twos: [S::u64s; 4],
}

impl<S: Simd> Rows<S> {
    #[inline(always)]
    pub fn load(simd: S, rows: &[u64]) -> Self {
        let lanes = S::u64s::LEN;
        Self {
            above: S::u64s::from_slice(simd, &rows[..lanes]),
            centre: S::u64s::from_slice(simd, &rows[1..lanes + 1]),
            below: S::u64s::from_slice(simd, &rows[2..lanes + 2]),
        }
    }

    #[inline(always)]
    fn partial_sum(self) -> PartialSum<S> {
        // Each column's sum, first without its middle cell and then with it.
        let (pair_ones, pair_twos) = (self.above ^ self.below, self.above & self.below);
        let (ones, twos) = (pair_ones ^ self.centre, pair_twos | (pair_ones & self.centre));
        // Bit 0 is the westmost cell, so shifting left aligns each cell with its west neighbour.
        let (west, east) = (ones << 1u32, ones >> 1u32);
        let carry = (west & east) | ((west ^ east) & pair_ones);
        PartialSum {
            ones: west ^ east ^ pair_ones,
            twos: [twos << 1u32, twos >> 1u32, pair_twos, carry],
        }
    }

    /// The four binary digits of each cell's neighbour count, lowest first.
    #[inline(always)]
    pub fn count(self) -> [S::u64s; 4] {
        let PartialSum { ones, twos: [a, b, c, d] } = self.partial_sum();
        let (three, carry) = (a ^ b ^ c, (a & b) | ((a ^ b) & c));
        [ones, three ^ d, carry ^ (three & d), carry & three & d]
    }

    /// Conway's rule: two or three neighbours means that exactly one of the twos is set.
    #[inline(always)]
    pub fn life(self) -> S::u64s {
        let PartialSum { ones, twos: [a, b, c, d] } = self.partial_sum();
        let exactly_one = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        exactly_one & (ones | self.centre)
    }

    #[inline(always)]
    pub fn totalistic(self, terms: &[S::u64s; 18]) -> S::u64s {
        let [ones, twos, fours, eights] = self.count();
        // Horner's scheme, one variable at a time.
        let mut sums = [self.centre; 9];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = terms[2 * index] ^ (terms[2 * index + 1] & self.centre);
        }
        let low = sums[0] ^ (sums[1] & ones) ^ ((sums[2] ^ (sums[3] & ones)) & twos);
        let high = sums[4] ^ (sums[5] & ones) ^ ((sums[6] ^ (sums[7] & ones)) & twos);
        low ^ (high & fours) ^ (sums[8] & eights)
    }
}

/// A birth and survival rule as an exclusive-or of products of the cell and its count's digits.
///
/// Every such rule has the same 18 possible products, so one circuit runs them all. Term `i` is
/// all ones if the product of the variables in `i` (cell, ones, twos, fours, eights) is present.
#[derive(Clone, Debug)]
pub(super) struct Polynomial([u64; 18]);

impl Polynomial {
    pub fn new(counts: [u16; 2]) -> Self {
        let outcome = |case: usize| u64::from(counts[case & 1] >> (case >> 1) & 1);
        Self(std::array::from_fn(|term| {
            let subsets = (0..=term).filter(|case| case & !term == 0);
            subsets.fold(0, |parity, case| parity ^ outcome(case)).wrapping_neg()
        }))
    }

    #[inline(always)]
    pub fn splat<S: Simd>(&self, simd: S) -> [S::u64s; 18] {
        let mut terms = [S::u64s::splat(simd, 0); 18];
        for (term, &bits) in terms.iter_mut().zip(&self.0) {
            *term = S::u64s::splat(simd, bits);
        }
        terms
    }
}

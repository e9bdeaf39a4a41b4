//! Counting neighbours with bitwise adders, and Life, which needs only part of the count.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::full_adder::add;

/// A vector of rows, with the rows above and below each.
#[derive(Clone, Copy)]
pub(super) struct Rows<S: Simd> {
    pub above: S::u64s,
    pub centre: S::u64s,
    pub below: S::u64s,
}

/// Each cell's neighbour count, as `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct PartialSum<S: Simd> {
    pub ones: S::u64s,
    pub twos: [S::u64s; 2],
    pub fours: S::u64s,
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
    pub fn partial_sum(self) -> PartialSum<S> {
        // Each column's sum, first without its middle cell and then with it.
        let (pair_ones, pair_twos) = (self.above ^ self.below, self.above & self.below);
        let [ones, twos] = add::<S>(self.above, self.below, self.centre);
        // Bit 0 is the westmost cell, so shifting left aligns each cell with its west neighbour.
        let [ones, carry] = add::<S>(ones << 1u32, ones >> 1u32, pair_ones);
        let [two, four] = add::<S>(twos << 1u32, twos >> 1u32, pair_twos);
        PartialSum { ones, twos: [two, carry], fours: four }
    }

    /// The four binary digits of each cell's neighbour count, lowest first.
    #[inline(always)]
    pub fn count(self) -> [S::u64s; 4] {
        let PartialSum { ones, twos: [a, b], fours } = self.partial_sum();
        [ones, a ^ b, fours ^ (a & b), fours & a & b]
    }

    /// Conway's rule: two or three neighbours means one of the twos, and no four.
    #[inline(always)]
    pub fn life(self) -> S::u64s {
        let PartialSum { ones, twos: [a, b], fours } = self.partial_sum();
        (a ^ b) & !fours & (ones | self.centre)
    }
}

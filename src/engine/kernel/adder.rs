//! Counting neighbours with bitwise adders, and the rules that need only the count.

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
struct PartialSum<S: Simd> {
    ones: S::u64s,
    twos: [S::u64s; 2],
    fours: S::u64s,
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

    /// Applies any birth and survival rule. Coefficients are looked up in `values`, because a load
    /// leaves the processor's logic units free for the adders.
    #[inline(always)]
    pub fn totalistic(self, polynomial: &Polynomial, values: &mut [S::u64s; 4]) -> S::u64s {
        let [ones, twos, fours, eights] = self.count();
        (values[2], values[3]) = (self.centre, !self.centre);
        let term = |index: usize| &values[polynomial.0[index] as usize];
        // Horner's scheme, one digit at a time.
        let low = *term(0) ^ (*term(1) & ones) ^ ((*term(2) ^ (*term(3) & ones)) & twos);
        let high = *term(4) ^ (*term(5) & ones) ^ ((*term(6) ^ (*term(7) & ones)) & twos);
        low ^ (high & fours) ^ (*term(8) & eights)
    }
}

/// A birth and survival rule as an exclusive-or of products of the count's digits.
///
/// Every such rule has the same nine products, so one circuit runs them all. Entry `i` multiplies
/// the product of the digits in `i` (ones, twos, fours, eights).
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial([Coefficient; 9]);

#[derive(Clone, Copy, Debug)]
enum Coefficient {
    Never,
    Always,
    IfAlive,
    IfDead,
}

impl Polynomial {
    /// `counts` has a bit for each count that gives birth, and then for each that survives.
    pub fn new(counts: [u16; 2]) -> Self {
        Self(std::array::from_fn(|term| {
            let subsets = (0..=term)
                .filter(|count| count & !term == 0)
                .fold(0, |all, count| all | 1 << count);
            match counts.map(|counts| (counts & subsets).count_ones() % 2 == 1) {
                [false, false] => Coefficient::Never,
                [true, true] => Coefficient::Always,
                [false, true] => Coefficient::IfAlive,
                [true, false] => Coefficient::IfDead,
            }
        }))
    }

    /// The value of each [`Coefficient`]. The last two are filled in for each vector.
    #[inline(always)]
    pub fn values<S: Simd>(simd: S) -> [S::u64s; 4] {
        let never = S::u64s::splat(simd, 0);
        [never, !never, never, never]
    }
}

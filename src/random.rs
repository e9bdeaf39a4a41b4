//! Seeded random numbers.
//!
//! A seed must give the same soup in every release, so the generator (SplitMix64) is spelled out
//! here, where no upgrade of a dependency can change it.

use std::hash::{BuildHasher, RandomState};

#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.word()) * limit as u128) >> 64) as usize
    }

    /// 64 bits, each set with probability `chance`, rounded to a multiple of 2^-16.
    pub fn bits(&mut self, chance: f64) -> u64 {
        let fraction = (chance.clamp(0.0, 1.0) * 65536.0).round() as u32;
        if fraction == 65536 {
            return !0;
        }
        // Each binary digit, from the last, halves the distance to zero (and) or to one (or).
        (fraction.trailing_zeros()..16).fold(0, |bits, digit| {
            if fraction >> digit & 1 == 1 { bits | self.word() } else { bits & self.word() }
        })
    }
}

/// A number that differs on every run.
pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

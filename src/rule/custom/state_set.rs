//! A set of states, as bits.

use crate::pattern::block;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rule) struct StateSet([u64; 4]);

impl StateSet {
    pub const ALL: Self = Self([!0; 4]);

    pub fn of(states: &[u8]) -> Self {
        let mut words = [0; 4];
        states.iter().for_each(|&state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }

    pub fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4)
            .flat_map(move |word| block::ones(self.0[word]).map(move |bit| (64 * word + bit) as u8))
    }
}

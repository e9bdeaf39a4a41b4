//! A set of states, as bits.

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
        let in_word = |(first, bits): (u8, u64)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rests.take_while(|&bits| bits != 0).map(move |bits| first + bits.trailing_zeros() as u8)
        };
        [0, 64, 128, 192].into_iter().zip(self.0).flat_map(in_word)
    }
}

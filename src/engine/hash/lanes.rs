//! The lanes that a stream uses, in few enough bits to keep for every node.

/// Cells whose lanes differ by more than this share no neighbour.
const REACH: i32 = 4;

/// A set of lanes, rounded outwards to 32 *bins*. A narrow bundle is exact, and a wide one has
/// wider bins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lanes {
    /// Bit `i` stands for the `2^scale` lanes from `(first_bin + i) << scale` on.
    bins: u32,
    first_bin: i32,
    scale: u32,
}

impl Lanes {
    pub const NONE: Self = Self { bins: 0, first_bin: 0, scale: 0 };
    /// [`Self::packed`] fills this many bits, and can hold lanes up to `±2^MAX_EXPONENT`.
    pub const BITS: u32 = 61;
    pub const MAX_EXPONENT: u32 = 23;

    /// The set that covers these spans, each from its first lane to its last.
    pub fn covering(spans: impl Iterator<Item = [i32; 2]> + Clone) -> Self {
        let all = spans.clone().reduce(|[a, b], [from, to]| [a.min(from), b.max(to)]);
        let Some([first, last]) = all else { return Self::NONE };
        let scale = (0..32).find(|scale| (last >> scale) - (first >> scale) < 32).unwrap_or(31);
        let bin = |lane: i32| (lane >> scale) - (first >> scale);
        let bins = spans.fold(0, |bins, [from, to]| bins | !0 << bin(from) & !0 >> (31 - bin(to)));
        Self { bins, first_bin: first >> scale, scale }
    }

    /// The first and last lane of each unbroken stretch.
    pub fn spans(self) -> impl Iterator<Item = [i32; 2]> + Clone {
        let start = move |bin: i32| (self.first_bin + bin) << self.scale;
        runs(self.bins.into()).map(move |[from, to]| [start(from), start(to + 1) - 1])
    }

    pub fn keep_clear_of(self, other: Self) -> bool {
        let is_clear = |[first, last]: [i32; 2]| {
            other.spans().all(|[from, to]| last + REACH < from || to + REACH < first)
        };
        self.spans().all(is_clear)
    }

    pub fn packed(self) -> u64 {
        let first_bin = (self.first_bin + (1 << Self::MAX_EXPONENT)) as u64;
        first_bin << 37 | u64::from(self.scale) << 32 | u64::from(self.bins)
    }

    pub fn unpacked(word: u64) -> Self {
        let first_bin = ((word % (1 << Self::BITS)) >> 37) as i32 - (1 << Self::MAX_EXPONENT);
        Self { bins: word as u32, first_bin, scale: (word >> 32) as u32 % 32 }
    }
}

/// The first and last position of each run of set bits.
pub(super) fn runs(mut bits: u128) -> impl Iterator<Item = [i32; 2]> + Clone {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = first + (bits >> first).trailing_ones();
        bits &= (!0u128).unbounded_shl(end);
        Some([first as i32, end as i32 - 1])
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn interleaved_streams_keep_clear_until_they_are_within_reach() {
        let lanes = |spans: &[[i32; 2]]| Lanes::covering(spans.iter().copied());
        assert!(lanes(&[[0, 4], [130, 134]]).keep_clear_of(lanes(&[[65, 69], [195, 199]])));
        assert!(lanes(&[[-9, -5]]).keep_clear_of(lanes(&[[0, 4]])));
        assert!(!lanes(&[[-8, -4]]).keep_clear_of(lanes(&[[0, 4]])));
        assert!(Lanes::NONE.keep_clear_of(lanes(&[[0, 4]])));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn no_lane_is_lost(spans in prop::collection::vec((-1i32 << 22..1 << 22, 0..99i32, 0..22), 1..5)) {
            let spans = spans.iter().map(|&(lane, width, shift)| [lane >> shift, (lane >> shift) + width]);
            let lanes = Lanes::unpacked(Lanes::covering(spans.clone()).packed());
            for [from, to] in spans {
                prop_assert!(lanes.spans().any(|[first, last]| first <= from && to <= last));
            }
        }
    }
}

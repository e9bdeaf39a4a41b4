//! Exact cell counts.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use ethnum::U256;

/// An exact number of cells. It can pass `u128`: the whole plane has room for 2^242.
///
/// Print it, compare it with a `u64`, or convert it with [`to_u128`](Self::to_u128).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Population(U256);

impl Population {
    pub(crate) const ZERO: Self = Self(U256::ZERO);

    /// The number of cells in a full square of side `2^level`.
    pub(crate) fn of_square(level: u32) -> Self {
        Self(U256::ONE << (2 * level))
    }

    /// Stops at zero.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The count, if it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.try_into().ok()
    }

    /// The count, rounded to the nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0.as_f64()
    }
}

impl From<u64> for Population {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u64> for Population {
    fn eq(&self, count: &u64) -> bool {
        *self == Self::from(*count)
    }
}

impl Add for Population {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Population {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Population {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

//! Telling the caller how far long work has got.

use std::fmt;
use std::sync::Arc;

/// How far some work has got, in its own units: generations, soups, collisions or frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many units are done.
    pub done: u128,
    /// How many there are at most. A search may end long before that, and one that has no
    /// bound gives `u128::MAX`.
    pub total: u128,
}

impl Progress {
    /// The share that is done, from 0 to 1.
    pub fn share(self) -> f64 {
        (self.done as f64 / self.total.max(1) as f64).min(1.0)
    }
}

#[derive(Clone)]
pub(super) struct ProgressCallback(pub Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for ProgressCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ProgressCallback")
    }
}

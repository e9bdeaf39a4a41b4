//! How many generations to ask of an engine at a time.

use std::time::Duration;

/// A tile run reports back about this often.
const TILE_SLICE: Duration = Duration::from_millis(4);

/// The length of the tile engine's runs: a power of two, and a whole number of passes.
#[derive(Debug)]
pub(super) struct TileStride(u128);

impl Default for TileStride {
    fn default() -> Self {
        Self(16)
    }
}

impl TileStride {
    /// The odd generations go first, which leaves round numbers for HashLife to take over.
    pub fn next(&self, remaining: u128) -> u128 {
        (remaining - 1) % self.0 + 1
    }

    pub fn record(&mut self, generations: u128, elapsed: Duration) {
        if elapsed > 4 * TILE_SLICE {
            self.0 = (self.0 / 2).max(4);
        } else if elapsed < TILE_SLICE && generations >= self.0 {
            self.0 = (self.0 * 2).min(1 << 120);
        }
    }
}

/// The size of HashLife's steps, as an exponent of two.
///
/// Large steps are the efficient ones, but nothing can be seen or judged until a step ends. So
/// steps grow while they are quick, and one that takes too long is given up for a smaller one.
/// Little is lost by that: what it learnt about small squares serves any step.
#[derive(Debug, Default)]
pub(super) struct HashStride {
    limit: Option<u32>,
    /// Smaller steps than this wait for the end of the run.
    floor: u32,
    /// Time already put into the step that is under way.
    invested: Duration,
}

impl HashStride {
    /// Steps are the binary digits of what remains, in rising order from a 64th of it. Starting
    /// that large shows soonest what HashLife can do.
    pub fn next(&mut self, remaining: u128) -> u32 {
        if self.limit.is_none() {
            self.floor = remaining.ilog2().saturating_sub(6);
        }
        let digit = match remaining >> self.floor {
            0 => remaining.ilog2(),
            coarse => coarse.trailing_zeros() + self.floor,
        };
        digit.min(*self.limit.get_or_insert(self.floor))
    }

    /// How much longer the step under way may take, if it should take at most `patience`.
    pub fn time_left(&self, exponent: u32, patience: Duration) -> Option<Duration> {
        (exponent > 0).then(|| patience.saturating_sub(self.invested))
    }

    pub fn finished(&mut self, exponent: u32, elapsed: Duration, patience: Duration) {
        if std::mem::take(&mut self.invested) + elapsed < patience / 2 {
            self.limit = self.limit.max(Some(exponent + 1));
        }
    }

    pub fn cut_short(&mut self, exponent: u32, elapsed: Duration, patience: Duration) {
        self.invested += elapsed;
        if self.invested >= patience {
            self.shrink(exponent);
        }
    }

    pub fn shrink(&mut self, exponent: u32) {
        let floor = exponent * 2 / 3;
        *self = Self { limit: Some(floor), floor, invested: Duration::ZERO };
    }
}

//! How many generations to ask of an engine at a time.

use std::time::Duration;

/// A tile run reports back about this often.
const TILE_SLICE: Duration = Duration::from_millis(4);

/// The length of the tile engine's runs: a power of two, and a whole number of passes.
#[derive(Debug)]
pub(super) struct TileStride(u128);

impl TileStride {
    /// The first run is short, but long enough to be timed.
    pub fn for_blocks(blocks: u64) -> Self {
        Self((4096 / (8 + u128::from(blocks))).next_power_of_two().max(16))
    }

    /// The generations in the next run. Any remainder is run first, so that what is left is a round
    /// number, which HashLife can cover in few steps.
    pub fn next(&self, remaining: u128) -> u128 {
        (remaining - 1) % self.0 + 1
    }

    /// Halves or doubles the stride, to keep each run near [`TILE_SLICE`].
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
#[derive(Clone, Debug, Default)]
pub(super) struct HashStride {
    /// The largest exponent allowed now. `None` before the first step.
    limit: Option<u32>,
    /// Steps with a smaller exponent than this are put off until the end of the run.
    floor: u32,
    /// Time already put into the step that is under way.
    invested: Duration,
    /// Whether the last step had to be given up.
    has_shrunk: bool,
}

impl HashStride {
    /// Starts afresh for a run that is far longer than the steps so far, which say nothing of it.
    pub fn begin_run(&mut self, generations: u128) {
        if self.limit.is_some_and(|limit| generations >> limit > 64) && !self.has_shrunk {
            *self = Self::default();
        }
    }

    /// The exponent of the next step.
    ///
    /// Each binary digit of `remaining` needs one step. They are taken in rising order, starting at
    /// about a 64th of the run, because a large step shows soonest whether HashLife pays off.
    /// With `at_once`, they start at the whole of it.
    pub fn next(&mut self, remaining: u128, at_once: bool) -> u32 {
        if at_once && !self.has_shrunk {
            return remaining.ilog2();
        }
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

    /// Records a finished step, and allows longer ones if it was quick.
    pub fn finished(&mut self, exponent: u32, elapsed: Duration, patience: Duration) {
        if std::mem::take(&mut self.invested) + elapsed < patience / 2 {
            self.grow(exponent);
        }
    }

    /// Records an unfinished step, and gives it up for a smaller one once it has taken `patience`.
    pub fn cut_short(&mut self, exponent: u32, elapsed: Duration, patience: Duration) {
        self.invested += elapsed;
        if self.invested >= patience {
            self.shrink(exponent);
        }
    }

    /// Allows steps twice as long as one of this size.
    pub fn grow(&mut self, exponent: u32) {
        self.has_shrunk = false;
        self.limit = self.limit.max(Some(exponent + 1));
    }

    /// Gives up a step of this size, and starts again from two thirds of its exponent.
    pub fn shrink(&mut self, exponent: u32) {
        let floor = exponent * 2 / 3;
        *self = Self { limit: Some(floor), floor, invested: Duration::ZERO, has_shrunk: true };
    }
}

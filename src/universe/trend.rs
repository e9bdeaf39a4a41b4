//! Tells whether a pattern is still chaotic, from how many bands of its tiles are awake over time.
//!
//! The chooser uses this to delay a trial of HashLife, which is slow on chaos.

use crate::engine::tile::Activity;

/// With this share of its bands awake, a pattern is chaotic. Engineered patterns and ash leave more
/// asleep.
const SATURATED: f64 = 0.7;
/// Activity that has fallen below this multiple of the older checkpoint's is still dying down.
const CALMING: f64 = 0.97;
/// Activity that has reached this multiple of the older checkpoint's is growing.
const GROWING: f64 = 1.2;
/// The most that [`ActivityTrend::growth_over`] predicts, because growth may stop at any time.
const MOST_GROWTH: f64 = 4.0;

/// How many bands were awake after this many generations on tiles.
#[derive(Clone, Copy, Debug, Default)]
struct ActivitySample {
    generations: u128,
    awake: usize,
}

#[derive(Debug, Default)]
pub(super) struct ActivityTrend {
    latest: ActivitySample,
    /// Two earlier samples, the older first. A new one is kept each time the run doubles in length,
    /// so the older is always from the first half of the run.
    checkpoints: [ActivitySample; 2],
    /// Whether activity is level or growing, as it is once chaos is over.
    is_steady: bool,
    /// Bands gained in each generation, as a share of those awake now.
    growth: f64,
}

impl ActivityTrend {
    /// Adds a turn of this many generations, which ended with this activity.
    pub fn record(&mut self, generations: u128, Activity { awake, all }: Activity) {
        self.latest = ActivitySample { generations: self.latest.generations + generations, awake };
        if self.latest.generations / 2 >= self.checkpoints[1].generations {
            self.checkpoints = [self.checkpoints[1], self.latest];
        }
        let change = match self.checkpoints[0].awake {
            0 => 1.0,
            before => awake as f64 / before as f64,
        };
        let is_saturated = awake as f64 >= SATURATED * all as f64;
        self.is_steady = !is_saturated && change >= CALMING;
        let span = (self.latest.generations - self.checkpoints[0].generations) as f64;
        self.growth = if change >= GROWING { (1.0 - 1.0 / change) / span } else { 0.0 };
    }

    /// The mean cost of the coming generations, as a multiple of the present one's.
    pub fn growth_over(&self, generations: u128) -> f64 {
        (1.0 + self.growth * generations as f64 / 2.0).min(MOST_GROWTH)
    }

    /// Whether the pattern looks chaotic. It does until a sample shows otherwise.
    pub fn is_chaotic(&self) -> bool {
        !self.is_steady
    }
}

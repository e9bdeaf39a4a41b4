//! Tells chaos from a pattern that has found its rhythm, by how much of it the tiles keep awake.

use crate::engine::tile::Activity;

/// Machines and ash leave more of their tiles asleep than this.
const SATURATED: f64 = 0.7;
/// Activity, as a multiple of what it was half the run ago or more.
const CALMING: f64 = 0.97;
const GROWING: f64 = 1.2;
/// Growth may stop at any time, so it is not counted on for more than this.
const MOST_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
struct ActivitySample {
    generations: u128,
    awake: usize,
}

#[derive(Debug, Default)]
pub(super) struct ActivityTrend {
    latest: ActivitySample,
    /// Two earlier readings, the older first. Each comes twice as late as the one before.
    marks: [ActivitySample; 2],
    is_steady: bool,
    /// Bands gained in each generation, as a share of those awake now.
    growth: f64,
}

impl ActivityTrend {
    pub fn record(&mut self, generations: u128, Activity { awake, all }: Activity) {
        self.latest = ActivitySample { generations: self.latest.generations + generations, awake };
        if self.latest.generations / 2 >= self.marks[1].generations {
            self.marks = [self.marks[1], self.latest];
        }
        let change = match self.marks[0].awake {
            0 => 1.0,
            before => awake as f64 / before as f64,
        };
        let is_saturated = awake as f64 >= SATURATED * all as f64;
        self.is_steady = change >= if is_saturated { GROWING } else { CALMING };
        let span = (self.latest.generations - self.marks[0].generations) as f64;
        self.growth = if change >= GROWING { (1.0 - 1.0 / change) / span } else { 0.0 };
    }

    /// The mean cost of the coming generations, as a multiple of the present one's.
    pub fn growth_over(&self, generations: u128) -> f64 {
        (1.0 + self.growth * generations as f64 / 2.0).min(MOST_GROWTH)
    }

    /// True until a reading shows otherwise.
    pub fn is_chaotic(&self) -> bool {
        !self.is_steady
    }
}

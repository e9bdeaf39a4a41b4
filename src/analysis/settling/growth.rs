//! Linear growth, judged from populations.
//!
//! No finite run proves growth, so a trend must first repeat for a long while, and then predict
//! populations exactly, far enough ahead for any part of the pattern to have reached any other.

use super::run::{AnalysisContext, MeteredRun};
use crate::analysis::Unsettled;
use crate::universe::LookAhead;

/// The samples must span this many periods of a trend.
const REPEATS: usize = 4;

/// The fewest consecutive generations from which to read the period.
const SHORTEST_WINDOW: usize = 1024;

/// Predictions are checked to this many times the sum of the pattern's age and size. The factor is
/// lower on tiles, which cannot go as far.
const HORIZON_WITH_HASHING: u128 = 64;
const HORIZON_WITH_TILES: u128 = 8;

/// The most work that checking one trend's predictions may take, in HashLife results. That is in
/// the order of ten seconds, and over thirty times what any preset needs.
const WORK_TO_CONFIRM: usize = 20_000_000;

/// Populations, sampled at a fixed interval, in which each phase gains a fixed amount a period.
///
/// Usually all phases gain alike. They differ when the pattern makes objects that pulse in unison.
pub(super) struct PopulationTrend {
    interval: u64,
    /// The latest period's samples, up to the present one, each with its gain.
    samples: Vec<(u64, u64)>,
}

impl PopulationTrend {
    /// The trend with the least period that holds through all the samples, if it rises in every
    /// phase or in none.
    pub fn of(samples: &[u64], interval: u64) -> Option<Self> {
        let is_period = |&period: &usize| {
            samples.windows(2 * period + 1).all(|w| w[0] + w[2 * period] == 2 * w[period])
        };
        let period = (1..=samples.len() / REPEATS).find(is_period)?;
        let (earlier, latest) = samples[samples.len() - 2 * period..].split_at(period);
        let with_gain = |(&then, &now): (&u64, &u64)| Some((now, now.checked_sub(then)?));
        let samples: Vec<_> = earlier.iter().zip(latest).map(with_gain).collect::<Option<_>>()?;
        let trend = Self { interval, samples };
        trend.samples.iter().all(|&(_, gain)| (gain > 0) == trend.rises()).then_some(trend)
    }

    pub fn rises(&self) -> bool {
        self.samples[0].1 > 0
    }

    /// In generations.
    pub fn period(&self) -> u64 {
        self.samples.len() as u64 * self.interval
    }

    /// The population this many intervals from now, which is at least one.
    fn predict(&self, intervals: u128) -> Option<u128> {
        let period = self.samples.len() as u128;
        let (laps, phase) = ((intervals - 1) / period + 1, (intervals - 1) % period);
        let (latest, gain) = self.samples[phase as usize];
        laps.checked_mul(gain.into())?.checked_add(latest.into())
    }

    /// Whether the population follows the trend far into the future. `run` must be at the last
    /// sample, and `age` is the pattern's age there.
    pub fn holds(
        &self,
        context: &AnalysisContext,
        run: &MeteredRun,
        age: u64,
    ) -> Result<bool, Unsettled> {
        let give_up = |_| match context.cancel.check() {
            Ok(()) => Unsettled::TooLarge { generations: age },
            Err(_) => Unsettled::Stopped,
        };
        let mut future = LookAhead::new(&run.universe, WORK_TO_CONFIRM).map_err(give_up)?;
        let factor = if future.uses_hashlife() { HORIZON_WITH_HASHING } else { HORIZON_WITH_TILES };
        let size = run.universe.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        let horizon = factor.saturating_mul(u128::from(age) + size as u128);
        let interval = u128::from(self.interval);
        let (mut intervals, mut leap) = (0, 64);
        while intervals * interval < horizon {
            // Adding one makes successive checks fall on different phases.
            intervals += leap + 1;
            let target = run.generation() + intervals * interval;
            let population = future.population_at(target, context.cancel).map_err(give_up)?;
            if self.predict(intervals).is_none_or(|count| population.to_u128() != Some(count)) {
                return Ok(false);
            }
            leap *= 2;
        }
        Ok(true)
    }

    /// Samples every generation to find the growth's least period. `None` if no such trend agrees
    /// with this coarser one, or if it does not hold.
    pub fn exact_period(
        &self,
        context: &AnalysisContext,
        run: &MeteredRun,
    ) -> Result<Option<u64>, Unsettled> {
        let mut close = context.run_cells(run.universe.field(), run.generation())?;
        let longest = (2 * REPEATS * self.period() as usize).max(SHORTEST_WINDOW);
        let (mut samples, mut window) = (vec![close.population], SHORTEST_WINDOW);
        while window <= longest {
            while samples.len() <= window {
                close.advance(1)?;
                samples.push(close.population);
            }
            // A window shorter than the true period can show a false one.
            let agrees = |fine: &Self| {
                let mut ahead = (close.age / self.interval + 1..).take(2 * self.samples.len());
                ahead.all(|intervals| {
                    let generations = intervals * self.interval - close.age;
                    fine.predict(generations.into()) == self.predict(intervals.into())
                })
            };
            if let Some(fine) = Self::of(&samples, 1).filter(agrees) {
                return Ok(fine
                    .holds(context, &close, run.age + close.age)?
                    .then(|| fine.period()));
            }
            window += window / 2;
        }
        Ok(None)
    }
}

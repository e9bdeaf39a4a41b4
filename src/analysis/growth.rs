//! Linear growth, judged from populations.
//!
//! No finite run proves growth, so a trend must first repeat for a long while, and then predict
//! populations exactly, far enough ahead for any part of the pattern to have reached any other.

use std::time::{Duration, Instant};

use super::Unsettled;
use super::run::{AnalysisContext, MeteredRun};
use crate::universe::{Engine, Universe};

/// A trend counts once it has been seen this many times over.
const REPEATS: usize = 4;

/// The fewest consecutive generations from which to read the period.
const SHORTEST_WINDOW: usize = 1024;

/// Predictions reach this many times the pattern's age plus its size. Tiles cannot go as far.
const HORIZON_WITH_HASHING: u128 = 64;
const HORIZON_WITH_TILES: u128 = 8;

/// HashLife's work cannot be foretold, so a clock has to bound it.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(10);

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

    /// Whether the pattern, which is where the samples ended, goes on as predicted.
    pub fn holds(
        &self,
        context: &AnalysisContext,
        run: &MeteredRun,
        age: u64,
    ) -> Result<bool, Unsettled> {
        let pattern = run.universe.to_pattern();
        let on = |engine| Universe::with_options(&pattern, context.options.clone().engine(engine));
        let (mut universe, factor) = match on(Engine::Hash) {
            hashing if hashing.check_engine().is_ok() => (hashing, HORIZON_WITH_HASHING),
            _ => (on(Engine::Tile), HORIZON_WITH_TILES),
        };
        let size = pattern.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        let horizon = factor.saturating_mul(u128::from(age) + size as u128);
        let watch = context.watch.until(Instant::now() + TIME_TO_CONFIRM);
        let (mut intervals, mut leap) = (0, 64);
        while universe.generation() - pattern.generation < horizon {
            // The odd interval makes each sample fall on another phase.
            intervals += leap + 1;
            let target = pattern.generation + intervals * u128::from(self.interval);
            let outcome =
                universe.advance_watched(target - universe.generation(), watch, &mut |_| {});
            if outcome.is_err() || universe.generation() < target {
                context.watch.check()?;
                return Err(Unsettled::TooLarge { generations: age });
            }
            if self
                .predict(intervals)
                .is_none_or(|count| universe.population().to_u128() != Some(count))
            {
                return Ok(false);
            }
            leap *= 2;
        }
        Ok(true)
    }

    /// The least period of the growth, from every generation's population, if that trend holds.
    pub fn exact_period(
        &self,
        context: &AnalysisContext,
        run: &MeteredRun,
    ) -> Result<Option<u64>, Unsettled> {
        let mut close = context.run_cells(run.universe.cells(), run.generation())?;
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

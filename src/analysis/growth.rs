//! Linear growth, judged from populations.
//!
//! No finite run proves growth, so a trend must first repeat for a long while, and then predict
//! populations exactly, far enough ahead for any part of the pattern to have reached any other.

use std::time::{Duration, Instant};

use super::Unsettled;
use super::run::{Lab, Run};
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

/// Populations, sampled at a fixed interval, whose differences repeat.
pub(super) struct Trend {
    interval: u64,
    /// The latest period's samples, up to the present one.
    samples: Vec<u64>,
    /// The growth in one period.
    pub gain: u64,
}

impl Trend {
    /// The trend with the least period that holds through all the samples, unless it falls.
    pub fn of(samples: &[u64], interval: u64) -> Option<Self> {
        let differences: Vec<_> =
            samples.windows(2).map(|two| two[1].wrapping_sub(two[0])).collect();
        let period = least_period(&differences).filter(|p| REPEATS * p <= differences.len())?;
        let gain = samples[period].checked_sub(samples[0])?;
        Some(Self { interval, samples: samples[samples.len() - period..].to_vec(), gain })
    }

    /// In generations.
    pub fn period(&self) -> u64 {
        self.samples.len() as u64 * self.interval
    }

    /// The population this many intervals from now, which is at least one.
    fn predict(&self, intervals: u128) -> Option<u128> {
        let period = self.samples.len() as u128;
        let (laps, phase) = ((intervals - 1) / period + 1, (intervals - 1) % period);
        laps.checked_mul(self.gain.into())?.checked_add(self.samples[phase as usize].into())
    }

    /// Whether the pattern, which is where the samples ended, goes on as predicted.
    pub fn holds(&self, lab: &Lab, run: &Run, age: u64) -> Result<bool, Unsettled> {
        let pattern = run.universe.to_pattern();
        let on = |engine| Universe::with_options(&pattern, lab.options.clone().engine(engine));
        let (mut universe, factor) = match on(Engine::Hash) {
            hashing if hashing.check_engine().is_ok() => (hashing, HORIZON_WITH_HASHING),
            _ => (on(Engine::Tile), HORIZON_WITH_TILES),
        };
        let size = pattern.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        let horizon = factor.saturating_mul(u128::from(age) + size as u128);
        let watch = lab.watch.until(Instant::now() + TIME_TO_CONFIRM);
        let (mut intervals, mut leap) = (0, 64);
        while universe.generation() - pattern.generation < horizon {
            // The odd interval makes each sample fall on another phase.
            intervals += leap + 1;
            let target = pattern.generation + intervals * u128::from(self.interval);
            let outcome =
                universe.advance_watched(target - universe.generation(), watch, &mut |_| {});
            if outcome.is_err() || universe.generation() < target {
                lab.watch.check()?;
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
    pub fn exact_period(&self, lab: &Lab, run: &Run) -> Result<Option<u64>, Unsettled> {
        let mut close = lab.run_cells(run.universe.cells(), run.generation())?;
        let longest = (2 * REPEATS * self.period() as usize).max(SHORTEST_WINDOW);
        let (mut samples, mut window) = (vec![close.population], SHORTEST_WINDOW);
        while window <= longest {
            while samples.len() <= window {
                close.advance(1)?;
                samples.push(close.population);
            }
            let is_same_rate = |fine: &Self| fine.gain * self.period() == self.gain * fine.period();
            if let Some(fine) = Self::of(&samples, 1).filter(is_same_rate) {
                return Ok(fine.holds(lab, &close, run.age + close.age)?.then(|| fine.period()));
            }
            window += window / 2;
        }
        Ok(None)
    }
}

/// The length less the longest border, found as by Knuth, Morris and Pratt.
fn least_period(values: &[u64]) -> Option<usize> {
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && values[end] != values[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(values[end] == values[border]);
    }
    Some(values.len() - borders.last()?)
}

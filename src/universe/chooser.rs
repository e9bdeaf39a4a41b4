//! Decides which engine runs next, from how long each has been taking.
//!
//! A generation on tiles has a steady cost that is easy to measure. HashLife's cost cannot be
//! predicted: it starts slowly, and may then become a million times faster than tiles, or never
//! catch up. So tiles are the default, and HashLife is tried from time to time.
//!
//! - A *trial* is a stretch of the run on HashLife.
//! - Its *debt* is how much longer it has taken than tiles would have.
//! - Its *allowance* is the debt at which it fails, and the cells go back to tiles. While HashLife
//!   is faster there is no debt, so the trial goes on.
//! - A *probe* times tiles again during a trial, because their cost changes with the pattern.
//! - The *forecast* is what the whole run is expected to take on tiles.
//!
//! All failed trials together may lose only a small share of the forecast. That is usually enough
//! for one trial of useful length, so it is saved until the pattern's activity has levelled off,
//! when HashLife is most likely to win.
//!
//! All times are in seconds. The driver measures them: this module reads no clock, so it can be
//! tested exactly.

use super::trend::ActivityTrend;
use crate::engine::tile::Activity;

/// The share of the forecast that failed trials may lose in all.
const TRIAL_SHARE: f64 = 0.095;
/// The forecast is trusted once this share of it has been spent.
const TRUSTED_AFTER: f64 = 0.04;
/// Takes the place of [`TRIAL_SHARE`] until the forecast is trusted.
const EARLY_TRIAL_SHARE: f64 = 0.03;
/// A pattern that looks chaotic gets one early trial if that costs at most this share of the
/// forecast. It may be an agar, which keeps every tile busy but is easy for HashLife.
const AGAR_SHARE: f64 = 0.001;
/// The share of the time already spent that trials may lose on a chaotic pattern. The forecast is
/// no guide there, because chaos can calm down to a fiftieth of its cost.
const CHAOS_SHARE: f64 = 0.08;
/// A probe may cost this share of the time that its trial has run.
const PROBE_SHARE: f64 = 0.04;
/// The smallest allowance. With less, a trial would end before HashLife had results to reuse.
const SHORTEST_TRIAL: f64 = 0.02;
/// The largest allowance that a trial starts with, unless it needs more to be of any use. It keeps
/// the first trial short even when the run is endless.
const FIRST_TRIAL_CAP: f64 = 2.0;
/// Each trial needs twice the allowance of the last one that failed, up to this.
const LONGEST_TRIAL: f64 = 16.0;

/// Rough costs for a block of 64 by 64 cells: one generation on tiles, one move between the
/// engines, and a fair trial of HashLife. They only decide what is worth measuring.
const TILE_COST_PER_BLOCK: f64 = 50e-9;
const MOVE_COST_PER_BLOCK: f64 = 3e-6;
const TRIAL_COST_PER_BLOCK: f64 = 8e-6;

/// What the driver should do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EngineTurn {
    /// Run tiles for one stride.
    Tile,
    /// Run HashLife, and report back within this time.
    Hash(f64),
    /// Measure what tiles would cost now, and report with [`Chooser::probed`].
    Probe,
}

/// The timings of one pattern's run, and the trial that is under way.
#[derive(Debug, Default)]
pub(super) struct Chooser {
    /// One generation on tiles, as last measured.
    tile_cost: Option<f64>,
    /// Time that moved the run on. HashLife's counts up to what tiles would have taken.
    useful: f64,
    /// The debts of failed trials, and the time spent moving back to tiles after them.
    lost: f64,
    /// The allowance of the last trial that failed, or 0 if none has.
    last_allowance: f64,
    /// Time on tiles since the last trial failed.
    on_tiles_since_trial: f64,
    /// What moving one block back to tiles took after that trial.
    return_cost_per_block: f64,
    trend: ActivityTrend,
    trial: Option<HashTrial>,
}

/// A stretch of the run on HashLife.
#[derive(Debug)]
struct HashTrial {
    /// The debt at which the trial fails.
    allowance: f64,
    /// How far behind tiles it has fallen since it was last ahead.
    debt: f64,
    elapsed: f64,
    generations: f64,
    /// The value of `elapsed` at which to time tiles again.
    next_probe: f64,
}

impl HashTrial {
    /// Raises the allowance of a trial that has no debt, to between one and four times its length
    /// so far. HashLife's steps grow as it goes, and an unfinished step counts wholly as debt, so a
    /// fixed allowance would end a trial that is winning.
    fn raise_allowance_if_ahead(&mut self, tile_cost: f64) {
        if self.debt == 0.0 {
            let on_tiles = self.generations * tile_cost;
            let earned = (TRIAL_SHARE * on_tiles).clamp(self.elapsed, 4.0 * self.elapsed);
            self.allowance = self.allowance.max(earned);
        }
    }
}

impl Chooser {
    /// Decides the next turn, with `remaining` generations to go on a pattern of this many
    /// `blocks`. Ends a trial that has used up its allowance, and starts one when it can afford to.
    pub fn next(&mut self, remaining: u128, blocks: u64) -> EngineTurn {
        let blocks = blocks.max(1) as f64;
        let tile_cost = *self.tile_cost.get_or_insert(blocks * TILE_COST_PER_BLOCK);
        if let Some(trial) = &self.trial {
            if trial.elapsed >= trial.next_probe {
                return EngineTurn::Probe;
            }
            if trial.debt < trial.allowance {
                return EngineTurn::Hash(trial.allowance - trial.debt);
            }
            // The trial has failed.
            self.lost += trial.debt;
            self.last_allowance = trial.allowance;
            self.on_tiles_since_trial = 0.0;
            self.trial = None;
        }
        // A new trial is worth starting only with an allowance of `needed`. If it fails, moving the
        // cells back costs `return_cost` on top of that.
        let return_cost = blocks * self.return_cost_per_block.max(MOVE_COST_PER_BLOCK);
        let longer = (2.0 * self.last_allowance).min(LONGEST_TRIAL);
        let needed =
            longer.max(SHORTEST_TRIAL).max(blocks * TRIAL_COST_PER_BLOCK).max(2.0 * return_cost);
        let ahead = remaining as f64 * tile_cost * self.trend.growth_over(remaining);
        let affordable = self.budget(ahead, needed + return_cost) - return_cost;
        let is_too_soon = self.on_tiles_since_trial < self.last_allowance / 5.0;
        if affordable < needed || is_too_soon {
            return EngineTurn::Tile;
        }
        self.start_trial(affordable.min(needed.max(FIRST_TRIAL_CAP)))
    }

    /// How much a new trial may lose, when the rest of the run would take `ahead` on tiles and the
    /// cheapest useful trial would lose `needed`.
    fn budget(&self, ahead: f64, needed: f64) -> f64 {
        let forecast = self.useful + ahead;
        let for_all_trials = match self.trend.is_chaotic() {
            true if self.lost == 0.0 && AGAR_SHARE * forecast >= needed => 1.1 * needed,
            true => CHAOS_SHARE * self.useful,
            false if self.useful < TRUSTED_AFTER * forecast => EARLY_TRIAL_SHARE * forecast,
            false => TRIAL_SHARE * forecast,
        };
        (for_all_trials - self.lost).min(ahead / 2.0)
    }

    fn start_trial(&mut self, allowance: f64) -> EngineTurn {
        let next_probe = (allowance / 2.0).max(0.1);
        self.trial =
            Some(HashTrial { allowance, debt: 0.0, elapsed: 0.0, generations: 0.0, next_probe });
        EngineTurn::Hash(allowance)
    }

    /// Starts the run on HashLife if the pattern is mostly copies of a few blocks. That is so when
    /// a trial on its `distinct` blocks costs less than just laying all its `blocks` out as tiles.
    /// It does nothing after the first turn.
    pub fn consider_sharing(&mut self, blocks: u64, distinct: impl FnOnce() -> usize) {
        let laying_out = blocks as f64 * MOVE_COST_PER_BLOCK;
        if self.tile_cost.is_none()
            && laying_out > SHORTEST_TRIAL
            && distinct() as f64 * TRIAL_COST_PER_BLOCK < laying_out
        {
            self.start_trial(laying_out.min(LONGEST_TRIAL));
        }
    }

    /// Starts the run with a generous trial. It does nothing after the first turn.
    pub fn start_on_hashlife(&mut self) {
        if self.tile_cost.is_none() {
            self.start_trial(FIRST_TRIAL_CAP);
        }
    }

    /// Records the time spent moving cells back to tiles, and charges it to the trial that failed.
    /// The time is measured because it varies widely between patterns. Before any trial has failed,
    /// the move is not a loss and is ignored.
    pub fn moved_to_tiles(&mut self, blocks: u64, elapsed: f64) {
        if self.last_allowance > 0.0 {
            self.lost += elapsed;
            self.return_cost_per_block = elapsed / blocks.max(1) as f64;
        }
    }

    /// Records a turn on tiles, which gives the latest cost of a generation.
    pub fn ran_tiles(&mut self, generations: u128, elapsed: f64, activity: Activity) {
        if generations > 0 {
            self.trend.record(generations, activity);
            self.tile_cost = Some(elapsed / generations as f64);
        }
        self.useful += elapsed;
        self.on_tiles_since_trial += elapsed;
    }

    /// Records a turn on HashLife, and updates the trial's debt. `generations` is 0 if the step was
    /// cut short.
    pub fn ran_hash(&mut self, generations: u128, elapsed: f64) {
        let Some(trial) = &mut self.trial else { return };
        let tile_cost = self.tile_cost.unwrap_or_default();
        let on_tiles = generations as f64 * tile_cost;
        trial.debt = (trial.debt + elapsed - on_tiles).max(0.0);
        trial.elapsed += elapsed;
        trial.generations += generations as f64;
        self.useful += elapsed.min(on_tiles);
        trial.raise_allowance_if_ahead(tile_cost);
    }

    /// Whether copying this many blocks to tiles for a probe is cheap beside the trial so far.
    pub fn can_afford_probe(&self, blocks: u64) -> bool {
        let elapsed = self.trial.as_ref().map_or(0.0, |trial| trial.elapsed);
        blocks as f64 * MOVE_COST_PER_BLOCK < elapsed * PROBE_SHARE
    }

    /// Records a probe's cost for a generation on tiles, or estimates it from `blocks` if none was
    /// measured. The next probe comes when the trial has run twice as long.
    pub fn probed(&mut self, measured: Option<f64>, blocks: u64) {
        let tile_cost = measured.unwrap_or(blocks as f64 * TILE_COST_PER_BLOCK);
        self.tile_cost = Some(tile_cost);
        if let Some(trial) = &mut self.trial {
            trial.next_probe = 2.0 * trial.elapsed;
            trial.raise_allowance_if_ahead(tile_cost);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GENERATIONS: u128 = 100_000;

    /// Simulates a whole run, and returns its time. A generation on tiles takes 100 µs for every
    /// 1,000 bands in `awake(generation)`. On HashLife it takes `hash_cost(generation, time spent
    /// on HashLife so far)`.
    fn simulate_with(awake: impl Fn(u128) -> usize, hash_cost: impl Fn(u128, f64) -> f64) -> f64 {
        let (mut chooser, mut done, mut total, mut on_hash) = (Chooser::default(), 0, 0.0, 0.0);
        while done < GENERATIONS {
            let tile_cost = awake(done) as f64 * 1e-7;
            match chooser.next(GENERATIONS - done, 1000) {
                EngineTurn::Tile => {
                    let activity = Activity { awake: awake(done), all: 16_000 };
                    chooser.ran_tiles(10, 10.0 * tile_cost, activity);
                    total += 10.0 * tile_cost;
                }
                EngineTurn::Hash(_) => {
                    let elapsed = 10.0 * hash_cost(done, on_hash);
                    chooser.ran_hash(10, elapsed);
                    (total, on_hash) = (total + elapsed, on_hash + elapsed);
                }
                EngineTurn::Probe => {
                    chooser.probed(Some(tile_cost), 1000);
                    continue;
                }
            }
            done += 10;
        }
        total
    }

    fn simulate(hash_cost: impl Fn(u128, f64) -> f64) -> f64 {
        simulate_with(|_| 1000, hash_cost)
    }

    #[test]
    fn a_busy_board_loses_little_to_trials() {
        assert!(simulate_with(|_| 16_000, |_, _| 3e-2) < 160.0 * 1.1);
    }

    #[test]
    fn chaos_loses_little_to_trials() {
        assert!(simulate(|_, _| 2e-3) < 10.0 * 1.1);
    }

    #[test]
    fn a_soup_saves_its_trial_for_the_ash() {
        let awake = |generation: u128| (16_000_000 / (1000 + generation as usize)).max(1000);
        let on_tiles = |range: std::ops::Range<u128>| range.map(awake).sum::<usize>() as f64 * 1e-7;
        let hash_cost = |generation, spent| match generation {
            ..15_000 => awake(generation) as f64 * 5e-7,
            _ if spent < 1.0 => 2e-3,
            _ => 1e-6,
        };
        assert!(simulate_with(awake, hash_cost) < on_tiles(0..GENERATIONS) * 0.7);
    }

    #[test]
    fn a_winner_on_a_pattern_that_has_grown_gets_time_for_a_long_step() {
        let mut chooser = Chooser::default();
        chooser.ran_tiles(16, 5e-5, Activity { awake: 100, all: 1000 });
        assert!(matches!(chooser.next(1 << 19, 40), EngineTurn::Hash(_)));
        chooser.ran_hash(1 << 17, 0.12);
        assert_eq!(chooser.next(3 << 17, 40), EngineTurn::Probe);
        chooser.probed(None, 8000);
        assert!(matches!(chooser.next(3 << 17, 8000), EngineTurn::Hash(time) if time > 0.4));
    }

    #[test]
    fn an_agar_is_not_taken_for_chaos() {
        assert!(simulate_with(|_| 16_000, |_, _| 1e-6) < 0.2);
    }

    #[test]
    fn a_slow_start_does_not_hide_a_winner() {
        assert!(simulate(|_, spent| if spent < 0.2 { 2e-3 } else { 1e-6 }) < 0.4);
    }

    #[test]
    fn a_pattern_that_turns_chaotic_goes_back_to_tiles() {
        assert!(
            simulate(|generation, _| if generation < 50_000 { 1e-6 } else { 2e-3 }) < 5.0 * 1.3
        );
    }
}

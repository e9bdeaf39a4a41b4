//! Decides which engine runs next, from how long each has been taking.
//!
//! The tile engine's cost is steady and easy to measure. HashLife's is not: it starts slowly, and
//! then may win a millionfold or never. So tiles are the default, and HashLife gets *trials*. A
//! trial goes on until it has lost its allowance against what tiles would have taken; one that is
//! winning never ends. The allowances together stay a small share of the whole run's cost on tiles.
//!
//! That share buys one good trial, so it is saved until the pattern's activity has levelled off.
//!
//! All times are in seconds. This module has no clock of its own, so it can be tested exactly.

use super::trend::ActivityTrend;
use crate::engine::tile::Activity;

/// The share of a run that trials may lose, once the forecast of its cost can be trusted.
const TRIAL_SHARE: f64 = 0.095;
/// A forecast is trusted when this much of the run has borne it out.
const PROVEN: f64 = 0.04;
const UNPROVEN_SHARE: f64 = 0.03;
/// HashLife loses on chaos, and chaos can calm down to a fiftieth of its forecast. So it gets one
/// short trial in a very long run, in case it is really an agar, and then a share of the time spent.
const AGAR_SHARE: f64 = 0.001;
const CHAOS_SHARE: f64 = 0.08;
/// The share of a winning trial that may go on timing the tiles again.
const PROBE_SHARE: f64 = 0.04;
/// A shorter trial would end before HashLife has learnt anything.
const SHORTEST_TRIAL: f64 = 0.02;
/// Even in an endless run, the first trial loses at most this much before tiles get a turn.
const FIRST_TRIAL_CAP: f64 = 2.0;
const LONGEST_TRIAL: f64 = 16.0;

/// Rough costs for a block of 64 by 64 cells: one generation on tiles, one move between the
/// engines, and a fair trial of HashLife. They only decide what is worth measuring.
const TILE_COST_PER_BLOCK: f64 = 50e-9;
const MOVE_COST_PER_BLOCK: f64 = 3e-6;
const TRIAL_COST_PER_BLOCK: f64 = 8e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EngineTurn {
    Tile,
    /// Run HashLife, and report back within this time.
    Hash(f64),
    /// Measure what tiles would cost now, and report with [`Chooser::probed`].
    Probe,
}

#[derive(Debug, Default)]
pub(super) struct Chooser {
    /// One generation on tiles, as last measured.
    tile_cost: Option<f64>,
    /// Time spent usefully, and time lost in trials.
    useful: f64,
    lost: f64,
    last_allowance: f64,
    on_tiles_since_trial: f64,
    way_back_per_block: f64,
    trend: ActivityTrend,
    trial: Option<HashTrial>,
}

#[derive(Debug)]
struct HashTrial {
    allowance: f64,
    /// How far behind tiles it has fallen since it was last ahead.
    debt: f64,
    elapsed: f64,
    generations: f64,
    next_probe: f64,
}

impl HashTrial {
    /// A winner's steps grow longer as it goes, and each is debt until it finishes.
    fn reward(&mut self, tile_cost: f64) {
        if self.debt == 0.0 {
            let on_tiles = self.generations * tile_cost;
            let earned = (TRIAL_SHARE * on_tiles).clamp(self.elapsed, 4.0 * self.elapsed);
            self.allowance = self.allowance.max(earned);
        }
    }
}

impl Chooser {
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
            self.lost += trial.debt;
            (self.last_allowance, self.on_tiles_since_trial) = (trial.allowance, 0.0);
            self.trial = None;
        }
        let way_back = blocks * self.way_back_per_block.max(MOVE_COST_PER_BLOCK);
        let longer = (2.0 * self.last_allowance).min(LONGEST_TRIAL);
        let needed =
            longer.max(SHORTEST_TRIAL).max(blocks * TRIAL_COST_PER_BLOCK).max(2.0 * way_back);
        let ahead = remaining as f64 * tile_cost * self.trend.growth_over(remaining);
        let affordable = self.budget(ahead, needed + way_back) - way_back;
        if affordable < needed || self.on_tiles_since_trial < self.last_allowance / 5.0 {
            return EngineTurn::Tile;
        }
        self.start_trial(affordable.min(needed.max(FIRST_TRIAL_CAP)))
    }

    /// What a trial may lose now, when the rest of the run would take `ahead` on tiles.
    fn budget(&self, ahead: f64, needed: f64) -> f64 {
        let forecast = self.useful + ahead;
        let for_all_trials = match self.trend.is_chaotic() {
            true if self.lost == 0.0 && AGAR_SHARE * forecast >= needed => 1.1 * needed,
            true => CHAOS_SHARE * self.useful,
            false if self.useful < PROVEN * forecast => UNPROVEN_SHARE * forecast,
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

    /// Before the first turn: if a fair trial of a pattern's `distinct` blocks costs less than
    /// merely laying all of its `blocks` out as tiles, HashLife goes first.
    pub fn consider_sharing(&mut self, blocks: u64, distinct: impl FnOnce() -> usize) {
        let laying_out = blocks as f64 * MOVE_COST_PER_BLOCK;
        if self.tile_cost.is_none()
            && laying_out > SHORTEST_TRIAL
            && distinct() as f64 * TRIAL_COST_PER_BLOCK < laying_out
        {
            self.start_trial(laying_out.min(LONGEST_TRIAL));
        }
    }

    /// After a trial, that is part of its loss, and is far dearer for some patterns than others.
    pub fn moved_to_tiles(&mut self, blocks: u64, elapsed: f64) {
        if self.last_allowance > 0.0 {
            self.lost += elapsed;
            self.way_back_per_block = elapsed / blocks.max(1) as f64;
        }
    }

    pub fn ran_tiles(&mut self, generations: u128, elapsed: f64, activity: Activity) {
        if generations > 0 {
            self.trend.record(generations, activity);
            self.tile_cost = Some(elapsed / generations as f64);
        }
        self.useful += elapsed;
        self.on_tiles_since_trial += elapsed;
    }

    pub fn ran_hash(&mut self, generations: u128, elapsed: f64) {
        let Some(trial) = &mut self.trial else { return };
        let tile_cost = self.tile_cost.unwrap_or_default();
        let on_tiles = generations as f64 * tile_cost;
        trial.debt = (trial.debt + elapsed - on_tiles).max(0.0);
        trial.elapsed += elapsed;
        trial.generations += generations as f64;
        self.useful += elapsed.min(on_tiles);
        trial.reward(tile_cost);
    }

    /// Whether moving this many blocks to tiles, only to time them, would go unnoticed.
    pub fn can_afford_probe(&self, blocks: u64) -> bool {
        let elapsed = self.trial.as_ref().map_or(0.0, |trial| trial.elapsed);
        blocks as f64 * MOVE_COST_PER_BLOCK < elapsed * PROBE_SHARE
    }

    /// Takes the cost of a generation on tiles, or estimates it if it was not measured.
    pub fn probed(&mut self, measured: Option<f64>, blocks: u64) {
        let tile_cost =
            *self.tile_cost.insert(measured.unwrap_or(blocks as f64 * TILE_COST_PER_BLOCK));
        if let Some(trial) = &mut self.trial {
            trial.next_probe = 2.0 * trial.elapsed;
            trial.reward(tile_cost);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GENERATIONS: u128 = 100_000;

    /// The time for a whole run. Tiles take 100 µs a generation for each 1,000 bands that are
    /// `awake` at it. HashLife takes `hash_cost` of the generation and of its time so far.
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

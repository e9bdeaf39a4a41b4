//! Decides which engine runs next, from how long each has been taking.
//!
//! A generation on tiles has a steady cost that is easy to measure. HashLife's cost cannot be
//! predicted: it starts slowly, and may then become a million times faster than tiles, or never
//! catch up. So HashLife gets *trials*, and one rule judges them.
//!
//! The rule is to be hopeful: suppose that HashLife's time grows only as the generations to the
//! power of two thirds, and go on while it would then beat tiles to the end. So after an eighth of
//! the run it may have used a quarter of the tiles' time for all of it. If it is in fact evenly `r`
//! times slower, the trial loses `(r - 1) / r³` of the run, which is never over 15%.
//!
//! All times are in seconds. The driver measures them: this module reads no clock, so it can be
//! tested exactly.

use super::trend::ActivityTrend;
use crate::engine::tile::Activity;

/// HashLife's time is hoped to grow as the generations to this power.
const HOPED_POWER: f64 = 2.0 / 3.0;
/// The share of the whole run that a trial may use before it has anything to show.
const HEAD_START: f64 = 0.09;

/// The seconds that a trial gets in any case, if its rule is costly on tiles.
const HEAD_START_IF_COSTLY: f64 = 2.0;

/// The time that a run with no end is expected to go on, until it has gone on for longer.
const OPEN_END: f64 = 15.0;

/// Chaos can calm down to a fiftieth of its cost, so what lies ahead of it is taken to be only this
/// share of the time spent. It may be an agar, though, which keeps every tile busy but is easy for
/// HashLife. So a trace of the forecast counts too.
const CHAOS_SHARE: f64 = 0.1;
const AGAR_SHARE: f64 = 0.01;

/// A trial starts only if the time ahead is this many times what it costs to begin one.
const STAKE: f64 = 8.0;

/// After a trial has failed, the next waits until the time ahead has grown by the first factor, or
/// until tiles have run for the second factor times what it lost.
const RETRY_GROWTH: f64 = 3.0;
const RETRY_REST: f64 = 16.0;
/// In any case it waits until tiles have run for this many times what it lost. The first forecasts
/// rest on a few microseconds, and may triple by chance.
const LEAST_REST: f64 = 2.0;

/// A trial that is going well times tiles again at this age, and whenever its age has doubled, if
/// that costs no more than this share of it.
const FIRST_PROBE: f64 = 0.2;
const PROBE_SHARE: f64 = 0.04;

/// Rough costs for a block of 64 by 64 cells: one generation on tiles, laying it out as tiles, and
/// HashLife's first results.
const TILE_COST_PER_BLOCK: f64 = 50e-9;
const LAYOUT_COST_PER_BLOCK: f64 = 3e-6;
const TRIAL_COST_PER_BLOCK: f64 = 8e-6;
/// What a trial costs to begin, however small the pattern.
const LEAST_TRIAL_COST: f64 = 1e-3;

/// What the driver should do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EngineTurn {
    /// Run tiles for one stride.
    Tile,
    /// Run HashLife, and report back within this time.
    Hash(f64),
    /// Find out what tiles would cost now, and report with [`Chooser::probed`].
    Probe,
}

/// What is left of a run.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// In generations. `None` if it has no end.
    pub remaining: Option<u128>,
    /// The generations in HashLife's next step.
    pub step: u128,
}

/// The timings of one pattern's run, and the trial that is under way.
#[derive(Debug, Default)]
pub(super) struct Chooser {
    blocks: f64,
    /// What the rule costs on tiles, as a multiple of Life.
    rule_cost: f64,
    /// One generation on tiles, as last measured.
    tile_cost: Option<f64>,
    on_tiles: f64,
    trend: ActivityTrend,
    trial: Option<HashTrial>,
    /// The next trial waits until the time ahead, or else the time on tiles, has reached this.
    retry_when_ahead: f64,
    retry_when_on_tiles: f64,
    /// It never starts before the time on tiles has reached this.
    rest_until: f64,
}

/// A stretch of the run on HashLife.
#[derive(Debug, Default)]
struct HashTrial {
    /// The time since it was last ahead of tiles, and what tiles would have taken meanwhile.
    elapsed: f64,
    tiles_would_take: f64,
    /// Whether it has ever been ahead. The pattern is then not chaotic, whatever it looked like.
    has_led: bool,
    /// It may fall this far behind, whatever lies ahead.
    grace: f64,
    is_mid_step: bool,
    age: f64,
    probed_at_age: f64,
    /// Whether the pattern has changed since the cost of tiles was found.
    has_stepped: bool,
}

impl Chooser {
    pub fn new(rule_cost: f64) -> Self {
        Self { rule_cost, ..Self::default() }
    }

    /// Records the size of the pattern.
    pub fn resized(&mut self, blocks: u64) {
        self.blocks = blocks as f64;
    }

    /// Starts the run on HashLife if `is_costly` on tiles, or if the pattern is mostly copies of a few
    /// `distinct` blocks, so that a trial costs less than laying it out. It does nothing after the
    /// first turn.
    pub fn consider_starting(&mut self, is_costly: bool, distinct: impl FnOnce() -> usize) {
        let layout = self.blocks * LAYOUT_COST_PER_BLOCK;
        let is_shared = || {
            layout > STAKE * LEAST_TRIAL_COST && distinct() as f64 * TRIAL_COST_PER_BLOCK < layout
        };
        if self.tile_cost.is_none() && self.trial.is_none() && (is_costly || is_shared()) {
            let grace = if is_costly { HEAD_START_IF_COSTLY } else { 0.0 };
            self.trial =
                Some(HashTrial { has_led: true, has_stepped: true, grace, ..HashTrial::default() });
        }
    }

    /// Decides the next turn. Ends a trial that has no hope left, and starts one that is due.
    pub fn next(&mut self, outlook: Outlook) -> EngineTurn {
        let ahead = self.time_ahead(outlook);
        let has_grown = ahead >= self.retry_when_ahead && self.on_tiles >= self.rest_until;
        let is_due = has_grown || self.on_tiles >= self.retry_when_on_tiles;
        if self.tile_cost.is_some() && is_due && ahead >= STAKE * self.trial_cost() {
            self.trial.get_or_insert_default();
        }
        let Some(trial) = &self.trial else { return EngineTurn::Tile };
        let time_left = self.time_left(trial, outlook);
        let is_probe_due = trial.age >= FIRST_PROBE.max(2.0 * trial.probed_at_age);
        if trial.has_stepped && (time_left <= 0.0 || is_probe_due) {
            return EngineTurn::Probe;
        }
        if time_left > 0.0 {
            return EngineTurn::Hash(time_left);
        }
        let lost = trial.elapsed - trial.tiles_would_take;
        self.trial = None;
        self.retry_when_ahead = RETRY_GROWTH * ahead;
        self.rest_until = self.on_tiles + LEAST_REST * lost;
        self.retry_when_on_tiles = self.on_tiles + RETRY_REST * lost.max(self.trial_cost());
        EngineTurn::Tile
    }

    fn tile_cost(&self) -> f64 {
        self.tile_cost.unwrap_or(self.estimated_tile_cost())
    }

    fn estimated_tile_cost(&self) -> f64 {
        self.blocks * self.rule_cost * TILE_COST_PER_BLOCK
    }

    fn trial_cost(&self) -> f64 {
        LEAST_TRIAL_COST + self.blocks * TRIAL_COST_PER_BLOCK
    }

    fn is_chaotic(&self) -> bool {
        self.trend.is_chaotic() && !self.trial.as_ref().is_some_and(|trial| trial.has_led)
    }

    /// What the rest of the run would take on tiles, as far as that can be trusted.
    fn time_ahead(&self, outlook: Outlook) -> f64 {
        let forecast = match outlook.remaining {
            Some(left) => left as f64 * self.tile_cost() * self.trend.growth_over(left),
            None => OPEN_END.max(self.on_tiles),
        };
        if self.is_chaotic() {
            return (CHAOS_SHARE * self.on_tiles).clamp(AGAR_SHARE * forecast, forecast);
        }
        forecast
    }

    /// How much longer the step under way may take. It is 0 if, between steps, the trial has
    /// already taken more than it has earned.
    fn time_left(&self, trial: &HashTrial, outlook: Outlook) -> f64 {
        let whole = trial.tiles_would_take + self.time_ahead(outlook);
        let head_start = HEAD_START * if self.is_chaotic() { whole } else { whole + self.on_tiles };
        let left_after = |done: f64| {
            let earned = whole * (done / whole).min(1.0).powf(HOPED_POWER);
            earned.max(head_start).max(self.trial_cost()).max(trial.grace) - trial.elapsed
        };
        if !trial.is_mid_step && left_after(trial.tiles_would_take) < 0.0 {
            return 0.0;
        }
        left_after(trial.tiles_would_take + outlook.step as f64 * self.tile_cost())
    }

    /// Records a turn on tiles, which gives the latest cost of a generation.
    pub fn ran_tiles(&mut self, generations: u128, elapsed: f64, activity: Activity) {
        if generations > 0 {
            self.trend.record(generations, activity);
            self.tile_cost = Some(elapsed / generations as f64);
        }
        self.on_tiles += elapsed;
    }

    /// Records a turn on HashLife. `generations` is 0 if the step was cut short.
    pub fn ran_hash(&mut self, generations: u128, elapsed: f64) {
        let tile_cost = self.tile_cost();
        let Some(trial) = &mut self.trial else { return };
        trial.age += elapsed;
        trial.elapsed += elapsed;
        trial.tiles_would_take += generations as f64 * tile_cost;
        trial.is_mid_step = generations == 0;
        trial.has_stepped |= generations > 0;
        if trial.elapsed <= trial.tiles_would_take {
            (trial.elapsed, trial.tiles_would_take, trial.has_led) = (0.0, 0.0, true);
        }
    }

    /// Whether a probe should time tiles, and not just count blocks: when that is cheap beside the
    /// trial so far, or beside the time that the trial has fallen behind.
    pub fn can_afford_timing(&self) -> bool {
        let means = self.trial.as_ref().map_or(0.0, |it| PROBE_SHARE * it.age + it.elapsed / 4.0);
        self.blocks * LAYOUT_COST_PER_BLOCK < means
    }

    /// Records a probe, with the cost of a generation on tiles if that was timed.
    pub fn probed(&mut self, timed: Option<f64>) {
        self.tile_cost = Some(timed.unwrap_or(self.estimated_tile_cost()));
        if let Some(trial) = &mut self.trial {
            (trial.probed_at_age, trial.has_stepped) = (trial.age, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GENERATIONS: u128 = 100_000;

    fn outlook(remaining: u128, step: u128) -> Outlook {
        Outlook { remaining: Some(remaining), step }
    }

    /// Simulates a whole run, and returns its time. A generation on tiles takes 100 µs for every
    /// 1,000 bands in `awake(generation)`. On HashLife it takes `hash_cost(generation, time spent
    /// on HashLife so far)`.
    fn simulate_with(awake: impl Fn(u128) -> usize, hash_cost: impl Fn(u128, f64) -> f64) -> f64 {
        let (mut chooser, mut done, mut total, mut on_hash) = (Chooser::new(1.0), 0, 0.0, 0.0);
        chooser.resized(1000);
        while done < GENERATIONS {
            let tile_cost = awake(done) as f64 * 1e-7;
            match chooser.next(outlook(GENERATIONS - done, 10)) {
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
                    chooser.probed(Some(tile_cost));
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
    fn no_even_pace_of_hashlife_costs_much_more_than_the_better_engine() {
        for ratio in [0.01f64, 0.5, 0.9, 1.2, 1.5, 2.0, 3.0, 5.0, 10.0, 100.0] {
            let time = simulate(|_, _| ratio * 1e-4);
            assert!(time < 10.0 * ratio.min(1.0) * 1.3, "{time} s at {ratio}");
        }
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
        let mut chooser = Chooser::new(1.0);
        chooser.resized(40);
        chooser.ran_tiles(16, 5e-5, Activity { awake: 100, all: 1000 });
        assert!(matches!(chooser.next(outlook(1 << 19, 1 << 17)), EngineTurn::Hash(_)));
        chooser.ran_hash(1 << 17, 0.22);
        assert_eq!(chooser.next(outlook(3 << 17, 1 << 17)), EngineTurn::Probe);
        chooser.resized(8000);
        chooser.probed(None);
        assert!(
            matches!(chooser.next(outlook(3 << 17, 1 << 17)), EngineTurn::Hash(time) if time > 0.4)
        );
    }

    #[test]
    fn a_costly_rule_stays_on_hashlife_while_its_pattern_is_still_small() {
        let mut chooser = Chooser::new(12.0);
        chooser.resized(1);
        chooser.consider_starting(true, || 1);
        chooser.ran_hash(128, 0.05);
        assert!(matches!(chooser.next(outlook(8064, 128)), EngineTurn::Hash(time) if time > 1.0));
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

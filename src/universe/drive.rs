//! Carries a run from start to target, moving the cells between the engines as it goes.

use std::time::{Duration, Instant};

use super::chooser::{Chooser, EngineTurn};
use super::stride::{HashStride, TileStride};
use super::{Body, Engine, Options};
use crate::engine::any::{AnyHash, AnyKernel, AnyTiles};
use crate::engine::{Halt, Watch, release_freed_memory};
use crate::pattern::{Field, Node};
use crate::rule::{Family, Rule};

/// How long a HashLife step may take before a smaller one is tried. Long runs allow more.
const PATIENCE: Duration = Duration::from_millis(250);

/// What HashLife cannot do about this rule, if anything.
pub(super) fn obstacle_to_hashing(rule: &Rule) -> Option<&'static str> {
    if rule.grid.is_some() {
        Some("a bounded grid")
    } else if matches!(rule.family, Family::Range(_)) {
        Some("a rule of long range")
    } else {
        rule.alternates().then_some("a rule whose background alternates (B0 without S8)")
    }
}

/// Steps a universe's cells, on whichever engine the chooser picks for each turn.
pub(super) struct Driver {
    options: Options,
    kernel: AnyKernel,
    rule: Rule,
    /// The engines that the rule and the options allow.
    allowed: Engines,
    /// The allowed engines that have not run out of memory on these cells.
    usable: Engines,
    /// Kept while tiles run, so that a later trial can reuse its results.
    hash: Option<AnyHash>,
    /// Whether `hash` holds newer cells than the body. Never true between runs.
    hash_is_ahead: bool,
    chooser: Chooser,
    tile_stride: TileStride,
    hash_stride: HashStride,
    clock: Clock,
}

/// Times every turn, and so decides which engine runs. Tests supply their own.
struct Clock(fn() -> Instant);

impl Clock {
    fn now(&self) -> Instant {
        self.0()
    }

    fn since(&self, earlier: Instant) -> Duration {
        self.now().duration_since(earlier)
    }
}

#[derive(Clone, Copy)]
struct Engines {
    tile: bool,
    hash: bool,
}

/// The state of one call to [`Driver::run`].
struct RunState<'a> {
    body: &'a mut Body,
    generation: &'a mut u128,
    target: u128,
    watch: Watch<'a>,
    started: Instant,
}

impl RunState<'_> {
    fn remaining(&self) -> u128 {
        self.target - *self.generation
    }
}

impl Driver {
    pub fn new(rule: &Rule, kernel: AnyKernel, options: Options) -> Self {
        let hash = options.engine != Engine::Tile && obstacle_to_hashing(rule).is_none();
        let allowed = Engines { tile: options.engine != Engine::Hash, hash };
        Self {
            options,
            kernel,
            rule: rule.clone(),
            allowed,
            usable: allowed,
            hash: None,
            hash_is_ahead: false,
            chooser: Chooser::default(),
            tile_stride: TileStride::default(),
            hash_stride: HashStride::default(),
            clock: Clock(Instant::now),
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn kernel(&self) -> &AnyKernel {
        &self.kernel
    }

    /// Forgets the timings and any lack of memory, since they applied to the old cells.
    pub fn cells_changed(&mut self) {
        (self.usable, self.chooser) = (self.allowed, Chooser::default());
        self.tile_stride = TileStride::default();
    }

    /// Advances `body` and `generation` to `target`, and calls `report` after each turn. However it
    /// ends, `body` holds the cells of `generation`.
    pub fn run(
        &mut self,
        body: &mut Body,
        generation: &mut u128,
        target: u128,
        watch: Watch,
        report: &mut dyn FnMut(u128),
    ) -> Result<(), Halt> {
        let mut run = RunState { body, generation, target, watch, started: self.clock.now() };
        let mut outcome = Ok(());
        while outcome.is_ok() && run.remaining() > 0 {
            outcome = self.take_turn(&mut run).and_then(|()| watch.check());
            report(*run.generation);
        }
        self.catch_up(run.body);
        outcome
    }

    /// Runs one engine for a short while. If it runs out of memory, later turns use the other.
    fn take_turn(&mut self, run: &mut RunState) -> Result<(), Halt> {
        let turn = match self.usable {
            Engines { tile: true, hash: true } => self.choose(run),
            Engines { tile: true, .. } => EngineTurn::Tile,
            Engines { hash: true, .. } => EngineTurn::Hash(f64::INFINITY),
            _ => return Err(Halt::OutOfMemory),
        };
        let (outcome, usable) = match turn {
            EngineTurn::Tile => (self.run_tiles(run), &mut self.usable.tile),
            EngineTurn::Hash(seconds) => (self.run_hash(run, seconds), &mut self.usable.hash),
            EngineTurn::Probe => return self.probe(run),
        };
        if outcome == Err(Halt::OutOfMemory) {
            *usable = false;
            return Ok(());
        }
        outcome
    }

    fn choose(&mut self, run: &RunState) -> EngineTurn {
        let blocks = match &*run.body {
            Body::Tree(cells) => {
                let blocks = cells.block_count();
                if self.kernel.favours_hashing() {
                    self.chooser.start_on_hashlife();
                }
                self.chooser.consider_sharing(blocks, || cells.live().bytes() / Node::LEAF_BYTES);
                blocks
            }
            Body::Tiles(tiles) => tiles.tile_count() as u64,
        };
        self.chooser.next(run.remaining(), blocks)
    }

    /// Brings the body up to date with HashLife.
    fn catch_up(&mut self, body: &mut Body) {
        if let Some(hash) = self.hash.as_mut().filter(|_| self.hash_is_ahead) {
            *body = Body::Tree(hash.cells());
        }
        self.hash_is_ahead = false;
    }

    fn new_tiles(&self, cells: &Field, generation: u128) -> Result<AnyTiles, Halt> {
        let budget = self
            .options
            .engine_budget()
            .saturating_sub(self.hash.as_ref().map_or(0, AnyHash::bytes));
        AnyTiles::new(
            cells,
            generation,
            &self.rule,
            self.kernel.clone(),
            self.options.workers.clone(),
            budget,
        )
    }

    /// Moves the cells to tiles if they are not there, and runs one stride.
    fn run_tiles(&mut self, run: &mut RunState) -> Result<(), Halt> {
        let started = self.clock.now();
        self.catch_up(run.body);
        if let Body::Tree(cells) = run.body {
            let budget = self.options.engine_budget();
            let blocks = cells.block_count();
            // Drop a large HashLife store to leave tiles the memory, unless they cannot fit anyway.
            self.hash.take_if(|hash| {
                hash.bytes() > budget / 16 && self.kernel.tiles_might_hold(cells, budget)
            });
            *run.body = Body::Tiles(Box::new(self.new_tiles(cells, *run.generation)?));
            if blocks > 4096 {
                release_freed_memory();
            }
            self.chooser.moved_to_tiles(blocks, self.clock.since(started).as_secs_f64());
        }
        let stop = *run.generation + self.tile_stride.next(run.remaining());
        let Body::Tiles(tiles) = run.body else {
            unreachable!("the cells were just moved to tiles")
        };
        let started = self.clock.now();
        let outcome = tiles.advance_to(stop, run.watch);
        let (done, elapsed) = (tiles.generation() - *run.generation, self.clock.since(started));
        *run.generation += done;
        self.tile_stride.record(done, elapsed);
        self.chooser.ran_tiles(done, elapsed.as_secs_f64(), tiles.activity());
        outcome
    }

    /// Loads the cells into HashLife if they are not there, and works on one step for at most
    /// `seconds`. A step that is cut short can carry on in the next turn.
    fn run_hash(&mut self, run: &mut RunState, seconds: f64) -> Result<(), Halt> {
        let started = self.clock.now();
        let hash = self.hash.get_or_insert_with(|| {
            AnyHash::new(
                self.kernel.clone(),
                self.options.workers.clone(),
                self.options.engine_budget(),
            )
        });
        if !self.hash_is_ahead {
            let cells = match std::mem::replace(run.body, Body::Tree(Field::default())) {
                Body::Tree(cells) => cells,
                Body::Tiles(tiles) => {
                    self.hash_stride = HashStride::default();
                    tiles.into_cells()
                }
            };
            // The body stays empty, so that HashLife may free this generation once it is past.
            hash.load(&cells).inspect_err(|_| *run.body = Body::Tree(cells.clone()))?;
            self.hash_is_ahead = true;
        }
        let exponent = self.hash_stride.next(run.remaining());
        let patience = PATIENCE.max(2 * self.clock.since(run.started));
        let limits = [
            self.hash_stride.time_left(exponent, patience),
            Duration::try_from_secs_f64(seconds).ok(),
        ];
        let watch =
            limits.into_iter().flatten().fold(run.watch, |watch, left| watch.until(started + left));
        let outcome = hash.step(exponent, watch);
        let done = if outcome.is_ok() { 1 << exponent } else { 0 };
        let elapsed = self.clock.since(started);
        *run.generation += done;
        self.chooser.ran_hash(done, elapsed.as_secs_f64());
        match outcome {
            Ok(()) => self.hash_stride.finished(exponent, elapsed, patience),
            Err(Halt::Asked) => self.hash_stride.cut_short(exponent, elapsed, patience),
            Err(_) if exponent > 0 => self.hash_stride.shrink(exponent),
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    /// Times a few generations on tiles, and tells the chooser. It steps a copy of the cells:
    /// moving the real ones on would put HashLife at generations for which it has no results.
    fn probe(&mut self, run: &mut RunState) -> Result<(), Halt> {
        const WARM_UP: u128 = 8;
        const TIMED: u128 = 16;
        self.catch_up(run.body);
        let cells = run.body.cells();
        let measure = || {
            let mut tiles = self.new_tiles(&cells, 0)?;
            tiles.advance_to(WARM_UP, run.watch)?;
            let started = self.clock.now();
            tiles.advance_to(WARM_UP + TIMED, run.watch)?;
            Ok::<_, Halt>(self.clock.since(started).as_secs_f64() / TIMED as f64)
        };
        let measured = self.chooser.can_afford_probe(cells.block_count()).then(measure);
        self.chooser.probed(measured.and_then(Result::ok), cells.block_count());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::testing::{pattern, point_set, reference_run};

    thread_local! {
        /// Starts a year ahead, because the engines compare their deadlines with the real clock.
        static NOW: Cell<Instant> = Cell::new(Instant::now() + Duration::from_secs(365 * 86_400));
        static TICK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }

    /// Moves on by `TICK` at each reading, so a test decides how long a turn seems to take.
    fn test_clock() -> Instant {
        NOW.set(NOW.get() + TICK.get());
        NOW.get()
    }

    #[test]
    fn the_cells_survive_going_from_tiles_to_hashlife_and_back() {
        const TARGET: u128 = 1000;
        let start = pattern("b2o$2o$bo!");
        let driver = Driver::new(&start.rule, AnyKernel::new(&start.rule), Options::new());
        let mut driver = Driver { clock: Clock(test_clock), ..driver };
        let (mut body, mut generation) = (Body::Tree(start.cells.clone()), 0);
        let mut run = RunState {
            body: &mut body,
            generation: &mut generation,
            target: TARGET,
            watch: Watch::default(),
            started: test_clock(),
        };
        let mut expected = start.clone();
        // Takes a turn that seems to last `time`, and checks the cells. Returns the engine that
        // stepped them, which is none for a probe.
        let mut take_turn = |time: Duration| {
            TICK.set(time);
            driver.take_turn(&mut run).unwrap();
            let (engine, cells) = match &mut driver.hash {
                Some(hash) if driver.hash_is_ahead => (Engine::Hash, hash.cells()),
                _ => (Engine::Tile, run.body.cells()),
            };
            let stepped = *run.generation - expected.generation;
            assert_eq!(point_set(cells.live()), reference_run(&expected, stepped), "on {engine:?}");
            (expected.cells, expected.generation) = (cells, *run.generation);
            (stepped > 0).then_some(engine)
        };
        let (quick, slow) = (Duration::from_micros(1), Duration::from_secs(1));

        // Slow tiles earn HashLife a trial, which soon includes a probe.
        assert_eq!(take_turn(slow), Some(Engine::Tile));
        assert_eq!(take_turn(slow), Some(Engine::Hash));
        assert_eq!(take_turn(slow), None);
        // A far slower step uses up the allowance, so the cells go back after one more probe.
        assert_eq!(take_turn(1000 * slow), Some(Engine::Hash));
        assert_eq!(take_turn(quick), None);
        assert_eq!(take_turn(quick), Some(Engine::Tile));

        driver.run(&mut body, &mut generation, TARGET, Watch::default(), &mut |_| {}).unwrap();
        assert_eq!(generation, TARGET);
        assert_eq!(point_set(body.cells().live()), reference_run(&start, TARGET));
    }
}

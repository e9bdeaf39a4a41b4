//! Carries a run from start to target, moving the cells between the engines as it goes.

use std::time::{Duration, Instant};

use super::chooser::{Chooser, EngineTurn, Outlook};
use super::storage::CellStorage;
use super::stride::{HashStride, TileStride};
use crate::engine::any::{AnyHash, AnyKernel, AnyTiles};
use crate::engine::release_freed_memory;
use crate::pattern::{Field, Node};
use crate::rule::{Family, Rule};
use crate::work::{CancelToken, Engine, Halt, Options};

/// How long a HashLife step may take before a smaller one is tried. Long runs allow more.
const PATIENCE: Duration = Duration::from_millis(250);

/// Less time on tiles than this is mostly the cost of starting.
const SHORTEST_TIMING: Duration = Duration::from_micros(150);

/// More blocks than this are not held as a tree and as tiles at once. That would take much memory,
/// and laying them out for a probe would hold up the keys.
const MANY_BLOCKS: u64 = 4096;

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
    hash_cells: HashCells,
    /// Whether more runs will follow for as long as the user lets them. The caller then sizes the
    /// steps, and gives up those that take too long.
    is_flat_out: bool,
    chooser: Chooser,
    tile_stride: TileStride,
    hash_stride: HashStride,
    /// The target of a run that was cut short, and the time that it has had. A caller that comes
    /// back for the same target is going on with that run.
    unfinished: Option<(u128, Duration)>,
    clock: Clock,
}

/// How the cells in HashLife compare with the storage's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HashCells {
    Stale,
    Same,
    /// HashLife has stepped past the storage. [`Driver::catch_up`] ends this before a run returns.
    Newer,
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
    storage: &'a mut CellStorage,
    generation: &'a mut u128,
    target: u128,
    cancel: &'a CancelToken,
    started: Instant,
    /// The cells and their generation before the last turn, if that turn laid them out as tiles.
    before_tiles: Option<(Field, u128)>,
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
            rule: rule.clone(),
            allowed,
            usable: allowed,
            hash: None,
            hash_cells: HashCells::Stale,
            is_flat_out: false,
            chooser: Chooser::new(kernel.cost()),
            kernel,
            tile_stride: TileStride::for_blocks(0),
            hash_stride: HashStride::default(),
            unfinished: None,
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
        (self.usable, self.chooser) = (self.allowed, Chooser::new(self.kernel.cost()));
        self.hash_cells = HashCells::Stale;
    }

    pub fn set_flat_out(&mut self, is_flat_out: bool) {
        self.is_flat_out = is_flat_out;
    }

    /// Advances `storage` and `generation` to `target`, and calls `report` after each turn. However it
    /// ends, `storage` holds the cells of `generation`.
    pub fn run(
        &mut self,
        storage: &mut CellStorage,
        generation: &mut u128,
        target: u128,
        cancel: &CancelToken,
        report: &mut dyn FnMut(u128),
    ) -> Result<(), Halt> {
        let earlier = self.unfinished.filter(|&(earlier, _)| earlier == target);
        if earlier.is_none() && !self.is_flat_out {
            self.hash_stride.begin_run(target - *generation);
        }
        let now = self.clock.now();
        let started = earlier.and_then(|(_, spent)| now.checked_sub(spent)).unwrap_or(now);
        let mut run = RunState { storage, generation, target, cancel, started, before_tiles: None };
        let mut outcome = Ok(());
        while outcome.is_ok() && run.remaining() > 0 {
            outcome = self.take_turn(&mut run).and_then(|()| cancel.check());
            report(*run.generation);
        }
        self.catch_up(run.storage);
        self.unfinished = (run.remaining() > 0).then(|| (target, self.clock.since(started)));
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
        // If tiles were only timed, HashLife starts from where they did. That saves copying the cells
        // back, and leaves the run a rounder number of generations.
        if let (EngineTurn::Hash(_), Some((cells, generation))) = (turn, run.before_tiles.take()) {
            (*run.storage, *run.generation) = (CellStorage::Tree(cells), generation);
        }
        let (outcome, usable) = match turn {
            EngineTurn::Tile => (self.run_tiles(run), &mut self.usable.tile),
            EngineTurn::Hash(seconds) => (self.run_hash(run, seconds), &mut self.usable.hash),
            EngineTurn::Probe => {
                self.probe(run);
                return Ok(());
            }
        };
        if outcome == Err(Halt::OutOfMemory) {
            *usable = false;
            return Ok(());
        }
        outcome
    }

    fn choose(&mut self, run: &RunState) -> EngineTurn {
        match &*run.storage {
            CellStorage::Tree(_) if self.hash_cells == HashCells::Newer => {}
            CellStorage::Tree(cells) => {
                self.chooser.resized(cells.block_count());
                let distinct = || cells.live().bytes() / Node::LEAF_BYTES;
                self.chooser.consider_starting(self.kernel.favours_hashing(), distinct);
            }
            CellStorage::Tiles(tiles) => self.chooser.resized(tiles.tile_count() as u64),
        }
        self.chooser.next(Outlook {
            remaining: (!self.is_flat_out).then(|| run.remaining()),
            step: 1 << self.hash_stride.clone().next(run.remaining(), self.is_flat_out),
        })
    }

    /// Brings the storage up to date with HashLife.
    fn catch_up(&mut self, storage: &mut CellStorage) {
        if let Some(hash) = self.hash.as_mut().filter(|_| self.hash_cells == HashCells::Newer) {
            (*storage, self.hash_cells) = (CellStorage::Tree(hash.cells()), HashCells::Same);
        }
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
        self.catch_up(run.storage);
        self.hash_cells = HashCells::Stale;
        let is_cold = matches!(run.storage, CellStorage::Tree(_));
        if let CellStorage::Tree(cells) = run.storage {
            let blocks = cells.block_count();
            run.before_tiles = (blocks <= MANY_BLOCKS).then(|| (cells.clone(), *run.generation));
            *run.storage =
                CellStorage::Tiles(Box::new(self.move_to_tiles(cells, *run.generation)?));
            if blocks > MANY_BLOCKS {
                release_freed_memory();
            }
        }
        let stride = self.tile_stride.next(run.remaining());
        let CellStorage::Tiles(tiles) = run.storage else {
            unreachable!("the cells were just moved to tiles")
        };
        let (outcome, timed, elapsed) = self.time_tiles(tiles, stride, is_cold, run.cancel);
        *run.generation = tiles.generation();
        self.tile_stride.record(timed, elapsed);
        self.chooser.ran_tiles(timed, elapsed.as_secs_f64(), tiles.activity());
        outcome
    }

    fn move_to_tiles(&mut self, cells: &Field, generation: u128) -> Result<AnyTiles, Halt> {
        let budget = self.options.engine_budget();
        // Drop a large HashLife store to leave tiles the memory, unless they cannot fit anyway.
        self.hash.take_if(|hash| {
            hash.bytes() > budget / 16 && self.kernel.tiles_might_hold(cells, budget)
        });
        let tiles = self.new_tiles(cells, generation)?;
        self.tile_stride = TileStride::for_blocks(cells.block_count());
        self.hash_stride = HashStride::default();
        Ok(tiles)
    }

    /// Advances `tiles`, and returns how that ended, the generations that were timed, and their time.
    /// New tiles are all awake and out of the cache, so with `is_cold` the first half is not timed.
    fn time_tiles(
        &self,
        tiles: &mut AnyTiles,
        generations: u128,
        is_cold: bool,
        cancel: &CancelToken,
    ) -> (Result<(), Halt>, u128, Duration) {
        let stop = tiles.generation() + generations;
        let warm_up = if is_cold { generations / 8 * 4 } else { 0 };
        let warmed = tiles.advance_to(tiles.generation() + warm_up, cancel);
        let (first, started) = (tiles.generation(), self.clock.now());
        let outcome = warmed.and_then(|()| tiles.advance_to(stop, cancel));
        (outcome, tiles.generation() - first, self.clock.since(started))
    }

    /// Loads the cells into HashLife if they are not there, and works on one step for at most
    /// `seconds`. A step that is cut short can carry on in the next turn.
    fn run_hash(&mut self, run: &mut RunState, seconds: f64) -> Result<(), Halt> {
        let started = self.clock.now();
        let exponent = self.hash_stride.next(run.remaining(), self.is_flat_out);
        let hash = self.hash.get_or_insert_with(|| {
            AnyHash::new(
                self.kernel.clone(),
                self.options.workers.clone(),
                self.options.engine_budget(),
            )
        });
        if self.hash_cells == HashCells::Stale {
            let cells = match std::mem::replace(run.storage, CellStorage::Tree(Field::default())) {
                CellStorage::Tree(cells) => cells,
                CellStorage::Tiles(tiles) => tiles.into_cells(),
            };
            *run.storage = CellStorage::Tree(cells.clone());
            hash.load(&cells, run.cancel)?;
            self.hash_cells = HashCells::Same;
        }
        let patience = PATIENCE.max(2 * self.clock.since(run.started));
        let limits = [
            self.hash_stride.time_left(exponent, patience).filter(|_| !self.is_flat_out),
            Duration::try_from_secs_f64(seconds).ok(),
        ];
        let deadlines = limits.into_iter().filter_map(|left| started.checked_add(left?));
        let cancel = &deadlines.fold(run.cancel.clone(), |token, deadline| token.until(deadline));
        let outcome = hash.step(exponent, cancel);
        let done = if outcome.is_ok() { 1 << exponent } else { 0 };
        if outcome.is_ok() {
            // The storage is emptied, so that the generation it held can be freed.
            (*run.storage, self.hash_cells) =
                (CellStorage::Tree(Field::default()), HashCells::Newer);
        }
        let elapsed = self.clock.since(started);
        *run.generation += done;
        self.chooser.ran_hash(done, elapsed.as_secs_f64());
        match outcome {
            Ok(()) => self.hash_stride.finished(exponent, elapsed, patience),
            Err(Halt::Cancelled) if self.is_flat_out => {}
            Err(Halt::Cancelled) => self.hash_stride.cut_short(exponent, elapsed, patience),
            Err(_) if exponent > 0 => self.hash_stride.shrink(exponent),
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    /// Times a few generations on tiles, and tells the chooser. It steps a copy of the cells:
    /// moving the real ones on would put HashLife at generations for which it has no results.
    fn probe(&mut self, run: &mut RunState) {
        self.catch_up(run.storage);
        let cells = run.storage.cells();
        self.chooser.resized(cells.block_count());
        let time = || {
            let mut tiles = self.new_tiles(&cells, 0).ok()?;
            let mut generations = 16;
            loop {
                let (outcome, timed, elapsed) =
                    self.time_tiles(&mut tiles, generations, true, run.cancel);
                if outcome.is_err() || elapsed >= SHORTEST_TIMING || generations >= 1024 {
                    return (timed > 0).then(|| elapsed.as_secs_f64() / timed as f64);
                }
                generations *= 4;
            }
        };
        let is_quick = cells.block_count() <= MANY_BLOCKS && self.chooser.can_afford_timing();
        let timed = is_quick.then(time).flatten();
        self.chooser.probed(timed);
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
        const TARGET: u128 = 1024;
        let start = pattern("b2o$2o$bo!");
        let driver = Driver::new(&start.rule, AnyKernel::new(&start.rule), Options::new());
        let mut driver = Driver { clock: Clock(test_clock), ..driver };
        let (mut storage, mut generation) = (CellStorage::Tree(start.cells.clone()), 0);
        let mut run = RunState {
            storage: &mut storage,
            generation: &mut generation,
            target: TARGET,
            cancel: &CancelToken::new(),
            started: test_clock(),
            before_tiles: None,
        };
        // Takes a turn that seems to last `time`, and checks the cells. Returns the engine that
        // holds them.
        let mut take_turn = |time: Duration| {
            TICK.set(time);
            driver.take_turn(&mut run).unwrap();
            let (engine, cells) = match (&mut driver.hash, &run.storage) {
                (_, CellStorage::Tiles(_)) | (None, _) => (Engine::Tile, run.storage.cells()),
                (Some(hash), _) => (Engine::Hash, hash.cells()),
            };
            let expected = reference_run(&start, *run.generation);
            assert_eq!(point_set(cells.live()), expected, "on {engine:?}");
            (engine, *run.generation)
        };
        let (quick, slow) = (Duration::from_micros(1), Duration::from_secs(1));

        // Slow tiles earn HashLife a trial, which starts again from the beginning.
        let (engine, timed_until) = take_turn(slow);
        assert_eq!(engine, Engine::Tile);
        let (engine, reached) = take_turn(quick);
        assert!(engine == Engine::Hash && reached < timed_until);
        // A far slower step ends it, after a probe.
        let (engine, reached) = take_turn(1000 * slow);
        assert_eq!(engine, Engine::Hash);
        assert_eq!(take_turn(quick), (Engine::Hash, reached));
        assert_eq!(take_turn(quick).0, Engine::Tile);

        driver
            .run(&mut storage, &mut generation, TARGET, &CancelToken::new(), &mut |_| {})
            .unwrap();
        assert_eq!(generation, TARGET);
        assert_eq!(point_set(storage.cells().live()), reference_run(&start, TARGET));
    }
}

//! Carries a run from start to target, moving the cells between the engines as it goes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::chooser::{Chooser, EngineTurn};
use super::stride::{HashStride, TileStride};
use super::{Body, Engine, Options};
use crate::engine::hash::HashEngine;
use crate::engine::kernel::Kernel;
use crate::engine::tile::TileEngine;
use crate::engine::{Halt, Watch, release_freed_memory};
use crate::pattern::{Cells, Node};
use crate::rule::{Grid, Rule};

/// How long a HashLife step may take before a smaller one is tried. Long runs allow more.
const PATIENCE: Duration = Duration::from_millis(250);

/// What HashLife cannot do about this rule, if anything.
pub(super) fn obstacle_to_hashing(rule: &Rule) -> Option<&'static str> {
    if rule.grid.is_some() {
        Some("a bounded grid")
    } else {
        rule.table.alternates().then_some("a rule whose background alternates (B0 without S8)")
    }
}

pub(super) struct Driver {
    options: Options,
    kernel: Arc<Kernel>,
    grid: Option<Grid>,
    /// The engines that the rule and the options allow, and of those the ones with room to run.
    allowed: Engines,
    usable: Engines,
    /// Kept between turns for what it has learnt.
    hash: Option<HashEngine>,
    /// Whether `hash` holds newer cells than the body. Never true between runs.
    hash_is_ahead: bool,
    chooser: Chooser,
    tile_stride: TileStride,
    hash_stride: HashStride,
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
    pub fn new(rule: &Rule, kernel: Arc<Kernel>, options: Options) -> Self {
        let hash = options.engine != Engine::Tile && obstacle_to_hashing(rule).is_none();
        let allowed = Engines { tile: options.engine != Engine::Hash, hash };
        Self {
            options,
            kernel,
            grid: rule.grid,
            allowed,
            usable: allowed,
            hash: None,
            hash_is_ahead: false,
            chooser: Chooser::default(),
            tile_stride: TileStride::default(),
            hash_stride: HashStride::default(),
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn kernel(&self) -> &Arc<Kernel> {
        &self.kernel
    }

    /// What was measured of the old cells says little about the new ones.
    pub fn cells_changed(&mut self) {
        (self.usable, self.chooser) = (self.allowed, Chooser::default());
        self.tile_stride = TileStride::default();
    }

    pub fn run(
        &mut self,
        body: &mut Body,
        generation: &mut u128,
        target: u128,
        watch: Watch,
        report: &mut dyn FnMut(u128),
    ) -> Result<(), Halt> {
        let mut run = RunState { body, generation, target, watch, started: Instant::now() };
        let mut outcome = Ok(());
        while outcome.is_ok() && run.remaining() > 0 {
            outcome = self.take_turn(&mut run).and_then(|()| watch.check());
            report(*run.generation);
        }
        self.catch_up(run.body);
        outcome
    }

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
                self.chooser.consider_sharing(blocks, || cells.bytes() / Node::LEAF_BYTES);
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

    fn new_tiles(&self, cells: &Cells, generation: u128) -> Result<TileEngine, Halt> {
        let budget = self
            .options
            .engine_budget()
            .saturating_sub(self.hash.as_ref().map_or(0, HashEngine::bytes));
        TileEngine::new(
            cells,
            generation,
            self.grid,
            self.kernel.clone(),
            self.options.workers.clone(),
            budget,
        )
    }

    fn run_tiles(&mut self, run: &mut RunState) -> Result<(), Halt> {
        let started = Instant::now();
        self.catch_up(run.body);
        if let Body::Tree(cells) = run.body {
            let budget = self.options.engine_budget();
            let blocks = cells.block_count();
            self.hash.take_if(|hash| {
                hash.bytes() > budget / 16 && TileEngine::might_hold(cells, budget)
            });
            *run.body = Body::Tiles(Box::new(self.new_tiles(cells, *run.generation)?));
            if blocks > 4096 {
                release_freed_memory();
            }
            self.chooser.moved_to_tiles(blocks, started.elapsed().as_secs_f64());
        }
        let stop = *run.generation + self.tile_stride.next(run.remaining());
        let Body::Tiles(tiles) = run.body else {
            unreachable!("the cells were just moved to tiles")
        };
        let started = Instant::now();
        let outcome = tiles.advance_to(stop, run.watch);
        let (done, elapsed) = (tiles.generation() - *run.generation, started.elapsed());
        *run.generation += done;
        self.tile_stride.record(done, elapsed);
        self.chooser.ran_tiles(done, elapsed.as_secs_f64(), tiles.activity());
        outcome
    }

    fn run_hash(&mut self, run: &mut RunState, seconds: f64) -> Result<(), Halt> {
        let started = Instant::now();
        let hash = self.hash.get_or_insert_with(|| {
            HashEngine::new(
                self.kernel.clone(),
                self.options.workers.clone(),
                self.options.engine_budget(),
            )
        });
        if !self.hash_is_ahead {
            let cells = match std::mem::replace(run.body, Body::Tree(Cells::default())) {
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
        let patience = PATIENCE.max(2 * run.started.elapsed());
        let limits = [
            self.hash_stride.time_left(exponent, patience),
            Duration::try_from_secs_f64(seconds).ok(),
        ];
        let watch =
            limits.into_iter().flatten().fold(run.watch, |watch, left| watch.until(started + left));
        let outcome = hash.step(exponent, watch);
        let (done, elapsed) = (if outcome.is_ok() { 1 << exponent } else { 0 }, started.elapsed());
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

    /// Times tiles on a copy of the cells, so that HashLife's steps stay in phase with its cache.
    fn probe(&mut self, run: &mut RunState) -> Result<(), Halt> {
        const WARM_UP: u128 = 8;
        const TIMED: u128 = 16;
        self.catch_up(run.body);
        let cells = run.body.cells();
        let measure = || {
            let mut tiles = self.new_tiles(&cells, 0)?;
            tiles.advance_to(WARM_UP, run.watch)?;
            let started = Instant::now();
            tiles.advance_to(WARM_UP + TIMED, run.watch)?;
            Ok::<_, Halt>(started.elapsed().as_secs_f64() / TIMED as f64)
        };
        let measured = self.chooser.can_afford_probe(cells.block_count()).then(measure);
        self.chooser.probed(measured.and_then(Result::ok), cells.block_count());
        Ok(())
    }
}

//! Runs a pattern under limits on work and size, so that every analysis ends in bounded time
//! and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::analysis::Unsettled;
use crate::analysis::objects::shape::{CELLS_PER_CHECK, SparseShape};
use crate::pattern::{Cells, Field, Pattern};
use crate::universe::{StepError, Universe};
use crate::work::{CancelToken, Engine, Options};

/// A number of generations to search that is enough for the well-known methuselahs.
pub const DEFAULT_EFFORT: u64 = 100_000;

const MAX_POPULATION: u64 = 2_000_000;
const MAX_BLOCKS: u64 = 1 << 15;
const MAX_MEMORY: usize = 256 << 20;

/// Work is blocks times generations. A pattern of up to this many blocks gets its whole effort.
const WORK_PER_EFFORT: u64 = 300;

/// The rule and limits of one analysis. It starts each [`MeteredRun`] that the analysis needs.
pub(crate) struct AnalysisContext<'a> {
    /// Holds the compiled rule. It uses tiles, since HashLife gains nothing from short steps.
    template: Universe,
    /// The work that each run may do, in blocks times generations.
    work: u64,
    pub effort: u64,
    pub cancel: &'a CancelToken,
    options: &'a Options,
    /// The greatest age of any run, so that progress never goes back.
    furthest: Arc<AtomicU64>,
}

impl<'a> AnalysisContext<'a> {
    /// For patterns under the same rule as `pattern`.
    pub fn new(pattern: &Pattern, effort: u64, options: &'a Options) -> Self {
        let for_runs = options.without_progress().memory(options.memory_cap().min(MAX_MEMORY));
        let empty = Pattern::default().with_rule(pattern.rule.clone());
        let template = Universe::with_options(&empty, for_runs.engine(Engine::Tile));
        let work = effort.max(DEFAULT_EFFORT).saturating_mul(WORK_PER_EFFORT);
        let work = work / pattern.rule.family.cost();
        Self { template, work, effort, cancel: &options.cancel, options, furthest: Arc::default() }
    }

    pub fn run(&self, pattern: &Pattern) -> Result<MeteredRun<'a>, Unsettled> {
        self.run_cells(pattern.cells.clone(), pattern.generation)
    }

    pub fn run_cells(&self, cells: Field, generation: u128) -> Result<MeteredRun<'a>, Unsettled> {
        let mut run = MeteredRun {
            blocks: cells.block_count(),
            universe: self.template.sibling(cells, generation),
            cancel: self.cancel,
            options: self.options,
            effort: self.effort,
            furthest: Arc::clone(&self.furthest),
            age: 0,
            population: 0,
            next_block_count: MeteredRun::BLOCK_COUNT_INTERVAL,
            work_left: self.work,
        };
        run.measure().map(|()| run)
    }
}

/// A universe that fails to advance once it is too large, or has used up its work.
pub(crate) struct MeteredRun<'a> {
    pub universe: Universe,
    pub cancel: &'a CancelToken,
    /// They hear now and then how much of the `effort` the run has used.
    options: &'a Options,
    effort: u64,
    furthest: Arc<AtomicU64>,
    /// Generations since the start of the run.
    pub age: u64,
    pub population: u64,
    /// The most blocks seen so far. They are counted only now and then.
    blocks: u64,
    next_block_count: u64,
    work_left: u64,
}

impl MeteredRun<'_> {
    const BLOCK_COUNT_INTERVAL: u64 = 256;

    /// Lifts the limit on work, for repeating generations that an earlier run got through.
    pub fn unmetered(self) -> Self {
        Self { work_left: u64::MAX, ..self }
    }

    pub fn advance(&mut self, generations: u64) -> Result<(), Unsettled> {
        self.charge(generations)?;
        let target = self.generation() + u128::from(generations);
        match self.universe.advance_until(generations.into(), self.cancel) {
            Ok(()) if self.generation() == target => self.cancel.check()?,
            Ok(()) => return Err(Unsettled::Stopped),
            Err(StepError::PastLimit) => return Err(Unsettled::PastLimit),
            Err(_) => return Err(self.too_large()),
        }
        self.age += generations;
        if self.age >= self.next_block_count {
            self.blocks = self.blocks.max(self.universe.block_count());
            let furthest = self.furthest.fetch_max(self.age, Ordering::Relaxed).max(self.age);
            self.options.report(furthest.min(self.effort).into(), self.effort.into());
            self.next_block_count = self.age + Self::BLOCK_COUNT_INTERVAL + self.age / 16;
        }
        self.measure()
    }

    /// Counts the work of this many generations against the limit.
    pub fn charge(&mut self, generations: u64) -> Result<(), Unsettled> {
        let left = self.work_left.checked_sub(self.blocks.saturating_mul(generations));
        self.work_left = left.ok_or_else(|| self.too_large())?;
        Ok(())
    }

    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub fn live_cells(&self) -> Cells {
        self.universe.field().live().clone()
    }

    pub fn shape(&self) -> Result<SparseShape, Unsettled> {
        // Sorting a few cells is quicker than building their tree, but it cannot be interrupted.
        if self.population <= CELLS_PER_CHECK as u64 {
            return Ok(self.universe.points().into_iter().collect());
        }
        Ok(SparseShape::of(&self.live_cells(), self.cancel)?)
    }

    pub fn too_large(&self) -> Unsettled {
        Unsettled::TooLarge { generations: self.age }
    }

    pub fn out_of_effort(&self) -> Unsettled {
        Unsettled::OutOfEffort { generations: self.age }
    }

    /// Updates the population, and fails if the pattern has become too large.
    fn measure(&mut self) -> Result<(), Unsettled> {
        match self.universe.population().to_u128() {
            Some(count) if count <= u128::from(MAX_POPULATION) && self.blocks <= MAX_BLOCKS => {
                self.population = count as u64;
                Ok(())
            }
            _ => Err(self.too_large()),
        }
    }
}

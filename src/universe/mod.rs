//! A pattern in motion: its rule, its generation, and the engine that suits it.

mod chooser;
mod drive;
mod look_ahead;
mod storage;
mod stride;
mod trend;

use std::fmt;

use drive::Driver;
pub(crate) use look_ahead::LookAhead;
use storage::CellStorage;

use crate::engine::any::AnyKernel;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Field, GENERATION_LIMIT, Notes, Pattern, Raster};
use crate::population::Population;
use crate::rule::Rule;
use crate::text::with_commas;
use crate::work::{Budget, CancelToken, Engine, Halt, Options};

/// Why a universe could not go on. It still holds the last whole generation that it reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The pattern outgrew the memory cap.
    #[error("the pattern does not fit in {} MB; it reached generation {}", with_commas(.cap >> 20), with_commas(.generation))]
    #[non_exhaustive]
    OutOfMemory {
        /// The cap, in bytes.
        cap: usize,
        /// The generation reached.
        generation: u128,
    },
    /// The target is past generation 10^35, or cells would pass coordinate ±2^120.
    #[error("lifelab stops at generation 10^35, and at 2^120 cells from the origin")]
    PastLimit,
    /// The engine that was asked for cannot run this rule or grid.
    #[error("the hash engine cannot run {0}; use the tile engine")]
    WrongEngine(&'static str),
    /// The [`Options`] cancelled the run, or their time ran out.
    #[error("the run was stopped")]
    Cancelled,
}

/// Cells that can be stepped.
///
/// ```
/// use lifelab::Universe;
///
/// let mut universe = Universe::default();
/// for x in -1..=1 {
///     universe.toggle((x, 0));
/// }
/// universe.advance(1)?;
///
/// assert_eq!(universe.generation(), 1);
/// assert_eq!(universe.population(), 3);
/// assert!(universe.is_alive((0, -1)) && !universe.is_alive((-1, 0)));
/// # Ok::<(), lifelab::StepError>(())
/// ```
pub struct Universe {
    rule: Rule,
    generation: u128,
    notes: Notes,
    storage: CellStorage,
    driver: Driver,
}

impl Universe {
    /// A universe that starts from `pattern`, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, Options::new())
    }

    /// A universe that starts from `pattern`.
    pub fn with_options(pattern: &Pattern, options: Options) -> Self {
        Self::with_kernel(pattern, options, AnyKernel::new(&pattern.rule))
    }

    fn with_kernel(pattern: &Pattern, options: Options, kernel: AnyKernel) -> Self {
        Self {
            rule: pattern.rule.clone(),
            generation: pattern.generation,
            notes: pattern.notes.clone(),
            storage: CellStorage::Tree(pattern.cells.clone()),
            driver: Driver::new(&pattern.rule, kernel, options),
        }
    }

    /// Advances exactly this many generations.
    ///
    /// # Errors
    ///
    /// See [`StepError`]. [`generation`](Self::generation) then tells how far it got.
    pub fn advance(&mut self, generations: u128) -> Result<(), StepError> {
        self.advance_with(generations, &self.driver.options().clone())
    }

    /// [`advance`](Self::advance) with the cancel token, time limit and progress callback of
    /// `options`. The universe keeps its own engine, threads and memory.
    ///
    /// # Errors
    ///
    /// Those of [`advance`](Self::advance).
    pub fn advance_with(&mut self, generations: u128, options: &Options) -> Result<(), StepError> {
        let start = self.generation;
        let mut report = |generation: u128| options.report(generation - start, generations);
        options.cancel.check().map_err(|_| StepError::Cancelled)?;
        self.advance_reporting(generations, &options.cancel, &mut report)?;
        if self.generation - start == generations { Ok(()) } else { Err(StepError::Cancelled) }
    }

    /// Advances until `cancel` says to stop, and at most `generations`.
    pub(crate) fn advance_until(
        &mut self,
        generations: u128,
        cancel: &CancelToken,
    ) -> Result<(), StepError> {
        self.advance_reporting(generations, cancel, &mut |_| {})
    }

    /// The same, telling `report` the generations that it passes along the way.
    fn advance_reporting(
        &mut self,
        generations: u128,
        cancel: &CancelToken,
        report: &mut dyn FnMut(u128),
    ) -> Result<(), StepError> {
        self.check_engine()?;
        let target = self.generation.saturating_add(generations);
        if target > GENERATION_LIMIT {
            return Err(StepError::PastLimit);
        }
        match self.driver.run(&mut self.storage, &mut self.generation, target, cancel, report) {
            Ok(()) | Err(Halt::Cancelled) => Ok(()),
            Err(Halt::OutOfRange) => Err(StepError::PastLimit),
            Err(Halt::OutOfMemory) => Err(StepError::OutOfMemory {
                cap: self.driver.options().memory_cap(),
                generation: self.generation,
            }),
        }
    }

    /// Says whether the coming runs are parts of one that has no end, which is worth more trials of
    /// HashLife and longer steps than any one of them is.
    pub(crate) fn set_flat_out(&mut self, is_flat_out: bool) {
        self.driver.set_flat_out(is_flat_out);
    }

    /// Keeps only the cells, and frees whatever the engines hold.
    pub(crate) fn start_engines_afresh(&mut self, options: Options) {
        *self = Self::with_kernel(&self.to_pattern(), options, self.driver.kernel().clone());
        crate::engine::release_freed_memory();
    }

    /// Fails if the chosen engine cannot run this universe's rule.
    pub(crate) fn check_engine(&self) -> Result<(), StepError> {
        match drive::obstacle_to_hashing(&self.rule) {
            Some(obstacle) if self.driver.options().engine == Engine::Hash => {
                Err(StepError::WrongEngine(obstacle))
            }
            _ => Ok(()),
        }
    }

    /// The rule in force.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> Population {
        match &self.storage {
            CellStorage::Tree(cells) => cells.population(),
            CellStorage::Tiles(tiles) => tiles.population(),
        }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.storage {
            CellStorage::Tree(cells) => cells.bounds(),
            CellStorage::Tiles(tiles) => tiles.bounds(false),
        }
    }

    /// Whether the cell at `point` is alive.
    pub fn is_alive(&self, point: impl Into<Point>) -> bool {
        self.rule.coding().is_alive(self.state(point))
    }

    /// The state of the cell at `point`.
    pub fn state(&self, point: impl Into<Point>) -> u8 {
        let point = point.into();
        match &self.storage {
            _ if !point.is_within_limit() => 0,
            CellStorage::Tree(cells) => self.rule.coding().state(cells.code_at(point)),
            CellStorage::Tiles(tiles) => tiles.state(point),
        }
    }

    /// Makes a cell alive or dead. Cells outside a bounded grid stay dead.
    ///
    /// The first edit after a step may copy the pattern. To start from many cells, use
    /// [`Pattern::from_cells`].
    pub fn set(&mut self, point: impl Into<Point>, alive: bool) {
        self.set_state(point, alive.into());
    }

    /// Puts a cell in a state, as [`set`](Self::set) does. One that the rule lacks counts as 1.
    pub fn set_state(&mut self, point: impl Into<Point>, state: u8) {
        let cell = Cells::from_iter([point.into()]);
        let code = self.rule.code_for(state);
        self.set_cells(Budget::unlimited(|budget| {
            self.field().painted_within(&cell, code, budget)
        }));
    }

    /// Makes a live cell dead, or a dead one alive.
    pub fn toggle(&mut self, point: impl Into<Point>) {
        let point = point.into();
        self.set(point, !self.is_alive(point));
    }

    /// The current generation as a pattern, with the notes that the universe started with.
    pub fn to_pattern(&self) -> Pattern {
        let (rule, notes) = (self.rule.clone(), self.notes.clone());
        Pattern {
            cells: self.field(),
            rule,
            generation: self.generation,
            notes,
            ..Pattern::default()
        }
    }

    /// Only the cells inside `area`. It costs what those cells cost, however large the rest is.
    pub fn cropped(&self, area: Rect) -> Pattern {
        let cells = area.within_limit().map(|area| self.cells_in(area)).unwrap_or_default();
        Pattern {
            cells,
            rule: self.rule.clone(),
            generation: self.generation,
            ..Pattern::default()
        }
    }

    pub(crate) fn field(&self) -> Field {
        self.storage.cells()
    }

    /// The live cells, in no particular order. Check the population first.
    pub(crate) fn points(&self) -> Vec<Point> {
        match &self.storage {
            CellStorage::Tree(cells) => cells.live().points().collect(),
            CellStorage::Tiles(tiles) => tiles.points(),
        }
    }

    /// About how many blocks of 64 by 64 cells are not empty.
    pub(crate) fn block_count(&self) -> u64 {
        match &self.storage {
            CellStorage::Tree(cells) => cells.block_count(),
            CellStorage::Tiles(tiles) => tiles.block_count(),
        }
    }

    /// The box around the cells that are not in state 0, dead marks included.
    pub fn extent(&self) -> Option<Rect> {
        match &self.storage {
            CellStorage::Tree(cells) => cells.extent(),
            CellStorage::Tiles(tiles) => tiles.bounds(true),
        }
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Field {
        match &self.storage {
            CellStorage::Tree(cells) => cells.cropped(area),
            CellStorage::Tiles(tiles) => tiles.cells_in(area),
        }
    }

    pub(crate) fn set_cells(&mut self, cells: Field) {
        self.storage = CellStorage::Tree(match self.rule.grid {
            Some(grid) => cells.cropped(grid.area()),
            None => cells,
        });
        self.driver.cells_changed();
    }

    /// Becomes `pattern`. Under the same rule, what HashLife has learnt is kept.
    pub(crate) fn restore(&mut self, pattern: &Pattern) {
        if pattern.rule == self.rule {
            (self.generation, self.notes) = (pattern.generation, pattern.notes.clone());
            self.set_cells(pattern.cells.clone());
        } else {
            *self = Self::with_options(pattern, self.driver.options().clone());
        }
    }

    /// A separate universe under the same rule and options, without compiling the rule again.
    pub(crate) fn sibling(&self, cells: Field, generation: u128) -> Self {
        let pattern = Pattern { cells, generation, rule: self.rule.clone(), ..Pattern::default() };
        Self::with_kernel(&pattern, self.driver.options().clone(), self.driver.kernel().clone())
    }

    pub(crate) fn draw(&self, raster: &mut Raster) {
        match &self.storage {
            CellStorage::Tree(cells) => cells.draw(raster, self.rule.coding()),
            CellStorage::Tiles(tiles) => tiles.draw(raster),
        }
    }
}

impl Pattern {
    /// The pattern so many generations later. To go on from there again and again, keep a
    /// [`Universe`], which remembers what it has worked out.
    ///
    /// ```
    /// let glider: lifelab::Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.advanced(4)?, glider.shifted(1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`StepError`].
    pub fn advanced(&self, generations: u128) -> Result<Self, StepError> {
        let mut universe = Universe::new(self);
        universe.advance(generations)?;
        Ok(universe.to_pattern())
    }
}

/// An empty plane under Conway's rule.
impl Default for Universe {
    fn default() -> Self {
        Self::new(&Pattern::default())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Universe");
        fields
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;

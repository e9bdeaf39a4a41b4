//! The tile engine: computes every cell that might change, and no others.
//!
//! The plane is cut into tiles of 56 by 64 cells. A tile's row fills the middle of a `u64`, which
//! leaves four bits on each side for its neighbours' cells. With that halo in place, a *pass*
//! takes the tile four generations on without looking at anything else.
//!
//! A pass applies the same function every time, so a region whose surroundings came out of the
//! last pass unchanged will not change in the next. It sleeps, and that covers still lifes and
//! oscillators of period 2 and 4. Sleep is tracked for each *band* of four rows, so a glider costs
//! a few rows and not a whole tile.
//!
//! Each pass has two phases. [`pass`] reads one buffer and writes the other, on any number of
//! threads. Then [`map`] wakes what the changes touch, and only then does the grid grow.
//!
//! In Life, gliders that nothing can catch any more [`escape`] from the tiles altogether.

mod escape;
mod job;
mod map;
mod pass;
mod rim;
mod shape;

use std::sync::Arc;

use escape::EscapedGliders;
use fearless_simd::dispatch;
use job::TileJob;
use map::TileMap;
use pass::Pass;
use shape::{BANDS, HALO, HEIGHT, WIDTH};

use super::glider::Glider;
use super::kernel::Kernel;
use super::schedule::{PassKind, Schedule};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::pattern::{Cells, CellsBuilder, Raster, block};
use crate::population::Population;
use crate::rule::Grid;
use crate::work::{CancelToken, Halt, Workers};

/// With fewer bands awake, handing work to another thread costs more than it saves.
const PARALLEL_BANDS: usize = 1200;

/// How many tiles to step between looks at the clock.
const JOBS_PER_CHECK: usize = 512;

/// How many bands the last pass computed, and how many the tiles have.
#[derive(Clone, Copy)]
pub(crate) struct Activity {
    pub awake: usize,
    pub all: usize,
}

pub(crate) struct TileEngine {
    map: TileMap,
    escaped: EscapedGliders,
    kernel: Arc<Kernel>,
    workers: Workers,
    schedule: Schedule,
    /// No cell can pass the coordinate limit before this generation.
    safe_until: u128,

    /// The last pass's jobs, and how many bands they had.
    jobs: Vec<TileJob>,
    bands: usize,
    /// See [`Self::work`].
    work: u64,
}

impl TileEngine {
    /// Whether these cells could fit in `budget` bytes.
    pub fn might_hold(cells: &Cells, budget: usize) -> bool {
        cells.block_count() <= (budget / TileMap::BYTES_PER_TILE) as u64
    }

    pub fn new(
        cells: &Cells,
        generation: u128,
        grid: Option<Grid>,
        kernel: Arc<Kernel>,
        workers: Workers,
        budget: usize,
    ) -> Result<Self, Halt> {
        if !Self::might_hold(cells, budget) {
            return Err(Halt::OutOfMemory);
        }
        let map = TileMap::new(cells, grid, budget)?;
        let safe_until = generation + (COORDINATE_LIMIT as u128).saturating_sub(1 << cells.level());
        let is_life = kernel.is_life() && grid.is_none();
        Ok(Self {
            schedule: Schedule::new(generation, map.longest_pass(), kernel.cycle()),
            map,
            escaped: if is_life {
                EscapedGliders::within(budget)
            } else {
                EscapedGliders::default()
            },
            kernel,
            workers,
            safe_until,
            jobs: Vec::new(),
            bands: 0,
            work: 0,
        })
    }

    pub fn generation(&self) -> u128 {
        self.schedule.generation
    }

    /// How many tiles it holds. A glider that has escaped counts as one.
    pub fn tile_count(&self) -> usize {
        self.map.len() + self.escaped.len()
    }

    /// The cost of all passes so far, in bands computed. Skipping a group of sleeping tiles
    /// counts as one band. The figure does not depend on the number of threads.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn activity(&self) -> Activity {
        Activity { awake: self.bands, all: self.map.len() * BANDS }
    }

    /// Steps until generation `target`. A deadline is honoured only after some progress.
    pub fn advance_to(&mut self, target: u128, cancel: &CancelToken) -> Result<(), Halt> {
        while self.schedule.generation < target {
            if self.schedule.generation >= self.safe_until {
                self.safe_until = self.schedule.generation + self.distance_to_limit()?;
            }
            let target = target.min(self.safe_until);
            if self.should_use_pool() {
                // Entering the pool once for many passes keeps its threads awake between them.
                self.workers.clone().enter(|| self.run(target, cancel, true))?;
            } else {
                self.run(target, cancel, false)?;
            }
        }
        Ok(())
    }

    fn distance_to_limit(&self) -> Result<u128, Halt> {
        let furthest =
            |cells: Rect| (-cells.left.min(cells.top)).max(cells.right().max(cells.bottom()));
        let distance = COORDINATE_LIMIT - self.bounds().map_or(0, furthest);
        if distance > 0 { Ok(distance as u128) } else { Err(Halt::OutOfRange) }
    }

    fn should_use_pool(&self) -> bool {
        self.is_worth_sharing() && self.workers.count() > 1
    }

    /// Whether a pass has enough work for several threads.
    fn is_worth_sharing(&self) -> bool {
        let Activity { awake, all } = self.activity();
        self.schedule.expected_work(awake, all) >= PARALLEL_BANDS
    }

    /// Runs passes until `target`. Outside the thread pool, it returns early once there is enough
    /// work to enter it.
    fn run(&mut self, target: u128, cancel: &CancelToken, in_pool: bool) -> Result<(), Halt> {
        let mut unchecked = 0;
        while self.schedule.generation < target {
            self.run_pass(target, cancel, in_pool)?;
            unchecked += self.jobs.len() + 1;
            if unchecked >= JOBS_PER_CHECK && self.schedule.generation < target {
                unchecked = 0;
                cancel.check()?;
                if !in_pool && self.should_use_pool() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn run_pass(&mut self, target: u128, cancel: &CancelToken, in_pool: bool) -> Result<(), Halt> {
        let (kind @ PassKind { length, parity }, wakes_everything) =
            self.schedule.begin_pass(target);
        if wakes_everything {
            self.map.wake_everything()?;
        }
        self.map.sweep_if_due();
        self.bands = self.map.take_jobs(&mut self.jobs);
        self.work += (self.bands + self.map.len().div_ceil(map::GROUP)) as u64;
        let (tiles, next) = self.map.split();
        let pass = Pass { tiles, kernel: &self.kernel, length, parity, cancel };
        if in_pool && self.bands >= PARALLEL_BANDS {
            pass.run_in_parallel(&mut self.jobs, next)?;
        } else {
            pass.run(&mut self.jobs, next)?;
        }
        self.schedule.count_pass(kind, target, self.jobs.is_empty());
        self.map.finish(&self.jobs)?;
        self.schedule.finish_pass(kind);
        self.escaped.lift_if_due(&mut self.map, self.schedule.generation, self.work);
        Ok(())
    }

    /// Converts to a tree. The spare buffer is freed first, so the copy fits within the budget.
    pub fn into_cells(mut self) -> Cells {
        self.map.drop_spare_buffer();
        let builder = self.gather(Rect::EVERYWHERE);
        drop(self);
        let cells = builder.build();
        super::release_freed_memory();
        cells
    }

    pub fn cells_in(&self, area: Rect) -> Cells {
        self.gather(area).build().cropped(area)
    }

    fn gather(&self, area: Rect) -> CellsBuilder {
        let mut builder = CellsBuilder::default();
        let nearby = self
            .map
            .bitmaps()
            .filter(|(corner, _)| area.intersection(Rect::square(*corner, 64)).is_some());
        nearby.for_each(|(corner, rows)| builder.add_bitmap(corner, rows));
        for (corner, rows) in self.escaped.bitmaps(area, self.schedule.generation) {
            builder.add_bitmap(corner, &rows);
        }
        builder
    }

    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        for (corner, rows) in self.map.bitmaps().filter(|(_, rows)| **rows != block::EMPTY) {
            block::points(corner, rows).for_each(|point| points.push(point));
        }
        for (corner, rows) in self.escaped.bitmaps(Rect::EVERYWHERE, self.schedule.generation) {
            points.extend(block::points(corner, &rows));
        }
        points
    }

    pub fn get(&self, cell: Point) -> bool {
        let mut gliders = self.escaped.bitmaps(Rect::square(cell, 1), self.schedule.generation);
        self.map.get(cell)
            || gliders.any(|(corner, rows)| block::points(corner, &rows).any(|it| it == cell))
    }

    /// How many tiles have live cells. A glider that has escaped counts as one.
    pub fn occupied_tiles(&self) -> usize {
        let occupied = self.map.bitmaps().filter(|(_, rows)| **rows != block::EMPTY);
        occupied.count() + self.escaped.len()
    }

    pub fn population(&self) -> Population {
        let mut total = (Glider::CELLS * self.escaped.len()) as u64;
        dispatch!(self.kernel.simd, _simd => {
            for (_, rows) in self.map.bitmaps() {
                total += block::count(rows);
            }
        });
        total.into()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let gliders = self.escaped.bitmaps(Rect::EVERYWHERE, self.schedule.generation);
        let escaped = gliders.map(|(corner, _)| Rect::square(corner, 3)).reduce(Rect::union);
        self.map.bitmaps().fold(escaped, |so_far: Option<Rect>, (corner, rows)| {
            let tile =
                Rect::new(corner + Point::new(HALO as i128, 0), WIDTH as i128, HEIGHT as i128);
            if so_far.is_some_and(|bounds| bounds.encloses(tile)) {
                return so_far;
            }
            let live = block::bounds(rows).map(|bounds| bounds.translated(corner));
            live.into_iter().chain(so_far).reduce(Rect::union)
        })
    }

    pub fn draw(&self, raster: &mut Raster) {
        dispatch!(self.kernel.simd, _simd => {
            for (corner, rows) in self.map.bitmaps() {
                raster.add_bitmap(corner, rows);
            }
            for (corner, rows) in self.escaped.bitmaps(raster.view.area(), self.schedule.generation) {
                raster.add_bitmap(corner, &rows);
            }
        });
    }
}

#[cfg(test)]
mod tests;

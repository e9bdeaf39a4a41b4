//! The tile engine for cells that are a byte each.
//!
//! It works as the two-state one does, but a tile has whatever size its kernel asks for, and sleeps
//! or wakes as a whole. A pass copies each awake tile's window together, steps it, and keeps the
//! middle.

mod map;
mod middle;
mod pass;
mod sources;

use std::sync::Arc;

use fearless_simd::dispatch;
use map::{Job, TileMap};
use pass::Pass;
use rayon::prelude::*;

use super::schedule::{PassKind, Schedule};
use super::states::{StateKernel, TileShape};
use super::tile::Activity;
use crate::geometry::{Point, Rect};
use crate::pattern::block::{self, Block};
use crate::pattern::{Field, FieldBuilder, Raster, planes_of};
use crate::population::Population;
use crate::rule::Rule;
use crate::work::{CancelToken, Halt, Workers};

/// With fewer cells awake, handing work to another thread costs more than it saves.
const PARALLEL_CELLS: usize = 1 << 16;
/// About this many cells make one task for the thread pool.
const CELLS_PER_TASK: usize = 1 << 14;
/// The cells in a band of the two-state engine, which is the unit of work.
const CELLS_PER_BAND: u64 = 256;

pub(crate) struct ByteTileEngine {
    map: TileMap,
    kernel: Arc<StateKernel>,
    workers: Workers,
    schedule: Schedule,
    /// Each has the buffer that it writes to. Only the first `awake` were in the last pass.
    jobs: Vec<Job>,
    awake: usize,
    /// The cost of all passes so far, and of one job, in bands.
    work: u64,
    work_per_job: u64,
}

impl ByteTileEngine {
    /// Whether these cells could fit in `budget` bytes.
    pub fn might_hold(cells: &Field, budget: usize) -> bool {
        cells.block_count() <= (budget / (block::SIDE * block::SIDE)) as u64
    }

    pub fn new(
        cells: &Field,
        generation: u128,
        rule: &Rule,
        kernel: Arc<StateKernel>,
        workers: Workers,
        budget: usize,
    ) -> Result<Self, Halt> {
        if !Self::might_hold(cells, budget) {
            return Err(Halt::OutOfMemory);
        }
        let mut map = TileMap::new(kernel.shape, rule.grid, budget);
        for (corner, _) in cells.occupied().blocks() {
            let blocks = cells.blocks_at(corner);
            for y in 0..block::SIDE {
                map.write_row(corner.offset(0, y as i128), &blocks.row(y, kernel.coding))?;
            }
        }
        let longest_pass =
            if rule.grid.is_none_or(|grid| grid.is_flat()) { kernel.shape.longest_pass } else { 1 };
        let schedule =
            Schedule::new(generation, longest_pass, if rule.alternates() { 2 } else { 1 });
        let work_per_job = kernel.shape.window_len() as u64 * rule.family.cost() / CELLS_PER_BAND;
        Ok(Self {
            map,
            kernel,
            workers,
            schedule,
            jobs: Vec::new(),
            awake: 0,
            work: 0,
            work_per_job,
        })
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn generation(&self) -> u128 {
        self.schedule.generation
    }

    pub fn tile_count(&self) -> usize {
        self.map.len()
    }

    pub fn activity(&self) -> Activity {
        Activity { awake: self.awake, all: self.map.len() }
    }

    /// Steps until generation `target`. A deadline is honoured only after some progress.
    pub fn advance_to(&mut self, target: u128, cancel: &CancelToken) -> Result<(), Halt> {
        let tiles = self.schedule.expected_work(self.awake, self.map.len());
        let is_shared =
            tiles * self.kernel.shape.window_len() >= PARALLEL_CELLS && self.workers.count() > 1;
        let workers = if is_shared { self.workers.clone() } else { Workers::Alone };
        // Entering the pool once for many passes keeps its threads awake between them.
        workers.enter(|| {
            while self.schedule.generation < target {
                self.run_pass(target, cancel, is_shared)?;
                if self.schedule.generation < target {
                    cancel.check()?;
                }
            }
            Ok(())
        })
    }

    fn run_pass(&mut self, target: u128, cancel: &CancelToken, in_pool: bool) -> Result<(), Halt> {
        let (kind @ PassKind { length, .. }, wakes_everything) = self.schedule.begin_pass(target);
        if wakes_everything {
            self.map.wake_everything(self.kernel.simd)?;
        }
        self.awake = self.map.take_jobs(&mut self.jobs)?;
        self.work += 1 + self.awake as u64 * self.work_per_job;
        let (jobs, cells) = (&mut self.jobs[..self.awake], self.kernel.shape.window_len());
        let pass = Pass {
            map: &self.map,
            kernel: &self.kernel,
            length,
            generation: self.schedule.generation,
            cancel,
        };
        if in_pool && jobs.len() * cells >= PARALLEL_CELLS {
            jobs.par_chunks_mut(CELLS_PER_TASK.div_ceil(cells))
                .try_for_each(|jobs| pass.run(jobs))?;
        } else {
            pass.run(jobs)?;
        }
        self.schedule.count_pass(kind, target, jobs.is_empty());
        self.map.finish(jobs)?;
        self.schedule.finish_pass(kind);
        Ok(())
    }

    /// Visits the planes of each piece of the tiles that is in `area`, with its top left cell.
    fn visit_planes(&self, area: Rect, mut visit: impl FnMut(Point, &[Block])) {
        let shape @ TileShape { width, height, halo, .. } = self.kernel.shape;
        for (corner, cells) in self
            .map
            .tiles()
            .filter(|&(corner, _)| self.map.area_at(corner).intersection(area).is_some())
        {
            for (left, top) in (0..height)
                .step_by(64)
                .flat_map(|top| (0..width).step_by(64).map(move |left| (left, top)))
            {
                let columns = halo.0 + left..halo.0 + width.min(left + 64);
                let rows = cells
                    .chunks(shape.stride())
                    .skip(top)
                    .take(64)
                    .map(|row| &row[columns.clone()]);
                let planes =
                    dispatch!(self.kernel.simd, _simd => planes_of(rows, self.kernel.coding));
                visit(corner.offset(left as i128, top as i128), &planes);
            }
        }
    }

    pub fn cells_in(&self, area: Rect) -> Field {
        let mut builder = FieldBuilder::default();
        self.visit_planes(area, |corner, planes| builder.add_planes(corner, planes));
        builder.build().cropped(area)
    }

    pub fn draw(&self, raster: &mut Raster) {
        self.visit_planes(raster.view.area(), |corner, planes| {
            raster.add_planes(corner, &Vec::from_iter(planes), self.kernel.coding);
        });
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.map.get(cell)
    }

    pub fn population(&self) -> Population {
        let (coding, mut total) = (self.kernel.coding, 0);
        dispatch!(self.kernel.simd, _simd => {
            for chunk in self.map.tiles().flat_map(|(_, cells)| cells.as_chunks::<64>().0) {
                total += u64::from(chunk.iter().map(|&state| u8::from(coding.is_alive(state))).sum::<u8>());
            }
        });
        total.into()
    }

    /// The box around the live cells, or if `with_marks`, around all that are not in state 0.
    pub fn bounds(&self, with_marks: bool) -> Option<Rect> {
        let (shape, coding) = (self.kernel.shape, self.kernel.coding);
        let counts = |state: &u8| if with_marks { *state != 0 } else { coding.is_alive(*state) };
        self.map.tiles().fold(None, |so_far: Option<Rect>, (corner, cells)| {
            if so_far.is_some_and(|bounds| bounds.encloses(self.map.area_at(corner))) {
                return so_far;
            }
            let span = |(y, row): (i128, &[u8])| {
                let has_any = row.iter().fold(false, |any, state| any | counts(state));
                let (first, last) =
                    (has_any.then(|| row.iter().position(counts))??, row.iter().rposition(counts)?);
                let start = corner.offset(first as i128 - shape.halo.0 as i128, y);
                Some(Rect::new(start, (last - first + 1) as i128, 1))
            };
            (0..)
                .zip(cells.chunks(shape.stride()))
                .filter_map(span)
                .chain(so_far)
                .reduce(Rect::union)
        })
    }
}

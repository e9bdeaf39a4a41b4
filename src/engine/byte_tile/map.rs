//! Which tiles exist, and which of them are awake.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::middle::take_middle;
use super::sources::{Source, Tiling, side};
use crate::engine::schedule::SweepTimer;
use crate::engine::states::TileShape;
use crate::geometry::{Point, Rect};
use crate::rule::Grid;
use crate::work::Halt;

/// What a tile costs beside its cells: its sources, and its entry in the index.
const TILE_OVERHEAD: usize = 1400;

pub(super) struct Tile {
    pub corner: Point,
    /// Its rows are as long as a window's, with zeros for the margins.
    pub cells: Box<[u8]>,
    pub sources: Vec<Source>,
    is_awake: bool,
}

/// A tile to compute, and afterwards its new cells and the [`side`]s in which they changed.
pub(super) struct Job {
    pub slot: u32,
    pub cells: Box<[u8]>,
    pub changed: u8,
}

pub(super) struct TileMap {
    pub tiling: Tiling,
    pub slots: Vec<Tile>,
    index: FxHashMap<Point, u32>,
    awake: Vec<u32>,
    budget: usize,
    /// How many buffers the jobs hold.
    spare_buffers: usize,
    sweeps: SweepTimer,
}

impl TileMap {
    pub fn new(shape: TileShape, grid: Option<Grid>, budget: usize) -> Self {
        Self {
            tiling: Tiling { shape, grid },
            slots: Vec::new(),
            index: FxHashMap::default(),
            awake: Vec::new(),
            budget,
            spare_buffers: 0,
            sweeps: SweepTimer::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Point, &[u8])> {
        self.slots.iter().map(|tile| (tile.corner, &*tile.cells))
    }

    pub fn area_at(&self, corner: Point) -> Rect {
        self.tiling.area_at(corner)
    }

    pub fn get(&self, cell: Point) -> u8 {
        let corner = self.tiling.corner_of(cell);
        let state =
            |&slot: &u32| self.slots[slot as usize].cells[self.tiling.index_of(cell, corner)];
        self.index.get(&corner).map_or(0, state)
    }

    pub fn write_row(&mut self, mut start: Point, mut states: &[u8]) -> Result<(), Halt> {
        while let Some(blanks) = states.iter().position(|&state| state != 0) {
            (start, states) = (start.offset(blanks as i128, 0), &states[blanks..]);
            let corner = self.tiling.corner_of(start);
            let room = self.tiling.shape.width - (start.x - corner.x) as usize;
            let (these, rest) = states.split_at(room.min(states.len()));
            let (slot, first) = (self.slot_at(corner)?, self.tiling.index_of(start, corner));
            self.slots[slot as usize].cells[first..][..these.len()].copy_from_slice(these);
            (start, states) = (start.offset(these.len() as i128, 0), rest);
        }
        Ok(())
    }

    /// A tile's worth of blank cells, if that fits in the budget.
    fn new_buffer(&self) -> Result<Box<[u8]>, Halt> {
        let shape = self.tiling.shape;
        let length = shape.height * shape.stride();
        let bytes = (self.len() + self.spare_buffers + 1) * length + self.len() * TILE_OVERHEAD;
        if bytes > self.budget { Err(Halt::OutOfMemory) } else { Ok(vec![0; length].into()) }
    }

    /// The tile that starts at `corner`, made if need be.
    fn slot_at(&mut self, corner: Point) -> Result<u32, Halt> {
        if let Some(&slot) = self.index.get(&corner) {
            return Ok(slot);
        }
        if !Rect::EVERYWHERE.encloses(self.area_at(corner)) {
            return Err(Halt::OutOfRange);
        }
        let (cells, slot) = (self.new_buffer()?, self.len() as u32);
        self.index.insert(corner, slot);
        let mut sources = self.tiling.sources(corner);
        for source in &mut sources {
            source.slot = self.index.get(&source.corner).copied();
            if let Some(other) = source.slot.and_then(|it| self.slots.get_mut(it as usize)) {
                other
                    .sources
                    .iter_mut()
                    .filter(|it| it.corner == corner)
                    .for_each(|it| it.slot = Some(slot));
            }
        }
        self.slots.push(Tile { corner, cells, sources, is_awake: false });
        Ok(slot)
    }

    fn wake(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.slots[slot as usize].is_awake, true) {
            self.awake.push(slot);
        }
    }

    /// Wakes the tiles that a change in these `sides` of one can reach, and makes any that is missing.
    fn wake_around(&mut self, slot: u32, sides: u8) -> Result<(), Halt> {
        if sides & side::ANY == 0 {
            return Ok(());
        }
        self.wake(slot);
        for index in 0..self.slots[slot as usize].sources.len() {
            let source = &self.slots[slot as usize].sources[index];
            if sides & source.sides == source.sides {
                let (corner, known) = (source.corner, source.slot);
                let other = known.map_or_else(|| self.slot_at(corner), Ok)?;
                self.wake(other);
            }
        }
        Ok(())
    }

    /// Forgets what was known to be asleep, as if every cell had just appeared.
    pub fn wake_everything(&mut self, simd: Level) -> Result<(), Halt> {
        let shape = self.tiling.shape;
        let blank = vec![0; shape.height * shape.stride()];
        let (mut copy, size) = (blank.clone(), (shape.width, shape.height));
        for slot in 0..self.len() {
            let cells = &self.slots[slot].cells;
            let sides =
                dispatch!(simd, simd => take_middle(simd, cells, size, &blank, &mut copy, shape));
            self.wake_around(slot as u32, sides)?;
        }
        Ok(())
    }

    /// Sets the first jobs to the tiles that are awake, puts those to sleep, and returns how many.
    pub fn take_jobs(&mut self, jobs: &mut Vec<Job>) -> Result<usize, Halt> {
        self.sweeps.jobs_since_last += self.awake.len();
        if self.sweeps.is_due(self.len()) {
            self.sweep();
        }
        jobs.truncate(2 * self.awake.len());
        self.spare_buffers = jobs.len();
        while jobs.len() < self.awake.len() {
            jobs.push(Job { slot: 0, cells: self.new_buffer()?, changed: 0 });
            self.spare_buffers += 1;
        }
        // In order, so that a thread mostly has the same tiles as in the last pass.
        self.awake.sort_unstable();
        for (job, &slot) in jobs.iter_mut().zip(&self.awake) {
            (job.slot, self.slots[slot as usize].is_awake) = (slot, false);
        }
        Ok(self.awake.drain(..).len())
    }

    /// Makes a pass's results current, and wakes whatever they may affect.
    ///
    /// If memory runs out, the cells are whole but [`Self::wake_everything`] must come next.
    pub fn finish(&mut self, jobs: &mut [Job]) -> Result<(), Halt> {
        for job in jobs.iter_mut() {
            std::mem::swap(&mut job.cells, &mut self.slots[job.slot as usize].cells);
        }
        jobs.iter().try_for_each(|job| self.wake_around(job.slot, job.changed))
    }

    /// Removes the tiles that are empty and asleep, and numbers the rest in reading order, so that
    /// a pass finds the tiles beside each one still in the cache.
    fn sweep(&mut self) {
        let is_kept = |tile: &Tile| tile.is_awake || tile.cells.chunks(64).any(|it| it != [0; 64]);
        self.slots.retain(is_kept);
        self.slots.sort_unstable_by_key(|tile| (tile.corner.y, tile.corner.x));
        self.index = self.slots.iter().map(|tile| tile.corner).zip(0..).collect();
        for source in self.slots.iter_mut().flat_map(|tile| &mut tile.sources) {
            source.slot = self.index.get(&source.corner).copied();
        }
        self.awake =
            (0..self.len() as u32).filter(|&slot| self.slots[slot as usize].is_awake).collect();
        self.sweeps = SweepTimer::starting_at(self.len());
    }
}

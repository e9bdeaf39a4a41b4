//! One pass over the tiles that are awake.
//!
//! The awake bands of many tiles, each with its halo, are stacked into one tall column. The halos
//! keep them from disturbing each other, and the kernel gets a long loop however small the pieces.
//! Tiles that adjoin on the plane adjoin in the column too, and need no halo between them.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x32, u64x4};

use super::job::{BAND_BITS, ChangedBands, TileJob};
use super::map::Tiles;
use super::shape::direction::{E, N, NE, NW, S, SE, SW, W};
use super::shape::{ALL_BANDS, BAND, BANDS, HALO, HEIGHT, OWN_COLUMNS, Tile, WIDTH};
use crate::engine::kernel::{Kernel, SLACK, Scratch};
use crate::pattern::block;
use crate::work::{CancelToken, Halt};

/// Rows in a full column: few enough to stay in the fastest cache.
const COLUMN: usize = 8 * (HEIGHT + 2 * HALO);

#[repr(C, align(64))]
struct Workspace {
    column: [u64; COLUMN + SLACK + HEIGHT],
    scratch: Scratch,
}

impl Default for Workspace {
    fn default() -> Self {
        Self { column: [0; _], scratch: Scratch::default() }
    }
}

thread_local! {
    static WORKSPACE: RefCell<Box<Workspace>> = RefCell::default();
}

/// Part of the buffer that a pass writes: the tiles from `first` on.
struct OutputTiles<'a> {
    tiles: &'a mut [Tile],
    first: usize,
}

pub(super) struct Pass<'a> {
    pub tiles: Tiles<'a>,
    pub kernel: &'a Kernel,
    /// Generations, at most [`HALO`].
    pub length: usize,
    pub parity: usize,
    pub cancel: &'a CancelToken,
}

impl Pass<'_> {
    pub fn run(&self, jobs: &mut [TileJob], next: &mut [Tile]) -> Result<(), Halt> {
        self.run_part(jobs, OutputTiles { tiles: next, first: 0 })
    }

    pub fn run_in_parallel(&self, jobs: &mut [TileJob], next: &mut [Tile]) -> Result<(), Halt> {
        let share = (jobs.len() / (32 * rayon::current_num_threads())).max(24);
        self.divide(jobs, OutputTiles { tiles: next, first: 0 }, share)
    }

    /// Splits the jobs between threads, down to `share` each. Jobs are in tile order, so each half
    /// writes to its own part of the buffer.
    fn divide(&self, jobs: &mut [TileJob], output: OutputTiles, share: usize) -> Result<(), Halt> {
        if jobs.len() <= share {
            return self.run_part(jobs, output);
        }
        let (early, late) = jobs.split_at_mut(jobs.len() / 2);
        let middle = late[0].tile as usize;
        let (before, after) = output.tiles.split_at_mut(middle - output.first);
        let (early, late) = rayon::join(
            || self.divide(early, OutputTiles { tiles: before, first: output.first }, share),
            || self.divide(late, OutputTiles { tiles: after, first: middle }, share),
        );
        early.and(late)
    }

    fn run_part(&self, jobs: &mut [TileJob], mut output: OutputTiles) -> Result<(), Halt> {
        let mut rest = jobs;
        WORKSPACE.with_borrow_mut(|workspace| {
            dispatch!(self.kernel.simd, simd => {
                while !rest.is_empty() {
                    if self.cancel.is_cancelled() {
                        return Err(Halt::Cancelled);
                    }
                    let done = self.run_column(simd, rest, &mut output, workspace);
                    rest = &mut std::mem::take(&mut rest)[done..];
                }
                Ok(())
            })
        })
    }

    /// Runs as many of the first jobs as fit in one column, and returns how many that was.
    #[inline(always)]
    fn run_column<S: Simd>(
        &self,
        simd: S,
        jobs: &mut [TileJob],
        output: &mut OutputTiles,
        workspace: &mut Workspace,
    ) -> usize {
        let Workspace { column, scratch } = workspace;
        // The rims in this column, each with the row where its window starts.
        let mut rims = [None; COLUMN / (HEIGHT + 2 * HALO)];
        let (mut taken, mut rows, mut rim_count) = (0, 0, 0);
        while taken < jobs.len() && rows + HEIGHT + 2 * HALO <= COLUMN {
            if taken > 0 && self.adjoins(&jobs[taken - 1], &jobs[taken]) {
                rows -= 2 * HALO;
            }
            let job = &mut jobs[taken];
            job.first_row = rows as u16;
            let rim = self.tiles.rims[job.tile as usize].as_deref();
            job.bands = if rim.is_some() { ALL_BANDS } else { job.bands };
            let height = self.gather(simd, job, &mut column[rows..]);
            if let Some(rim) = rim {
                rim.fill_halo(&mut column[rows..], self.tiles.cells, self.tiles.index);
                rims[rim_count] = Some((rim, rows));
                rim_count += 1;
            }
            (taken, rows) = (taken + 1, rows + height);
        }
        // What is born beyond a dead edge must not be seen by the next generation.
        let rims = rims[..rim_count].iter().flatten();
        let has_dead_edge = rims.clone().any(|(rim, _)| rim.is_dead_outside());
        let (stride, mut done) = (if has_dead_edge { 1 } else { self.length }, 0);
        while done < self.length {
            let first = self.parity + done;
            self.kernel.step(column, rows - 2 * done, first..first + stride, scratch);
            done += stride;
            for &(rim, start) in rims.clone() {
                rim.clear_outside(&mut column[start..], done);
            }
        }
        for job in &mut jobs[..taken] {
            let next = &mut output.tiles[job.tile as usize - output.first];
            self.scatter(simd, job, &column[job.first_row.into()..], next);
        }
        taken
    }

    /// Whether each job's halo is a band that the other computes, so that they can share those rows.
    #[inline(always)]
    fn adjoins(&self, upper: &TileJob, lower: &TileJob) -> bool {
        let is_inland = |job: &TileJob| self.tiles.rims[job.tile as usize].is_none();
        (self.tiles.neighbours[lower.tile as usize][N] == upper.tile)
            & (upper.bands >> (BANDS - 1) & lower.bands != 0)
            & is_inland(upper)
            & is_inland(lower)
    }

    /// Copies a job's bands, with their halo, to the start of `column`. Returns how many rows.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, job: &TileJob, column: &mut [u64]) -> usize {
        let (cells, around) = (self.tiles.cells, &self.tiles.neighbours[job.tile as usize]);
        let tile = |direction: usize| &cells[around[direction] as usize];
        let wanted = with_halo(job.bands);
        let mut rows = 0;
        if wanted & 1 != 0 {
            copy_band(simd, [tile(NW), tile(N), tile(NE)], BANDS - 1, &mut column[..BAND]);
            rows += BAND;
        }
        let beside = [tile(W), &cells[job.tile as usize], tile(E)];
        let (own_bands, targets) =
            (wanted >> 1 & ALL_BANDS, column[rows..rows + HEIGHT].chunks_exact_mut(BAND));
        // The common case in a busy region gets a loop that can be unrolled.
        if own_bands == ALL_BANDS {
            for (band, target) in targets.enumerate() {
                copy_band(simd, beside, band, target);
            }
        } else {
            for (band, target) in block::ones(own_bands.into()).zip(targets) {
                copy_band(simd, beside, band, target);
            }
        }
        rows += BAND * own_bands.count_ones() as usize;
        if wanted >> (BANDS + 1) != 0 {
            copy_band(simd, [tile(SW), tile(S), tile(SE)], 0, &mut column[rows..rows + BAND]);
            rows += BAND;
        }
        rows
    }

    /// Stores a job's results and notes what changed.
    #[inline(always)]
    fn scatter<S: Simd>(&self, simd: S, job: &mut TileJob, column: &[u64], next: &mut Tile) {
        let old = &self.tiles.cells[job.tile as usize];
        let gathered = with_halo(job.bands);
        // The kernel moved everything up by a row for each generation.
        let results = &column[BAND - self.length..][..2 * HEIGHT];
        let mut changed = [u64x4::splat(simd, 0); 2];
        if job.bands == ALL_BANDS {
            for band in 0..BANDS {
                store_band(simd, &results[BAND * band..], band, old, next, &mut changed);
            }
        } else {
            for band in block::ones(job.bands.into()) {
                let place = (gathered & ((1 << band) - 1)).count_ones() as usize % BANDS;
                store_band(simd, &results[BAND * place..], band % BANDS, old, next, &mut changed);
            }
        }
        let [low, high] = changed;
        let rows_merged =
            [low[0] | low[1] | low[2] | low[3], high[0] | high[1] | high[2] | high[3]];
        job.change = ChangedBands::from_bytes(rows_merged);
    }
}

#[inline(always)]
fn store_band<S: Simd>(
    simd: S,
    results: &[u64],
    band: usize,
    old: &Tile,
    next: &mut Tile,
    changed: &mut [u64x4<S>; 2],
) {
    let new = u64x4::from_slice(simd, &results[..BAND]) & OWN_COLUMNS;
    new.store_slice(&mut next.0[BAND * band..BAND * (band + 1)]);
    let is_same = new.to_bytes().simd_eq(load_band(simd, old, band).to_bytes());
    let differs: u64x4<S> = is_same.select(u8x32::splat(simd, 0), u8x32::splat(simd, !0)).bitcast();
    changed[0] |= differs & BAND_BITS[band][0];
    changed[1] |= differs & BAND_BITS[band][1];
}

/// The bands needed to compute these. Bit 0 is the last band of the tile above.
#[inline(always)]
fn with_halo(bands: u32) -> u32 {
    bands | bands << 1 | bands << 2
}

#[inline(always)]
fn load_band<S: Simd>(simd: S, tile: &Tile, band: usize) -> u64x4<S> {
    let first = band % BANDS * BAND;
    u64x4::from_slice(simd, &tile.0[first..first + BAND])
}

#[inline(always)]
fn copy_band<S: Simd>(simd: S, [west, middle, east]: [&Tile; 3], band: usize, target: &mut [u64]) {
    let borrowed =
        load_band(simd, west, band) >> WIDTH as u32 | load_band(simd, east, band) << WIDTH as u32;
    (load_band(simd, middle, band) | borrowed).store_slice(target);
}

//! A kernel or an engine for any rule, whether its cells are bits or bytes.

use std::sync::Arc;

use super::byte_tile::ByteTileEngine;
use super::hash::{BitHashEngine, ByteHashEngine};
use super::kernel::Kernel;
use super::states::StateKernel;
use super::tile::{Activity, TileEngine};
use crate::geometry::{Point, Rect};
use crate::pattern::{Field, Raster};
use crate::population::Population;
use crate::rule::Rule;
use crate::work::{CancelToken, Halt, Workers};

/// Does the same with whichever of the two `$value` holds.
macro_rules! either {
    ($value:expr, $engine:ident => $work:expr) => {
        match $value {
            Self::Bits($engine) => $work,
            Self::Bytes($engine) => $work,
        }
    };
}

#[derive(Clone)]
pub(crate) enum AnyKernel {
    Bits(Arc<Kernel>),
    Bytes(Arc<StateKernel>),
}

impl AnyKernel {
    pub fn new(rule: &Rule) -> Self {
        match rule.table() {
            Some(table) => Self::Bits(Arc::new(Kernel::new(&table))),
            None => Self::Bytes(Arc::new(StateKernel::new(rule))),
        }
    }

    /// Whether tiles are so slow for it that a run should start on HashLife.
    pub fn favours_hashing(&self) -> bool {
        matches!(self, Self::Bytes(kernel) if kernel.is_costly())
    }

    /// What a generation is likely to cost on tiles, as a multiple of Life's. It is the chooser's first
    /// guess. [`Family::cost`](crate::rule::Family::cost) is for budgets, and so errs on the high side.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Bits(_) => 1.0,
            Self::Bytes(kernel) if kernel.is_costly() => 12.0,
            Self::Bytes(_) => 3.0,
        }
    }

    /// Whether these cells could fit on tiles in `budget` bytes.
    pub fn tiles_might_hold(&self, cells: &Field, budget: usize) -> bool {
        match self {
            Self::Bits(_) => TileEngine::might_hold(cells.live(), budget),
            Self::Bytes(_) => ByteTileEngine::might_hold(cells, budget),
        }
    }
}

pub(crate) enum AnyTiles {
    Bits(TileEngine),
    Bytes(ByteTileEngine),
}

impl AnyTiles {
    pub fn new(
        cells: &Field,
        generation: u128,
        rule: &Rule,
        kernel: AnyKernel,
        workers: Workers,
        budget: usize,
    ) -> Result<Self, Halt> {
        Ok(match kernel {
            AnyKernel::Bits(kernel) => Self::Bits(TileEngine::new(
                cells.live(),
                generation,
                rule.grid,
                kernel,
                workers,
                budget,
            )?),
            AnyKernel::Bytes(kernel) => {
                Self::Bytes(ByteTileEngine::new(cells, generation, rule, kernel, workers, budget)?)
            }
        })
    }

    pub fn generation(&self) -> u128 {
        either!(self, tiles => tiles.generation())
    }

    pub fn tile_count(&self) -> usize {
        either!(self, tiles => tiles.tile_count())
    }

    /// About how many blocks of 64 by 64 cells are not empty.
    pub fn block_count(&self) -> u64 {
        match self {
            Self::Bits(tiles) => tiles.occupied_tiles() as u64,
            Self::Bytes(tiles) => tiles.cells_in(Rect::EVERYWHERE).block_count(),
        }
    }

    /// The cost of all passes so far, in the time that Life takes for a band of a tile. The figure
    /// does not depend on the machine or the number of threads.
    pub fn work(&self) -> u64 {
        either!(self, tiles => tiles.work())
    }

    pub fn activity(&self) -> Activity {
        either!(self, tiles => tiles.activity())
    }

    pub fn advance_to(&mut self, target: u128, cancel: &CancelToken) -> Result<(), Halt> {
        either!(self, tiles => tiles.advance_to(target, cancel))
    }

    pub fn population(&self) -> Population {
        either!(self, tiles => tiles.population())
    }

    pub fn draw(&self, raster: &mut Raster) {
        either!(self, tiles => tiles.draw(raster))
    }

    pub fn cells_in(&self, area: Rect) -> Field {
        match self {
            Self::Bits(tiles) => tiles.cells_in(area).into(),
            Self::Bytes(tiles) => tiles.cells_in(area),
        }
    }

    pub fn into_cells(self) -> Field {
        match self {
            Self::Bits(tiles) => tiles.into_cells().into(),
            Self::Bytes(tiles) => tiles.cells_in(Rect::EVERYWHERE),
        }
    }

    /// The live cells, in no particular order.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Bits(tiles) => tiles.points(),
            Self::Bytes(tiles) => tiles.cells_in(Rect::EVERYWHERE).live().points().collect(),
        }
    }

    pub fn state(&self, cell: Point) -> u8 {
        match self {
            Self::Bits(tiles) => tiles.get(cell).into(),
            Self::Bytes(tiles) => tiles.state(cell),
        }
    }

    /// The box around the live cells, or if `with_marks`, around all that are not in state 0.
    pub fn bounds(&self, with_marks: bool) -> Option<Rect> {
        match self {
            Self::Bits(tiles) => tiles.bounds(),
            Self::Bytes(tiles) => tiles.bounds(with_marks),
        }
    }
}

pub(crate) enum AnyHash {
    Bits(BitHashEngine),
    Bytes(ByteHashEngine),
}

impl AnyHash {
    pub fn new(kernel: AnyKernel, workers: Workers, budget: usize) -> Self {
        match kernel {
            AnyKernel::Bits(kernel) => Self::Bits(BitHashEngine::new(kernel, workers, budget)),
            AnyKernel::Bytes(kernel) => Self::Bytes(ByteHashEngine::new(kernel, workers, budget)),
        }
    }

    pub fn bytes(&self) -> usize {
        either!(self, hash => hash.bytes())
    }

    pub fn load(&mut self, cells: &Field, cancel: &CancelToken) -> Result<(), Halt> {
        either!(self, hash => hash.load(cells, cancel))
    }

    pub fn cells(&mut self) -> Field {
        either!(self, hash => hash.cells())
    }

    pub fn step(&mut self, exponent: u32, cancel: &CancelToken) -> Result<(), Halt> {
        either!(self, hash => hash.step(exponent, cancel))
    }

    pub fn step_within(
        &mut self,
        exponent: u32,
        cancel: &CancelToken,
        results_left: &mut usize,
    ) -> Result<(), Halt> {
        either!(self, hash => hash.step_within(exponent, cancel, results_left))
    }
}

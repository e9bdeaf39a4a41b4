//! Steps cells that are a byte each, for the rules that the two-state kernel cannot run.
//!
//! Both byte engines call a [`StateKernel`] on a *window*: rows of cells with a margin around them.
//! As with the two-state kernel, each generation spoils the margin from outside, and the result moves
//! up to the window's first row.

mod fade;
mod known;
mod near;
mod range;
mod taps;
mod walk;

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x64};
use near::NearKernel;
use range::RangeKernel;
use walk::LookupKernel;

use super::kernel::{self, Kernel};
use crate::pattern::block;
use crate::rule::{Coding, Family, Rule};

pub(super) const ROW: usize = 64;
pub(super) type Row = [u8; ROW];
/// Part of three rows, from a cell's neighbour above and left to the one below and right.
type Around = [u8; 2 * ROW + 3];

/// The tile for rules on the nearest neighbours, other than Generations.
const NEAR: TileShape = TileShape { width: ROW - 8, height: 64, halo: (4, 4), longest_pass: 4 };

/// The tile for Generations. It is stepped as bits, and turning bytes into bits and back costs more than
/// the steps do, so its passes are longer.
const FADING: TileShape = TileShape { width: ROW - 16, height: 128, halo: (8, 8), longest_pass: 8 };

pub(crate) struct StateKernel {
    pub simd: Level,
    pub coding: Coding,
    pub shape: TileShape,
    kind: Kind,
}

enum Kind {
    /// A rule on the nearest neighbours. Its windows are [`ROW`] cells wide.
    Near(NearKernel),
    Range(RangeKernel),
}

/// The tile that suits a kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileShape {
    pub width: usize,
    pub height: usize,
    /// The margin at each side, and above and below.
    pub halo: (usize, usize),
    /// How many generations that margin is good for.
    pub longest_pass: usize,
}

impl TileShape {
    /// The length of a window's rows.
    pub fn stride(self) -> usize {
        self.width + 2 * self.halo.0
    }

    /// The columns of a window that are the tile's own, as far as the first [`ROW`] go.
    pub fn own_columns(self) -> u64 {
        let (left, right) = (self.halo.0, self.halo.0 + self.width);
        block::span(left as u32, right as u32)
    }

    pub fn window_len(self) -> usize {
        self.stride() * (self.height + 2 * self.halo.1)
    }
}

/// Working space. Each thread needs its own.
#[derive(Default)]
pub(super) struct Scratch {
    bits: [Vec<u64>; 2],
    rows: Vec<Row>,
    /// The cells that fire in each generation of a pass, one column after another.
    firing: Vec<u64>,
    circuit: kernel::Scratch,
    sums: range::Sums,
}

/// What a kernel has to know of where and when a window is.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub generation: u128,
    /// Whether the coordinates of the window's first cell have an odd sum.
    pub is_odd: bool,
}

impl StateKernel {
    pub fn new(rule: &Rule) -> Self {
        let near = |kernel| (NEAR, Kind::Near(kernel));
        let fading =
            |table, states| (FADING, Kind::Near(NearKernel::Fading(Kernel::new(table), states)));
        let (shape, kind) = match &rule.family {
            Family::TwoState(table) => fading(table, 0),
            Family::Generations { table, states } => fading(table, (*states - 2) as u8),
            Family::Marked { table, neighbourhood, marking } => {
                near(NearKernel::Marked(Kernel::new(table), *neighbourhood, *marking))
            }
            Family::Custom(custom) => {
                near(NearKernel::Custom(LookupKernel::new(Arc::clone(custom))))
            }
            Family::Range(range) => {
                let kernel = RangeKernel::new(Arc::clone(range));
                (kernel.shape, Kind::Range(kernel))
            }
        };
        Self { simd: Level::new(), coding: rule.coding(), shape, kind }
    }

    /// Whether a cell costs so much that remembering results nearly always pays.
    pub fn is_costly(&self) -> bool {
        matches!(self.kind, Kind::Near(NearKernel::Custom(_)))
    }

    /// Steps a window. Only the `wanted` columns have to come out right, if it is a near one.
    #[inline(never)]
    pub(super) fn step(
        &self,
        window: &mut [u8],
        generations: usize,
        (wanted, moment): (u64, Moment),
        scratch: &mut Scratch,
    ) {
        dispatch!(self.simd, simd => match &self.kind {
            Kind::Near(kernel) => {
                kernel.step(simd, window.as_chunks_mut().0, generations, wanted, scratch)
            }
            Kind::Range(kernel) => kernel.step(window, moment, &mut scratch.sums),
        })
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u8x64<S> {
    u8x64::from_slice(simd, row)
}

/// These cells, and those beside them.
#[inline(always)]
fn widened(cells: u64) -> u64 {
    cells | cells << 1 | cells >> 1
}

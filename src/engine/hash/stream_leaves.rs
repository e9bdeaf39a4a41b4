//! Finds the ships in a square of four two-state leaves, by stepping it and seeing what moves.

use fearless_simd::dispatch;

use super::axis::{Axis, PERIOD};
use super::bit_leaves::{Column, MARGIN, SIDE, WORDS, cut_leaf, unpack};
use super::flow::Flow;
use super::inserter::Inserter;
use super::lanes::{Lanes, runs};
use super::leaves::{StreamLeaves, Traffic};
use super::store::{Id, Store};
use crate::engine::kernel::{Kernel, Scratch};
use crate::pattern::block::{self, Block};

/// The rows that are left of a square after two periods. That is enough to tell a ship's heading.
const CORE: usize = block::SIDE - 4 * PERIOD;

impl StreamLeaves<WORDS> for Kernel {
    fn step_layers(
        &self,
        axis: Axis,
        squares: &[[Id; 2]],
        inserter: &mut Inserter<WORDS>,
        middles: &mut [[Id; 2]],
    ) {
        let (mut column, mut scratch) = (Column([0; _]), Scratch::default());
        dispatch!(self.simd, _simd => {
            for (&[rest, forward], middle) in squares.iter().zip(middles) {
                let forward = rows_of(forward, inserter.store);
                unpack(inserter.store, inserter.store.children(rest), &mut column.0);
                column.0.iter_mut().zip(forward).for_each(|(row, more)| *row |= more);
                let [mut forward]: [[u64; SIDE]; 1] = movers(self, [axis], &mut column, &mut scratch);
                let mut rest = [0; SIDE];
                for ((rest, forward), row) in rest.iter_mut().zip(&mut forward).zip(&column.0) {
                    (*rest, *forward) = (row & !*forward, row & *forward);
                }
                inserter.leaves(&[cut_leaf(&rest, MARGIN), cut_leaf(&forward, MARGIN)], middle);
            }
        });
    }

    fn flow(&self, axis: Axis, square: Id, store: &Store<WORDS>) -> Flow {
        let (start, mut column) = (rows_of(square, store), Column([0; _]));
        column.0[..block::SIDE].copy_from_slice(&start);
        // A bit for each lane, from `lowest` on.
        let (mut used, mut scratch) = (0u128, Scratch::default());
        let lowest = axis.lane(0, block::SIDE as i32 - 1).min(0);
        // After some generations, only the cells that far from the edge are known.
        let known = |done: usize| block::span(done as u32, (block::SIDE - done) as u32);
        for done in 0..PERIOD {
            for (y, row) in (done as i32..).zip(&column.0[..block::SIDE - 2 * done]) {
                let row = row & known(done);
                let lanes = if axis.dy == 0 { row.min(1) } else { row };
                used |= u128::from(lanes) << (axis.lane(0, y) - lowest);
            }
            self.step(&mut column.0, block::SIDE - 2 * done, 0..1, &mut scratch);
        }
        let moves = |Axis { dx, dy }: Axis| {
            let before = &start[(PERIOD as i32 - dy) as usize..][..block::SIDE - 2 * PERIOD];
            before
                .iter()
                .zip(&column.0)
                .all(|(&was, now)| (moved(was, dx) ^ now) & known(PERIOD) == 0)
        };
        let lanes = Lanes::covering(runs(used).map(|run| run.map(|bit| lowest + bit)));
        Flow { is_forward: moves(axis), is_backward: moves(axis.reversed()), lanes }
    }

    fn traffic(&self, leaves: [Id; 4], store: &Store<WORDS>) -> Traffic {
        let (mut column, mut scratch) = (Column([0; _]), Scratch::default());
        unpack(store, leaves, &mut column.0);
        let ways: [_; 8] = std::array::from_fn(|way| match Axis::ALL[way / 2] {
            axis if way % 2 == 0 => axis,
            axis => axis.reversed(),
        });
        let moving: [[u64; CORE]; 8] = movers(self, ways, &mut column, &mut scratch);
        let known = block::span(2 * PERIOD as u32, (2 * PERIOD + CORE) as u32);
        let count = |among: &[u64; CORE]| {
            let live = among.iter().zip(&column.0).map(|(among, row)| among & row & known);
            live.map(|row| u64::from(row.count_ones())).sum()
        };
        let moving = std::array::from_fn(|axis| [0, 1].map(|way| count(&moving[2 * axis + way])));
        Traffic { cells: count(&[!0; _]), moving }
    }
}

/// Steps the square in `column` until only its middle `ROWS` are left. Returns for each of the
/// `ways` the cells of those rows that a ship going that way would explain: those that were alive
/// one step back along it a period ago, two steps back two periods ago, and so on.
#[inline(always)]
fn movers<const WAYS: usize, const ROWS: usize>(
    kernel: &Kernel,
    ways: [Axis; WAYS],
    Column(rows): &mut Column,
    scratch: &mut Scratch,
) -> [[u64; ROWS]; WAYS] {
    let mut movers = [[!0; ROWS]; WAYS];
    for periods_left in (1..=(block::SIDE - ROWS) / 2 / PERIOD).rev() {
        let margin = PERIOD * periods_left;
        for (Axis { dx, dy }, middle) in ways.into_iter().zip(&mut movers) {
            let behind = &rows[(margin as i32 - dy * periods_left as i32) as usize..][..ROWS];
            for (movers, &row) in middle.iter_mut().zip(behind) {
                *movers &= moved(row, dx * periods_left as i32);
            }
        }
        kernel.step(rows, ROWS + 2 * margin, 0..PERIOD, scratch);
    }
    movers
}

/// A row moved east by `cells`, or west if that is negative.
#[inline(always)]
fn moved(row: u64, cells: i32) -> u64 {
    row << cells.max(0) >> (-cells).max(0)
}

#[inline(always)]
fn rows_of(square: Id, store: &Store<WORDS>) -> Block {
    let mut rows = block::EMPTY;
    unpack(store, store.children(square), &mut rows);
    rows
}

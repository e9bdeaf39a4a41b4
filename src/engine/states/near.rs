//! Rules of many states on the nearest neighbours.
//!
//! A row is 64 bytes, so that comparing it with a state gives one `u64` of bits. Generations, History
//! and Super pass those bits to the two-state kernel, and spread its answer back over the bytes. A
//! tree is walked a cell at a time, and the bits say which cells can be skipped.

use std::sync::Arc;

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

use super::Scratch;
use crate::engine::kernel::{Kernel, SLACK};
use crate::pattern::block;
use crate::rule::{Marking, Neighbourhood, RuleTree};

pub(in crate::engine) const ROW: usize = 64;
pub(in crate::engine) type Row = [u8; ROW];

pub(super) enum NearKernel {
    /// Generations, with its number of states modulo 256.
    Fading(Kernel, u8),
    Marked(Kernel, Neighbourhood, Marking),
    Tree(Arc<RuleTree>),
}

impl NearKernel {
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        rows: &mut [Row],
        generations: usize,
        wanted: u64,
        scratch: &mut Scratch,
    ) {
        scratch.bits.iter_mut().for_each(|bits| bits.resize(rows.len() + SLACK, 0));
        match self {
            Self::Fading(kernel, states) => fade(simd, kernel, *states, rows, generations, scratch),
            Self::Marked(kernel, neighbourhood, marking) => {
                for done in 0..generations {
                    let count = rows.len() - 2 * done;
                    mark(simd, kernel, (*neighbourhood, *marking), &mut rows[..count], scratch);
                }
            }
            Self::Tree(tree) => match tree.inputs.len() {
                3 => walk::<S, 3>(simd, tree, rows, generations, wanted, &mut scratch.bits[0]),
                5 => walk::<S, 5>(simd, tree, rows, generations, wanted, &mut scratch.bits[0]),
                7 => walk::<S, 7>(simd, tree, rows, generations, wanted, &mut scratch.bits[0]),
                _ => walk::<S, 9>(simd, tree, rows, generations, wanted, &mut scratch.bits[0]),
            },
        }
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

#[inline(always)]
fn fade<S: Simd>(
    simd: S,
    kernel: &Kernel,
    states: u8,
    rows: &mut [Row],
    generations: usize,
    scratch: &mut Scratch,
) {
    let Scratch { bits: [firing, _], circuit, .. } = scratch;
    let (zero, one, end) =
        (u8x64::splat(simd, 0), u8x64::splat(simd, 1), u8x64::splat(simd, states));
    for (bits, row) in firing.iter_mut().zip(&*rows) {
        *bits = load(simd, row).simd_eq(one).to_bitmask();
    }
    for done in 1..=generations {
        let count = rows.len() - 2 * done;
        kernel.step(simd, 0, firing, count, circuit);
        for y in 0..count {
            let old = load(simd, &rows[y + 1]);
            let is_alive = old.min(one);
            // A fading cell is not born again, whatever its neighbours.
            let fires = mask8x64::from_bitmask(simd, firing[y]) & old.simd_eq(is_alive);
            let older = old + is_alive;
            fires.select(one, older.simd_eq(end).select(zero, older)).store_slice(&mut rows[y]);
            firing[y] = fires.to_bitmask();
        }
    }
}

/// One generation. Most cells are on, off or envelope, with only such neighbours, and go together.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    kernel: &Kernel,
    (neighbourhood, marking): (Neighbourhood, Marking),
    rows: &mut [Row],
    scratch: &mut Scratch,
) {
    let Scratch { bits: [on, marked], circuit, .. } = scratch;
    let (one, two) = (u8x64::splat(simd, 1), u8x64::splat(simd, 2));
    for (y, row) in rows.iter().enumerate() {
        let row = load(simd, row);
        (on[y], marked[y]) = ((row & one).simd_eq(one).to_bitmask(), row.simd_gt(two).to_bitmask());
    }
    kernel.step(simd, 0, on, rows.len() - 2, circuit);
    for y in 0..rows.len() - 2 {
        let (was_alive, mut new) = (load(simd, &rows[y + 1]).min(one), [0; ROW]);
        mask8x64::from_bitmask(simd, on[y])
            .select(one, was_alive + was_alive)
            .store_slice(&mut new);
        let near_marks = widened(marked[y] | marked[y + 1] | marked[y + 2]);
        for x in block::ones((marked[y + 1] | near_marks & on[y]) & block::span(1, 63)) {
            let neighbours = neighbourhood
                .offsets()
                .map(|it| rows[(y as i128 + 1 + it.y) as usize][(x as i128 + it.x) as usize]);
            let around = neighbours.fold(0, |all, state| all | 1 << (state % 32));
            new[x] = marking.next(rows[y + 1][x], on[y] >> x & 1 == 1, around);
        }
        rows[y] = new;
    }
}

/// A cell is looked up only if something near it is `stirred`: at first by not being empty, and from
/// then on by having just changed.
#[inline(always)]
fn walk<S: Simd, const INPUTS: usize>(
    simd: S,
    tree: &RuleTree,
    rows: &mut [Row],
    generations: usize,
    wanted: u64,
    stirred: &mut [u64],
) {
    // Where each input lies in three rows, from the cell above and left of the one in hand.
    let places: [u8; INPUTS] = std::array::from_fn(|it| {
        ((tree.inputs[it].y + 1) * ROW as i128 + tree.inputs[it].x + 1) as u8
    });
    for (bits, row) in stirred.iter_mut().zip(&*rows) {
        *bits = !load(simd, row).simd_eq(u8x64::splat(simd, 0)).to_bitmask();
    }
    for done in 1..=generations {
        let columns =
            (done..generations).fold(wanted, |columns, _| widened(columns)) & block::span(1, 63);
        for y in 0..rows.len() - 2 * done {
            let (three, mut new) = (rows[y..y + 3].as_flattened(), rows[y + 1]);
            for x in block::ones(widened(stirred[y] | stirred[y + 1] | stirred[y + 2]) & columns) {
                let descend = |node: u32, &place: &u8| {
                    tree.entries[node as usize + usize::from(three[x - 1 + usize::from(place)])]
                };
                new[x] = places.iter().fold(tree.root, descend) as u8;
            }
            stirred[y] = !load(simd, &new).simd_eq(load(simd, &rows[y + 1])).to_bitmask();
            rows[y] = new;
        }
    }
}

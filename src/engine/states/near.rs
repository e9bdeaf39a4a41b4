//! Rules of many states on the nearest neighbours.
//!
//! A row is 64 bytes, so that comparing it with a state gives one `u64` of bits. Generations, History
//! and Super pass those bits to the two-state kernel, and spread its answer back over the bytes. A
//! tree is walked a cell at a time, and the bits say which cells can be skipped.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};

use super::fade::fade;
use super::walk::{LookupKernel, Window};
use super::{ROW, Row, Scratch, load, widened};
use crate::engine::kernel::{Kernel, SLACK};
use crate::pattern::block;
use crate::rule::{Marking, Neighbourhood};

pub(super) enum NearKernel {
    /// Generations, with the number of its states that are fading: all but dead and firing.
    Fading(Kernel, u8),
    Marked(Kernel, Neighbourhood, Marking),
    Custom(LookupKernel),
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
            Self::Fading(kernel, fading) => fade(simd, kernel, *fading, rows, generations, scratch),
            Self::Marked(kernel, neighbourhood, marking) => {
                for done in 0..generations {
                    let count = rows.len() - 2 * done;
                    mark(simd, kernel, (*neighbourhood, *marking), &mut rows[..count], scratch);
                }
            }
            Self::Custom(kernel) => {
                scratch.rows.resize(rows.len(), [0; ROW]);
                let (stirred, before) = (&mut scratch.bits[0], &mut scratch.rows);
                kernel.step(simd, Window { rows, generations, wanted, stirred, before });
            }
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
    kernel.step(on, rows.len(), 0..1, circuit);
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

//! Generations rules, in which a cell that stops firing fades through the later states and dies.
//!
//! A cell's state says only how long ago it last fired. So a pass keeps a bit for each cell that fires
//! in each of its generations, and writes the bytes once, at the end.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};

use super::{Row, Scratch, load};
use crate::engine::kernel::{Kernel, SLACK};

/// Steps `rows` in a rule whose cells take `fading` generations to fade.
#[inline(always)]
pub(super) fn fade<S: Simd>(
    simd: S,
    kernel: &Kernel,
    fading: u8,
    rows: &mut [Row],
    generations: usize,
    Scratch { firing, circuit, .. }: &mut Scratch,
) {
    let (fading, stride) = (usize::from(fading), rows.len() + SLACK);
    firing.resize((generations + 1) * stride, 0);
    let firing = &mut firing[..];
    // Where a generation's bits have this row of the window. Each moves up by one from the last.
    let place = |generation: usize, y: usize| generation * stride + y - generation;

    for (bits, row) in firing.iter_mut().zip(&*rows) {
        *bits = load(simd, row).simd_eq(u8x64::splat(simd, 1)).to_bitmask();
    }
    for now in 0..generations {
        let (top, count) = (now + 1, rows.len() - 2 * (now + 1));
        let (past, next) = firing.split_at_mut((now + 1) * stride);
        next[..count + 2].copy_from_slice(&past[place(now, now)..][..count + 2]);
        kernel.step(next, count + 2, 0..1, circuit);

        // A fading cell is not born again. It last fired either before the pass or during it.
        let next = &mut next[..count];
        if now < fading {
            for (bits, row) in next.iter_mut().zip(&rows[top..]) {
                *bits &= !is_among(simd, load(simd, row), 2, fading - now).to_bitmask();
            }
        }
        for then in now.saturating_sub(fading)..now {
            let pairs = past[place(then, top)..].iter().zip(&past[place(now, top)..]);
            for (bits, (fired, fires)) in next.iter_mut().zip(pairs) {
                *bits &= !fired | fires;
            }
        }
    }

    // Cells from before the pass grow older, and those that fired in it start again from state 1.
    let (lasting, recent) = ((fading + 1).saturating_sub(generations), generations.min(fading + 1));
    let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let (elapsed, oldest) =
        (u8x64::splat(simd, generations as u8), u8x64::splat(simd, recent as u8));
    for y in generations..rows.len() - generations {
        let old = load(simd, &rows[y]);
        let (mut new, mut state) = (zero, oldest);
        if lasting > 0 {
            new = is_among(simd, old, 1, lasting).select(old + elapsed, zero);
        }
        for then in generations + 1 - recent..generations + 1 {
            new = mask8x64::from_bitmask(simd, firing[place(then, y)]).select(state, new);
            state -= one;
        }
        new.store_slice(&mut rows[y - generations]);
    }
}

/// Which cells are in one of the `count` states from `first` on.
#[inline(always)]
fn is_among<S: Simd>(simd: S, cells: u8x64<S>, first: u8, count: usize) -> mask8x64<S> {
    (cells - u8x64::splat(simd, first)).simd_lt(u8x64::splat(simd, count as u8))
}

//! Taking a tile's own cells out of its window, and seeing where they have changed.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};

use super::sources::side;
use crate::engine::states::TileShape;
use crate::pattern::block;

/// Copies a tile's own cells, which are this many across and down, from the first rows of `window`
/// to `new`, with zeros around them. Returns the [`side`]s in which they differ from `old`.
#[inline(always)]
pub(super) fn take_middle<S: Simd>(
    simd: S,
    window: &[u8],
    (width, height): (usize, usize),
    old: &[u8],
    new: &mut [u8],
    shape: TileShape,
) -> u8 {
    let (parts, (across, down), zero) = (shape.stride() / 64, shape.halo, u8x64::splat(simd, 0));
    new[height * shape.stride()..].fill(0);
    let (window, old, new) =
        (window.as_chunks::<64>().0, old.as_chunks::<64>().0, new.as_chunks_mut::<64>().0);
    let mut sides = 0;
    for part in 0..parts {
        let columns = |from: usize, to: usize| {
            let [from, to] = [from, to].map(|it| it.saturating_sub(64 * part).min(64) as u32);
            if from < to { block::span(from, to) } else { 0 }
        };
        let is_own = mask8x64::from_bitmask(simd, columns(across, across + width));
        let bands = [
            (0, down, side::NORTH),
            (down, shape.height - down, 0),
            (shape.height - down, shape.height, side::SOUTH),
        ];
        for (top, bottom, band) in bands {
            let mut differences = zero;
            for at in (top..bottom.min(height)).map(|y| y * parts + part) {
                let cells = is_own.select(u8x64::from_slice(simd, &window[at]), zero);
                differences |= cells ^ u8x64::from_slice(simd, &old[at]);
                cells.store_slice(&mut new[at]);
            }
            let changed = !differences.simd_eq(zero).to_bitmask();
            let (west, east) = (columns(0, 2 * across), columns(shape.width, shape.stride()));
            for (columns, side) in [(!0, side::ANY | band), (west, side::WEST), (east, side::EAST)]
            {
                sides |= if changed & columns != 0 { side } else { 0 };
            }
        }
    }
    sides
}

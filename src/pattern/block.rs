//! Small bitmaps: one `u64` a row, with bit 0 as the westmost cell.

use crate::geometry::{Point, Rect};

/// A block's side is `2^LEVEL` cells.
pub(crate) const LEVEL: u32 = 6;
pub(crate) const SIDE: usize = 1 << LEVEL;

/// A square of 64 by 64 cells.
pub(crate) type Block = [u64; SIDE];

pub(crate) const EMPTY: Block = [0; SIDE];

/// The bits `from..to`, where both are at most 64.
pub(crate) fn span(from: u32, to: u32) -> u64 {
    (!0u64).unbounded_shl(from) & !(!0u64).unbounded_shl(to)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// Every subset of these bits, from all of them down to none.
pub(crate) fn subsets(bits: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), move |part| Some(part.checked_sub(1)? & bits))
}

#[inline(always)]
pub(crate) fn count(rows: &[u64]) -> u64 {
    rows.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// The box around the live cells, from the bitmap's corner.
pub(crate) fn bounds(rows: &[u64]) -> Option<Rect> {
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows[top..=bottom].iter().fold(0, |all, row| all | row);
    let first = Point::new(columns.trailing_zeros().into(), top as i128);
    Some(Rect::spanning(first, Point::new(columns.ilog2().into(), bottom as i128)))
}

/// The live cells of a bitmap that starts at `corner`.
pub(crate) fn points(corner: Point, rows: &[u64]) -> impl Iterator<Item = Point> + '_ {
    let rows = rows.iter().enumerate();
    rows.flat_map(move |(y, &row)| ones(row).map(move |x| corner.offset(x as i128, y as i128)))
}

/// The block at `(x, y)` of the square made of four blocks: NW, NE, SW and SE.
pub(crate) fn window(quad: [&Block; 4], x: u32, y: usize) -> Block {
    std::array::from_fn(|row| {
        let (half, row) = (2 * ((row + y) / SIDE), (row + y) % SIDE);
        quad[half][row] >> x | quad[half + 1][row].unbounded_shl(64 - x)
    })
}

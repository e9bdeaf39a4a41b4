//! The dish as the search for escaped gliders sees it.

use super::{BAND, Dish, HALO, OWN_COLUMNS, WIDTH, index};
use crate::engine::glider::Heading;
use crate::engine::lifting::{Front, SQUARE_SIDE, Square};
use crate::geometry::Point;
use crate::pattern::block;

pub(super) struct DishFront<'a> {
    pub dish: &'a mut Dish,
    pub heading: Heading,
    /// A bit for each strip that may have cells.
    pub strips: u64,
}

impl Front for DishFront<'_> {
    /// Strips and bands are taken from the front, and each only if a cell of it could lead.
    fn leader(&mut self) -> Option<Point> {
        let (east, south) = (self.heading.0.x as i32, self.heading.0.y as i32);
        let mut best = (i32::MIN, 0);
        for strip in from_front(self.strips, east) {
            let left = (strip * WIDTH) as i32;
            for band in from_front(self.dish.occupied[strip], south) {
                let top = (BAND * band) as i32;
                if east * (left + WIDTH as i32 * east.max(0))
                    + south * (top + BAND as i32 * south.max(0))
                    <= best.0
                {
                    break;
                }
                for (y, row) in (top..).zip(&self.dish.even[index(strip, BAND * band)..][..BAND]) {
                    let row = row & OWN_COLUMNS;
                    let bit = if east > 0 {
                        31 - row.leading_zeros() as i32
                    } else {
                        row.trailing_zeros() as i32
                    };
                    let progress = if row == 0 {
                        i32::MIN
                    } else {
                        east * (left + bit - HALO as i32) + south * y
                    };
                    best = if progress > best.0 { (progress, y) } else { best };
                }
            }
        }
        let (progress, y) = best;
        (progress > i32::MIN).then(|| Point::new((east * (progress - south * y)).into(), y.into()))
    }

    fn square(&self, corner: Point) -> Square {
        let (strip, x) = (corner.x as usize / WIDTH, corner.x as usize % WIDTH);
        let rows = |strip| &self.dish.even[index(strip, corner.y as usize)..][..SQUARE_SIDE];
        let (west, east) = (rows(strip), rows(strip + 1));
        std::array::from_fn(|y| {
            (u64::from(west[y]) | u64::from(east[y]) << WIDTH) >> (x + HALO)
                & block::span(0, SQUARE_SIDE as u32)
        })
    }

    fn flip(&mut self, cells: &[Point]) {
        cells.iter().for_each(|cell| self.dish.flip_row(cell.x as usize, cell.y as usize, 1));
    }
}

/// The bits that are set: the highest first if `way` is positive, and else the lowest.
fn from_front(mut bits: u64, way: i32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = if way > 0 {
            bits.checked_ilog2()?
        } else {
            std::num::NonZero::new(bits)?.trailing_zeros()
        };
        bits ^= 1 << bit;
        Some(bit as usize)
    })
}

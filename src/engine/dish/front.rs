//! The dish as the search for escaped gliders sees it.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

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

impl DishFront<'_> {
    /// Strips and bands are taken from the front, and each only if a cell of it could lead.
    #[inline(always)]
    fn foremost_cell(&self) -> Option<Point> {
        let (east, south) = (self.heading.0.x as i32, self.heading.0.y as i32);
        let (mut lead, mut leader_y) = (i32::MIN, 0);
        for strip in from_front(self.strips, east) {
            let left = (strip * WIDTH) as i32;
            for band in from_front(self.dish.occupied[strip], south) {
                let top = (BAND * band) as i32;
                let corner = (left + WIDTH as i32 * east.max(0), top + BAND as i32 * south.max(0));
                if east * corner.0 + south * corner.1 <= lead {
                    break;
                }
                for (y, row) in (top..).zip(&self.dish.even[index(strip, BAND * band)..][..BAND]) {
                    let row = row & OWN_COLUMNS;
                    let bit = if east > 0 {
                        31 - row.leading_zeros() as i32
                    } else {
                        row.trailing_zeros() as i32
                    };
                    let progress = east * (left + bit - HALO as i32) + south * y;
                    let leads = (row != 0) & (progress > lead);
                    (lead, leader_y) = select_unpredictable(leads, (progress, y), (lead, leader_y));
                }
            }
        }
        let x = (lead > i32::MIN).then(|| east * (lead - south * leader_y))?;
        Some(Point::new(x.into(), leader_y.into()))
    }
}

impl Front for DishFront<'_> {
    fn leader(&mut self) -> Option<Point> {
        // The newer instruction sets find a word's last bit far more quickly.
        dispatch!(self.dish.simd, _simd => self.foremost_cell())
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
#[inline(always)]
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

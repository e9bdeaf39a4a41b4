//! A dish in which one small soup after another runs in Life, with as little work as can be.
//!
//! The tile engine must suit any board. Here the board is fixed and flat, so there is nothing to look
//! up or to allocate, and that makes finer pieces worth their while. It is cut into upright *strips* of
//! 28 cells. A strip's row is a `u32`, with copies of two of each neighbour's cells at its ends, so a
//! *pass* goes two generations on. A *band* is eight rows of a strip, which is one vector. As on the
//! tiles, a band sleeps if the last pass changed nothing near it.

mod front;
mod pass;

use fearless_simd::{Level, dispatch};
use front::DishFront;

use super::glider::Heading;
use super::lifting::lift;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, block};

const HALO: usize = 2;
const WIDTH: usize = 32 - 2 * HALO;
const OWN_COLUMNS: u32 = ((1 << WIDTH) - 1) << HALO;
const STRIPS: usize = 24;
const BAND: usize = 8;
const BANDS: usize = 64;

/// Rows from one strip to the next. The spare band keeps strips from competing for the same lines
/// of the cache.
const STRIDE: usize = (BANDS + 1) * BAND;

/// The dish has overflowed once a band is awake within two strips or bands of its rim.
const RIM_BANDS: u64 = 0b11 << (BANDS - 2) | 0b11;
const RIM_STRIPS: u32 = 0b11 << (STRIPS - 2) | 0b11;

/// The middle of a strip near the middle of the dish.
const MIDDLE: Point =
    Point::new((STRIPS / 2 * WIDTH + WIDTH / 2) as i128, (BANDS / 2 * BAND) as i128);

/// A band's rows, with the position of their bit 0.
pub(crate) type Bitmap = (Point, [u64; BAND]);

/// The cells have come too near the rim. They are still whole, but the dish must be filled before it
/// runs again.
pub(crate) struct Overflow;

pub(crate) struct Dish {
    simd: Level,
    /// The cells between passes, strip after strip.
    even: Box<[u32; STRIPS * STRIDE]>,
    /// The generation in the middle of a pass. It lies a row further down.
    odd: Box<[u32; STRIPS * STRIDE]>,
    /// For each strip, a bit for each band that the next pass must compute.
    awake: [u64; STRIPS],
    /// A bit for each strip that has such a band.
    awake_strips: u32,
    /// What `awake` was when the present pass began.
    in_pass: [u64; STRIPS],
    /// For each strip, the bands that may have cells of their own.
    occupied: [u64; STRIPS],
}

/// The index of a strip's row.
fn index(strip: usize, y: usize) -> usize {
    strip * STRIDE + y
}

impl Dish {
    /// The widest and the tallest soup.
    pub const MAX_SIDE: i128 = 128;

    pub fn new(simd: Level) -> Self {
        let blank = || Box::new([0; _]);
        Self {
            simd,
            even: blank(),
            odd: blank(),
            awake: [0; _],
            awake_strips: 0,
            in_pass: [0; _],
            occupied: [0; _],
        }
    }

    /// Empties the dish, and puts `cells` in its middle.
    pub fn fill(&mut self, cells: &Cells) -> Result<(), Overflow> {
        self.empty();
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        if bounds.width.max(bounds.height) > Self::MAX_SIDE {
            return Err(Overflow);
        }
        for (corner, rows) in cells.blocks() {
            let corner = corner - bounds.centre() + MIDDLE;
            for (y, &row) in (corner.y as usize..).zip(rows).filter(|(_, row)| **row != 0) {
                self.flip_row(corner.x as usize, y, row);
            }
        }
        for strip in 1..STRIPS - 1 {
            let near = self.occupied[strip - 1] | self.occupied[strip] | self.occupied[strip + 1];
            self.awake[strip] = near | near << 1 | near >> 1;
            self.awake_strips |= u32::from(near != 0) << strip;
        }
        Ok(())
    }

    fn empty(&mut self) {
        for strip in 1..STRIPS - 1 {
            // A band may hold only copies of its neighbours' cells.
            for band in block::ones(
                self.occupied[strip - 1] | self.occupied[strip] | self.occupied[strip + 1],
            ) {
                self.even[index(strip, BAND * band)..][..BAND].fill(0);
            }
        }
        (self.awake, self.awake_strips, self.occupied) = ([0; _], 0, [0; _]);
    }

    /// Flips up to 64 cells of a row, in every strip that has them or a copy of them. It wakes nothing.
    fn flip_row(&mut self, x: usize, y: usize, cells: u64) {
        let first = x / WIDTH - 1;
        let mut rest = u128::from(cells) << (x - first * WIDTH + HALO);
        for strip in first..STRIPS {
            self.even[index(strip, y)] ^= rest as u32;
            self.occupied[strip] |= u64::from(rest as u32 & OWN_COLUMNS != 0) << (y / BAND);
            rest >>= WIDTH;
            if rest == 0 {
                break;
            }
        }
    }

    /// Runs this many passes of two generations, or until it is at rest. On overflow it has gone fewer.
    pub fn run(&mut self, passes: u64) -> Result<(), Overflow> {
        dispatch!(self.simd, simd => {
            for _ in 0..passes {
                if self.is_at_rest() {
                    break;
                }
                self.pass(simd)?;
            }
            Ok(())
        })
    }

    /// Whether the last pass changed nothing, so that there are only still lifes and oscillators of
    /// period 2.
    pub fn is_at_rest(&self) -> bool {
        self.awake_strips == 0
    }

    /// Which bands are awake. If that keeps coming back, the soup has most likely settled.
    pub fn activity(&self) -> [u64; STRIPS] {
        self.awake
    }

    /// Takes away the gliders that nothing can catch any more, and says how many they were.
    pub fn lift_gliders(&mut self) -> u64 {
        self.forget_empty_bands();
        let strips = self
            .occupied
            .iter()
            .rev()
            .fold(0, |strips, &bands| strips << 1 | u64::from(bands != 0));
        let lifted = |heading| {
            lift(&mut DishFront { dish: self, heading, strips }, heading, 0, usize::MAX).0.len()
                as u64
        };
        Heading::ALL.into_iter().map(lifted).sum()
    }

    fn forget_empty_bands(&mut self) {
        for (strip, bands) in self.occupied.iter_mut().enumerate() {
            for band in block::ones(*bands) {
                let rows = &self.even[index(strip, BAND * band)..][..BAND];
                *bands ^=
                    u64::from(rows.iter().fold(0, |all, row| all | row) & OWN_COLUMNS == 0) << band;
            }
        }
    }

    /// A box around all the bitmaps of this generation and the next.
    pub fn area(&self) -> Rect {
        let is_occupied = |bands: &u64| *bands != 0;
        let (first, last) = (
            self.occupied.iter().position(is_occupied),
            self.occupied.iter().rposition(is_occupied),
        );
        let bands = self.occupied.iter().fold(1 << (BANDS / 2), |all, bands| all | bands);
        let corner = |strip: Option<usize>, band: u32| {
            Point::new((strip.unwrap_or(0) * WIDTH) as i128, i128::from(band) * BAND as i128)
        };
        Rect::spanning(
            corner(first, bands.trailing_zeros()),
            corner(last, bands.ilog2() + 2).offset(WIDTH as i128, 0),
        )
        .grown(HALO as i128)
    }

    /// The cells.
    pub fn bitmaps(&self) -> impl Iterator<Item = Bitmap> {
        bitmaps_of(&self.even[..], self.occupied, 0)
    }

    /// The cells a generation later, in bitmaps that may overlap.
    pub fn next_bitmaps(&mut self) -> impl Iterator<Item = Bitmap> {
        let bands = self.occupied.map(|bands| bands | bands << 1);
        dispatch!(self.simd, simd => {
            for (strip, &bands) in bands.iter().enumerate() {
                self.step_to_odd(simd, strip, bands);
            }
        });
        bitmaps_of(&self.odd[..], bands, 1)
    }
}

/// These bands of `rows`, which are so many generations into a pass. Each generation spoils a cell
/// at each end of a row.
fn bitmaps_of(rows: &[u32], bands: [u64; STRIPS], age: usize) -> impl Iterator<Item = Bitmap> {
    (0..STRIPS).flat_map(move |strip| {
        block::ones(bands[strip]).map(move |band| {
            let corner = Point::new((strip * WIDTH - HALO) as i128, (BAND * band - age) as i128);
            let rows = &rows[index(strip, BAND * band)..][..BAND];
            (
                corner,
                std::array::from_fn(|y| u64::from(rows[y] & u32::MAX << age & u32::MAX >> age)),
            )
        })
    })
}

#[cfg(test)]
mod tests;

//! Two generations of the bands that are awake.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u32x8};

use super::{BAND, Dish, HALO, OWN_COLUMNS, Overflow, RIM_BANDS, RIM_STRIPS, STRIDE, WIDTH, index};
use crate::pattern::block;

/// For each set of a band's rows that changed, the bands that this can reach: the one above,
/// itself, and the one below.
static REACHED: [u8; 1 << BAND] = {
    let (mut reached, mut rows) = ([0; _], 1);
    while rows < reached.len() {
        reached[rows] =
            (rows % (1 << HALO) != 0) as u8 | 0b010 | ((rows >> (BAND - HALO) != 0) as u8) << 2;
        rows += 1;
    }
    reached
};

impl Dish {
    #[inline(always)]
    pub(super) fn pass<S: Simd>(&mut self, simd: S) -> Result<(), Overflow> {
        let (strips, mut all_bands) = (self.awake_strips, 0);
        if strips & RIM_STRIPS != 0 {
            return Err(Overflow);
        }
        // Every strip must read its copies of its neighbours' cells before any of those changes.
        for strip in block::ones(strips.into()) {
            let bands = std::mem::take(&mut self.awake[strip]);
            self.step_to_odd(simd, strip, bands | bands << 1);
            self.in_pass[strip] = bands;
            all_bands |= bands;
        }
        if all_bands & RIM_BANDS != 0 {
            return Err(Overflow);
        }
        self.awake_strips = 0;
        for strip in block::ones(strips.into()) {
            self.step_to_even(simd, strip, self.in_pass[strip]);
        }
        Ok(())
    }

    /// Each band of `odd` starts a row above that of `even`, so two of them cover a band with the
    /// rows beside it.
    #[inline(always)]
    pub(super) fn step_to_odd<S: Simd>(&mut self, simd: S, strip: usize, bands: u64) {
        for band in block::ones(bands) {
            let first = index(strip, BAND * band);
            life(simd, &self.even[first - 2..][..BAND + 2])
                .store_slice(&mut self.odd[first..][..BAND]);
        }
    }

    #[inline(always)]
    fn step_to_even<S: Simd>(&mut self, simd: S, strip: usize, bands: u64) {
        let (mut own, mut west, mut east) = (0, 0, 0);
        for band in block::ones(bands) {
            let first = index(strip, BAND * band);
            let three_strips = &mut self.even[first - STRIDE..][..2 * STRIDE + BAND];
            let old = u32x8::from_slice(simd, &three_strips[STRIDE..][..BAND]);
            let change = (life(simd, &self.odd[first..][..BAND + 2]) ^ old) & OWN_COLUMNS;
            let (to_west, to_east) = (change << WIDTH as u32, change >> WIDTH as u32);
            for (start, change) in [(0, to_west), (STRIDE, change), (2 * STRIDE, to_east)] {
                let rows = &mut three_strips[start..][..BAND];
                (u32x8::from_slice(simd, rows) ^ change).store_slice(rows);
            }

            let reached = |change: u32x8<S>| {
                let unchanged_rows = change.simd_eq(u32x8::splat(simd, 0)).to_bitmask() as u8;
                u64::from(REACHED[usize::from(!unchanged_rows)]) << (band - 1)
            };
            own |= reached(change);
            west |= reached(to_west);
            east |= reached(to_east);
        }
        self.occupied[strip] |= bands;
        for (strip, bands) in [(strip - 1, west), (strip, own), (strip + 1, east)] {
            self.awake[strip] |= bands;
            self.awake_strips |= u32::from(bands != 0) << strip;
        }
    }
}

/// The next generation of all but the first and the last of ten rows. It is the kernel's adder
/// circuit, on narrower rows.
#[inline(always)]
fn life<S: Simd>(simd: S, rows: &[u32]) -> u32x8<S> {
    let load = |first: usize| u32x8::from_slice(simd, &rows[first..first + BAND]);
    let add = |a: u32x8<S>, b: u32x8<S>, c: u32x8<S>| (a ^ b ^ c, (a & b) | ((a ^ b) & c));
    let (above, centre, below) = (load(0), load(1), load(2));
    let (ones, twos) = add(above, below, centre);
    let (ones, carry) = add(ones << 1u32, ones >> 1u32, above ^ below);
    let (two, four) = add(twos << 1u32, twos >> 1u32, above & below);
    (two ^ carry) & !four & (ones | centre)
}

//! A tile to compute, and the record of what changed in it.

use super::shape::BANDS;

#[derive(Clone, Copy)]
pub(super) struct TileJob {
    pub tile: u32,
    pub bands: u32,
    /// Where its rows start in the column that the kernel steps.
    pub first_row: u16,
    pub change: ChangedBands,
}

/// The bands in which some cell changed: anywhere, and among the cells that each side borrows.
#[derive(Clone, Copy, Default)]
pub(super) struct ChangedBands {
    pub anywhere: u16,
    pub west: u16,
    pub east: u16,
}

impl ChangedBands {
    /// Builds the three masks from changes recorded for each byte of a row.
    ///
    /// Bit `b` of byte `i` of `low` is set if byte `i` changed in some row of band `b`. `high` is
    /// the same for bands 8 to 15. The only cells in a row's first byte are those that the west
    /// neighbour borrows, and likewise for the last byte and the east.
    #[inline(always)]
    pub fn from_bytes([low, high]: [u64; 2]) -> Self {
        let any_byte = |bytes: u64| bytes.to_le_bytes().into_iter().fold(0, |all, byte| all | byte);
        Self {
            anywhere: u16::from_le_bytes([any_byte(low), any_byte(high)]),
            west: u16::from_le_bytes([low as u8, high as u8]),
            east: u16::from_le_bytes([(low >> 56) as u8, (high >> 56) as u8]),
        }
    }
}

/// For each band, the `[low, high]` of [`ChangedBands::from_bytes`] if all its bytes changed.
pub(super) const BAND_BITS: [[u64; 2]; BANDS] = {
    let (mut bits, mut band) = ([[0; 2]; BANDS], 0);
    while band < BANDS {
        bits[band][band / 8] = 0x0101_0101_0101_0101 << (band % 8);
        band += 1;
    }
    bits
};

//! A small board as one flat bitmap, from which any 64 cells of a row can be taken at once.

use crate::geometry::{Point, Rect};

/// Blank cells on the left and the right, so that a row may be read from before the first cell or
/// past the last.
const MARGIN: i128 = 64;

#[derive(Default)]
pub(super) struct Canvas {
    corner: Point,
    words_per_row: usize,
    words: Vec<u64>,
}

impl Canvas {
    /// Makes it blank and as large as `area`, with `spare_rows` below that.
    pub fn clear(&mut self, area: Rect, spare_rows: usize) {
        self.corner = area.corner().offset(-MARGIN, 0);
        self.words_per_row = (area.width + 2 * MARGIN) as usize / 64 + 1;
        self.words.clear();
        self.words.resize(self.words_per_row * (area.height as usize + spare_rows), 0);
    }

    /// Adds rows whose bit 0 is at `corner`.
    pub fn add(&mut self, corner: Point, rows: &[u64]) {
        let Point { x, y } = corner - self.corner;
        let mut place = y as usize * self.words_per_row * 64 + x as usize;
        for &row in rows {
            let [low, high] = Self::halves(row, place);
            self.words[place / 64] |= low;
            self.words[place / 64 + 1] |= high;
            place = self.below(place, 1);
        }
    }

    /// The first live cell from the word of `place` on. A *place* is a cell's number, in reading order.
    pub fn first_from(&self, place: usize) -> Option<usize> {
        let word = place / 64 + self.words[place / 64..].iter().position(|&word| word != 0)?;
        Some(64 * word + self.words[word].trailing_zeros() as usize)
    }

    pub fn below(&self, place: usize, rows: usize) -> usize {
        place + 64 * self.words_per_row * rows
    }

    /// The 64 cells from `place` on.
    pub fn row(&self, place: usize) -> u64 {
        let both =
            u128::from(self.words[place / 64 + 1]) << 64 | u128::from(self.words[place / 64]);
        (both >> (place % 64)) as u64
    }

    pub fn erase(&mut self, place: usize, row: u64) {
        let [low, high] = Self::halves(row, place);
        self.words[place / 64] &= !low;
        self.words[place / 64 + 1] &= !high;
    }

    fn halves(row: u64, place: usize) -> [u64; 2] {
        let both = u128::from(row) << (place % 64);
        [both as u64, (both >> 64) as u64]
    }
}

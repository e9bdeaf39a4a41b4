//! A picture of indexed pixels, and the few things that are drawn straight onto one.

use std::io::Write;
use std::ops::Range;

use super::paint::{Paint, Palette};
use super::projection::Place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Each is a [`Paint`], in reading order.
    pub pixels: Vec<u8>,
}

/// The digits, as five rows of three bits, with the top left as the highest.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

impl Picture {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Paint::BACKGROUND.0; width * height] }
    }

    /// Outside the picture there is only background.
    pub fn at(&self, x: usize, y: usize) -> Paint {
        if x < self.width && y < self.height {
            Paint(self.pixels[y * self.width + x])
        } else {
            Paint::BACKGROUND
        }
    }

    /// Paints one pixel, if it is in the picture.
    pub fn set(&mut self, x: isize, y: isize, paint: Paint) {
        if (0..self.width as isize).contains(&x) && (0..self.height as isize).contains(&y) {
            self.pixels[y as usize * self.width + x as usize] = paint.0;
        }
    }

    /// The part of row `y` in these columns, or as much of it as there is.
    pub fn part_of_row(&self, y: usize, columns: Range<usize>) -> &[u8] {
        let row = self.pixels.get(y * self.width..(y + 1) * self.width).unwrap_or_default();
        &row[columns.start.min(row.len())..columns.end.min(row.len())]
    }

    pub fn has_lit_pixel(&self, columns: Range<usize>, rows: Range<usize>) -> bool {
        let greatest = |y| self.part_of_row(y, columns.clone()).iter().copied().max();
        rows.filter_map(greatest).any(|pixel| Paint(pixel).is_lit())
    }

    pub fn cropped(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let pixels = rows.clone().map(|y| self.part_of_row(y, columns.clone())).collect::<Vec<_>>();
        Self { width: columns.len(), height: rows.len(), pixels: pixels.concat() }
    }

    /// Fills the box between two places, or as much of it as is in the picture.
    pub fn fill(&mut self, (left, top): Place, (right, bottom): Place, paint: Paint) {
        let within = |value: f64, length: usize| (value.round() as usize).min(length);
        let (left, right) = (within(left, self.width), within(right, self.width));
        for y in within(top, self.height)..within(bottom, self.height) {
            self.pixels[y * self.width..][left..right.max(left)].fill(paint.0);
        }
    }

    /// A line `thickness` pixels wide. Its ends may be any distance outside the picture.
    pub fn line(&mut self, from: Place, to: Place, thickness: f64, paint: Paint) {
        let (dx, dy, half) = (to.0 - from.0, to.1 - from.1, thickness / 2.0);
        if dy.abs() < 0.5 {
            let (left, right) = (from.0.min(to.0), from.0.max(to.0));
            return self.fill((left - half, from.1 - half), (right + half, from.1 + half), paint);
        }
        let rows =
            (from.1.min(to.1) - half).round() as usize..(from.1.max(to.1) + half).round() as usize;
        for y in (rows.start..rows.end.min(self.height)).map(|y| y as f64) {
            let x_at = |y: f64| from.0 + dx * ((y - from.1) / dy).clamp(0.0, 1.0);
            let (a, b) = (x_at(y + 0.5 - half), x_at(y + 0.5 + half));
            self.fill((a.min(b) - half, y), (a.max(b) + half, y + 1.0), paint);
        }
    }

    /// The closed outline through these corners.
    pub fn outline(&mut self, corners: &[Place], thickness: f64, paint: Paint) {
        for (index, &corner) in corners.iter().enumerate() {
            self.line(corner, corners[(index + 1) % corners.len()], thickness, paint);
        }
    }

    /// A digit, about `height` pixels tall.
    pub fn digit(&mut self, digit: u32, centre: Place, height: f64, paint: Paint) {
        let unit = (height / 5.0).round().max(1.0);
        let (left, top) = ((centre.0 - 1.5 * unit).round(), (centre.1 - 2.5 * unit).round());
        for bit in (0..15).filter(|bit| DIGITS[digit as usize] >> (14 - bit) & 1 == 1) {
            let (x, y) = (left + f64::from(bit % 3) * unit, top + f64::from(bit / 3) * unit);
            self.fill((x, y), (x + unit, y + unit), paint);
        }
    }

    /// The width of a caption with the smallest digits.
    pub fn least_caption_width(number: u128) -> usize {
        4 * number.to_string().len() + 3
    }

    /// A number in the bottom left corner, on a patch of background.
    pub fn caption(&mut self, number: u128) {
        let (digits, bottom) = (number.to_string(), self.height as f64);
        let width = Self::least_caption_width(number);
        let widest = (self.width / width).max(1) as f64;
        let unit = (bottom / 160.0).round().max(2.0).min(widest);
        self.fill((0.0, bottom - 9.0 * unit), (width as f64 * unit, bottom), Paint::BACKGROUND);
        for (index, digit) in digits.bytes().enumerate() {
            let centre = ((4.0 * index as f64 + 3.5) * unit, bottom - 4.5 * unit);
            self.digit((digit - b'0').into(), centre, 5.0 * unit, Paint::FUTURE);
        }
    }

    /// Lays `other` on top, with its corner at this column and row.
    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        let width = other.width.min(self.width.saturating_sub(left));
        for y in 0..other.height.min(self.height.saturating_sub(top)) {
            let start = (top + y) * self.width + left.min(self.width);
            self.pixels[start..][..width].copy_from_slice(other.part_of_row(y, 0..width));
        }
    }

    /// A PNG made in haste, for the screen. The background may be left for the terminal to fill.
    pub fn quick_png(&self, palette: &Palette, is_transparent: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        let written = self.write_png(palette, &mut bytes, |encoder| {
            encoder.set_compression(png::Compression::Fast);
            // A cell is several rows alike, which this filter turns into zeros.
            encoder.set_filter(png::Filter::Up);
            if is_transparent {
                encoder.set_trns(&[0][..]);
            }
        });
        written.map_or(Vec::new(), |()| bytes)
    }

    /// Writes the picture as a PNG. `adjust` may change the encoder's settings first.
    pub fn write_png<W: Write>(
        &self,
        palette: &Palette,
        output: W,
        adjust: impl FnOnce(&mut png::Encoder<W>),
    ) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(output, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.bytes());
        adjust(&mut encoder);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()
    }
}

//! How many cells a column of the screen stands for.
//!
//! With pixels that can be any number. Text is crisp only at some, its *rungs*: those at which a
//! cell is a whole number of a character's parts, or a part is a whole number of cells.

use super::surface::{Graphics, Surface};

/// Cells to a column. Larger is further out.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Zoom(pub f64);

impl Zoom {
    const CLOSEST_PIXELS: Self = Self(1.0 / 8.0);
    /// The closest that fitting goes.
    pub const LARGE: Self = Self(1.0 / 4.0);
    /// Two columns a cell: the furthest at which a click on a character is exact.
    pub const EXACT: Self = Self(1.0 / 2.0);
    pub const HALF_BLOCKS: Self = Self(1.0);
    /// Shows the whole plane in a small window.
    const FURTHEST: Self = Self((1u128 << 117) as f64);

    /// The pixels of a picture that one character holds at this zoom, across and down.
    pub fn pixels_in_character(self, surface: Surface) -> (u16, u16) {
        let needs_fine_glyphs = self > Self::HALF_BLOCKS || (self > Self::EXACT && self.0 < 1.0);
        match surface.graphics {
            Graphics::Kitty | Graphics::Sixel | Graphics::Iterm => surface.character,
            Graphics::Octants | Graphics::Braille if needs_fine_glyphs => (2, 4),
            Graphics::Sextants if needs_fine_glyphs => (2, 3),
            _ => (1, 2),
        }
    }

    pub fn cells_a_pixel(self, surface: Surface) -> f64 {
        let cells = self.0 / f64::from(self.pixels_in_character(surface).0);
        // Dividing can leave a whole number a hair's breadth off, and much depends on 1 exactly.
        if (cells - cells.round()).abs() < 1e-9 && cells > 0.5 { cells.round() } else { cells }
    }

    /// The rungs of a text mode, from close to far. Keys skip those between the far powers of two,
    /// or crossing a large pattern would take twice as many.
    fn rungs(graphics: Graphics, for_keys: bool) -> impl DoubleEndedIterator<Item = Self> {
        let has_halves_only = matches!(graphics, Graphics::Blocks | Graphics::Ascii);
        // A large cell is a whole number of rows. Many fonts draw a half block a little short, which
        // would rule a line through a cell that ends in one.
        let close = [1.0 / 6.0, 1.0 / 4.0, 1.0 / 2.0, 2.0 / 3.0, 1.0].into_iter();
        let close = close.filter(move |&it| it != 2.0 / 3.0 || graphics == Graphics::Octants);
        let far = (1..=117).flat_map(|power| [0.75, 1.0].map(|share| (power, share)));
        let far = far.filter(move |&(power, share)| {
            share == 1.0 || (!for_keys && power > if has_halves_only { 1 } else { 2 })
        });
        close.chain(far.map(|(power, share)| share * 2f64.powi(power))).map(Self)
    }

    /// The closest zoom that is crisp on this surface and shows at least as much as this one.
    pub fn crisp(self, surface: Surface) -> Self {
        if !surface.has_pixels() {
            let mut rungs = Self::rungs(surface.graphics, false);
            return rungs.find(|rung| rung.0 >= self.0 * 0.999).unwrap_or(Self::FURTHEST);
        }
        // Below three pixels a cell, a whole number of them would waste too much of the window.
        let pixels = 1.0 / self.cells_a_pixel(surface);
        let pixels = if pixels >= 3.0 { (pixels + 1e-6).floor() } else { pixels };
        Self::of_pixels(pixels, surface)
    }

    fn of_pixels(pixels_a_cell: f64, surface: Surface) -> Self {
        let zoom = f64::from(surface.character.0) / pixels_a_cell;
        Self(zoom.clamp(Self::CLOSEST_PIXELS.0, Self::FURTHEST.0))
    }

    /// The next zoom in, or out. With pixels it differs by about `factor`, and in text by one rung.
    pub fn stepped(self, is_inward: bool, factor: f64, surface: Surface) -> Self {
        let mut rungs = Self::rungs(surface.graphics, true);
        let pixels = 1.0 / self.cells_a_pixel(surface);
        match (surface.has_pixels(), is_inward) {
            (false, true) => rungs.rfind(|&rung| rung < self).unwrap_or(self),
            (false, false) => rungs.find(|&rung| rung > self).unwrap_or(self),
            (true, true) if pixels * factor > 0.8 => Self::of_pixels(
                (pixels * factor).round().max((pixels + 1e-6).floor() + 1.0),
                surface,
            ),
            (true, true) => Self::of_pixels(pixels * factor, surface),
            (true, false) if pixels > 1.3 => Self::of_pixels(
                (pixels / factor).round().min((pixels - 1e-6).ceil() - 1.0).max(1.0),
                surface,
            ),
            (true, false) => Self::of_pixels(pixels / factor, surface),
        }
    }

    /// The width of a cell, in columns for text and otherwise in pixels: "2×", "1/48", "1/2^20".
    pub fn label(self, surface: Surface) -> String {
        let cells = if surface.has_pixels() { self.cells_a_pixel(surface) } else { self.0 };
        let short = |number: f64| {
            let digits = usize::from(number < 10.0 && (number - number.round()).abs() > 0.05);
            format!("{number:.digits$}")
        };
        match cells {
            ..=1.0 => format!("{}×", short(1.0 / cells)),
            ..10_000.0 => format!("1/{}", short(cells)),
            _ => format!("1/2^{}", short(cells.log2())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rung_of_text_is_crisp() {
        for graphics in Graphics::all().filter(|it| !it.has_pixels()) {
            for rung in Zoom::rungs(graphics, false) {
                let cells = rung.cells_a_pixel(Surface::text(graphics));
                let ratio = cells.max(1.0 / cells);
                assert!((ratio - ratio.round()).abs() < 1e-9, "{graphics} at {rung:?}");
            }
        }
    }

    #[test]
    fn steps_always_move_and_land_on_whole_pixels() {
        let surface = Surface { graphics: Graphics::Sixel, character: (9, 19) };
        for factor in [1.4, 2.0] {
            let mut zoom = Zoom(777.7);
            while zoom > Zoom::CLOSEST_PIXELS {
                let closer = zoom.stepped(true, factor, surface);
                assert!(closer < zoom && closer.stepped(false, factor, surface) > closer);
                let pixels = 1.0 / closer.cells_a_pixel(surface);
                assert!(pixels < 1.0 || (pixels - pixels.round()).abs() < 1e-6, "{pixels}");
                zoom = closer;
            }
        }
    }
}

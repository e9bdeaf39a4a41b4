//! The labels of a LifeViewer script, written on a picture in the built-in font.

use crate::pattern::{Cells, Label, lettering};
use crate::render::{Camera, Paint, Picture};

/// A label with its text already set in the font.
pub(super) struct LetteredLabel {
    pub label: Label,
    letters: Cells,
}

impl LetteredLabel {
    /// A character that the font lacks becomes a question mark.
    pub fn new(label: Label) -> Self {
        let known = |character: char| {
            if lettering(&character.to_string()).is_ok() { character } else { '?' }
        };
        let text = String::from_iter(label.lines.join("\n").chars().take(1000).map(known));
        Self { letters: lettering(&text).unwrap_or_default().at_origin(), label }
    }

    /// Writes the label around its cell, on a patch of background, and as far inside the picture as
    /// it needs.
    pub fn paint(&self, camera: &Camera, picture: &mut Picture) {
        let Some(size) = self.letters.bounds().filter(|_| camera.shows(self.label.cell)) else {
            return;
        };
        let unit = (picture.height as f64 / 360.0).round().max(1.0);
        let (width, height) = (size.width as f64 * unit, size.height as f64 * unit);
        let (x, y) = camera.projection().centre_of(self.label.cell);
        let start = |middle: f64, length: f64, room: usize| {
            (middle - length / 2.0).min(room as f64 - length - unit).max(unit).round()
        };
        let (left, top) = (start(x, width, picture.width), start(y, height, picture.height));
        picture.fill(
            (left - unit, top - unit),
            (left + width + unit, top + height + unit),
            Paint::BACKGROUND,
        );
        for dot in self.letters.points() {
            let (x, y) = (left + dot.x as f64 * unit, top + dot.y as f64 * unit);
            picture.fill((x, y), (x + unit, y + unit), Paint::ACCENT);
        }
    }
}

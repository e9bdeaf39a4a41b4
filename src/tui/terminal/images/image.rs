//! A picture, and all that is needed to put it on the screen.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::render::{Paint, Palette, Picture, Surface, pixel_span};

pub(crate) struct Image {
    pub picture: Picture,
    /// The characters that it fills.
    pub area: Rect,
    pub surface: Surface,
    pub palette: Palette,
}

impl Image {
    /// The columns and rows of the picture that some of its characters show.
    pub(super) fn pixels_of(&self, characters: Rect) -> (Range<usize>, Range<usize>) {
        let (Rect { x, y, width, height }, (across, down)) = (characters, self.surface.character);
        (pixel_span(x - self.area.x, width, across), pixel_span(y - self.area.y, height, down))
    }

    pub(super) fn paint_over(&mut self, characters: Rect, paint: Paint) {
        let (columns, rows) = self.pixels_of(characters);
        self.picture.fill(
            (columns.start as f64, rows.start as f64),
            (columns.end as f64, rows.end as f64),
            paint,
        );
    }
}

//! A picture with its place on the screen, and the way between its pixels and the characters.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::glyphs;
use super::styles::Styles;
use crate::geometry::Rect as Bounds;
use crate::pattern::Raster;
use crate::render::{Camera, Dots, Glow, Paint, Picture, UNDER_IMAGE, Zoom, paint, pixel_span};

pub(crate) struct Stage {
    pub area: Rect,
    pub camera: Camera,
    pub picture: Picture,
}

impl Stage {
    /// For a moment after a resize, the camera is of another size than the `room` for it.
    pub(super) fn new(dots: &Dots, camera: Camera, has_grid: bool, room: Rect) -> Self {
        let area = Rect { width: camera.columns, height: camera.rows, ..room }.intersection(room);
        let (across, down) = camera.pixels_in_character();
        let width = usize::from(area.width) * usize::from(across);
        let height = usize::from(area.height) * usize::from(down);
        let mut picture = paint(dots, &camera, has_grid);
        if (picture.width, picture.height) != (width, height) {
            picture = picture.cropped(0..width, 0..height);
        }
        Self { area, camera, picture }
    }

    /// What `draw` draws of `subject`, in the middle of `area` and as large as fits.
    pub(super) fn fitted(
        subject: Bounds,
        draw: impl FnOnce(&mut Raster),
        mut camera: Camera,
        area: Rect,
    ) -> Self {
        (camera.columns, camera.rows) = (area.width, area.height);
        let camera = camera.fitted(subject, Zoom::EXACT);
        let mut raster = Raster::new(camera.projection().viewport());
        draw(&mut raster);
        Self::new(&Dots::of(&Glow::of(raster), &camera, false), camera, false, area)
    }

    pub(super) fn has_pixels(&self) -> bool {
        self.camera.surface.has_pixels()
    }

    /// Writes the picture into the buffer as glyphs, or marks where its image will show.
    pub(super) fn show(&self, styles: &Styles, buffer: &mut Buffer) {
        if self.has_pixels() {
            self.area.positions().for_each(|at| _ = buffer[at].set_char(UNDER_IMAGE));
        } else {
            glyphs::encode(&self.picture, &self.camera, styles, self.area, buffer);
        }
    }

    /// The characters that show any of these cells.
    pub(super) fn characters_of(&self, cells: Bounds) -> Option<Rect> {
        self.characters(cells, f64::floor, f64::ceil)
    }

    /// The characters that show nothing but these cells.
    pub(super) fn characters_inside(&self, cells: Bounds) -> Option<Rect> {
        self.characters(cells, f64::ceil, f64::floor)
    }

    fn characters(
        &self,
        cells: Bounds,
        start: fn(f64) -> f64,
        end: fn(f64) -> f64,
    ) -> Option<Rect> {
        let ((left, top), (right, bottom)) = self.camera.projection().box_of(cells);
        let (across, down) = self.camera.pixels_in_character();
        let span = |from: f64, to: f64, size: u16, length: u16| {
            // Rounding first keeps an edge that is on a character's edge from spilling over it.
            let at = |pixel: f64| (pixel * 1024.0).round() / 1024.0 / f64::from(size);
            let (first, last) = (start(at(from)), end(at(to.max(from + 0.01))));
            ((first as u16).min(length), (last as u16).min(length))
        };
        let (left, right) = span(left, right, across, self.area.width);
        let (top, bottom) = span(top, bottom, down, self.area.height);
        let (x, y) = (self.area.x + left, self.area.y + top);
        (left < right && top < bottom).then(|| Rect::new(x, y, right - left, bottom - top))
    }

    /// Whether these characters show no cell, and so may be written over.
    pub(super) fn is_bare(&self, characters: Rect) -> bool {
        let (Rect { x, y, width, height }, (across, down)) =
            (characters.intersection(self.area), self.camera.pixels_in_character());
        let (x, y) = (x.saturating_sub(self.area.x), y.saturating_sub(self.area.y));
        !self.picture.has_lit_pixel(pixel_span(x, width, across), pixel_span(y, height, down))
    }

    pub(super) fn is_bare_at(&self, at: Position) -> bool {
        self.area.contains(at) && self.is_bare(Rect::new(at.x, at.y, 1, 1))
    }

    /// Whether every pixel of a character is lit, which leaves no room for a colour behind it.
    pub(super) fn is_solid_at(&self, at: Position) -> bool {
        let (across, down) = self.camera.pixels_in_character();
        let (left, top) =
            (usize::from((at.x - self.area.x) * across), usize::from((at.y - self.area.y) * down));
        let row = |y| self.picture.part_of_row(top + y, left..left + usize::from(across));
        (0..down.into()).flat_map(row).all(|&pixel| Paint(pixel).is_lit())
    }

    /// The paint of a character's first pixel.
    pub(super) fn paint_at(&self, at: Position) -> Paint {
        let (across, down) = self.camera.pixels_in_character();
        self.picture
            .at(((at.x - self.area.x) * across).into(), ((at.y - self.area.y) * down).into())
    }
}

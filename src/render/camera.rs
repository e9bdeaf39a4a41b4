//! Where the board is seen from.

use super::projection::{Place, Projection, in_cells, laid_out};
use super::surface::Surface;
use super::zoom::Zoom;
use crate::geometry::{Point, Rect};
use crate::pattern::TREE_CENTRE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The middle of the view: a cell, and how far across and down it.
    pub(super) centre: Point,
    pub(super) fraction: (f64, f64),
    pub zoom: Zoom,
    pub columns: u16,
    pub rows: u16,
    pub surface: Surface,
    /// Whether the rule is one for hexagons. Only pixels can show them.
    pub has_hexagonal_rule: bool,
}

impl Camera {
    pub fn new(columns: u16, rows: u16, surface: Surface) -> Self {
        Self {
            centre: Point::default(),
            fraction: (0.5, 0.5),
            zoom: Zoom::EXACT.crisp(surface),
            columns,
            rows,
            surface,
            has_hexagonal_rule: false,
        }
    }

    pub fn with_zoom(self, zoom: Zoom) -> Self {
        Self { zoom, ..self }
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn centre_on(&mut self, cell: Point) {
        (self.centre, self.fraction) = (cell.clamped(), (0.5, 0.5));
    }

    pub(super) fn centre_on_area(&mut self, area: Rect) {
        let half = |length: i128| (length % 2) as f64 / 2.0;
        (self.centre, self.fraction) =
            (area.centre().clamped(), (half(area.width), half(area.height)));
    }

    pub fn is_hexagonal(&self) -> bool {
        self.has_hexagonal_rule && self.surface.has_pixels()
    }

    pub fn pixels_in_character(&self) -> (u16, u16) {
        self.zoom.pixels_in_character(self.surface)
    }

    pub fn cells_a_pixel(&self) -> f64 {
        self.zoom.cells_a_pixel(self.surface)
    }

    /// Whether each cell has at least a pixel to itself.
    pub fn is_close(&self) -> bool {
        self.cells_a_pixel() <= 1.0
    }

    /// Whether cells are too small to draw one at a time.
    pub fn has_tiny_cells(&self) -> bool {
        self.zoom > Zoom::HALF_BLOCKS && (!self.surface.has_pixels() || self.cells_a_pixel() > 0.34)
    }

    /// Further out, a label would be larger than a crowd of objects.
    pub fn can_label(&self) -> bool {
        self.zoom <= Zoom(8.0)
    }

    /// The cells that one step of the cursor crosses: one, until that would be too little to see.
    pub fn stride(&self) -> i128 {
        let pixels =
            if self.surface.has_pixels() && self.cells_a_pixel() > 0.5 { 4.0 } else { 1.0 };
        ((pixels * self.cells_a_pixel()).round() as i128).max(1)
    }

    /// The width and height of the picture.
    pub(super) fn size(&self) -> (f64, f64) {
        let (across, down) = self.pixels_in_character();
        (f64::from(self.columns) * f64::from(across), f64::from(self.rows) * f64::from(down))
    }

    /// A dot is the power of two nearest to a pixel. In text it has to divide the pixel exactly.
    fn scale(&self) -> u32 {
        let power = self.cells_a_pixel().log2();
        let scale = match self.surface.has_pixels() {
            true => (power - 0.3).ceil(),
            false if power.fract() > 0.01 => power.floor() - 1.0,
            false => power,
        };
        scale.max(0.0) as u32
    }

    pub fn projection(&self) -> Projection {
        let (cells_a_pixel, scale, (width, height)) =
            (self.cells_a_pixel(), self.scale(), self.size());
        let coarse = (scale + 24).min(122);
        let rounded = |value: i128| (value + (1 << (coarse - 1))) >> coarse << coarse;
        let base = TREE_CENTRE.offset(rounded(self.centre.x), rounded(self.centre.y));
        let Point { x, y } = self.centre - base;
        let is_hexagonal = self.is_hexagonal();
        // The view moves by whole pixels, so that a moving picture does not shimmer. Text moves by
        // whole cells as well, so that cells stay on characters.
        let (fraction, unit) = match self.surface.has_pixels() {
            true => (self.fraction, cells_a_pixel),
            false => ((0.0, 0.0), cells_a_pixel.max(1.0)),
        };
        let (x, y) = laid_out((x as f64 + fraction.0, y as f64 + fraction.1), is_hexagonal);
        let edge = |centre: f64, pixels: f64| {
            let units = (pixels * cells_a_pixel / unit + 1e-6).floor();
            ((centre / unit + 1e-6).floor() - (units / 2.0).floor()) * unit
        };
        Projection {
            base,
            corner: (edge(x, width), edge(y, height)),
            cells_a_pixel,
            width: width as usize,
            height: height as usize,
            scale,
            is_hexagonal,
        }
    }

    /// The box around the cells in view.
    pub fn area(&self) -> Rect {
        self.projection().area()
    }

    pub fn shows(&self, cell: Point) -> bool {
        self.projection().shows(cell)
    }

    /// The place in the picture that a click on this character means.
    pub fn place_of_character(&self, column: i32, row: i32) -> Place {
        let (across, down) = self.pixels_in_character();
        // In text that is its first pixel, which for a close zoom is in the same cell as the rest.
        let middle =
            |size: u16| if self.surface.has_pixels() { f64::from(size) / 2.0 } else { 0.5 };
        let start = |index: i32, size: u16| f64::from(index) * f64::from(size) + middle(size);
        (start(column, across), start(row, down))
    }

    pub fn pan(&mut self, by: Point) {
        self.centre = (self.centre + by).clamped();
    }

    pub fn pan_by_pixels(&mut self, (x, y): (f64, f64)) {
        let cells = (x * self.cells_a_pixel(), y * self.cells_a_pixel());
        let (x, y) = in_cells(cells, self.is_hexagonal());
        if self.surface.has_pixels() {
            self.pan_by_cells((x, y));
        } else {
            self.pan_by_cells((x.round(), y.round()));
        }
    }

    pub(super) fn pan_by_cells(&mut self, (x, y): (f64, f64)) {
        const REACH: f64 = (1u128 << 122) as f64;
        let (x, y) = (x + self.fraction.0, y + self.fraction.1);
        self.fraction = (x - x.floor(), y - y.floor());
        let whole = |value: f64| value.floor().clamp(-REACH, REACH) as i128;
        self.pan(Point::new(whole(x), whole(y)));
    }

    /// Changes the zoom, and keeps `anchor` at the same place on the screen if it is in view.
    pub fn zoom_about(&mut self, zoom: Zoom, anchor: Point) {
        let (before, (width, height)) = (self.projection(), self.size());
        let (x, y) = before.centre_of(anchor);
        self.zoom = zoom;
        self.centre_on(anchor);
        if before.shows(anchor) {
            // A character may now hold another number of pixels.
            let (new_width, new_height) = self.size();
            let (now_x, now_y) = self.projection().centre_of(anchor);
            self.pan_by_pixels((now_x - x / width * new_width, now_y - y / height * new_height));
            self.reveal(Rect::square(anchor, 1), 0.0);
        }
    }

    /// Pans no further than it takes to bring `area` in view, `margin` rows from the edge.
    pub fn reveal(&mut self, area: Rect, margin: f64) {
        // A pan is worked out in floating point, which over a vast distance would miss.
        if self.centre.distance(area.centre()) as f64 > 1e12 * self.cells_a_pixel() {
            return self.centre_on_area(area);
        }
        let ((left, top), (right, bottom)) = self.projection().box_of(area);
        let (width, height) = self.size();
        let margin = margin * f64::from(self.pixels_in_character().1);
        // Text moves by whole cells, which may be several pixels.
        let unit =
            if self.surface.has_pixels() { 1.0 } else { (1.0 / self.cells_a_pixel()).max(1.0) };
        let shift = |start: f64, end: f64, length: f64| {
            let margin = margin.min((length - (end - start)) / 2.0).max(0.0);
            let shift = (start - margin).min(0.0) + (end + margin - length).max(0.0);
            shift.signum() * (shift.abs() / unit - 1e-3).ceil() * unit
        };
        let by = (shift(left, right, width), shift(top, bottom, height));
        if by != (0.0, 0.0) {
            self.pan_by_pixels(by);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::render::Graphics;
    use crate::testing::seeded;

    fn any_camera() -> impl Strategy<Value = Camera> {
        let graphics = prop::sample::select(Graphics::all().collect::<Vec<_>>());
        let place = prop_oneof![-99..99i128, -(1i128 << 119)..1i128 << 119];
        let power = prop_oneof![4 => -3.0..6.0f64, 1 => 6.0..118.0f64];
        (graphics, place.clone(), place, power, 20..200u16, 8..60u16, any::<bool>()).prop_map(
            |(graphics, x, y, power, columns, rows, has_hexagonal_rule)| {
                let surface = Surface { graphics, character: (9, 19) };
                let mut camera =
                    Camera { has_hexagonal_rule, ..Camera::new(columns, rows, surface) };
                camera.centre_on(Point::new(x, y));
                camera.with_zoom(Zoom(f64::exp2(power)).crisp(surface))
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_cell_is_found_where_it_is_drawn(camera in any_camera(), dx in -1..=1i128, dy in -1..=1i128) {
            let (projection, cell) = (camera.projection(), camera.centre.offset(dx, dy));
            prop_assert!(projection.shows(camera.centre) && projection.area().contains(camera.centre));
            let Point { x, y } = projection.cell_at(projection.centre_of(cell)) - cell;
            prop_assert!((x.abs().max(y.abs()) as f64) < camera.cells_a_pixel().max(1.0));
            let view = projection.viewport();
            prop_assert!(view.width * view.height <= 16 * projection.width * projection.height);
        }

        #[test]
        fn fitting_and_revealing_show_the_whole_area(
            camera in any_camera(),
            (width, height) in (1..5000i128, 1..5000i128),
            away in -900..900i128,
        ) {
            let area = Rect::new(camera.centre.offset(away, -away), width, height);
            let mut fitted = camera.fitted(area, Zoom::LARGE);
            prop_assert!(fitted.projection().shows_all_of(area));
            fitted.pan(Point::new(9 * away, away));
            fitted.reveal(Rect::square(area.corner(), 1), 1.0);
            prop_assert!(fitted.shows(area.corner()));
        }

        #[test]
        fn a_glide_ends_at_its_target(from in any_camera(), away in -99..99i128, is_inward: bool) {
            let mut target = from.with_zoom(from.zoom.stepped(is_inward, 2.0, from.surface));
            target.pan(Point::new(away, 0));
            let steps = std::iter::successors(Some(from), |camera| Some(camera.towards(&target, 0.2)));
            prop_assert!(steps.take(60).any(|camera| camera == target));
        }
    }
}

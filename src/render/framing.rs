//! Aiming a camera: fitting an area, keeping up with one, composing a scene, and gliding.

use super::camera::Camera;
use super::projection::laid_out;
use super::zoom::Zoom;
use crate::geometry::{Point, Rect};

impl Camera {
    /// The zoom at which `area` would take these shares of the view's width and height.
    fn zoom_for(&self, area: Rect, (across, down): (f64, f64)) -> Zoom {
        let (width, height) = (area.width as f64, area.height as f64);
        // A hexagonal area leans left, so its box is wider by what its last row slides.
        let (slide, height) = laid_out((0.0, height), self.is_hexagonal());
        let far = self.with_zoom(Zoom(f64::MAX));
        let (pixels_across, pixels_down) = far.pixels_in_character();
        let rows = f64::from(self.rows.max(1)) * f64::from(pixels_down) / f64::from(pixels_across);
        Zoom(
            ((width - slide) / (across * f64::from(self.columns.max(1))))
                .max(height / (down * rows)),
        )
    }

    /// Centred on `area`, and as close as shows all of it, but no closer than `closest`.
    pub fn fitted(mut self, area: Rect, closest: Zoom) -> Self {
        // Sextants are not square, so text starts closer than it needs to and tries each rung.
        let share = if self.surface.has_pixels() { 0.97 } else { 1.5 };
        self.zoom = Zoom(self.zoom_for(area, (share, share)).0.max(closest.0)).crisp(self.surface);
        self.centre_on_area(area);
        while !self.projection().shows_all_of(area) && self.columns.min(self.rows) > 0 {
            let further = Zoom(self.zoom.0 * 1.02).crisp(self.surface);
            if further <= self.zoom {
                break;
            }
            self.zoom = further;
        }
        self
    }

    /// Keeps `area` in view with as little movement as it can.
    pub fn track(&mut self, area: Rect, closest: Zoom) {
        let roomy = |percent: i128| {
            let (dx, dy) =
                (area.width / 20 * percent / 10 + 2, area.height / 20 * percent / 10 + 2);
            let roomy = Rect::new(
                area.corner().offset(-dx, -dy),
                area.width + 2 * dx,
                area.height + 2 * dy,
            );
            self.fitted(roomy, closest)
        };
        // With pixels a fit is snug, and the first cell that the pattern grows must not undo it.
        let least = if self.surface.has_pixels() {
            self.zoom_for(area, (0.99, 0.99))
        } else {
            roomy(0).zoom
        };
        // Each change of zoom leaves room to spare, or a pulsing pattern would pump the view.
        if least > self.zoom {
            *self = roomy(if self.surface.has_pixels() { 30 } else { 10 });
        } else if roomy(100).zoom < self.zoom {
            *self = roomy(50);
        } else {
            self.reveal(area, f64::from(self.rows) / 6.0);
        }
    }

    /// Keeps `area` well inside the view, and zooms only if it has to, and only out.
    pub fn keep_up_with(&mut self, area: Rect) {
        if self.fitted(area.grown(1), self.zoom).zoom.0 > self.zoom.0 * 1.001 {
            self.track(area.grown(1), self.zoom);
        }
        self.reveal(area, f64::from(self.rows) / 4.0);
    }

    /// Puts `subject` near the edge that is opposite to `heading`, so that what it sends that way
    /// crosses the view. On an axis where the heading is 0, it goes in the middle.
    pub fn composed(mut self, subject: Rect, heading: Point) -> Self {
        let share = |way: i128, with_stream: f64| if way == 0 { 0.9 } else { with_stream };
        let shares = (share(heading.x, 0.62), share(heading.y, 0.5));
        let zoom = Zoom(self.zoom_for(subject, shares).0.max(Zoom::LARGE.0)).crisp(self.surface);
        self = self.fitted(subject, zoom);
        let ((left, top), (right, bottom)) = self.projection().box_of(subject);
        let (width, height) = self.size();
        let margin = 0.07 * width.min(height);
        let shift = |way: i128, start: f64, end: f64, length: f64| match way {
            0 => 0.0,
            1.. => (start - margin).max(0.0),
            _ => (end + margin - length).min(0.0),
        };
        self.pan_by_pixels((
            shift(heading.x, left, right, width),
            shift(heading.y, top, bottom, height),
        ));
        self
    }

    /// This camera moved `share` of the way to `target`. Where a glide would show nothing of use,
    /// or has all but arrived, that is the target itself.
    pub fn towards(&self, target: &Self, share: f64) -> Self {
        let Point { x, y } = target.centre - self.centre;
        let x = x as f64 + target.fraction.0 - self.fraction.0;
        let y = y as f64 + target.fraction.1 - self.fraction.1;
        let (ratio, distance) = (target.zoom.0 / self.zoom.0, x.abs().max(y.abs()));
        let window =
            |camera: &Self| (camera.columns, camera.rows, camera.surface, camera.is_hexagonal());
        let is_near = distance < 0.7 * target.cells_a_pixel() && ratio.ln().abs() < 0.004;
        let is_far = distance > 3.0 * f64::from(self.columns) * self.zoom.0.max(target.zoom.0)
            || ratio.log2().abs() > 12.0;
        if is_near || is_far || !target.surface.has_pixels() || window(self) != window(target) {
            return *target;
        }
        // The centre keeps pace with the width of the view, so the point zoomed about stays still.
        let step = ratio.powf(share);
        let moved = if ratio.ln().abs() < 1e-6 { share } else { (1.0 - step) / (1.0 - ratio) };
        let mut next = self.with_zoom(Zoom(self.zoom.0 * step));
        next.pan_by_cells((x * moved, y * moved));
        next
    }
}

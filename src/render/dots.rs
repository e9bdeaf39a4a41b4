//! The paint of each dot in view: the board's own, and then whatever is laid over it.

use super::camera::Camera;
use super::glow::Glow;
use super::paint::Paint;
use super::projection::Projection;
use crate::geometry::{Point, Rect};
use crate::pattern::{Raster, Viewport};
use crate::rule::Rule;

pub(crate) struct Dots {
    pub view: Viewport,
    pub(super) paints: Vec<Paint>,
    /// The rule and the state of each dot, if the rule's icons are to be shown.
    pub(super) icons: Option<(Rule, Vec<u8>)>,
}

impl Dots {
    pub fn of(glow: &Glow, camera: &Camera, has_trails: bool) -> Self {
        let are_tiny = camera.surface.has_pixels() && camera.cells_a_pixel() > 0.4;
        Self { view: glow.raster.view, paints: glow.paints(has_trails, are_tiny), icons: None }
    }

    /// Shows the icons of `rule`, if it has any and the camera is close enough.
    pub fn with_icons(self, rule: &Rule, glow: &Glow, camera: &Camera) -> Self {
        let has_icons = rule.custom().is_some_and(|custom| !custom.icons.sets.is_empty())
            && !rule.is_hexagonal();
        let has_room = camera.surface.has_pixels()
            && 1.0 / camera.cells_a_pixel() >= super::icons::SMALLEST_CELL;
        Self {
            icons: (has_icons && has_room).then(|| (rule.clone(), glow.raster.states.clone())),
            ..self
        }
    }

    pub fn set(&mut self, cell: Point, paint: Paint) {
        self.change(cell, |_| paint);
    }

    pub fn change(&mut self, cell: Point, change: impl FnOnce(Paint) -> Paint) {
        if let Some(index) = self.view.index_of(self.view.dot_of(cell)) {
            self.paints[index] = change(self.paints[index]);
        }
    }

    /// Changes each dot, knowing whether it lies in `area`.
    pub fn repaint(&mut self, area: Rect, change: impl Fn(Paint, bool) -> Paint) {
        let (first, last) = (self.view.dot_of(area.corner()), self.view.dot_of(area.last()));
        let clamp = |dot: i128| dot.clamp(0, u32::MAX.into()) as usize;
        let (columns, rows) =
            (clamp(first.x)..clamp(last.x + 1), clamp(first.y)..clamp(last.y + 1));
        for (y, row) in self.paints.chunks_mut(self.view.width.max(1)).enumerate() {
            let inside = if rows.contains(&y) { columns.clone() } else { 0..0 };
            let (rest, after) = row.split_at_mut(inside.end.min(row.len()));
            let (before, inside) = rest.split_at_mut(inside.start.min(rest.len()));
            for (paints, is_inside) in [(before, false), (inside, true), (after, false)] {
                paints.iter_mut().for_each(|paint| *paint = change(*paint, is_inside));
            }
        }
    }

    /// Changes each dot, knowing whether `raster` has cells there.
    pub fn overlay(&mut self, raster: &Raster, change: impl Fn(Paint, bool) -> Paint) {
        for (index, paint) in self.paints.iter_mut().enumerate() {
            *paint = change(*paint, raster.is_lit(index));
        }
    }

    /// Where a picture's top left corner is among the dots, and how many dots a pixel is wide.
    pub(super) fn corner_and_step(&self, projection: &Projection) -> ((f64, f64), f64) {
        let first = self.view.area().corner() - projection.base;
        let ((column, row), side) =
            (projection.position_at((0.0, 0.0)), 2f64.powi(self.view.scale as i32));
        let corner = ((column - first.x as f64) / side, (row - first.y as f64) / side);
        (corner, projection.cells_a_pixel / side)
    }

    pub(super) fn row(&self, y: isize) -> Option<&[Paint]> {
        let y = usize::try_from(y).ok().filter(|&y| y < self.view.height)?;
        Some(&self.paints[y * self.view.width..][..self.view.width])
    }
}

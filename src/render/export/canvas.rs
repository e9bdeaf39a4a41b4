//! The size of an exported picture, and the camera for each of its frames.

use anyhow::{Result, ensure};

use super::renderer::Renderer;
use crate::geometry::{Point, Rect};
use crate::render::projection::laid_out;
use crate::render::{Camera, Surface, Zoom};

const MAX_SIDE: usize = 8192;
const LARGEST_DEFAULT_CELL: f64 = 24.0;
const MARGIN: i128 = 3;

/// A camera whose picture is `subject` and a margin, and no more.
pub(super) fn camera_for(
    subject: Rect,
    has_hexagonal_rule: bool,
    settings: &Renderer,
) -> Result<Camera> {
    let area =
        settings.crop.unwrap_or(subject.grown(MARGIN.max(subject.width.max(subject.height) / 40)));
    let (slide, height) = laid_out((0.0, area.height as f64), has_hexagonal_rule);
    let width = area.width as f64 - slide;
    let (most_x, most_y) =
        if settings.cell.is_some() { (MAX_SIDE, MAX_SIDE) } else { settings.fit };
    ensure!(most_x.max(most_y) <= MAX_SIDE, "a picture may be {MAX_SIDE} pixels on a side");
    let largest = (most_x as f64 / width).min(most_y as f64 / height);
    let fitting = if largest >= 1.0 { largest.floor().min(LARGEST_DEFAULT_CELL) } else { largest };
    let cell = settings.cell.map_or(fitting, f64::from);
    ensure!(
        cell <= largest,
        "at {cell} pixels a cell the picture would pass {MAX_SIDE} on a side; leave out --cell to fit it"
    );
    let pixels = |cells: f64| (cells * cell).round().max(1.0) as u16;
    let camera = Camera::new(pixels(width), pixels(height), Surface::FILE);
    let mut camera = Camera { zoom: Zoom(1.0 / cell), has_hexagonal_rule, ..camera };
    camera.centre_on_area(area);
    Ok(camera)
}

/// The camera for one of `frames`, over which it goes the whole of `travel`. It moves by pixels, so
/// that a spaceship glides.
pub(super) fn moved(mut camera: Camera, travel: Point, index: i128, frames: i128) -> Camera {
    let share = |cells: i128| (cells * index) as f64 / frames as f64;
    camera.pan_by_cells((share(travel.x), share(travel.y)));
    camera
}

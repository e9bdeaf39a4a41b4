//! Painting cells as hexagons, a pixel at a time.

use super::bitmap::Picture;
use super::dots::Dots;
use super::paint::Paint;
use super::projection::{HEXAGON_ROW, Projection, nearest_hexagon};
use super::zones::{Brush, Zone};

pub(super) fn paint(dots: &Dots, projection: &Projection, brush: &Brush, picture: &mut Picture) {
    let ((left, top), step) = dots.corner_and_step(projection);
    // These are shares of the way from a hexagon's centre to its edge, which is half its width.
    let gap = 1.0 - (brush.size / 24.0).max(1.0) / brush.size;
    let ring = gap - 2.0 * (brush.size / 9.0).max(1.0) / brush.size;
    let zone = |distance: f64| match distance {
        _ if distance > gap => Zone::Gap,
        _ if distance > ring => Zone::Ring,
        0.25.. => Zone::Body,
        _ => Zone::Core,
    };
    for (y, pixels) in picture.pixels.chunks_mut(picture.width).enumerate() {
        let down = (y as f64 + 0.5) * step / HEXAGON_ROW;
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let across = (x as f64 + 0.5) * step + down / 2.0;
            let ((column, row), distance) = nearest_hexagon(left + across, top + down);
            let paint = dots.row(row as isize).and_then(|row| row.get(column as usize));
            *pixel = brush.pixel(zone(distance), paint.copied().unwrap_or(Paint::BACKGROUND));
        }
    }
}

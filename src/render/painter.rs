//! The one painter: from dots to pixels, at any scale.

use std::ops::Range;

use super::bitmap::Picture;
use super::camera::Camera;
use super::dots::Dots;
use super::hexagons;
use super::paint::Paint;
use super::projection::{HEXAGON_ROW, Projection};
use super::zones::{Brush, Zone};

/// The dots that one column or row of pixels shows, and its zone in them.
#[derive(Clone, PartialEq)]
struct Strip {
    dots: Range<isize>,
    zone: Zone,
}

/// The strips of `count` pixels, of which the first starts at dot `start` and each is `step` wide.
fn strips(start: f64, step: f64, count: usize, zone: impl Fn(usize, usize) -> Zone) -> Vec<Strip> {
    let strip = |pixel: usize| {
        let at = |offset: f64| start + (pixel as f64 + offset) * step;
        // Where a pixel is wider than a dot, every dot still belongs to one, so none can vanish.
        let (first, end) = (at(0.0).round() as isize, at(1.0).round() as isize);
        if step > 1.0 + 1e-9 {
            return Strip { dots: first..end, zone: Zone::Whole };
        }
        let dot = at(0.5).floor();
        let first_pixel_of = |dot: f64| ((dot - start) / step - 0.5).ceil();
        let (begins, ends) = (first_pixel_of(dot), first_pixel_of(dot + 1.0));
        let zone = zone((pixel as f64 - begins) as usize, (ends - begins) as usize);
        Strip { dots: dot as isize..dot as isize + 1, zone }
    };
    (0..count).map(strip).collect()
}

pub(crate) fn paint(dots: &Dots, camera: &Camera, has_grid: bool) -> Picture {
    let (projection, brush) = (camera.projection(), Brush::new(camera, has_grid));
    let mut picture = Picture::new(projection.width, projection.height);
    if picture.pixels.is_empty() {
        return picture;
    }
    if projection.is_hexagonal && brush.size >= 5.0 {
        hexagons::paint(dots, &projection, &brush, &mut picture);
    } else {
        paint_squares(dots, &projection, &brush, &mut picture);
        super::icons::paint(dots, &projection, &mut picture);
    }
    picture
}

/// Hexagons too small to show their shape are squares in rows that slide.
fn paint_squares(dots: &Dots, projection: &Projection, brush: &Brush, picture: &mut Picture) {
    let ((left, top), step) = dots.corner_and_step(projection);
    let row_step = if projection.is_hexagonal { step / HEXAGON_ROW } else { step };
    let rows = strips(top, row_step, picture.height, |at, length| brush.zone_down(at, length));
    let width = picture.width;
    // Sliding rows start further and further along one long list of columns.
    let slide = |row: &Strip| match projection.is_hexagonal {
        true => ((row.dots.start as f64 + 0.5 - top) / 2.0 / step).max(0.0) as usize,
        false => 0,
    };
    let columns = strips(left, step, width + rows.last().map_or(0, slide), |at, length| {
        brush.zone(at, length)
    });
    // The line has a blank dot at its end, which stands for all that are out of view.
    let blank = dots.view.width;
    let index = |dot: isize| usize::try_from(dot).map_or(blank, |dot| dot.min(blank));
    // A pixel may take several dots. So the line is followed by copies of itself in which each dot
    // is the greatest of two, of three and so on, and every pixel is then one look-up.
    let (length, most) = (blank + 1, columns.iter().map(|it| it.dots.len()).max().unwrap_or(1));
    let sample = |Strip { dots, .. }: &Strip| match dots.start.max(0)..dots.end {
        seen if seen.is_empty() => blank as u32,
        seen => (index(seen.start) + (seen.len() - 1) * length) as u32,
    };
    let samples: Vec<u32> = columns.iter().map(sample).collect();
    let mut lines = vec![Paint::BACKGROUND; most * length];
    for (y, row) in rows.iter().enumerate() {
        if y > 0 && rows[y - 1] == *row {
            picture.pixels.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        let line = &mut lines[..length];
        line.fill(Paint::BACKGROUND);
        for source in row.dots.clone().filter_map(|y| dots.row(y)) {
            line.iter_mut().zip(source).for_each(|(paint, &other)| *paint = other.max(*paint));
        }
        let pixels = picture.pixels[y * width..][..width].iter_mut().zip(&samples[slide(row)..]);
        if brush.has_zones() {
            for ((pixel, &at), column) in pixels.zip(&columns[slide(row)..]) {
                *pixel = brush.pixel(row.zone.min(column.zone), line[at as usize]);
            }
        } else {
            // The busiest pictures come this way, so all but the look-up is done a line at a time.
            line.iter_mut().for_each(|paint| *paint = Brush::whole(*paint));
            fill_wider_lines(&mut lines, length);
            pixels.for_each(|(pixel, &at)| *pixel = lines[at as usize].0);
        }
    }
}

/// Makes each dot of each later line the greater of that dot and the next in the line before.
fn fill_wider_lines(lines: &mut [Paint], length: usize) {
    for start in (length..lines.len()).step_by(length) {
        let (before, wider) = lines[start - length..].split_at_mut(length);
        for ((paint, &left), &right) in wider.iter_mut().zip(&*before).zip(&before[1..]) {
            *paint = left.max(right);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Point;
    use crate::pattern::{Cells, Raster};
    use crate::render::{Glow, Graphics, Surface, Zoom};
    use crate::testing::{any_soup, seeded};

    fn picture_of(cells: &Cells, camera: &Camera) -> Picture {
        let mut raster = Raster::new(camera.projection().viewport());
        cells.draw(&mut raster);
        paint(&Dots::of(&Glow::of(raster), camera, true), camera, true)
    }

    fn camera(graphics: Graphics, has_hexagonal_rule: bool) -> Camera {
        let surface = Surface { graphics, character: (8, 16) };
        Camera { has_hexagonal_rule, ..Camera::new(40, 12, surface) }
    }

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn the_middle_of_a_cell_is_lit_exactly_if_it_is_alive(
            cells in any_soup(),
            graphics in prop::sample::select(&[Graphics::Kitty, Graphics::Octants, Graphics::Blocks][..]),
            zoom in 0.15..1.0,
            is_hexagonal: bool,
        ) {
            let mut camera = camera(graphics, is_hexagonal);
            camera.zoom = Zoom(zoom * if graphics.has_pixels() { 2.5 } else { 1.0 });
            camera.zoom = if graphics.has_pixels() { camera.zoom } else { camera.zoom.crisp(camera.surface) };
            camera.centre_on(cells.bounds().map(|it| it.centre()).unwrap_or_default());
            let (picture, projection) = (picture_of(&cells, &camera), camera.projection());
            for cell in projection.area().points().filter(|&cell| projection.shows(cell)) {
                let (x, y) = projection.centre_of(cell);
                let paint = picture.at((x - 0.01) as usize, (y - 0.01) as usize);
                prop_assert_eq!(paint.is_lit(), cells.get(cell), "{:?}", cell);
            }
        }

        #[test]
        fn a_lone_cell_shows_at_any_zoom(
            graphics in prop::sample::select(Graphics::all().collect::<Vec<_>>()),
            power in 0.0..100.0f64,
            (x, y) in (-999..999i128, -999..999i128),
            is_hexagonal: bool,
        ) {
            let mut camera = camera(graphics, is_hexagonal);
            camera.zoom = Zoom(power.exp2()).crisp(camera.surface);
            camera.centre_on(Point::new(x, y));
            let picture = picture_of(&Cells::from_iter([Point::new(x, y)]), &camera);
            prop_assert!(picture.pixels.iter().any(|&pixel| Paint(pixel).is_lit()));
        }
    }
}

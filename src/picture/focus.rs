//! Where the action is.

use crate::geometry::{Point, Rect};
use crate::pattern::{Raster, Viewport};
use crate::universe::Universe;

const SURVEY_DOTS: usize = 64;

/// Cells apart from the main body are ignored on each side, up to this share of the population.
const STRAY_SHARE: f32 = 0.2;

/// The box around the main body of cells, without the gliders that have left it behind.
pub(crate) fn focus(universe: &Universe, bounds: Rect) -> Rect {
    let mut area = bounds;
    // Each round sees finer detail, since the strays that it drops were what set the scale.
    for _ in 0..6 {
        if area.width.max(area.height) <= 48 {
            break;
        }
        let mut raster = Raster::new(Viewport::fitting(area, SURVEY_DOTS, SURVEY_DOTS));
        universe.draw(&mut raster);
        let (mut columns, mut rows) = ([0.0; SURVEY_DOTS], [0.0; SURVEY_DOTS]);
        for (index, density) in raster.density.iter().enumerate() {
            columns[index % SURVEY_DOTS] += density;
            rows[index / SURVEY_DOTS] += density;
        }
        let ((left, right), (top, bottom)) = (main_span(&columns), main_span(&rows));
        let last = raster.view.cell_of(Point::new(right, bottom)).offset(-1, -1);
        let body = Rect::spanning(raster.view.cell_of(Point::new(left, top)), last);
        let Some(body) = body.intersection(area) else { break };
        let is_much_smaller = 2 * body.width.max(body.height) < area.width.max(area.height);
        area = body;
        if !is_much_smaller {
            break;
        }
    }
    area
}

/// The range that is left when light outliers beyond a clear gap are cut from both ends.
fn main_span(weights: &[f32; SURVEY_DOTS]) -> (i128, i128) {
    const CLEAR_GAP: usize = SURVEY_DOTS / 10;
    let allowance = STRAY_SHARE * weights.iter().sum::<f32>();
    let skipped = |weights: &mut dyn Iterator<Item = &f32>| {
        let (mut dropped, mut gap, mut start) = (0.0, CLEAR_GAP, 0);
        for (index, &weight) in weights.enumerate() {
            if dropped > allowance {
                break;
            }
            if weight > 0.0 && gap >= CLEAR_GAP {
                start = index;
            }
            (dropped, gap) = (dropped + weight, if weight > 0.0 { 0 } else { gap + 1 });
        }
        start as i128
    };
    (skipped(&mut weights.iter()), SURVEY_DOTS as i128 - skipped(&mut weights.iter().rev()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::presets;

    #[test]
    fn escaped_gliders_are_left_out_and_a_lone_ship_is_not() {
        for (name, least, most) in [("r-pentomino", 60, 250), ("glider", 3, 3)] {
            let mut universe = Universe::new(&presets::find(name).unwrap().pattern());
            universe.advance(100_000).unwrap();
            let area = focus(&universe, universe.bounds().unwrap());
            assert!((least..=most).contains(&area.width), "{name}: {area:?}");
        }
    }
}

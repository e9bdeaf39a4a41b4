//! The ships that a gun sends out: where they pass, and which ones it will replace.

use crate::analysis::Unsettled;
use crate::analysis::describing::finder::{Object, objects_and_rest};
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::kind::Kind;
use crate::analysis::settling::run::AnalysisContext;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;

/// By then a gun has made a stream, and ships that came without one have gone.
const GENERATIONS: u64 = 400;
/// A stream of a longer period has room for a piece between its ships.
const MAX_PERIOD: u64 = 120;

/// Where a gun's stream comes nearest to `point`, once it is `margin` cells clear of the gun.
pub(super) fn nearest_ship(
    context: &AnalysisContext,
    catalog: &mut Catalog,
    cells: &Cells,
    point: Point,
    margin: i128,
) -> Option<Point> {
    let mut run = context.run_cells(cells.clone().into(), 0).ok()?;
    run.advance(GENERATIONS).ok()?;
    let (objects, engine) = objects_and_rest(&run.live_cells(), catalog, 0, context.cancel).ok()?;
    let gun = engine.bounds()?.grown(margin);
    let ships =
        objects.iter().filter(|it| it.shift != Point::default()).map(|it| it.bounds.centre());
    ships.filter(|&ship| !gun.contains(ship)).min_by_key(|&ship| ship.distance(point))
}

/// The ships in `area` that belong to a stream: much later, another like each is in its place.
pub(super) fn stream_ships(
    context: &AnalysisContext,
    catalog: &mut Catalog,
    cells: &Cells,
    area: Rect,
) -> Result<Vec<Object>, Unsettled> {
    let (mut unproved, _) = objects_and_rest(cells, catalog, 0, context.cancel)?;
    unproved.retain(|it| it.kind == Kind::Spaceship && it.bounds.intersection(area).is_some());
    let (mut run, mut proved) = (context.run_cells(cells.clone().into(), 0)?, Vec::new());
    for sample in 0..MAX_PERIOD {
        if unproved.is_empty() {
            break;
        }
        run.advance(if sample == 0 { GENERATIONS } else { 1 })?;
        let later = run.live_cells();
        proved.extend(unproved.extract_if(.., |ship| {
            later.cropped(ship.bounds.grown(1)) == ship.cells.iter().copied().collect()
        }));
    }
    Ok(proved)
}

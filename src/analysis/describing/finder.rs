//! Picks out the objects on a board that may still be chaotic.

use crate::analysis::objects::catalog::{Catalog, Part};
use crate::analysis::objects::group::{Grouping, GroupingLimits};
use crate::analysis::objects::kind::Kind;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::shape::SparseShape;
use crate::analysis::objects::tally::{Tally, count};
use crate::analysis::settling::bounded::{is_original, is_torus, unrolled};
use crate::analysis::unsettled::Unsettled;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Grid;
use crate::work::{CancelToken, Halt, Options};

const MAX_POPULATION: u64 = 500_000;

/// Long periods and scattered pieces are looked for when at most this many cells are left over.
const FEW_CELLS: usize = 1000;

/// An object that would be periodic if it were left alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// The box around its present cells. Across the seam of a torus, it reaches outside the grid.
    pub bounds: Rect,
    /// Its live cells.
    pub cells: Vec<Point>,
    /// Its canonical apgcode.
    pub apgcode: String,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// A still life, an oscillator or a spaceship.
    pub kind: Kind,
    /// Its least period.
    pub period: u64,
    /// How far it moves in that time.
    pub shift: Point,
    /// Its middle from the corner of its box, averaged over its phases so that it moves evenly.
    pub(crate) middle: (f64, f64),
}

impl Object {
    pub(crate) fn motion(&self) -> PeriodicMotion {
        PeriodicMotion { period: self.period, shift: self.shift }
    }
}

/// The objects that are on a board now, however much chaos is around them.
///
/// # Errors
///
/// If it is cancelled, the board has over 500,000 cells, or its rule has no objects to tell apart.
pub fn find_objects(pattern: &Pattern, options: &Options) -> Result<Vec<Object>, Unsettled> {
    ObjectFinder::default().find(pattern, &options.cancel)
}

/// Remembers the shapes that it has seen under the latest rule.
#[derive(Default)]
pub(crate) struct ObjectFinder {
    catalog: Option<Catalog>,
}

impl ObjectFinder {
    /// See [`find_objects`].
    pub fn find(
        &mut self,
        pattern: &Pattern,
        cancel: &CancelToken,
    ) -> Result<Vec<Object>, Unsettled> {
        let (pattern, table) = pattern.as_two_states().ok_or(Unsettled::OtherRule)?;
        if pattern.population() > MAX_POPULATION.into() {
            return Err(Unsettled::TooLarge { generations: 0 });
        }
        self.catalog.take_if(|catalog| catalog.plane_rule.table != table);
        Ok(objects_on(&pattern, self.catalog.get_or_insert_with(|| Catalog::new(table)), cancel)?)
    }
}

fn objects_on(
    pattern: &Pattern,
    catalog: &mut Catalog,
    cancel: &CancelToken,
) -> Result<Vec<Object>, Halt> {
    let grid = pattern.rule.grid;
    let board = unrolled(SparseShape::of(pattern.cells.live(), cancel)?, grid);
    let mut grouping = Grouping::new(&board, pattern.generation, catalog, cancel)?;
    grouping.explain(GroupingLimits::BRIEF)?;
    if grouping.unexplained() <= FEW_CELLS {
        grouping.explain(GroupingLimits::PATIENT)?;
    }
    let mut objects = Vec::new();
    for shape in grouping.into_periodic() {
        cancel.check()?;
        let parts = shape.parts(&catalog.plane_rule, cancel)?.iter();
        for part in parts.filter(|part| grid.is_none_or(|grid| fits(part, shape.anchor, grid))) {
            let (phase, object) = (&part.orbit.phases[0], &part.object);
            let cells = phase.moved_cells(shape.anchor);
            objects.push(Object {
                bounds: phase.bounds().translated(shape.anchor),
                cells: cells
                    .map(|cell| grid.and_then(|grid| grid.resolve(cell)).unwrap_or(cell))
                    .collect(),
                apgcode: object.apgcode.clone(),
                name: object.name,
                kind: Kind::of(object.motion),
                period: object.motion.period,
                shift: object.motion.shift,
                middle: part.orbit.steady_middle(),
            });
        }
    }
    Ok(objects)
}

/// Whether the grid leaves a part room to do as it would on the plane.
fn fits(part: &Part, anchor: Point, grid: Grid) -> bool {
    if is_torus(grid) {
        return is_original(part, anchor, grid);
    }
    // Beyond a twisted seam lie cells that were not looked at.
    let margin = if grid.has_dead_edges() { 0 } else { 1 };
    grid.area().encloses(part.orbit.envelope.translated(anchor).grown(margin))
}

/// The objects among these cells of the plane, and the cells that belong to none.
pub(crate) fn objects_and_rest(
    cells: &Cells,
    catalog: &mut Catalog,
    generation: u128,
    cancel: &CancelToken,
) -> Result<(Vec<Object>, Cells), Halt> {
    let pattern = Pattern { cells: cells.clone().into(), generation, ..Pattern::default() };
    let found = objects_on(&pattern, catalog, cancel)?;
    let rest = cells.without(&cells_of(&found));
    Ok((found, rest))
}

pub(crate) fn cells_of(objects: &[Object]) -> Cells {
    objects.iter().flat_map(|it| it.cells.iter().copied()).collect()
}

/// The commonest first, and those equally common in order of apgcode.
pub(crate) fn tally(objects: &[Object]) -> Vec<Tally> {
    count(objects.iter().map(|object| (&*object.apgcode, object.name, object.motion())))
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::analysis::tests::{BLINKER, BLOCK, GLIDER, later, listing, preset, scene};

    fn seen(finder: &mut ObjectFinder, pattern: &Pattern) -> String {
        let objects = finder.find(pattern, &CancelToken::new()).unwrap();
        assert!(objects.iter().flat_map(|seen| &seen.cells).all(|&cell| pattern.is_alive(cell)));
        listing(&tally(&objects))
    }

    #[test]
    fn objects_are_seen_beside_chaos_and_afresh_under_a_new_rule() {
        let items = [("b2o$2o$bo!", 0, 0), (BLOCK, 6, 0), (GLIDER, -8, -8), (BLINKER, 1 << 100, 0)];
        let mut finder = ObjectFinder::default();
        assert_eq!(seen(&mut finder, &scene("Life", &items)), "1 blinker, 1 glider, 1 block");
        assert_eq!(seen(&mut finder, &scene("B/S3", &items)), "1 block");
    }

    #[test]
    fn an_object_in_pieces_is_seen_in_every_phase() {
        let mut finder = ObjectFinder::default();
        for (name, period) in [
            ("pulsar", 3),
            ("pentadecathlon", 15),
            ("heavyweight spaceship", 4),
            ("queen bee shuttle", 30),
        ] {
            for age in 0..period {
                let seen = seen(&mut finder, &later(&preset(name), age));
                assert!(seen.starts_with("1 ") && seen.ends_with(name), "{name} at {age}: {seen}");
            }
        }
    }

    #[test]
    fn edges_and_seams_are_heeded() {
        let mut finder = ObjectFinder::default();
        assert_eq!(seen(&mut finder, &scene("B3/S23:P10,10", &[(BLINKER, 0, -5)])), "");
        let halves = [("2o!", 0, -5), ("2o!", 0, 4)];
        assert_eq!(seen(&mut finder, &scene("B3/S23:T10,10", &halves)), "1 block");
    }

    #[test]
    fn it_gives_up_when_stopped_or_overwhelmed() {
        let mut finder = ObjectFinder::default();
        assert!(finder.find(&preset("pulsar"), &CancelToken::new().until(Instant::now())).is_err());
        assert!(
            finder.find(&Pattern::soup(1200, 1200, 0.5, 1).unwrap(), &CancelToken::new()).is_err()
        );
    }
}

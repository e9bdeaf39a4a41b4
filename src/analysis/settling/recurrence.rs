//! Finds where a whole pattern repeats itself, by comparing cells in every generation.

use super::run::{AnalysisContext, MeteredRun};
use crate::analysis::Unsettled;
use crate::analysis::objects::kind::NamedObject;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::naming::Namer;
use crate::analysis::objects::orbit::PlaneRule;
use crate::geometry::{Point, Rect};
use crate::pattern::{Field, Pattern};
use crate::rule::Rule;

/// Comparing two sets of cells costs about as much as this many generations.
const COMPARISON_COST: u64 = 16;

/// A generation that later ones are compared with.
#[derive(Clone)]
struct Mark {
    age: u64,
    population: u64,
    bounds: Option<Rect>,
    cells: Field,
}

impl Mark {
    fn of(run: &MeteredRun) -> Self {
        let cells = run.universe.field();
        Self { age: run.age, population: run.population, bounds: cells.bounds(), cells }
    }

    /// The motion that took the marked cells to the present ones, if it must go on for ever.
    fn motion_to(&self, run: &mut MeteredRun) -> Result<Option<PeriodicMotion>, Unsettled> {
        let period = run.age - self.age;
        let is_inverted = run.universe.rule().alternates() && period % 2 == 1;
        if run.population != self.population || is_inverted {
            return Ok(None);
        }
        let Some((then, now)) = self.bounds.zip(run.universe.bounds()) else {
            return Ok(Some(PeriodicMotion { period, shift: Point::default() }));
        };
        let shift = now.corner() - then.corner();
        if then.translated(shift) != now || !is_free_to_move(run.universe.rule(), shift) {
            return Ok(None);
        }
        run.charge(COMPARISON_COST)?;
        Ok((self.cells.translated(shift) == run.universe.field())
            .then_some(PeriodicMotion { period, shift }))
    }
}

/// Whether a shift can be repeated without ever reaching an edge.
pub(super) fn is_free_to_move(rule: &Rule, shift: Point) -> bool {
    let area = rule.grid.map_or(Rect::EVERYWHERE, |grid| grid.area());
    (shift.x == 0 || area.width == Rect::EVERYWHERE.width)
        && (shift.y == 0 || area.height == Rect::EVERYWHERE.height)
}

pub(crate) struct Recurrence<'a> {
    pub motion: PeriodicMotion,
    /// Stopped at the first generation that recurs.
    pub onset: MeteredRun<'a>,
}

/// Runs the pattern until all of it repeats. On the plane it gives up once the pattern has spread
/// far, since it is then probably emitting ships and will never repeat.
pub(crate) fn find<'a>(
    context: &AnalysisContext<'a>,
    pattern: &Pattern,
) -> Result<Recurrence<'a>, Unsettled> {
    let side = |bounds: Option<Rect>| bounds.map_or(0, |bounds| bounds.width.max(bounds.height));
    let widest = side(pattern.bounds()) * 3 / 2 + 256;
    let mut run = context.run(pattern)?;
    // Each generation is compared with three marks: the start, one that is renewed seldom to catch
    // long periods, and one that is renewed often to catch short ones early.
    let start = Mark::of(&run);
    let mut marks = [start.clone(), start.clone(), start];
    while run.age < context.effort {
        run.advance(1)?;
        for mark in &marks {
            if let Some(motion) = mark.motion_to(&mut run)? {
                let onset = match mark.age {
                    0 => context.run(pattern)?,
                    _ => find_onset(context, pattern, motion, mark.age)?,
                };
                return Ok(Recurrence { motion, onset });
            }
        }
        if run.age >= marks[2].age + 8 + marks[2].age / 16 {
            marks[2] = Mark::of(&run);
            if run.age >= 2 * marks[1].age {
                marks[1] = marks[2].clone();
            }
            if pattern.rule.grid.is_none() && side(marks[2].bounds) > widest {
                break;
            }
        }
    }
    Err(run.out_of_effort())
}

/// Bisects for the first generation that recurs, given that the one at `latest` does.
fn find_onset<'a>(
    context: &AnalysisContext<'a>,
    pattern: &Pattern,
    motion: PeriodicMotion,
    mut latest: u64,
) -> Result<MeteredRun<'a>, Unsettled> {
    let later = |cells: &Field, age: u64, generations: u64| {
        let mut run = context.run_cells(cells.clone(), pattern.generation + u128::from(age))?;
        run.advance(generations).map(|()| run.universe.field())
    };
    let (mut earliest, mut cells) = (0, pattern.cells.clone());
    while earliest < latest {
        let middle = earliest.midpoint(latest);
        let trial = later(&cells, earliest, middle - earliest)?;
        if later(&trial, middle, motion.period)? == trial.translated(motion.shift) {
            latest = middle;
        } else {
            (earliest, cells) = (middle + 1, later(&trial, middle, 1)?);
        }
    }
    let mut onset = context.run_cells(cells, pattern.generation + u128::from(earliest))?;
    onset.age = earliest;
    Ok(onset)
}

/// Names all the cells of a run as one object, which is known to have this motion.
pub(super) fn name_whole(
    mut run: MeteredRun,
    motion: PeriodicMotion,
    plane_rule: &PlaneRule,
) -> Result<NamedObject, Unsettled> {
    let mut namer = Namer::new(plane_rule, motion);
    for _ in 0..motion.period {
        let bounds = run.universe.bounds();
        if !bounds.is_some_and(|bounds| namer.admits(run.population as usize, bounds)) {
            break;
        }
        namer.add(&run.shape()?, run.generation(), run.cancel)?;
        run.advance(1)?;
    }
    Ok(namer.finish())
}

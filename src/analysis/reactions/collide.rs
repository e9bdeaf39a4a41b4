//! Every way in which two periodic objects can meet, coming from afar.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::meeting::will_meet;
use crate::analysis::objects::motion::lcm;
use crate::analysis::objects::orbit::TraceLimit;
use crate::analysis::objects::shape::{REACH, SparseShape};
use crate::analysis::settling::census::{Census, take_census};
use crate::analysis::settling::run::AnalysisContext;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::work::{CancelToken, Options};

const TRACE_LIMIT: TraceLimit = TraceLimit { period: 512, cells: 1 << 20 };
const MAX_STARTS: usize = 200_000;

/// Why objects could not be collided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollideError {
    /// Their rules differ, or have more than two states, edges or B0.
    #[error("collisions need one two-state rule for both, on the plane and without B0")]
    Rule,
    /// One of them, as "the first" or "the second", is no periodic object.
    #[error(
        "{0} pattern is not a still life, an oscillator or a spaceship with a period of up to 512"
    )]
    NotPeriodic(&'static str),
    /// They have the same velocity.
    #[error("the two are both still, or keep pace, so they never meet")]
    NeverMeet,
    /// There are too many collisions to try.
    #[error("they can meet in more than 200,000 ways")]
    TooMany,
    /// The search was cancelled.
    #[error("the search was stopped")]
    Cancelled,
}

/// One way in which objects can meet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collision {
    /// The objects, shortly before they touch.
    pub start: Pattern,
    /// What they leave, or `None` if that did not settle.
    pub census: Option<Census>,
}

/// Collides two objects in every phase, orientation and lane.
///
/// Returns the quickest collision for each set of objects that they can leave, the simplest first, and
/// then those that do not settle within `effort` generations.
///
/// ```
/// use lifelab::analysis::{DEFAULT_EFFORT, collide};
///
/// let (block, glider) = ("2o$2o!".parse()?, "bo$2bo$3o!".parse()?);
/// let collisions = collide(&block, &glider, DEFAULT_EFFORT, &lifelab::Options::new())?;
/// assert_eq!(collisions[0].census.as_ref().unwrap().population, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// See [`CollideError`].
pub fn collide(
    a: &Pattern,
    b: &Pattern,
    effort: u64,
    options: &Options,
) -> Result<Vec<Collision>, CollideError> {
    let ((a, table), (b, _)) =
        a.as_two_states().zip(b.as_two_states()).ok_or(CollideError::Rule)?;
    if a.rule != b.rule || a.rule.grid.is_some() || a.rule.alternates() {
        return Err(CollideError::Rule);
    }
    let starts = starts(&a, &b, &mut Catalog::new(table))?;
    let (own, done) = (options.for_each_thread(), AtomicU64::new(0));
    let tools = || (AnalysisContext::new(&a, effort, &own), Catalog::new(table));
    let collide = |(context, catalog): &mut (AnalysisContext, Catalog), index: usize| {
        let start =
            Pattern::from_cells(starts[index].cells().iter().copied()).with_rule(a.rule.clone());
        let census = take_census(context, &start, catalog).ok();
        options.report((done.fetch_add(1, Ordering::Relaxed) + 1).into(), starts.len() as u128);
        Collision { start, census }
    };
    let mut all = options.workers.map(0..starts.len(), 1, tools, collide);
    options.cancel.check().map_err(|_| CollideError::Cancelled)?;
    // Objects may pass within reach of each other and not be changed at all.
    all.retain(|it| it.census.as_ref().is_none_or(|census| census.lifespan > 0));
    let size = |census: &Census| census.objects.iter().map(|it| it.count).sum::<u64>();
    all.sort_by_key(|it| it.census.as_ref().map_or((u64::MAX, 0), |it| (size(it), it.lifespan)));
    let mut seen = FxHashSet::default();
    let key = |census: &Census| {
        Vec::from_iter(census.objects.iter().map(|it| (it.apgcode.clone(), it.count)))
    };
    all.retain(|it| it.census.as_ref().is_none_or(|census| seen.insert(key(census))));
    Ok(all)
}

/// A with each phase and orientation of B, on each lane, just before they could first touch.
fn starts(
    a: &Pattern,
    b: &Pattern,
    catalog: &mut Catalog,
) -> Result<Vec<SparseShape>, CollideError> {
    let turns = catalog.plane_rule.symmetries.clone();
    let mut trace = |shape: SparseShape, name| {
        let found = catalog.look_up(&shape, 0, TRACE_LIMIT, &CancelToken::new()).ok();
        found.and_then(|(placed, _)| placed).ok_or(CollideError::NotPeriodic(name))
    };
    let listed =
        |pattern: &Pattern| pattern.cells().take(TRACE_LIMIT.cells).collect::<SparseShape>();
    let (fixed, other) = (trace(listed(a), "the first")?, trace(listed(b), "the second")?);
    let (mut starts, mut seen) = (Vec::new(), FxHashSet::default());
    for (turn, phase) in
        turns.iter().flat_map(|turn| other.entry.orbit.phases.iter().map(move |it| (turn, it)))
    {
        let shape: SparseShape = phase.cells().iter().map(|&cell| turn.apply(cell)).collect();
        if seen.insert(shape.translated(Point::default() - shape.anchor())) {
            starts.extend(approaches(&fixed, &trace(shape, "the second")?)?);
        }
        if starts.len() > MAX_STARTS {
            return Err(CollideError::TooMany);
        }
    }
    if starts.is_empty() { Err(CollideError::NeverMeet) } else { Ok(starts) }
}

/// After a *lap* both look the same again, and `b` has drifted from `a`. Each start is one lap before
/// the boxes that they sweep first overlap, so that they cannot have touched in any lap before it.
fn approaches(a: &Placed, b: &Placed) -> Result<Vec<SparseShape>, CollideError> {
    let (motion_a, motion_b) = (a.entry.orbit.motion, b.entry.orbit.motion);
    let lap = i128::from(lcm(motion_a.period, motion_b.period).ok_or(CollideError::TooMany)?);
    let drift = motion_b.shift_by(lap) - motion_a.shift_by(lap);
    let (target, mover) = (a.swept(lap).grown(REACH), b.swept(lap));
    let overlapping =
        Rect::spanning(target.corner() - mover.last(), target.last() - mover.corner());
    if overlapping.width * overlapping.height > 20 * MAX_STARTS as i128 {
        return Err(CollideError::TooMany);
    }
    let offsets = overlapping.points().map(|it| it - drift).filter(|&it| !overlapping.contains(it));
    let placed = offsets.map(|offset| Placed { anchor: b.anchor + offset, ..b.clone() });
    let meeting = placed.filter(|b| will_meet(a, b, &CancelToken::new()).unwrap_or(false));
    Ok(meeting.take(MAX_STARTS + 1).map(|b| a.cells_at(0).chain(b.cells_at(0)).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{DEFAULT_EFFORT, in_words};
    use crate::testing::pattern;

    fn all(a: &str, b: &str) -> Result<Vec<Collision>, CollideError> {
        collide(&pattern(a), &pattern(b), DEFAULT_EFFORT, &Options::new())
    }

    #[test]
    fn two_gliders_make_the_known_objects_from_afar() {
        let found = all("xq4_153", "xq4_153").unwrap();
        let words: Vec<String> =
            found.iter().map(|it| in_words(&it.census.as_ref().unwrap().objects)).collect();
        for name in
            ["nothing", "block", "blinker", "beehive", "boat", "loaf", "pond", "eater 1", "glider"]
        {
            assert!(words.iter().any(|it| it == name), "{name}: {words:?}");
        }
        // Wound back any distance, the two are still whole gliders that come to the same start.
        for Collision { start, .. } in found {
            let seen = crate::analysis::find_objects(&start, &Options::new()).unwrap();
            let wound_back = seen.iter().flat_map(|it| {
                it.cells.iter().map(|cell| cell.offset(-50 * it.shift.x, -50 * it.shift.y))
            });
            let mut universe = crate::Universe::new(&Pattern::from_cells(wound_back));
            universe.advance(200).unwrap();
            assert_eq!((seen.len(), universe.field()), (2, start.cells));
        }
    }

    #[test]
    fn what_cannot_meet_is_refused() {
        assert_eq!(all("xs4_33", "xp2_7").err(), Some(CollideError::NeverMeet));
        assert_eq!(
            all("xq4_153", "b2o$2o$bo!").err(),
            Some(CollideError::NotPeriodic("the second"))
        );
    }
}

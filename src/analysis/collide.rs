//! Every way in which two periodic objects can meet, coming from afar.

use rustc_hash::FxHashSet;

use super::catalog::{Catalog, Placed};
use super::census::{Census, take_census};
use super::meeting::will_meet;
use super::motion::lcm;
use super::orbit::TraceLimit;
use super::run::AnalysisContext;
use super::shape::{REACH, SparseShape};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::work::{CancelToken, Options};

const TRACE_LIMIT: TraceLimit = TraceLimit { period: 512, cells: 1 << 20 };
const MAX_STARTS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CollideError {
    #[error("collisions need one two-state rule for both, on the plane and without B0")]
    Rule,
    #[error(
        "{0} pattern is not a still life, an oscillator or a spaceship with a period of up to 512"
    )]
    NotPeriodic(&'static str),
    #[error("the two are both still, or keep pace, so they never meet")]
    NeverMeet,
    #[error("they can meet in more than 200,000 ways")]
    TooMany,
}

pub(crate) struct Collision {
    pub start: Pattern,
    /// `None` if it did not settle.
    pub census: Option<Census>,
}

/// The quickest collision for each set of objects that they can leave, the simplest first, and then
/// those that do not settle. `on_progress` hears of each one tried, with the number that there are.
pub(crate) fn collisions(
    [a, b]: [&Pattern; 2],
    effort: u64,
    options: &Options,
    on_progress: &(dyn Fn(usize) + Sync),
) -> Result<Vec<Collision>, CollideError> {
    let ((a, table), (b, _)) =
        a.as_two_states().zip(b.as_two_states()).ok_or(CollideError::Rule)?;
    if a.rule != b.rule || a.rule.grid.is_some() || a.rule.alternates() {
        return Err(CollideError::Rule);
    }
    let starts = starts(&a, &b, &mut Catalog::new(table))?;
    let own = options.for_each_thread();
    let tools = || (AnalysisContext::new(&a, effort, &own, &own.cancel), Catalog::new(table));
    let collide = |(context, catalog): &mut (AnalysisContext, Catalog), index: usize| {
        let start =
            Pattern::from_cells(starts[index].cells().iter().copied()).with_rule(a.rule.clone());
        let census = take_census(context, &start, catalog).ok();
        on_progress(starts.len());
        Collision { start, census }
    };
    let mut all = options.workers.map(0..starts.len(), 1, tools, collide);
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
        collisions([&pattern(a), &pattern(b)], DEFAULT_EFFORT, &Options::new(), &|_| {})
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
            let seen =
                crate::analysis::Spotter::default().spot(&start, &CancelToken::new()).unwrap();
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

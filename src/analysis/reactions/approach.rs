//! Every way in which two or three periodic objects can come together from afar.

use rustc_hash::{FxHashMap, FxHashSet};

use super::collide::CollideError;
use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::meeting::will_meet;
use crate::analysis::objects::motion::lcm;
use crate::analysis::objects::orbit::{PlaneRule, TraceLimit};
use crate::analysis::objects::shape::{REACH, SparseShape};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::work::{CancelToken, Options};

const TRACE_LIMIT: TraceLimit = TraceLimit { period: 512, cells: 1 << 20 };
pub(super) const MAX_PAIRS: usize = 200_000;

/// A third object comes within this many cells of the first two, within this many generations of
/// their touching.
const THIRD_REACH: i128 = 4;
const THIRD_DELAY: i128 = 32;
/// Objects have come from afar if they did not touch in this many generations before.
const RUN_UP: i128 = 48;

/// A collision of three is given this many generations before the first two touch.
const HEAD_START: i128 = 8;

/// An object in each of its distinct orientations and phases, unless it is not periodic.
pub(super) fn variants(
    object: &Pattern,
    catalog: &mut Catalog,
    options: &Options,
) -> Result<Option<Vec<Placed>>, CollideError> {
    let turns = catalog.plane_rule.symmetries.clone();
    let mut trace =
        |shape: &SparseShape| match catalog.look_up(shape, 0, TRACE_LIMIT, &options.cancel) {
            Ok((placed, _)) => Ok(placed),
            Err(_) => Err(CollideError::Cancelled),
        };
    let Some(own) = trace(&object.cells().take(TRACE_LIMIT.cells).collect())? else {
        return Ok(None);
    };
    let phases = &own.entry.orbit.phases;
    // Each variant holds a whole orbit of its own.
    let bytes_each = phases.iter().map(SparseShape::len).sum::<usize>() * size_of::<Point>();
    let (mut shapes, mut seen) = (Vec::new(), FxHashSet::default());
    for turn in &turns {
        for phase in phases {
            let shape = SparseShape::from_iter(phase.cells().iter().map(|&cell| turn.apply(cell)));
            if seen.insert(shape.translated(Point::default() - shape.anchor())) {
                shapes.push(shape);
            }
            if shapes.len() * bytes_each > options.memory_cap() / 4 {
                return Err(CollideError::TooMany);
            }
        }
    }
    shapes.iter().map(trace).collect()
}

/// Two objects that will touch.
pub(super) struct Pair {
    pub objects: [Placed; 2],
    /// The last time at which they are still as each would be alone.
    pub contact: i128,
}

pub(super) fn cells_at<'a>(
    objects: impl IntoIterator<Item = &'a Placed>,
    time: i128,
) -> SparseShape {
    objects.into_iter().flat_map(|object| object.cells_at(time)).collect()
}

/// The first time from `start` to `end` after which the objects are not as each would be alone.
fn contact<'a>(
    objects: impl IntoIterator<Item = &'a Placed> + Clone,
    start: i128,
    end: i128,
    rule: &PlaneRule,
) -> Option<i128> {
    (start..end).find(|&time| {
        cells_at(objects.clone(), time).step(&rule.table) != cells_at(objects.clone(), time + 1)
    })
}

/// `fixed` with each of the `others` on each lane. Collisions that are the same but for a turn are
/// listed once, by the one that starts nearest.
pub(super) fn pairs(
    fixed: &Placed,
    others: &[Placed],
    rule: &PlaneRule,
    cancel: &CancelToken,
) -> Result<Vec<Pair>, CollideError> {
    let (mut pairs, mut nearest) = (Vec::new(), FxHashMap::default());
    for other in others {
        let (approaches, latest) = approaches(fixed, other, cancel)?;
        for objects in approaches.into_iter().map(|other| [fixed.clone(), other]) {
            cancel.check().map_err(|_| CollideError::Cancelled)?;
            // Objects may pass within reach of each other and not be changed at all.
            let Some(contact) = contact(&objects, 0, latest, rule) else { continue };
            let this = (contact, pairs.len());
            let best = nearest.entry(canonical(&cells_at(&objects, contact), rule)).or_insert(this);
            *best = this.min(*best);
            pairs.push(Pair { objects, contact });
        }
        if pairs.len() > MAX_PAIRS {
            return Err(CollideError::TooMany);
        }
    }
    let kept = FxHashSet::from_iter(nearest.into_values().map(|(_, index)| index));
    Ok(pairs
        .into_iter()
        .enumerate()
        .filter(|(index, _)| kept.contains(index))
        .map(|(_, pair)| pair)
        .collect())
}

/// The same for a shape however it is turned or moved.
pub(super) fn canonical(shape: &SparseShape, rule: &PlaneRule) -> Vec<Point> {
    let turned = rule
        .symmetries
        .iter()
        .map(|turn| SparseShape::from_iter(shape.cells().iter().map(|&cell| turn.apply(cell))));
    turned
        .map(|it| it.moved_cells(Point::default() - it.anchor()).collect())
        .min()
        .unwrap_or_default()
}

/// The places from which `b` will meet `a`, and the time by which they have passed each other.
///
/// After a *lap* both look the same again, and `b` has drifted from `a`. Each start is one lap
/// before the boxes that they sweep first overlap, so that they cannot have touched in any lap
/// before it.
fn approaches(
    a: &Placed,
    b: &Placed,
    cancel: &CancelToken,
) -> Result<(Vec<Placed>, i128), CollideError> {
    let (motion_a, motion_b) = (a.entry.orbit.motion, b.entry.orbit.motion);
    let lap = i128::from(lcm(motion_a.period, motion_b.period).ok_or(CollideError::TooMany)?);
    let drift = motion_b.shift_by(lap) - motion_a.shift_by(lap);
    let (target, mover) = (a.swept(lap).grown(REACH), b.swept(lap));
    let overlapping =
        Rect::spanning(target.corner() - mover.last(), target.last() - mover.corner());
    if overlapping.width * overlapping.height > 20 * MAX_PAIRS as i128 {
        return Err(CollideError::TooMany);
    }
    let offsets = overlapping.points().map(|it| it - drift).filter(|&it| !overlapping.contains(it));
    let mut meeting = Vec::new();
    for placed in offsets.map(|offset| Placed { anchor: b.anchor + offset, ..b.clone() }) {
        if meeting.len() <= MAX_PAIRS
            && will_meet(a, &placed, cancel).map_err(|_| CollideError::Cancelled)?
        {
            meeting.push(placed);
        }
    }
    let laps =
        overlapping.width.max(overlapping.height) / drift.distance(Point::default()).max(1) + 2;
    Ok((meeting, laps * lap))
}

impl Pair {
    /// Each place for `third` at the pair's moment of contact from which it soon comes near, and
    /// does not yet touch.
    pub fn places_for(&self, third: &Placed) -> impl Iterator<Item = Placed> {
        let cells = cells_at(&self.objects, self.contact);
        let (near, motion, own) =
            (cells.bounds().grown(THIRD_REACH), third.entry.orbit.motion, third.envelope());
        let arrived = Rect::spanning(near.corner() - own.last(), near.last() - own.corner());
        let offsets = arrived.union(arrived.translated(motion.shift_by(-THIRD_DELAY))).points();
        let comes_near = move |&offset: &Point| {
            (0..=THIRD_DELAY)
                .step_by(motion.period as usize)
                .any(|time| arrived.contains(offset + motion.shift_by(time)))
        };
        let placed = offsets
            .filter(comes_near)
            .map(|offset| Placed { anchor: third.anchor + offset, ..third.clone() });
        placed.filter(move |it| it.cells_at(0).all(|cell| cells.index_of(cell).is_none()))
    }

    /// The three objects shortly before they touch, if they can have come from afar. The time of
    /// `third` counts from the contact.
    pub fn start_with(&self, third: &Placed, rule: &PlaneRule) -> Option<SparseShape> {
        let at = |time: i128| {
            SparseShape::from_iter(
                self.objects
                    .iter()
                    .flat_map(|it| it.cells_at(self.contact + time))
                    .chain(third.cells_at(time)),
            )
        };
        let population = |time: i128| {
            self.objects.iter().map(|it| it.cells_at(self.contact + time).count()).sum::<usize>()
                + third.cells_at(time).count()
        };
        let is_undisturbed = |time: i128| {
            at(time).len() == population(time) && at(time).step(&rule.table) == at(time + 1)
        };
        (-RUN_UP..0).rev().all(is_undisturbed).then(|| at(-HEAD_START))
    }
}

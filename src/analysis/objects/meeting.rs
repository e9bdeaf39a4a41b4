//! Whether periodic shapes ever come within reach of each other, however far ahead.

use std::ops::RangeInclusive;

use super::box_tree::BoxTree;
use super::catalog::Placed;
use super::motion::{PeriodicMotion, lcm};
use super::shape::REACH;
use crate::geometry::{Point, Rect};
use crate::work::{CancelToken, Halt};

/// Shapes whose boxes overlap for more generations than this are assumed to meet.
const LONGEST_ENCOUNTER: i128 = 1 << 20;

/// Pairs that will meet. It is empty only if there are none, but need not list them all.
pub(super) fn meetings(
    shapes: &[&Placed],
    cancel: &CancelToken,
) -> Result<Vec<(usize, usize)>, Halt> {
    let (convoys, mut pairs) = (convoys(shapes), Vec::new());
    for (rank, convoy) in convoys.iter().enumerate() {
        for &index in &convoy.members {
            cancel.check()?;
            let shape = shapes[index];
            for other in convoy.rooms.near(room(shape), REACH).filter(|&other| other > index) {
                if will_meet(shape, shapes[other], cancel)? {
                    pairs.push((index, other));
                }
            }
            for other in convoys[..rank].iter().flat_map(|other| other.in_the_way_of(shape)) {
                if will_meet(shape, shapes[other], cancel)? {
                    pairs.push((index, other));
                    break;
                }
            }
        }
    }
    Ok(pairs)
}

/// A box that would hold the shape for ever if the box glided along at the shape's velocity. The shape
/// moves in jerks, but never gets further ahead or behind than it goes in a period.
fn room(shape: &Placed) -> Rect {
    shape.envelope().grown(shape.entry.orbit.motion.shift.distance(Point::default()))
}

/// The shapes that have one velocity, by their indices.
struct Convoy {
    velocity: PeriodicMotion,
    members: Vec<usize>,
    rooms: BoxTree,
}

impl Convoy {
    /// The members that may come within reach of a shape of another velocity. The rest never will.
    fn in_the_way_of(&self, shape: &Placed) -> impl Iterator<Item = usize> {
        let velocity = shape.entry.orbit.motion.in_lowest_terms();
        let time = i128::from(self.velocity.period) * i128::from(velocity.period);
        let drift = self.velocity.shift_by(time) - velocity.shift_by(time);
        // The boxes are compared only after each whole drift, so a margin covers the time between.
        let around = room(shape).grown(REACH + drift.distance(Point::default()));
        self.rooms.passing(move |other| laps_overlapping(around, other, drift).is_some())
    }
}

/// The shapes by velocity. The first convoy is of those that stay put.
fn convoys(shapes: &[&Placed]) -> Vec<Convoy> {
    let mut groups = vec![(PeriodicMotion { period: 1, shift: Point::default() }, Vec::new())];
    for (index, shape) in shapes.iter().enumerate() {
        let velocity = shape.entry.orbit.motion.in_lowest_terms();
        match groups.iter_mut().find(|(known, _)| *known == velocity) {
            Some((_, members)) => members.push(index),
            None => groups.push((velocity, vec![index])),
        }
    }
    let convoy = |(velocity, members): (PeriodicMotion, Vec<usize>)| {
        let rooms = BoxTree::new(members.iter().map(|&index| (index, room(shapes[index]))));
        Convoy { velocity, members, rooms }
    };
    groups.into_iter().map(convoy).collect()
}

/// Whether two shapes ever come within reach of each other.
///
/// After a *lap*, their least common period, both look the same again and `b` has drifted from `a`
/// by a fixed amount. So cells are compared only in the few laps in which their boxes overlap.
pub(crate) fn will_meet(a: &Placed, b: &Placed, cancel: &CancelToken) -> Result<bool, Halt> {
    let (orbit_a, orbit_b) = (&a.entry.orbit, &b.entry.orbit);
    let Some(lap) = lcm(orbit_a.motion.period, orbit_b.motion.period).map(i128::from) else {
        return Ok(true);
    };
    let drift = orbit_b.motion.shift_by(lap) - orbit_a.motion.shift_by(lap);
    let Some(laps) = laps_overlapping(a.swept(lap - 1).grown(REACH), b.swept(lap - 1), drift)
    else {
        return Ok(false);
    };
    if (laps.end() - laps.start() + 1).saturating_mul(lap) > LONGEST_ENCOUNTER {
        return Ok(true);
    }
    for count in laps {
        let start = (b.anchor - a.anchor).offset(count * drift.x, count * drift.y);
        for time in 0..lap {
            cancel.check()?;
            let ((phase_a, shift_a), (phase_b, shift_b)) = (orbit_a.at(time), orbit_b.at(time));
            if phase_b
                .moved_cells(start + shift_b - shift_a)
                .any(|cell| phase_a.is_within_reach(cell))
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The numbers of laps, from 0 up, after which `moving` overlaps `fixed`, if each lap moves it by
/// `drift`. Without drift all laps are alike, so only lap 0 is returned.
fn laps_overlapping(fixed: Rect, moving: Rect, drift: Point) -> Option<RangeInclusive<i128>> {
    // The boxes overlap on an axis while the distance covered lies in `least..=most`.
    let on_axis = |least: i128, most: i128, speed: i128| {
        let (least, most) = if speed < 0 { (-most, -least) } else { (least, most) };
        match speed.abs() {
            _ if most < 0 => None,
            0 => (least <= 0).then_some((0, i128::MAX)),
            speed => Some(((least.max(0) + speed - 1) / speed, most / speed)),
        }
    };
    let x = on_axis(fixed.left - moving.right() + 1, fixed.right() - moving.left - 1, drift.x)?;
    let y = on_axis(fixed.top - moving.bottom() + 1, fixed.bottom() - moving.top - 1, drift.y)?;
    let (first, last) = (x.0.max(y.0), if drift == Point::default() { 0 } else { x.1.min(y.1) });
    (first <= last).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::objects::catalog::Catalog;
    use crate::analysis::objects::group::GroupingLimits;
    use crate::analysis::objects::shape::SparseShape;
    use crate::analysis::tests::{BLINKER, BLOCK, GLIDER};
    use crate::geometry::Orientation;
    use crate::rule::Rule;
    use crate::testing::{Points, cells_of, point_set, seeded};

    const LIGHTWEIGHT_SPACESHIP: &str = "bo2bo$o$o3bo$4o!";
    const LOAFER: &str = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!";
    const OBJECTS: [&str; 5] = [BLOCK, BLINKER, GLIDER, LIGHTWEIGHT_SPACESHIP, LOAFER];

    fn any_object() -> impl Strategy<Value = Points> {
        let orientation = prop::sample::select(Vec::from_iter(Orientation::all()));
        (prop::sample::select(&OBJECTS[..]), orientation, -30..30i128, -30..30i128).prop_map(
            |(text, orientation, x, y)| {
                let cells = point_set(&cells_of(text)).into_iter();
                cells.map(|cell| orientation.apply(cell).offset(x, y)).collect()
            },
        )
    }

    fn placed(cells: Points) -> Placed {
        let mut catalog = Catalog::new(Rule::default().table().unwrap());
        let (shape, limit) = (SparseShape::from_iter(cells), GroupingLimits::QUICK.trace_limit);
        catalog.look_up(&shape, 0, limit, &CancelToken::new()).unwrap().0.unwrap()
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_meeting_is_found_whenever_trying_every_pair_finds_one(
            objects in prop::collection::vec(any_object(), 2..6),
        ) {
            let shapes = Vec::from_iter(objects.into_iter().map(placed));
            let (shapes, cancel) = (Vec::from_iter(&shapes), CancelToken::new());
            let meet = |&(a, b): &(usize, usize)| will_meet(shapes[a], shapes[b], &cancel).unwrap();
            let mut all_pairs = (0..shapes.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let found = meetings(&shapes, &cancel).unwrap();
            prop_assert!(found.iter().all(meet));
            prop_assert_eq!(found.is_empty(), !all_pairs.any(|pair| meet(&pair)));
        }
    }
}

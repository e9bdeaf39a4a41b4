//! Whether periodic shapes ever come within reach of each other, however far ahead.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::catalog::Placed;
use super::motion::{gcd, lcm};
use super::shape::REACH;
use crate::geometry::{Point, Rect};
use crate::work::{CancelToken, Halt};

/// Shapes whose boxes overlap for more generations than this are assumed to meet.
const LONGEST_ENCOUNTER: i128 = 1 << 20;

/// Visits the pairs of boxes that have cells at most `distance` apart, by their indices.
pub(crate) fn for_each_near_pair(
    boxes: &[Rect],
    distance: i128,
    cancel: &CancelToken,
    mut visit: impl FnMut(usize, usize) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut order: Vec<_> = (0..boxes.len()).collect();
    order.sort_by_key(|&index| boxes[index].top);
    for (rank, &a) in order.iter().enumerate() {
        cancel.check()?;
        let around = boxes[a].grown(distance);
        for &b in order[rank + 1..].iter().take_while(|&&b| boxes[b].top < around.bottom()) {
            if boxes[b].left < around.right() && around.left < boxes[b].right() {
                visit(a, b)?;
            }
        }
    }
    Ok(())
}

/// Pairs that will meet. It is empty only if there are none, but need not list them all.
pub(super) fn meetings(
    shapes: &[&Placed],
    cancel: &CancelToken,
) -> Result<Vec<(usize, usize)>, Halt> {
    let (convoys, mut pairs) = (convoys(shapes), Vec::new());
    let envelopes: Vec<_> = shapes.iter().map(|shape| shape.envelope()).collect();
    let shift = |index: usize| shapes[index].entry.orbit.motion.shift;
    for (rank, convoy) in convoys.iter().enumerate() {
        // Within a convoy, no shape strays further from its place than it moves in a period.
        let room = |&index: &usize| envelopes[index].grown(shift(index).distance(Point::default()));
        for_each_near_pair(&Vec::from_iter(convoy.iter().map(room)), REACH, cancel, |a, b| {
            if will_meet(shapes[convoy[a]], shapes[convoy[b]], cancel)? {
                pairs.push((convoy[a], convoy[b]));
            }
            Ok(())
        })?;
        for &ship in convoy {
            cancel.check()?;
            let own = envelopes[ship].grown(REACH);
            let is_in_question = |&&other: &&usize| {
                shift(other) != Point::default()
                    || laps_overlapping(envelopes[other], own, shift(ship)).is_some()
            };
            for &other in convoys[..rank].iter().flatten().filter(is_in_question) {
                if will_meet(shapes[ship], shapes[other], cancel)? {
                    pairs.push((ship, other));
                    break;
                }
            }
        }
    }
    Ok(pairs)
}

/// The indices of the shapes that have the same velocity. The first convoy is of those that stay put.
fn convoys(shapes: &[&Placed]) -> Vec<Vec<usize>> {
    let mut convoys = vec![Vec::new()];
    let mut ranks = FxHashMap::from_iter([((0, 0, 1), 0)]);
    for (index, shape) in shapes.iter().enumerate() {
        let (Point { x, y }, period) =
            (shape.entry.orbit.motion.shift, shape.entry.orbit.motion.period);
        let common = i128::from(gcd(gcd(x.unsigned_abs() as u64, y.unsigned_abs() as u64), period));
        let rank = *ranks
            .entry((x / common, y / common, i128::from(period) / common))
            .or_insert(convoys.len());
        convoys.resize(convoys.len().max(rank + 1), Vec::new());
        convoys[rank].push(index);
    }
    convoys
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

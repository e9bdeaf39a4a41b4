//! Counting a large neighbourhood with a few additions.
//!
//! Take running sums of the cells along a direction. Any stretch along it is then the difference of
//! two sums, so a neighbourhood needs only the sums where its weights *change* in that direction.
//! Sums in a second direction leave only the corners: four *taps* for a square and eight for a diamond,
//! at any range. A plan is the directions that make a neighbourhood cheapest, and the taps they leave.

use crate::rule::RangeRule;

/// A step across and down. It never goes up, or straight left.
type Direction = (isize, isize);

const ACROSS: Direction = (1, 0);
const DOWN: Direction = (0, 1);
const FALLING: Direction = (1, 1);
const RISING: Direction = (-1, 1);

const CANDIDATES: &[&[Direction]] = &[
    &[],
    &[DOWN],
    &[ACROSS, DOWN],
    &[FALLING, RISING],
    &[ACROSS, DOWN, FALLING],
    &[ACROSS, FALLING, RISING],
    &[ACROSS, DOWN, FALLING, RISING],
    &[(2, 0), (0, 2)],
    &[ACROSS, ACROSS, DOWN, DOWN],
];

/// How far the taps of any candidate reach past the neighbourhood itself.
pub(super) const OVERHANG: usize = 3;

/// What a running sum costs, counted in taps. One along a row cannot use SIMD.
fn cost_of((_, down): Direction) -> usize {
    if down == 0 { 24 } else { 2 }
}

#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub offset: (isize, isize),
    pub weight: i64,
}

pub(super) struct Plan {
    pub directions: &'static [Direction],
    /// For the cells whose coordinates have an even sum, and if those differ, for the others.
    pub taps: Vec<Vec<Tap>>,
}

impl Plan {
    pub fn cheapest(rule: &RangeRule) -> Self {
        let flips: &[i64] = if rule.is_triangular { &[1, -1] } else { &[1] };
        let grids: Vec<Weights> = flips.iter().map(|&flip| Weights::of(rule, flip)).collect();
        let plan = |&directions: &&'static [Direction]| Self {
            directions,
            taps: grids.iter().map(|grid| grid.taps(directions)).collect(),
        };
        let cost = |plan: &Self| {
            plan.directions
                .iter()
                .copied()
                .map(cost_of)
                .chain(plan.taps.iter().map(Vec::len))
                .sum::<usize>()
        };
        CANDIDATES.iter().map(plan).min_by_key(cost).expect("there are candidates")
    }
}

/// A neighbourhood's weights in reading order, with room around them for the overhang.
struct Weights {
    reach: (isize, isize),
    values: Vec<i32>,
}

impl Weights {
    fn of(rule: &RangeRule, flip: i64) -> Self {
        let (across, down) = (rule.reach().0 + OVERHANG as i64, rule.reach().1 + OVERHANG as i64);
        let row = |y: i64| (-across..=across).map(move |x| rule.weight(x, flip * y) as i32);
        Self {
            reach: (across as isize, down as isize),
            values: (-down..=down).flat_map(row).collect(),
        }
    }

    fn taps(&self, directions: &[Direction]) -> Vec<Tap> {
        let (mut values, width) = (self.values.clone(), 2 * self.reach.0 + 1);
        // A cell is its running sum less the one a step back, so each weight also falls there, negated.
        for &(across, down) in directions {
            let step = (down * width + across) as usize;
            (step..values.len()).for_each(|index| values[index - step] -= values[index]);
        }
        let tap = |(index, weight): (isize, i32)| Tap {
            offset: (index % width - self.reach.0, index / width - self.reach.1),
            weight: weight.into(),
        };
        (0..).zip(values).filter(|&(_, weight)| weight != 0).map(tap).collect()
    }
}

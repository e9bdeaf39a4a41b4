//! Larger than Life and HROT: rules that count the cells within some range.

mod parse;
mod shape;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

pub(super) use parse::{is_range_rule, parse};
use shape::Shape;

pub(crate) type Counts = Vec<RangeInclusive<i64>>;

#[derive(Debug)]
pub(crate) struct RangeRule {
    /// The rule as Golly writes it. Every other field follows from this.
    pub(super) spelling: String,
    pub states: usize,
    range: i64,
    shape: Shape,
    /// The cells are triangles, of which every other sees the shape upside down.
    pub is_triangular: bool,
    pub(super) is_hexagonal: bool,
    /// What a cell in each state adds to a count, for each unit of its place's weight.
    pub state_weights: Vec<u8>,
    /// The counts that give birth, and that survive. Neither has the 1 that M1 adds for the centre.
    pub births: Counts,
    pub survivals: Counts,
    /// Whether a cell with every neighbour alive survives.
    survives_crowd: bool,
}

impl RangeRule {
    /// How far a cell sees, across and down.
    pub fn reach(&self) -> (i64, i64) {
        (
            if matches!(self.shape, Shape::Triangle) { 2 * self.range } else { self.range },
            self.range,
        )
    }

    /// The weight of the neighbour at this offset, for a cell whose coordinates have an even sum.
    pub fn weight(&self, x: i64, y: i64) -> i64 {
        self.shape.weight(self.range, x, y)
    }

    /// The weight of every offset within reach.
    pub fn weights(&self) -> impl Iterator<Item = i64> {
        let (across, down) = self.reach();
        (-down..=down).flat_map(move |y| (-across..=across).map(move |x| self.weight(x, y)))
    }

    /// The least and the greatest count that there can be.
    pub fn extremes(&self) -> (i64, i64) {
        let heaviest = i64::from(self.state_weights.iter().copied().max().unwrap_or(0));
        let add = |(least, most), weight: i64| (least + weight.min(0), most + weight.max(0));
        let (least, most) = self.weights().fold((0, 0), add);
        (least * heaviest, most * heaviest)
    }

    /// Golly raises a grid's shorter sides to this.
    pub(super) fn least_side(&self) -> i128 {
        (2 * self.reach().0).into()
    }

    /// Whether the cells are to be inverted before the rule is applied to this generation, and after.
    ///
    /// With B0 the endless background comes alive, so what is stored is each cell's difference from it.
    pub fn inversion(&self, generation: u128) -> (bool, bool) {
        let has_b0 = self.state_weights[0] == 0 && self.births.iter().any(|it| it.contains(&0));
        let is_lit = |generation: u128| has_b0 && (self.survives_crowd || generation % 2 == 1);
        (is_lit(generation), is_lit(generation + 1))
    }
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling.hash(state);
    }
}

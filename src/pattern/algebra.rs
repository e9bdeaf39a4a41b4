//! Patterns as values: comparing, moving, turning and combining them.
//!
//! Each operation costs what a pattern's distinct parts cost. That is little for nearly any pattern,
//! so the plain forms have no limit. Two vast, regular patterns that are out of step can leave
//! nothing to share, and for those there are forms that take [`Options`].

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Cells, Field, Pattern};
use crate::geometry::{COORDINATE_LIMIT, Orientation, Point, Rect};
use crate::work::{Budget, Halt, Options};

/// A way to join two patterns. A cell counts as present unless it is in state 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// The cells of either. Where both have one, the second's state wins.
    #[default]
    Or,
    /// The first's cells where the second has one too.
    And,
    /// The cells that only one of the two has.
    Xor,
    /// The first's cells where the second has none.
    Subtract,
}

impl Combine {
    pub(crate) fn apply(
        self,
        first: &Field,
        second: &Field,
        budget: &mut Budget,
    ) -> Result<Field, Halt> {
        let mut only_in = |own: &Field, other: &Field| {
            own.without_within(&other.occupied_within(budget)?, budget)
        };
        match self {
            Self::Or => first.overlaid_within(second, budget),
            Self::Subtract => only_in(first, second),
            Self::And => {
                let outside = only_in(first, second)?;
                only_in(first, &outside)
            }
            Self::Xor => {
                let (ours, theirs) = (only_in(first, second)?, only_in(second, first)?);
                ours.overlaid_within(&theirs, budget)
            }
        }
    }
}

impl Pattern {
    /// The same rule, generation and notes, with other cells. Those off a bounded grid are left out.
    pub(crate) fn with_cells(&self, cells: Field) -> Self {
        let area = self.rule.grid.map_or(Rect::EVERYWHERE, |grid| grid.area());
        Self { cells: cells.cropped(area), layout: Default::default(), ..self.clone() }
    }

    /// The same cells on the unbounded plane.
    #[must_use]
    pub fn without_grid(&self) -> Self {
        Self { rule: self.rule.on_grid(None), ..self.clone() }
    }

    /// The pattern moved `dx` cells to the right and `dy` down.
    ///
    /// Cells that leave a bounded grid are lost, even on a torus. [`without_grid`](Self::without_grid)
    /// prevents that.
    #[must_use]
    pub fn shifted(&self, dx: i128, dy: i128) -> Self {
        let shift = Point::new(dx, dy);
        Budget::unlimited(|budget| self.transformed_within(Orientation::IDENTITY, shift, budget))
    }

    /// The pattern turned or flipped about the cell at the origin. Cells that leave a bounded grid
    /// are lost.
    ///
    /// ```
    /// use lifelab::{Orientation, Pattern};
    ///
    /// let row = Pattern::from_cells([(1, 0), (2, 0)]);
    /// assert_eq!(row.oriented(Orientation::clockwise(1)), Pattern::from_cells([(0, 1), (0, 2)]));
    /// ```
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        Budget::unlimited(|budget| self.transformed_within(orientation, Point::default(), budget))
    }

    /// The pattern moved so that the box around its cells starts at the origin. A bounded grid lies
    /// around the origin, so the result is on the unbounded plane.
    #[must_use]
    pub fn at_origin(&self) -> Self {
        let corner = self.cells.extent().map(Rect::corner).unwrap_or_default();
        self.without_grid().shifted(-corner.x, -corner.y)
    }

    /// Only the cells inside `area`.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        self.with_cells(
            area.within_limit().map_or_else(Field::default, |it| self.cells.cropped(it)),
        )
    }

    /// [`oriented`](Self::oriented) and then [`shifted`](Self::shifted), within `options`.
    ///
    /// # Errors
    ///
    /// If it is cancelled, needs more memory than is allowed, or would take cells past 2^120.
    pub fn transformed(
        &self,
        orientation: Orientation,
        shift: Point,
        options: &Options,
    ) -> Result<Self, Halt> {
        let stays_in_range = |cell: Point| {
            let Point { x, y } = orientation.apply(cell);
            Point::new(x.saturating_add(shift.x), y.saturating_add(shift.y)).is_within_limit()
        };
        if !self
            .extent()
            .is_none_or(|all| stays_in_range(all.corner()) && stays_in_range(all.last()))
        {
            return Err(Halt::OutOfRange);
        }
        self.transformed_within(orientation, shift, &mut options.budget())
    }

    fn transformed_within(
        &self,
        orientation: Orientation,
        shift: Point,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        // A longer shift takes every cell past the limit as well, and could overflow.
        let clamp = |length: i128| length.clamp(-4 * COORDINATE_LIMIT, 4 * COORDINATE_LIMIT);
        let shift = Point::new(clamp(shift.x), clamp(shift.y));
        let transform = |plane: &Cells| match orientation {
            Orientation::IDENTITY => plane.translated_within(shift, budget),
            _ => plane.turned_within(orientation, shift, budget),
        };
        Ok(self.with_cells(self.cells.try_map(transform)?))
    }

    /// This pattern joined with `other`, under this one's rule. The operators `|`, `&`, `^` and `-` do
    /// the same with no limit.
    ///
    /// # Errors
    ///
    /// If it is cancelled, or needs more memory than is allowed.
    pub fn combined(&self, other: &Self, how: Combine, options: &Options) -> Result<Self, Halt> {
        self.combined_within(other, how, &mut options.budget())
    }

    fn combined_within(
        &self,
        other: &Self,
        how: Combine,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let theirs = other.cells.recoded(other.rule.coding(), self.rule.coding());
        Ok(self.with_cells(how.apply(&self.cells, &theirs, budget)?))
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $how:ident) => {
        impl $operator<&Pattern> for &Pattern {
            type Output = Pattern;

            fn $method(self, other: &Pattern) -> Pattern {
                Budget::unlimited(|budget| self.combined_within(other, Combine::$how, budget))
            }
        }

        impl $operator for Pattern {
            type Output = Pattern;

            fn $method(self, other: Pattern) -> Pattern {
                (&self).$method(&other)
            }
        }
    };
}

operator!(BitOr, bitor, Or);
operator!(BitAnd, bitand, And);
operator!(BitXor, bitxor, Xor);
operator!(Sub, sub, Subtract);

/// Patterns are equal if they have the same rule, and every cell in the same state. Their generations
/// and notes do not count, so an oscillator equals itself a period later.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.cells == other.cells
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rule.hash(hasher);
        self.cells.planes().for_each(|plane| plane.fingerprint().hash(hasher));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, soup_of_states, states_of};

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn operations_agree_with_a_map_of_cells(
            rule in prop::sample::select(vec!["B3/S23", "345/2/4", "LifeSuper", "WireWorld"]),
            seeds: [u64; 2],
            (dx, dy, turn) in (-9..9i128, -9..9i128, 0..8usize),
        ) {
            let [a, source] = seeds.map(|seed| soup_of_states(&rule.parse().unwrap(), 12, seed));
            let turn = Orientation::all().nth(turn).unwrap();
            let b = source.oriented(turn).shifted(dx, dy);
            let moved = source.states().map(|(cell, state)| (turn.apply(cell).offset(dx, dy), state));
            let (first, second) = (states_of(&a), BTreeMap::from_iter(moved));
            prop_assert_eq!(&states_of(&b), &second);

            type Choose = fn(u8, u8) -> u8;
            let cases: [(Pattern, Choose); 4] = [
                (&a | &b, |a, b| if b != 0 { b } else { a }),
                (&a & &b, |a, b| if b != 0 { a } else { 0 }),
                (&a ^ &b, |a, b| if a != 0 && b != 0 { 0 } else { a + b }),
                (&a - &b, |a, b| if b != 0 { 0 } else { a }),
            ];
            for (result, choose) in cases {
                let cells = first.keys().chain(second.keys());
                let wanted = cells.map(|&cell| (cell, choose(a.state(cell), b.state(cell))));
                let wanted = Pattern::from_states(wanted, a.rule.clone());
                prop_assert_eq!(&result, &wanted);
                prop_assert_eq!(HashSet::from([result, wanted]).len(), 1);
            }
        }
    }

    #[test]
    fn extreme_arguments_leave_cells_out_and_do_not_overflow() {
        let cell = Pattern::from_cells([(1, 1)]);
        assert_eq!(cell.shifted(i128::MAX, i128::MIN), Pattern::default());
        assert_eq!(cell.cropped(Rect::new(Point::default(), i128::MAX, i128::MAX)), cell);
        assert_eq!(
            cell.cropped(Rect::new(Point::new(i128::MAX, 0), i128::MAX, -1)).population(),
            0
        );
    }
}

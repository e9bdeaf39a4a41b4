//! Lines and rectangles: small descriptions of what may be a great many cells.

use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Raster};
use crate::work::{Budget, Halt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Line,
    Rectangle,
}

/// A shape between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub shape: Shape,
    pub from: Point,
    pub to: Point,
}

impl Figure {
    /// A slanting line repeats nothing, so unlike a rectangle it costs its whole length.
    pub const LONGEST_SLANT: i128 = 1_000_000;

    pub fn line(from: Point, to: Point) -> Self {
        Self { shape: Shape::Line, from, to }
    }

    pub fn area(self) -> Rect {
        Rect::spanning(self.from, self.to)
    }

    fn slants(self) -> bool {
        self.shape == Shape::Line && self.area().width.min(self.area().height) > 1
    }

    fn steps(self) -> i128 {
        self.area().width.max(self.area().height) - 1
    }

    pub fn is_too_long(self) -> bool {
        self.slants() && self.steps() > Self::LONGEST_SLANT
    }

    /// The cell of a slanting line that is `step` steps from its start.
    fn cell_at(self, step: i128) -> Point {
        let (delta, steps) = (self.to - self.from, self.steps());
        let share = |length: i128| (length as f64 * step as f64 / steps as f64).round() as i128;
        self.from.offset(share(delta.x), share(delta.y))
    }

    fn outline(self) -> Cells {
        Cells::filled(self.area()).without(&Cells::filled(self.area().grown(-1)))
    }

    pub(crate) fn cells(self, budget: &mut Budget) -> Result<Cells, Halt> {
        const BYTES_A_STEP: usize = 40;
        if !self.slants() {
            return Ok(self.outline());
        }
        budget.spend(BYTES_A_STEP.saturating_mul(self.steps() as usize))?;
        Ok((0..=self.steps()).map(|step| self.cell_at(step)).collect())
    }

    /// Adds the figure to a picture, in time that follows the picture's size.
    pub fn draw(self, raster: &mut Raster) {
        if !self.slants() {
            return self.outline().draw(raster);
        }
        let (view, delta) = (raster.view.area(), self.to - self.from);
        let (start, direction, first, last) = if delta.x.abs() >= delta.y.abs() {
            (self.from.x, delta.x.signum(), view.left, view.right())
        } else {
            (self.from.y, delta.y.signum(), view.top, view.bottom())
        };
        let scale = raster.view.scale;
        for dot in 0..=(last - first) >> scale {
            let step = (first + (dot << scale) - start) * direction;
            raster.add_count(self.cell_at(step.clamp(0, self.steps())), 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pattern::Viewport;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_figure_is_shown_as_it_will_be_drawn(
            [a, b, c, d] in [-40..40i128, -40..40i128, -40..40i128, -40..40i128],
            shape in prop::sample::select(&[Shape::Line, Shape::Rectangle][..]),
        ) {
            let figure = Figure { shape, from: Point::new(a, b), to: Point::new(c, d) };
            let view = Viewport::new(Point::new(-20, -30), 0, 50, 45);
            let (mut shown, mut drawn) = (Raster::new(view), Raster::new(view));
            figure.draw(&mut shown);
            Budget::unlimited(|budget| figure.cells(budget)).draw(&mut drawn);
            let lit = |raster: Raster| (0..50 * 45).map(|it| raster.is_lit(it)).collect::<Vec<_>>();
            prop_assert_eq!(lit(shown), lit(drawn));
        }
    }
}

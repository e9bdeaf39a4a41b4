//! The cells of a box through some generations, each as a literal, tied together by the rule.

use super::formula::{Formula, Literal};
use super::rule_clauses::RuleClauses;
use crate::geometry::{Orientation, Point, Rect};
use crate::rule::Table;
use crate::work::{CancelToken, Halt};

/// One generation. Every cell outside its area is dead.
#[derive(Clone)]
pub(super) struct Layer {
    pub area: Rect,
    /// In reading order.
    literals: Vec<Literal>,
}

impl Layer {
    pub fn known(area: Rect, is_alive: impl Fn(Point) -> bool) -> Self {
        Self {
            area,
            literals: area.points().map(|cell| Literal::TRUE.is(is_alive(cell))).collect(),
        }
    }

    /// A cell shares its variable with its `images` about the middle of the area.
    pub fn unknown(area: Rect, images: &[Orientation], formula: &mut Formula) -> Self {
        let mut layer = Self { area, literals: Vec::new() };
        for cell in area.points() {
            let first = first_image(cell, area, images);
            let literal = if first == cell { formula.variable() } else { layer.at(first) };
            layer.literals.push(literal);
        }
        layer
    }

    pub fn at(&self, cell: Point) -> Literal {
        let Point { x, y } = cell - self.area.corner();
        if self.area.contains(cell) {
            self.literals[(y * self.area.width + x) as usize]
        } else {
            Literal::FALSE
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Point, Literal)> {
        self.area.points().zip(self.literals.iter().copied())
    }

    pub fn moved(&self, shift: Point) -> Self {
        Self { area: self.area.translated(shift), literals: self.literals.clone() }
    }
}

/// The first in reading order of a cell and its images about the middle of `area`.
fn first_image(cell: Point, area: Rect, images: &[Orientation]) -> Point {
    let images = images.iter().map(|image| {
        area.corner() + image.apply_within(cell - area.corner(), area.width, area.height)
    });
    images.fold(
        cell,
        |first, image| if (image.y, image.x) < (first.y, first.x) { image } else { first },
    )
}

/// Requires that, in `region`, `after` is what `before` becomes. A cell that is only an image of
/// another is left out.
pub(super) fn add_step(
    (before, after): (&Layer, &Layer),
    region: impl Iterator<Item = Point>,
    images: &[Orientation],
    rule: &mut RuleClauses,
    formula: &mut Formula,
    cancel: &CancelToken,
) -> Result<(), Halt> {
    for cell in region.filter(|&cell| first_image(cell, before.area, images) == cell) {
        cancel.check()?;
        rule.add(
            std::array::from_fn(|bit| {
                if bit < 9 { before.at(cell + Table::offset_of(bit)) } else { after.at(cell) }
            }),
            formula,
        );
    }
    Ok(())
}

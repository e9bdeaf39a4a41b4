//! A search that has been checked, in the terms that its formula needs.

use super::SearchError;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Pattern, Symmetry};
use crate::rule::{Rule, Table};

/// The most cells that a search may have, in all its generations. Solvers get nowhere long before that.
const MAX_CELLS: u128 = 40_000;

/// One way to lay a named symmetry's mirrors on the box.
type MirrorPlacement = fn(Orientation) -> Orientation;

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    Parent { generations: u32 },
    Periodic { period: u32, shift: Point },
}

pub(super) struct Question {
    pub goal: Goal,
    pub rule: Rule,
    pub table: Table,
    /// What a parent must become, or the cells that anything else must start with.
    pub given: Pattern,
    pub area: Rect,
    /// The turns about the middle of the area that must leave the find as it is.
    pub images: Vec<Orientation>,
    pub excluded: Vec<Pattern>,
}

impl Question {
    pub fn new(
        goal: Goal,
        given: &Pattern,
        table: Table,
        area: Rect,
        symmetry: Symmetry,
        excluded: &[Pattern],
    ) -> Result<Self, SearchError> {
        let excluded = excluded
            .iter()
            .map(|find| given.with_cells(find.cells.live().cropped(area).into()))
            .collect();
        let mut question = Self {
            goal,
            rule: given.rule.clone(),
            table,
            given: given.clone(),
            area,
            images: Vec::new(),
            excluded,
        };
        match question.cell_count() {
            0 => return Err(SearchError::NoCells),
            cells if cells > MAX_CELLS => {
                return Err(SearchError::TooLarge { cells, most: MAX_CELLS, is_for_memory: false });
            }
            _ => {}
        }
        question.take_symmetry(symmetry)?;
        Ok(question)
    }

    /// How many generations are unknown.
    pub fn generations(&self) -> u32 {
        let (Goal::Parent { generations: count } | Goal::Periodic { period: count, .. }) =
            self.goal;
        count
    }

    pub fn cell_count(&self) -> u128 {
        let area = self.given.bounds().map_or(self.area, |given| given.union(self.area));
        (area.width as u128)
            .saturating_mul(area.height as u128)
            .saturating_mul(self.generations().into())
    }

    /// Whether a find could be moved within the area and still be one.
    pub fn is_free_to_move(&self) -> bool {
        matches!(self.goal, Goal::Periodic { .. })
            && self.given.cells.is_empty()
            && self.images.is_empty()
    }

    /// An empty box shrinks to the largest that can have the symmetry. One around given cells has
    /// to suit it.
    fn take_symmetry(&mut self, symmetry: Symmetry) -> Result<(), SearchError> {
        let shift =
            if let Goal::Periodic { shift, .. } = self.goal { shift } else { Point::default() };
        let as_named = |it: Orientation| it;
        let transposed = |it: Orientation| Orientation::new(it.swap_axes, it.mirror_y, it.mirror_x);
        let other_diagonal = |it: Orientation| {
            Orientation::new(it.swap_axes, it.mirror_x != it.swap_axes, it.mirror_y != it.swap_axes)
        };
        let ways: [(MirrorPlacement, bool); 3] =
            [(as_named, false), (transposed, true), (other_diagonal, false)];
        let keeps_shift = |(turn, _): &(MirrorPlacement, bool)| {
            symmetry.images.iter().all(|&it| turn(it).apply(shift) == shift)
        };
        let (turn, is_transposed) = ways
            .into_iter()
            .find(keeps_shift)
            .ok_or(SearchError::SymmetryAgainstShift(symmetry))?;
        self.images = symmetry.images.iter().copied().map(turn).collect();

        let Rect { width, height, .. } = self.area;
        let check = |(width, height)| {
            if is_transposed {
                symmetry.check_size(height, width)
            } else {
                symmetry.check_size(width, height)
            }
        };
        let side = width.min(height);
        let smaller = [
            (width - 1, height),
            (width, height - 1),
            (width - 1, height - 1),
            (side, side),
            (side - 1, side - 1),
        ];
        let mut sizes = [(width, height)].into_iter().chain(
            smaller
                .into_iter()
                .filter(|&(width, height)| self.given.cells.is_empty() && width.min(height) > 0),
        );
        let unsuitable = || SearchError::SymmetryAgainstBox { symmetry, size: (width, height) };
        (self.area.width, self.area.height) =
            sizes.find(|&size| check(size).is_ok()).ok_or_else(unsuitable)?;
        Ok(())
    }

    /// Runs a find on the engines.
    pub fn is_answered_by(&self, find: &Pattern) -> bool {
        let expected = match self.goal {
            Goal::Parent { .. } => self.given.clone(),
            Goal::Periodic { shift, .. } => find.shifted(shift.x, shift.y),
        };
        find.advanced(self.generations().into()).is_ok_and(|later| later == expected)
    }
}

//! The changes that can be made to a board.

use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, Pattern, soup};
use crate::rule::Rule;
use crate::text::with_commas;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Paint(Cells, Ink),
    /// Adds cells, after emptying the area that they were moved from.
    Place {
        cells: Cells,
        vacated: Option<Rect>,
    },
    Erase(Rect),
    Crop(Rect),
    Scatter {
        area: Rect,
        seed: u64,
    },
    Turn(Rect, Orientation),
    /// A bounded grid lies around the origin, so the cells may have to move there.
    SetRule {
        rule: Rule,
        shift: Point,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Alive,
    Dead,
    /// Whatever this cell is not.
    Opposite(Point),
    /// The same as the last stroke.
    Again,
}

impl Edit {
    /// What undo calls it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Paint(..) => "drawing",
            Self::Place { vacated: None, .. } => "placing",
            Self::Place { .. } => "the move",
            Self::Erase(_) => "deleting",
            Self::Crop(_) => "cropping",
            Self::Scatter { .. } => "the random fill",
            Self::Turn(..) => "turning",
            Self::SetRule { .. } => "the rule change",
        }
    }

    /// Applies the edit, and returns a remark if it did not go wholly as asked.
    /// `inks_alive` remembers the last stroke's ink.
    pub(super) fn apply(self, board: &mut Pattern, inks_alive: &mut bool) -> Option<String> {
        let (cells, mut rule) = (&board.cells, board.rule.clone());
        let cleared = |area: Rect| cells.without(&Cells::filled(area));
        board.cells = match self {
            Self::Paint(stroke, ink) => {
                *inks_alive = match ink {
                    Ink::Alive => true,
                    Ink::Dead => false,
                    Ink::Opposite(cell) => !cells.get(cell),
                    Ink::Again => *inks_alive,
                };
                if *inks_alive { cells.union(&stroke) } else { cells.without(&stroke) }
            }
            Self::Place { cells: placed, vacated } => {
                vacated.map_or(cells.clone(), cleared).union(&placed)
            }
            Self::Erase(area) => cleared(area),
            Self::Crop(area) => cells.cropped(area),
            Self::Scatter { area, seed } => {
                const LARGEST: f64 = 16_384.0 * 16_384.0;
                let is_modest = area.width.max(64) as f64 * area.height.max(64) as f64 <= LARGEST;
                let Some(scattered) = is_modest.then(|| soup(area, 0.5, seed)).flatten() else {
                    return Some("That is too large to fill at random".to_owned());
                };
                cleared(area).union(&scattered)
            }
            Self::Turn(area, orientation) => {
                let target = turned_area(area, orientation);
                let last = area.last();
                let landed =
                    Rect::spanning(orientation.apply(area.corner()), orientation.apply(last));
                let turned = cells.cropped(area).oriented(orientation);
                cleared(area).union(&turned.translated(target.corner() - landed.corner()))
            }
            Self::SetRule { rule: new, shift } => {
                rule = new;
                cells.translated(shift)
            }
        };
        let dropped = board.settle_on(rule);
        (dropped != 0).then(|| format!("Left out {} outside the grid", with_commas(dropped)))
    }
}

/// Where an area lies once it is turned about its centre. Four quarter turns bring it back.
pub(crate) fn turned_area(area: Rect, orientation: Orientation) -> Rect {
    let (width, height) =
        if orientation.swap_axes { (area.height, area.width) } else { (area.width, area.height) };
    Rect::new(area.centre().offset(-(width / 2), -(height / 2)), width, height)
}

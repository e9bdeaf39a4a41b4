//! The changes that can be made to a board.

use super::figure::{Figure, Mirror};
use super::flood;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Budget, Cells, OverBudget, Pattern, soup};
use crate::population::Population;
use crate::rule::Rule;
use crate::text::with_commas;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Paint {
        figure: Figure,
        mirror: Option<Mirror>,
        ink: Ink,
    },
    /// Turns over the patch of like cells around this one.
    Flood(Point),
    Place(Placement),
    Erase(Rect),
    Crop(Rect),
    Scatter {
        area: Rect,
        seed: u64,
    },
    Turn(Rect, Orientation),
    /// Changes the rule, and leaves the board on its own grid.
    SetRule(Rule),
    /// Changes the rule and the grid. A grid lies around the origin, so the cells may have to move.
    SetRuleAndGrid {
        rule: Rule,
        shift: Point,
    },
}

/// Cells to add to a board.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub cells: Cells,
    pub offset: Point,
    pub mirror: Option<Mirror>,
    /// The area that they were picked up from, which is emptied first.
    pub vacated: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Alive,
    Dead,
    /// The opposite of the cell where the figure starts.
    Opposite,
    /// The same as the last stroke.
    Again,
}

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    #[error("a slanting line may be {} cells long", with_commas(Figure::LONGEST_SLANT))]
    LineTooLong,
    #[error("that is too large to fill")]
    FillTooLarge,
    #[error("a fill needs a closed outline around the cursor")]
    FillIsOpen,
}

impl Edit {
    /// What undo calls it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Paint { .. } => "drawing",
            Self::Flood(_) => "the fill",
            Self::Place(Placement { vacated: None, .. }) => "placing",
            Self::Place(_) => "the move",
            Self::Erase(_) => "deleting",
            Self::Crop(_) => "cropping",
            Self::Scatter { .. } => "the random fill",
            Self::Turn(..) => "turning",
            Self::SetRule(_) | Self::SetRuleAndGrid { .. } => "the rule change",
        }
    }

    /// Applies the edit, and returns how many cells were left out because they are off the grid.
    /// `inks_alive` remembers the last stroke's ink. After an error the board is as it was.
    pub fn apply(
        self,
        board: &mut Pattern,
        inks_alive: &mut bool,
        budget: &mut Budget,
    ) -> Result<Population, EditError> {
        let (cells, mut rule) = (&board.cells, board.rule.clone());
        board.cells = match self {
            Self::Paint { figure, .. } if figure.is_too_long() => {
                return Err(EditError::LineTooLong);
            }
            Self::Paint { figure, mirror, ink } => {
                *inks_alive = match ink {
                    Ink::Alive => true,
                    Ink::Dead => false,
                    Ink::Opposite => !cells.get(figure.from),
                    Ink::Again => *inks_alive,
                };
                let stroke = mirrored(figure.cells(budget)?, mirror, budget)?;
                if *inks_alive {
                    cells.union_within(&stroke, budget)?
                } else {
                    cells.without_within(&stroke, budget)?
                }
            }
            Self::Place(Placement { cells: placed, offset, mirror, vacated }) => {
                let placed = mirrored(placed.translated_within(offset, budget)?, mirror, budget)?;
                let rest = vacated.map_or_else(|| cells.clone(), |area| erased(cells, area));
                rest.union_within(&placed, budget)?
            }
            Self::Flood(start) => {
                let walls = rule.grid.and_then(|grid| grid.finite_area());
                let patch = flood::patch(cells, start, walls, budget)?;
                match cells.get(start) {
                    true => cells.without_within(&patch, budget)?,
                    false => cells.union_within(&patch, budget)?,
                }
            }
            Self::Erase(area) => erased(cells, area),
            Self::Crop(area) => cells.cropped(area),
            Self::Scatter { area, seed } => {
                erased(cells, area).union_within(&scattered(area, seed, budget)?, budget)?
            }
            Self::Turn(area, orientation) => {
                let landed = Rect::spanning(
                    orientation.apply(area.corner()),
                    orientation.apply(area.last()),
                );
                let shift = turned_area(area, orientation).corner() - landed.corner();
                let turned = cells.cropped(area).turned_within(orientation, shift, budget)?;
                erased(cells, area).union_within(&turned, budget)?
            }
            Self::SetRule(new) => {
                rule = new.on_grid(rule.grid);
                cells.clone()
            }
            Self::SetRuleAndGrid { rule: new, shift } => {
                rule = new;
                cells.translated_within(shift, budget)?
            }
        };
        Ok(board.settle_on(rule))
    }
}

fn erased(cells: &Cells, area: Rect) -> Cells {
    cells.without(&Cells::filled(area))
}

fn mirrored(
    cells: Cells,
    mirror: Option<Mirror>,
    budget: &mut Budget,
) -> Result<Cells, OverBudget> {
    match mirror {
        Some(mirror) => mirror.apply(&cells, budget),
        None => Ok(cells),
    }
}

fn scattered(area: Rect, seed: u64, budget: &mut Budget) -> Result<Cells, EditError> {
    const MOST_CELLS: f64 = 16_384.0 * 16_384.0;
    let cells = area.width.max(64) as f64 * area.height.max(64) as f64;
    if cells > MOST_CELLS {
        return Err(EditError::FillTooLarge);
    }
    // A bit for each cell, and as much again while the tree is built.
    budget.spend((cells / 4.0) as usize)?;
    soup(area, 0.5, seed).ok_or(EditError::FillTooLarge)
}

/// Where an area lies once it is turned about its centre. Four quarter turns bring it back.
pub(crate) fn turned_area(area: Rect, orientation: Orientation) -> Rect {
    let (width, height) =
        if orientation.swap_axes { (area.height, area.width) } else { (area.width, area.height) };
    Rect::new(area.centre().offset(-(width / 2), -(height / 2)), width, height)
}

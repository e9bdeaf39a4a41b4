//! The changes that can be made to a board.

use super::edit_error::EditError;
use super::figure::{Figure, Shape};
use super::flood;
use super::mirror::Mirror;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, Combine, Field, Pattern, in_states, soup};
use crate::population::Population;
use crate::rule::{Coding, Rule};
use crate::work::{Budget, Halt};

/// A change to a [`Board`](super::Board), which can be undone.
///
/// A `state` is 0 for dead and 1 for alive. A state that the rule lacks is drawn as 1, or as wire
/// in WireWorld. A point past the limit of the coordinates is moved to the limit.
#[derive(Clone, Debug)]
pub struct Edit(pub(crate) EditKind);

impl Edit {
    /// Puts one cell in a state.
    pub fn cell(point: impl Into<Point>, state: u8) -> Self {
        let point = point.into();
        Self::line(point, point, state)
    }

    /// Draws a straight line, with both its ends.
    pub fn line(from: impl Into<Point>, to: impl Into<Point>, state: u8) -> Self {
        Self::figure(Shape::Line, from.into(), to.into(), state)
    }

    /// Draws the outline of the rectangle that has these two corners.
    pub fn rectangle(from: impl Into<Point>, to: impl Into<Point>, state: u8) -> Self {
        Self::figure(Shape::Rectangle, from.into(), to.into(), state)
    }

    fn figure(shape: Shape, from: Point, to: Point, state: u8) -> Self {
        let figure = Figure { shape, from: from.clamped(), to: to.clamped() };
        let ink = if state == 0 { Ink::Dead } else { Ink::State(Some(state)) };
        Self(EditKind::Paint { figure, mirror: None, ink })
    }

    /// Fills the enclosed space around a dead cell, or erases the shape that a live cell is part of.
    pub fn flood(point: impl Into<Point>) -> Self {
        Self(EditKind::Flood(point.into().clamped(), None))
    }

    /// Lays a pattern over the board, with its origin at `offset`.
    pub fn place(pattern: &Pattern, offset: impl Into<Point>) -> Self {
        Self(EditKind::Place(Box::new(Placement {
            cells: pattern.cells.clone(),
            coding: pattern.rule.coding(),
            offset: offset.into().clamped(),
            mirror: None,
            vacated: None,
            displaced: Cells::default(),
            mode: PasteMode::Or,
        })))
    }

    /// Clears an area.
    pub fn erase(area: Rect) -> Self {
        Self(EditKind::Erase(within_limit_or_empty(area)))
    }

    /// Clears all but an area.
    pub fn crop(area: Rect) -> Self {
        Self(EditKind::Crop(within_limit_or_empty(area)))
    }

    /// Fills an area at random.
    pub fn scatter(area: Rect, seed: u64) -> Self {
        Self(EditKind::Scatter { area: within_limit_or_empty(area), seed })
    }

    /// Turns or flips an area about its centre.
    pub fn turn(area: Rect, orientation: Orientation) -> Self {
        Self(EditKind::Turn(within_limit_or_empty(area), orientation))
    }

    /// Changes the rule, and with it the grid.
    pub fn rule(rule: Rule) -> Self {
        Self(EditKind::SetRuleAndGrid { rule, shift: Point::default() })
    }
}

fn within_limit_or_empty(area: Rect) -> Rect {
    area.within_limit().unwrap_or(Rect::square(Point::default(), 0))
}

#[derive(Clone, Debug)]
pub(crate) enum EditKind {
    Paint {
        figure: Figure,
        mirror: Option<Mirror>,
        ink: Ink,
    },
    /// Gives the patch of like cells around this one the [`Ink::Opposite`] of this state.
    Flood(Point, Option<u8>),
    Place(Box<Placement>),
    Erase(Rect),
    Crop(Rect),
    Scatter {
        area: Rect,
        seed: u64,
    },
    Turn(Rect, Orientation),
    /// Empties an area, or the whole board, and adds these cells. `name` is what undo calls it.
    Replace {
        area: Option<Rect>,
        with: Box<Pattern>,
        name: &'static str,
    },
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
    pub cells: Field,
    /// How the rule that the cells came from codes its states.
    pub coding: Coding,
    pub offset: Point,
    pub mirror: Option<Mirror>,
    /// The area that they were picked up from, which is emptied first.
    pub vacated: Option<Rect>,
    /// Cells of the board that are in the way, and go too.
    pub displaced: Cells,
    pub mode: PasteMode,
}

/// How cells that are put down are joined to those that are there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// Within the box around them, only the cells that both have stay.
    And,
    /// They replace all that is in the box around them.
    Copy,
}

impl PasteMode {
    fn apply(self, board: &Field, placed: &Field, budget: &mut Budget) -> Result<Field, Halt> {
        let outside = || placed.extent().map_or_else(|| board.clone(), |area| erased(board, area));
        match self {
            Self::Or => Combine::Or.apply(board, placed, budget),
            Self::Xor => Combine::Xor.apply(board, placed, budget),
            Self::And => {
                outside().overlaid_within(&Combine::And.apply(board, placed, budget)?, budget)
            }
            Self::Copy => outside().overlaid_within(placed, budget),
        }
    }
}

impl Placement {
    /// What stays of the board, and what is laid over it.
    fn layers(self, board: &Pattern, budget: &mut Budget) -> Result<(Field, Field), Halt> {
        let placed = self.cells.recoded(self.coding, board.rule.coding());
        let placed = placed.try_map(|plane| plane.translated_within(self.offset, budget))?;
        let rest =
            self.vacated.map_or_else(|| board.cells.clone(), |area| erased(&board.cells, area));
        let rest = rest.without_within(&self.displaced, budget)?;
        Ok((rest, mirrored(placed, self.mirror, budget)?))
    }

    /// The board without what was picked up from it, and the live cells that would be added.
    pub fn apart(self, board: Pattern, budget: &mut Budget) -> Result<(Pattern, Cells), Halt> {
        let (cells, placed) = self.layers(&board, budget)?;
        Ok((Pattern { cells, ..board }, placed.live().clone()))
    }
}

/// What a stroke leaves. A state of `None` is the one that the rule is usually drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    State(Option<u8>),
    Dead,
    /// This state, unless the cell where the figure starts is in it already, and then dead.
    Opposite(Option<u8>),
    /// The same as the last stroke.
    Again,
}

impl Ink {
    /// The code that it gives a figure which starts at `start`, after a stroke of the `last` code.
    fn code(self, board: &Pattern, start: Point, last: u16) -> u16 {
        let code_of = |state| board.rule.coding().code(board.rule.state_to_draw(state));
        match self {
            Self::Opposite(state) if board.cells.code_at(start) == code_of(state) => 0,
            Self::State(state) | Self::Opposite(state) => code_of(state),
            Self::Dead => 0,
            Self::Again => last,
        }
    }
}

impl EditKind {
    /// What undo calls it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Paint { .. } => "drawing",
            Self::Flood(..) => "the fill",
            Self::Place(placement) if placement.vacated.is_none() => "placing",
            Self::Place(_) => "the move",
            Self::Erase(_) => "deleting",
            Self::Crop(_) => "cropping",
            Self::Scatter { .. } => "the random fill",
            Self::Turn(..) => "turning",
            Self::Replace { name, .. } => name,
            Self::SetRule(_) | Self::SetRuleAndGrid { .. } => "the rule change",
        }
    }

    /// Applies the edit, and returns how many cells were left out because they are off the grid.
    /// `last_ink` remembers the last stroke's ink. After an error the board is as it was.
    pub fn apply(
        self,
        board: &mut Pattern,
        last_ink: &mut u16,
        budget: &mut Budget,
    ) -> Result<Population, EditError> {
        let (cells, mut rule) = (&board.cells, board.rule.clone());
        board.cells = match self {
            Self::Paint { figure, .. } if figure.is_too_long() => {
                return Err(EditError::LineTooLong);
            }
            Self::Paint { figure, mirror, ink } => {
                *last_ink = ink.code(board, figure.from, *last_ink);
                let stroke = mirrored(figure.cells(budget)?.into(), mirror, budget)?;
                cells.painted_within(stroke.live(), *last_ink, budget)?
            }
            Self::Place(placement) => {
                let (mode, (rest, placed)) = (placement.mode, placement.layers(board, budget)?);
                mode.apply(&rest, &placed, budget)?
            }
            Self::Replace { area, with, .. } => {
                let rest = area.map(|area| erased(cells, area)).unwrap_or_default();
                rest.overlaid_within(
                    &with.cells.recoded(with.rule.coding(), rule.coding()),
                    budget,
                )?
            }
            Self::Flood(start, state) => {
                let walls = rule.grid.and_then(|grid| grid.finite_area());
                let like = match cells.code_at(start) {
                    0 => cells.occupied_within(budget)?,
                    code => cells.with_code(code),
                };
                let patch = flood::patch(&like, start, walls, budget)?;
                cells.painted_within(&patch, Ink::Opposite(state).code(board, start, 0), budget)?
            }
            Self::Erase(area) => erased(cells, area),
            Self::Crop(area) => cells.cropped(area),
            Self::Scatter { area, seed } => {
                let soup = in_states(&scattered(area, seed, budget)?, &rule, seed);
                erased(cells, area).overlaid_within(&soup, budget)?
            }
            Self::Turn(area, orientation) => {
                let landed = Rect::spanning(
                    orientation.apply(area.corner()),
                    orientation.apply(area.last()),
                );
                let shift = turned_area(area, orientation).corner() - landed.corner();
                let turned = cells
                    .cropped(area)
                    .try_map(|it| it.turned_within(orientation, shift, budget))?;
                erased(cells, area).overlaid_within(&turned, budget)?
            }
            Self::SetRule(new) => {
                rule = new.on_grid(rule.grid);
                cells.clone()
            }
            Self::SetRuleAndGrid { rule: new, shift } => {
                rule = new;
                cells.try_map(|plane| plane.translated_within(shift, budget))?
            }
        };
        Ok(board.adopt_rule(rule))
    }
}

fn erased(cells: &Field, area: Rect) -> Field {
    Budget::unlimited(|budget| cells.without_within(&Cells::filled(area), budget))
}

fn mirrored(cells: Field, mirror: Option<Mirror>, budget: &mut Budget) -> Result<Field, Halt> {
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

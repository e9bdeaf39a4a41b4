//! The tool in hand and the mirror. Using a tool gives an edit for the board.

use super::ghost::Ghost;
use super::keys::Context;
use crate::board::{EditKind, Figure, Ink, Mirror, Placement, Shape, turned_area};
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::Cells;

/// What the cursor is doing.
#[derive(Default)]
pub(crate) enum Tool {
    #[default]
    Cursor,
    /// Draws or erases wherever the cursor goes.
    Pen {
        erases: bool,
    },
    /// A shape from `anchor` to the cursor.
    Shape {
        shape: Shape,
        anchor: Point,
    },
    /// The rectangle between two corners. Moving the cursor moves `head`.
    Selection {
        anchor: Point,
        head: Point,
    },
    Ghost(Box<Ghost>),
}

#[derive(Default)]
pub(crate) struct Editing {
    tool: Tool,
    mirror: Option<Mirror>,
    /// The state to draw in, if one has been chosen.
    pub state: Option<u8>,
    /// What was last selected or put down.
    last_selection: Option<Rect>,
    /// Counts the changes to what would be placed, other than by moving the cursor.
    revision: u64,
}

impl Editing {
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    pub fn mirror(&self) -> Option<Mirror> {
        self.mirror
    }

    pub fn selection(&self) -> Option<Rect> {
        match self.tool {
            Tool::Selection { anchor, head } => Some(Rect::spanning(anchor, head)),
            _ => None,
        }
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        if let Tool::Ghost(ghost) = &self.tool { Some(ghost) } else { None }
    }

    pub(super) fn change_ghost(&mut self, change: impl FnOnce(&mut Ghost)) {
        if let Tool::Ghost(ghost) = &mut self.tool {
            self.revision += 1;
            change(ghost);
        }
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Which keys apply.
    pub(super) fn context(&self) -> Context {
        match self.tool {
            Tool::Selection { .. } => Context::Selecting,
            Tool::Ghost(_) => Context::Placing,
            _ => Context::Always,
        }
    }

    /// Changes the tool, and returns the one that was in hand.
    pub(super) fn take_up(&mut self, tool: Tool) -> Tool {
        self.last_selection = self.selection().or(self.last_selection);
        self.revision += 1;
        std::mem::replace(&mut self.tool, tool)
    }

    /// Another board has been opened.
    pub(super) fn start_afresh(&mut self) {
        (self.tool, self.mirror, self.last_selection) = (Tool::Cursor, None, None);
        self.state = None;
    }

    /// The board's cells have all moved, so whatever marks a place among them moves too.
    pub(super) fn shift(&mut self, by: Point) {
        let shift = |point: &mut Point| *point = (*point + by).clamped();
        match &mut self.tool {
            Tool::Shape { anchor, .. } => shift(anchor),
            Tool::Selection { anchor, head } => [anchor, head].into_iter().for_each(shift),
            Tool::Ghost(ghost) => ghost.shift_vacated(by),
            Tool::Cursor | Tool::Pen { .. } => {}
        }
        if let Some(mirror) = &mut self.mirror {
            shift(&mut mirror.centre);
        }
        self.last_selection = self.last_selection.map(|area| area.translated(by));
        self.revision += 1;
    }

    pub(super) fn set_mirror(&mut self, mirror: Option<Mirror>) {
        self.mirror = mirror;
        self.revision += 1;
    }

    pub(super) fn toggle_mirror_axis(&mut self, cursor: Point) {
        let mirror = self.mirror.or(Mirror::next(None, cursor));
        self.set_mirror(mirror.map(|mirror| Mirror { is_even: !mirror.is_even, ..mirror }));
    }

    pub(super) fn stroke(&self, from: Point, to: Point, ink: Ink) -> EditKind {
        EditKind::Paint { figure: Figure::line(from, to), mirror: self.mirror, ink }
    }

    /// What the pen leaves on its way between two cells, if it is down.
    pub(super) fn pen_stroke(&self, from: Point, to: Point) -> Option<EditKind> {
        let Tool::Pen { erases } = self.tool else { return None };
        Some(self.stroke(from, to, if erases { Ink::Dead } else { Ink::State(self.state) }))
    }

    pub(super) fn toggle_pen(&mut self, erases: bool, cursor: Point) -> Option<EditKind> {
        let is_down = matches!(self.tool, Tool::Pen { erases: current } if current == erases);
        self.take_up(if is_down { Tool::Cursor } else { Tool::Pen { erases } });
        self.pen_stroke(cursor, cursor)
    }

    /// The key that starts a shape also finishes it.
    pub(super) fn toggle_shape(&mut self, shape: Shape, cursor: Point) -> Option<EditKind> {
        let anchor = match self.tool {
            Tool::Shape { shape: current, .. } if current == shape => return self.press(cursor),
            Tool::Shape { anchor, .. } => anchor,
            _ => cursor,
        };
        self.take_up(Tool::Shape { shape, anchor });
        None
    }

    /// Enter, or a click: puts down a ghost, finishes a shape, or toggles a cell.
    pub(super) fn press(&mut self, cursor: Point) -> Option<EditKind> {
        let edit = match self.tool {
            Tool::Ghost(_) => self.stamp(cursor)?,
            Tool::Shape { shape, anchor } => {
                let figure = Figure { shape, from: anchor, to: cursor };
                EditKind::Paint { figure, mirror: self.mirror, ink: Ink::State(self.state) }
            }
            _ => return Some(self.stroke(cursor, cursor, Ink::Opposite(self.state))),
        };
        self.take_up(Tool::Cursor);
        Some(edit)
    }

    /// What putting the ghost down here would do.
    pub(super) fn placement(&self, cursor: Point) -> Option<Placement> {
        let ghost = self.ghost()?;
        let (cells, offset) = (ghost.cells().clone(), ghost.offset(cursor));
        Some(Placement {
            cells,
            coding: ghost.coding(),
            offset,
            mirror: self.mirror,
            vacated: ghost.vacates(),
            displaced: Cells::default(),
            mode: ghost.mode,
        })
    }

    /// Puts the ghost down, and keeps holding it.
    pub(super) fn stamp(&mut self, cursor: Point) -> Option<EditKind> {
        let (placement, bounds) = (self.placement(cursor)?, self.ghost()?.bounds(cursor)?);
        let images = self.mirror.into_iter().flat_map(Mirror::reflections);
        let all = images.map(|image| image.of_area(bounds)).fold(bounds, Rect::union);
        self.last_selection = all.intersection(Rect::EVERYWHERE);
        self.change_ghost(Ghost::become_copy);
        Some(EditKind::Place(Box::new(placement)))
    }

    pub(super) fn select(&mut self, area: Rect) {
        self.take_up(Tool::Selection { anchor: area.corner(), head: area.last().clamped() });
    }

    pub(super) fn toggle_selection(&mut self, cursor: Point) {
        match self.selection() {
            Some(_) => _ = self.take_up(Tool::Cursor),
            None => self.select(Rect::square(cursor, 1)),
        }
    }

    pub(super) fn drop_selection(&mut self) {
        if self.selection().is_some() {
            self.take_up(Tool::Cursor);
        }
    }

    pub(super) fn last_selection(&self) -> Option<Rect> {
        self.selection().or(self.last_selection)
    }

    /// Moves the selection's free corner, if there is a selection.
    pub(super) fn move_head(&mut self, to: impl FnOnce(Point) -> Point) {
        if let Tool::Selection { head, .. } = &mut self.tool {
            *head = to(*head).clamped();
        }
    }

    /// Turns the selection about its centre. It stays selected.
    pub(super) fn turn_selection(&mut self, area: Rect, orientation: Orientation) -> EditKind {
        self.select(turned_area(area, orientation));
        EditKind::Turn(area, orientation)
    }
}

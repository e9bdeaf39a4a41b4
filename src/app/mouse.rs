//! The mouse on the board, the timeline and the hints.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::action::{Action, Direction};
use super::{App, Shape, Tool};
use crate::geometry::Point;
use crate::pattern::Cells;
use crate::runner::Ink;

/// What the button that is down is doing.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    Draw,
    /// Keeps this cell under the pointer. A right click that never moves erases it.
    Pan {
        grip: Point,
        erases: bool,
    },
    Select,
    /// Carries a ghost or the end of a shape, and puts it down on release.
    Carry,
    Scrub,
}

impl App {
    /// Whether the pointer matters while no button is down.
    pub fn wants_hover(&self) -> bool {
        self.dialog.is_none() && matches!(self.tool, Tool::Ghost(_) | Tool::Shape { .. })
    }

    pub(super) fn handle_mouse(&mut self, mouse: MouseEvent) {
        let (layout, position) = (self.layout(), Position::new(mouse.column, mouse.row));
        let cell = self.camera.cell_at(
            i32::from(mouse.column) - i32::from(layout.board.x),
            i32::from(mouse.row) - i32::from(layout.board.y),
        );
        let is_on_board = layout.board.contains(position);
        match mouse.kind {
            MouseEventKind::ScrollUp if is_on_board => self.zoom(self.camera.zoom.closer(), cell),
            MouseEventKind::ScrollDown if is_on_board => {
                self.zoom(self.camera.zoom.further(), cell)
            }
            MouseEventKind::ScrollLeft => self.pan(Direction::Left),
            MouseEventKind::ScrollRight => self.pan(Direction::Right),
            MouseEventKind::Moved if is_on_board && self.wants_hover() => self.cursor = cell,
            MouseEventKind::Down(MouseButton::Left) if is_on_board => {
                self.press_on_board(cell, mouse.modifiers)
            }
            MouseEventKind::Down(button) if is_on_board => {
                self.drag = Some(Drag::Pan { grip: cell, erases: button == MouseButton::Right });
            }
            MouseEventKind::Down(MouseButton::Left) if layout.timeline.contains(position) => {
                self.drag = Some(Drag::Scrub);
                self.drag_to(cell, mouse.column);
            }
            MouseEventKind::Down(MouseButton::Left) if layout.hints.contains(position) => {
                if let Some(action) = self.hint_at(mouse.column) {
                    self.perform(action);
                }
            }
            MouseEventKind::Drag(_) => self.drag_to(cell, mouse.column),
            MouseEventKind::Up(_) => match self.drag.take() {
                Some(Drag::Carry) if self.wants_hover() => self.press(),
                Some(Drag::Pan { grip, erases: true })
                    if self.can_draw() && matches!(self.tool, Tool::Cursor) =>
                {
                    self.paint(Cells::from_iter([grip]), Ink::Dead, false);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// Further out, a character is many cells, and a click could only be a guess.
    fn can_draw(&self) -> bool {
        self.camera.zoom <= crate::view::Zoom::HALF_BLOCKS
    }

    fn press_on_board(&mut self, cell: Point, modifiers: KeyModifiers) {
        self.stop_following();
        self.cursor = cell;
        let is_in_selection = self
            .tool
            .selection()
            .is_some_and(|area| area.contains(cell) && area.width.max(area.height) > 1);
        let can_draw = self.can_draw();
        let drag = match &mut self.tool {
            Tool::Ghost(_) if !modifiers.is_empty() => return self.stamp(),
            Tool::Shape { anchor, .. } => {
                *anchor = cell;
                Drag::Carry
            }
            Tool::Ghost(_) => Drag::Carry,
            Tool::Selection { .. } if is_in_selection => {
                self.perform(Action::Lift);
                Drag::Carry
            }
            tool if tool.selection().is_some() || !modifiers.is_empty() => {
                *tool = Tool::Selection { anchor: cell, head: cell };
                Drag::Select
            }
            &mut Tool::Pen { erases } => {
                self.draw_with_pen(cell, erases, false);
                Drag::Draw
            }
            _ if !can_draw => Drag::Pan { grip: cell, erases: false },
            // In the explain view, a click asks about a cell.
            _ if self.panels.explain => return,
            _ => {
                self.press();
                Drag::Draw
            }
        };
        self.drag = Some(drag);
    }

    fn drag_to(&mut self, cell: Point, column: u16) {
        match self.drag {
            Some(Drag::Draw) if cell != self.cursor => {
                // Terminals skip positions when the mouse moves quickly.
                self.paint(Shape::Line.cells(self.cursor, cell), Ink::Again, true);
                self.cursor = cell;
            }
            Some(Drag::Pan { grip, .. }) if cell != grip => {
                self.drag = Some(Drag::Pan { grip, erases: false });
                self.pan_by(grip - cell);
            }
            Some(Drag::Select | Drag::Carry) => {
                self.cursor = cell;
                if let Tool::Selection { head, .. } = &mut self.tool {
                    *head = cell;
                }
            }
            Some(Drag::Scrub) => {
                let (track, (first, last)) = (self.layout().track(), self.frame.span());
                let notches = u128::from(track.width.max(2) - 1);
                let (notch, span) =
                    (u128::from(column.saturating_sub(track.x)).min(notches), last - first);
                self.go_to(first + span / notches * notch + span % notches * notch / notches);
            }
            _ => {}
        }
    }
}

//! The mouse on the board and the timeline. It acts on what the screen shows.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Tab;
use crate::board::Ink;
use crate::geometry::{Point, Rect};
use crate::render::Zoom;
use crate::tui::jobs::tasks;
use crate::tui::runner::Target;
use crate::tui::state::about::AboutLine;
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::Direction;
use crate::tui::state::waiting::Hold;

/// What the button that is down is doing.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    Draw,
    /// The same in the magnifier. Leaving that ends the stroke, or it would cross the whole board.
    DrawMagnified,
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

impl Tab {
    /// Whether the pointer matters while no button is down.
    pub fn wants_hover(&self) -> bool {
        matches!(self.editing.tool(), Tool::Ghost(_) | Tool::Shape { .. })
    }

    /// The event in characters, and its place in the board's picture. It may have come in pixels.
    pub(in crate::tui::state) fn locate_mouse(
        &self,
        mouse: MouseEvent,
    ) -> (MouseEvent, (f64, f64)) {
        let (board, camera) = (self.layout().board, self.navigation.camera());
        let Some(offset) = self.screen.pixel_mouse else {
            let from = |at: u16, start: u16| i32::from(at) - i32::from(start);
            let place =
                camera.place_of_character(from(mouse.column, board.x), from(mouse.row, board.y));
            return (mouse, place);
        };
        let (width, height) = camera.surface.character;
        let (x, y) = (mouse.column.saturating_add(offset), mouse.row.saturating_add(offset));
        let from = |at: u16, start: u16, size: u16| {
            f64::from(at) + 0.5 - f64::from(start) * f64::from(size)
        };
        let place = (from(x, board.x, width), from(y, board.y, height));
        (MouseEvent { column: x / width, row: y / height, ..mouse }, place)
    }

    /// The cell that the minimap shows at this character, if it is there.
    fn cell_on_minimap(&self, position: Position) -> Option<Point> {
        let (camera, _) = self.frame.minimap.as_ref()?;
        let area = self
            .layout()
            .minimap(camera.columns, camera.rows)
            .filter(|it| it.contains(position))?;
        let place =
            camera.place_of_character((position.x - area.x).into(), (position.y - area.y).into());
        Some(camera.projection().cell_at(place))
    }

    /// The cell that the magnifier shows at this character and `place` on the board, if it is there.
    fn cell_on_magnifier(&self, position: Position, (x, y): (f64, f64)) -> Option<Point> {
        let (camera, layout) = (self.navigation.magnifier()?, self.layout());
        let area = layout.magnifier().filter(|it| it.contains(position))?;
        let (width, height) = camera.surface.character;
        let pixels = |characters: u16, size: u16| f64::from(characters) * f64::from(size);
        let place = match self.screen.pixel_mouse {
            Some(_) => (
                x - pixels(area.x - layout.board.x, width),
                y - pixels(area.y - layout.board.y, height),
            ),
            None => camera
                .place_of_character((position.x - area.x).into(), (position.y - area.y).into()),
        };
        Some(camera.projection().cell_at(place))
    }

    pub(in crate::tui::state) fn handle_mouse(&mut self, mouse: MouseEvent) {
        // A notch of the wheel is a smaller step than a key, since they come many at a time.
        const WHEEL_FACTOR: f64 = 1.4;
        let ((mouse, place), layout) = (self.locate_mouse(mouse), self.layout());
        let (position, camera) =
            (Position::new(mouse.column, mouse.row), *self.navigation.camera());
        let magnified = self.cell_on_magnifier(position, place);
        let cell = magnified.unwrap_or_else(|| camera.projection().cell_at(place));
        let on_minimap = self.cell_on_minimap(position).filter(|_| magnified.is_none());
        if matches!(self.drag, Some(Drag::DrawMagnified)) && magnified.is_none() {
            self.drag = None;
        }
        let (is_on_board, wants_hover) = (layout.board.contains(position), self.wants_hover());
        let Self { navigation, outbox, .. } = self;
        match mouse.kind {
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown if is_on_board => {
                let is_inward = mouse.kind == MouseEventKind::ScrollUp;
                navigation.zoom(
                    camera.zoom.stepped(is_inward, WHEEL_FACTOR, camera.surface),
                    cell,
                    outbox,
                );
            }
            MouseEventKind::Down(MouseButton::Left) if let Some(cell) = on_minimap => {
                self.ask(tasks::nearest(cell), Hold::Keys, move |tab, nearest| {
                    tab.navigation.go_to_cell(nearest.unwrap_or(cell), &mut tab.outbox);
                });
            }
            MouseEventKind::ScrollLeft => navigation.pan(Direction::Left, outbox),
            MouseEventKind::ScrollRight => navigation.pan(Direction::Right, outbox),
            MouseEventKind::Moved if is_on_board && wants_hover => navigation.point_at(cell),
            MouseEventKind::Down(MouseButton::Left) if is_on_board => {
                self.drag = self.press_on_board(cell, magnified.is_some(), mouse.modifiers);
            }
            MouseEventKind::Down(button) if is_on_board => {
                self.drag = Some(Drag::Pan { grip: cell, erases: button == MouseButton::Right });
            }
            MouseEventKind::Down(MouseButton::Left) if layout.timeline.contains(position) => {
                self.drag = Some(Drag::Scrub);
                self.drag_to(cell, place, mouse.column);
            }
            MouseEventKind::Down(MouseButton::Left) if layout.about.contains(position) => {
                if let Some(AboutLine::Object(tally)) =
                    self.about_lines().get(usize::from(position.y - layout.about.y))
                {
                    self.fly_to_object(&tally.apgcode.clone());
                }
            }
            MouseEventKind::Drag(_) => self.drag_to(cell, place, mouse.column),
            MouseEventKind::Up(_) => self.release(),
            _ => {}
        }
    }

    /// Whether a click can mean one cell. Further out it could only be a guess.
    fn can_draw(&self) -> bool {
        let camera = self.navigation.camera();
        camera.zoom <= Zoom::HALF_BLOCKS
            || (self.screen.pixel_mouse.is_some() && camera.cells_a_pixel() <= 0.5)
    }

    /// Returns what dragging on from here will do.
    fn press_on_board(
        &mut self,
        cell: Point,
        is_magnified: bool,
        modifiers: KeyModifiers,
    ) -> Option<Drag> {
        self.navigation.stop_following(&mut self.outbox);
        self.navigation.point_at(cell);
        let (selection, draw) =
            (self.editing.selection(), if is_magnified { Drag::DrawMagnified } else { Drag::Draw });
        let gripped =
            selection.filter(|area| area.contains(cell) && area.width.max(area.height) > 1);
        match *self.editing.tool() {
            Tool::Ghost(_) if !modifiers.is_empty() => {
                self.use_tool(|editing| editing.stamp(cell));
                None
            }
            Tool::Ghost(_) => Some(Drag::Carry),
            Tool::Shape { shape, .. } => {
                self.editing.take_up(Tool::Shape { shape, anchor: cell });
                Some(Drag::Carry)
            }
            _ if let Some(area) = gripped => {
                self.lift(area);
                Some(Drag::Carry)
            }
            _ if selection.is_some() || !modifiers.is_empty() => {
                self.editing.select(Rect::square(cell, 1));
                Some(Drag::Select)
            }
            Tool::Pen { .. } => {
                self.use_tool(|editing| editing.pen_stroke(cell, cell));
                Some(draw)
            }
            _ if !self.can_draw() && !is_magnified => Some(Drag::Pan { grip: cell, erases: false }),
            // In the explain view, a click asks about a cell.
            _ if self.panels.explain => None,
            _ => {
                self.use_tool(|editing| editing.press(cell));
                Some(draw)
            }
        }
    }

    fn drag_to(&mut self, cell: Point, place: (f64, f64), column: u16) {
        let cursor = self.navigation.cursor();
        match self.drag {
            Some(Drag::Draw | Drag::DrawMagnified) if cell != cursor => {
                // A line, since terminals skip positions when the mouse moves quickly.
                self.send_edit(self.editing.stroke(cursor, cell, Ink::Again), true);
                self.navigation.point_at(cell);
            }
            Some(Drag::Pan { grip, erases }) if cell != grip || !erases => {
                self.drag = Some(Drag::Pan { grip, erases: false });
                self.navigation.drag(grip, place, &mut self.outbox);
            }
            Some(Drag::Select | Drag::Carry) => {
                self.navigation.point_at(cell);
                self.editing.move_head(|_| cell);
            }
            Some(Drag::Scrub) => {
                let (track, (first, last)) = (self.layout().track(), self.frame.span());
                let (notches, span) = (u128::from(track.width.max(2) - 1), last - first);
                let notch = u128::from(column.saturating_sub(track.x)).min(notches);
                let generation = first + span / notches * notch + span % notches * notch / notches;
                self.playback.go_to(Target::Generation(generation), &mut self.outbox);
            }
            _ => {}
        }
    }

    fn release(&mut self) {
        let (cursor, has_no_tool) =
            (self.navigation.cursor(), matches!(self.editing.tool(), Tool::Cursor));
        match self.drag.take() {
            Some(Drag::Carry) if self.wants_hover() => {
                self.use_tool(|editing| editing.press(cursor))
            }
            Some(Drag::Pan { grip, erases: true }) if self.can_draw() && has_no_tool => {
                self.edit(self.editing.stroke(grip, grip, Ink::Dead));
            }
            _ => {}
        }
    }
}

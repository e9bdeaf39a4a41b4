//! The cursor and the camera.

use super::action::Direction;
use super::{App, Reply, Tool};
use crate::geometry::{Point, Rect};
use crate::runner::{Aim, Command, Frame, Look};
use crate::view::Zoom;

impl Direction {
    fn times(self, x: i128, y: i128) -> Point {
        match self {
            Self::Left => Point::new(-x, 0),
            Self::Down => Point::new(0, y),
            Self::Up => Point::new(0, -y),
            Self::Right => Point::new(x, 0),
        }
    }
}

impl App {
    /// Takes in a new frame, and with it the camera if the runner has been aiming it.
    pub(super) fn show(&mut self, frame: Frame) {
        if frame.commands_seen >= self.looked_at {
            let has_moved = self.camera != frame.camera;
            self.camera = frame.camera;
            if has_moved && self.camera.place_of(self.cursor).is_none() {
                self.cursor = self.camera.centre;
            }
        }
        if frame.commands_seen >= self.looked_at && self.end_wait(Reply::Fit) {
            self.cursor = self.camera.centre;
        }
        self.scrubbed_to.take_if(|(_, sent)| frame.commands_seen >= *sent);
        self.frame = frame;
    }

    /// The zoom last asked for, which the frame may not show yet.
    pub fn zoom_level(&self) -> Zoom {
        self.camera.zoom
    }

    fn look_with(&mut self, aim: Aim) {
        let board = self.layout().board;
        (self.camera.columns, self.camera.rows) = (board.width, board.height);
        self.send(Command::Look(Look { camera: self.camera, aim, explains: self.panels.explain }));
        self.looked_at = self.commands_sent;
    }

    pub(super) fn look(&mut self) {
        self.look_with(if self.follows { Aim::Follow } else { Aim::Fixed });
    }

    /// The board's size has changed.
    pub(super) fn relayout(&mut self) {
        if self.is_waiting_for(Reply::Fit) {
            return self.fit(self.follows);
        }
        let board = self.layout().board;
        (self.camera.columns, self.camera.rows) = (board.width, board.height);
        self.camera.reveal(Rect::square(self.cursor, 1), 0);
        self.look();
    }

    pub(super) fn fit(&mut self, then_follow: bool) {
        self.follows = then_follow;
        self.look_with(Aim::Fit { then_follow });
        self.wait_for(Reply::Fit);
    }

    /// Anyone who steers or draws wants the board to hold still.
    pub(super) fn stop_following(&mut self) {
        if std::mem::take(&mut self.follows) {
            self.look();
        }
    }

    pub(super) fn zoom(&mut self, zoom: Zoom, anchor: Point) {
        self.follows = false;
        self.camera.zoom_about(zoom, anchor);
        self.keep_cursor_in_view();
        self.look();
    }

    pub(super) fn pan(&mut self, direction: Direction) {
        let view = self.camera.area();
        self.pan_by(direction.times((view.width / 4).max(1), (view.height / 4).max(1)));
    }

    pub(super) fn pan_by(&mut self, offset: Point) {
        self.follows = false;
        self.camera.pan(offset);
        self.keep_cursor_in_view();
        self.look();
    }

    fn keep_cursor_in_view(&mut self) {
        let (view, Point { x, y }) = (self.camera.area(), self.cursor);
        self.cursor =
            Point::new(x.clamp(view.left, view.right() - 1), y.clamp(view.top, view.bottom() - 1))
                .clamped();
    }

    /// Moves by dots, which are single cells until the view is far out.
    pub(super) fn move_cursor(&mut self, direction: Direction, dots: i128) {
        let (from, cells) = (self.cursor, dots << self.camera.zoom.scale());
        // After "select all" the cursor is not at the corner, which must not jump to it.
        if let Tool::Selection { head, .. } = &mut self.tool {
            *head = (*head + direction.times(cells, cells)).clamped();
        }
        self.put_cursor(from + direction.times(cells, cells));
        if let Tool::Pen { erases } = self.tool {
            self.draw_with_pen(from, erases, true);
        }
        self.reveal_ghost();
    }

    /// Pans to show all of what is being placed, if the view is large enough.
    fn reveal_ghost(&mut self) {
        let Tool::Ghost(ghost) = &self.tool else { return };
        let (before, view) = (self.camera, self.camera.area());
        let fits = |bounds: &Rect| bounds.width <= view.width && bounds.height <= view.height;
        if let Some(bounds) = ghost.cells.bounds().filter(fits) {
            self.camera.reveal(bounds.translated(self.cursor), 1);
            self.camera.reveal(Rect::square(self.cursor, 1), 0);
        }
        if self.camera != before {
            self.look();
        }
    }

    /// The view follows.
    pub(super) fn put_cursor(&mut self, cell: Point) {
        let before = self.camera;
        self.cursor = cell.clamped();
        self.camera.reveal(Rect::square(self.cursor, 1), 1);
        if std::mem::take(&mut self.follows) || self.camera != before {
            self.look();
        }
    }

    pub(super) fn go_to_cell(&mut self, cell: Point) {
        (self.cursor, self.camera.centre, self.follows) = (cell, cell, false);
        if let Tool::Selection { head, .. } = &mut self.tool {
            *head = cell;
        }
        self.look();
    }
}

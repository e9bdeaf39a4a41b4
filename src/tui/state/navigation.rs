//! The cursor and the camera.

use ratatui::layout::Size;

use super::keys::Direction;
use super::outbox::Outbox;
use crate::geometry::{Point, Rect};
use crate::picture::{Camera, Zoom};
use crate::tui::runner::{Aim, Command, Frame, Look};

pub(crate) struct Navigation {
    cursor: Point,
    /// Where the next frame will look from.
    camera: Camera,
    follows: bool,
    explains: bool,
    /// The serial number of the last look that was sent.
    looks: u64,
    /// The runner has been asked to fit the camera, and has not yet said where that put it.
    is_fitting: bool,
}

impl Navigation {
    pub(super) fn new(board: Size) -> Self {
        Self {
            cursor: Point::default(),
            camera: Camera::new(board.width, board.height),
            follows: false,
            explains: false,
            looks: 0,
            is_fitting: false,
        }
    }

    pub fn cursor(&self) -> Point {
        self.cursor
    }

    /// The camera last asked for, which the frame may not show yet.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn follows(&self) -> bool {
        self.follows
    }

    pub(super) fn is_fitting(&self) -> bool {
        self.is_fitting
    }

    pub(super) fn stop_waiting(&mut self) {
        self.is_fitting = false;
    }

    /// Takes over the frame's camera, which the runner may have aimed, unless it is out of date.
    pub(super) fn receive(&mut self, frame: &Frame) {
        if frame.look != self.looks {
            return;
        }
        let has_lost_cursor =
            self.camera != frame.camera && frame.camera.place_of(self.cursor).is_none();
        self.camera = frame.camera;
        if self.is_fitting || has_lost_cursor {
            self.cursor = self.camera.centre;
        }
        self.is_fitting = false;
    }

    fn look_with(&mut self, aim: Aim, outbox: &mut Outbox) {
        self.looks += 1;
        let (camera, explains, serial) = (self.camera, self.explains, self.looks);
        outbox.send(Command::Look(Look { camera, aim, explains, serial }));
    }

    fn look(&mut self, outbox: &mut Outbox) {
        self.look_with(if self.follows { Aim::Follow } else { Aim::Fixed }, outbox);
    }

    /// The board has a new size, or the explain view has opened or closed.
    pub(super) fn resize(&mut self, board: Size, explains: bool, outbox: &mut Outbox) {
        (self.camera.columns, self.camera.rows) = (board.width, board.height);
        self.explains = explains;
        if self.is_fitting {
            return self.fit(self.follows, outbox);
        }
        self.camera.reveal(Rect::square(self.cursor, 1), 0);
        self.look(outbox);
    }

    pub(super) fn fit(&mut self, then_follow: bool, outbox: &mut Outbox) {
        (self.follows, self.is_fitting) = (then_follow, true);
        self.look_with(Aim::Fit { then_follow }, outbox);
    }

    pub(super) fn toggle_following(&mut self, outbox: &mut Outbox) {
        self.follows = !self.follows;
        self.look(outbox);
    }

    /// Anyone who steers or draws wants the board to hold still.
    pub(super) fn stop_following(&mut self, outbox: &mut Outbox) {
        if self.follows {
            self.toggle_following(outbox);
        }
    }

    pub(super) fn zoom(&mut self, zoom: Zoom, anchor: Point, outbox: &mut Outbox) {
        self.camera.zoom_about(zoom, anchor);
        self.steered(outbox);
    }

    /// Zooms out, if that is what it takes for an area of this size to fit.
    pub(super) fn make_room_for(&mut self, area: Rect, outbox: &mut Outbox) {
        let zoom = self.camera.fitted(area, self.camera.zoom).zoom;
        if zoom != self.camera.zoom {
            self.zoom(zoom, self.cursor, outbox);
        }
    }

    pub(super) fn pan(&mut self, direction: Direction, outbox: &mut Outbox) {
        let view = self.camera.area();
        self.pan_by(direction.times((view.width / 4).max(1), (view.height / 4).max(1)), outbox);
    }

    pub(super) fn pan_by(&mut self, offset: Point, outbox: &mut Outbox) {
        self.camera.pan(offset);
        self.steered(outbox);
    }

    /// The cells have all moved, so the cursor and the camera move with them.
    pub(super) fn shift(&mut self, offset: Point, outbox: &mut Outbox) {
        self.cursor = self.cursor + offset;
        self.pan_by(offset, outbox);
    }

    /// The camera was moved by hand: it stops following, and takes the cursor along.
    fn steered(&mut self, outbox: &mut Outbox) {
        let (view, Point { x, y }) = (self.camera.area(), self.cursor);
        let (x, y) = (x.clamp(view.left, view.right() - 1), y.clamp(view.top, view.bottom() - 1));
        (self.cursor, self.follows) = (Point::new(x, y).clamped(), false);
        self.look(outbox);
    }

    /// The way that the cursor goes in so many dots, which are cells until the view is far out.
    pub(super) fn stride(&self, direction: Direction, dots: i128) -> Point {
        let cells = dots << self.camera.zoom.scale();
        direction.times(cells, cells)
    }

    /// Moves the cursor, and pans to keep it in view. So too what it `carries`, an area that counts
    /// from the cursor, if the view is large enough.
    pub(super) fn put_cursor(&mut self, cell: Point, carries: Option<Rect>, outbox: &mut Outbox) {
        let (before, view) = (self.camera, self.camera.area());
        self.cursor = cell.clamped();
        self.camera.reveal(Rect::square(self.cursor, 1), 1);
        if let Some(area) = carries.filter(|it| it.width <= view.width && it.height <= view.height)
        {
            self.camera.reveal(area.translated(self.cursor), 1);
            self.camera.reveal(Rect::square(self.cursor, 1), 0);
        }
        if self.follows || self.camera != before {
            self.follows = false;
            self.look(outbox);
        }
    }

    /// Puts the cursor under the mouse. The view stays.
    pub(super) fn point_at(&mut self, cell: Point) {
        self.cursor = cell;
    }

    pub(super) fn go_to_cell(&mut self, cell: Point, outbox: &mut Outbox) {
        (self.cursor, self.camera.centre, self.follows) = (cell, cell, false);
        self.look(outbox);
    }
}

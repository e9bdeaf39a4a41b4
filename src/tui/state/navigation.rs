//! The cursor and the camera.

use ratatui::layout::Size;

use super::keys::Direction;
use super::outbox::Outbox;
use crate::geometry::{Point, Rect};
use crate::render::{Camera, Surface, Zoom};
use crate::tui::runner::{Aim, Command, Course, Frame, ViewRequest};

/// What the rest of the app decides about the view.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Window {
    pub size: Size,
    pub surface: Surface,
    pub explains: bool,
    pub glides: bool,
    /// The room for the magnifier, if it is wanted.
    pub magnifier: Option<Size>,
}

#[derive(Clone)]
pub(crate) struct Navigation {
    cursor: Point,
    /// Whether the person has put the cursor where it is.
    is_cursor_placed: bool,
    /// Where the camera is going. The frame may not show it there yet.
    camera: Camera,
    window: Window,
    /// [`Aim::Fixed`], or one of the kinds of following.
    aim: Aim,
    /// How the view was last fitted, until the person steers or draws.
    fit: Option<Aim>,
    /// The runner has been asked to fit the camera, and has not yet said where that put it.
    is_fitting: bool,
    /// The person has come closer since the last fit, and so may want a map of the whole.
    has_zoomed_in: bool,
    allows_minimap: bool,
    magnifier: Option<Camera>,
    /// The generation at which the person drew what is in view, unless they have steered since.
    drawn_at: Option<u128>,
    /// The serial number of the last request for a view that was sent.
    view_serial: u64,
}

impl Navigation {
    pub(super) fn new(window: Window) -> Self {
        Self {
            cursor: Point::default(),
            is_cursor_placed: false,
            camera: Camera::new(window.size.width, window.size.height, window.surface),
            window,
            aim: Aim::Fixed,
            fit: None,
            is_fitting: false,
            has_zoomed_in: false,
            allows_minimap: true,
            magnifier: None,
            drawn_at: None,
            view_serial: 0,
        }
    }

    pub fn cursor(&self) -> Point {
        self.cursor
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn follows(&self) -> bool {
        self.aim != Aim::Fixed
    }

    pub fn is_cursor_placed(&self) -> bool {
        self.is_cursor_placed
    }

    pub(super) fn window(&self) -> Window {
        self.window
    }

    pub(super) fn magnifier(&self) -> Option<&Camera> {
        self.magnifier.as_ref()
    }

    /// Keeps the magnifier on the cursor, for as long as it is wanted and has a use.
    pub(super) fn move_magnifier(&mut self, outbox: &mut Outbox) {
        let room = self.window.magnifier.filter(|_| self.camera.has_tiny_cells());
        let wanted = room.map(|Size { width, height }| {
            let mut close = Camera::new(width, height, self.camera.surface);
            close.has_hexagonal_rule = self.camera.has_hexagonal_rule;
            close.centre_on(self.magnifier.map_or(self.cursor, |last| last.centre()));
            if !close.shows(self.cursor) {
                close.centre_on(self.cursor);
            }
            close
        });
        if wanted != self.magnifier && !self.is_fitting {
            self.magnifier = wanted;
            self.resend_view(outbox);
        }
    }

    /// The board has been edited at this generation, and now has these `bounds`.
    pub(super) fn record_drawing(&mut self, generation: u128, bounds: Option<Rect>) {
        let is_in_view = bounds.is_some_and(|it| self.camera.projection().shows_all_of(it));
        self.drawn_at = is_in_view.then_some(generation);
    }

    /// Starts to keep what was drawn in view, once time has moved on from there.
    pub(super) fn keep_drawing_in_view(&mut self, generation: u128, outbox: &mut Outbox) {
        if !self.follows() && self.drawn_at.is_some_and(|drawn_at| drawn_at != generation) {
            self.aim = Aim::KeepUp { has_set_off: false };
            self.resend_view(outbox);
        }
    }

    /// Whether the camera was asked to follow, and is not just keeping a drawing in view.
    pub fn was_told_to_follow(&self) -> bool {
        matches!(self.aim, Aim::Follow | Aim::Track(_))
    }

    /// Shows all of `area`, from no closer than `closest`, with the cursor at `cursor`.
    pub(super) fn frame_area(
        &mut self,
        area: Rect,
        closest: Zoom,
        cursor: Point,
        outbox: &mut Outbox,
    ) {
        self.camera = self.camera.fitted(area, closest);
        self.point_at(cursor);
        (self.is_fitting, self.has_zoomed_in) = (false, false);
        self.steered(false, outbox);
    }

    pub(super) fn is_fitting(&self) -> bool {
        self.is_fitting
    }

    pub(super) fn stop_waiting(&mut self) {
        self.is_fitting = false;
    }

    /// Takes an earlier view, or that of another tab, in the present window.
    pub(super) fn take_after(&mut self, other: &Self, outbox: &mut Outbox) {
        let window = self.window;
        *self = Self { view_serial: self.view_serial, ..other.clone() };
        self.set_window(window, outbox);
        self.resend_view(outbox);
    }

    /// Takes over the frame's camera, which the runner may have aimed, unless it is out of date.
    pub(super) fn receive(&mut self, frame: &Frame) {
        if frame.view_serial != self.view_serial {
            return;
        }
        let has_lost_cursor = self.camera != frame.target && !frame.target.shows(self.cursor);
        self.camera = frame.target;
        if self.is_fitting || has_lost_cursor {
            let composed = frame.cursor.filter(|_| self.is_fitting);
            (self.cursor, self.is_cursor_placed) =
                (composed.unwrap_or(self.camera.centre()), false);
        }
        self.is_fitting = false;
    }

    fn send_view(&mut self, aim: Aim, glides: bool, outbox: &mut Outbox) {
        self.view_serial += 1;
        outbox.send(Command::View(Box::new(ViewRequest {
            camera: self.camera,
            aim,
            glides_there: glides && self.window.glides,
            glides_after: self.window.glides,
            explains: self.window.explains,
            wants_minimap: self.has_zoomed_in && self.allows_minimap,
            magnifier: self.magnifier,
            serial: self.view_serial,
        })));
    }

    fn resend_view(&mut self, outbox: &mut Outbox) {
        self.send_view(self.aim, true, outbox);
    }

    pub(super) fn set_window(&mut self, window: Window, outbox: &mut Outbox) {
        let has_new_surface = window.surface != self.window.surface;
        self.window = window;
        (self.camera.columns, self.camera.rows) = (window.size.width, window.size.height);
        if has_new_surface {
            (self.camera.surface, self.camera.zoom) =
                (window.surface, self.camera.zoom.crisp(window.surface));
        }
        // The terminal says what it can do just after the first fit, which is then made again.
        match self.fit.filter(|_| self.is_fitting || (has_new_surface && !self.follows())) {
            Some(fit) => self.aim_once(fit, false, outbox),
            None => {
                self.camera.reveal(Rect::square(self.cursor, 1), 0.0);
                self.send_view(self.aim, false, outbox);
            }
        }
    }

    fn aim_once(&mut self, fit: Aim, glides: bool, outbox: &mut Outbox) {
        self.aim = if fit == (Aim::Fit { then_follow: true }) { Aim::Follow } else { Aim::Fixed };
        (self.fit, self.is_fitting, self.has_zoomed_in) = (Some(fit), true, false);
        self.drawn_at = self.drawn_at.filter(|_| glides);
        self.send_view(fit, glides, outbox);
    }

    pub(super) fn fit(&mut self, then_follow: bool, outbox: &mut Outbox) {
        self.aim_once(Aim::Fit { then_follow }, true, outbox);
    }

    /// Frames a board that has just been opened.
    pub(super) fn frame_new_board(&mut self, aim: Aim, outbox: &mut Outbox) {
        self.aim_once(aim, false, outbox);
    }

    pub(super) fn toggle_following(&mut self, outbox: &mut Outbox) {
        self.aim = if self.was_told_to_follow() { Aim::Fixed } else { Aim::Follow };
        self.drawn_at = None;
        (self.fit, self.has_zoomed_in) = (None, self.has_zoomed_in && !self.follows());
        self.resend_view(outbox);
    }

    /// Keeps a ship in view, from close enough to see it.
    pub(super) fn track(&mut self, course: Course, outbox: &mut Outbox) {
        let roomy = course.bounds.grown(course.bounds.width.max(course.bounds.height));
        let zoom = self.camera.fitted(roomy, Zoom::HALF_BLOCKS).zoom;
        if zoom < self.camera.zoom {
            (self.camera.zoom, self.has_zoomed_in) = (zoom, true);
        }
        self.camera.centre_on(course.bounds.centre());
        (self.aim, self.fit) = (Aim::Track(course), None);
        self.resend_view(outbox);
    }

    /// Anyone who steers or draws wants the board to hold still.
    pub(super) fn stop_following(&mut self, outbox: &mut Outbox) {
        self.fit = None;
        self.drawn_at = None;
        if self.follows() {
            self.aim = Aim::Fixed;
            self.resend_view(outbox);
        }
    }

    /// Returns whether a minimap may now be shown.
    pub(super) fn toggle_minimap(&mut self, is_shown: bool, outbox: &mut Outbox) -> bool {
        (self.allows_minimap, self.has_zoomed_in) = (!is_shown, true);
        self.resend_view(outbox);
        self.allows_minimap
    }

    /// The zoom that is one press of a key in or out.
    pub(super) fn next_zoom(&self, is_inward: bool) -> Zoom {
        self.camera.zoom.stepped(is_inward, 2.0, self.camera.surface)
    }

    /// Whether zooming in should head for live cells. From close by, an empty place is where the
    /// person means to draw, if they put the cursor there.
    pub(super) fn zoom_should_home(&self) -> bool {
        !self.is_cursor_placed || !self.camera.can_label()
    }

    /// Zooms in on the cursor, unless that would leave the `nearest` live cell out of view.
    pub(super) fn zoom_in_near(&mut self, nearest: Option<Point>, outbox: &mut Outbox) {
        let (zoom, mut closer) = (self.next_zoom(true), self.camera);
        closer.zoom_about(zoom, self.cursor);
        let (view, margin) = (closer.area(), closer.area().height / 8);
        if let Some(cell) = nearest.filter(|&cell| !view.grown(-margin).contains(cell)) {
            self.cursor = cell;
            self.camera.centre_on(cell);
        }
        self.zoom(zoom, self.cursor, outbox);
    }

    /// A ship that is being tracked stays so.
    pub(super) fn zoom(&mut self, zoom: Zoom, anchor: Point, outbox: &mut Outbox) {
        self.has_zoomed_in |= zoom < self.camera.zoom;
        if matches!(self.aim, Aim::Track(_)) {
            self.camera.zoom = zoom;
            return self.resend_view(outbox);
        }
        self.camera.zoom_about(zoom, anchor);
        self.steered(true, outbox);
    }

    /// Zooms out, if that is what it takes for an area of this size to fit.
    pub(super) fn make_room_for(&mut self, area: Rect, outbox: &mut Outbox) {
        let zoom = self.camera.fitted(area, self.camera.zoom).zoom;
        if zoom > Zoom(self.camera.zoom.0 * 1.001) {
            self.zoom(zoom, self.cursor, outbox);
        }
    }

    /// Brings a `piece` into view, and the `board` with it if both fit.
    pub(super) fn keep_in_view(&mut self, piece: Rect, board: Option<Rect>, outbox: &mut Outbox) {
        let (before, view) = (self.camera, self.camera.area().grown(-1));
        let fits = |area: &Rect| area.width <= view.width && area.height <= view.height;
        let area = board.map(|it| it.union(piece)).filter(fits).unwrap_or(piece);
        if !self.camera.projection().shows_all_of(area) {
            self.camera.zoom = self.camera.fitted(area, self.camera.zoom).zoom;
            self.camera.reveal(area, 1.0);
        }
        if self.camera != before {
            self.steered(true, outbox);
        }
    }

    pub(super) fn pan(&mut self, direction: Direction, outbox: &mut Outbox) {
        let projection = self.camera.projection();
        let Point { x, y } = direction.times(projection.width as i128, projection.height as i128);
        self.camera.pan_by_pixels((x as f64 / 4.0, y as f64 / 4.0));
        self.steered(true, outbox);
    }

    /// Pans so that `grip` is at this place. The picture stays under the mouse, and does not glide.
    pub(super) fn drag(&mut self, grip: Point, (x, y): (f64, f64), outbox: &mut Outbox) {
        let (now_x, now_y) = self.camera.projection().centre_of(grip);
        self.camera.pan_by_pixels((now_x - x, now_y - y));
        self.steered(false, outbox);
    }

    /// The cells have all moved, so the cursor and the camera move with them.
    pub(super) fn shift(&mut self, offset: Point, outbox: &mut Outbox) {
        self.cursor = self.cursor + offset;
        self.camera.pan(offset);
        self.steered(false, outbox);
    }

    /// The camera was moved by hand: it stops following, and takes the cursor along.
    fn steered(&mut self, glides: bool, outbox: &mut Outbox) {
        let projection = self.camera.projection();
        if !projection.shows(self.cursor) {
            let (x, y) = projection.centre_of(self.cursor);
            let inset = (0.5 / projection.cells_a_pixel).max(0.5);
            let within = |at: f64, length: usize| at.min(length as f64 - inset).max(inset);
            self.cursor =
                projection.cell_at((within(x, projection.width), within(y, projection.height)));
        }
        (self.aim, self.fit, self.drawn_at) = (Aim::Fixed, None, None);
        self.send_view(Aim::Fixed, glides, outbox);
    }

    /// The way that the cursor goes in so many steps.
    pub(super) fn stride(&self, direction: Direction, steps: i128) -> Point {
        let cells = steps * if self.magnifier.is_some() { 1 } else { self.camera.stride() };
        direction.times(cells, cells)
    }

    /// Moves the cursor, and pans to keep it in view. So too what it `carries`, an area that counts
    /// from the cursor, if the view is large enough.
    pub(super) fn put_cursor(&mut self, cell: Point, carries: Option<Rect>, outbox: &mut Outbox) {
        let (before, view) = (self.camera, self.camera.area());
        self.point_at(cell.clamped());
        self.camera.reveal(Rect::square(self.cursor, 1), 1.0);
        if let Some(area) = carries.filter(|it| it.width <= view.width && it.height <= view.height)
        {
            self.camera.reveal(area.translated(self.cursor), 1.0);
            self.camera.reveal(Rect::square(self.cursor, 1), 0.0);
        }
        // Moving the cursor within the view is no reason to lose sight of a drawing.
        if self.was_told_to_follow() || self.camera != before {
            self.steered(true, outbox);
        }
    }

    /// Puts the cursor somewhere in view, as the mouse does.
    pub(super) fn point_at(&mut self, cell: Point) {
        (self.cursor, self.is_cursor_placed, self.fit) = (cell, true, None);
    }

    /// The cursor shows again when it is next used.
    pub(super) fn hide_cursor(&mut self) {
        self.is_cursor_placed = false;
    }

    pub(super) fn go_to_cell(&mut self, cell: Point, outbox: &mut Outbox) {
        self.point_at(cell);
        self.camera.centre_on(cell);
        self.steered(true, outbox);
    }

    /// Jumps to a saved view, without gliding. With no zoom given, the present one stays.
    pub(super) fn open_at(&mut self, centre: Point, zoom: Option<Zoom>, outbox: &mut Outbox) {
        let zoom = zoom.map(|zoom| zoom.crisp(self.camera.surface));
        (self.camera.zoom, self.cursor) = (zoom.unwrap_or(self.camera.zoom), centre);
        self.camera.centre_on(centre);
        self.steered(false, outbox);
    }

    /// Goes to a cell, and close enough to see what happens there.
    pub(super) fn visit(&mut self, cell: Point, outbox: &mut Outbox) {
        self.close_in_on(cell, Zoom(2.0), outbox);
    }

    /// Goes to a small object, and close enough to see each of its cells.
    pub(super) fn inspect(&mut self, cell: Point, outbox: &mut Outbox) {
        self.close_in_on(cell, Zoom::EXACT, outbox);
    }

    pub(super) fn close_in_on(&mut self, cell: Point, furthest: Zoom, outbox: &mut Outbox) {
        let zoom = furthest.crisp(self.camera.surface);
        if zoom < self.camera.zoom {
            (self.camera.zoom, self.has_zoomed_in) = (zoom, true);
        }
        self.go_to_cell(cell, outbox);
    }
}

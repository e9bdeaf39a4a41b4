//! Aiming the camera. The runner does it, since a fast pattern would outrun any round trip.

use std::time::{Duration, Instant};

use super::throttle::{Moment, Throttled};
use crate::geometry::{Point, Rect};
use crate::render::{Camera, MainBody, Zoom, firing_direction};
use crate::rule::Rule;
use crate::universe::Universe;

/// The time in which a glide covers two thirds of what is left. Following is the more leisurely.
const STEERING_TIME: f64 = 0.055;
const FOLLOWING_TIME: f64 = 0.3;

/// How the interface wants to see the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewRequest {
    pub camera: Camera,
    pub aim: Aim,
    /// Whether the camera glides there, and goes on gliding as it follows.
    pub glides_there: bool,
    pub glides_after: bool,
    pub explains: bool,
    pub wants_minimap: bool,
    /// A second, close view of the cells around the cursor.
    pub magnifier: Option<Camera>,
    /// Counts up with each request, so that a frame can say which one it obeys.
    pub serial: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fixed,
    /// Fit the whole pattern once, then stay put or go on to follow it.
    Fit {
        then_follow: bool,
    },
    /// Fit once, but give a gun room for its stream.
    Compose,
    Follow,
    /// Hold still until the cells are about to leave the view, and from then on move with them.
    KeepUp {
        has_set_off: bool,
    },
    Track(Course),
}

/// Where a spaceship is at every generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Course {
    pub bounds: Rect,
    pub generation: u128,
    pub shift: Point,
    pub period: u64,
}

impl Course {
    /// A box that holds the ship at `generation`, whatever its phase.
    fn bounds_at(self, generation: u128) -> Rect {
        let (elapsed, period) =
            (generation as i128 - self.generation as i128, i128::from(self.period));
        let moved = |shift: i128| elapsed / period * shift + elapsed % period * shift / period;
        self.bounds.translated(Point::new(moved(self.shift.x), moved(self.shift.y))).grown(3)
    }
}

pub(super) struct Aiming {
    request: ViewRequest,
    /// Where the last frame looked from, on its way to `request.camera`, and when.
    shown: Camera,
    shown_at: Instant,
    /// The next frame looks from the target at once.
    jumps: bool,
    body: Throttled<MainBody>,
    /// Where a fit or a composition has put the cursor.
    cursor: Option<Point>,
}

impl Aiming {
    pub fn new(camera: Camera) -> Self {
        let request = ViewRequest {
            camera,
            aim: Aim::Fixed,
            glides_there: false,
            glides_after: false,
            explains: false,
            wants_minimap: false,
            magnifier: None,
            serial: 0,
        };
        let body = Throttled::new(Duration::from_millis(200));
        Self { request, shown: camera, shown_at: Instant::now(), jumps: true, body, cursor: None }
    }

    pub fn request(&self) -> &ViewRequest {
        &self.request
    }

    pub fn set_view(&mut self, request: ViewRequest) {
        self.jumps |= !request.glides_there;
        (self.request, self.cursor) = (request, None);
    }

    pub fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    pub fn is_gliding(&self) -> bool {
        self.shown != self.request.camera
    }

    /// Aims, and moves the camera on by one frame. Returns where that frame looks from.
    pub fn advance(&mut self, universe: &Universe, bounds: Option<Rect>, moment: Moment) -> Camera {
        const LONGEST_FRAME: f64 = 0.1;
        // After a rest, the time since the last frame says nothing about this glide.
        let elapsed = if self.is_gliding() { self.shown_at.elapsed().as_secs_f64() } else { 0.016 };
        self.request.camera.has_hexagonal_rule = universe.rule().is_hexagonal();
        let followed = self.aim(universe, bounds, moment);
        let time = if followed.is_some() { FOLLOWING_TIME } else { STEERING_TIME };
        let share = 1.0 - (-elapsed.min(LONGEST_FRAME) / time).exp();
        let (was_shown, target) = (self.shown.projection(), self.request.camera);
        self.shown = self.shown.towards(&target, share);
        // What is followed must not get away while the camera takes its time.
        if let Some(area) = followed.filter(|&area| !was_shown.shows_all_of(area)) {
            self.shown = self.shown.towards(&target, 0.3);
            self.shown.reveal(area, 0.0);
        }
        if self.jumps || !self.request.glides_after || !target.surface.has_pixels() {
            self.shown = target;
        }
        (self.shown_at, self.jumps) = (Instant::now(), false);
        self.shown
    }

    /// Moves the target, and returns the area that it is following, if any.
    fn aim(&mut self, universe: &Universe, bounds: Option<Rect>, moment: Moment) -> Option<Rect> {
        let ViewRequest { camera, aim, .. } = &mut self.request;
        // The main body is recomputed only every 16 generations, so that single steps stay quick.
        let moment = Moment { generation: moment.generation / 16, ..moment };
        let mut main_body =
            |bounds| self.body.get(moment, || MainBody::of(universe, bounds)).area(bounds);
        match *aim {
            Aim::Fixed => None,
            Aim::Fit { .. } | Aim::Compose => {
                let gun = bounds.filter(|_| *aim == Aim::Compose && universe.rule().grid.is_none());
                let heading = gun.map(|gun| firing_direction(universe, gun)).unwrap_or_default();
                *camera = fitted(*camera, universe.rule(), universe.extent());
                self.cursor = Some(camera.centre());
                if let Some(gun) = gun.filter(|_| heading != Point::default()) {
                    *camera = camera.composed(gun, heading);
                    self.cursor = Some(beside(gun, heading))
                        .filter(|&it| camera.shows(it))
                        .or(Some(camera.centre()));
                }
                *aim =
                    if *aim == (Aim::Fit { then_follow: true }) { Aim::Follow } else { Aim::Fixed };
                None
            }
            Aim::Follow => {
                let area = main_body(bounds?);
                camera.track(area, Zoom::LARGE);
                Some(area)
            }
            Aim::KeepUp { has_set_off } => {
                // A glider is worth a little zooming out, but not losing sight of what it left.
                let furthest = Zoom(camera.zoom.0.max(Zoom::HALF_BLOCKS.0) * 1.001);
                let is_small = camera.fitted(bounds?.grown(4), camera.zoom).zoom <= furthest;
                let area = if is_small { bounds? } else { main_body(bounds?) };
                if !has_set_off && camera.projection().shows_all_of(area.grown(1)) {
                    return None;
                }
                *aim = Aim::KeepUp { has_set_off: true };
                camera.keep_up_with(area);
                Some(area)
            }
            Aim::Track(course) => {
                let area = course.bounds_at(universe.generation());
                camera.reveal(area, f64::from(camera.rows) / 2.5);
                Some(area)
            }
        }
    }

    /// Stops tracking a ship that is no longer where it should be, and returns whether it did.
    pub fn give_up_on_lost_ship(&mut self, universe: &Universe) -> bool {
        let Aim::Track(course) = self.request.aim else { return false };
        let is_lost = universe.cells_in(course.bounds_at(universe.generation())).is_empty();
        if is_lost {
            self.request.aim = Aim::Fixed;
        }
        is_lost
    }
}

/// Shows all the cells, and a bounded grid whole unless that would shrink them to a speck.
fn fitted(mut camera: Camera, rule: &Rule, bounds: Option<Rect>) -> Camera {
    let size = |area: Rect| area.width.max(area.height);
    let grid = rule.grid.and_then(|grid| grid.finite_area());
    match grid.filter(|&grid| size(grid) <= 600.max(8 * bounds.map_or(0, size))).or(bounds) {
        Some(area) => camera.fitted(area.grown(1), Zoom::LARGE),
        None => {
            camera.centre_on(Point::default());
            camera.with_zoom(Zoom::EXACT.crisp(camera.surface))
        }
    }
}

/// A cell near a gun, in the open part of the view but clear of its stream.
fn beside(gun: Rect, heading: Point) -> Point {
    let x = if heading.x < 0 { gun.right() - 4 } else { gun.left + 3 };
    Point::new(x, if heading.y < 0 { gun.top - 5 } else { gun.bottom() + 4 })
}

//! What the interface needs to draw one moment, cut to the size of the window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::board::Board;
use crate::geometry::{Point, Rect};
use crate::pattern::Raster;
use crate::picture::{Camera, Glow, Zoom, focus};
use crate::population::Population;
use crate::rule::{Rule, Table};
use crate::universe::Universe;

/// How the interface wants to see the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub camera: Camera,
    pub aim: Aim,
    pub explains: bool,
    /// Counts up with each look, so that a frame can say which one it obeys.
    pub serial: u64,
}

/// The runner aims the camera itself, since a fast pattern would outrun any round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fixed,
    /// Fit the whole pattern once, then stay put or go on to follow it.
    Fit {
        then_follow: bool,
    },
    Follow,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// How many commands had been obeyed when it was made.
    pub commands_seen: u64,
    /// How many events had been announced. A frame can overtake them, since it has its own slot.
    pub events_before: u64,
    /// The serial number of the [`Look`] that it obeys.
    pub look: u64,
    pub camera: Camera,
    pub glow: Arc<Glow>,
    /// For the explain view, the three-by-three square around each dot. Otherwise empty.
    pub squares: Vec<u16>,
    pub rule: Rule,
    pub generation: u128,
    pub population: Population,
    pub bounds: Option<Rect>,
    /// Generation and population, from the start to the furthest generation reached.
    pub history: Vec<(u128, f64)>,
    /// The generation that a long step or a "go to" is working towards.
    pub heading_for: Option<u128>,
    /// Generations a second, lately.
    pub rate: Option<f64>,
}

impl Frame {
    pub fn blank(camera: Camera) -> Self {
        Self {
            commands_seen: 0,
            events_before: 0,
            look: 0,
            camera,
            glow: Arc::default(),
            squares: Vec::new(),
            rule: Rule::life(),
            generation: 0,
            population: Population::ZERO,
            bounds: None,
            history: Vec::new(),
            heading_for: None,
            rate: None,
        }
    }

    /// The first and the last generation of the timeline.
    pub fn span(&self) -> (u128, u128) {
        let at = |sample: Option<&(u128, f64)>| {
            sample.map_or(self.generation, |&(generation, _)| generation)
        };
        (at(self.history.first()), at(self.history.last()))
    }
}

pub(super) struct FrameMaker {
    pub look: Look,
    glow: Arc<Glow>,
    generation: u128,
    /// Finding the action takes several pictures, so on a large board it is not done every frame.
    next_focus_at: Instant,
    rate: Option<f64>,
    rate_since: (Instant, u128),
}

impl FrameMaker {
    pub fn new() -> Self {
        let (look, now) = (
            Look { camera: Camera::new(1, 1), aim: Aim::Fixed, explains: false, serial: 0 },
            Instant::now(),
        );
        Self {
            look,
            glow: Arc::default(),
            generation: 0,
            next_focus_at: now,
            rate: None,
            rate_since: (now, 0),
        }
    }

    /// The board has been replaced, so nothing of the last picture should linger.
    pub fn forget_trails(&mut self) {
        self.glow = Arc::default();
    }

    pub fn restart_rate(&mut self, generation: u128) {
        (self.rate, self.rate_since) = (None, (Instant::now(), generation));
    }

    pub fn make(
        &mut self,
        board: &mut Board,
        commands_seen: u64,
        heading_for: Option<u128>,
    ) -> Frame {
        let universe = &board.universe;
        let (generation, population, bounds) =
            (universe.generation(), universe.population(), universe.bounds());
        self.aim(universe, bounds);
        let mut raster = Raster::new(self.look.camera.viewport());
        universe.draw(&mut raster);
        let squares = if self.look.explains && raster.view.scale == 0 {
            squares(&raster, universe)
        } else {
            Vec::new()
        };
        self.glow = Arc::new(self.glow.followed_by(raster, generation.abs_diff(self.generation)));
        self.generation = generation;
        let (since, elapsed) = (self.rate_since.1, self.rate_since.0.elapsed());
        if elapsed > Duration::from_secs(1) {
            self.restart_rate(generation);
            self.rate = Some(generation.abs_diff(since) as f64 / elapsed.as_secs_f64());
        }
        board.timeline.add_sample(generation, population.to_f64());
        Frame {
            commands_seen,
            events_before: 0,
            look: self.look.serial,
            camera: self.look.camera,
            glow: self.glow.clone(),
            squares,
            rule: board.universe.rule().clone(),
            generation,
            population,
            bounds,
            history: board.timeline.samples().to_vec(),
            heading_for,
            rate: self.rate,
        }
    }

    fn aim(&mut self, universe: &Universe, bounds: Option<Rect>) {
        let Look { camera, aim, .. } = &mut self.look;
        let started = Instant::now();
        match (*aim, bounds) {
            (Aim::Fit { then_follow }, _) => {
                *camera = fitted(*camera, universe.rule(), bounds);
                *aim = if then_follow { Aim::Follow } else { Aim::Fixed };
            }
            (Aim::Follow, Some(bounds)) if started >= self.next_focus_at => {
                camera.track(focus(universe, bounds), Zoom::LARGE);
                self.next_focus_at = started + 20 * started.elapsed();
            }
            _ => {}
        }
    }
}

/// Shows all the cells, and a bounded grid whole unless that would shrink them to a speck.
fn fitted(camera: Camera, rule: &Rule, bounds: Option<Rect>) -> Camera {
    let size = |area: Rect| area.width.max(area.height);
    let grid = rule.grid.and_then(|grid| grid.finite_area());
    match (grid.filter(|&grid| size(grid) <= 600.max(8 * bounds.map_or(0, size))), bounds) {
        (Some(grid), _) => camera.fitted(grid.grown(1), Zoom::LARGE),
        (None, Some(bounds)) => camera.fitted(bounds.grown(1), Zoom::LARGE),
        (None, None) => Camera::new(camera.columns, camera.rows),
    }
}

/// The three-by-three square around each dot. It looks past the edge of the picture, and across
/// the seams of a bounded grid.
fn squares(raster: &Raster, universe: &Universe) -> Vec<u16> {
    let (view, grid) = (raster.view, universe.rule().grid);
    let is_alive = |cell: Point| {
        let Some(cell) = grid.map_or(Some(cell), |grid| grid.resolve(cell)) else { return false };
        view.index_of(view.dot_of(cell))
            .map_or_else(|| universe.is_alive(cell), |index| raster.density[index] > 0.0)
    };
    let is_on_grid = |cell: Point| grid.is_none_or(|grid| grid.area().contains(cell));
    let square = |cell: Point| {
        if is_on_grid(cell) { Table::square(|offset| is_alive(cell + offset)) as u16 } else { 0 }
    };
    view.area().points().map(square).collect()
}

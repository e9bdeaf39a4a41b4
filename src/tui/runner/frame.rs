//! What the interface needs to draw one moment, cut to the size of the window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::aim::{Aiming, Look};
use super::board::Board;
use super::throttle::{Moment, Throttled};
use crate::geometry::{Point, Rect};
use crate::pattern::Raster;
use crate::picture::{Camera, Glow, Graphics, Surface, Zoom, nearest_cell};
use crate::population::Population;
use crate::rule::{Marking, Rule, Table};
use crate::universe::Universe;

/// How far the runner had got with what it was told and what it had to tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RunnerProgress {
    /// How many commands had been obeyed.
    pub commands_seen: u64,
    /// How many events had been announced. A frame can overtake them, since it has its own slot.
    pub events_told: u64,
}

/// A cell, and as much around it as the explain view needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vicinity {
    pub state: u8,
    /// The cells of the three-by-three square that count as live neighbours, as a [`Table`] has them.
    pub square: u16,
    /// Those that are walls, likewise.
    pub walls: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub progress: RunnerProgress,
    /// The serial number of the [`Look`] that it obeys.
    pub look: u64,
    /// Where it looks from, and where the camera is gliding to.
    pub camera: Camera,
    pub target: Camera,
    /// Where fitting the camera has put the cursor.
    pub cursor: Option<Point>,
    pub glow: Arc<Glow>,
    /// For the explain view, one for each dot. Otherwise empty.
    pub vicinities: Vec<Vicinity>,
    /// The whole pattern, small, if that was wanted and it is much more than the view.
    pub minimap: Option<(Camera, Arc<Glow>)>,
    /// The cells around the cursor, large, if that was wanted.
    pub magnified: Option<(Camera, Arc<Glow>)>,
    /// The nearest live cell, if none is in view.
    pub nearest: Option<Point>,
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
            progress: RunnerProgress::default(),
            look: 0,
            camera,
            target: camera,
            cursor: None,
            glow: Arc::default(),
            vicinities: Vec::new(),
            minimap: None,
            magnified: None,
            nearest: None,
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
        let at = |sample: Option<&(u128, f64)>| sample.map_or(self.generation, |it| it.0);
        (at(self.history.first()), at(self.history.last()))
    }
}

pub(super) struct FrameMaker {
    pub aiming: Aiming,
    glow: Arc<Glow>,
    generation: u128,
    changes: u64,
    minimap: Throttled<(Camera, Arc<Glow>)>,
    nearest: Throttled<Option<Point>>,
    rate: Option<f64>,
    rate_since: (Instant, u128),
}

impl FrameMaker {
    pub fn new() -> Self {
        Self {
            aiming: Aiming::new(Camera::new(1, 1, Surface::text(Graphics::Ascii))),
            glow: Arc::default(),
            generation: 0,
            changes: 0,
            minimap: Throttled::new(Duration::from_millis(250)),
            nearest: Throttled::new(Duration::ZERO),
            rate: None,
            rate_since: (Instant::now(), 0),
        }
    }

    pub fn set_look(&mut self, look: Look) {
        let window = |it: &Camera| (it.columns, it.rows, it.surface);
        if window(&look.camera) != window(&self.aiming.look().camera) {
            self.minimap.forget();
        }
        self.nearest.forget();
        self.aiming.set_look(look);
    }

    /// The board has been replaced, so nothing of the last picture should linger.
    pub fn forget_trails(&mut self) {
        (self.glow, self.changes) = (Arc::default(), self.changes + 1);
    }

    /// The cells have changed other than by stepping.
    pub fn board_changed(&mut self, generation: u128) {
        self.changes += 1;
        self.restart_rate(generation);
    }

    pub fn restart_rate(&mut self, generation: u128) {
        (self.rate, self.rate_since) = (None, (Instant::now(), generation));
    }

    /// `step` generations count as one for the colours. The caller says how far it has got.
    pub fn make(&mut self, board: &mut Board, step: u128, is_at_rest: bool) -> Frame {
        let universe = &board.universe;
        let (generation, population, bounds) =
            (universe.generation(), universe.population(), universe.bounds());
        let moment = Moment { changes: self.changes, generation, is_at_rest };
        let camera = self.aiming.advance(universe, bounds, moment);
        let look = *self.aiming.look();

        let raster = raster_of(universe, &camera);
        let explains = look.explains && camera.zoom <= Zoom::HALF_BLOCKS;
        let vicinities = if explains { vicinities(&raster, universe) } else { Vec::new() };
        let is_lost = population != 0 && raster.is_blank();
        let find_nearest = || nearest_cell(universe, look.camera.centre());
        let nearest = is_lost.then(|| self.nearest.get(moment, find_nearest)).flatten();
        let mapped = bounds.filter(|&it| look.wants_minimap && is_much_more(it, camera.area()));
        let minimap = mapped.map(|it| self.minimap.get(moment, || minimap(universe, it, camera)));
        let magnified =
            look.magnifier.map(|close| (close, Arc::new(Glow::of(raster_of(universe, &close)))));
        let steps = generation.abs_diff(self.generation).div_ceil(step);
        (self.glow, self.generation) = (Arc::new(self.glow.followed_by(raster, steps)), generation);

        self.measure_rate(generation);
        board.timeline.add_sample(generation, population.to_f64());
        Frame {
            look: look.serial,
            target: look.camera,
            cursor: self.aiming.cursor(),
            glow: self.glow.clone(),
            vicinities,
            minimap,
            magnified,
            nearest,
            rule: board.universe.rule().clone(),
            generation,
            population,
            bounds,
            history: board.timeline.samples().to_vec(),
            rate: self.rate,
            ..Frame::blank(camera)
        }
    }

    fn measure_rate(&mut self, generation: u128) {
        let (since, elapsed) = (self.rate_since.1, self.rate_since.0.elapsed());
        if elapsed > Duration::from_secs(1) {
            self.restart_rate(generation);
            self.rate = Some(generation.abs_diff(since) as f64 / elapsed.as_secs_f64());
        }
    }
}

fn raster_of(universe: &Universe, camera: &Camera) -> Raster {
    let mut raster = Raster::new(camera.projection().viewport());
    universe.draw(&mut raster);
    raster
}

fn is_much_more(bounds: Rect, view: Rect) -> bool {
    bounds.width / 5 > view.width / 2 || bounds.height / 5 > view.height / 2
}

/// All of `bounds`, in a box of its shape that takes a corner of the `board`.
fn minimap(universe: &Universe, bounds: Rect, board: Camera) -> (Camera, Arc<Glow>) {
    let (most_columns, most_rows) =
        ((board.columns / 4).clamp(1, 30), (board.rows / 3).clamp(1, 11));
    let columns_a_row = 2.0 * bounds.width as f64 / bounds.height as f64;
    let mut camera = board;
    camera.columns = ((f64::from(most_rows) * columns_a_row) as u16).max(8).min(most_columns);
    camera.rows = ((f64::from(most_columns) / columns_a_row) as u16).max(3).min(most_rows);
    let camera = camera.fitted(bounds.grown(bounds.width.max(bounds.height) / 30), Zoom(2.0));
    (camera, Arc::new(Glow::of(raster_of(universe, &camera))))
}

/// It looks past the edge of the picture, and across the seams of a bounded grid.
fn vicinities(raster: &Raster, universe: &Universe) -> Vec<Vicinity> {
    let (view, grid) = (raster.view, universe.rule().grid);
    let has_marks = universe.rule().coding().are_even_dead;
    let state = |cell: Point| {
        let Some(cell) = grid.map_or(Some(cell), |grid| grid.resolve(cell)) else { return 0 };
        view.index_of(view.dot_of(cell))
            .map_or_else(|| universe.state(cell), |index| raster.state(index))
    };
    let vicinity = |cell: Point| {
        let around =
            |is_meant: fn(u8) -> bool| Table::square(|to| is_meant(state(cell + to))) as u16;
        let (square, walls) = match has_marks {
            true => (around(|it| it % 2 == 1), around(|it| it == Marking::WALL)),
            false => (around(|it| it == 1), 0),
        };
        Vicinity { state: state(cell), square, walls }
    };
    let is_on_grid = |cell: Point| grid.is_none_or(|grid| grid.area().contains(cell));
    let cells = view.area().points();
    cells.map(|cell| if is_on_grid(cell) { vicinity(cell) } else { Vicinity::default() }).collect()
}

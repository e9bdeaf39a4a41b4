//! Makes each [`Frame`] from the board.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::aim::{Aiming, ViewRequest};
use super::frame::{CellContext, Frame};
use super::throttle::{Moment, Throttled};
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::pattern::Raster;
use crate::render::{Camera, Glow, Graphics, Surface, Zoom, nearest_cell};
use crate::rule::{Marking, Table};
use crate::universe::Universe;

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

    pub fn set_view(&mut self, request: ViewRequest) {
        let window = |it: &Camera| (it.columns, it.rows, it.surface);
        if window(&request.camera) != window(&self.aiming.request().camera) {
            self.minimap.forget();
        }
        self.nearest.forget();
        self.aiming.set_view(request);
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

    /// Colours age once in `step` generations. The caller fills in `progress` and `heading_for`.
    pub fn make(&mut self, board: &mut Board, step: u128, is_at_rest: bool) -> Frame {
        let universe = &board.universe;
        let (generation, population, bounds) =
            (universe.generation(), universe.population(), universe.bounds());
        let moment = Moment { changes: self.changes, generation, is_at_rest };
        let camera = self.aiming.advance(universe, bounds, moment);
        let request = *self.aiming.request();

        let raster = raster_of(universe, &camera);
        let explains = request.explains && camera.zoom <= Zoom::HALF_BLOCKS;
        let cell_contexts = if explains { cell_contexts(&raster, universe) } else { Vec::new() };
        let is_lost = population != 0 && raster.is_blank();
        let find_nearest = || nearest_cell(universe, request.camera.centre());
        let nearest = is_lost.then(|| self.nearest.get(moment, find_nearest)).flatten();
        let mapped = bounds.filter(|&it| request.wants_minimap && is_much_more(it, camera.area()));
        let minimap = mapped.map(|it| self.minimap.get(moment, || minimap(universe, it, camera)));
        let magnified =
            request.magnifier.map(|close| (close, Arc::new(Glow::of(raster_of(universe, &close)))));
        self.measure_rate(generation);
        let steps = generation.abs_diff(self.generation).div_ceil(step);
        (self.glow, self.generation) = (Arc::new(self.glow.followed_by(raster, steps)), generation);

        board.timeline.add_sample(generation, population.to_f64());
        Frame {
            view_serial: request.serial,
            target: request.camera,
            cursor: self.aiming.cursor(),
            glow: self.glow.clone(),
            cell_contexts,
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

    /// A burst may take seconds, and the generation stands still meanwhile. So a measurement ends
    /// only when it has moved.
    fn measure_rate(&mut self, generation: u128) {
        let (since, elapsed) = (self.rate_since.1, self.rate_since.0.elapsed());
        let has_just_moved = generation != self.generation;
        if elapsed > Duration::from_secs(1) && has_just_moved {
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
fn cell_contexts(raster: &Raster, universe: &Universe) -> Vec<CellContext> {
    let (view, grid) = (raster.view, universe.rule().grid);
    let has_marks = universe.rule().coding().are_even_dead;
    let state = |cell: Point| {
        let Some(cell) = grid.map_or(Some(cell), |grid| grid.resolve(cell)) else { return 0 };
        view.index_of(view.dot_of(cell))
            .map_or_else(|| universe.state(cell), |index| raster.state(index))
    };
    let cell_context = |cell: Point| {
        let around =
            |is_meant: fn(u8) -> bool| Table::square(|to| is_meant(state(cell + to))) as u16;
        let (square, walls) = match has_marks {
            true => (around(|it| it % 2 == 1), around(|it| it == Marking::WALL)),
            false => (around(|it| it == 1), 0),
        };
        CellContext { state: state(cell), square, walls }
    };
    let is_on_grid = |cell: Point| grid.is_none_or(|grid| grid.area().contains(cell));
    let cells = view.area().points();
    cells
        .map(|cell| if is_on_grid(cell) { cell_context(cell) } else { CellContext::default() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_burst_is_not_taken_for_a_standstill() {
        let mut maker = FrameMaker::new();
        maker.rate_since.0 -= Duration::from_secs(4);
        maker.measure_rate(0);
        assert_eq!(maker.rate, None);
        maker.measure_rate(4096);
        assert!(maker.rate.is_some_and(|rate| rate > 0.0 && rate <= 1024.0));
    }
}

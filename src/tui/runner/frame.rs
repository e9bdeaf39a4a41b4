//! What the interface needs to draw one moment, cut to the size of the window.

use std::sync::Arc;

use crate::geometry::{Point, Rect};
use crate::population::Population;
use crate::render::{Camera, Glow};
use crate::rule::Rule;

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
pub(crate) struct CellContext {
    pub state: u8,
    /// The cells of the three-by-three square that count as live neighbours, as a
    /// [`Table`](crate::rule::Table) has them.
    pub square: u16,
    /// Those that are walls, likewise.
    pub walls: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub progress: RunnerProgress,
    /// The serial number of the [`ViewRequest`](super::ViewRequest) that it obeys.
    pub view_serial: u64,
    /// Where it looks from, and where the camera is gliding to.
    pub camera: Camera,
    pub target: Camera,
    /// Where fitting the camera has put the cursor.
    pub cursor: Option<Point>,
    pub glow: Arc<Glow>,
    /// For the explain view, one for each dot. Otherwise empty.
    pub cell_contexts: Vec<CellContext>,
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
            view_serial: 0,
            camera,
            target: camera,
            cursor: None,
            glow: Arc::default(),
            cell_contexts: Vec::new(),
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

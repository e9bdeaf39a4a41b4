//! Remembers what each shape does when left alone. No result depends on what is remembered.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::identity::Object;
use super::naming::name;
use super::orbit::{Orbit, Patience, Physics};
use super::shape::Shape;
use super::split::split;
use crate::engine::{Halt, Watch};
use crate::geometry::{Point, Rect};
use crate::rule::Table;

/// The catalog starts afresh when it holds this many cells.
const CAPACITY: usize = 1 << 19;

/// What an entry costs beside its cells, counted in cells.
const ENTRY_OVERHEAD: usize = 8;

/// A periodic shape, anchored at the origin. It may consist of several objects.
pub(super) struct Entry {
    pub orbit: Orbit,
    /// Worked out only when asked for, since most searches fail before they need them.
    parts: OnceLock<Vec<Part>>,
}

/// One object of an entry, in the entry's first phase.
pub(super) struct Part {
    pub orbit: Orbit,
    pub object: Object,
}

/// An entry at its place on the board.
#[derive(Clone)]
pub(super) struct Placed {
    pub entry: Arc<Entry>,
    pub anchor: Point,
}

impl Placed {
    pub fn envelope(&self) -> Rect {
        self.entry.orbit.envelope.translated(self.anchor)
    }

    pub fn cells_at(&self, time: i128) -> impl Iterator<Item = Point> {
        let (phase, shift) = self.entry.orbit.at(time);
        phase.moved_cells(self.anchor + shift)
    }

    pub fn parts(&self, physics: &Physics, watch: Watch) -> Result<&[Part], Halt> {
        let Entry { orbit: whole, parts } = &*self.entry;
        if let Some(parts) = parts.get() {
            return Ok(parts);
        }
        let mut found = Vec::new();
        for shape in split(whole, physics, watch)? {
            let orbit = whole.of_part(shape, physics, watch)?;
            found.push(Part { object: name(&orbit, physics, watch)?, orbit });
        }
        Ok(parts.get_or_init(|| found))
    }
}

/// What came of leaving a shape alone.
#[derive(Clone)]
struct Trial {
    entry: Option<Arc<Entry>>,
    work: usize,
}

pub(super) struct Catalog {
    pub physics: Physics,
    trials: FxHashMap<(Shape, usize, Patience), Trial>,
    cells_held: usize,
}

impl Catalog {
    pub fn new(table: Table) -> Self {
        Self { physics: Physics::new(table), trials: FxHashMap::default(), cells_held: 0 }
    }

    /// The shape's entry if it is periodic, and the work that finding out takes the first time.
    pub fn look_up(
        &mut self,
        shape: &Shape,
        parity: usize,
        patience: Patience,
        watch: Watch,
    ) -> Result<(Option<Placed>, usize), Halt> {
        if !patience.admits(shape.len()) {
            return Ok((None, 0));
        }
        let anchor = shape.anchor();
        let key = (shape.translated(Point::default() - anchor), parity, patience);
        let trial = match self.trials.get(&key) {
            Some(trial) => trial.clone(),
            None => {
                let (orbit, work) =
                    Orbit::trace(key.0.clone(), parity, &self.physics, patience, watch)?;
                // An entry holds its phases twice: whole, and as parts.
                let size =
                    ENTRY_OVERHEAD + shape.len() + if orbit.is_some() { 2 * work } else { 0 };
                if self.cells_held + size > CAPACITY {
                    self.trials.clear();
                    self.cells_held = 0;
                }
                self.cells_held += size;
                let entry = orbit.map(|orbit| Arc::new(Entry { orbit, parts: OnceLock::new() }));
                self.trials.entry(key).or_insert(Trial { entry, work }).clone()
            }
        };
        Ok((trial.entry.map(|entry| Placed { entry, anchor }), trial.work))
    }
}

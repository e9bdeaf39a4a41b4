//! Remembers what each shape does when left alone. No result depends on what is remembered.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::kind::NamedObject;
use super::naming::name;
use super::orbit::{Orbit, PlaneRule, TraceLimit};
use super::shape::SparseShape;
use super::split::split;
use crate::geometry::{Point, Rect};
use crate::rule::Table;
use crate::work::{CancelToken, Halt};

/// The catalog starts afresh when it holds this many cells.
const CAPACITY: usize = 1 << 19;

/// What an entry costs beside its cells, counted in cells.
const ENTRY_OVERHEAD: usize = 8;

/// A periodic shape, anchored at the origin. It may consist of several objects.
pub(crate) struct CatalogEntry {
    pub orbit: Orbit,
    /// Worked out only when asked for, since most searches fail before they need them.
    parts: OnceLock<Vec<Part>>,
}

/// One object of an entry, in the entry's first phase.
pub(crate) struct Part {
    pub orbit: Orbit,
    pub object: NamedObject,
}

/// An entry at its place on the board.
#[derive(Clone)]
pub(crate) struct Placed {
    pub entry: Arc<CatalogEntry>,
    pub anchor: Point,
}

impl Placed {
    pub fn envelope(&self) -> Rect {
        self.entry.orbit.envelope.translated(self.anchor)
    }

    /// The box that it passes through in so many generations.
    pub fn swept(&self, generations: i128) -> Rect {
        let first = self.envelope();
        first.union(first.translated(self.entry.orbit.motion.shift_by(generations)))
    }

    pub fn cells_at(&self, time: i128) -> impl Iterator<Item = Point> {
        let (phase, shift) = self.entry.orbit.at(time);
        phase.moved_cells(self.anchor + shift)
    }

    /// The separate objects that the shape consists of.
    pub fn parts(&self, plane_rule: &PlaneRule, cancel: &CancelToken) -> Result<&[Part], Halt> {
        let CatalogEntry { orbit: whole, parts } = &*self.entry;
        if let Some(parts) = parts.get() {
            return Ok(parts);
        }
        let mut found = Vec::new();
        for shape in split(whole, plane_rule, cancel)? {
            let orbit = whole.of_part(shape, plane_rule, cancel)?;
            found.push(Part { object: name(&orbit, plane_rule, cancel)?, orbit });
        }
        Ok(parts.get_or_init(|| found))
    }
}

/// The result of stepping a shape alone: its entry if it returned, and the cells stepped.
#[derive(Clone)]
struct TraceResult {
    entry: Option<Arc<CatalogEntry>>,
    work: usize,
}

pub(crate) struct Catalog {
    pub plane_rule: PlaneRule,
    traces: FxHashMap<(SparseShape, usize, TraceLimit), TraceResult>,
    cells_held: usize,
}

impl Catalog {
    pub fn new(table: Table) -> Self {
        Self { plane_rule: PlaneRule::new(table), traces: FxHashMap::default(), cells_held: 0 }
    }

    /// The shape's entry if it is periodic, and the work that finding out takes the first time.
    pub fn look_up(
        &mut self,
        shape: &SparseShape,
        parity: usize,
        trace_limit: TraceLimit,
        cancel: &CancelToken,
    ) -> Result<(Option<Placed>, usize), Halt> {
        if !trace_limit.admits(shape.len()) {
            return Ok((None, 0));
        }
        let anchor = shape.anchor();
        let key = (shape.translated(Point::default() - anchor), parity, trace_limit);
        let traced = match self.traces.get(&key) {
            Some(traced) => traced.clone(),
            None => {
                let (orbit, work) =
                    Orbit::trace(key.0.clone(), parity, &self.plane_rule, trace_limit, cancel)?;
                // An entry holds its phases twice: whole, and as parts.
                let size =
                    ENTRY_OVERHEAD + shape.len() + if orbit.is_some() { 2 * work } else { 0 };
                if self.cells_held + size > CAPACITY {
                    self.traces.clear();
                    self.cells_held = 0;
                }
                self.cells_held += size;
                let entry =
                    orbit.map(|orbit| Arc::new(CatalogEntry { orbit, parts: OnceLock::new() }));
                self.traces.entry(key).or_insert(TraceResult { entry, work }).clone()
            }
        };
        Ok((traced.entry.map(|entry| Placed { entry, anchor }), traced.work))
    }
}

//! A whole board that history holds on to, and the count of what such boards cost.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::geometry::Point;
use crate::pattern::{Ledger, Pattern};

/// Makes keyframes, and knows the memory that those still alive hold between them.
#[derive(Clone, Default)]
pub(super) struct Keyframes(Arc<Mutex<Accounts>>);

#[derive(Default)]
struct Accounts {
    ledger: Ledger,
    made: u64,
}

impl Keyframes {
    fn accounts(&self) -> MutexGuard<'_, Accounts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, pattern: Pattern, is_drawn: bool) -> Arc<Keyframe> {
        self.add_moved(pattern, is_drawn, Point::default())
    }

    pub fn add_moved(&self, pattern: Pattern, is_drawn: bool, drift: Point) -> Arc<Keyframe> {
        let mut accounts = self.accounts();
        accounts.ledger.enter(&pattern.cells);
        accounts.made += 1;
        Arc::new(Keyframe { pattern, is_drawn, drift, serial: accounts.made, maker: self.clone() })
    }

    pub fn bytes(&self) -> usize {
        self.accounts().ledger.bytes()
    }
}

pub(crate) struct Keyframe {
    pub pattern: Pattern,
    /// Whether the cells owe anything to an edit, and not only to what was opened.
    pub is_drawn: bool,
    /// How far the whole board has been moved since it was opened, to put it on a grid.
    pub drift: Point,
    /// Counts up with each keyframe made, so that the oldest can be forgotten first.
    pub serial: u64,
    maker: Keyframes,
}

impl Keyframe {
    pub fn generation(&self) -> u128 {
        self.pattern.generation
    }
}

impl Drop for Keyframe {
    fn drop(&mut self) {
        self.maker.accounts().ledger.remove(&self.pattern.cells);
    }
}

/// A timeline's [`Keyframe::drift`], from each generation at which it changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drifts(Vec<(u128, Point)>);

impl Drifts {
    pub(super) fn of(edits: &[Arc<Keyframe>]) -> Self {
        let mut drifts = Vec::from_iter(edits.iter().map(|edit| (edit.generation(), edit.drift)));
        drifts.dedup_by_key(|(_, drift)| *drift);
        Self(drifts)
    }

    pub fn at(&self, generation: u128) -> Point {
        self.0
            .iter()
            .rfind(|(from, _)| *from <= generation)
            .map_or(Point::default(), |&(_, drift)| drift)
    }
}

/// The last of `keyframes`, which are in order, that is not after `generation`.
pub(super) fn last_until(keyframes: &[Arc<Keyframe>], generation: u128) -> Option<&Arc<Keyframe>> {
    keyframes[..keyframes.partition_point(|keyframe| keyframe.generation() <= generation)].last()
}

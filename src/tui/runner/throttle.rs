//! A fact about the board that costs too much to find out for every frame.

use std::time::{Duration, Instant};

/// Finding it out may take one part in this many of the runner's time.
const SHARE: u32 = 40;

/// A state of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment {
    /// Counts the edits, undos and openings.
    pub changes: u64,
    pub generation: u128,
    /// The board stays like this until the next key, so what is shown has to be right.
    pub is_at_rest: bool,
}

pub(super) struct Throttled<T> {
    known: Option<(Moment, T)>,
    least_rest: Duration,
    due_at: Instant,
}

impl<T: Clone> Throttled<T> {
    pub fn new(least_rest: Duration) -> Self {
        Self { known: None, least_rest, due_at: Instant::now() }
    }

    pub fn forget(&mut self) {
        self.known = None;
    }

    /// The fact as last found, unless that is out of date and it is time to `find` it again.
    pub fn get(&mut self, moment: Moment, find: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let will_do = |then: &Moment| {
            let can_wait = !moment.is_at_rest && started < self.due_at;
            then.changes == moment.changes && (then.generation == moment.generation || can_wait)
        };
        if let Some((_, fact)) = self.known.as_ref().filter(|(then, _)| will_do(then)) {
            return fact.clone();
        }
        let fact = find();
        self.due_at = started + (SHARE * started.elapsed()).max(self.least_rest);
        self.known = Some((moment, fact.clone()));
        fact
    }
}

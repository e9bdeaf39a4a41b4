//! Making sure that nothing drawn is lost: which edits go to the state folder, and when.
//!
//! A kept file is overwritten only by a change at the same generation, or by a later edit of the
//! same edition. Anything else, such as a reset, starts a new drawing.

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use crate::pattern::Pattern;
use crate::store::{DrawingId, Edition};
use crate::tui::jobs::tasks::{self, TaskResult};
use crate::tui::jobs::{Answer, Task, Ticket};
use crate::tui::runner::Change;

/// A kill loses at most this much drawing.
const KEEP_DELAY: Duration = Duration::from_secs(1);

/// The kept copy of a board's unsaved changes.
#[derive(Clone)]
pub(super) struct Drawing {
    pub id: DrawingId,
    /// The file that holds the last edit.
    pub edition: Edition,
    /// It is an earlier run's, and is not to be written over.
    pub is_inherited: bool,
}

/// Where the board goes after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeepAs {
    /// It was only opened. Any drawing that came with it stays as it is.
    Opened,
    /// It is back to what was opened, so it has no unsaved changes.
    Undrawn,
    /// In this edition of the drawing in hand.
    Edition(Edition),
    NewDrawing,
}

/// `edition` is where this run kept the last edit, if it did and the same document is still open.
pub(super) fn keep_as(
    edition: Option<Edition>,
    change: Change,
    is_same_generation: bool,
) -> KeepAs {
    match (change, edition) {
        (Change::Opened, _) => KeepAs::Opened,
        (Change::Restored { drawn: false }, _) => KeepAs::Undrawn,
        (_, Some(edition)) if is_same_generation => KeepAs::Edition(edition),
        (Change::Edited, Some(_)) => KeepAs::Edition(Edition::Edited),
        _ => KeepAs::NewDrawing,
    }
}

/// Writes to the state folder, and no more often than is needed.
pub(super) struct Keeper {
    /// The edit that has not been written yet, and when it will be.
    unwritten: Option<(Drawing, Pattern, Instant)>,
    writes: Vec<Option<Ticket<TaskResult<()>>>>,
    has_failed: bool,
    /// Tells this run's drawings from those of any other.
    run: u64,
    drawings: u64,
}

impl Keeper {
    pub fn new(run: u64) -> Self {
        Self { unwritten: None, writes: Vec::new(), has_failed: false, run, drawings: 0 }
    }

    pub fn new_drawing(&mut self) -> Drawing {
        self.drawings += 1;
        let id = DrawingId::new(self.run, self.drawings);
        Drawing { id, edition: Edition::Begun, is_inherited: false }
    }

    /// Writes `pattern` soon. An unwritten edit that belongs in another file is written now.
    pub fn keep_soon(&mut self, drawing: Drawing, pattern: Pattern, outbox: &mut Outbox) {
        let is_same_file =
            |other: &Drawing| (&other.id, other.edition) == (&drawing.id, drawing.edition);
        if !self.unwritten.as_ref().is_some_and(|(other, ..)| is_same_file(other)) {
            self.flush(outbox);
        }
        let due = self.next_tick().unwrap_or(outbox.now() + KEEP_DELAY);
        self.unwritten = Some((drawing, pattern, due));
    }

    /// Writes out the last edit now, if it has not been.
    pub fn flush(&mut self, outbox: &mut Outbox) {
        if let Some((Drawing { id, edition, .. }, pattern, _)) = self.unwritten.take() {
            self.write(tasks::keep_drawing(id, edition, pattern), outbox);
        }
    }

    /// The last edit has been saved, and need not be kept.
    pub fn discard_unwritten(&mut self) {
        self.unwritten = None;
    }

    pub fn write(&mut self, task: Task<TaskResult<()>>, outbox: &mut Outbox) {
        self.writes.push(Some(outbox.ask(task)));
    }

    pub fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        if let Some(Err(cause)) = self.writes.iter_mut().find_map(|write| answer.claim(write)) {
            self.has_failed = true;
            outbox.complain(cause);
        }
        self.writes.retain(Option::is_some);
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether a write has failed since this was last asked.
    pub fn take_failure(&mut self) -> bool {
        std::mem::take(&mut self.has_failed)
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.unwritten.as_ref().map(|&(.., due)| due)
    }

    pub fn tend(&mut self, outbox: &mut Outbox) {
        if self.next_tick().is_some_and(|due| outbox.now() >= due) {
            self.flush(outbox);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_file_is_only_overwritten_by_what_follows_from_it() {
        use Edition::{Begun, Edited};
        let (undone, undone_wholly) =
            (Change::Restored { drawn: true }, Change::Restored { drawn: false });
        let new = KeepAs::NewDrawing;
        // The edition so far and the change; then the outcome at the same generation, and at another.
        for (edition, change, same, other) in [
            (None, Change::Opened, KeepAs::Opened, KeepAs::Opened),
            (Some(Begun), Change::Opened, KeepAs::Opened, KeepAs::Opened),
            (None, Change::Edited, new, new),
            (Some(Begun), Change::Edited, KeepAs::Edition(Begun), KeepAs::Edition(Edited)),
            (Some(Edited), Change::Edited, KeepAs::Edition(Edited), KeepAs::Edition(Edited)),
            (None, undone, new, new),
            (Some(Begun), undone, KeepAs::Edition(Begun), new),
            (Some(Edited), undone, KeepAs::Edition(Edited), new),
            (None, undone_wholly, KeepAs::Undrawn, KeepAs::Undrawn),
            (Some(Edited), undone_wholly, KeepAs::Undrawn, KeepAs::Undrawn),
        ] {
            let outcomes = [true, false].map(|is_same| keep_as(edition, change, is_same));
            assert_eq!(outcomes, [same, other], "{edition:?}, {change:?}");
        }
    }
}

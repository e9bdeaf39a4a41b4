//! Making sure that nothing drawn is lost: which edits go to the state folder, and when.
//!
//! A kept file is overwritten only by a change at the same generation, or by a later edit of the
//! same stage. Anything else, such as a reset, starts a new drawing.

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use crate::pattern::Pattern;
use crate::store::{DrawingId, DrawingStage, ResumedFiles};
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
    pub stage: DrawingStage,
    /// The files are another run's, and have yet to be taken over under `id`.
    pub resumed_files: Option<ResumedFiles>,
}

/// An edit, and the file that it is to be kept in.
#[derive(Clone)]
pub(crate) struct KeptEdit {
    pub id: DrawingId,
    pub stage: DrawingStage,
    pub pattern: Pattern,
}

impl KeptEdit {
    fn shares_a_file_with(&self, other: &Self) -> bool {
        (&self.id, self.stage) == (&other.id, other.stage)
    }
}

/// Where the board goes after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeepAs {
    /// It was only opened. Any drawing that came with it stays as it is.
    Opened,
    /// It is back to what was opened, so it has no unsaved changes.
    Undrawn,
    /// In this stage of the drawing in hand.
    DrawingStage(DrawingStage),
    NewDrawing,
}

/// `stage` is where this run kept the last edit, if it did and the same document is still open.
pub(super) fn keep_as(
    stage: Option<DrawingStage>,
    change: Change,
    is_same_generation: bool,
) -> KeepAs {
    match (change, stage) {
        (Change::Opened, _) => KeepAs::Opened,
        (Change::Restored { drawn: false }, _) => KeepAs::Undrawn,
        (_, Some(stage)) if is_same_generation => KeepAs::DrawingStage(stage),
        (Change::Edited, Some(_)) => KeepAs::DrawingStage(DrawingStage::Edited),
        _ => KeepAs::NewDrawing,
    }
}

/// A write to the state folder that is under way.
type Write = Ticket<TaskResult<()>>;

/// Writes to the state folder, and no more often than is needed.
pub(super) struct Autosaver {
    /// The edit that has not been written yet, and when it will be.
    unwritten: Option<(KeptEdit, Instant)>,
    /// The writes under way, each with the edit that would be lost without it.
    writes: Vec<(Option<Write>, Option<KeptEdit>)>,
    /// The edits that the state folder would not take, each with the cause.
    refused: Vec<(KeptEdit, String)>,
    /// Tells this run's drawings from those of any other.
    run: u64,
    drawings: u64,
}

impl Autosaver {
    pub fn new(run: u64) -> Self {
        Self { unwritten: None, writes: Vec::new(), refused: Vec::new(), run, drawings: 0 }
    }

    pub fn new_drawing(&mut self) -> Drawing {
        self.drawings += 1;
        Drawing {
            id: DrawingId::new(self.run, self.drawings),
            stage: DrawingStage::Begun,
            resumed_files: None,
        }
    }

    /// Writes `edit` soon. An unwritten one that belongs in another file is written now.
    pub fn keep_soon(&mut self, edit: KeptEdit, outbox: &mut Outbox) {
        if !self.unwritten.as_ref().is_some_and(|(other, _)| other.shares_a_file_with(&edit)) {
            self.flush(outbox);
        }
        self.unwritten = Some((edit, self.next_tick().unwrap_or(outbox.now() + KEEP_DELAY)));
    }

    /// Writes out the last edit now, if it has not been.
    pub fn flush(&mut self, outbox: &mut Outbox) {
        if let Some((edit, _)) = self.unwritten.take() {
            self.write_edit(edit, tasks::keep_drawing, outbox);
        }
    }

    /// Writes the pending edit, tries failed writes again, and rewrites the `open` drawing if its
    /// file is missing.
    pub fn keep_everything(&mut self, open: Option<KeptEdit>, outbox: &mut Outbox) {
        self.flush(outbox);
        for (edit, _) in std::mem::take(&mut self.refused) {
            self.write_edit(edit, tasks::keep_drawing, outbox);
        }
        if let Some(edit) = open.filter(|edit| !self.is_writing(edit)) {
            self.write_edit(edit, tasks::keep_if_missing, outbox);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.writes.is_empty()
    }

    fn is_writing(&self, edit: &KeptEdit) -> bool {
        self.writes.iter().flat_map(|(_, other)| other).any(|other| other.shares_a_file_with(edit))
    }

    fn write_edit(
        &mut self,
        edit: KeptEdit,
        task: fn(DrawingId, DrawingStage, Pattern) -> Task<TaskResult<()>>,
        outbox: &mut Outbox,
    ) {
        self.forget(&edit);
        let ticket = outbox.ask(task(edit.id.clone(), edit.stage, edit.pattern.clone()));
        self.writes.push((Some(ticket), Some(edit)));
    }

    /// Ignores the failures of earlier writes to this edit's file.
    pub fn forget(&mut self, edit: &KeptEdit) {
        self.refused.retain(|(other, _)| !other.shares_a_file_with(edit));
        for (_, other) in &mut self.writes {
            other.take_if(|other| other.shares_a_file_with(edit));
        }
    }

    /// The drawing needs no keeping any more. If it was `saved` as one of its stages, that goes.
    pub fn retire(&mut self, drawing: Drawing, saved: Option<DrawingStage>, outbox: &mut Outbox) {
        self.unwritten.take_if(|_| saved.is_some());
        self.flush(outbox);
        self.refused.retain(|(edit, _)| edit.id != drawing.id);
        self.writes.iter_mut().for_each(|(_, edit)| _ = edit.take_if(|edit| edit.id == drawing.id));
        self.write(tasks::retire(drawing.id, drawing.resumed_files, saved), outbox);
    }

    pub fn write(&mut self, task: Task<TaskResult<()>>, outbox: &mut Outbox) {
        self.writes.push((Some(outbox.ask(task)), None));
    }

    pub fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        for (ticket, edit) in &mut self.writes {
            if let Some(Err(cause)) = answer.claim(ticket) {
                self.refused.extend(edit.take().map(|edit| (edit, cause.clone())));
                outbox.complain(cause);
            }
        }
        self.writes.retain(|(ticket, _)| ticket.is_some());
    }

    /// The edits that are on no disk, each with the cause.
    pub fn refused(&self) -> &[(KeptEdit, String)] {
        &self.refused
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.unwritten.as_ref().map(|&(_, due)| due)
    }

    pub fn tick(&mut self, outbox: &mut Outbox) {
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
        use DrawingStage::{Begun, Edited};
        let (undone, undone_wholly) =
            (Change::Restored { drawn: true }, Change::Restored { drawn: false });
        let new = KeepAs::NewDrawing;
        // The stage so far and the change; then the outcome at the same generation, and at another.
        for (stage, change, same, other) in [
            (None, Change::Opened, KeepAs::Opened, KeepAs::Opened),
            (Some(Begun), Change::Opened, KeepAs::Opened, KeepAs::Opened),
            (None, Change::Edited, new, new),
            (
                Some(Begun),
                Change::Edited,
                KeepAs::DrawingStage(Begun),
                KeepAs::DrawingStage(Edited),
            ),
            (
                Some(Edited),
                Change::Edited,
                KeepAs::DrawingStage(Edited),
                KeepAs::DrawingStage(Edited),
            ),
            (None, undone, new, new),
            (Some(Begun), undone, KeepAs::DrawingStage(Begun), new),
            (Some(Edited), undone, KeepAs::DrawingStage(Edited), new),
            (None, undone_wholly, KeepAs::Undrawn, KeepAs::Undrawn),
            (Some(Edited), undone_wholly, KeepAs::Undrawn, KeepAs::Undrawn),
        ] {
            let outcomes = [true, false].map(|is_same| keep_as(stage, change, is_same));
            assert_eq!(outcomes, [same, other], "{stage:?}, {change:?}");
        }
    }
}

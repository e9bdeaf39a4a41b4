//! Making sure that nothing drawn is lost: which edits go to the state folder, and when.
//!
//! A kept file is only ever overwritten by a later edit of the same generation, or of the same
//! stage. Anything else, such as a reset, starts a new drawing.

use std::time::{Duration, Instant};

use super::{App, Chore};
use crate::files::{DrawingId, Stage};
use crate::pattern::Pattern;
use crate::runner::Change;

/// A kill loses at most this much drawing.
const KEEP_DELAY: Duration = Duration::from_secs(1);

/// The kept copy of a board's unsaved changes.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub id: DrawingId,
    /// The file that holds the last edit.
    pub stage: Stage,
    /// It is an earlier run's, and is not to be written over.
    pub is_inherited: bool,
}

pub(super) struct Keeper {
    /// The board as it stood when it was last opened or edited.
    pub last_edit: Pattern,
    /// When `last_edit` will be written, if it has not been.
    pub due: Option<Instant>,
    /// A write failed, so it is tried again at quitting.
    pub has_failed: bool,
    /// Tells this run's drawings from those of any other.
    run: u64,
    drawings: u64,
}

impl Keeper {
    pub fn new(run: u64) -> Self {
        Self { last_edit: Pattern::default(), due: None, has_failed: false, run, drawings: 0 }
    }
}

impl App {
    pub(super) fn board_changed(&mut self, pattern: Pattern, document: u64, change: Change) {
        let is_same_document = document == self.documents.current_number();
        let is_same_generation =
            is_same_document && pattern.generation == self.keeper.last_edit.generation;
        let continued =
            self.documents.current().drawing.clone().filter(|drawing| !drawing.is_inherited);
        let stage = match (continued.map(|drawing| drawing.stage), change) {
            (_, Change::Opened | Change::Restored { drawn: false }) => None,
            (stage, _) if is_same_generation => stage,
            (Some(_), Change::Edited) => Some(Stage::Edited),
            _ => None,
        };
        if stage != self.documents.current().drawing.as_ref().map(|drawing| drawing.stage) {
            self.keep_drawing();
        }
        self.documents.switch_to(document);
        self.keeper.last_edit = pattern;
        let (keeper, drawing) = (&mut self.keeper, &mut self.documents.current_mut().drawing);
        match (change, stage, &mut *drawing) {
            (Change::Opened, ..) => return,
            (Change::Restored { drawn: false }, ..) => {
                return *drawing = drawing.take().filter(|kept| kept.is_inherited);
            }
            (_, Some(stage), Some(drawing)) => drawing.stage = stage,
            _ => {
                keeper.drawings += 1;
                let id = DrawingId::new(keeper.run, keeper.drawings);
                *drawing = Some(Drawing { id, stage: Stage::Begun, is_inherited: false });
            }
        }
        keeper.due.get_or_insert(self.now + KEEP_DELAY);
    }

    pub(super) fn tend_keeping(&mut self) {
        if self.keeper.due.is_some_and(|due| self.now >= due) {
            self.keep_drawing();
        }
    }

    /// Writes out the last edit now, if it has not been.
    pub fn keep_drawing(&mut self) {
        if let (Some(_), Some(Drawing { id, stage, .. })) =
            (self.keeper.due.take(), self.documents.current().drawing.clone())
        {
            self.start_chore(Chore::Keep(
                Some((id, stage)),
                self.with_notes(self.keeper.last_edit.clone()),
            ));
        }
    }

    pub(super) fn keep_at_quit(&mut self, board: Pattern) {
        let drawing = self.documents.current().drawing.clone();
        if self.keeper.has_failed && drawing.as_ref().is_some_and(|drawing| !drawing.is_inherited) {
            self.keeper.due = Some(self.now);
        }
        self.keep_drawing();
        // An earlier run's `.later` has to give way even to the drawing's own generation.
        let is_kept = |drawing: &Drawing| {
            !drawing.is_inherited && self.keeper.last_edit.generation == board.generation
        };
        if self.screensaver.is_none() && !drawing.as_ref().is_some_and(is_kept) {
            self.start_chore(Chore::Keep(
                drawing.map(|drawing| (drawing.id, Stage::Later)),
                self.with_notes(board),
            ));
        }
    }

    /// The board has been saved whole, at this generation.
    pub(super) fn retire_drawing(&mut self, generation: u128) {
        let is_last_edit = generation == self.keeper.last_edit.generation;
        if is_last_edit {
            self.keeper.due = None;
        }
        self.keep_drawing();
        if let Some(Drawing { id, stage, .. }) = self.documents.current_mut().drawing.take() {
            self.start_chore(Chore::Retire(id, is_last_edit.then_some(stage)));
        }
    }

    /// Whether quitting now leaves something that only the state folder holds.
    pub fn has_unsaved_drawing(&self) -> bool {
        self.documents.current().drawing.is_some() && !self.keeper.last_edit.cells.is_empty()
    }
}

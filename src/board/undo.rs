//! Undo and redo, as two stacks of whole states. Trees share their nodes, so that is cheap.

use std::collections::VecDeque;
use std::sync::Arc;

use super::edit_history::EditHistory;
use super::keyframe::Keyframe;

const MAX_STEPS: usize = 2000;
/// This many undo steps are kept even when they are over the memory budget.
const MIN_STEPS: usize = 3;

/// All that undo brings back.
pub(super) struct BoardState {
    pub edits: EditHistory,
    pub present: Arc<Keyframe>,
    pub document: u64,
}

/// A state, with the name of the change that leads from it or to it.
type UndoStep = (BoardState, &'static str);

#[derive(Default)]
pub(super) struct UndoLog {
    done: VecDeque<UndoStep>,
    undone: VecDeque<UndoStep>,
}

impl UndoLog {
    pub fn record(&mut self, before: BoardState, change: &'static str) {
        self.undone.clear();
        self.done.push_back((before, change));
        if self.done.len() > MAX_STEPS {
            self.done.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Trades the present state for the one before it, and names the change between.
    pub fn undo(&mut self, present: BoardState) -> Option<UndoStep> {
        let (state, change) = self.done.pop_back()?;
        self.undone.push_back((present, change));
        Some((state, change))
    }

    pub fn redo(&mut self, present: BoardState) -> Option<UndoStep> {
        let (state, change) = self.undone.pop_back()?;
        self.done.push_back((present, change));
        Some((state, change))
    }

    /// The serial number of the oldest step, if it may be forgotten.
    pub fn oldest_spare_step(&self) -> Option<u64> {
        let (oldest, _) = self.done.front().filter(|_| self.done.len() > MIN_STEPS)?;
        Some(oldest.present.serial)
    }

    pub fn forget_oldest_step(&mut self) {
        self.done.pop_front();
    }

    /// Each state has its own list of edits, so an edit is freed only when all have let go of it.
    pub fn forget_edit(&mut self, oldest: &Arc<Keyframe>) {
        for (state, _) in self.done.iter_mut().chain(&mut self.undone) {
            state.edits.forget(oldest, &state.present);
        }
    }
}

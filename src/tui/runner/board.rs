//! A universe with a memory: it can be edited, rewound, and have its changes undone.

use std::rc::Rc;
use std::time::Instant;

use super::edit::Edit;
use super::edit_error::EditError;
use super::edit_history::EditHistory;
use super::keyframe::{Keyframe, Keyframes};
use super::timeline::Timeline;
use super::undo::{BoardState, UndoLog};
use crate::pattern::Pattern;
use crate::population::Population;
use crate::universe::{StepError, Universe};
use crate::work::{Budget, CancelToken, Options};

/// History gets a quarter of the memory cap, up to this.
const MAX_HISTORY_BYTES: usize = 512 << 20;
const MAX_EDITED_GENERATIONS: usize = 2000;
/// An edit may always take this much, so that a board which fills the cap can still be drawn on.
const MIN_EDIT_BYTES: usize = 4 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub pattern: Pattern,
    /// A later generation of it to start from, with `pattern` as its past.
    pub present: Option<Pattern>,
    /// The app's own number for the pattern's name, notes and file. Undo brings it back.
    pub document: u64,
}

/// How a board goes to a generation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// In legs, with the population sampled after each. That slows HashLife down.
    Sampling,
    Straight,
    /// As one part of a run that has no end.
    FlatOut,
}

/// What came of an edit.
pub(super) struct Edited {
    pub changed_anything: bool,
    pub left_off_grid: Population,
}

pub(super) struct Board {
    pub universe: Universe,
    pub timeline: Timeline,
    /// `None` until the first pattern is opened.
    document: Option<u64>,
    log: UndoLog,
    /// Makes the keyframes of the edits and of the undo log.
    keyframes: Keyframes,
    /// The origin and the last edit, counted apart. They are the board, and not its history.
    essentials: Vec<Rc<Keyframe>>,
    essential_memory: Keyframes,
    memory_cap: usize,
    history_budget: usize,
    last_ink: u16,
    /// Whether the last entry in the log is an edit that later ones may join.
    is_mid_stroke: bool,
}

impl Board {
    pub fn new(options: Options) -> Self {
        let (memory_cap, keyframes) = (options.memory_cap(), Keyframes::default());
        let history = (memory_cap / 4).min(MAX_HISTORY_BYTES);
        let edits = EditHistory::new(keyframes.add(Pattern::default(), false));
        let options = options.memory(memory_cap - history);
        Self {
            universe: Universe::with_options(&Pattern::default(), options),
            timeline: Timeline::new(edits, history / 3),
            document: None,
            log: UndoLog::default(),
            keyframes,
            essentials: Vec::new(),
            essential_memory: Keyframes::default(),
            memory_cap,
            history_budget: history / 3 * 2,

            last_ink: 1,
            is_mid_stroke: false,
        }
    }

    /// A board with no history, that has only ever had this pattern.
    pub fn opened(options: Options, opening: Opening) -> Self {
        let mut board = Self::new(options);
        board.open(opening);
        board
    }

    /// Frees the engines' memory, and returns what the board still holds.
    pub fn shelve(&mut self) -> usize {
        self.universe.release_engines();
        self.timeline.forget_shortcuts();
        let present = self.keyframes.add(self.universe.to_pattern(), false);
        let bytes = self.keyframes.bytes();
        drop(present);
        bytes
    }

    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub fn document(&self) -> u64 {
        self.document.unwrap_or_default()
    }

    /// The board as it was last opened or edited, before the present generation.
    pub fn last_edit(&self) -> &Rc<Keyframe> {
        self.timeline.edits().source_of(self.generation())
    }

    fn state(&self) -> BoardState {
        let edit = self.last_edit();
        let present = if edit.generation() == self.generation() {
            edit.clone()
        } else {
            self.keyframes.add(self.universe.to_pattern(), edit.is_drawn)
        };
        BoardState { edits: self.timeline.edits().clone(), present, document: self.document() }
    }

    fn become_state(&mut self, BoardState { edits, present, document }: BoardState) {
        self.timeline.replace_edits(edits);
        self.universe.restore(&present.pattern);
        (self.document, self.is_mid_stroke) = (Some(document), false);
    }

    fn start_over(&mut self, origin: Rc<Keyframe>, document: u64, change: &'static str) {
        if self.document.is_some() {
            self.log.record(self.state(), change);
        }
        let edits = EditHistory::new(origin.clone());
        self.become_state(BoardState { edits, present: origin, document });
        self.trim_history();
    }

    pub fn open(&mut self, Opening { pattern, present, document }: Opening) {
        let change = if pattern.cells.is_empty() { "clearing" } else { "opening" };
        // The app keeps the notes, so that they are not copied into every keyframe.
        let bare = |Pattern { cells, rule, generation, .. }| Pattern {
            cells,
            rule,
            generation,
            ..Pattern::default()
        };
        self.start_over(self.keyframes.add(bare(pattern), false), document, change);
        if let Some(present) = present.map(bare) {
            self.universe.restore(&present);
            self.timeline.add_shortcut(|| present);
        }
    }

    pub fn renumber(&mut self, document: u64) {
        self.log.record(self.state(), "editing the notes");
        (self.document, self.is_mid_stroke) = (Some(document), false);
    }

    /// Goes back to the start, and returns whether that dropped any edits made after it.
    pub fn reset(&mut self) -> bool {
        let origin = self.timeline.edits().origin().clone();
        let has_later_edits = self.timeline.edits().next_after(origin.generation()).is_some();
        if has_later_edits {
            self.start_over(origin, self.document(), "the reset");
        } else {
            self.universe.restore(&origin.pattern);
        }
        has_later_edits
    }

    /// An edit that `continues` the last one is undone together with it.
    pub fn edit(
        &mut self,
        edit: Edit,
        continues: bool,
        cancel: &CancelToken,
    ) -> Result<Edited, EditError> {
        let (before, name) = (self.state(), edit.name());
        let (old, mut new) = (&before.present.pattern, before.present.pattern.clone());
        // Half of what is free, since an engine will need its own copy of the result.
        let room = self.memory_cap.saturating_sub(self.keyframes.bytes()) / 2;
        let budget = &mut Budget::new(room.max(MIN_EDIT_BYTES), Some(cancel));
        let left_off_grid = edit.apply(&mut new, &mut self.last_ink, budget)?;
        let is_same = new.rule == old.rule && new.cells.equals_within(&old.cells, budget);

        self.is_mid_stroke &= continues;
        if !is_same {
            if !self.is_mid_stroke {
                self.log.record(before, name);
            }
            self.is_mid_stroke = true;
            self.universe.restore(&new);
            self.timeline.add_edit(self.keyframes.add(new, true));
            self.trim_history();
        }
        Ok(Edited { changed_anything: !is_same, left_off_grid })
    }

    /// Forgets undo steps and edited generations, oldest first, until the rest are within budget.
    fn trim_history(&mut self) {
        if self.keyframes.bytes() > self.history_budget {
            let boards = [self.timeline.edits().origin(), self.last_edit()];
            let count =
                |board: &Rc<Keyframe>| self.essential_memory.add(board.pattern.clone(), false);
            self.essentials = boards.into_iter().map(count).collect();
        } else {
            self.essentials.clear();
        }
        let allowed = self.history_budget + self.essential_memory.bytes();
        loop {
            let edits = self.timeline.edits().all();
            let oldest_edit = (edits.len() > 1).then(|| edits[0].clone());
            let has_too_many = edits.len() > MAX_EDITED_GENERATIONS;
            if self.keyframes.bytes() <= allowed && !has_too_many {
                return;
            }
            let oldest_step = self.log.oldest_spare_step().filter(|_| !has_too_many);
            match oldest_edit.filter(|edit| oldest_step.is_none_or(|step| edit.serial < step)) {
                Some(edit) => {
                    self.timeline.forget_first_edit();
                    self.log.forget_edit(&edit);
                }
                None if oldest_step.is_some() => self.log.forget_oldest_step(),
                None => return,
            }
        }
    }

    /// Undoes a change, and returns its name.
    pub fn undo(&mut self) -> Option<&'static str> {
        let present = self.log.can_undo().then(|| self.state())?;
        let (state, name) = self.log.undo(present)?;
        self.become_state(state);
        Some(name)
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        let present = self.log.can_redo().then(|| self.state())?;
        let (state, name) = self.log.redo(present)?;
        self.become_state(state);
        Some(name)
    }

    /// Works towards `target`, earlier or later, until it is there or `cancel` says to stop.
    pub fn approach(
        &mut self,
        target: u128,
        gait: Gait,
        cancel: &CancelToken,
    ) -> Result<(), StepError> {
        let (now, keyframe) = (self.generation(), self.timeline.keyframe_for(target));
        // Loading a shortcut costs as much as some dozens of generations.
        let is_worth_a_jump = keyframe.generation() > now + 64;
        let next_edit = self.timeline.edits().next_after(now);
        let passes_an_edit = next_edit.is_some_and(|edit| edit.generation() <= target);
        if target < now || is_worth_a_jump || passes_an_edit {
            self.universe.restore(&keyframe.pattern);
        }
        let started = Instant::now();
        self.universe.set_flat_out(gait == Gait::FlatOut);
        let outcome = match gait {
            Gait::Sampling => self.advance_sampling(target, cancel),
            Gait::Straight | Gait::FlatOut => {
                self.universe.advance_watched(target - self.generation(), cancel)
            }
        };
        if self.timeline.add_work(started.elapsed()) {
            self.timeline.add_shortcut(|| self.universe.to_pattern());
        }
        outcome
    }

    /// Goes through new generations in legs, and samples the population after each, so that the
    /// graph has the shape of what was passed through.
    fn advance_sampling(&mut self, target: u128, cancel: &CancelToken) -> Result<(), StepError> {
        const LEGS: u128 = 64;
        let leg = ((target - self.timeline.start()) / LEGS).next_power_of_two();
        loop {
            let now = self.generation();
            let unexplored = target.saturating_sub(now.max(self.timeline.end()));
            let stop = target - unexplored.saturating_sub(1) / leg * leg;
            self.universe.advance_watched(stop - now, cancel)?;
            if self.generation() != stop || stop == target {
                return Ok(());
            }
            self.timeline.add_sample(stop, self.universe.population().to_f64());
        }
    }
}

#[cfg(test)]
mod tests;

//! A universe with a memory: it can be edited and rewound, and its changes can be undone.
//!
//! The [`timeline`] recomputes earlier generations from [`keyframe`]s, and the [`undo`] log holds whole
//! states of the board. Both are cheap, since patterns share their nodes.

mod edit;
mod edit_error;
mod edit_history;
mod figure;
mod flood;
mod keyframe;
mod mirror;
mod timeline;
mod undo;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use edit::Edit;
pub(crate) use edit::{EditKind, Ink, PasteMode, Placement, turned_area};
pub use edit_error::EditError;
use edit_history::EditHistory;
pub(crate) use figure::{Figure, Shape};
pub(crate) use keyframe::Drifts;
use keyframe::{Keyframe, Keyframes};
pub(crate) use mirror::Mirror;
use timeline::Timeline;
use undo::{BoardState, UndoLog};

use crate::geometry::Point;
use crate::pattern::{Notes, Pattern};
use crate::population::Population;
use crate::universe::{StepError, Universe};
use crate::work::{Budget, CancelToken, Options};

/// History gets a quarter of the memory cap, up to this.
const MAX_HISTORY_BYTES: usize = 512 << 20;
const MAX_EDITED_GENERATIONS: usize = 2000;
/// An edit may always take this much, so that a board which fills the cap can still be drawn on.
const MIN_EDIT_BYTES: usize = 4 << 20;

/// A pattern to put on a board in place of its own.
#[derive(Clone, Debug)]
pub(crate) struct PatternToOpen {
    pub pattern: Pattern,
    /// A later generation of it to start from, with `pattern` as its past.
    pub present: Option<Pattern>,
    /// The app's own number for the pattern's name, notes and file. Undo brings it back.
    pub document: u64,
}

/// How a board goes to a generation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stepping {
    /// In legs, with the population sampled after each. That slows HashLife down.
    Sampling,
    Straight,
    /// As one part of a run that has no end.
    FlatOut,
}

/// What came of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited {
    /// False if the board is as it was. There is then nothing to undo.
    pub changed_anything: bool,
    /// How many cells were left out because they lie outside a bounded grid.
    pub left_off_grid: Population,
}

/// A pattern that can be edited and run, with undo and a timeline.
///
/// Edits are part of the timeline: going back passes through them, and going forward replays them. A
/// new edit replaces the future.
///
/// ```
/// use lifelab::{Board, Edit, Pattern};
///
/// let mut board = Board::new(&Pattern::default());
/// board.edit(Edit::line((0, 0), (9, 0), 1))?;
/// board.go_to(100)?;
/// board.edit(Edit::cell((4, 0), 0))?;
///
/// board.go_to(0)?;
/// assert_eq!(board.pattern().population(), 10);
/// assert_eq!(board.timeline(), 0..=100);
/// while board.undo() {}
/// assert_eq!(board.pattern().population(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Board {
    pub(crate) universe: Universe,
    pub(crate) timeline: Timeline,
    options: Options,
    notes: Notes,
    /// `None` until the first pattern is opened.
    document: Option<u64>,
    log: UndoLog,
    /// Makes the keyframes of the edits and of the undo log.
    keyframes: Keyframes,
    /// The first keyframe and the latest edit. They cannot be dropped, so they do not count against the
    /// history's budget.
    essentials: Vec<Arc<Keyframe>>,
    essential_memory: Keyframes,
    history_budget: usize,
    last_ink: u16,
    /// Whether the last entry in the log is an edit that later ones may join.
    is_mid_stroke: bool,
}

impl Board {
    /// A board that starts from `pattern`, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, Options::new())
    }

    /// A board that starts from `pattern`. History may take a quarter of the memory, up to 512 MB;
    /// past that, the oldest undo steps and edits are forgotten.
    pub fn with_options(pattern: &Pattern, options: Options) -> Self {
        let mut board = Self { notes: pattern.notes.clone(), ..Self::unopened(options) };
        board.open(PatternToOpen { pattern: pattern.clone(), present: None, document: 0 });
        board
    }

    /// The present generation as a pattern, with the notes that the board started with.
    pub fn pattern(&self) -> Pattern {
        Pattern { notes: self.notes.clone(), ..self.universe.to_pattern() }
    }

    /// The present generation.
    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    /// The generations from the first that can be returned to, to the furthest that has been reached.
    pub fn timeline(&self) -> RangeInclusive<u128> {
        self.timeline.start()..=self.timeline.end().max(self.generation())
    }

    /// The number of live cells at the present generation.
    pub fn population(&self) -> Population {
        self.universe.population()
    }

    /// The state of the cell at `point`, at the present generation.
    pub fn state(&self, point: impl Into<Point>) -> u8 {
        self.universe.state(point)
    }

    /// The options that the board works under.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options, such as a time limit that has passed. The engines forget what they have
    /// learnt.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
        self.history_budget = history_bytes(&self.options) / 3 * 2;
        self.universe.start_engines_afresh(for_stepping(&self.options));
    }

    /// Makes an edit at the present generation.
    ///
    /// # Errors
    ///
    /// See [`EditError`].
    pub fn edit(&mut self, edit: Edit) -> Result<Edited, EditError> {
        self.apply(edit.0, false, &self.options.cancel.clone())
    }

    /// Goes forward or back to a generation, or to the start of the timeline if that is later.
    ///
    /// # Errors
    ///
    /// See [`StepError`]. [`generation`](Self::generation) then tells where the board is.
    pub fn go_to(&mut self, generation: u128) -> Result<(), StepError> {
        const SLICE: Duration = Duration::from_millis(100);
        let (start, target) = (self.timeline.start(), generation.max(self.timeline.start()));
        while self.generation() != target {
            self.options.cancel.check().map_err(|_| StepError::Cancelled)?;
            let slice = self.options.cancel.until(Instant::now() + SLICE);
            self.approach(target, Stepping::Straight, &slice)?;
            self.options.report(self.generation() - start, target - start);
        }
        self.timeline.add_sample(target, self.universe.population().to_f64());
        Ok(())
    }

    /// Makes the present generation the start of the timeline, as a change that can be undone.
    pub fn start_here(&mut self) {
        self.start_over(self.snapshot().present, self.document(), "the new start");
    }

    /// Takes back the last change, and returns to the generation at which it was made. Returns false
    /// if there is none.
    pub fn undo(&mut self) -> bool {
        self.undo_named().is_some()
    }

    /// Makes the last undone change again. Returns false if there is none.
    pub fn redo(&mut self) -> bool {
        self.redo_named().is_some()
    }

    /// A board that has yet to be given its first pattern, which will not count as a change.
    pub(crate) fn unopened(options: Options) -> Self {
        let (history, keyframes) = (history_bytes(&options), Keyframes::default());
        let edits = EditHistory::new(keyframes.add(Pattern::default(), false));
        Self {
            universe: Universe::with_options(&Pattern::default(), for_stepping(&options)),
            timeline: Timeline::new(edits, history / 3),
            options,
            notes: Notes::default(),
            document: None,
            log: UndoLog::default(),
            keyframes,
            essentials: Vec::new(),
            essential_memory: Keyframes::default(),
            history_budget: history / 3 * 2,
            last_ink: 1,
            is_mid_stroke: false,
        }
    }

    /// Frees the engines' memory, and returns what the board still holds.
    pub(crate) fn release_memory(&mut self) -> usize {
        self.universe.start_engines_afresh(for_stepping(&self.options));
        self.timeline.forget_shortcuts();
        let _present = self.keyframes.add(self.universe.to_pattern(), false);
        self.keyframes.bytes()
    }

    pub(crate) fn document(&self) -> u64 {
        self.document.unwrap_or_default()
    }

    /// The board as it was last opened or edited, before the present generation.
    pub(crate) fn last_edit(&self) -> &Arc<Keyframe> {
        self.timeline.edits().source_of(self.generation())
    }

    pub(crate) fn drifts(&self) -> Drifts {
        Drifts::of(self.timeline.edits().all())
    }

    fn snapshot(&self) -> BoardState {
        let edit = self.last_edit();
        let present = if edit.generation() == self.generation() {
            edit.clone()
        } else {
            self.keyframes.add_moved(self.universe.to_pattern(), edit.is_drawn, edit.drift)
        };
        BoardState { edits: self.timeline.edits().clone(), present, document: self.document() }
    }

    fn become_state(&mut self, BoardState { edits, present, document }: BoardState) {
        self.timeline.replace_edits(edits);
        self.universe.restore(&present.pattern);
        (self.document, self.is_mid_stroke) = (Some(document), false);
    }

    fn start_over(&mut self, origin: Arc<Keyframe>, document: u64, change: &'static str) {
        if self.document.is_some() {
            self.log.record(self.snapshot(), change);
        }
        let edits = EditHistory::new(origin.clone());
        self.become_state(BoardState { edits, present: origin, document });
        self.trim_history();
    }

    pub(crate) fn open(&mut self, PatternToOpen { pattern, present, document }: PatternToOpen) {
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

    pub(crate) fn set_document(&mut self, document: u64) {
        self.log.record(self.snapshot(), "editing the notes");
        (self.document, self.is_mid_stroke) = (Some(document), false);
    }

    /// Goes back to the start, and drops the edits made after it as a change that can be undone.
    /// Returns whether there were any.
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
    pub(crate) fn apply(
        &mut self,
        edit: EditKind,
        continues: bool,
        cancel: &CancelToken,
    ) -> Result<Edited, EditError> {
        let (before, name) = (self.snapshot(), edit.name());
        let (old, mut new) = (&before.present.pattern, before.present.pattern.clone());
        // Half of what is free, since an engine will need its own copy of the result.
        let room = self.options.memory_cap().saturating_sub(self.keyframes.bytes()) / 2;
        let budget = &mut Budget::new(room.max(MIN_EDIT_BYTES), Some(cancel));
        let drift = match edit {
            EditKind::SetRuleAndGrid { shift, .. } => before.present.drift + shift,
            _ => before.present.drift,
        };
        let left_off_grid = edit.apply(&mut new, &mut self.last_ink, budget)?;
        let is_same = new.rule == old.rule && new.cells.equals_within(&old.cells, budget);

        self.is_mid_stroke &= continues;
        if !is_same {
            if !self.is_mid_stroke {
                self.log.record(before, name);
            }
            self.is_mid_stroke = true;
            self.universe.restore(&new);
            self.timeline.add_edit(self.keyframes.add_moved(new, true, drift));
            self.trim_history();
        }
        Ok(Edited { changed_anything: !is_same, left_off_grid })
    }

    /// Forgets undo steps and edited generations, oldest first, until the rest are within budget.
    fn trim_history(&mut self) {
        if self.keyframes.bytes() > self.history_budget {
            let boards = [self.timeline.edits().origin(), self.last_edit()];
            let count =
                |board: &Arc<Keyframe>| self.essential_memory.add(board.pattern.clone(), false);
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
    pub(crate) fn undo_named(&mut self) -> Option<&'static str> {
        let present = self.log.can_undo().then(|| self.snapshot())?;
        let (state, name) = self.log.undo(present)?;
        self.become_state(state);
        Some(name)
    }

    pub(crate) fn redo_named(&mut self) -> Option<&'static str> {
        let present = self.log.can_redo().then(|| self.snapshot())?;
        let (state, name) = self.log.redo(present)?;
        self.become_state(state);
        Some(name)
    }

    /// Works towards `target`, earlier or later, until it is there or `cancel` says to stop.
    pub(crate) fn approach(
        &mut self,
        target: u128,
        stepping: Stepping,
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
        self.universe.set_flat_out(stepping == Stepping::FlatOut);
        let outcome = match stepping {
            Stepping::Sampling => self.advance_sampling(target, cancel),
            Stepping::Straight | Stepping::FlatOut => {
                self.universe.advance_until(target - self.generation(), cancel)
            }
        };
        if self.timeline.add_work(started.elapsed()) {
            self.timeline.add_shortcut(|| self.universe.to_pattern());
        }
        // The universe's cap is only a part of the one that the caller set.
        outcome.map_err(|error| match error {
            StepError::OutOfMemory { generation, .. } => {
                StepError::OutOfMemory { generation, cap: self.options.memory_cap() }
            }
            other => other,
        })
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
            self.universe.advance_until(stop - now, cancel)?;
            if self.generation() != stop || stop == target {
                return Ok(());
            }
            self.timeline.add_sample(stop, self.universe.population().to_f64());
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("universe", &self.universe).finish_non_exhaustive()
    }
}

fn history_bytes(options: &Options) -> usize {
    (options.memory_cap() / 4).min(MAX_HISTORY_BYTES)
}

/// The options of the board's universe, which has the memory that history leaves.
fn for_stepping(options: &Options) -> Options {
    options.without_progress().memory(options.memory_cap() - history_bytes(options))
}

#[cfg(test)]
mod tests;

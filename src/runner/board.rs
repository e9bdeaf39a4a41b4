//! A universe with a memory: it can be edited, rewound, and have its changes undone.

use std::time::{Duration, Instant};

use super::timeline::{Keyframe, Story, Timeline};
use super::undo::{Direction, State, UndoLog};
use super::{Edit, Opening};
use crate::pattern::Pattern;
use crate::universe::{Options, StepError, Universe, Watch};

/// History gets a quarter of the memory cap, up to this.
const MAX_HISTORY_BYTES: usize = 512 << 20;

pub(super) struct Board {
    pub universe: Universe,
    pub timeline: Timeline,
    /// `None` until the first pattern is opened.
    pub document: Option<u64>,
    log: UndoLog,
    inks_alive: bool,
    /// Whether the last entry in the log is an edit that later ones may join.
    is_mid_stroke: bool,
}

impl Board {
    pub fn new(options: Options) -> Self {
        let cap = options.memory_cap();
        let history = (cap / 4).min(MAX_HISTORY_BYTES);
        let story = Story::new(Keyframe::new(Pattern::default()));
        Self {
            universe: Universe::with_options(&Pattern::default(), options.memory(cap - history)),
            timeline: Timeline::new(story, history / 3 * 2),
            document: None,
            log: UndoLog::new(history / 3),
            inks_alive: true,
            is_mid_stroke: false,
        }
    }

    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    fn state(&self) -> State {
        let edit = self.timeline.edit_for(self.generation());
        let is_fresh = edit.generation() == self.generation();
        let present =
            if is_fresh { edit.clone() } else { Keyframe::new(self.universe.to_pattern()) };
        State {
            story: self.timeline.story().clone(),
            present,
            document: self.document.unwrap_or_default(),
        }
    }

    fn become_state(&mut self, State { story, present, document }: State) {
        self.timeline.retell(story);
        self.universe.restore(&present.pattern);
        (self.document, self.is_mid_stroke) = (Some(document), false);
    }

    fn begin_story(&mut self, story: Story, document: u64, change: &'static str) {
        if self.document.is_some() {
            self.log.record(self.state(), change);
        }
        self.become_state(State { present: story.origin.clone(), story, document });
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
        self.begin_story(Story::new(Keyframe::new(bare(pattern))), document, change);
        if let Some(present) = present.map(bare) {
            self.universe.restore(&present);
            self.timeline.add_shortcut(Keyframe::new(present), Duration::ZERO);
        }
    }

    /// Goes back to the start, and returns whether that dropped any edits made after it.
    pub fn reset(&mut self) -> bool {
        let origin = self.timeline.story().origin.clone();
        let is_alone = self.timeline.start() == origin.generation()
            && self.timeline.next_edit_after(origin.generation()).is_none();
        if is_alone {
            self.universe.restore(&origin.pattern);
        } else {
            self.begin_story(Story::new(origin), self.document.unwrap_or_default(), "the reset");
        }
        !is_alone
    }

    /// Returns whether anything changed, and any remark on the edit.
    pub fn edit(&mut self, edit: Edit, continues: bool) -> (bool, Option<String>) {
        let (before, name) = (self.state(), edit.name());
        let mut after = before.present.pattern.clone();
        let remark = edit.apply(&mut after, &mut self.inks_alive);
        self.is_mid_stroke &= continues;
        if after.cells == before.present.pattern.cells && after.rule == before.present.pattern.rule
        {
            return (false, remark);
        }
        if !std::mem::replace(&mut self.is_mid_stroke, true) {
            self.log.record(before, name);
        }
        self.universe.restore(&after);
        self.timeline.add_edit(Keyframe::drawn(after));
        (true, remark)
    }

    /// Undoes or redoes a change, and returns its name.
    pub fn travel(&mut self, direction: Direction) -> Option<&'static str> {
        let present = self.log.can_travel(direction).then(|| self.state())?;
        let (state, name) = self.log.travel(direction, present)?;
        self.become_state(state);
        Some(name)
    }

    /// Works towards `target`, earlier or later, until it is there or `watch` says to stop.
    pub fn approach(&mut self, target: u128, watch: Watch) -> Result<(), StepError> {
        let keyframe = self.timeline.keyframe_for(target);
        // Loading a shortcut costs as much as some dozens of generations.
        let is_worth_a_jump = keyframe.generation() > self.generation() + 64;
        if target < self.generation() || is_worth_a_jump || self.passes_edit(target) {
            self.universe.restore(&keyframe.pattern);
        }
        let started = Instant::now();
        let outcome = self.advance_sampling(target, watch);
        if self.timeline.add_work(started.elapsed()) {
            let started = Instant::now();
            let shortcut = Keyframe::new(self.universe.to_pattern());
            self.timeline.add_shortcut(shortcut, started.elapsed());
        }
        outcome
    }

    /// Breaks new ground in legs, so that the graph has the shape of what was passed through.
    fn advance_sampling(&mut self, target: u128, watch: Watch) -> Result<(), StepError> {
        const LEGS: u128 = 64;
        let leg = ((target - self.timeline.start()) / LEGS).next_power_of_two();
        loop {
            let (now, explored) = (
                self.generation(),
                self.timeline.samples().last().map_or(0, |&(generation, _)| generation),
            );
            let whole_legs = (target - now.max(explored).min(target)).saturating_sub(1) / leg;
            let stop = target - whole_legs * leg;
            self.universe.advance_watched(stop - now, watch, &mut |_| {})?;
            if self.generation() != stop || stop == target {
                return Ok(());
            }
            self.timeline.add_sample(stop, self.universe.population().to_f64());
        }
    }

    fn passes_edit(&self, target: u128) -> bool {
        self.timeline
            .next_edit_after(self.generation())
            .is_some_and(|edit| edit.generation() <= target)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Point;
    use crate::pattern::Cells;
    use crate::runner::Ink;
    use crate::testing::*;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn any_generation_comes_back_through_any_edits(
            cells in any_soup(),
            moves in prop::collection::vec((0..40usize, any::<bool>(), -20..20i128), 1..12),
        ) {
            let mut board = Board::new(Options::new());
            let mut history = vec![point_set(&cells)];
            board.open(Opening { pattern: Pattern { cells, ..Pattern::default() }, present: None, document: 1 });
            for (generation, edits, x) in moves {
                while history.len() <= generation {
                    history.push(reference_step(history.last().unwrap(), board.universe.rule(), 0));
                }
                board.approach(generation as u128, Watch::default()).unwrap();
                prop_assert_eq!(&point_set(&board.universe.cells()), &history[generation]);
                board.timeline.add_shortcut(Keyframe::new(board.universe.to_pattern()), Default::default());
                if edits {
                    let row: Points = (x..x + 3).map(|x| Point::new(x, 200 + generation as i128)).collect();
                    let (changed, _) = board.edit(Edit::Paint(row.iter().copied().collect::<Cells>(), Ink::Alive), false);
                    if changed {
                        board.travel(Direction::Undo).unwrap();
                        prop_assert_eq!(&point_set(&board.universe.cells()), &history[generation]);
                        board.travel(Direction::Redo).unwrap();
                        history.truncate(generation + 1);
                        history[generation].extend(row);
                    }
                }
            }
        }
    }
}

//! Undo and redo, as two stacks of whole states. Trees share their nodes, so that is cheap.

use std::collections::VecDeque;
use std::sync::Arc;

use super::timeline::{Keyframe, Story};

const MAX_STEPS: usize = 1000;
/// Kept whatever they cost.
const MIN_STEPS: usize = 3;

pub(super) struct State {
    pub story: Story,
    pub present: Arc<Keyframe>,
    pub document: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

pub(super) struct UndoLog {
    /// Each state, with the name of the change that leads from it or to it.
    done: VecDeque<(State, &'static str)>,
    undone: VecDeque<(State, &'static str)>,
    budget: usize,
}

impl UndoLog {
    pub fn new(budget: usize) -> Self {
        Self { done: VecDeque::new(), undone: VecDeque::new(), budget }
    }

    pub fn record(&mut self, before: State, change: &'static str) {
        self.undone.clear();
        self.done.push_back((before, change));
        let bytes = |done: &VecDeque<(State, _)>| {
            done.iter().map(|(state, _)| state.present.bytes).sum::<usize>()
        };
        while self.done.len() > MAX_STEPS
            || (self.done.len() > MIN_STEPS && bytes(&self.done) > self.budget)
        {
            self.done.pop_front();
        }
    }

    pub fn can_travel(&self, direction: Direction) -> bool {
        !if direction == Direction::Undo { &self.done } else { &self.undone }.is_empty()
    }

    /// Trades the present state for the one before or after it, and names the change between.
    pub fn travel(
        &mut self,
        direction: Direction,
        present: State,
    ) -> Option<(State, &'static str)> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let (state, change) = from.pop_back()?;
        to.push_back((present, change));
        Some((state, change))
    }
}

//! When the board settles, found by running a copy of its last edit ahead of it.

use std::time::{Duration, Instant};

use super::query::ThrottledQuery;
use crate::pattern::Pattern;
use crate::text::brief;
use crate::tui::jobs::{Answer, tasks};
use crate::tui::state::outbox::Outbox;

const LEAST_EFFORT: u128 = 2048;
const MOST_EFFORT: u128 = 1 << 21;

#[derive(Default)]
pub(crate) struct Settling {
    settles_at: Option<u128>,
    /// The generation of the last edit, and how many generations on from it have been searched.
    edited_at: u128,
    effort: u128,
    has_told: bool,
    query: ThrottledQuery<Option<u128>>,
}

impl Settling {
    pub fn is_at_rest(&self, generation: u128) -> bool {
        self.settles_at.is_some_and(|settles_at| settles_at <= generation)
    }

    /// Where the board settled, if it has by `generation`. What never moved does not count.
    pub fn settled_at(&self, generation: u128) -> Option<u128> {
        self.settles_at.filter(|&at| self.edited_at < at && at <= generation)
    }

    pub(super) fn board_changed(&mut self) {
        (self.settles_at, self.effort, self.has_told) = (None, 0, false);
        self.query.cancel();
    }

    /// Looks a little further ahead than the board has run, and again each time that it catches up.
    pub fn refresh(
        &mut self,
        last_edit: &Pattern,
        generation: u128,
        is_paused: bool,
        outbox: &mut Outbox,
    ) {
        self.edited_at = last_edit.generation;
        if let Some(settled_at) = self.settled_at(generation).filter(|_| !self.has_told) {
            self.has_told = true;
            if outbox.notice().is_none() {
                outbox.tell(format!("Settled at generation {}", brief(settled_at)));
            }
        }
        let age = generation.saturating_sub(last_edit.generation);
        let is_due = age > self.effort / 4 && self.effort < MOST_EFFORT;
        if self.settles_at.is_none() && is_due && self.query.is_ready(outbox.now(), is_paused) {
            self.effort = age.saturating_mul(8).clamp(LEAST_EFFORT, MOST_EFFORT);
            let task = tasks::settling_generation(last_edit.clone(), self.effort as u64);
            self.query.ask(task, outbox);
        }
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, now: Instant) {
        if let Some(generation) = self.query.claim(answer, now, Duration::from_millis(200)) {
            self.settles_at = generation;
        }
    }
}

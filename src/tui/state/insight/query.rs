//! A question that is asked again and again, with rests between so that it slows nothing.

use std::time::{Duration, Instant};

use crate::tui::jobs::{Answer, Task, Ticket};
use crate::tui::state::outbox::Outbox;

/// While the board runs, an answer is followed by a rest this many times as long as it took.
const REST_FACTOR: u32 = 15;

pub(super) struct ThrottledQuery<T> {
    ticket: Option<Ticket<T>>,
    asked_at: Option<Instant>,
    rests_until: Option<Instant>,
}

impl<T> Default for ThrottledQuery<T> {
    fn default() -> Self {
        Self { ticket: None, asked_at: None, rests_until: None }
    }
}

impl<T: Send + 'static> ThrottledQuery<T> {
    /// A paused board needs no rests, since there is no engine to leave time to.
    pub fn is_ready(&self, now: Instant, is_paused: bool) -> bool {
        self.ticket.is_none() && (is_paused || self.rests_until.is_none_or(|until| now >= until))
    }

    pub fn ask(&mut self, task: Task<T>, outbox: &mut Outbox) {
        (self.ticket, self.asked_at) = (Some(outbox.ask(task)), Some(outbox.now()));
    }

    pub fn cancel(&mut self) {
        self.ticket = None;
    }

    pub fn claim(&mut self, answer: &mut Answer, now: Instant, least_rest: Duration) -> Option<T> {
        let value = answer.claim(&mut self.ticket)?;
        self.rests_until = Some(now + ((now - self.asked_at?) * REST_FACTOR).max(least_rest));
        Some(value)
    }
}

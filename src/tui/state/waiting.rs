//! What to do when each answer comes, and the input that is held back until then.
//!
//! Keys typed ahead of an answer wait for it, so that they act on its result.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::outbox::Outbox;
use crate::tui::jobs::{Answer, Task};
use crate::work::CancelToken;

/// After this long, a wait is shown and can be broken off.
const LONG_WAIT: Duration = Duration::from_millis(300);

/// What input does until an answer comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Nothing,
    Keys,
    /// Keys wait, and may be the text for a dialog that the answer will open.
    Text,
}

type Sequel<Owner> = Box<dyn FnOnce(&mut Owner, &mut Answer)>;

struct Awaited<Owner> {
    id: u64,
    hold: Hold,
    is_durable: bool,
    cancel: CancelToken,
    /// It holds the ticket, so dropping it cancels a query.
    sequel: Sequel<Owner>,
}

pub(super) struct Waiting<Owner> {
    awaited: Vec<Awaited<Owner>>,
    backlog: VecDeque<Event>,
    stalled_since: Option<Instant>,
}

impl<Owner> Waiting<Owner> {
    pub fn new() -> Self {
        Self { awaited: Vec::new(), backlog: VecDeque::new(), stalled_since: None }
    }

    /// Asks for `task`, and keeps what to do with its answer.
    pub fn ask<T: Send + 'static>(
        &mut self,
        task: Task<T>,
        hold: Hold,
        outbox: &mut Outbox,
        then: impl FnOnce(&mut Owner, T) + 'static,
    ) {
        let (is_durable, ticket) = (task.is_durable(), outbox.ask(task));
        let (id, cancel) = (ticket.id(), ticket.cancel_token().clone());
        let sequel: Sequel<Owner> = Box::new(move |owner, answer| {
            if let Some(value) = answer.claim(&mut Some(ticket)) {
                then(owner, value);
            }
        });
        self.awaited.push(Awaited { id, hold, is_durable, cancel, sequel });
    }

    pub fn take_sequel(&mut self, answer: &Answer) -> Option<Sequel<Owner>> {
        let index = self.awaited.iter().position(|awaited| awaited.id == answer.id())?;
        Some(self.awaited.remove(index).sequel)
    }

    pub fn holds_input(&self) -> bool {
        self.awaited.iter().any(|awaited| awaited.hold != Hold::Nothing)
    }

    pub fn expects_text(&self) -> bool {
        self.awaited.iter().any(|awaited| awaited.hold == Hold::Text)
    }

    /// Cancels the queries that hold input back. Writes go on, but no longer hold it.
    pub fn give_up(&mut self) {
        self.awaited.retain(|awaited| awaited.is_durable || awaited.hold == Hold::Nothing);
        self.awaited.iter_mut().for_each(|awaited| awaited.hold = Hold::Nothing);
    }

    /// Stops the writes that hold input back. They still answer, and leave the old file as it was.
    pub fn cancel_held_writes(&self) {
        let held = self.awaited.iter().filter(|it| it.is_durable && it.hold != Hold::Nothing);
        held.for_each(|awaited| awaited.cancel.cancel());
    }

    pub fn awaits_query(&self) -> bool {
        self.awaited.iter().any(|awaited| !awaited.is_durable)
    }

    pub fn cancel_queries(&mut self) {
        self.awaited.retain(|awaited| awaited.is_durable);
    }

    pub fn backlog(&mut self) -> &mut VecDeque<Event> {
        &mut self.backlog
    }

    /// Notes whether the app is kept waiting just now, by an answer or by the runner.
    pub fn set_stalled(&mut self, is_stalled: bool, now: Instant) {
        self.stalled_since = is_stalled.then(|| self.stalled_since.unwrap_or(now));
    }

    pub fn is_long(&self, now: Instant) -> bool {
        self.stalled_since.is_some_and(|since| now >= since + LONG_WAIT)
    }

    /// When the wait will become a long one, if that is still to come.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.stalled_since.map(|since| since + LONG_WAIT).filter(|&time| time > now)
    }
}

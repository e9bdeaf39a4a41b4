//! What to do when each answer comes, and whether keys have to wait until then.

use super::outbox::Outbox;
use crate::tui::jobs::{Answer, Task};
use crate::work::CancelToken;

/// What input does until an answer comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Nothing,
    Keys,
    /// Keys wait, and may be the text for a dialog that the answer will open.
    Text,
}

type OnAnswer<Owner> = Box<dyn FnOnce(&mut Owner, &mut Answer)>;

struct Awaited<Owner> {
    id: u64,
    hold: Hold,
    is_durable: bool,
    cancel: CancelToken,
    /// It holds the ticket, so dropping it cancels a query.
    on_answer: OnAnswer<Owner>,
}

pub(super) struct Waiting<Owner> {
    awaited: Vec<Awaited<Owner>>,
}

impl<Owner> Waiting<Owner> {
    pub fn new() -> Self {
        Self { awaited: Vec::new() }
    }

    /// Asks for `task`, and keeps what to do with its answer. Returns what stops it.
    pub fn ask<T: Send + 'static>(
        &mut self,
        task: Task<T>,
        hold: Hold,
        outbox: &mut Outbox,
        then: impl FnOnce(&mut Owner, T) + 'static,
    ) -> CancelToken {
        let (is_durable, ticket) = (task.is_durable(), outbox.ask(task));
        let (id, cancel) = (ticket.id(), ticket.cancel_token().clone());
        let on_answer: OnAnswer<Owner> = Box::new(move |owner, answer| {
            if let Some(value) = answer.claim(&mut Some(ticket)) {
                then(owner, value);
            }
        });
        self.awaited.push(Awaited { id, hold, is_durable, cancel: cancel.clone(), on_answer });
        cancel
    }

    pub fn take_handler(&mut self, answer: &Answer) -> Option<OnAnswer<Owner>> {
        let index = self.awaited.iter().position(|awaited| awaited.id == answer.id())?;
        // A query that was stopped may have been answered all the same.
        let Awaited { is_durable, cancel, on_answer, .. } = self.awaited.remove(index);
        (is_durable || !cancel.is_cancelled()).then_some(on_answer)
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

    pub fn is_empty(&self) -> bool {
        self.awaited.is_empty()
    }
}

//! The one kind of request, and the tickets by which its answer is claimed.

use std::any::Any;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use super::tools::Tools;
use crate::tui::runner::Timing;
use crate::universe::Universe;
use crate::work::CancelToken;

/// An answer of any type. Its [`Ticket`] knows which.
pub(super) type AnyValue = Box<dyn Any + Send>;
pub(super) type Query = Box<dyn FnOnce(&Tools, &CancelToken) -> AnyValue + Send>;
pub(super) type WriteJob = Query;
pub(crate) type Deliver = Arc<dyn Fn(Answer) + Send + Sync>;

/// Where a request is carried out.
pub(super) enum Work {
    /// On the runner's thread, in order with the commands. It has to be quick.
    Board(Timing, Box<dyn FnOnce(&Universe) -> AnyValue + Send>),
    /// On a thread of its own.
    Query(Query),
    /// First on the runner's thread, and then on one of its own.
    BoardQuery(Box<dyn FnOnce(&Universe) -> Query + Send>),
    Write(WrittenFile, WriteJob),
}

impl Work {
    fn is_durable(&self) -> bool {
        matches!(self, Self::Write(..))
    }
}

/// What a write changes. A newer write of the same file replaces one that is still waiting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum WrittenFile {
    /// Something in the state folder, by any name that tells it from the rest.
    Kept(String),
    Chosen(PathBuf),
}

/// Work that gives a `T`. Making one does nothing.
pub(crate) struct Task<T>(Work, PhantomData<fn() -> T>);

impl<T: Send + 'static> Task<T> {
    pub(super) fn on_board(
        timing: Timing,
        read: impl FnOnce(&Universe) -> T + Send + 'static,
    ) -> Self {
        Self(Work::Board(timing, Box::new(|universe| Box::new(read(universe)))), PhantomData)
    }

    pub(super) fn query(query: impl FnOnce(&Tools, &CancelToken) -> T + Send + 'static) -> Self {
        Self(Work::Query(Box::new(|tools, cancel| Box::new(query(tools, cancel)))), PhantomData)
    }

    /// A query about whatever `read` takes from the board.
    pub(super) fn board_query<R: Send + 'static>(
        read: impl FnOnce(&Universe) -> R + Send + 'static,
        query: impl FnOnce(R, &Tools, &CancelToken) -> T + Send + 'static,
    ) -> Self {
        let work = Work::BoardQuery(Box::new(|universe| {
            let taken = read(universe);
            Box::new(|tools, cancel| Box::new(query(taken, tools, cancel)))
        }));
        Self(work, PhantomData)
    }

    pub(super) fn write(
        file: WrittenFile,
        write: impl FnOnce(&Tools, &CancelToken) -> T + Send + 'static,
    ) -> Self {
        Self(
            Work::Write(file, Box::new(|tools, cancel| Box::new(write(tools, cancel)))),
            PhantomData,
        )
    }

    pub fn is_durable(&self) -> bool {
        self.0.is_durable()
    }

    /// The request to hand to the jobs, and the ticket to keep.
    pub fn into_request(self, id: u64) -> (Request, Ticket<T>) {
        let cancel = CancelToken::new();
        let ticket = Ticket { id, cancel: cancel.clone(), answer: PhantomData };
        (Request { id, work: self.0, cancel }, ticket)
    }
}

pub(crate) struct Request {
    id: u64,
    work: Work,
    cancel: CancelToken,
}

impl Request {
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn is_durable(&self) -> bool {
        self.work.is_durable()
    }

    pub(super) fn into_parts(self, deliver: Deliver) -> (Work, Reply) {
        (self.work, Reply { id: self.id, cancel: self.cancel, value: None, deliver })
    }
}

/// The duty to answer a request. The answer goes when this is dropped, with or without a value.
pub(super) struct Reply {
    id: u64,
    cancel: CancelToken,
    value: Option<AnyValue>,
    deliver: Deliver,
}

impl Reply {
    pub fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }

    pub fn is_wanted(&self) -> bool {
        !self.cancel.is_cancelled()
    }

    pub fn send(mut self, value: AnyValue) {
        self.value = Some(value);
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        (self.deliver)(Answer { id: self.id, value: self.value.take() });
    }
}

/// The right to one answer. Dropping it cancels a query, and leaves the answer to nobody.
pub(crate) struct Ticket<T> {
    id: u64,
    cancel: CancelToken,
    answer: PhantomData<fn() -> T>,
}

impl<T> Ticket<T> {
    /// Stops the work and still lets its answer come.
    pub fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }
    pub fn id(&self) -> u64 {
        self.id
    }
}

impl<T> Drop for Ticket<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub(crate) struct Answer {
    id: u64,
    /// `None` for a cancelled query or a replaced write.
    value: Option<AnyValue>,
}

impl Answer {
    pub fn id(&self) -> u64 {
        self.id
    }

    /// If this answers the ticket, spends the ticket and returns the value.
    pub fn claim<T: 'static>(&mut self, ticket: &mut Option<Ticket<T>>) -> Option<T> {
        ticket.take_if(|ticket| ticket.id == self.id)?;
        Some(*self.value.take()?.downcast().expect("a ticket has the type of its task"))
    }
}

//! Whatever is answered later: reading the board, files, and analysis.
//!
//! The app makes a [`Request`] of one of the [`tasks`], and gets an [`Answer`] with the same id.
//! A query runs on a thread of its own, and stops once nobody wants its answer. A write is durable:
//! it is finished before the program ends.

mod request;
pub(crate) mod tasks;
mod tools;
mod watch;
mod writer;

use std::sync::Arc;

pub(crate) use request::{Answer, Deliver, Request, Task, Ticket};
use request::{Query, Reply, Work};
pub(crate) use tools::{Reload, Tools};
pub(crate) use watch::watch_file;
use writer::Writer;

use super::runner::{Command, Runner, Timing};

pub(crate) struct Jobs {
    tools: Arc<Tools>,
    writer: Writer,
}

impl Jobs {
    pub fn new(tools: Tools) -> Self {
        let tools = Arc::new(tools);
        Self { writer: Writer::new(tools.clone()), tools }
    }

    /// Every request is answered exactly once, if only to say that nothing came of it.
    pub fn start(&self, request: Request, runner: &Runner, deliver: Deliver) {
        let (work, reply) = request.into_parts(deliver);
        let tools = self.tools.clone();
        match work {
            Work::Board(timing, read) => runner.send(Command::Inspect(
                timing,
                Box::new(move |universe| reply.send(read(universe))),
            )),
            Work::Query(query) => spawn(query, tools, reply),
            Work::BoardQuery(read) => runner.send(Command::Inspect(
                Timing::WhenConvenient,
                Box::new(move |universe| {
                    if reply.is_wanted() {
                        spawn(read(universe), tools, reply);
                    }
                }),
            )),
            Work::Write(file, write) => self.writer.add(file, write, reply),
        }
    }

    /// What is being written or waits to be, as it may be shown.
    pub fn unfinished_writes(&self) -> Vec<String> {
        self.writer.unfinished()
    }

    /// Whether every kept board is on disk.
    pub fn has_kept_everything(&self) -> bool {
        self.writer.has_kept_everything()
    }
}

fn spawn(query: Query, tools: Arc<Tools>, reply: Reply) {
    std::thread::spawn(move || {
        let value = query(&tools, reply.cancel_token());
        reply.send(value);
    });
}

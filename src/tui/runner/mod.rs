//! The background thread that owns the universe and its history.
//!
//! Commands go in through a channel and are obeyed in order. Frames come out through a slot that
//! each new one overwrites, already cut to the window, so the interface never waits for the
//! engine and never draws a stale picture. While paused, the thread sleeps on its channel.

mod aim;
mod command;
mod frame;
mod frame_maker;
mod pace;
mod queue;
mod speed;
mod throttle;
mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

pub(crate) use aim::{Aim, Course, ViewRequest};
pub(crate) use command::{BoardEvent, Change, Command, Motion, News, Target, Timing};
pub(crate) use frame::{CellContext, Frame};
pub(crate) use speed::Speed;
use worker::{Mailbox, Worker};

use crate::work::Options;

/// The handle to the thread, which ends when this is dropped.
pub(crate) struct Runner {
    commands: Sender<Command>,
    mailbox: Arc<Mailbox>,
}

impl Runner {
    pub fn spawn(options: Options, announce: impl Fn(BoardEvent) + Send + 'static) -> Self {
        let (commands, inbox) = mpsc::channel();
        let mailbox = Arc::new(Mailbox::default());
        let theirs = mailbox.clone();
        std::thread::spawn(move || Worker::new(options, theirs, Box::new(announce)).run(&inbox));
        Self { commands, mailbox }
    }

    pub fn send(&self, command: Command) {
        let is_urgent = !matches!(command, Command::Inspect(Timing::WhenConvenient, _));
        if matches!(command, Command::Cancel) {
            self.mailbox.cancel.cancel();
        }
        // The thread is gone only after a panic, which is ending the program already.
        let _ = self.commands.send(command);
        if is_urgent {
            self.mailbox.interrupt.cancel();
        }
    }

    pub fn take_frame(&self) -> Option<Frame> {
        self.mailbox.swap_frame(None)
    }
}

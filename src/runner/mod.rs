//! The background thread that owns the universe and its history.
//!
//! Commands go in through a channel and are obeyed in order. Frames come out through a slot that
//! each new one overwrites, already cut to the window, so the interface never waits for the
//! engine and never draws a stale picture. While paused, the thread sleeps on its channel.

mod board;
mod edit;
mod frame;
mod message;
mod pace;
mod timeline;
mod undo;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

pub(crate) use edit::{Edit, Ink, turned_area};
pub(crate) use frame::{Aim, Frame, Look};
pub(crate) use message::{Change, Command, Motion, Opening, Purpose, Report};
pub(crate) use pace::Speed;

use crate::universe::Options;

/// What the two threads share.
#[derive(Default)]
struct Shared {
    frame: Mutex<Option<Frame>>,
    /// Set with each command, so that even a long step breaks off to look at it.
    interrupt: AtomicBool,
}

impl Shared {
    fn swap_frame(&self, frame: Option<Frame>) -> Option<Frame> {
        std::mem::replace(
            &mut self.frame.lock().expect("nothing panics while holding the slot"),
            frame,
        )
    }
}

/// The handle to the thread, which ends when this is dropped.
pub(crate) struct Runner {
    commands: Sender<Command>,
    shared: Arc<Shared>,
}

impl Runner {
    pub fn spawn(options: Options, report: impl Fn(Report) + Send + 'static) -> Self {
        let (commands, inbox) = mpsc::channel();
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        std::thread::spawn(move || {
            worker::Worker::new(options, theirs, Box::new(report)).run(&inbox)
        });
        Self { commands, shared }
    }

    pub fn send(&self, command: Command) {
        let is_urgent = !matches!(command, Command::Snapshot(Purpose::Spot, _));
        // The thread is gone only after a panic, which is ending the program already.
        let _ = self.commands.send(command);
        self.shared.interrupt.fetch_or(is_urgent, Ordering::Relaxed);
    }

    pub fn take_frame(&self) -> Option<Frame> {
        self.shared.swap_frame(None)
    }
}

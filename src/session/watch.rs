//! Reloading a file when it changes.
//!
//! It polls by name, which works the same for an editor that writes in place, one that renames a
//! new file over the old, and a network drive.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::Result;

use super::Signal;
use crate::app::{Done, Intent, Message};
use crate::files::{Source, Stamp, describe};

const INTERVAL: Duration = Duration::from_millis(150);

pub(crate) struct Reloader {
    path: PathBuf,
    loaded: Option<Stamp>,
    load: Box<dyn Fn() -> Result<Source> + Send>,
}

impl Reloader {
    pub fn new(path: PathBuf, load: impl Fn() -> Result<Source> + Send + 'static) -> Self {
        Self { loaded: Stamp::of(&path), path, load: Box::new(load) }
    }

    pub(super) fn spawn(mut self, sender: Sender<Signal>) {
        std::thread::spawn(move || {
            let mut seen = self.loaded;
            loop {
                std::thread::sleep(INTERVAL);
                // Waiting for it to hold still avoids reading a file that is half written.
                let is_steady = std::mem::replace(&mut seen, Stamp::of(&self.path)) == seen;
                if is_steady && seen.is_some() && std::mem::replace(&mut self.loaded, seen) != seen
                {
                    let outcome = (self.load)().map(Box::new).map_err(|error| describe(&error));
                    if sender
                        .send(Signal::App(Message::Done(Done::Loaded(outcome, Intent::Reload))))
                        .is_err()
                    {
                        return;
                    }
                }
            }
        });
    }
}

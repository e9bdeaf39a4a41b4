//! Reloading a file when it changes.
//!
//! It polls by name, which works the same for an editor that writes in place, one that renames a
//! new file over the old, and a network drive.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::Signal;
use crate::app::{Done, Intent, Message};
use crate::files::Source;

const INTERVAL: Duration = Duration::from_millis(150);

type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Reloader {
    path: PathBuf,
    loaded: Stamp,
    load: Box<dyn Fn() -> Result<Source> + Send>,
}

impl Reloader {
    pub fn new(path: PathBuf, load: impl Fn() -> Result<Source> + Send + 'static) -> Self {
        let mut reloader = Self { path, loaded: None, load: Box::new(load) };
        reloader.loaded = reloader.stamp();
        reloader
    }

    fn stamp(&self) -> Stamp {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    pub(super) fn spawn(mut self, sender: Sender<Signal>) {
        std::thread::spawn(move || {
            let mut seen = self.loaded;
            loop {
                std::thread::sleep(INTERVAL);
                // Waiting for it to hold still avoids reading a file that is half written.
                let is_steady = std::mem::replace(&mut seen, self.stamp()) == seen;
                if is_steady && seen.is_some() && std::mem::replace(&mut self.loaded, seen) != seen
                {
                    let outcome = (self.load)().map(Box::new).map_err(|error| format!("{error:#}"));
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

//! The bytes that a Unix terminal sends.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::tui::terminal::event::Notify;

pub(super) struct Keyboard(File);

impl Keyboard {
    /// A resize comes as a signal here, so there is nothing to notify.
    pub fn open(_: &Notify) -> io::Result<Self> {
        // Standard input may have been a pattern. macOS cannot poll `/dev/tty`.
        Ok(Self(if io::stdin().is_terminal() {
            io::stdin().as_fd().try_clone_to_owned()?.into()
        } else if cfg!(target_os = "macos") {
            io::stdout().as_fd().try_clone_to_owned()?.into()
        } else {
            File::open("/dev/tty")?
        }))
    }

    /// Returns whether there is something to read, after waiting at most this long for it.
    pub fn wait(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        let patience = patience.and_then(|time| Timespec::try_from(time).ok());
        match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], patience.as_ref()) {
            Err(Errno::INTR) => Ok(false),
            ready => Ok(ready? > 0),
        }
    }

    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = [0; 1 << 14];
        match rustix::io::read(&self.0, &mut bytes) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Err(Errno::INTR | Errno::AGAIN) => Ok(Vec::new()),
            length => Ok(bytes[..length?].to_vec()),
        }
    }
}

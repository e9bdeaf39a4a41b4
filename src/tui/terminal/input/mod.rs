//! The thread that reads the keyboard, the mouse and the terminal's replies.

#[cfg(unix)]
mod decoder;
mod paste;
#[cfg(unix)]
mod sequence_end;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::event::{Notify, TerminalEvent};
use paste::PasteGuard;

/// The handle to the thread, which is never joined.
pub(super) struct Reader {
    is_listening: Arc<AtomicBool>,
}

impl Reader {
    pub fn spawn(notify: Notify) -> io::Result<Self> {
        let is_listening = Arc::new(AtomicBool::new(false));
        let mut keyboard = Keyboard::open(is_listening.clone())?;
        std::thread::spawn(move || {
            let mut guard = PasteGuard::default();
            while let Ok(events) = keyboard.read(guard.deadline()) {
                let mut events = guard.feed(events, Instant::now());
                if guard.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
                    events.extend(guard.release());
                }
                events.into_iter().for_each(&*notify);
            }
            notify(TerminalEvent::Quit);
        });
        Ok(Self { is_listening })
    }

    /// While the terminal is the shell's, what is typed there must be left for the shell.
    pub fn set_listening(&self, listens: bool) {
        self.is_listening.store(listens, Ordering::Relaxed);
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

/// Returns whether to read now. If not, it has waited a little.
fn may_read(is_listening: &AtomicBool) -> bool {
    let listens = is_listening.load(Ordering::Relaxed);
    if !listens {
        std::thread::sleep(Duration::from_millis(10));
    }
    listens
}

/// crossterm's own reader takes a sequence that is cut in two for typing, so the bytes are read here.
#[cfg(unix)]
struct Keyboard {
    terminal: std::fs::File,
    decoder: decoder::Decoder,
    is_listening: Arc<AtomicBool>,
}

#[cfg(unix)]
impl Keyboard {
    fn open(is_listening: Arc<AtomicBool>) -> io::Result<Self> {
        use std::io::IsTerminal;
        use std::os::fd::AsFd;
        // Standard input may have been a pattern. macOS cannot poll `/dev/tty`.
        let terminal = if io::stdin().is_terminal() {
            io::stdin().as_fd().try_clone_to_owned()?.into()
        } else if cfg!(target_os = "macos") {
            io::stdout().as_fd().try_clone_to_owned()?.into()
        } else {
            std::fs::File::open("/dev/tty")?
        };
        Ok(Self { terminal, decoder: decoder::Decoder::default(), is_listening })
    }

    /// The events that have come by `deadline`, if any have. An error means the terminal has gone.
    fn read(&mut self, deadline: Option<Instant>) -> io::Result<Vec<TerminalEvent>> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        use rustix::io::Errno;

        let deadline = deadline.into_iter().chain(self.decoder.deadline()).min();
        let patience = deadline.and_then(|deadline| Timespec::try_from(time_until(deadline)).ok());
        let mut events = Vec::new();
        let ready = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], patience.as_ref());
        if ready == Err(Errno::INTR) {
            return Ok(events);
        }
        if ready? > 0 && may_read(&self.is_listening) {
            let mut bytes = [0; 1 << 14];
            match rustix::io::read(&self.terminal, &mut bytes) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(Errno::INTR | Errno::AGAIN) => {}
                length => events = self.decoder.feed(&bytes[..length?], Instant::now()),
            }
        }
        if self.decoder.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            events.extend(self.decoder.time_out());
        }
        Ok(events)
    }
}

/// Windows delivers whole events, which crossterm reads well.
#[cfg(not(unix))]
struct Keyboard {
    is_listening: Arc<AtomicBool>,
}

#[cfg(not(unix))]
impl Keyboard {
    fn open(is_listening: Arc<AtomicBool>) -> io::Result<Self> {
        Ok(Self { is_listening })
    }

    fn read(&mut self, deadline: Option<Instant>) -> io::Result<Vec<TerminalEvent>> {
        let mut patience = deadline.map_or(Duration::from_secs(3600), time_until);
        let mut events = Vec::new();
        while crossterm::event::poll(patience)? && may_read(&self.is_listening) {
            events.push(TerminalEvent::Input(crossterm::event::read()?));
            patience = Duration::ZERO;
        }
        Ok(events)
    }
}

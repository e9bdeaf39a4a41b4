//! The thread that reads the keyboard, the mouse and the terminal's replies.
//!
//! crossterm's own reader takes a sequence that is cut in two for typing, and drops replies. So
//! each system's `Keyboard` hands over plain bytes, and the [`decoder`] makes events of them.

mod decoder;
mod paste;
mod sequence_end;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use decoder::Decoder;
use paste::PasteGuard;
#[cfg(unix)]
use unix::Keyboard;
#[cfg(windows)]
use windows::Keyboard;

use super::event::{Notify, TerminalEvent};

/// The handle to the thread, which is never joined.
pub(super) struct Reader {
    is_listening: Arc<AtomicBool>,
}

impl Reader {
    pub fn spawn(notify: Notify) -> io::Result<Self> {
        let is_listening = Arc::new(AtomicBool::new(false));
        let (mut keyboard, listens) = (Keyboard::open(&notify)?, is_listening.clone());
        std::thread::spawn(move || {
            let _: io::Error = read_until_closed(&mut keyboard, &listens, &notify).unwrap_err();
            notify(TerminalEvent::Quit);
        });
        Ok(Self { is_listening })
    }

    /// While the terminal is the shell's, what is typed there must be left for the shell.
    pub fn set_listening(&self, listens: bool) {
        self.is_listening.store(listens, Ordering::Relaxed);
    }
}

/// Passes on every event. It ends only with an error, which means that the terminal has gone.
fn read_until_closed(
    keyboard: &mut Keyboard,
    is_listening: &AtomicBool,
    notify: &Notify,
) -> io::Result<std::convert::Infallible> {
    let (mut decoder, mut guard) = (Decoder::default(), PasteGuard::default());
    let is_due = |deadline: Option<Instant>| deadline.is_some_and(|time| Instant::now() >= time);
    loop {
        let deadline = guard.deadline().into_iter().chain(decoder.deadline()).min();
        let patience = deadline.map(|time| time.saturating_duration_since(Instant::now()));
        let mut events = Vec::new();
        match (keyboard.wait(patience)?, is_listening.load(Ordering::Relaxed)) {
            (true, true) => events = decoder.feed(&keyboard.read()?, Instant::now()),
            (true, false) => std::thread::sleep(Duration::from_millis(10)),
            (false, _) => {}
        }
        if is_due(decoder.deadline()) {
            events.extend(decoder.time_out());
        }
        events = guard.feed(events, Instant::now());
        if is_due(guard.deadline()) {
            events.extend(guard.release());
        }
        events.into_iter().for_each(&**notify);
    }
}

//! The bytes that a Windows console sends, which arrive as a key press for each UTF-16 unit.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crossterm_winapi::{Console, Handle, InputRecord, KeyEventRecord};

use crate::tui::terminal::event::{Notify, TerminalEvent};

/// The virtual key codes of keys that have no character, and their escape codes. A console sends
/// the codes itself when asked to, but Wine's does not.
const SPECIAL_KEYS: [(u16, &str); 9] = [
    (0x21, "\x1b[5~"),
    (0x22, "\x1b[6~"),
    (0x23, "\x1b[F"),
    (0x24, "\x1b[H"),
    (0x25, "\x1b[D"),
    (0x26, "\x1b[A"),
    (0x27, "\x1b[C"),
    (0x28, "\x1b[B"),
    (0x2e, "\x1b[3~"),
];

pub(super) struct Keyboard {
    /// Fed by a thread of its own, since reading the console has no time limit.
    texts: Receiver<String>,
    unread: String,
}

impl Keyboard {
    pub fn open(notify: &Notify) -> io::Result<Self> {
        let (console, notify) = (Console::from(Handle::current_in_handle()?), notify.clone());
        let (sender, texts) = mpsc::channel();
        std::thread::spawn(move || read_console(&console, &sender, &notify));
        Ok(Self { texts, unread: String::new() })
    }

    /// Returns whether there is something to read, after waiting at most this long for it.
    pub fn wait(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        if self.unread.is_empty() {
            match self.texts.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Ok(text) => self.unread = text,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
            }
        }
        Ok(!self.unread.is_empty())
    }

    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        self.unread.extend(self.texts.try_iter());
        Ok(std::mem::take(&mut self.unread).into_bytes())
    }
}

/// Sends on all that is typed, until the console has gone.
fn read_console(console: &Console, texts: &Sender<String>, notify: &Notify) -> io::Result<()> {
    let mut units = Vec::new();
    loop {
        // The first read waits. The second takes whatever came with it, such as the rest of a paste.
        let first = console.read_single_input_event()?;
        for record in [first].into_iter().chain(console.read_console_input()?) {
            match record {
                InputRecord::KeyEvent(key) if key.key_down => push_key(&key, &mut units),
                // The size in this record is the buffer's, so the window is measured afresh.
                InputRecord::WindowBufferSizeEvent(_) => notify(TerminalEvent::Resized),
                _ => {}
            }
        }
        let awaits_second_half = units.last().is_some_and(|unit| (0xd800..0xdc00).contains(unit));
        if !units.is_empty() && !awaits_second_half {
            texts.send(String::from_utf16_lossy(&units)).map_err(io::Error::other)?;
            units.clear();
        }
    }
}

fn push_key(key: &KeyEventRecord, units: &mut Vec<u16>) {
    let special = SPECIAL_KEYS.iter().find(|(code, _)| *code == key.virtual_key_code);
    for _ in 0..key.repeat_count.max(1) {
        match (key.u_char, special) {
            (0, Some((_, sequence))) => units.extend(sequence.encode_utf16()),
            (0, None) => {}
            (unit, _) => units.push(unit),
        }
    }
}

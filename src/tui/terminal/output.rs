//! The thread that writes to the terminal, so that nothing else ever blocks on it.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use super::event::{Notify, TerminalEvent};

/// Progress is counted after each piece, which tells a slow terminal from one that has stopped.
const PIECE_BYTES: usize = 8192;

pub(super) struct Output {
    queue: Sender<Vec<u8>>,
    unwritten: Arc<AtomicUsize>,
}

impl Output {
    pub fn spawn(notify: Notify) -> io::Result<Self> {
        let (queue, writes) = mpsc::channel::<Vec<u8>>();
        let unwritten = Arc::new(AtomicUsize::new(0));
        let (mut terminal, left) = (open_terminal()?, unwritten.clone());
        std::thread::spawn(move || {
            for bytes in writes {
                let (started, mut outcome) = (Instant::now(), Ok(()));
                for piece in bytes.chunks(PIECE_BYTES) {
                    outcome = outcome
                        .and_then(|()| terminal.write_all(piece))
                        .and_then(|()| terminal.flush());
                    left.fetch_sub(piece.len(), Ordering::Relaxed);
                }
                notify(match outcome {
                    Ok(()) => {
                        TerminalEvent::Written { bytes: bytes.len(), took: started.elapsed() }
                    }
                    Err(_) => TerminalEvent::Quit,
                });
            }
        });
        Ok(Self { queue, unwritten })
    }

    pub fn write(&self, bytes: Vec<u8>) {
        self.unwritten.fetch_add(bytes.len(), Ordering::Relaxed);
        // The thread is gone only after a panic, which is ending the program already.
        let _ = self.queue.send(bytes);
    }

    pub fn unwritten(&self) -> usize {
        self.unwritten.load(Ordering::Relaxed)
    }
}

/// Standard output without its buffer, and without the lock that a blocked write would hold.
#[cfg(unix)]
fn open_terminal() -> io::Result<std::fs::File> {
    use std::os::fd::AsFd;
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// On Windows, only standard output turns UTF-8 into what the console takes.
#[cfg(not(unix))]
fn open_terminal() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

//! Unix signals, and noticing that the terminal has closed.

use std::io;
use std::sync::mpsc::Sender;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::app::Request;
use crate::session::Signal;

pub(super) fn forward(sender: Sender<Signal>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGXFSZ])?;
    let on_hangup = sender.clone();
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _ = sender.send(match signal {
                SIGTSTP => Signal::Request(Request::Suspend),
                SIGCONT => Signal::Continued,
                // Caught so that a file size limit fails the write and not the program.
                SIGXFSZ => continue,
                _ => Signal::Request(Request::Quit),
            });
        }
    });
    // SIGHUP goes only to a terminal's own session, and not every program is started in one.
    std::thread::spawn(move || {
        let output = io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = on_hangup.send(Signal::Request(Request::Quit));
        }
    });
    Ok(())
}

pub(super) fn stop_until_continued() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}

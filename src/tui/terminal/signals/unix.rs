//! Unix signals, and job control.

use std::io;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::*;
use signal_hook::iterator::Signals;

use crate::tui::terminal::event::{Notify, TerminalEvent};

pub(crate) fn forward(notify: Notify) -> io::Result<()> {
    let caught = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];
    let mut signals = Signals::new(caught)?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            notify(match signal {
                SIGINT => TerminalEvent::Interrupt,
                SIGTSTP => TerminalEvent::Suspend,
                SIGCONT => TerminalEvent::Continued,
                SIGWINCH => TerminalEvent::Resized,
                // Caught so that a file size limit fails the write and not the program.
                SIGXFSZ => continue,
                _ => TerminalEvent::Quit,
            });
        }
    });
    Ok(())
}

/// Whether a shell is there to take the terminal and to continue the program. A shell gives
/// each job a process group of its own. Under `xterm -e`, the group is the session's.
pub(crate) fn can_suspend() -> bool {
    tcgetpgrp(io::stdout()) == Ok(getpgrp()) && getsid(None).is_ok_and(|own| own != getpgrp())
}

/// Whether the terminal is another job's, so that changing its modes would stop this one.
pub(crate) fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Stops the whole job, since the shell may be waiting for a script that started this program.
pub(crate) fn stop_until_continued() {
    let _ = kill_current_process_group(Signal::STOP);
}

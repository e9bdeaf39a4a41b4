//! Everything that the terminal, or the system on its behalf, can tell the program.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;

use super::reply::TerminalReply;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
pub(crate) enum TerminalEvent {
    Input(Event),
    /// A lone ESC has come. Either the Esc key follows, or `NotEscape` does.
    MaybeEscape,
    NotEscape,
    Reply(TerminalReply),
    /// A write has gone out, after blocking for this long.
    Written {
        bytes: usize,
        took: Duration,
    },
    Resized,
    /// The terminal has closed, or a signal asks the program to end.
    Quit,
    /// Ctrl-C while the terminal is not in raw mode, or the same signal from elsewhere.
    Interrupt,
    Suspend,
    /// The process was stopped and continued, so the screen may hold anything.
    Continued,
}

/// Hands an event to the event loop, from any thread.
pub(crate) type Notify = Arc<dyn Fn(TerminalEvent) + Send + Sync>;

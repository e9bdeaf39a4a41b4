//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};

use crate::session::Signal;

/// Changed only under standard output's lock, which a drawing thread holds for a whole frame.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

pub(super) fn enter() -> io::Result<()> {
    let mut output = io::stdout().lock();
    // While the process was stopped, a shell may have changed the modes behind crossterm's back.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    if !IS_ENTERED.swap(true, Ordering::Relaxed) {
        execute!(output, EnterAlternateScreen)?;
    }
    execute!(output, Hide, EnableMouseCapture)?;
    // Old Windows consoles lack it, and can still play.
    let _ = execute!(output, EnableBracketedPaste);
    report_hover(false)
}

/// Reports of a pointer that is only passing would wake a paused program for nothing.
pub(super) fn report_hover(wanted: bool) -> io::Result<()> {
    // The tracking modes replace one another, so dragging has to be asked for again.
    let mut output = io::stdout();
    output.write_all(if wanted { b"\x1b[?1003h" } else { b"\x1b[?1003l\x1b[?1000h\x1b[?1002h" })?;
    output.flush()
}

/// Safe to call twice, from any thread, and after the terminal has gone.
pub(super) fn restore() {
    let mut output = io::stdout().lock();
    if IS_ENTERED.swap(false, Ordering::Relaxed) {
        let _ = execute!(output, DisableBracketedPaste);
        let _ = execute!(output, DisableMouseCapture);
        let _ = execute!(output, EndSynchronizedUpdate, ResetColor, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Draws, unless a panic on another thread has given the terminal back.
pub(super) fn while_entered(draw: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let _output = io::stdout().lock();
    if IS_ENTERED.load(Ordering::Relaxed) { draw() } else { Ok(()) }
}

/// A panic on any thread restores the terminal, prints its message there, and ends the event loop.
pub(super) fn restore_on_panic(sender: Sender<Signal>) {
    let print_message = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        print_message(panic);
        let _ = sender.send(Signal::Panicked);
    }));
}

//! The terminal's modes: those that playing needs, and how to leave them.

use std::io;

use crossterm::terminal;

/// The alternate screen, no caret, bracketed paste, and mouse reports in decimal.
pub(super) const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1006h";
/// The opposite, after ending any frame that was cut short.
pub(super) const LEAVE: &[u8] =
    b"\x1b[?2026l\x1b[0m\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?1049l\x1b[?25h";

/// A code that changes nothing between frames.
pub(super) const NOTHING: &[u8] = b"\x1b[m";

/// Reports of a pointer that is only passing would wake a paused program for nothing. The modes
/// replace one another, so turning those off means asking for clicks and drags again.
pub(super) fn mouse_reports(with_hover: bool) -> &'static [u8] {
    if with_hover { b"\x1b[?1003h" } else { b"\x1b[?1003l\x1b[?1000h\x1b[?1002h" }
}

/// Mouse reports in pixels replace those in characters, which then have to be asked for again.
pub(super) fn mouse_units(in_pixels: bool) -> &'static [u8] {
    if in_pixels { b"\x1b[?1016h" } else { b"\x1b[?1016l\x1b[?1006h" }
}

pub(super) fn enter_raw_mode() -> io::Result<()> {
    // While the process was stopped, a shell may have changed the modes behind crossterm's back.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    #[cfg(windows)]
    {
        // Asking turns escape codes on. The mouse is a mode of the console there, and not a code.
        crossterm::ansi_support::supports_ansi();
        crossterm::execute!(io::stdout(), crossterm::event::EnableMouseCapture)?;
    }
    Ok(())
}

/// Safe after the terminal has gone.
pub(super) fn leave_raw_mode() {
    #[cfg(windows)]
    let _ = crossterm::execute!(io::stdout(), crossterm::event::DisableMouseCapture);
    let _ = terminal::disable_raw_mode();
}

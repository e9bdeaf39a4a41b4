//! The terminal's modes: those that playing needs, and how to leave them.

#[cfg(unix)]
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

#[cfg(unix)]
pub(super) fn enter_raw_mode() -> std::io::Result<()> {
    // While the process was stopped, a shell may have changed the modes behind crossterm's back.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()
}

/// Safe after the terminal has gone.
#[cfg(unix)]
pub(super) fn leave_raw_mode() {
    let _ = terminal::disable_raw_mode();
}

#[cfg(windows)]
pub(super) use windows::{enter_raw_mode, leave_raw_mode};

/// The console is asked to speak escape codes both ways, as other terminals do. Then its replies,
/// its bracketed paste and its mouse all come as text, and AltGr is its own business.
#[cfg(windows)]
mod windows {
    use std::io;
    use std::sync::OnceLock;

    use crossterm_winapi::{ConsoleMode, Handle};
    use windows_sys::Win32::System::Console::{
        ENABLE_EXTENDED_FLAGS, ENABLE_MOUSE_INPUT, ENABLE_PROCESSED_OUTPUT,
        ENABLE_VIRTUAL_TERMINAL_INPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, ENABLE_WINDOW_INPUT,
    };

    /// The modes of input and output that the shell had.
    static ORIGINAL: OnceLock<[u32; 2]> = OnceLock::new();

    fn console() -> io::Result<[ConsoleMode; 2]> {
        Ok([Handle::current_in_handle()?.into(), Handle::current_out_handle()?.into()])
    }

    pub(in crate::tui::terminal) fn enter_raw_mode() -> io::Result<()> {
        let [input, output] = console()?;
        let modes = [input.mode()?, output.mode()?];
        ORIGINAL.get_or_init(|| modes);
        output.set_mode(modes[1] | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING)?;
        // The extended flags, with none of them set, stop the console from selecting with the mouse.
        input.set_mode(
            ENABLE_VIRTUAL_TERMINAL_INPUT
                | ENABLE_WINDOW_INPUT
                | ENABLE_MOUSE_INPUT
                | ENABLE_EXTENDED_FLAGS,
        )
    }

    pub(in crate::tui::terminal) fn leave_raw_mode() {
        if let (Ok([input, output]), Some(&[for_input, for_output])) = (console(), ORIGINAL.get()) {
            let _ = (input.set_mode(for_input), output.set_mode(for_output));
        }
    }
}

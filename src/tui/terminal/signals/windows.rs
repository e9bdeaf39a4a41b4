//! The console's control events, which stand in for signals. Windows has no job control.

use std::io;
use std::sync::OnceLock;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use crate::tui::terminal::event::{Notify, TerminalEvent};

static NOTIFY: OnceLock<Notify> = OnceLock::new();

#[expect(unsafe_code)]
pub(crate) fn forward(notify: Notify) -> io::Result<()> {
    NOTIFY.get_or_init(|| notify);
    // SAFETY: the handler has the signature that Windows expects, and lives as long as the program.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(on_control_event), 1) } != 0;
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Runs on a thread that Windows starts for it.
extern "system" fn on_control_event(event: u32) -> i32 {
    let Some(notify) = NOTIFY.get() else { return 0 };
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        notify(TerminalEvent::Interrupt);
        return 1;
    }
    // The window is closing. Windows ends the program as soon as this returns, and otherwise allows
    // five seconds, which the main thread needs for keeping the drawing.
    notify(TerminalEvent::Quit);
    loop {
        std::thread::park();
    }
}

pub(crate) fn can_suspend() -> bool {
    false
}

pub(crate) fn is_in_background() -> bool {
    false
}

pub(crate) fn stop_until_continued() {}

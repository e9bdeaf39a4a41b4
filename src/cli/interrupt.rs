//! Leaving no temporary file behind when a command is interrupted.

use std::path::Path;

use anyhow::Result;

use crate::files;

/// Checks that `path` can be written before any long work is done for it. From here on, Ctrl-C
/// and SIGTERM remove a half-written file before they end the program.
pub(super) fn prepare_to_write(path: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
        std::thread::spawn(move || {
            // With SIGXFSZ caught, a limit on a file's size fails the write and not the program.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                files::remove_unfinished_files();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    files::check_writable(path)
}

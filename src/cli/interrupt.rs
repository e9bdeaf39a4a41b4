//! What Ctrl-C does to a command: it leaves no temporary file behind, and lets some work end tidily.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::files;
use crate::work::Options;

/// Whether the command will end by itself when it is interrupted.
static STOPS_BY_ITSELF: AtomicBool = AtomicBool::new(false);

/// The same options, which Ctrl-C and SIGTERM cancel. A second signal ends the program at once.
pub(super) fn stopping(options: &Options) -> Result<Options> {
    STOPS_BY_ITSELF.store(true, Ordering::SeqCst);
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, options.cancel.flag())?;
        signal_hook::flag::register(signal, options.cancel.flag())?;
    }
    Ok(options.clone())
}

/// Checks that `path` can be written before any long work is done for it. From here on, Ctrl-C and
/// SIGTERM remove a half-written file before they end the program.
pub(super) fn prepare_to_write(path: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::SIGXFSZ;
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
        std::thread::spawn(move || {
            // With SIGXFSZ caught, a limit on a file's size fails the write and not the program.
            if let Some(signal) = signals
                .forever()
                .find(|&signal| signal != SIGXFSZ && !STOPS_BY_ITSELF.load(Ordering::SeqCst))
            {
                files::remove_unfinished_files();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    files::check_writable(path)
}

//! Noticing that a file has changed.
//!
//! It polls by name, which works the same for an editor that writes in place, one that renames a
//! new file over the old, and a network drive.

use std::path::PathBuf;
use std::time::Duration;

use crate::files::Stamp;

const INTERVAL: Duration = Duration::from_millis(150);

/// Calls `on_change` each time the file has changed and then held still for one poll. `known` is
/// its state when it was first read.
pub(crate) fn watch_file(
    path: PathBuf,
    mut known: Option<Stamp>,
    on_change: impl Fn() + Send + 'static,
) {
    std::thread::spawn(move || {
        let mut previous = known;
        loop {
            std::thread::sleep(INTERVAL);
            let stamp = Stamp::of(&path);
            // Waiting for it to hold still avoids reading a file that is half written.
            if stamp == previous && stamp.is_some() && stamp != known {
                known = stamp;
                on_change();
            }
            previous = stamp;
        }
    });
}

//! Paths and errors as people read and type them.

use std::path::{Path, PathBuf};

use crate::text::shown;

/// An error with its causes, and without the system's error number, which helps nobody.
pub(crate) fn describe(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    text.rsplit_once(" (os error ").map_or(&text[..], |(words, _)| words).to_owned()
}

/// A path as it may be shown, with `~` for the home folder.
pub(crate) fn shown_from_home(path: &Path) -> String {
    match std::env::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => shown(&Path::new("~").join(rest)),
        None => shown(path),
    }
}

/// The last part of a path, as it may be shown.
pub(crate) fn shown_name(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

/// Expands a leading `~`, for paths that no shell has seen.
pub(crate) fn expand_home(text: &str) -> PathBuf {
    match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

//! Why a file could not be opened or written.

use std::{fmt, io};

use super::paths::describe;

/// Why a pattern could not be opened, saved or rendered. Its message names the file, the line where
/// there is one, and the cause.
#[derive(Debug)]
pub struct FileError(pub(crate) anyhow::Error);

impl FileError {
    /// What the system said, if it was the system that failed and not the input.
    pub fn io_error_kind(&self) -> Option<io::ErrorKind> {
        self.0.chain().find_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(&self.0))
    }
}

impl std::error::Error for FileError {}

/// A mistake in what was asked for, and not in any file. The command then exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub String);

//! Why a file could not be opened or written.

use std::{fmt, io};

use super::paths::describe;
use crate::format::{ReadError, WriteError};
use crate::universe::StepError;
use crate::work::Halt;

/// Why a pattern could not be opened, saved or rendered. Its message names the file, the line where
/// there is one, and the cause.
#[derive(Debug)]
pub struct FileError(pub(crate) anyhow::Error);

/// The kinds of [`FileError`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The choices contradict each other, or do not suit the source.
    Usage,
    /// The work was cancelled, or its time ran out.
    Cancelled,
    /// The work needed more memory than its options allow.
    OutOfMemory,
    /// The system could not read or write a file.
    Io(io::ErrorKind),
    /// There is no such pattern, or something is wrong with it.
    Input,
}

impl FileError {
    /// What kind of error it is.
    pub fn kind(&self) -> FileErrorKind {
        self.0.chain().find_map(kind_of).unwrap_or(FileErrorKind::Input)
    }

    /// The line of the file that is at fault, counting from 1, if the fault has a line.
    pub fn line(&self) -> Option<usize> {
        self.0.downcast_ref::<UnreadableFile>()?.error.line()
    }
}

fn kind_of(cause: &(dyn std::error::Error + 'static)) -> Option<FileErrorKind> {
    let of_halt = |halt| match halt {
        Halt::Cancelled => Some(FileErrorKind::Cancelled),
        Halt::OutOfMemory => Some(FileErrorKind::OutOfMemory),
        Halt::OutOfRange => None,
    };
    if cause.is::<Usage>() {
        return Some(FileErrorKind::Usage);
    }
    if let Some(error) = cause.downcast_ref::<io::Error>() {
        return Some(FileErrorKind::Io(error.kind()));
    }
    if let Some(UnreadableFile { error, .. }) = cause.downcast_ref() {
        return error.io_kind().map(FileErrorKind::Io).or_else(|| of_halt(error.halt()?));
    }
    match (cause.downcast_ref::<WriteError>(), cause.downcast_ref::<StepError>()) {
        (Some(WriteError::Io(error)), _) => Some(FileErrorKind::Io(error.kind())),
        (Some(WriteError::Cancelled), _) | (_, Some(StepError::Cancelled)) => {
            Some(FileErrorKind::Cancelled)
        }
        (_, Some(StepError::OutOfMemory { .. })) => Some(FileErrorKind::OutOfMemory),
        _ => of_halt(*cause.downcast_ref::<Halt>()?),
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(&self.0))
    }
}

impl std::error::Error for FileError {}

/// Why the file of this name could not be read as a pattern.
#[derive(Debug, thiserror::Error)]
#[error("{}", .error.in_file(.name))]
pub(crate) struct UnreadableFile {
    pub name: String,
    pub error: ReadError,
}

/// A mistake in what was asked for, and not in any file. The command then exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub String);

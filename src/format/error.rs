//! What can go wrong with a file.

use std::{fmt, io};

use crate::rule::RuleError;
use crate::work::Halt;

/// Why a pattern could not be read.
#[derive(Debug)]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(io::Error),
    #[error("this is {0}, not a pattern in text")]
    NotText(&'static str),
    #[error(
        "this is binary data, or UTF-16 with no byte order mark; if it is text, save it as UTF-8"
    )]
    Binary,
    #[error("this line has bytes that are not UTF-8; save the file as UTF-8")]
    NotUtf8,
    #[error("too large: reading it would take more memory than is allowed (see --memory)")]
    OutOfMemory,
    #[error("reading was stopped")]
    Cancelled,
    #[error("there is no pattern here")]
    NoPattern,
    #[error("'{0}' is not the start of a pattern in any format that lifelab reads")]
    Unrecognised(String),
    #[error("the zip archive is damaged or cut short ({0})")]
    Zip(zip::result::ZipError),
    #[error("the picture is damaged or cut short ({0})")]
    Picture(String),
    #[error("{0}, in the archive: {1}")]
    InMember(String, Box<ReadError>),
    #[error(
        "Xlife's named blocks (#B and #I) are not supported; save it from Xlife as one pattern"
    )]
    XlifeBlocks,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("unexpected {0:?}; expected {1}")]
    Symbol(char, &'static str),
    #[error("cannot read '{0}'; expected {1}")]
    Line(String, &'static str),
    #[error("a cell has state {0}, which the rule lacks; if the file names none, that is B3/S23")]
    State(u32),
    #[error("{0}")]
    Malformed(String),
    #[error("too large: {0}")]
    Limit(&'static str),
}

impl Cause {
    pub const TOO_FAR: Self = Self::Limit("coordinates stop at 2^120");
    pub const TOO_MANY_CELLS: Self = Self::Limit("the cells would take more than 1 GiB of memory");

    pub fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }
}

impl From<Halt> for Cause {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::OutOfMemory => Self::OutOfMemory,
            Halt::OutOfRange => Self::TOO_FAR,
        }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

impl ReadError {
    /// Whether the input was refused only for the memory that it would take.
    pub fn is_out_of_memory(&self) -> bool {
        self.halt() == Some(Halt::OutOfMemory)
    }

    /// What stopped the reading, if nothing was found wrong with the input.
    pub(crate) fn halt(&self) -> Option<Halt> {
        match &self.cause {
            Cause::InMember(_, inner) => inner.halt(),
            Cause::OutOfMemory => Some(Halt::OutOfMemory),
            Cause::Cancelled => Some(Halt::Cancelled),
            _ => None,
        }
    }

    /// How the system failed to read it, if that is the cause.
    pub(crate) fn io_kind(&self) -> Option<io::ErrorKind> {
        if let Cause::Io(error) = &self.cause { Some(error.kind()) } else { None }
    }

    /// The line at fault, counting from 1, if the fault has a line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message in the form `gun.rle:7: cause`.
    pub fn in_file(&self, name: impl fmt::Display) -> String {
        match self.line {
            Some(line) => format!("{name}:{line}: {}", self.cause),
            None => format!("{name}: {}", self.cause),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text would be more than can be read back. A macrocell file can hold any pattern.
    #[error("the pattern is too large for this format (over 1 GiB); macrocell (.mc) can hold it")]
    TooLarge,
    /// The write was cancelled.
    #[error("writing was stopped")]
    Cancelled,
}

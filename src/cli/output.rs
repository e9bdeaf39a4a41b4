//! Results go to standard output; everything else goes to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::format::WriteError;

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "lifelab: {message}");
}

pub(super) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

pub(super) fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Wraps a line to the terminal, with a hanging indent. A pipe gets it as it is.
pub(super) fn wrapped(line: &str, indent: usize) -> String {
    let (width, indent) = (usize::from(crate::tui::window().width), " ".repeat(indent));
    if !io::stdout().is_terminal() || width < indent.len() + 20 {
        return line.to_owned();
    }
    textwrap::fill(line, textwrap::Options::new(width).subsequent_indent(&indent))
}

/// Whether the reader of standard output has gone, as `head` does.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| match cause.downcast_ref() {
        Some(WriteError::Io(inner)) => Some(inner),
        _ => cause.downcast_ref::<io::Error>(),
    });
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

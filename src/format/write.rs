//! Writing a pattern in any format.

use std::io::{self, BufWriter, Write};

use super::error::WriteError;
use super::forms::{life105, life106, macrocell, rle, rows};
use super::kinds::{Format, MAX_TEXT_BYTES};
use crate::pattern::{MAX_BLOCKS, Pattern};
use crate::work::{CancelToken, Options};

/// Writes a pattern, with as much of its states, rule, position and notes as the format can hold.
///
/// # Errors
///
/// If `output` fails, or if the pattern is too large for the format, in which case nothing is
/// written.
pub fn write(pattern: &Pattern, format: Format, output: impl Write) -> Result<(), WriteError> {
    write_with(pattern, format, output, &Options::new())
}

/// The text that [`write`](write()) would write.
///
/// # Errors
///
/// If the pattern is too large for the format.
pub fn to_string(pattern: &Pattern, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes)?;
    Ok(String::from_utf8(bytes).expect("every format is written as UTF-8"))
}

/// An output that fails once its token is cancelled.
struct Cancellable<'a, W>(W, &'a CancelToken);

impl<W: Write> Write for Cancellable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes a pattern as [`write`](write()) does, within the memory of `options`.
///
/// # Errors
///
/// Those of [`write`](write()), and if the work is cancelled.
pub fn write_with(
    pattern: &Pattern,
    format: Format,
    output: impl Write,
    options: &Options,
) -> Result<(), WriteError> {
    let plain;
    let pattern = match format {
        Format::Rle | Format::Macrocell => pattern,
        _ => {
            plain = Pattern { cells: pattern.cells.live().clone().into(), ..pattern.clone() };
            &plain
        }
    };
    let fits = match format {
        Format::Macrocell => true,
        _ if pattern.cells.block_count() > MAX_BLOCKS as u64 => false,
        Format::Rle => rle::fits(pattern),
        Format::Plaintext | Format::Grid => {
            rows::text_length(pattern, format) <= MAX_TEXT_BYTES as f64
        }
        Format::Life105 => life105::text_length(pattern) <= MAX_TEXT_BYTES as f64,
        Format::Life106 => life106::text_length(pattern) <= MAX_TEXT_BYTES as f64,
    };
    if !fits {
        return Err(WriteError::TooLarge);
    }
    let mut output = BufWriter::with_capacity(1 << 16, Cancellable(output, &options.cancel));
    let written = match format {
        Format::Rle => rle::write(pattern, &mut output),
        Format::Plaintext | Format::Grid => rows::write(pattern, format, &mut output),
        Format::Life105 => life105::write(pattern, &mut output),
        Format::Life106 => life106::write(pattern, &mut output),
        Format::Macrocell => macrocell::write(pattern, &mut output, options.memory_cap() / 2),
    };
    written.and_then(|()| output.flush()).map_err(|error| match options.cancel.check() {
        Ok(()) => error.into(),
        Err(_) => WriteError::Cancelled,
    })
}

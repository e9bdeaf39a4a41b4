//! Reading and writing pattern files.
//!
//! [`read`] recognises every format by its content, through gzip, zip, any line ends, and the
//! prose and code fences of a forum post.
//!
//! ```
//! use lifelab::format::{self, Format};
//!
//! let glider = format::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes())?.pattern;
//! let mut picture = Vec::new();
//! format::write(&glider, Format::Plaintext, &mut picture)?;
//! assert_eq!(picture, b".O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod apgcode;
mod bundle;
mod coordinates;
mod decode;
mod draft;
mod embedded;
mod error;
mod forms;
mod life105;
mod life106;
mod lines;
mod lists;
mod locate;
mod loss;
mod macrocell;
mod mcell;
mod pbm;
mod picture;
mod points;
mod rle;
mod xlife;

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub use error::{ReadError, WriteError};

use crate::pattern::{MAX_BLOCKS, Pattern};
use crate::rule::{Rule, RuleSources};
use crate::text::with_commas;
use crate::work::{Budget, CancelToken, Options};
use draft::Draft;
pub(crate) use forms::Syntax;
pub(crate) use loss::Loss;
#[cfg(any(feature = "app", test))]
pub(crate) use loss::obstacle_in_golly;

/// The most text that is read, after gzip, or written.
const MAX_TEXT_BYTES: usize = 1 << 30;

/// A format that patterns can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's extension for position and generation.
    Rle,
    /// Rows of `.` and `O`, as in `.cells` files.
    Plaintext,
    /// Rows of `-` and `X`.
    Grid,
    /// Life 1.05: blocks of `.` and `*`.
    Life105,
    /// Life 1.06: a line for each live cell.
    Life106,
    /// Golly's quadtree format, the only one for vast patterns.
    Macrocell,
}

impl Format {
    /// The format that a file's extension asks for. A final `.gz` is passed over.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "grid" | "txt" => Some(Self::Grid),
            "lif" | "life" | "l105" => Some(Self::Life105),
            "l106" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether a file's name says that it holds a pattern, in a format that is written or only read.
pub(crate) fn is_named_as_pattern(path: &Path) -> bool {
    Format::from_path(path).is_some() || has_extension(path, &["mcl"])
}

#[cfg(feature = "app")]
pub(crate) fn is_named_as_bundle(path: &Path) -> bool {
    has_extension(path, &["zip", "gar"])
}

/// A pattern, and what was noticed while reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it came in. An apgcode has none.
    pub format: Option<Format>,
    /// Anything that was left out or had to be guessed.
    pub warnings: Vec<String>,
    /// What the source has and the pattern does not.
    pub(crate) left_behind: Vec<Loss>,
}

impl Reading {
    /// A pattern that came from no file.
    #[cfg(feature = "app")]
    pub(crate) fn of(pattern: Pattern) -> Self {
        Self { pattern, format: None, warnings: Vec::new(), left_behind: Vec::new() }
    }

    /// Puts the pattern under `rule`, with a warning if that has no room for some cells or states.
    pub(crate) fn adopt_rule(&mut self, rule: Rule) {
        let (cells, from) = (&self.pattern.cells, self.pattern.rule.coding());
        if from != rule.coding()
            && cells.has_states()
            && cells.recoded(from, rule.coding()) != *cells
        {
            self.left_behind.push(Loss::States);
            self.warnings
                .push(format!("some of its states have no like in {rule}, and were not kept"));
        }
        let dropped = self.pattern.adopt_rule(rule);
        if dropped != 0 {
            self.left_behind.push(Loss::CellsOffGrid);
            let (count, rule) = (with_commas(dropped), &self.pattern.rule);
            self.warnings.push(format!(
                "left out {count} of the cells, which lie outside the grid of {rule}"
            ));
        }
    }
}

/// Reads a pattern in any format.
///
/// # Errors
///
/// If the input cannot be read, holds no pattern, or is past a limit. The error gives the line.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    read_with_rules(input, &[])
}

/// Reads a pattern as [`read`] does. Its rule may be a `.rule` file in one of these folders.
///
/// # Errors
///
/// Those of [`read`], and if that file is wrong.
pub fn read_with_rules(input: impl Read, folders: &[PathBuf]) -> Result<Reading, ReadError> {
    let options = ReadOptions { rules: RuleSources::in_folders(folders), ..ReadOptions::default() };
    let mut reading = read_unplaced(input, &options)?;
    reading.adopt_rule(reading.pattern.rule.clone());
    Ok(reading)
}

/// What a reader may be told beside its input.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// What the text is, where otherwise that is recognised.
    pub syntax: Option<Syntax>,
    pub rules: RuleSources,
    /// For a file that names none.
    pub default_rule: Rule,
    /// Which file of a zip archive to read.
    pub member: Option<String>,
    /// The memory that reading may take, and when it has to stop.
    pub limits: Options,
}

/// Reads a pattern without fitting it to its bounded grid, since the caller may choose another.
pub(crate) fn read_unplaced(input: impl Read, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut budget = options.limits.budget();
    let bytes = decode::inflate(input, &mut budget)?;
    let read = if bundle::is_bundle(&bytes) { bundle::read } else { read_text };
    read(&bytes, options, budget)
}

fn read_text(
    bytes: &[u8],
    options: &ReadOptions,
    mut budget: Budget,
) -> Result<Reading, ReadError> {
    let (text, has_unreadable_bytes) = decode::decode(bytes, &mut budget)?;
    let mut draft = Draft::new(options.syntax, options.rules.clone(), budget);
    if has_unreadable_bytes {
        draft.lose(Loss::UnreadableBytes);
        draft.warn("some of its bytes are not UTF-8, and are shown as \u{fffd}");
    }
    read_decoded(decode::without_padding(&text)?, draft, options).map_err(|error| {
        let line = error.line().and_then(|number| lines::Lines::new(&text).nth(number - 1));
        match line
            .filter(|line| has_unreadable_bytes && line.raw.contains(char::REPLACEMENT_CHARACTER))
        {
            Some(line) => error::Cause::NotUtf8.at(line.number),
            None => error,
        }
    })
}

fn read_decoded(text: &str, mut draft: Draft, options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = embedded::take_rules(text, &mut draft.rules, &mut draft.budget)?;
    draft.pattern.rule = options.default_rule.clone();
    // A rule file on its own is an empty board under that rule.
    let has_own_rule = draft.rules.texts.len() > options.rules.texts.len();
    if let Some(name) =
        draft.rules.first_name().filter(|_| has_own_rule && !locate::has_content(&text))
    {
        draft.set_rule(&name)?;
        return draft.finish(None);
    }
    let (form, lines) = locate::locate(&text, &mut draft)?;
    let format = (form.read)(lines, &mut draft)?;
    draft.finish(format)
}

/// Writes a pattern, with as much of its states, rule, position and notes as the format can hold.
///
/// # Errors
///
/// If `output` fails, or if the pattern is too large for the format, in which case nothing is
/// written.
pub fn write(pattern: &Pattern, format: Format, output: impl Write) -> Result<(), WriteError> {
    write_within(pattern, format, output, &Options::new())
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

/// [`write`], within these limits.
pub(crate) fn write_within(
    pattern: &Pattern,
    format: Format,
    output: impl Write,
    limits: &Options,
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
            picture::text_length(pattern, format) <= MAX_TEXT_BYTES as f64
        }
        Format::Life105 => life105::text_length(pattern) <= MAX_TEXT_BYTES as f64,
        Format::Life106 => life106::text_length(pattern) <= MAX_TEXT_BYTES as f64,
    };
    if !fits {
        return Err(WriteError::TooLarge);
    }
    let mut output = BufWriter::with_capacity(1 << 16, Cancellable(output, &limits.cancel));
    let written = match format {
        Format::Rle => rle::write(pattern, &mut output),
        Format::Plaintext | Format::Grid => picture::write(pattern, format, &mut output),
        Format::Life105 => life105::write(pattern, &mut output),
        Format::Life106 => life106::write(pattern, &mut output),
        Format::Macrocell => macrocell::write(pattern, &mut output, limits.memory_cap() / 2),
    };
    written.and_then(|()| output.flush()).map_err(|error| match limits.cancel.check() {
        Ok(()) => error.into(),
        Err(_) => WriteError::Cancelled,
    })
}

/// Reads text in any format, as [`read`] does.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes())?.pattern)
    }
}

#[cfg(test)]
mod examples;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_states;

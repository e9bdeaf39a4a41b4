//! Reading a pattern from any input.

use std::io::Read;
use std::path::PathBuf;
use std::str::FromStr;

use super::error::ReadError;
use super::input::decode;
use super::reading::{ReadOptions, Reading};
use super::text::read_text;
use super::{bundle, image};
use crate::pattern::Pattern;
use crate::rule::RuleSources;
use crate::work::Options;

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
    read_with(input, folders, &Options::new())
}

/// Reads a pattern as [`read_with_rules`] does, within the memory of `options`.
///
/// # Errors
///
/// Those of [`read_with_rules`], and if the work is cancelled or needs more memory.
pub fn read_with(
    input: impl Read,
    folders: &[PathBuf],
    options: &Options,
) -> Result<Reading, ReadError> {
    let (rules, limits) = (RuleSources::in_folders(folders), options.clone());
    let mut reading =
        read_unplaced(input, &ReadOptions { rules, limits, ..ReadOptions::default() })?;
    reading.adopt_rule(reading.pattern.rule.clone());
    Ok(reading)
}

/// Reads a pattern without fitting it to its bounded grid, since the caller may choose another.
pub(crate) fn read_unplaced(input: impl Read, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut budget = options.limits.budget();
    let bytes = decode::inflate(input, &mut budget)?;
    if let Some(format) = image::format_of(&bytes) {
        return image::read(&bytes, format, options, budget);
    }
    let read = if bundle::is_bundle(&bytes) { bundle::read } else { read_text };
    read(&bytes, options, budget)
}

/// Reads text in any format, as [`read`] does.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes())?.pattern)
    }
}

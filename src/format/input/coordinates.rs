//! A pair of coordinates, as the forms that have them write it.

use std::num::IntErrorKind;

use crate::format::error::Cause;
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::text::excerpt;

/// Reads two coordinates, set apart by spaces or a comma. A spreadsheet may have made `3` into `3.0`
/// or `3E+00`.
pub(crate) fn parse_point(text: &str) -> Result<Point, Cause> {
    let malformed = || Cause::Line(excerpt(text), "two whole numbers, x and y");
    let mut words = words(text);
    let mut coordinate = || {
        let word = words.next().ok_or_else(malformed)?.trim_matches('"').replace('−', "-");
        let whole = match word.split_once('.') {
            Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
            _ => &word,
        };
        if word.contains(['e', 'E'])
            && let Some(value) =
                word.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15)
        {
            return Ok(value as i128);
        }
        match whole.parse::<i128>().map_err(|error| *error.kind()) {
            Ok(value) if value.unsigned_abs() <= COORDINATE_LIMIT as u128 => Ok(value),
            Err(IntErrorKind::InvalidDigit | IntErrorKind::Empty) => Err(malformed()),
            _ => Err(Cause::TOO_FAR),
        }
    };
    let point = Point::new(coordinate()?, coordinate()?);
    if words.next().is_some() { Err(malformed()) } else { Ok(point) }
}

/// Whether this is a row of numbers in which a spreadsheet left an error, such as `#DIV/0!` or
/// `#N/A`, in the first column. It begins as a comment does, but to pass it over would lose a cell.
pub(crate) fn is_row_with_error(text: &str) -> bool {
    let is_error = |word: &str| {
        let is_in_capitals = word.len() > 3 && !word.contains(char::is_lowercase);
        word == "#N/A" || (word.starts_with('#') && is_in_capitals && word.ends_with(['!', '?']))
    };
    let words: Vec<&str> = words(text).take(64).collect();
    let is_value = |word: &&str| is_error(word) || word.parse::<f64>().is_ok();
    words.len() > 1 && is_error(words[0]) && words.iter().all(is_value)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

//! Xlife's files: lists of points under `#R` or `#A`, and patterns built of named blocks.

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::coordinates::parse_point;
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Lines, split_tag};

/// Whether a line opens a list of points, which count from the place that it gives, if any.
pub(super) fn is_points_mark(line: &str) -> bool {
    matches!(split_tag(line), ("#R" | "#A", place) if place.is_empty() || parse_point(place).is_ok())
}

pub(super) fn opens_points(lines: &Lines) -> bool {
    is_points_mark(lines.first_text())
        && lines.first_content().is_some_and(|line| parse_point(line.text()).is_ok())
}

/// `#B name` starts a block that `#E` ends, and `#I name x y …` places a block or another file.
/// Comments may start with the same letters, so the rest has to fit as well.
pub(super) fn opens_blocks(lines: &Lines) -> bool {
    let (tag, rest) = split_tag(lines.first_text());
    let mut words = rest.split_whitespace();
    match (tag, words.next()) {
        ("#B", Some(_)) => {
            let mut below = lines.clone().skip(1).take(10_000).map(|line| line.text());
            words.next().is_none()
                && below.find(|&it| it == "#E" || it.starts_with("#B ")) == Some("#E")
        }
        ("#I", Some(name)) => {
            let is_placed = words.clone().count() >= 2 && words.all(|it| it.parse::<i64>().is_ok());
            is_placed || name.starts_with(':')
        }
        _ => false,
    }
}

/// Fails at the first line that defines or places a block.
pub(super) fn check_for_blocks(mut lines: Lines) -> Result<(), ReadError> {
    while let (here, Some(line)) = (lines.clone(), lines.next()) {
        if line.raw.contains('#') && opens_blocks(&here) {
            return Err(Cause::XlifeBlocks.at(line.number));
        }
    }
    Ok(())
}

pub(super) fn refuse_blocks(lines: Lines, _: &mut Draft) -> Result<Option<Format>, ReadError> {
    check_for_blocks(lines).and(Err(Cause::XlifeBlocks.into()))
}

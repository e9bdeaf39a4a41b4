//! A typed grid of states: a digit for each cell, or numbers with separators between them.

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::text::excerpt;

/// The states along a row. A dot, a dash or an empty field is state 0.
fn states_in(row: &str) -> Option<Vec<u32>> {
    let state = |field: &str| {
        if matches!(field.trim(), "" | "." | "-") {
            Some(0)
        } else {
            field.trim().parse::<u8>().ok().map(u32::from)
        }
    };
    match [',', ';', '\t'].into_iter().find(|&delimiter| row.contains(delimiter)) {
        Some(delimiter) => row.split(delimiter).map(state).collect(),
        None if row.contains(' ') => row.split_whitespace().map(state).collect(),
        None => row.split_inclusive(|_| true).map(state).collect(),
    }
}

/// Rows of only 0 and 1 are a picture, and pairs of numbers are points or a size.
pub(super) fn opens(lines: &Lines) -> bool {
    let is_row = |row: &str| {
        states_in(row)
            .is_some_and(|states| states.len() > 2 || !row.contains([',', ';', '\t', ' ']))
    };
    let mut states = lines.content().filter_map(|line| states_in(line.text())).flatten();
    !lines.first_text().is_empty()
        && is_row(lines.first_text())
        && lines.content().take(100).all(|line| is_row(line.text()))
        && states.any(|state| state > 1)
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let (mut width, mut y) = (0, 0);
    for line in lines.filter(|line| !line.text().is_empty()) {
        let at_line = |cause: Cause| cause.at(line.number);
        if line.is_comment() {
            draft.add_note(line.text()).map_err(at_line)?;
            continue;
        }
        let states = states_in(line.raw.trim_matches([' ', '\u{feff}'])).ok_or_else(|| {
            at_line(Cause::Line(excerpt(line.text()), "a row of states, as numbers"))
        })?;
        (0..)
            .zip(&states)
            .try_for_each(|(x, &state)| draft.add_run(Point::new(x, y), 1, state))
            .map_err(at_line)?;
        (width, y) = (width.max(states.len() as i128), y + 1);
    }
    draft.set_frame(width, y);
    draft.lose(Loss::Form("a grid of numbers"));
    Ok(Some(Format::Rle))
}

//! David Bell's dblife: rows of `.` and `O`, each of which may have a count before it.

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::format::loss::Loss;
use crate::geometry::Point;

/// The top left cell, if this is a line such as `2k5h@!`, which moves it two up and five to the left.
fn corner_in(line: &str) -> Option<Point> {
    line.strip_suffix("@!")?.split_inclusive(['h', 'j', 'k', 'l']).try_fold(
        Point::default(),
        |corner, step| {
            let (count, way) = step.split_at_checked(step.len() - 1)?;
            let count = i128::from(if count.is_empty() { 1 } else { count.parse::<u32>().ok()? });
            let (x, y) = [(-1, 0), (0, 1), (0, -1), (1, 0)]["hjkl".find(way)?];
            Some(corner.offset(count * x, count * y))
        },
    )
}

/// Each symbol of a row, with its count.
fn runs(row: &str) -> impl Iterator<Item = Option<(i128, bool)>> {
    row.split_inclusive(['.', 'O']).map(|run| {
        let count = run.strip_suffix(['.', 'O']).filter(|count| !count.starts_with(['0', '+']))?;
        Some((
            if count.is_empty() {
                1
            } else {
                count.parse::<u32>().ok().filter(|&it| it > 1)?.into()
            },
            run.ends_with('O'),
        ))
    })
}

/// Without a corner or a count it is plaintext.
pub(super) fn opens(lines: &Lines) -> bool {
    let rows = || lines.content().take(1000).map(|line| line.text());
    let is_row = |row: &str| runs(row).all(|run| run.is_some());
    let first = lines.first_text();
    corner_in(first).is_some()
        || (!first.is_empty()
            && is_row(first)
            && rows().all(is_row)
            && rows().any(|row| row.contains('O'))
            && rows().any(|row| row.contains(char::is_numeric)))
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut pen = Point::default();
    for line in lines.filter(|line| !line.text().is_empty()) {
        if line.is_comment() {
            draft.add_note(line.text()).map_err(|cause| cause.at(line.number))?;
        } else if let Some(corner) = corner_in(line.text()) {
            pen = corner;
        } else {
            pen.y += read_row(line.text(), pen, draft).map_err(|cause| cause.at(line.number))?;
        }
    }
    draft.lose(Loss::Form("dblife's"));
    Ok(Some(Format::Rle))
}

/// Returns how many rows the line stands for. A count before the end of the line is a count of rows.
fn read_row(row: &str, mut pen: Point, draft: &mut Draft) -> Result<i128, Cause> {
    let cells = row.trim_end_matches(|c: char| c.is_ascii_digit());
    for run in runs(cells) {
        let (length, is_alive) = run.ok_or_else(|| {
            Cause::Line(crate::text::excerpt(row), "'.' and 'O', with or without counts")
        })?;
        draft.add_run(pen, length, is_alive.into())?;
        pen.x += length;
    }
    Ok(row[cells.len()..].parse::<u32>().unwrap_or(1).into())
}

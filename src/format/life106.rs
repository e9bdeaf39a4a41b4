//! Life 1.06: one line of `x y` for each live cell.

use std::io::{self, Write};

use super::draft::{Draft, parse_point};
use super::error::ReadError;
use super::life105::read_comment;
use super::lines::Lines;
use crate::pattern::Pattern;

/// Whether these lines are coordinates that have lost their header, and not a grid of 0 and 1.
pub(super) fn is_list(lines: Lines) -> bool {
    let mut rows =
        lines.map(|line| line.text()).take(100).take_while(|text| parse_point(text).is_ok());
    rows.any(|text| text.contains(|c| matches!(c, '-' | '2'..='9')))
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
    for line in lines {
        match line.text() {
            "" => Ok(()),
            text if text.starts_with('#') => read_comment(text, draft),
            text => parse_point(text).and_then(|point| draft.add_row(point, 1)),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    Ok(())
}

/// The length of the text, at most.
pub(super) fn size(pattern: &Pattern) -> f64 {
    let Some(bounds) = pattern.bounds() else { return 0.0 };
    let digits = |a: i128, b: i128| a.to_string().len().max(b.to_string().len());
    let line = digits(bounds.left, bounds.right()) + digits(bounds.top, bounds.bottom()) + 2;
    line as f64 * pattern.population().to_f64()
}

pub(super) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    pattern.cells.try_for_each_run(|start, length| {
        (start.x..start.x + length).try_for_each(|x| writeln!(output, "{x} {}", start.y))
    })
}

//! Life 1.06: one line of `x y` for each live cell.

use std::io::{self, Write};

use super::life105::read_comment;
use super::xlife;
use crate::format::Format;
use crate::format::error::ReadError;
use crate::format::input::coordinates::{is_row_with_error, parse_point};
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Line, Lines, split_tag};
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::pattern::Pattern;

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    xlife::check_for_blocks(lines.clone())?;
    read_points(lines, draft).map(|()| Some(Format::Life106))
}

pub(super) fn read_points<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let mut origin = Point::default();
    for line in lines {
        match line.text() {
            text if text.trim_matches([',', ';']).is_empty() => Ok(()),
            text if xlife::is_points_mark(text) => {
                origin = parse_point(split_tag(text).1).unwrap_or_default();
                draft.lose(Loss::Form("Xlife's"));
                Ok(())
            }
            text if text.starts_with('#') && !is_row_with_error(text) => read_comment(text, draft),
            text => parse_point(text).and_then(|point| draft.add_row(origin + point, 1)),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    Ok(())
}

/// The length of the text, at most.
pub(crate) fn text_length(pattern: &Pattern) -> f64 {
    let Some(bounds) = pattern.bounds() else { return 0.0 };
    let digits = |a: i128, b: i128| a.to_string().len().max(b.to_string().len());
    let line = digits(bounds.left, bounds.right()) + digits(bounds.top, bounds.bottom()) + 2;
    line as f64 * pattern.population().to_f64()
}

pub(crate) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    pattern.cells.live().try_for_each_run(|start, length| {
        (start.x..start.x + length).try_for_each(|x| writeln!(output, "{x} {}", start.y))
    })
}

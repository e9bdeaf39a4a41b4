//! Reading a picture's lines: its comments, its blank lines and its rows.

use super::line::{is_prose, is_row, is_spacer};
use super::spacing::Spacing;
use super::survey::{RowSurvey, is_drawn_in_hashes};
use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::coordinates::parse_point;
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::format::loss::Loss;

pub(crate) fn opens(lines: &Lines) -> bool {
    is_row(lines.first_text()) || is_drawn_in_hashes(lines)
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut survey = RowSurvey::of(&lines);
    let has_gaps = survey.has_gaps();
    if let Some(doubt) = survey.marks.resolve(has_gaps) {
        draft.warn(&doubt);
    }
    let spacing = Spacing::of(&survey, &lines, draft);
    let format = format_of(&survey, spacing, &lines, draft);
    if draft.syntax.is_none() && could_be_points(&survey, &lines) {
        draft.warn_of_pairs();
    }

    // Only in a grid of marks can a blank line be anything but an empty row.
    let counts_blank_lines =
        format == Format::Plaintext || matches!(spacing, Spacing::Columns { .. });
    // A program or a spreadsheet that spells out its dead cells would have done so for a whole row.
    let skips_blank_lines = !counts_blank_lines
        && survey.marks.has_dead_mark()
        && (survey.marks.has('0') || matches!(spacing, Spacing::Fields(_)));
    let is_double_spaced = !counts_blank_lines && survey.rows > 1 && !survey.has_adjacent_rows;
    let (mut width, mut y, mut blank_lines) = (0, 0, 0);
    for line in lines {
        let (text, at_line) = (line.text(), |cause: Cause| cause.at(line.number));
        // Empty fields make a row only where they are how dead cells are written.
        let is_dead_row = matches!(spacing, Spacing::Fields(it) if it != ' ' && line.raw.contains(it))
            && !survey.marks.has_dead_mark();
        if line.is_comment() && !survey.is_row(text) && !spacing.is_row_with_error(text) {
            draft.add_note(text).map_err(at_line)?;
            blank_lines *= i128::from(y > 0);
        } else if line.number > survey.last && is_prose(text) {
            draft.add_note(&format!("! {text}")).map_err(at_line)?;
        } else if is_spacer(text) && !is_dead_row {
            blank_lines += i128::from(!is_double_spaced && (format == Format::Plaintext || y > 0));
        } else if !(spacing == Spacing::Fields('|') && text.contains("---")) {
            if blank_lines > 0 && skips_blank_lines {
                draft.warn("a blank line inside the grid was passed over");
                blank_lines = 0;
            } else if blank_lines > 0 && !counts_blank_lines {
                draft.warn("a blank line inside the grid was read as an empty row");
            }
            y += std::mem::take(&mut blank_lines);
            width = spacing.read_row(&line, y, &survey.marks, draft).map_err(at_line)?.max(width);
            y += 1;
        }
    }
    draft.set_frame(width, y);
    draft.pattern.layout.compact = match spacing {
        Spacing::Symbols { gap } => gap == 0 && survey.gaps.least().is_some(),
        Spacing::Columns { pitch, .. } => pitch == 1,
        Spacing::Fields(_) => false,
    };
    Ok(Some(format))
}

/// The nearer of the two formats that lifelab writes pictures in. Any difference is a loss.
fn format_of(survey: &RowSurvey, spacing: Spacing, lines: &Lines, draft: &mut Draft) -> Format {
    let marks = &survey.marks;
    let is_plaintext = match survey.rows {
        0 => lines.clone().any(|line| line.text().starts_with('!')),
        _ => {
            survey.delimiter.is_none_or(|it| it == '|')
                && ['.', 'O', '*'].into_iter().any(|it| marks.has(it))
        }
    };
    match spacing {
        Spacing::Fields(_) => draft.lose(Loss::Form("a table")),
        Spacing::Symbols { gap: 0 } if marks.are_all_in(".O") => {}
        Spacing::Symbols { .. } if marks.are_all_in("-X") => {}
        _ => draft.lose(Loss::Form("its own marks for cells")),
    }
    if is_plaintext { Format::Plaintext } else { Format::Grid }
}

/// Three or four different pairs of 0 and 1 are as likely to be coordinates.
fn could_be_points(survey: &RowSurvey, lines: &Lines) -> bool {
    let points = lines.content().take(5).map(|line| parse_point(line.text()).ok());
    let mut points: Vec<_> = points.flatten().collect();
    points.sort();
    points.dedup();
    (3..=4).contains(&survey.rows) && points.len() == survey.rows
}

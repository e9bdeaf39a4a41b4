//! How a line of a picture is cut into cells.

use super::line::{fields, is_filler};
use super::marks::{Marks, field_symbol};
use super::survey::RowSurvey;
use crate::format::error::Cause;
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Line, Lines, is_blank};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Each field is a cell, and an empty one is dead.
    Fields(char),
    /// Each symbol is a cell. They stand this many spaces apart, give or take one.
    Symbols { gap: usize },
    /// Each column is a cell, or each second one, and a space is a dead one.
    Columns { indent: usize, pitch: usize },
}

impl Spacing {
    /// The first of the three that fits the picture.
    pub fn of(survey: &RowSurvey, lines: &Lines, draft: &mut Draft) -> Self {
        if let Some(delimiter) = survey.delimiter {
            return Self::Fields(delimiter);
        }
        let indent = survey.indents.least().unwrap_or(0);
        let rows = || {
            let rows = lines.clone().filter(|line| survey.is_row(line.text()));
            rows.map(move |line| columns(&line, indent).collect::<Vec<char>>())
        };
        let may_guess = draft.syntax.is_none();
        if may_guess && survey.marks.has('█') && is_two_columns_a_cell(rows) {
            draft.warn("each '██' was read as one cell; if it is two, give --from grid");
            return Self::Columns { indent, pitch: 2 };
        }
        // An emoji is two columns wide on some screens, and a table's bars take columns too.
        let has_true_columns =
            || !rows().flatten().any(|symbol| symbol == '|' || symbol > '\u{2aff}');
        if survey.marks.has_dead_mark() || !survey.has_gaps() || !has_true_columns() {
            return Self::Symbols { gap: survey.gaps.least().unwrap_or(0) };
        }
        let has_odd_column =
            |row: Vec<char>| row.into_iter().skip(1).step_by(2).any(|it| it != ' ');
        if may_guess && !rows().any(has_odd_column) {
            draft.warn("its cells were read as two columns apart; if each space is a cell, give --from grid");
            return Self::Columns { indent, pitch: 2 };
        }
        Self::Columns { indent, pitch: 1 }
    }

    /// Whether a line that starts like a comment is a spreadsheet's row with `#N/A` or the like.
    pub fn is_row_with_error(self, line: &str) -> bool {
        let Self::Fields(delimiter) = self else { return false };
        let rest = || fields(line, delimiter).skip(1).map(field_symbol);
        line.starts_with('#')
            && !line.starts_with("# ")
            && rest().all(|symbol| symbol.is_some())
            && rest().any(|symbol| symbol != Some(' '))
    }

    /// Adds the cells of a row, and returns how many there are.
    pub fn read_row(
        self,
        line: &Line,
        y: i128,
        marks: &Marks,
        draft: &mut Draft,
    ) -> Result<i128, Cause> {
        let expected = if marks.has('.') || marks.has('O') { "'.' or 'O'" } else { "'X' or '-'" };
        let cell = |symbol: char| marks.cell(symbol).ok_or(Cause::Symbol(symbol, expected));
        match self {
            Self::Fields(delimiter) if line.raw.contains(delimiter) => {
                // Where dead cells are marked, a delimiter at the row's end is no cell.
                let pads = marks.has_dead_mark() && delimiter != '|';
                let row = line.raw.trim_end_matches(|c| pads && (c == delimiter || is_blank(c)));
                draft.add_cells(y, fields(row, delimiter).map(|field| read_field(field, marks)))
            }
            Self::Columns { indent, pitch } => {
                let symbols = columns(line, indent).step_by(pitch);
                draft.add_cells(y, symbols.map(|it| if it == ' ' { Ok(false) } else { cell(it) }))
            }
            _ => {
                if let Self::Symbols { gap } = self {
                    check_gaps(line.text(), gap, marks)?;
                }
                draft.add_cells(y, line.text().chars().filter(|&it| !is_filler(it)).map(cell))
            }
        }
    }
}

fn read_field(field: &str, marks: &Marks) -> Result<bool, Cause> {
    let expected = "X or 1 for a live cell, and -, 0 or nothing for a dead one";
    let symbol = field_symbol(field).ok_or_else(|| Cause::Line(excerpt(field), expected))?;
    Ok(marks.cell(symbol) == Some(true))
}

/// A row's characters from the picture's left edge, with every kind of space as a plain one.
fn columns<'a>(line: &Line<'a>, indent: usize) -> impl Iterator<Item = char> + use<'a> {
    let plain = line.text().chars().map(|symbol| if is_blank(symbol) { ' ' } else { symbol });
    std::iter::repeat_n(' ', line.indent().saturating_sub(indent)).chain(plain)
}

/// Programs print each cell twice to make it square. But if the rows come in pairs too, it is as
/// likely a picture of blocks.
fn is_two_columns_a_cell<I: Iterator<Item = Vec<char>>>(rows: impl Fn() -> I) -> bool {
    let is_paired = |row: Vec<char>| row.chunks(2).all(|pair| pair.first() == pair.get(1));
    let mut pairs = rows().step_by(2).zip(rows().skip(1).step_by(2));
    rows().all(is_paired)
        && rows().any(|row| row.len() >= 4)
        && rows().count() > 1
        && (rows().count() % 2 == 1 || pairs.any(|(upper, lower)| upper != lower))
}

/// Refuses spaces that seem to stand for dead cells where something else does, since nothing says
/// for how many.
fn check_gaps(row: &str, usual: usize, marks: &Marks) -> Result<(), Cause> {
    let slack = usize::from(marks.has_dead_mark());
    let between = row.trim_matches(is_filler).split(|symbol| !is_filler(symbol));
    if between.into_iter().any(|gap| gap.chars().filter(|&it| is_blank(it)).count() > usual + slack)
    {
        let advice = "uneven spaces leave the columns unclear; write '-' or '.' for each dead cell";
        return Err(Cause::Malformed(advice.to_owned()));
    }
    // A word processor joins `--` into one long dash.
    if usual == 0 && row.contains('—') {
        let advice = "'—' may stand for one, two or three cells; write each as '-'";
        return Err(Cause::Malformed(advice.to_owned()));
    }
    Ok(())
}

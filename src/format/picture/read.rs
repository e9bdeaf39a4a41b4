//! Reading a picture: first its style, from all of its rows, and then its cells.

use super::{cell, delimiter_of, field_cell, is_filler, is_prose, is_row, is_spacer};
use crate::format::Format;
use crate::format::draft::Draft;
use crate::format::error::{Cause, ReadError};
use crate::format::lines::{Line, Lines, is_blank};
use crate::geometry::{Point, Rect};
use crate::text::excerpt;

/// How a picture is written.
#[derive(Default)]
struct Style {
    /// Plaintext's symbols are in use. In plaintext, blank lines above the cells are rows too.
    plaintext: bool,
    /// What sets a spreadsheet's fields apart. Then an empty field is a dead cell.
    delimiter: Option<char>,
    marks_dead_cells: bool,
    hashes_are_cells: bool,
    /// Then a zero is more likely a slip than a dead cell.
    has_letter_o: bool,
    /// The narrowest run of spaces between two cells.
    gap: Option<usize>,
    /// The lines of the first and the last row.
    first: usize,
    last: usize,
    rows: usize,
    has_adjacent_rows: bool,
}

pub(in crate::format) fn read(lines: Lines, draft: &mut Draft) -> Result<Format, ReadError> {
    let style = Style::of(lines.clone());
    let double_spaced = !style.plaintext && style.rows > 1 && !style.has_adjacent_rows;
    let (mut width, mut y, mut blank_lines, mut indent) = (0, 0, 0, None);
    for line in lines {
        let (text, at_line) = (line.text(), |cause: Cause| cause.at(line.number));
        if style.is_comment(text) {
            draft.add_note(text).map_err(at_line)?;
            blank_lines *= i128::from(y > 0);
        } else if line.number > style.last && is_prose(text) {
            draft.add_note(&format!("! {text}")).map_err(at_line)?;
        } else if is_spacer(text) && !style.is_dead_row(&line) {
            blank_lines += i128::from(!double_spaced && (style.plaintext || y > 0));
        } else {
            if blank_lines > 0 && !style.plaintext {
                draft.warn("a blank line inside the grid was read as an empty row");
            }
            y += std::mem::take(&mut blank_lines);
            style.check_spacing(&line, &mut indent).map_err(at_line)?;
            width = style.read_row(&line, y, draft).map_err(at_line)?.max(width);
            y += 1;
        }
    }
    let layout = &mut draft.pattern.layout;
    layout.loose = true;
    layout.frame = (width > 0).then_some(Rect::new(Point::default(), width, y));
    layout.compact = style.gap == Some(0);
    Ok(if style.plaintext { Format::Plaintext } else { Format::Grid })
}

impl Style {
    fn of(lines: Lines) -> Self {
        let mut style = Self::default();
        for line in lines {
            let text = line.text();
            if !is_row(text) {
                style.plaintext |= text.starts_with('!') && style.rows == 0;
                continue;
            }
            if style.rows == 0 {
                (style.first, style.plaintext) = (line.number, false);
            }
            style.has_adjacent_rows |= style.rows > 0 && line.number != style.last + 2;
            (style.last, style.rows) = (line.number, style.rows + 1);
            style.delimiter = style.delimiter.or_else(|| delimiter_of(text));
            style.plaintext |= style.delimiter.is_none() && text.contains(['.', 'O', 'o', '*']);
            style.marks_dead_cells |= text.chars().any(|c| cell(c) == Some(false));
            style.hashes_are_cells |= text.contains('#');
            style.has_letter_o |= text.contains(['O', 'o']);
            style.gap = gaps(text).chain(style.gap).min().filter(|_| style.delimiter.is_none());
        }
        style
    }

    fn is_comment(&self, line: &str) -> bool {
        let is_cells =
            self.hashes_are_cells && line.chars().all(|c| cell(c).is_some() || is_filler(c));
        line.starts_with(['!', '#']) && !is_cells
    }

    /// Empty fields make a row only where they are how dead cells are written.
    fn is_dead_row(&self, line: &Line) -> bool {
        !self.marks_dead_cells
            && self.delimiter.is_some_and(|delimiter| line.raw.contains(delimiter))
    }

    /// Refuses spaces that seem to stand for dead cells, since nothing says for how many.
    fn check_spacing(&self, line: &Line, first_indent: &mut Option<usize>) -> Result<(), Cause> {
        if self.delimiter.is_some() {
            return Ok(());
        }
        let indent = line.raw.chars().take_while(|&c| is_blank(c) && c != '\u{feff}').count();
        let usual = self.gap.unwrap_or(0);
        let unclear = if self.marks_dead_cells {
            gaps(line.text()).any(|gap| gap > usual + 1)
        } else {
            *first_indent.get_or_insert(indent) != indent
                || gaps(line.text()).any(|gap| gap != usual)
        };
        if unclear {
            let advice =
                "uneven spaces leave the columns unclear; write '-' or '.' for each dead cell";
            return Err(Cause::Malformed(advice.to_owned()));
        }
        // A word processor joins `--` into one long dash.
        if usual == 0 && line.text().contains('—') {
            return Err(Cause::Malformed(
                "'—' may stand for one, two or three cells; write each as '-'".to_owned(),
            ));
        }
        Ok(())
    }

    /// Returns the row's width.
    fn read_row(&self, line: &Line, y: i128, draft: &mut Draft) -> Result<i128, Cause> {
        let (mut x, mut bits) = (0, 0);
        let mut add = |alive: bool| {
            bits |= u64::from(alive) << (x % 64);
            x += 1;
            if x % 64 == 0 {
                draft.add_row(Point::new(x - 64, y), std::mem::take(&mut bits))
            } else {
                Ok(())
            }
        };
        match self.delimiter.filter(|&delimiter| line.raw.contains(delimiter)) {
            Some(delimiter) => {
                // Where dead cells are marked, a delimiter at the row's end is no cell.
                let padding = |c: char| self.marks_dead_cells && (c == delimiter || is_blank(c));
                for field in line.raw.trim_end_matches(padding).split(delimiter) {
                    let expected = "X or 1 for a live cell, and -, 0 or nothing for a dead one";
                    add(field_cell(field).ok_or_else(|| Cause::Line(excerpt(field), expected))?)?;
                }
            }
            None => {
                let expected = if self.plaintext { "'.' or 'O'" } else { "'X' or '-'" };
                for symbol in line.text().chars().filter(|&c| !is_filler(c)) {
                    add(cell(symbol)
                        .filter(|_| !(symbol == '0' && self.has_letter_o))
                        .ok_or(Cause::Symbol(symbol, expected))?)?;
                }
            }
        }
        draft.add_row(Point::new(x - x % 64, y), bits)?;
        Ok(x)
    }
}

/// The number of spaces between each cell of a row and the next.
fn gaps(row: &str) -> impl Iterator<Item = usize> {
    let mut spaces = 0;
    row.chars().skip(1).filter_map(move |c| {
        spaces += usize::from(is_blank(c));
        (!is_filler(c)).then(|| std::mem::take(&mut spaces))
    })
}

//! What a picture's rows have in common, found in one pass before any cell is read.

use super::line::{delimiter_of, fields, is_all_symbols, is_filler, is_row, is_spacer};
use super::marks::{Marks, field_symbol, symbol_cell};
use crate::format::input::lines::{Line, Lines, is_blank};

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Extremes(Option<(usize, usize)>);

impl Extremes {
    fn add(&mut self, value: usize) {
        let (least, most) = self.0.unwrap_or((value, value));
        self.0 = Some((least.min(value), most.max(value)));
    }

    pub fn least(self) -> Option<usize> {
        self.0.map(|(least, _)| least)
    }

    pub fn most(self) -> Option<usize> {
        self.0.map(|(_, most)| most)
    }

    pub fn differ(self) -> bool {
        self.least() != self.most()
    }
}

#[derive(Default)]
pub(super) struct RowSurvey {
    pub marks: Marks,
    /// Whether a line that starts with `#` can be a row.
    hashes_are_cells: bool,
    pub delimiter: Option<char>,
    /// In cells, and in spaces between two cells and before the first.
    pub widths: Extremes,
    pub gaps: Extremes,
    pub indents: Extremes,
    pub rows: usize,
    /// The number of the last row's line.
    pub last: usize,
    /// False if a blank line follows every row.
    pub has_adjacent_rows: bool,
}

/// Whether the rest of the text is a picture whose only live mark is `#`. Many of its rows would
/// pass for comments.
pub(super) fn is_drawn_in_hashes(lines: &Lines) -> bool {
    let is_dead_or_hash = |c: char| c == '#' || is_filler(c) || symbol_cell(c) == Some(false);
    let rows = || lines.clone().take(1000).map(|line| line.text()).filter(|it| !it.is_empty());
    lines.first_text().starts_with('#')
        && rows().all(|row| row.chars().all(is_dead_or_hash))
        && rows().count() > 1
}

impl RowSurvey {
    pub fn of(lines: &Lines) -> Self {
        let mut from_first_row = lines.clone();
        while from_first_row
            .clone()
            .next()
            .is_some_and(|it| it.text().is_empty() || !is_all_symbols(it.text()))
        {
            from_first_row.next();
        }
        let has_hash = |line: Line| line.raw.contains('#') && is_row(line.text());
        let hashes_are_cells = lines.rest.contains('#')
            && (is_drawn_in_hashes(&from_first_row) || lines.clone().any(has_hash));
        let mut survey = Self { hashes_are_cells, ..Self::default() };
        for line in lines.clone() {
            if survey.is_row(line.text()) {
                survey.add(line);
            }
        }
        survey
    }

    pub fn is_row(&self, text: &str) -> bool {
        let is_rule_of_a_table = self.delimiter == Some('|') && text.contains("---");
        !is_rule_of_a_table
            && (is_row(text) || (self.hashes_are_cells && is_all_symbols(text) && !is_spacer(text)))
    }

    fn add(&mut self, line: Line) {
        let text = line.text();
        self.has_adjacent_rows |= self.rows > 0 && line.number != self.last + 2;
        (self.last, self.rows) = (line.number, self.rows + 1);
        self.delimiter = self.delimiter.or_else(|| delimiter_of(text));
        self.indents.add(line.indent());
        let mut width = 0;
        if let Some(delimiter) = self.delimiter.filter(|&delimiter| text.contains(delimiter)) {
            for symbol in
                fields(text.trim_end_matches([',', ';']), delimiter).filter_map(field_symbol)
            {
                self.marks.count(symbol);
                width += 1;
            }
        } else {
            let mut spaces = 0;
            for symbol in text.chars() {
                spaces += usize::from(is_blank(symbol));
                if !is_filler(symbol) {
                    if width > 0 {
                        self.gaps.add(spaces);
                    }
                    self.marks.count(symbol);
                    (width, spaces) = (width + 1, 0);
                }
            }
        }
        self.widths.add(width);
    }

    /// Whether spaces or empty fields are placed so that they could stand for dead cells.
    pub fn has_gaps(&self) -> bool {
        match self.delimiter {
            Some(_) => self.marks.has(' '),
            None => self.gaps.differ() || self.indents.differ(),
        }
    }
}

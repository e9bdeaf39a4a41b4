//! What one line is, taken alone: a row of cells, a row with a slip in it, or words.

use super::marks::{field_symbol, symbol_cell};
use crate::format::input::lines::is_blank;

/// What stands between cells and is none itself. The last follows an emoji to choose its look.
pub(super) fn is_filler(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ',' | ';' | '|' | '"' | '\u{fe0f}')
}

/// Whether a line has nothing but spaces and separators.
pub(crate) fn is_spacer(line: &str) -> bool {
    line.chars().all(is_filler)
}

pub(super) fn is_all_symbols(line: &str) -> bool {
    line.chars().all(|symbol| symbol_cell(symbol).is_some() || is_filler(symbol))
}

/// What sets the fields of this line apart, if it is from a spreadsheet, a table or a program.
pub(super) fn delimiter_of(line: &str) -> Option<char> {
    let are_cells = |delimiter| fields(line, delimiter).all(|field| field_symbol(field).is_some());
    let has_long_word = || line.split_whitespace().any(|word| word.len() > 1 && word.is_ascii());
    match [';', ',', '\t'].into_iter().find(|&delimiter| line.contains(delimiter)) {
        None if line.trim_matches('|').contains('|') && are_cells('|') => Some('|'),
        None if line.contains(' ') && has_long_word() && are_cells(' ') => Some(' '),
        found => found,
    }
}

pub(super) fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let line = match delimiter {
        '|' => line.trim().strip_prefix('|').map_or(line, |it| it.strip_suffix('|').unwrap_or(it)),
        _ => line,
    };
    line.split(delimiter).filter(move |field| delimiter != ' ' || !field.is_empty())
}

/// Whether a line starts a picture. A lone `#`, or a rule of them, is only a comment.
pub(crate) fn is_row(line: &str) -> bool {
    let is_comment = line.starts_with('#') && line.contains(|symbol| !"#.".contains(symbol));
    let is_fields = |delimiter| fields(line, delimiter).all(|field| field_symbol(field).is_some());
    !is_comment
        && line.contains(|symbol| symbol != '#' && !is_filler(symbol))
        && (is_all_symbols(line) || delimiter_of(line).is_some_and(is_fields))
}

/// Whether a line was meant as a row: a field of it is a cell, or most of its words or symbols are.
pub(crate) fn is_faulty_row(line: &str) -> bool {
    let is_cell = |word: &&str| !is_spacer(word) && field_symbol(word).is_some();
    let has_cell_field = delimiter_of(line).is_some_and(|it| fields(line, it).any(|f| is_cell(&f)));
    let cell_words = line.split_whitespace().filter(is_cell).count();
    // A byte that could not be read may have been a dash or a dot in an old encoding.
    let may_be_cell = |&c: &char| symbol_cell(c).is_some() || c == char::REPLACEMENT_CHARACTER;
    let cell_symbols = line.chars().filter(may_be_cell).count();
    let letters = line.chars().filter(|&c| c.is_alphabetic() && symbol_cell(c).is_none()).count();
    let is_name = line.starts_with(|c: char| c.is_uppercase() && symbol_cell(c).is_none())
        && line.chars().skip(1).all(char::is_lowercase);
    let is_mostly_symbols = 2 * cell_symbols > line.chars().filter(|&c| !is_filler(c)).count()
        && 2 * letters <= cell_symbols;
    has_cell_field
        || 2 * cell_words > line.split_whitespace().count()
        || (is_mostly_symbols && !is_name)
}

/// Whether a line is words, and so not a row with a slip of the finger in it.
pub(crate) fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !is_faulty_row(line)
}

//! Patterns drawn row by row: plaintext (`.O`), and the X and - grid with its spreadsheet kin.
//!
//! People mix the two styles freely, so one reader takes both and then says which it saw.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{size, write};

use super::lines::is_blank;

const SEPARATORS: [char; 5] = [',', ';', '|', '"', '\t'];

/// Whether a symbol is a live cell or a dead one.
fn cell(symbol: char) -> Option<bool> {
    match symbol {
        'X' | 'x' | '×' | 'O' | 'o' | '*' | '#' | '1' => Some(true),
        // The rest are what word processors make of a dash.
        '-' | '.' | '_' | '0' | '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(false),
        _ => None,
    }
}

/// Whether a spreadsheet's field is a live cell or a dead one.
fn field_cell(field: &str) -> Option<bool> {
    let field = field.trim_matches(|c| is_blank(c) || c == '"');
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(false),
        (Some(symbol), None) => cell(symbol),
        // A number may come as 1.0 or 1E+00. Unlike 01, those cannot be a row of cells.
        _ if field.contains(['.', 'E', 'e']) => {
            field.parse().ok().filter(|n| [0.0, 1.0].contains(n)).map(|n| n == 1.0)
        }
        _ => None,
    }
}

/// What sets the fields of this line apart, if it comes from a spreadsheet.
fn delimiter_of(line: &str) -> Option<char> {
    line.chars().find(|c| ",;".contains(*c)).or(line.contains('\t').then_some('\t'))
}

fn is_filler(symbol: char) -> bool {
    is_blank(symbol) || SEPARATORS.contains(&symbol)
}

/// Whether a line has nothing but spaces and separators.
pub(super) fn is_spacer(line: &str) -> bool {
    line.chars().all(is_filler)
}

/// Whether a line starts a picture. A lone `#`, or a rule of them, is only a comment.
pub(super) fn is_row(line: &str) -> bool {
    let has_cell = line.chars().any(|c| c != '#' && cell(c).is_some());
    let is_comment = line.starts_with('#') && line.contains(|c: char| !"#.".contains(c));
    let is_fields = || {
        delimiter_of(line).is_some_and(|d| line.split(d).all(|field| field_cell(field).is_some()))
    };
    has_cell
        && !is_comment
        && (line.chars().all(|c| cell(c).is_some() || is_filler(c)) || is_fields())
}

/// Whether a line was meant as a row, so that the reader can name what is wrong with it.
pub(super) fn is_faulty_row(line: &str) -> bool {
    let is_cell = |word: &&str| !is_spacer(word) && field_cell(word).is_some();
    let has_cell_field =
        delimiter_of(line).is_some_and(|d| line.split(d).any(|field| is_cell(&field)));
    let cell_words = line.split_whitespace().filter(is_cell).count();
    let cell_symbols = line.chars().filter_map(cell).count();
    let letters = line.chars().filter(|&c| c.is_alphabetic() && cell(c).is_none()).count();
    let is_name = line.starts_with(|c: char| c.is_uppercase() && cell(c).is_none())
        && line.chars().skip(1).all(char::is_lowercase);
    has_cell_field
        || 2 * cell_words > line.split_whitespace().count()
        || (2 * cell_symbols > line.chars().filter(|&c| !is_filler(c)).count()
            && 2 * letters <= cell_symbols
            && !is_name)
}

/// Whether a line is words, and so not a row with a slip of the finger in it.
pub(super) fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !is_faulty_row(line)
}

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

fn is_filler(symbol: char) -> bool {
    is_blank(symbol) || SEPARATORS.contains(&symbol)
}

/// Whether a line starts a picture. A lone `#`, or a rule of them, is only a comment.
pub(super) fn is_row(line: &str) -> bool {
    let has_cell = line.chars().any(|c| c != '#' && cell(c).is_some());
    let is_comment = line.starts_with('#') && line.contains(|c: char| !"#. ".contains(c));
    has_cell && !is_comment && line.chars().all(|c| cell(c).is_some() || is_filler(c))
}

/// Whether a line is words, and so not a row with a slip of the finger in it.
pub(super) fn is_prose(line: &str) -> bool {
    let letters = line.chars().filter(|&c| c.is_alphabetic() && cell(c).is_none()).count();
    letters >= 2 && 2 * letters >= line.chars().filter_map(cell).count()
}

/// Whether a line was meant as a row, so that the reader can name the symbol at fault.
pub(super) fn is_mostly_cells(line: &str) -> bool {
    2 * line.chars().filter(|&c| cell(c).is_some() || is_filler(c)).count() > line.chars().count()
}

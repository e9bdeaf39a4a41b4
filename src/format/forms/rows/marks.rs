//! Which marks stand for live cells and which for dead ones.

use crate::format::input::lines::is_blank;

/// Whether a symbol is, as a rule, a live cell or a dead one.
pub(crate) fn symbol_cell(symbol: char) -> Option<bool> {
    match plainest(symbol) {
        'X' | 'O' | '*' | '#' | '1' | '@' | '█' | '▓' | '▒' | '■' | '◼' | '●' => {
            Some(true)
        }
        // Which of these is the background depends on the screen that they were chosen for.
        '⬛' | '⬜' | '🟥'..='🟫' => Some(true),
        '-' | '.' | '_' | '0' | '░' | '·' | '□' | '◻' | '○' => Some(false),
        _ => None,
    }
}

/// One symbol for all the ways in which it may be typed, or changed by a word processor.
fn plainest(symbol: char) -> char {
    match symbol {
        'x' | '×' => 'X',
        'o' => 'O',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => symbol,
    }
}

/// The symbol that a spreadsheet's field or a printed value stands for. An empty one is a space.
pub(super) fn field_symbol(field: &str) -> Option<char> {
    let field = field.trim_matches(|c| is_blank(c) || c == '"');
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (Some(symbol), None) => symbol_cell(symbol).map(|_| symbol),
        _ if field.eq_ignore_ascii_case("true") => Some('1'),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        // A number may come as 1.0, 1,0 or 1E+00. Unlike 01, those cannot be a row of cells.
        (Some('0' | '1'), _) if field.contains(['.', ',', 'E', 'e']) => {
            let number: f64 = field.replace(',', ".").parse().ok()?;
            [(0.0, '0'), (1.0, '1')].iter().find(|(value, _)| *value == number).map(|it| it.1)
        }
        _ => None,
    }
}

/// Whether a field is, as a rule, a live cell or a dead one.
pub(crate) fn field_cell(field: &str) -> Option<bool> {
    field_symbol(field).map(|symbol| symbol_cell(symbol) == Some(true))
}

/// The marks that one picture uses, each with how often.
#[derive(Default)]
pub(super) struct Marks {
    counts: Vec<(char, u64)>,
    /// The mark that means the opposite of what it usually does.
    reversed: Option<char>,
}

impl Marks {
    pub fn count(&mut self, symbol: char) {
        let symbol = plainest(symbol);
        match self.counts.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((symbol, 1)),
        }
    }

    fn usually(&self, is_alive: bool) -> Vec<(char, u64)> {
        self.counts.iter().copied().filter(|&(it, _)| symbol_cell(it) == Some(is_alive)).collect()
    }

    pub fn has(&self, symbol: char) -> bool {
        self.counts.iter().any(|&(known, _)| known == symbol)
    }

    pub fn are_all_in(&self, symbols: &str) -> bool {
        self.counts.iter().all(|&(known, _)| symbols.contains(known))
    }

    pub fn has_dead_mark(&self) -> bool {
        self.counts.iter().any(|&(symbol, _)| self.cell(symbol) == Some(false))
    }

    /// What a symbol means in this picture. Beside the letter O, a zero is more likely a slip.
    pub fn cell(&self, symbol: char) -> Option<bool> {
        let usual = symbol_cell(symbol).filter(|_| symbol != '0' || !self.has('O'))?;
        Some(usual != (self.reversed == Some(plainest(symbol))))
    }

    /// Decides between marks that would otherwise all mean the same, and returns what to tell the
    /// reader. `has_gaps` says whether spaces or empty fields could be the dead cells.
    pub fn resolve(&mut self, has_gaps: bool) -> Option<String> {
        let (live, dead) = (self.usually(true), self.usually(false));
        match (&live[..], dead.len()) {
            ([], kinds) if self.has('0') && (kinds > 1 || (has_gaps && !self.has(' '))) => {
                self.reversed = Some('0');
                Some("'0' was read as a live cell, since nothing else is".to_owned())
            }
            (&[first, second], 0) if !has_gaps => {
                // Live cells are the fewer, and in noughts and crosses the nought is empty.
                let rank = |(symbol, count): (char, u64)| (count, symbol == 'O');
                let (alive, dead) = if rank(first) <= rank(second) {
                    (first.0, second.0)
                } else {
                    (second.0, first.0)
                };
                self.reversed = Some(dead);
                Some(format!(
                    "'{alive}' was read as alive and '{dead}' as dead; to be sure, write '.' for dead cells"
                ))
            }
            // Some plaintext files mark a part of their pattern with stars.
            ([(first, _), (second, _), ..], _) if !self.are_all_in("O*.") => {
                Some(format!("both '{first}' and '{second}' were read as live cells"))
            }
            _ => None,
        }
    }
}

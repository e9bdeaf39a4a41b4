//! Nested lists in the notations of JSON, Python, NumPy, C, Lisp and MATLAB.
//!
//! They differ only in their brackets and separators, so one reader takes any of either.

use crate::format::error::{Cause, ReadError};
use crate::format::input::lines::{Lines, is_blank};
use crate::text::excerpt;
use crate::work::Budget;

/// Each value takes some dozens of bytes in memory, so these files have a limit of their own.
const MAX_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 32;

pub(super) enum Value<'a> {
    Number(i64),
    Flag(bool),
    Text(&'a str),
    /// Any other word, such as `null`, `0.5` or `...`.
    Other(&'a str),
    List(Box<List<'a>>),
}

#[derive(Default)]
pub(super) struct List<'a> {
    /// `None` for the whole text.
    pub bracket: Option<char>,
    pub line: usize,
    pub items: Vec<Value<'a>>,
    /// The keys of the items that have one, each with the item's index, in order.
    pub keys: Vec<(usize, &'a str)>,
}

impl<'a> Value<'a> {
    fn of_word(word: &'a str) -> Self {
        let whole = word.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
        match word.parse().ok().or(whole.map(|number| number as i64)) {
            Some(number) => Self::Number(number),
            None if word.eq_ignore_ascii_case("true") => Self::Flag(true),
            None if word.eq_ignore_ascii_case("false") => Self::Flag(false),
            None => Self::Other(word),
        }
    }

    pub fn as_list(&self) -> Option<&List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub fn excerpt(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) | Self::Other(text) => excerpt(text),
            Self::List(_) => "a list".to_owned(),
        }
    }
}

impl<'a> List<'a> {
    pub fn key_of(&self, index: usize) -> Option<&'a str> {
        let at = self.keys.binary_search_by_key(&index, |&(item, _)| item).ok()?;
        Some(self.keys[at].1)
    }

    /// Gathers the items after the last finished row into a row, for MATLAB's `[0 1; 1 0]`.
    fn finish_row(&mut self, line: usize) {
        let start = self.items.iter().rposition(|item| item.as_list().is_some());
        let items = self.items.split_off(start.map_or(0, |last_row| last_row + 1));
        if !items.is_empty() {
            let row = List { bracket: self.bracket, line, items, keys: Vec::new() };
            self.items.push(Value::List(Box::new(row)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open(char),
    Close,
    /// `:` or `=`, which makes a key of what came before.
    Colon,
    Semicolon,
    Quoted(&'a str),
    Word(&'a str),
}

/// Each token with its line's number. Commas and comments are left out.
fn tokens(lines: Lines<'_>) -> impl Iterator<Item = (usize, Token<'_>)> {
    lines.flat_map(|line| {
        let mut rest = line.text();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c| is_blank(c) || c == ',');
            let first = rest.chars().next().filter(|&c| c != '#' && !rest.starts_with("//"))?;
            let (token, length) = match first {
                '[' | '(' | '{' => (Token::Open(first), 1),
                ']' | ')' | '}' => (Token::Close, 1),
                ':' | '=' => (Token::Colon, 1),
                ';' => (Token::Semicolon, 1),
                '"' | '\'' if let Some(end) = closing_quote(rest) => {
                    (Token::Quoted(&rest[1..end]), end + 1)
                }
                _ => {
                    let end = rest.find(|c| is_blank(c) || "[](){}:=;,".contains(c));
                    (Token::Word(&rest[..end.unwrap_or(rest.len())]), end.unwrap_or(rest.len()))
                }
            };
            rest = &rest[length..];
            Some((line.number, token))
        })
    })
}

/// Where the string that `text` starts with ends, if that is within any sensible length.
fn closing_quote(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().take(1 << 16);
    let (_, quote) = bytes.next()?;
    loop {
        match bytes.next()? {
            (_, b'\\') => _ = bytes.next(),
            (index, byte) if byte == quote => return Some(index),
            _ => {}
        }
    }
}

/// Whether the first line starts data in brackets, perhaps after `grid =` or `np.array`. Prose in
/// brackets has words that are neither values nor keys.
pub(crate) fn opens(lines: &Lines) -> bool {
    let text = lines.first_text();
    let data = if text.starts_with(['[', '(', '{']) {
        text
    } else {
        text.rsplit('=').next().unwrap_or(text)
    };
    let data =
        data.trim_start().trim_start_matches(|c: char| c.is_alphanumeric() || "._!".contains(c));
    if !data.starts_with(['[', '(', '{']) || text.starts_with(['#', '!']) {
        return false;
    }
    let mut from_data = lines.clone();
    from_data.rest = &lines.rest[lines.rest.find(data).unwrap_or(0)..];
    let sample: Vec<Token> = tokens(from_data).take(24).map(|(_, token)| token).collect();
    let (mut depth, mut values) = (0, 0);
    for (index, token) in sample.iter().enumerate() {
        let next = sample.get(index + 1);
        match *token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            Token::Colon if values > 0 || index > 1 => return true,
            Token::Word(word) if matches!(Value::of_word(word), Value::Other(_)) => {
                let is_key = next == Some(&Token::Colon) && sample[index - 1] == Token::Open('{');
                return is_key || values > if depth > 0 { 1 } else { 2 };
            }
            Token::Word(_) | Token::Quoted(_) => values += 1,
            _ => {}
        }
    }
    values >= 2
}

/// The whole text, as a list of the brackets in it.
pub(super) fn parse<'a>(lines: Lines<'a>, budget: &mut Budget) -> Result<List<'a>, ReadError> {
    if lines.rest.len() > MAX_BYTES {
        return Err(Cause::Limit("lists in brackets may have 32 MiB of text").into());
    }
    let line = lines.first_content().map_or(1, |line| line.number);
    let (mut list, mut outer) = (List { line, ..List::default() }, Vec::new());
    let mut has_rows = false;
    // How many of the outermost items are known to be no part of a type.
    let mut checked_items = 0;
    for (line, token) in tokens(lines) {
        budget.spend(2 * size_of::<Value>()).map_err(Cause::from)?;
        let malformed = |cause: &str| Cause::Malformed(cause.to_owned()).at(line);
        match token {
            Token::Open(_) if outer.len() == MAX_DEPTH => {
                return Err(Cause::Limit("brackets may be 32 deep").at(line));
            }
            Token::Open(bracket) => {
                let inner = List { bracket: Some(bracket), line, ..List::default() };
                outer.push(std::mem::replace(&mut list, inner));
                has_rows = false;
            }
            Token::Close => {
                if std::mem::take(&mut has_rows) {
                    list.finish_row(line);
                }
                let around = outer.pop().ok_or_else(|| malformed("this bracket closes nothing"))?;
                let inner = std::mem::replace(&mut list, around);
                list.items.push(Value::List(Box::new(inner)));
            }
            // Outside all brackets there are only names, such as `grid` and `array`.
            Token::Colon if outer.is_empty() => {
                // What came before was a type, as in `int grid[3][3] =`, unless it had rows.
                let has_rows = |it: &List| it.items.iter().any(|item| item.as_list().is_some());
                let mut recent = list.items.split_off(checked_items);
                recent
                    .retain(|item| item.as_list().is_some_and(|it| it.line < line || has_rows(it)));
                list.items.append(&mut recent);
                checked_items = list.items.len();
            }
            _ if outer.is_empty() => {}
            Token::Colon => {
                if let Some(Value::Text(key) | Value::Other(key)) = list.items.pop() {
                    list.keys.push((list.items.len(), key));
                }
            }
            Token::Semicolon => {
                list.finish_row(line);
                has_rows = true;
            }
            Token::Quoted(text) => list.items.push(Value::Text(text)),
            Token::Word(word) => list.items.push(Value::of_word(word)),
        }
    }
    if outer.is_empty() {
        Ok(list)
    } else {
        Err(Cause::Malformed("this bracket is never closed; is the file cut short?".into())
            .at(list.line))
    }
}

//! Text that is safe and pleasant to show.

use std::fmt::Display;

/// `text` without anything that a terminal would obey: control and direction-changing characters.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .filter_map(|c| match c {
            '\t' | '\n' => Some(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => None,
            _ => (!c.is_control()).then_some(c),
        })
        .collect()
}

/// A path as it may be shown. File names can hold control characters too.
pub(crate) fn shown(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

/// The start of `text`, printable and short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// An integer with commas between thousands.
pub(crate) fn with_commas(number: impl Display) -> String {
    let plain = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in plain.char_indices() {
        let follows_digit = grouped.ends_with(|c: char| c.is_ascii_digit());
        if follows_digit && (plain.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A name reduced to its lower-case letters and digits, so that spellings can be compared.
pub(crate) fn name_key(name: &str) -> String {
    let name = name.replace('&', "and");
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_separate_thousands() {
        assert_eq!(with_commas(999), "999");
        assert_eq!(with_commas(1_204), "1,204");
        assert_eq!(with_commas(-123_456), "-123,456");
    }

    #[test]
    fn control_characters_are_removed() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}\u{202e}é"), "a[2J bé");
    }
}

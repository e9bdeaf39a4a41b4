//! Text that is safe and pleasant to show.

use std::fmt::Display;

/// `text` without anything that a terminal would obey: control and direction-changing characters.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .filter_map(|c| match c {
            '\t' | '\n' => Some(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => None,
            '\u{200e}' | '\u{200f}' | '\u{61c}' => None,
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

/// A number with commas between its thousands.
pub(crate) fn with_commas(number: impl Display) -> String {
    let plain = number.to_string();
    let (mut grouped, whole) = (String::new(), plain.find('.').unwrap_or(plain.len()));
    for (index, digit) in plain.char_indices() {
        let follows_digit = grouped.ends_with(|c: char| c.is_ascii_digit());
        if follows_digit && index < whole && (whole - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A number with commas, or from 10^12 on in the form `1.125e15`.
pub(crate) fn brief(number: impl Display) -> String {
    let plain = number.to_string();
    let whole = plain.split('.').next().unwrap_or_default();
    let (sign, digits) = whole.split_at(usize::from(plain.starts_with('-')));
    if digits.len() <= 12 {
        return with_commas(plain);
    }
    let is_round = digits[1..].bytes().all(|digit| digit == b'0');
    let fraction = if is_round { String::new() } else { format!(".{}", &digits[1..4]) };
    format!("{sign}{}{fraction}e{}", &digits[..1], digits.len() - 1)
}

/// "1 cell", "1,024 cells".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = brief(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "a", "a or b", "a, b or c", with any word in place of "or".
pub(crate) fn listed(items: &[impl Display], conjunction: &str) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// A name reduced to its lower-case letters and digits, so that spellings can be compared.
pub(crate) fn name_key(name: &str) -> String {
    let name = name.replace('&', "and");
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// At most `width` characters, with an ellipsis if some were cut.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some(_) => text.chars().take(width.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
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
    fn only_vast_numbers_are_shortened() {
        assert_eq!(brief(999_999_999_999u64), "999,999,999,999");
        assert_eq!(brief(-(1i64 << 50)), "-1.125e15");
        assert_eq!(brief(10u128.pow(20)), "1e20");
    }

    #[test]
    fn only_one_is_singular() {
        assert_eq!(
            [0, 1, 1001].map(|it| counted(it, "cell")),
            ["0 cells", "1 cell", "1,001 cells"]
        );
    }

    #[test]
    fn control_characters_are_removed() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}\u{202e}é"), "a[2J bé");
    }

    #[test]
    fn a_fraction_gets_no_commas() {
        assert_eq!([39.8, 1234.5678, 1e12 + 0.5].map(brief), ["39.8", "1,234.5678", "1e12"]);
    }
}

//! Large numbers as people type and read them.

use crate::pattern::GENERATION_LIMIT;
use crate::text::{excerpt, with_commas};

/// Reads `1000`, `1,000`, `1_000`, `1e9`, `2.5e6`, `10^9` or `2^40`.
pub(crate) fn parse_count(text: &str) -> Result<u128, String> {
    let malformed =
        || format!("'{}' is not a count such as 1000, 1,000, 1e9 or 2^40", excerpt(text));
    let too_large = || format!("'{}' is too large; lifelab counts to 10^35", excerpt(text));
    let number = |digits: &str| {
        let mut groups = digits.split(',').skip(1);
        let plain = digits.replace([',', '_'], "");
        // `1,5` is one and a half in much of the world, and never fifteen.
        if plain.is_empty()
            || !plain.bytes().all(|b| b.is_ascii_digit())
            || groups.any(|g| g.len() != 3)
        {
            return Err(malformed());
        }
        plain.parse::<u128>().map_err(|_| too_large())
    };
    let power =
        |base: u128, exponent: u128| u32::try_from(exponent).ok().and_then(|e| base.checked_pow(e));
    let text = text.trim();
    if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, number(exponent)?).ok_or_else(too_large)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = number(exponent.trim_start_matches('+'))?;
        let zeros = exponent.checked_sub(fraction.len() as u128).ok_or_else(malformed)?;
        let digits = number(&format!("{whole}{fraction}"))?;
        power(10, zeros).and_then(|scale| scale.checked_mul(digits)).ok_or_else(too_large)
    } else {
        number(text)
    }
}

/// A number of generations to take at a time.
pub(crate) fn parse_step(text: &str) -> Result<u128, String> {
    let step = Some(parse_count(text)?).filter(|step| (1..=GENERATION_LIMIT).contains(step));
    step.ok_or("expected at least 1, and at most 10^35".to_owned())
}

/// A count that must fit a smaller type.
pub(crate) fn parse_small_count<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    parse_count(text)?.try_into().map_err(|_| format!("'{}' is too large here", excerpt(text)))
}

/// Reads `WxH`, or one number for a square.
pub(crate) fn parse_size(text: &str) -> Result<(i128, i128), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (parse_small_count::<u64>(width), parse_small_count::<u64>(height)) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok((width.into(), height.into())),
        _ => Err(format!("'{}' is not a size such as 200x100", excerpt(text))),
    }
}

/// An integer with commas, or from 10^12 on in the form `1.23e15`.
pub(crate) fn brief(number: impl std::fmt::Display) -> String {
    let plain = number.to_string();
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with('-')));
    if digits.len() <= 12 {
        return with_commas(plain);
    }
    let is_round = digits[1..].bytes().all(|digit| digit == b'0');
    let fraction = if is_round { String::new() } else { format!(".{}", &digits[1..4]) };
    format!("{sign}{}{fraction}e{}", &digits[..1], digits.len() - 1)
}

/// "1 cell", "1,024 cells".
pub(crate) fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = brief(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_may_be_written_many_ways() {
        for text in
            ["1000000", "1,000,000", "1_000_000", "1e6", "0.1e7", "10^6", "1000^2", " 1E+6 "]
        {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        for text in ["", "-1", "1.5", "1,5", "1.55e1", "2^", "e9", "ten"] {
            assert!(parse_count(text).unwrap_err().contains("not a count"), "{text}");
        }
        for text in ["2^128", "1e39", "9^99999999999"] {
            assert!(parse_count(text).unwrap_err().contains("too large"), "{text}");
        }
    }

    #[test]
    fn only_vast_numbers_are_shortened() {
        assert_eq!(brief(999_999_999_999u64), "999,999,999,999");
        assert_eq!(brief(-(1i64 << 50)), "-1.125e15");
        assert_eq!(brief(10u128.pow(20)), "1e20");
    }
}

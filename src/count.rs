//! Large numbers as people type them.

use crate::pattern::GENERATION_LIMIT;
use crate::text::excerpt;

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

/// A number of generations that is not 0.
pub(crate) fn parse_interval<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    match parse_count(text)? {
        0 => Err("expected at least 1".to_owned()),
        count => narrowed(count, text),
    }
}

/// A number of generations to take at a time.
pub(crate) fn parse_step(text: &str) -> Result<u128, String> {
    let step = Some(parse_count(text)?).filter(|step| (1..=GENERATION_LIMIT).contains(step));
    step.ok_or("expected at least 1, and at most 10^35".to_owned())
}

/// A count that must fit a smaller type.
pub(crate) fn parse_small_count<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    narrowed(parse_count(text)?, text)
}

fn narrowed<T: TryFrom<u128>>(count: u128, text: &str) -> Result<T, String> {
    count.try_into().map_err(|_| format!("'{}' is too large here", excerpt(text)))
}

/// Reads `WxH`, or one number for a square.
pub(crate) fn parse_size(text: &str) -> Result<(i128, i128), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (parse_small_count::<u64>(width), parse_small_count::<u64>(height)) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok((width.into(), height.into())),
        _ => Err(format!("'{}' is not a size such as 200x100", excerpt(text))),
    }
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
}

//! Catagolue's spellings of rules of long range, such as `r2b7t8s7t10` and `g4r2b0000c0s0001a0`.

/// The same rule in Golly's notation, if `text` is one of these.
pub(super) fn range_rule(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let (states, rest) = text.split_once('r')?;
    let states: u32 = if states.is_empty() { 0 } else { states.strip_prefix('g')?.parse().ok()? };
    let (range, lists) = rest.split_once('b')?;
    let (range, (births, survivals)): (u32, _) = (range.parse().ok()?, lists.split_once('s')?);
    if births.contains('t') {
        let [births, survivals] = [births, survivals].map(|limits| limits.replace('t', ".."));
        return Some(format!("R{range},C{states},M1,S{survivals},B{births},NM"));
    }
    let (survivals, alone) =
        survivals.strip_suffix('z').map_or((survivals, ""), |rest| (rest, "0,"));
    Some(format!("R{range},C{states},S{alone}{},B{}", counts(survivals)?, counts(births)?))
}

/// The counts whose bits are set in these hexadecimal digits, where the lowest bit stands for 1.
fn counts(digits: &str) -> Option<String> {
    let digits =
        digits.chars().rev().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>()?;
    let counts = Vec::from_iter(
        (1..=4 * digits.len())
            .filter(|count| digits[(count - 1) / 4] >> ((count - 1) % 4) & 1 == 1),
    );
    let runs = counts
        .chunk_by(|count, next| count + 1 == *next)
        .map(|run| format!("{}-{}", run[0], run[run.len() - 1]));
    Some(Vec::from_iter(runs).join(","))
}

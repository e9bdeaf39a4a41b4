//! Reading rule strings.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::custom::investigator;
use super::error::Problem;
use super::table::{CENTRE, Neighbourhood, Table};
use super::{Family, Marking, catagolue, hensel, names, range, spell, unsupported};

pub(super) const MAP_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const INVESTIGATOR: &str = "Investigator";

/// Reads any notation, or the name of a two-state rule. `text` has no grid and no spaces.
pub(super) fn parse_family(text: &str) -> Result<Family, Problem> {
    if let Some(family) = unsupported::family_of(text) {
        return Err(Problem::Unsupported(family));
    }
    let respelled = catagolue::range_rule(text);
    let text = respelled.as_deref().unwrap_or(text);
    if range::is_range_rule(text) {
        return range::parse(text).map(|rule| Family::Range(rule.into()));
    }
    for marking in [Marking::History, Marking::Super] {
        if let Some(base) = without_suffix(text, marking.suffix()) {
            let (table, neighbourhood) = parse_base(base)?;
            return Ok(Family::Marked { table, neighbourhood, marking });
        }
    }
    if let Some(base) = without_suffix(text, INVESTIGATOR) {
        let (table, neighbourhood) = parse_base(base)?;
        let name = spell::before_suffix(&table, neighbourhood) + INVESTIGATOR;
        return Ok(Family::Custom(investigator::rule(name, table, neighbourhood).into()));
    }
    let text = names::spelling_of(text).unwrap_or(text);
    let Some((base, count)) = split_state_count(text) else {
        return Ok(Family::TwoState(parse_table(text)?.0));
    };
    match (parse_table(&base)?.0, count.parse().map_err(|_| Problem::States)?) {
        (table, 2) => Ok(Family::TwoState(table)),
        (table, 3..=256) if table.get(0) => {
            Err(Problem::Invalid("a Generations rule cannot have B0"))
        }
        (table, states @ 3..=256) => Ok(Family::Generations { table, states }),
        _ => Err(Problem::States),
    }
}

/// The two-state rule that stands before History, Super or Investigator.
fn parse_base(text: &str) -> Result<(Table, Neighbourhood), Problem> {
    let (table, neighbourhood) = parse_table(names::spelling_of(text).unwrap_or(text))?;
    if table.alternates() {
        return Err(Problem::Invalid(
            "with History, Super or Investigator, B0 needs survival with every neighbour",
        ));
    }
    Ok((table, neighbourhood))
}

/// A Generations rule as its two-state rule and its number of states: `345/2/4`, `B2/S345/C4H` or
/// `g4b2s345`.
fn split_state_count(text: &str) -> Option<(String, &str)> {
    let is_number = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(data) = map_data(text) {
        let (map, count) = text.rsplit_once('/').filter(|_| map_neighbourhood(data).is_none())?;
        return is_number(count).then(|| (map.to_owned(), count));
    }
    if let Some(rest) = text.strip_prefix(['g', 'G']) {
        let (count, base) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        return is_number(count).then(|| (base.trim_start_matches('/').to_owned(), count));
    }
    let body = text.trim_end_matches(['h', 'H', 'v', 'V']);
    let (base, last) = body.rsplit_once(['/', '_'])?;
    let count =
        last.strip_prefix(['c', 'C', 'g', 'G']).or(base.contains(['/', '_']).then_some(last))?;
    is_number(count).then(|| (base.to_owned() + &text[body.len()..], count))
}

fn map_data(text: &str) -> Option<&str> {
    text.strip_prefix("MAP").or_else(|| text.strip_prefix("map"))
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

/// A two-state rule, and the neighbourhood that its spelling names.
fn parse_table(text: &str) -> Result<(Table, Neighbourhood), Problem> {
    if let Some(data) = map_data(text) {
        return parse_map(data);
    }
    let text = text.to_ascii_lowercase();
    if let Some(number) = text.strip_prefix('w').and_then(|digits| digits.parse::<u32>().ok()) {
        let even = u8::try_from(number).ok().filter(|number| number % 2 == 0);
        return even.map(|it| (Table::wolfram(it), Neighbourhood::Moore)).ok_or(Problem::Wolfram);
    }
    if !text.contains(|c: char| c.is_ascii_digit() || c == '/') && text.len() > 2 {
        return Err(Problem::Name);
    }
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(rest), _) => (rest, Neighbourhood::VonNeumann),
        (_, Some(rest)) => (rest, Neighbourhood::Hexagonal),
        _ => (text.as_str(), Neighbourhood::Moore),
    };
    let (birth, survival) = split_halves(text)?;
    let alive = Table::from_fn(|square| square & CENTRE != 0);
    let (births, survivals) =
        (parse_half(birth, neighbourhood)?, parse_half(survival, neighbourhood)?);
    Ok((births & !alive | survivals & alive, neighbourhood))
}

/// Splits a rule into its birth and survival lists.
fn split_halves(text: &str) -> Result<(&str, &str), Problem> {
    if !text.is_empty() && !text.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c)) {
        return Err(Problem::Name);
    }
    let second_label = text.bytes().skip(1).position(|byte| b"bs".contains(&byte));
    let (first, second) = match (text.split_once(['/', '_']), second_label) {
        (Some(halves), _) => halves,
        (None, Some(before)) => text.split_at(before + 1),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err(Problem::Shape),
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// The squares that a list such as `2-a34q` accepts, whatever their centre.
fn parse_half(mut list: &str, neighbourhood: Neighbourhood) -> Result<Table, Problem> {
    let mut accepted = Table::NEVER;
    while let Some(first) = list.chars().next() {
        let count = first.to_digit(10).ok_or(Problem::Unexpected(first))?;
        if count > neighbourhood.size() {
            return Err(Problem::Count { count, size: neighbourhood.size() });
        }
        let end = list[1..].find(|c: char| c.is_ascii_digit()).map_or(list.len(), |at| at + 1);
        let (letters, excluded) = match list[1..end].strip_prefix('-') {
            Some("") => return Err(Problem::Unexpected('-')),
            Some(letters) => (letters, true),
            None => (&list[1..end], end == 1),
        };
        match letters.chars().find(|c| !hensel::letters_of(neighbourhood, count).contains(c)) {
            Some(letter @ 'a'..='z') => return Err(Problem::Letter { letter, count }),
            Some(other) => return Err(Problem::Unexpected(other)),
            None => {}
        }
        let listed =
            |square| hensel::letter(neighbourhood, square).is_some_and(|c| letters.contains(c));
        let group = Table::from_fn(|s| neighbourhood.count(s) == count && listed(s) != excluded);
        accepted = accepted | group;
        list = &list[end..];
    }
    Ok(accepted)
}

fn map_neighbourhood(data: &str) -> Option<Neighbourhood> {
    match data.trim_end_matches('=').len() {
        86 => Some(Neighbourhood::Moore),
        22 => Some(Neighbourhood::Hexagonal),
        6 => Some(Neighbourhood::VonNeumann),
        _ => None,
    }
}

fn parse_map(data: &str) -> Result<(Table, Neighbourhood), Problem> {
    let neighbourhood = map_neighbourhood(data).ok_or(Problem::Map)?;
    let bytes = MAP_BASE64.decode(data.trim_end_matches('=')).map_err(|_| Problem::Map)?;
    let used = neighbourhood.mask() | CENTRE;
    let table = Table::from_fn(|square| {
        let bits = (0..9).rev().filter(|bit| used >> bit & 1 == 1);
        let entry = bits.fold(0, |entry, bit| entry << 1 | square >> bit & 1);
        bytes[entry / 8] >> (7 - entry % 8) & 1 == 1
    });
    Ok((table, neighbourhood))
}

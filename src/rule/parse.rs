//! Reading rule strings.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::table::{CENTRE, Neighbourhood, Table};
use super::{Grid, Rule, hensel, names};
use crate::text::excerpt;

pub(super) const MAP_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule '{text}': {problem}")]
pub struct RuleError {
    text: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("expected a rule such as B3/S23, or a name such as highlife")]
    Shape,
    #[error("unexpected {0:?}; expected a rule such as B3/S23")]
    Unexpected(char),
    #[error("a cell cannot have {count} of its {size} neighbours")]
    Count { count: u32, size: u32 },
    #[error("'{letter}' names no arrangement of {count} neighbours")]
    Letter { letter: char, count: u32 },
    #[error("MAP needs 86, 22 or 6 base64 characters")]
    Map,
    #[error("a one-dimensional rule's number must be even, and at most 254")]
    Wolfram,
    #[error("{0} rules are not supported; lifelab runs two-state rules of up to eight neighbours")]
    Family(&'static str),
    #[error("no rule has this name, and rule tables (such as WireWorld) are not supported")]
    Name,
    #[error("{0}")]
    Grid(&'static str),
}

/// Extra cell states that only annotate a two-state rule. Their odd states are the live ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Marking {
    #[default]
    None,
    History,
    Super,
}

impl Marking {
    /// The state that marks a wall, which kills its neighbours.
    pub const WALL: u32 = 6;

    pub fn states(self) -> u32 {
        match self {
            Self::None => 2,
            Self::History => 7,
            Self::Super => 26,
        }
    }
}

/// Reads a rule, and reports the History or Super suffix that it had.
pub(crate) fn parse_marked(text: &str) -> Result<(Rule, Marking), RuleError> {
    let parse = || {
        let compact: String = text.split_whitespace().collect();
        let (name, grid) = match compact.split_once(':') {
            Some((name, suffix)) => (name, Grid::parse(suffix).map_err(Problem::Grid)?),
            None => (compact.as_str(), None),
        };
        let (name, marking) = [("history", Marking::History), ("super", Marking::Super)]
            .into_iter()
            .find_map(|(suffix, marking)| Some((without_suffix(name, suffix)?, marking)))
            .unwrap_or((name, Marking::None));
        let table = parse_table(names::spelling_of(name).unwrap_or(name))?;
        Ok((Rule { table, grid }, marking))
    };
    parse().map_err(|problem| RuleError { text: excerpt(text.trim()), problem })
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

pub(super) fn parse_table(text: &str) -> Result<Table, Problem> {
    if let Some(data) = text.strip_prefix("MAP").or_else(|| text.strip_prefix("map")) {
        return parse_map(data);
    }
    let text = text.to_ascii_lowercase();
    if let Some(number) = text.strip_prefix('w').and_then(|digits| digits.parse::<u32>().ok()) {
        let even = u8::try_from(number).ok().filter(|number| number % 2 == 0);
        return even.map(Table::wolfram).ok_or(Problem::Wolfram);
    }
    if let Some(family) = foreign_family(&text) {
        return Err(Problem::Family(family));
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
    Ok(parse_half(birth, neighbourhood)? & !alive | parse_half(survival, neighbourhood)? & alive)
}

/// Recognises the kinds of rule that lifelab does not run, so that they are refused by name.
fn foreign_family(text: &str) -> Option<&'static str> {
    let numbered = |letter| {
        let rest: Option<&str> = text.strip_prefix(letter);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if text.ends_with("investigator") {
        Some("Investigator")
    } else if numbered('r') || text.matches(',').count() == 4 {
        Some("Larger than Life")
    } else if numbered('g') || text.matches('/').count() == 2 {
        Some("Generations")
    } else {
        None
    }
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

fn parse_map(data: &str) -> Result<Table, Problem> {
    let neighbourhood_of = |data: &str| match data.trim_end_matches('=').len() {
        86 => Some(Neighbourhood::Moore),
        22 => Some(Neighbourhood::Hexagonal),
        6 => Some(Neighbourhood::VonNeumann),
        _ => None,
    };
    let Some(neighbourhood) = neighbourhood_of(data) else {
        let has_states = data.rsplit_once('/').and_then(|(map, _)| neighbourhood_of(map)).is_some();
        return Err(if has_states { Problem::Family("Generations") } else { Problem::Map });
    };
    let bytes = MAP_BASE64.decode(data.trim_end_matches('=')).map_err(|_| Problem::Map)?;
    let used = neighbourhood.mask() | CENTRE;
    Ok(Table::from_fn(|square| {
        let bits = (0..9).rev().filter(|bit| used >> bit & 1 == 1);
        let entry = bits.fold(0, |entry, bit| entry << 1 | square >> bit & 1);
        bytes[entry / 8] >> (7 - entry % 8) & 1 == 1
    }))
}

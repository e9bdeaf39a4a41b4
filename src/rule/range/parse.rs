//! The three notations: `R5,C0,M1,S34..58,B34..45,NM`, `5,34,45,34,58` and `R2,C3,S3-5,9,B7-8,NN`.

use super::shape::Shape;
use super::{Counts, RangeRule};
use crate::rule::error::Problem::{self, Detail, Invalid};

const MAX_LENGTH: usize = 2000;
const FORM: Problem =
    Invalid("expected a rule such as R5,C0,M1,S34..58,B34..45,NM or R2,C0,S3-5,9,B7-8");

pub(in crate::rule) fn is_range_rule(text: &str) -> bool {
    let range = text.strip_prefix(['r', 'R']).unwrap_or(text).split_once(',');
    range.is_some_and(|(digits, _)| {
        !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())
    })
}

pub(in crate::rule) fn parse(text: &str) -> Result<RangeRule, Problem> {
    if text.len() >= MAX_LENGTH {
        return Err(Invalid("a rule must be under 2,000 characters"));
    }
    let text = match text.split(',').collect::<Vec<_>>()[..] {
        [range, b0, b1, s0, s1] if !text.starts_with(['r', 'R']) => {
            format!("R{range},C0,M1,S{s0}..{s1},B{b0}..{b1},NM")
        }
        _ => text.to_ascii_uppercase(),
    };
    let (fields, neighbourhood) = text.split_once(",N").unwrap_or((&text, "M"));
    let (head, lists) = fields.split_once(",S").ok_or(FORM)?;
    let (survivals, births) = lists.split_once(",B").ok_or(FORM)?;
    let (survivals, births) = (parse_counts(survivals)?, parse_counts(births)?);
    let number = |field: &str, letter| field.strip_prefix(letter)?.parse::<u32>().ok();
    let (range, states, middle) = match head.split(',').collect::<Vec<_>>()[..] {
        [range, states] => (number(range, 'R'), number(states, 'C'), None),
        [range, states, middle @ ("M0" | "M1")] if survivals.len() == 1 && births.len() == 1 => {
            (number(range, 'R'), number(states, 'C'), Some(i64::from(middle == "M1")))
        }
        _ => return Err(FORM),
    };
    let (range, states) = (i64::from(range.ok_or(FORM)?), states.ok_or(FORM)?.max(2) as usize);
    if states > 256 {
        return Err(Problem::States);
    }
    if !(1..=500).contains(&range) {
        return Err(Invalid("the range must be from 1 to 500"));
    }
    let (shape, state_weights) = parse_neighbourhood(neighbourhood, range, states)?;
    if range > shape.longest_range() {
        return Err(Detail(format!(
            "this neighbourhood's range stops at {}",
            shape.longest_range()
        )));
    }
    let ends_with =
        |letter| neighbourhood.starts_with(['@', 'W']) && neighbourhood.ends_with(letter);
    let mut rule = RangeRule {
        spelling: spell(range, states, middle, [&survivals, &births], neighbourhood),
        states,
        range,
        is_triangular: neighbourhood == "L" || ends_with('L'),
        is_hexagonal: ["H", "A", "3"].contains(&neighbourhood) || ends_with('H'),
        shape,
        state_weights,
        births,
        survivals,
        survives_crowd: false,
    };
    let (middle, (least, most)) = (middle.unwrap_or(0), rule.extremes());
    if rule.births.iter().chain(&rule.survivals).any(|counts| *counts.end() > most + middle) {
        return Err(Detail(format!("no count can be over {}", most + middle)));
    }
    let in_empty_space = rule.weights().sum::<i64>() * i64::from(rule.state_weights[0]);
    let is_b0 = rule.births.iter().any(|counts| counts.contains(&in_empty_space));
    if is_b0 && (states > 2 || middle == 1 || least < 0 || rule.state_weights[0] > 0) {
        return Err(Invalid(
            "birth in empty space needs two states, M0, and no negative or state weights",
        ));
    }
    rule.survives_crowd = rule.survivals.iter().any(|counts| counts.contains(&most));
    // A weighted neighbourhood has a weight of its own for the centre.
    if !neighbourhood.starts_with('W') {
        let lowered =
            rule.survivals.iter().map(|it| (it.start() - middle).max(0)..=it.end() - middle);
        rule.survivals = lowered.collect();
    }
    for list in [&mut rule.births, &mut rule.survivals] {
        let possible = list.iter().map(|counts| *counts.start()..=most.min(*counts.end()));
        *list = possible.filter(|counts| !counts.is_empty()).collect();
    }
    Ok(rule)
}

/// Reads `3-5,9` or `34..58`, and sorts and joins the intervals.
fn parse_counts(list: &str) -> Result<Counts, Problem> {
    let interval = |item: &str| {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match [first, last].map(str::parse::<u32>) {
            [Ok(first), Ok(last)] if first <= last => Ok(i64::from(first)..=i64::from(last)),
            [Ok(_), Ok(_)] => Err(Invalid("an interval of counts runs backwards")),
            _ => Err(FORM),
        }
    };
    let mut items: Counts =
        list.split(',').filter(|it| !it.is_empty()).map(interval).collect::<Result<_, _>>()?;
    items.sort_by_key(|counts| *counts.start());
    let mut joined = Counts::new();
    for counts in items {
        match joined.last_mut().filter(|last| last.end() + 1 >= *counts.start()) {
            Some(last) => *last = *last.start()..=*last.end().max(counts.end()),
            None => joined.push(counts),
        }
    }
    Ok(joined)
}

/// Reads what follows the `N`. Returns the shape, and the weight of each state.
fn parse_neighbourhood(text: &str, range: i64, states: usize) -> Result<(Shape, Vec<u8>), Problem> {
    const UNKNOWN: Problem =
        Invalid("the neighbourhood must be one of M N C 2 B D + X * # H A 3 L G @ W");
    let hexadecimal = |text: &str| -> Result<Vec<u8>, Problem> {
        let digit = |c: char| {
            c.to_digit(16).map(|it| it as u8).ok_or(Invalid("weights are hexadecimal digits"))
        };
        text.chars().map(digit).collect()
    };
    let mut state_weights: Vec<u8> = (0..states).map(|state| u8::from(state == 1)).collect();
    let (mut characters, cells) = (text.chars(), (2 * range as usize + 1).pow(2));
    let (code, rest) = (characters.next().ok_or(UNKNOWN)?, characters.as_str());
    let digits = rest.strip_suffix(['H', 'L']).unwrap_or(rest);
    let shape = match code {
        '@' => {
            let bits = |digit: u8| (0..4).rev().map(move |bit| (digit >> bit & 1) as i8);
            let mut weights: Vec<i8> = hexadecimal(digits)?.into_iter().flat_map(bits).collect();
            if weights.len() != cells - 1 {
                return Err(Detail(format!(
                    "N@ needs {} hexadecimal digits at this range",
                    cells / 4
                )));
            }
            weights.insert(cells / 2, 0);
            Shape::Listed(weights)
        }
        'W' => {
            let (places, of_states) =
                digits.split_once(',').map_or((digits, None), |(a, b)| (a, Some(b)));
            state_weights = of_states.map_or(Ok(state_weights), hexadecimal)?;
            let digits = hexadecimal(places)?;
            if ![cells, 2 * cells].contains(&digits.len()) || state_weights.len() != states {
                return Err(Detail(format!(
                    "NW needs {cells} weights of one or two digits, and if any for states, {states}"
                )));
            }
            // The top bit is a sign.
            let weight = |digits: &[u8]| {
                let size =
                    digits[1..].iter().fold(digits[0] & 7, |size, digit| 16 * size + digit) as i8;
                if digits[0] >= 8 { -size } else { size }
            };
            Shape::Listed(digits.chunks(digits.len() / cells).map(weight).collect())
        }
        _ => Shape::named(code).filter(|_| rest.is_empty()).ok_or(UNKNOWN)?,
    };
    Ok((shape, state_weights))
}

/// With an `M` field it is the notation of Larger than Life, and without, that of HROT.
fn spell(
    range: i64,
    states: usize,
    middle: Option<i64>,
    lists: [&Counts; 2],
    neighbourhood: &str,
) -> String {
    let [survivals, births] = lists.map(|list| {
        let items = list.iter().map(|counts| match (counts.start(), counts.end()) {
            (first, last) if middle.is_some() => format!("{first}..{last}"),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        items.collect::<Vec<_>>().join(",")
    });
    let states = if states > 2 { states } else { 0 };
    match middle {
        Some(middle) => {
            format!("R{range},C{states},M{middle},S{survivals},B{births},N{neighbourhood}")
        }
        None if neighbourhood == "M" => format!("R{range},C{states},S{survivals},B{births}"),
        None => format!("R{range},C{states},S{survivals},B{births},N{neighbourhood}"),
    }
}

//! A `@TABLE`: three settings, and then variables and transitions, of which the first that fits wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ring::Ring;
use super::{Line, RuleFileError, error_at};
use crate::geometry::Point;
use crate::rule::custom::{CustomRule, Entry, StateSet, Transition, TransitionTable};
use crate::text::excerpt;

struct Reader<'a> {
    states: usize,
    ring: Ring,
    /// Sorted by name, which is the order in which bound ones run through their values.
    variables: BTreeMap<&'a str, (Arc<[u8]>, StateSet)>,
    transitions: Vec<Transition>,
}

pub(super) fn read(heading: usize, lines: &[Line]) -> Result<CustomRule, RuleFileError> {
    let (settings, body) = lines.split_at(lines.iter().take_while(|it| it.1.contains(':')).count());
    let setting = |key: &str| {
        let value = |&(line, text): &Line<'_>| {
            let (_, value) = text.split_once(':').filter(|(name, _)| name.trim() == key)?;
            Some((line, value.trim().to_owned()))
        };
        let line = body.first().map_or(heading, |it| it.0);
        settings
            .iter()
            .rev()
            .find_map(value)
            .map_or_else(|| error_at(line, format!("the table must start with a {key}: line")), Ok)
    };
    let (line, states) = setting("n_states")?;
    let Ok(states @ 2..=256) = states.parse() else {
        return error_at(line, "n_states must be from 2 to 256");
    };
    let (line, name) = setting("neighborhood")?;
    let ring = Ring::named(&name).or_else(|cause| error_at(line, cause))?;
    // Golly applies the last such line to the whole table, even to the transitions above it.
    let last_in_body =
        body.iter().rev().find_map(|&(line, text)| Some((line, symmetries_in(text)?.to_owned())));
    let (line, name) = last_in_body.map_or_else(|| setting("symmetries"), Ok)?;
    let symmetry = ring.symmetry(&name).or_else(|cause| error_at(line, cause))?;

    let mut reader = Reader { states, ring, variables: BTreeMap::new(), transitions: Vec::new() };
    for &(line, text) in body.iter().filter(|(_, text)| symmetries_in(text).is_none()) {
        reader.read_line(text).or_else(|cause| error_at(line, cause))?;
    }
    let table = TransitionTable {
        states,
        neighbours: ring.cells().len(),
        symmetry,
        lines: reader.transitions,
    };
    let inputs = [Point::default()].into_iter().chain(ring.cells()).collect();
    Ok(CustomRule::new(states, inputs, table.compiled().or_else(|cause| error_at(heading, cause))?))
}

fn symmetries_in(line: &str) -> Option<&str> {
    line.strip_prefix("symmetries:").map(str::trim)
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, text: &'a str) -> Result<(), String> {
        if let Some(definition) = text.strip_prefix("var").filter(|it| it.starts_with([' ', '\t']))
        {
            let (name, list) = definition
                .split_once(['=', '{'])
                .ok_or("expected a variable such as var a={0,1}")?;
            let mut values = Vec::new();
            for word in list
                .split(['{', '}'])
                .flat_map(words)
                .filter(|word| word.contains(char::is_alphanumeric))
            {
                let new: Vec<u8> =
                    self.values(word)?.into_iter().filter(|it| !values.contains(it)).collect();
                values.extend(new);
            }
            if values.is_empty() {
                return Err("a variable needs at least one state".to_owned());
            }
            self.variables.insert(name.trim(), (values.as_slice().into(), StateSet::of(&values)));
        } else if self.states <= 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.add_transition(&(0..text.len()).map(|at| &text[at..=at]).collect::<Vec<_>>())?;
        } else {
            self.add_transition(&words(text).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>, String> {
        match (self.variables.get(word), state_in(word)) {
            (Some((values, _)), _) => Ok(values.to_vec()),
            (None, Some(state)) if state < self.states => Ok(vec![state as u8]),
            (None, Some(state)) => Err(format!("there is no state {state}")),
            (None, None) => Err(format!("'{}' is neither a state nor a variable", excerpt(word))),
        }
    }

    fn add_transition(&mut self, words: &[&str]) -> Result<(), String> {
        let length = self.ring.cells().len() + 2;
        let words =
            words.get(..length).ok_or(format!("a transition needs {length} entries here"))?;
        let mut bound = BTreeMap::new();
        for &word in words.iter().filter(|&word| words.iter().filter(|it| *it == word).count() > 1)
        {
            let variable = self.variables.get(word).filter(|(values, _)| values.len() > 1);
            bound.extend(variable.map(|(values, _)| (word, Arc::clone(values))));
        }
        let entry = |&word: &&str| {
            Ok(Entry {
                states: match self.variables.get(word) {
                    Some(&(_, states)) => states,
                    None => StateSet::of(&self.values(word)?),
                },
                variable: bound.keys().position(|&it| it == word),
            })
        };
        let mut entries = words.iter().map(entry).collect::<Result<Vec<_>, String>>()?;
        let result = entries.remove(length - 1);
        if result.variable.is_none() && result.states.iter().count() > 1 {
            return Err(
                "the result must be one state, or a variable that the line also uses".to_owned()
            );
        }
        self.transitions.push(Transition {
            entries,
            result,
            variables: bound.into_values().collect(),
        });
        Ok(())
    }
}

/// The number that a word is, less any mark after it, as in `8]` or `1;`. Golly ignores those.
pub(super) fn state_in(word: &str) -> Option<usize> {
    word.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse().ok()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', '\t']).filter(|word| !word.is_empty())
}

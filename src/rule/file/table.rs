//! A `@TABLE`: three settings, and then variables and transitions, of which the first that fits wins.

use std::collections::BTreeMap;

use super::Line;

use super::diagram::{Diagram, Id, Set, TooLarge};
use super::symmetry::{Ring, Symmetry};
use super::{Decisions, UnreadableFile, at};
use crate::geometry::Point;
use crate::text::excerpt;

/// The most transitions that a table may stand for, once its bound variables have their values.
const MAX_TRANSITIONS: usize = 1 << 20;

struct Reader<'a> {
    states: usize,
    ring: Ring,
    symmetry: Symmetry,
    /// Sorted by name, which is the order in which bound ones run through their values.
    variables: BTreeMap<&'a str, Vec<u8>>,
    diagram: Diagram,
    /// What each transition decides, in order.
    transitions: Vec<Id>,
}

pub(super) fn read(heading: usize, lines: &[Line]) -> Result<Decisions, UnreadableFile> {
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
            .map_or_else(|| at(line, format!("the table must start with a {key}: line")), Ok)
    };
    let (line, states) = setting("n_states")?;
    let Ok(states @ 2..=256) = states.parse() else {
        return at(line, "n_states must be from 2 to 256");
    };
    let (line, name) = setting("neighborhood")?;
    let ring = Ring::named(&name).or_else(|cause| at(line, cause))?;
    // Golly applies the last such line to the whole table, even to the transitions above it.
    let last_in_body =
        body.iter().rev().find_map(|&(line, text)| Some((line, symmetries_in(text)?.to_owned())));
    let (line, name) = last_in_body.map_or_else(|| setting("symmetries"), Ok)?;
    let symmetry = ring.symmetry(&name).or_else(|cause| at(line, cause))?;

    let (variables, diagram) = (BTreeMap::new(), Diagram::new(states));
    let mut reader = Reader { states, ring, symmetry, variables, diagram, transitions: Vec::new() };
    for &(line, text) in body.iter().filter(|(_, text)| symmetries_in(text).is_none()) {
        reader.read_line(text).or_else(|cause| at(line, cause))?;
    }
    reader.finish().or_else(|error| at(heading, error))
}

fn symmetries_in(line: &str) -> Option<&str> {
    line.strip_prefix("symmetries:").map(str::trim)
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, text: &'a str) -> Result<(), String> {
        let words = |text: &'a str| text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        if let Some(definition) = text.strip_prefix("var").filter(|it| it.starts_with([' ', '\t']))
        {
            let (name, list) = definition
                .split_once(['=', '{'])
                .ok_or("expected a variable such as var a={0,1}")?;
            let mut values = Vec::new();
            for word in words(list.trim().trim_matches(['{', '}'])) {
                let new: Vec<u8> =
                    self.values(word)?.into_iter().filter(|it| !values.contains(it)).collect();
                values.extend(new);
            }
            if values.is_empty() {
                return Err("a variable needs at least one state".to_owned());
            }
            self.variables.insert(name.trim(), values);
        } else if self.states <= 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.add_transition(&(0..text.len()).map(|at| &text[at..=at]).collect::<Vec<_>>())?;
        } else {
            self.add_transition(&words(text).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>, String> {
        match (self.variables.get(word), word.parse::<usize>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if state < self.states => Ok(vec![state as u8]),
            (None, Ok(state)) => Err(format!("there is no state {state}")),
            (None, Err(_)) => Err(format!("'{}' is neither a state nor a variable", excerpt(word))),
        }
    }

    fn add_transition(&mut self, words: &[&str]) -> Result<(), String> {
        let length = self.ring.cells().len() + 2;
        let words =
            words.get(..length).ok_or(format!("a transition needs {length} entries here"))?;
        let values: Vec<Vec<u8>> =
            words.iter().map(|word| self.values(word)).collect::<Result<_, _>>()?;
        let is_bound = |name: &&str| words.iter().filter(|word| *word == name).count() > 1;
        let mut bound: Vec<(&str, usize)> = Vec::new();
        for (word, values) in words.iter().zip(&values).filter(|(word, _)| is_bound(word)) {
            bound.push((word, values.len()));
        }
        bound.sort_unstable();
        bound.dedup();
        if values[length - 1].len() > 1 && !is_bound(&words[length - 1]) {
            return Err(
                "the result must be one state, or a variable that the line also uses".to_owned()
            );
        }
        let assignments = bound.iter().fold(1usize, |count, (_, size)| count.saturating_mul(*size));
        if assignments > MAX_TRANSITIONS - self.transitions.len() {
            return Err("the table stands for more than a million transitions".to_owned());
        }
        for assignment in 0..assignments {
            let chosen = |word: &str| {
                let place = bound.iter().position(|(name, _)| *name == word)?;
                let faster: usize = bound[..place].iter().map(|(_, size)| size).product();
                Some(assignment / faster % bound[place].1)
            };
            let entries = words.iter().zip(&values).map(|(word, values)| match chosen(word) {
                Some(index) => &values[index..=index],
                None => &values[..],
            });
            let entries: Vec<&[u8]> = entries.collect();
            let sets: Vec<Set> = entries[..length - 1].iter().copied().map(Set::of).collect();
            let decided = self.decide(&sets, entries[length - 1][0])?;
            self.transitions.push(decided);
        }
        Ok(())
    }

    /// The diagram that gives `result` where the cell and its ring fit these sets.
    fn decide(&mut self, sets: &[Set], result: u8) -> Result<Id, TooLarge> {
        let (diagram, ring, result) = (&mut self.diagram, &sets[1..], Diagram::result(result));
        let fits = match &self.symmetry {
            Symmetry::AnyOrder => diagram.in_any_order(ring, result)?,
            Symmetry::Orders(orders) => {
                let in_order = |order: &Vec<usize>| {
                    order
                        .iter()
                        .rev()
                        .try_fold(result, |rest, &entry| diagram.test(ring[entry], rest))
                };
                let ways = orders.iter().map(in_order).collect::<Result<Vec<_>, _>>()?;
                diagram.first_of(&ways)?
            }
        };
        diagram.test(sets[0], fits)
    }

    fn finish(mut self) -> Result<Decisions, TooLarge> {
        // Where no line fits, the cell keeps its state.
        let inputs: Vec<Point> = [Point::default()].into_iter().chain(self.ring.cells()).collect();
        for state in (0..self.states).map(|state| state as u8) {
            let any_ring = (1..inputs.len())
                .try_fold(Diagram::result(state), |rest, _| self.diagram.test(Set::ALL, rest))?;
            self.transitions.push(self.diagram.test(Set::of(&[state]), any_ring)?);
        }
        let whole = self.diagram.first_of(&self.transitions)?;
        let (entries, root) = self.diagram.flatten(whole);
        Ok(Decisions { states: self.states, inputs, entries, root })
    }
}

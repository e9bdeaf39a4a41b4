//! Golly's `.rule` files. A `@TABLE` is compiled to the decision tree that a `@TREE` spells out.

mod diagram;
mod symmetry;
mod table;
mod tree;

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crate::geometry::Point;
use crate::text::printable;

pub(crate) const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 1_000_000;

/// What is wrong with a rule file. Lines count from 1.
#[derive(Debug)]
pub(crate) struct UnreadableFile {
    pub line: usize,
    pub cause: String,
}

/// A line of a section, with its number.
type Line<'a> = (usize, &'a str);

fn at<T>(line: usize, cause: impl Into<String>) -> Result<T, UnreadableFile> {
    Err(UnreadableFile { line, cause: cause.into() })
}

/// A rule as a decision tree, with what its file says of its states.
#[derive(Debug)]
pub(crate) struct RuleTree {
    pub name: String,
    pub states: usize,
    /// The cells that the tree asks about, in order, from the cell itself.
    pub inputs: Vec<Point>,
    /// Each node is one entry for each state. An entry is where the next node starts, or after the last
    /// input, the new state.
    pub entries: Vec<u32>,
    pub root: u32,
    /// Whether an empty cell can ever fill. In rules of wires, such as WireWorld, none can.
    pub has_births: bool,
    /// The names and colours of the states, where it gives them.
    pub names: Vec<Option<String>>,
    pub colours: Vec<Option<[u8; 3]>>,
    /// The file, for a saved pattern to carry along. A built-in rule has none.
    pub text: Option<String>,
}

/// What a section of transitions comes to.
struct Decisions {
    states: usize,
    inputs: Vec<Point>,
    entries: Vec<u32>,
    root: u32,
}

impl Decisions {
    /// Follows every path on which the cell itself is empty, to see if one ends in another state.
    fn has_births(&self) -> bool {
        let mut reached = BTreeSet::from([self.root]);
        for &input in &self.inputs {
            let choices = if input == Point::default() { 1 } else { self.states };
            let children = |&node: &u32| &self.entries[node as usize..][..choices];
            reached = reached.iter().flat_map(children).copied().collect();
        }
        reached.iter().any(|&state| state != 0)
    }
}

impl RuleTree {
    /// The next state of a cell, given a way to look at each offset from it.
    pub fn next(&self, mut state_at: impl FnMut(Point) -> u8) -> u8 {
        let descend =
            |node: u32, &input: &Point| self.entries[node as usize + usize::from(state_at(input))];
        self.inputs.iter().fold(self.root, descend) as u8
    }

    /// Whether the two have the same transitions, whatever their names and colours.
    pub fn runs_like(&self, other: &Self) -> bool {
        (&self.inputs, self.root, &self.entries) == (&other.inputs, other.root, &other.entries)
    }
}

impl PartialEq for RuleTree {
    fn eq(&self, other: &Self) -> bool {
        self.runs_like(other)
            && (&self.name, &self.names, &self.colours)
                == (&other.name, &other.names, &other.colours)
    }
}

impl Eq for RuleTree {}

impl Hash for RuleTree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let ends_in_returns = !text.contains('\n');
    (1..).zip(text.split(if ends_in_returns { '\r' } else { '\n' }).map(str::trim))
}

/// The name after `@RULE`.
pub(super) fn name_of(text: &str) -> Option<&str> {
    lines(text).find_map(|(_, line)| line.strip_prefix("@RULE")?.split_whitespace().next())
}

/// The first section that has one of these headings: the heading, its line, and the lines under it.
fn section<'a>(text: &'a str, headings: &[&str]) -> Option<(Line<'a>, Vec<Line<'a>>)> {
    let mut lines = lines(text).skip_while(|(_, line)| !headings.contains(line));
    Some((lines.next()?, lines.take_while(|(_, line)| !line.starts_with('@')).collect()))
}

/// Whether two files spell out their transitions alike.
pub(super) fn has_same_lines(a: &str, b: &str) -> bool {
    let words = |text| {
        let (_, body) = section(text, &["@TABLE", "@TREE"])?;
        Some(Vec::from_iter(body.into_iter().flat_map(|(_, line)| line.split_whitespace())))
    };
    words(a) == words(b)
}

pub(super) fn has_transitions(text: &str) -> bool {
    lines(text).any(|(_, line)| matches!(line, "@TABLE" | "@TREE"))
}

pub(super) fn built_in(text: &str) -> RuleTree {
    let tree = read(text, name_of(text).unwrap_or_default(), None);
    RuleTree { text: None, ..tree.expect("tests run every built-in rule") }
}

/// Reads the file for the rule `name`. It takes the names and colours that it lacks from `shared`.
pub(super) fn read(
    text: &str,
    name: &str,
    shared: Option<&str>,
) -> Result<RuleTree, UnreadableFile> {
    if text.len() > MAX_BYTES || lines(text).nth(MAX_LINES).is_some() {
        return at(1, "a rule file may have 64 MiB of text, in a million lines");
    }
    let Some(((line, heading), body)) = section(text, &["@TABLE", "@TREE"]) else {
        return at(1, "there is no @TABLE or @TREE in it");
    };
    let content = body
        .into_iter()
        .map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let content: Vec<Line> = content.filter(|(_, line)| !line.is_empty()).collect();
    let read_section = if heading == "@TABLE" { table::read } else { tree::read };
    let decisions = read_section(line, &content)?;
    let has_births = decisions.has_births();
    let Decisions { states, inputs, entries, root } = decisions;

    // The name that found it replaces the one inside, so that a saved copy finds it again.
    let mut whole = vec![format!("@RULE {}", printable(name))];
    let own_lines = lines(text).filter(|(_, line)| !line.starts_with("@RULE"));
    whole.extend(own_lines.map(|(_, line)| harmless(line)));
    let [names, colours] = ["@NAMES", "@COLORS"].map(|heading| {
        let borrowed = || {
            let (_, body) = section(shared?, &[heading])?;
            whole.push(heading.to_owned());
            whole.extend(body.iter().map(|(_, line)| printable(line)));
            Some(body)
        };
        section(text, &[heading]).map(|(_, body)| body).or_else(borrowed).unwrap_or_default()
    });
    let tree = RuleTree {
        name: printable(name),
        names: read_names(&names, states),
        colours: read_colours(&colours, states),
        text: Some(whole.join("\n").trim_end().to_owned()),
        states,
        inputs,
        entries,
        root,
        has_births,
    };
    match tree.next(|_| 0) {
        0 => Ok(tree),
        _ => at(line, "it brings empty space to life, which has no meaning on an endless plane"),
    }
}

/// A line as it can stand under a pattern's cells, where an RLE header or a code fence would end the rule.
fn harmless(line: &str) -> String {
    let is_header =
        line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='));
    let mark = if is_header || line.starts_with(['`', '[']) { "# " } else { "" };
    format!("{mark}{}", printable(line))
}

fn read_names(lines: &[Line], states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in lines.iter().filter_map(|(_, line)| line.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(printable(name.trim()));
        }
    }
    names
}

fn read_colours(lines: &[Line], states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for (_, line) in lines {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse::<u8>().ok()).take(6).collect::<Vec<u8>>()[..] {
            // A gradient, from state 1 to the last.
            [r0, g0, b0, r1, g1, b1] => {
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let share = step as f32 / (states - 2).max(1) as f32;
                    let mix = |(from, to): (u8, u8)| {
                        f32::from(from) * (1.0 - share) + f32::from(to) * share
                    };
                    *colour =
                        Some([(r0, r1), (g0, g1), (b0, b1)].map(|pair| mix(pair).round() as u8));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

#[cfg(test)]
mod tests;

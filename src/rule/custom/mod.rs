//! Rules that are given as transitions between any states: those of rule files, von Neumann's
//! family, and Investigator rules.
//!
//! Most are compiled to a decision [`Tree`]. A table whose tree would be too large is left as its
//! lines, which a [`Matcher`] searches.

mod diagram;
mod icons;
pub(super) mod investigator;
mod matcher;
mod state_set;
mod table;
mod transition;
mod tree;
pub(super) mod von_neumann;

use std::hash::{Hash, Hasher};

pub(super) use icons::IconSet;
pub(crate) use icons::{IconPixel, Icons};
use matcher::Matcher;
pub(super) use state_set::StateSet;
pub(super) use table::TransitionTable;
pub(super) use transition::{Entry, RingSymmetry, Transition};
pub(crate) use tree::Tree;

use crate::geometry::Point;

#[derive(Debug)]
pub(crate) struct CustomRule {
    pub name: String,
    pub states: usize,
    /// The cells that decide a cell's next state, in order, as offsets from it.
    pub inputs: Vec<Point>,
    pub transitions: Transitions,
    /// Whether an empty cell can ever fill. In rules of wires, such as WireWorld, none can.
    pub has_births: bool,
    /// The name and the colour of each state, where it has them.
    pub names: Vec<Option<String>>,
    pub colours: Vec<Option<[u8; 3]>>,
    pub icons: Icons,
    /// The file, for a saved pattern to carry along. A built-in rule has none.
    pub text: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Transitions {
    Tree(Tree),
    Lines(Matcher),
}

impl Transitions {
    /// The next state, given the state of each input.
    #[inline(always)]
    pub fn next(&self, cells: impl ExactSizeIterator<Item = u8>) -> u8 {
        match self {
            Self::Tree(tree) => tree.next(cells),
            Self::Lines(matcher) => {
                let (mut inputs, count) = ([0; 9], cells.len());
                inputs.iter_mut().zip(cells).for_each(|(input, cell)| *input = cell);
                matcher.next(&inputs[..count])
            }
        }
    }
}

impl CustomRule {
    /// A rule that has no name yet, and nothing to say about its states.
    pub(super) fn new(states: usize, inputs: Vec<Point>, transitions: Transitions) -> Self {
        let has_births = match &transitions {
            Transitions::Tree(tree) => tree.has_births(states, &inputs),
            Transitions::Lines(matcher) => matcher.has_births(),
        };
        let (names, colours) = (vec![None; states], vec![None; states]);
        Self {
            name: String::new(),
            states,
            inputs,
            transitions,
            has_births,
            names,
            colours,
            icons: Icons::default(),
            text: None,
        }
    }

    /// Gives the rule its name, and each state a name and a colour.
    fn described(mut self, name: String, describe: impl Fn(u8) -> (String, u32)) -> Self {
        for state in 1..self.states {
            let (name, colour) = describe(state as u8);
            let [_, red, green, blue] = colour.to_be_bytes();
            (self.names[state], self.colours[state]) = (Some(name), Some([red, green, blue]));
        }
        Self { name, icons: Icons::arrows(&self.names), ..self }
    }

    /// The next state of a cell, given a way to look at each offset from it.
    pub fn next(&self, state_at: impl FnMut(Point) -> u8) -> u8 {
        self.transitions.next(self.inputs.iter().copied().map(state_at))
    }

    /// Whether the two have the same transitions, whatever their names and colours.
    pub fn runs_like(&self, other: &Self) -> bool {
        (&self.inputs, &self.transitions) == (&other.inputs, &other.transitions)
    }
}

impl PartialEq for CustomRule {
    fn eq(&self, other: &Self) -> bool {
        self.runs_like(other)
            && (&self.name, &self.names, &self.colours)
                == (&other.name, &other.names, &other.colours)
    }
}

impl Eq for CustomRule {}

impl Hash for CustomRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[cfg(test)]
mod tests;

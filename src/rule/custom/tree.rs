//! A rule as a decision tree, which asks about one cell at each level.

use std::collections::BTreeSet;

use crate::geometry::Point;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    /// Each node is one entry for each state. An entry is where the next node starts, or after the
    /// last input, the new state.
    pub entries: Vec<u32>,
    pub root: u32,
}

impl Tree {
    /// The next state, given the state of each input.
    #[inline(always)]
    pub fn next(&self, cells: impl Iterator<Item = u8>) -> u8 {
        cells.fold(self.root, |node, state| self.entries[node as usize + usize::from(state)]) as u8
    }

    /// Follows every path on which the cell itself is empty, to see if one ends in another state.
    pub(super) fn has_births(&self, states: usize, inputs: &[Point]) -> bool {
        let mut reached = BTreeSet::from([self.root]);
        for &input in inputs {
            let choices = if input == Point::default() { 1 } else { states };
            let children = |&node: &u32| &self.entries[node as usize..][..choices];
            reached = reached.iter().flat_map(children).copied().collect();
        }
        reached.iter().any(|&state| state != 0)
    }
}

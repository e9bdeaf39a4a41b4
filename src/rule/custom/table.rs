//! A table of transitions, of which the first that fits wins, and how it becomes a tree.

use super::diagram::{Diagram, Id, TooLarge};
use super::{Matcher, RingSymmetry, StateSet, Transition, Transitions, Tree};

/// The work allowed for compiling a table, in entries of nodes. It is about a tenth of a second.
const MAX_WORK: usize = 6 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::rule) struct TransitionTable {
    pub states: usize,
    pub neighbours: usize,
    pub symmetry: RingSymmetry,
    pub lines: Vec<Transition>,
}

impl TransitionTable {
    /// The tree, if it is quick to make. Fails only if the lines are too many even to index.
    pub fn compiled(self) -> Result<Transitions, &'static str> {
        match self.tree(MAX_WORK) {
            Ok(tree) => Ok(Transitions::Tree(tree)),
            Err(TooLarge) => Matcher::new(self).map(Transitions::Lines),
        }
    }

    pub(super) fn tree(&self, work: usize) -> Result<Tree, TooLarge> {
        let (mut diagram, mut decided) = (Diagram::new(self.states, work), Vec::new());
        for line in &self.lines {
            for assignment in line.assignments() {
                let sets =
                    Vec::from_iter(line.entries.iter().map(|entry| entry.under(&assignment)));
                decided.push(self.decide(&mut diagram, &sets, line.result_under(&assignment))?);
            }
        }
        // Where no line fits, the cell keeps its state.
        for state in (0..self.states).map(|state| state as u8) {
            let any_ring = (0..self.neighbours)
                .try_fold(Diagram::result(state), |rest, _| diagram.test(StateSet::ALL, rest))?;
            decided.push(diagram.test(StateSet::of(&[state]), any_ring)?);
        }
        let whole = diagram.first_of(&decided)?;
        Ok(diagram.flatten(whole))
    }

    /// The diagram that gives `result` where the cell and its ring fit these sets.
    fn decide(&self, diagram: &mut Diagram, sets: &[StateSet], result: u8) -> Result<Id, TooLarge> {
        let (ring, result) = (&sets[1..], Diagram::result(result));
        let fits = match &self.symmetry {
            RingSymmetry::AnyOrder => diagram.in_any_order(ring, result)?,
            RingSymmetry::Orders(orders) => {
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
}

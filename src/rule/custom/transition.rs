//! One line of a table, and what it says of one neighbourhood.

use super::StateSet;

/// A line has ten entries at most, and a bound variable takes two or more of them.
const MAX_VARIABLES: usize = 5;

/// The orders in which a line may fit a cell's ring of neighbours.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::rule) enum RingSymmetry {
    /// For each way that a line may be turned, which of its entries each neighbour must fit.
    Orders(Vec<Vec<usize>>),
    AnyOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rule) struct Entry {
    pub states: StateSet,
    /// The bound variable that it is, which has one value throughout the line.
    pub variable: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::rule) struct Transition {
    /// The cell itself, and then its ring.
    pub entries: Vec<Entry>,
    pub result: Entry,
    /// The values of each bound variable, in the order they are tried. The first changes fastest.
    pub variables: Vec<std::sync::Arc<[u8]>>,
}

/// The values that the bound variables have been given so far.
pub(super) type Assignment = [Option<u8>; MAX_VARIABLES];

impl Entry {
    pub(super) fn under(&self, assignment: &Assignment) -> StateSet {
        self.value(assignment).map_or(self.states, |value| StateSet::of(&[value]))
    }

    fn value(&self, assignment: &Assignment) -> Option<u8> {
        assignment[self.variable?]
    }

    fn allows(&self, state: u8, assignment: &Assignment) -> bool {
        self.value(assignment).map_or_else(|| self.states.has(state), |value| value == state)
    }
}

impl Transition {
    /// Every way to give the bound variables their values, in the order they are tried.
    pub(super) fn assignments(&self) -> impl Iterator<Item = Assignment> {
        let count: u64 = self.variables.iter().map(|values| values.len() as u64).product();
        (0..count).map(|mut rest| {
            let mut assignment = Assignment::default();
            for (slot, values) in assignment.iter_mut().zip(&self.variables) {
                *slot = Some(values[(rest % values.len() as u64) as usize]);
                rest /= values.len() as u64;
            }
            assignment
        })
    }

    pub(super) fn result_under(&self, assignment: &Assignment) -> u8 {
        self.result.under(assignment).iter().next().expect("an entry has at least one state")
    }

    /// The result of the first assignment under which the line fits `cells`, if there is one.
    pub(super) fn outcome(&self, cells: &[u8], symmetry: &RingSymmetry) -> Option<u8> {
        self.search(cells, symmetry, Assignment::default(), self.variables.len())
    }

    /// Gives values to the first `open` variables, the slowest first. Only states among `cells` can
    /// fit.
    fn search(
        &self,
        cells: &[u8],
        symmetry: &RingSymmetry,
        mut assignment: Assignment,
        open: usize,
    ) -> Option<u8> {
        if !self.fits(cells, symmetry, &assignment) {
            return None;
        }
        let Some(variable) = open.checked_sub(1) else {
            return Some(self.result_under(&assignment));
        };
        let present = StateSet::of(cells);
        self.variables[variable].iter().filter(|&&value| present.has(value)).find_map(|&value| {
            assignment[variable] = Some(value);
            self.search(cells, symmetry, assignment, variable)
        })
    }

    fn fits(&self, cells: &[u8], symmetry: &RingSymmetry, assignment: &Assignment) -> bool {
        let allows = |entry: usize, neighbour: usize| {
            self.entries[1 + entry].allows(cells[1 + neighbour], assignment)
        };
        let ring = cells.len() - 1;
        self.entries[0].allows(cells[0], assignment)
            && match symmetry {
                RingSymmetry::Orders(orders) => {
                    orders.iter().any(|order| (0..ring).all(|it| allows(order[it], it)))
                }
                RingSymmetry::AnyOrder => {
                    let mut partners = [None; 8];
                    (0..ring)
                        .all(|entry| pair(entry, &allows, &mut partners[..ring], &mut [false; 8]))
                }
            }
    }
}

/// Finds a neighbour for `entry`, moving other entries to other neighbours if that is what it takes.
fn pair(
    entry: usize,
    allows: &impl Fn(usize, usize) -> bool,
    partners: &mut [Option<usize>],
    tried: &mut [bool; 8],
) -> bool {
    for neighbour in (0..partners.len()).filter(|&neighbour| allows(entry, neighbour)) {
        let is_new = !std::mem::replace(&mut tried[neighbour], true);
        if is_new && partners[neighbour].is_none_or(|other| pair(other, allows, partners, tried)) {
            partners[neighbour] = Some(entry);
            return true;
        }
    }
    false
}

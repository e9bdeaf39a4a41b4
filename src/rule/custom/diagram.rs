//! Decision diagrams over states, with equal parts shared, in which a table is put together.
//!
//! Each transition is a diagram that decides some neighbourhoods and leaves the rest open. Laying
//! earlier ones over later ones gives the whole rule, without ever listing the neighbourhoods.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{StateSet, Tree};

/// A node. Below [`FIRST_NODE`] it is [`OPEN`], or one more than a resulting state.
pub(super) type Id = u32;

const OPEN: Id = 0;
const FIRST_NODE: Id = 257;
/// What finding a node costs beside its entries.
const WORK_PER_NODE: usize = 16;

#[derive(Debug)]
pub(super) struct TooLarge;

pub(super) struct Diagram {
    states: usize,
    /// Each node's child for each state.
    nodes: Vec<Rc<[Id]>>,
    ids: FxHashMap<Rc<[Id]>, Id>,
    overlays: FxHashMap<(Id, Id), Id>,
    /// What may still be done, in entries of nodes that are made or found again.
    work_left: usize,
}

impl Diagram {
    pub fn new(states: usize, work: usize) -> Self {
        Self {
            states,
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            overlays: FxHashMap::default(),
            work_left: work,
        }
    }

    pub fn result(state: u8) -> Id {
        Id::from(state) + 1
    }

    fn children(&self, node: Id) -> Rc<[Id]> {
        self.nodes[(node - FIRST_NODE) as usize].clone()
    }

    fn node(&mut self, children: &[Id]) -> Result<Id, TooLarge> {
        self.work_left =
            self.work_left.checked_sub(children.len() + WORK_PER_NODE).ok_or(TooLarge)?;
        if let Some(&id) = self.ids.get(children) {
            return Ok(id);
        }
        let (id, children) = (FIRST_NODE + self.nodes.len() as Id, Rc::<[Id]>::from(children));
        self.nodes.push(children.clone());
        self.ids.insert(children, id);
        Ok(id)
    }

    /// Goes on to `rest` if the next cell is in `set`.
    pub fn test(&mut self, set: StateSet, rest: Id) -> Result<Id, TooLarge> {
        let children = (0..self.states).map(|state| if set.has(state as u8) { rest } else { OPEN });
        self.node(&children.collect::<Vec<_>>())
    }

    /// Decides as `upper` does, and as `lower` does where that is open.
    fn overlay(&mut self, upper: Id, lower: Id) -> Result<Id, TooLarge> {
        if upper == OPEN {
            return Ok(lower);
        } else if lower == OPEN || upper == lower || upper < FIRST_NODE {
            return Ok(upper);
        } else if let Some(&known) = self.overlays.get(&(upper, lower)) {
            return Ok(known);
        }
        let (above, below) = (self.children(upper), self.children(lower));
        let children = above.iter().zip(&*below).map(|(&upper, &lower)| self.overlay(upper, lower));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let node = self.node(&children)?;
        self.overlays.insert((upper, lower), node);
        Ok(node)
    }

    /// Decides as the first of these that is not open. Halving keeps the diagrams in between small.
    pub fn first_of(&mut self, diagrams: &[Id]) -> Result<Id, TooLarge> {
        match diagrams {
            [] => Ok(OPEN),
            [only] => Ok(*only),
            _ => {
                let (early, late) = diagrams.split_at(diagrams.len() / 2);
                let (upper, lower) = (self.first_of(early)?, self.first_of(late)?);
                self.overlay(upper, lower)
            }
        }
    }

    /// Gives `result` if the next cells can be paired with these sets in any way.
    pub fn in_any_order(&mut self, sets: &[StateSet], result: Id) -> Result<Id, TooLarge> {
        let mut known = vec![None; 1 << sets.len()];
        known[0] = Some(result);
        self.pair_with(sets, known.len() - 1, &mut known)
    }

    /// The diagram for the sets that are `unused`, as bits. `known` holds those made so far.
    fn pair_with(
        &mut self,
        sets: &[StateSet],
        unused: usize,
        known: &mut [Option<Id>],
    ) -> Result<Id, TooLarge> {
        if let Some(diagram) = known[unused] {
            return Ok(diagram);
        }
        let (mut whole, is_unused) = (OPEN, |index: &usize| unused >> index & 1 == 1);
        for index in (0..sets.len()).filter(is_unused) {
            // Of equal sets it is enough to try the first.
            if !(0..index).filter(is_unused).any(|earlier| sets[earlier] == sets[index]) {
                let rest = self.pair_with(sets, unused & !(1 << index), known)?;
                let way = self.test(sets[index], rest)?;
                whole = self.overlay(whole, way)?;
            }
        }
        known[unused] = Some(whole);
        Ok(whole)
    }

    /// The tree of a diagram that leaves nothing open.
    pub fn flatten(&self, root: Id) -> Tree {
        let mut entries = Vec::new();
        let root = self.write(root, &mut entries, &mut FxHashMap::default());
        Tree { entries, root }
    }

    fn write(&self, node: Id, entries: &mut Vec<u32>, written: &mut FxHashMap<Id, u32>) -> u32 {
        if node < FIRST_NODE {
            return node - 1;
        } else if let Some(&start) = written.get(&node) {
            return start;
        }
        let own: Vec<u32> =
            self.children(node).iter().map(|&it| self.write(it, entries, written)).collect();
        let start = entries.len() as u32;
        entries.extend(own);
        written.insert(node, start);
        start
    }
}

/// A rule that is written as a function. Many states of a neighbour have the same *role* for a cell,
/// so there are far fewer cases to work out than there are neighbourhoods.
pub(super) trait RuleByRoles {
    type Role: Copy + PartialEq;

    fn role(&self, cell: u8, neighbour: usize, state: u8) -> Self::Role;

    fn next(&self, cell: u8, neighbours: &[Self::Role]) -> u8;

    /// The tree that asks about the cell, and then about each neighbour.
    fn tree(&self, states: usize, neighbours: usize) -> Tree
    where
        Self: Sized,
    {
        let mut diagram = Diagram::new(states, usize::MAX);
        let by_cell =
            (0..states).map(|cell| diagram.by_roles(self, cell as u8, neighbours, &mut Vec::new()));
        let root =
            by_cell.collect::<Result<Vec<_>, _>>().and_then(|children| diagram.node(&children));
        diagram.flatten(root.expect("nothing limits this work"))
    }
}

impl Diagram {
    /// The diagram for a cell whose first neighbours have these `roles`.
    fn by_roles<R: RuleByRoles>(
        &mut self,
        rule: &R,
        cell: u8,
        neighbours: usize,
        roles: &mut Vec<R::Role>,
    ) -> Result<Id, TooLarge> {
        if roles.len() == neighbours {
            return Ok(Self::result(rule.next(cell, roles)));
        }
        let (mut known, mut children) = (Vec::new(), Vec::with_capacity(self.states));
        for state in 0..self.states {
            let role = rule.role(cell, roles.len(), state as u8);
            let index = known.iter().position(|&(other, _)| other == role).unwrap_or(known.len());
            if index == known.len() {
                roles.push(role);
                known.push((role, self.by_roles(rule, cell, neighbours, roles)?));
                roles.pop();
            }
            children.push(known[index].1);
        }
        self.node(&children)
    }
}

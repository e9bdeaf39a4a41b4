//! Finding or adding the node that has given children, and the leaf that has given cells.

use std::ops::Range;

use super::store::{EMPTY, Id, LEAF_FLAG, Store, key_of};

/// One thread's way of adding to a store, with the positions that it has claimed.
pub(crate) struct Inserter<'a, const WORDS: usize> {
    pub store: &'a Store<WORDS>,
    nodes: Range<u32>,
    leaves: Range<u32>,
}

impl<'a, const WORDS: usize> Inserter<'a, WORDS> {
    pub fn new(store: &'a Store<WORDS>) -> Self {
        Self { store, nodes: 0..0, leaves: 0..0 }
    }

    /// The node for each set of children.
    #[inline(never)]
    pub fn join_all(&mut self, sets: &[[Id; 4]], ids: &mut [Id]) {
        self.store.nodes.intern_all(sets.iter().copied().map(key_of), &mut self.nodes, ids);
    }

    pub fn join(&mut self, children: [Id; 4]) -> Id {
        let mut id = [EMPTY];
        self.join_all(&[children], &mut id);
        id[0]
    }

    /// The leaf for each of these.
    #[inline(always)]
    pub fn leaves(&mut self, cells: &[[u64; WORDS]], ids: &mut [Id]) {
        self.store.leaves.intern_all(cells.iter().copied(), &mut self.leaves, ids);
        for id in ids[..cells.len()].iter_mut().filter(|id| **id != EMPTY) {
            *id |= LEAF_FLAG;
        }
    }

    /// A node twice as wide, with this one in its middle.
    pub fn surround(&mut self, node: Id) -> Id {
        let quarters = std::array::from_fn(|index| {
            let mut children = [EMPTY; 4];
            children[3 - index] = self.store.children(node)[index];
            self.join(children)
        });
        self.join(quarters)
    }
}

impl<const WORDS: usize> Drop for Inserter<'_, WORDS> {
    fn drop(&mut self) {
        self.store.nodes.release(&self.nodes);
        self.store.leaves.release(&self.leaves);
    }
}

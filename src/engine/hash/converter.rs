//! Converts between the engine's nodes and the shared [`Cells`] tree.
//!
//! It remembers which node is which. So showing a new generation costs only the nodes that are
//! new, and loading an edited pattern costs only the path to the edit.

use rustc_hash::FxHashMap;

use super::inserter::Inserter;
use super::store::{EMPTY, Id, LEAF_SIDE, Store, cut_leaf};
use crate::engine::{Halt, Watch};
use crate::pattern::{Cells, Node, block};

/// The memory for one node's entries in both maps, with their spare room.
const ENTRY_BYTES: usize = 72;

#[derive(Default)]
pub(super) struct TreeConverter {
    nodes: FxHashMap<Id, Node>,
    /// The reverse of `nodes`, keyed by [`Node::identity`]. `nodes` keeps each of them alive, so no
    /// key can come to mean another node.
    ids: FxHashMap<usize, Id>,
    bytes: usize,
    /// What one whole pattern took, the last time that the converter started from nothing.
    fresh_bytes: usize,
}

impl TreeConverter {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds the cells to the store, and returns their root.
    pub fn import(&mut self, cells: &Cells, store: &mut Store) -> Result<Id, Halt> {
        self.import_node(cells.root(), store, &mut FxHashMap::default())
    }

    /// `seen` holds the ids of nodes that duplicate one in `self.nodes`. They are not kept alive,
    /// so they can be remembered only for this import.
    fn import_node(
        &mut self,
        node: &Node,
        store: &mut Store,
        seen: &mut FxHashMap<usize, Id>,
    ) -> Result<Id, Halt> {
        if let Some(&id) = self.ids.get(&node.identity()).or_else(|| seen.get(&node.identity())) {
            return Ok(id);
        }
        let mut children = [EMPTY; 4];
        match node {
            Node::Empty => return Ok(EMPTY),
            Node::Branch(_) => {
                for (child, node) in children.iter_mut().zip(node.children()) {
                    *child = self.import_node(node, store, seen)?;
                }
            }
            Node::Leaf(_) => {
                let quarter = |index: usize| {
                    cut_leaf(&node.rows()[index / 2 * LEAF_SIDE..], index % 2 * LEAF_SIDE)
                };
                store.make_room(1, self.bytes, Watch::default())?;
                Inserter::new(store).leaves(&[0, 1, 2, 3].map(quarter), &mut children);
            }
        }
        store.make_room(1, self.bytes, Watch::default())?;
        let id = Inserter::new(store).join(children);
        if self.nodes.contains_key(&id) {
            seen.insert(node.identity(), id);
        } else {
            self.remember(id, node);
        }
        Ok(id)
    }

    /// The cells under `root`. It first forgets all its nodes if those of past generations have
    /// outgrown `spare_bytes`.
    pub fn export(&mut self, root: Id, level: u32, store: &Store, spare_bytes: usize) -> Cells {
        if self.bytes > self.fresh_bytes + spare_bytes.min(4 * self.fresh_bytes + (16 << 20)) {
            *self = Self::default();
        }
        let cells = Cells::from_root(self.export_node(root, level, store), level);
        if self.fresh_bytes == 0 {
            self.fresh_bytes = self.bytes;
        }
        cells
    }

    fn export_node(&mut self, id: Id, level: u32, store: &Store) -> Node {
        if id == EMPTY {
            return Node::Empty;
        }
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = if level == block::LEVEL {
            let mut rows = block::EMPTY;
            store.unpack(store.children(id), &mut rows);
            Node::leaf(rows)
        } else {
            Node::branch(
                store.children(id).map(|child| self.export_node(child, level - 1, store)),
                level,
            )
        };
        self.remember(id, &node);
        node
    }

    fn remember(&mut self, id: Id, node: &Node) {
        self.bytes += ENTRY_BYTES
            + if matches!(node, Node::Leaf(_)) { Node::LEAF_BYTES } else { Node::BRANCH_BYTES };
        self.ids.insert(node.identity(), id);
        self.nodes.insert(id, node.clone());
    }
}

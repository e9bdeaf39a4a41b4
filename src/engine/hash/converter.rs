//! Converts between the engine's nodes and the shared trees of a [`Field`].
//!
//! It remembers which node is which. So showing a new generation costs only the nodes that are
//! new, and loading an edited pattern costs only the path to the edit.

use rustc_hash::FxHashMap;

use super::inserter::Inserter;
use super::leaves::Leaves;
use super::store::{EMPTY, Id, Store};
use crate::pattern::{Cells, Field, Node, Stack, block};
use crate::work::{CancelToken, Halt};

/// The memory for one node's entries in both maps, with their spare room.
const ENTRY_BYTES: usize = 72;

pub(super) struct TreeConverter<L: Leaves<WORDS>, const WORDS: usize> {
    nodes: FxHashMap<Id, L::Planes>,
    /// The reverse of `nodes`, keyed by address. `nodes` keeps each of them alive, so no key can come
    /// to mean another node.
    ids: FxHashMap<L::Key, Id>,
    bytes: usize,
    /// What one whole pattern took, the last time that the converter started from nothing.
    fresh_bytes: usize,
}

impl<L: Leaves<WORDS>, const WORDS: usize> TreeConverter<L, WORDS> {
    pub fn new() -> Self {
        Self { nodes: FxHashMap::default(), ids: FxHashMap::default(), bytes: 0, fresh_bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds the cells to the store, and returns their root and its level.
    pub fn import(
        &mut self,
        cells: &Field,
        kernel: &L,
        store: &mut Store<WORDS>,
    ) -> Result<(Id, u32), Halt> {
        let (roots, level) = cells.roots();
        Ok((
            self.import_node(Stack::of(&roots), level, kernel, store, &mut FxHashMap::default())?,
            level,
        ))
    }

    /// `seen` holds the ids of nodes that duplicate one in `self.nodes`. They are not kept alive,
    /// so they can be remembered only for this import.
    fn import_node(
        &mut self,
        stack: Stack,
        level: u32,
        kernel: &L,
        store: &mut Store<WORDS>,
        seen: &mut FxHashMap<L::Key, Id>,
    ) -> Result<Id, Halt> {
        if stack.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.ids.get(&L::key(stack)).or_else(|| seen.get(&L::key(stack))) {
            return Ok(id);
        }
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate().filter(|_| level > block::LEVEL) {
            *child = self.import_node(stack.quarter(index), level - 1, kernel, store, seen)?;
        }
        store.make_room(1, self.bytes, &CancelToken::new())?;
        let inserter = &mut Inserter::new(store);
        let id = if level > block::LEVEL {
            inserter.join(children)
        } else {
            kernel.import_block(stack, inserter)
        };
        if self.nodes.contains_key(&id) {
            seen.insert(L::key(stack), id);
        } else {
            self.remember(id, kernel.planes(|plane| stack.nodes()[plane].clone()));
        }
        Ok(id)
    }

    /// The cells under `root`, unless the converter would then hold more than `room` bytes. It
    /// first forgets all its nodes if those of past generations have outgrown `spare_bytes`.
    pub fn export(
        &mut self,
        (root, level): (Id, u32),
        kernel: &L,
        store: &Store<WORDS>,
        spare_bytes: usize,
        room: usize,
    ) -> Option<Field> {
        if self.bytes > self.fresh_bytes + spare_bytes.min(4 * self.fresh_bytes + (16 << 20)) {
            *self = Self::new();
        }
        let roots = self.export_node(root, level, kernel, store, room)?;
        if self.fresh_bytes == 0 {
            self.fresh_bytes = self.bytes;
        }
        let planes = roots.as_ref().iter().map(|root| Cells::from_root(root.clone(), level));
        Some(Field::from_planes(planes))
    }

    fn export_node(
        &mut self,
        id: Id,
        level: u32,
        kernel: &L,
        store: &Store<WORDS>,
        room: usize,
    ) -> Option<L::Planes> {
        if id == EMPTY {
            return Some(kernel.planes(|_| Node::Empty));
        }
        if let Some(planes) = self.nodes.get(&id) {
            return Some(planes.clone());
        }
        let planes = if level == block::LEVEL {
            kernel.export_block(id, store)
        } else {
            let [nw, ne, sw, se] = store.children(id);
            let mut export = |child: Id| self.export_node(child, level - 1, kernel, store, room);
            let quarters = [export(nw)?, export(ne)?, export(sw)?, export(se)?];
            let quarters_in =
                |plane: usize| quarters.each_ref().map(|it| it.as_ref()[plane].clone());
            kernel.planes(|plane| Node::branch(quarters_in(plane), level))
        };
        self.remember(id, planes.clone());
        (self.bytes <= room).then_some(planes)
    }

    fn remember(&mut self, id: Id, planes: L::Planes) {
        self.bytes +=
            planes.as_ref().iter().map(|node| ENTRY_BYTES + node.own_bytes()).sum::<usize>();
        self.ids.insert(L::key(Stack::of(planes.as_ref())), id);
        self.nodes.insert(id, planes);
    }
}

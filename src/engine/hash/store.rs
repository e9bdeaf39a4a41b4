//! The nodes of the quadtree, each stored once.
//!
//! Nodes and leaves are appended to two arrays and named by 32-bit positions. Those made together
//! are mostly used together, so this order is kinder to the cache than a hash table's would be.

use super::index::Index;
use crate::engine::{Halt, arena};

/// A node's position, or a leaf's with [`LEAF_FLAG`] set.
pub(super) type Id = u32;

/// Empty space, of any size.
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF_FLAG: Id = 1 << 31;

/// Leaves are 32 by 32 cells, so that four of them make a column for the kernel.
pub(super) const LEAF_LEVEL: u32 = 5;
pub(super) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// How many nodes and leaves may be added between calls to [`Store::make_room`].
pub(super) const SPARE_NODES: usize = 2048;
pub(super) const SPARE_LEAVES: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Leaf(pub [u32; LEAF_SIDE]);

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// NW, NE, SW and SE.
    pub children: [Id; 4],
    /// The middle half, `2^exponent` generations on.
    pub result: Id,
    /// [`Node::UNKNOWN`] until there is a result.
    pub exponent: u32,
}

impl Node {
    pub const UNKNOWN: u32 = u32::MAX;
}

pub(super) struct Store {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    node_index: Index,
    leaf_index: Index,
    budget: usize,
}

impl Store {
    pub fn new(budget: usize) -> Self {
        Self {
            nodes: vec![Node { children: [EMPTY; 4], result: EMPTY, exponent: Node::UNKNOWN }],
            leaves: vec![Leaf([0; LEAF_SIDE])],
            node_index: Index::new(),
            leaf_index: Index::new(),
            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.leaves[..])
            + self.node_index.bytes()
            + self.leaf_index.bytes()
    }

    /// Provides for the next few additions, if the budget allows beside `other_bytes`.
    pub fn make_room(&mut self, other_bytes: usize) -> Result<(), Halt> {
        let (nodes, leaves) = (self.nodes.len() + SPARE_NODES, self.leaves.len() + SPARE_LEAVES);
        let (node_bytes, leaf_bytes) = (Index::bytes_for(nodes), Index::bytes_for(leaves));
        let needed =
            nodes * size_of::<Node>() + leaves * size_of::<Leaf>() + node_bytes + leaf_bytes;
        if needed + other_bytes > self.budget || nodes.max(leaves) >= (LEAF_FLAG / 2) as usize {
            return Err(Halt::OutOfMemory);
        }
        arena::reserve(&mut self.nodes, SPARE_NODES, self.budget)?;
        arena::reserve(&mut self.leaves, SPARE_LEAVES, self.budget)?;
        if self.node_index.bytes() < node_bytes {
            self.node_index
                .rebuild(node_bytes, self.nodes[1..].iter().map(|node| hash_node(node.children)))?;
        }
        if self.leaf_index.bytes() < leaf_bytes {
            self.leaf_index.rebuild(leaf_bytes, self.leaves[1..].iter().map(hash_leaf))?;
        }
        Ok(())
    }

    /// Drops the indexes, for when items have moved. [`Self::make_room`] builds them again.
    pub fn forget_positions(&mut self) {
        (self.node_index, self.leaf_index) = (Index::new(), Index::new());
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        self.nodes[node as usize].children
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        &self.leaves[(leaf & !LEAF_FLAG) as usize]
    }

    /// The node with these children.
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        self.join_hashed(children, hash_node(children))
    }

    /// Joins several sets of children, waiting for memory once and not once for each.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, sets: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        for (hash, children) in hashes.iter_mut().zip(sets) {
            *hash = hash_node(children);
        }
        for hash in hashes {
            arena::prefetch(&self.nodes, self.node_index.first_guess(hash));
        }
        let mut ids = [EMPTY; N];
        for index in 0..N {
            ids[index] = self.join_hashed(sets[index], hashes[index]);
        }
        ids
    }

    #[inline(always)]
    fn join_hashed(&mut self, children: [Id; 4], hash: u64) -> Id {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        let fresh = self.nodes.len() as Id;
        let id =
            self.node_index.find_or_insert(hash, fresh, |at| self.nodes[at].children == children);
        if id == fresh {
            self.nodes.push(Node { children, result: EMPTY, exponent: Node::UNKNOWN });
        }
        id
    }

    #[inline(always)]
    pub fn intern_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.0.iter().fold(0, |all, row| all | row) == 0 {
            return EMPTY;
        }
        let fresh = self.leaves.len() as Id;
        let id =
            self.leaf_index.find_or_insert(hash_leaf(leaf), fresh, |at| self.leaves[at] == *leaf);
        if id == fresh {
            self.leaves.push(*leaf);
        }
        id | LEAF_FLAG
    }

    /// Writes the 64 rows of the square made of four leaves.
    #[inline(always)]
    pub fn unpack(&self, leaves: [Id; 4], rows: &mut [u64]) {
        for (half, rows) in rows[..2 * LEAF_SIDE].chunks_exact_mut(LEAF_SIDE).enumerate() {
            let (west, east) = (self.leaf(leaves[2 * half]), self.leaf(leaves[2 * half + 1]));
            for (y, row) in rows.iter_mut().enumerate() {
                *row = u64::from(west.0[y]) | u64::from(east.0[y]) << LEAF_SIDE;
            }
        }
    }

    /// The leaf cut from the first 32 of these rows, from column `left` on.
    #[inline(always)]
    pub fn pack(&mut self, rows: &[u64], left: usize) -> Id {
        let mut leaf = Leaf([0; LEAF_SIDE]);
        for (target, row) in leaf.0.iter_mut().zip(&rows[..LEAF_SIDE]) {
            *target = (row >> left) as u32;
        }
        self.intern_leaf(&leaf)
    }

    /// The square in the middle of four nodes, as large as one of them.
    pub fn middle(&mut self, quad: [Id; 4]) -> Id {
        self.join(std::array::from_fn(|index| self.children(quad[index])[3 - index]))
    }

    /// A node twice as wide, with this one in its middle.
    pub fn surround(&mut self, node: Id) -> Id {
        let quarters = std::array::from_fn(|index| {
            let mut children = [EMPTY; 4];
            children[3 - index] = self.children(node)[index];
            self.join(children)
        });
        self.join(quarters)
    }

    /// Whether everything outside the node's middle half is empty.
    pub fn is_hollow(&self, node: Id) -> bool {
        self.children(node).into_iter().enumerate().all(|(index, child)| {
            (0..4).all(|inner| inner == 3 - index || self.children(child)[inner] == EMPTY)
        })
    }
}

/// Multiplies to 128 bits and folds the halves, so that every input bit reaches every output bit.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn hash_node([a, b, c, d]: [u32; 4]) -> u64 {
    mix(u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32)
}

#[inline(always)]
fn hash_leaf(leaf: &Leaf) -> u64 {
    let mut hash = 0u64;
    for &rows in leaf.0.as_chunks::<4>().0 {
        hash = hash.rotate_left(23).wrapping_add(hash_node(rows));
    }
    mix(hash, hash >> 32)
}

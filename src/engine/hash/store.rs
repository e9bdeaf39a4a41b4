//! The nodes and leaves of the quadtree, each stored once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::axis::Axis;
use super::flow::FlowTable;
use super::intern::{InternTable, Internable};
use crate::work::{CancelToken, Halt, Workers};

/// A node's position, or a leaf's with [`LEAF_FLAG`] set.
pub(super) type Id = u32;

/// Empty space, of any size.
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF_FLAG: Id = 1 << 31;

/// How many nodes or leaves one thread may add between calls to [`Store::has_room`].
pub(super) const SPARE: usize = 256;
/// The nodes that it can take to widen the root for a step, and to trim the result.
const ROOT_NODES: usize = 1024;

/// The smallest square, as `WORDS` words. It is not aligned to a cache line, because shrinking an
/// over-aligned array copies it.
pub(super) struct HashLeaf<const WORDS: usize>([AtomicU64; WORDS]);

impl<const WORDS: usize> Default for HashLeaf<WORDS> {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; WORDS])
    }
}

impl<const WORDS: usize> Internable<WORDS> for HashLeaf<WORDS> {
    #[inline(always)]
    fn words(&self) -> &[AtomicU64; WORDS] {
        &self.0
    }
}

/// A square made of four smaller ones, with its remembered result.
#[derive(Default)]
pub(super) struct HashNode {
    children: [AtomicU64; 2],
    memo: AtomicU64,
}

impl Internable<2> for HashNode {
    #[inline(always)]
    fn words(&self) -> &[AtomicU64; 2] {
        &self.children
    }
}

/// What a node remembers: its middle half, `2^exponent` generations on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Memo(u64);

impl Memo {
    pub const UNKNOWN: Self = Self(0);
    /// Some thread is working it out, or was when its step was cut short.
    pub const TAKEN: Self = Self(0xffff_fffe << 32);
    /// A second thread has come to help with it.
    pub const CROWDED: Self = Self(0xffff_ffff << 32);

    #[inline]
    pub fn new(result: Id, exponent: u32) -> Self {
        Self(u64::from(exponent + 1) << 32 | u64::from(result))
    }

    #[inline]
    pub fn result(self) -> Id {
        self.0 as Id
    }

    #[inline]
    pub fn is_for(self, exponent: u32) -> bool {
        (self.0 >> 32) as u32 == exponent + 1
    }

    /// Whether it is [`Self::TAKEN`] or [`Self::CROWDED`].
    #[inline]
    pub fn is_marked(self) -> bool {
        self.0 >= Self::TAKEN.0
    }

    pub fn with_result(self, result: Id) -> Self {
        Self(self.0 >> 32 << 32 | u64::from(result))
    }
}

impl HashNode {
    /// NW, NE, SW and SE.
    #[inline(always)]
    pub fn children(&self) -> [Id; 4] {
        let [north, south] = self.key();
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    pub fn set_children(&self, children: [Id; 4]) {
        self.set_key(&key_of(children));
    }

    #[inline(always)]
    pub fn memo(&self) -> Memo {
        Memo(self.memo.load(Acquire))
    }

    #[inline(always)]
    pub fn remember(&self, memo: Memo) {
        self.memo.store(memo.0, Release);
    }
}

#[inline(always)]
pub(super) fn key_of([nw, ne, sw, se]: [Id; 4]) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

pub(crate) struct Store<const WORDS: usize> {
    pub(super) nodes: InternTable<HashNode, 2>,
    pub(super) leaves: InternTable<HashLeaf<WORDS>, WORDS>,
    /// Present only while streams are being kept apart.
    pub(super) flows: Option<FlowTable>,
    budget: usize,
    workers: Workers,
}

impl<const WORDS: usize> Store<WORDS> {
    pub fn new(budget: usize, workers: Workers) -> Self {
        Self { nodes: InternTable::new(), leaves: InternTable::new(), flows: None, budget, workers }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes() + self.flow_bytes(self.nodes.items.len())
    }

    fn flow_bytes(&self, nodes: usize) -> usize {
        if self.flows.is_some() { nodes * FlowTable::BYTES_PER_NODE } else { 0 }
    }

    fn lengths_for(&self, threads: usize) -> (usize, usize) {
        let spare = threads * SPARE;
        (self.nodes.length_for(spare + ROOT_NODES), self.leaves.length_for(spare))
    }

    pub fn has_room(&self, threads: usize) -> bool {
        let (nodes, leaves) = self.lengths_for(threads);
        self.nodes.has_room(nodes) && self.leaves.has_room(leaves)
    }

    /// Grows the tables for these threads' next additions. Fails if the store and `other_bytes`
    /// together would pass the budget.
    pub fn make_room(
        &mut self,
        threads: usize,
        other_bytes: usize,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        let has_flows = self.flows.as_ref().is_none_or(|it| it.covers(self.nodes.items.len()));
        if self.has_room(threads) && has_flows {
            return Ok(());
        }
        let (nodes, leaves) = self.lengths_for(threads);
        let fits = |&(nodes, leaves): &(usize, usize)| {
            let bytes = InternTable::<HashNode, 2>::bytes_for(nodes)
                + InternTable::<HashLeaf<WORDS>, WORDS>::bytes_for(leaves)
                + self.flow_bytes(nodes);
            bytes + other_bytes <= self.budget && nodes.max(leaves) < (LEAF_FLAG / 2) as usize
        };
        // Grow by half if that fits, or else by an eighth, a 32nd or a 128th.
        let choices = [1, 3, 5, 7]
            .map(|shift| (self.nodes.padded(nodes, shift), self.leaves.padded(leaves, shift)));
        let (nodes, leaves) = choices.into_iter().find(fits).ok_or(Halt::OutOfMemory)?;
        self.nodes.grow(nodes, self.budget, &self.workers, cancel)?;
        self.leaves.grow(leaves, self.budget, &self.workers, cancel)?;
        self.flows.as_mut().map_or(Ok(()), |flows| flows.cover(nodes, self.budget, cancel))
    }

    /// Starts a table of flows, unless it has one for this axis. With no axis, frees it.
    pub fn track_flows(&mut self, axis: Option<Axis>) {
        let known = self.flows.take().filter(|flows| Some(flows.axis) == axis);
        self.flows = known.or_else(|| axis.map(FlowTable::new));
    }

    /// Keeps only this many nodes and leaves. If it is broken off, the same call carries on.
    pub fn truncate(
        &mut self,
        nodes: usize,
        leaves: usize,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        self.nodes.truncate(nodes, cancel)?;
        self.leaves.truncate(leaves, cancel)?;
        self.flows.as_mut().map_or(Ok(()), |flows| flows.truncate(nodes, cancel))
    }

    #[inline(always)]
    pub(super) fn node(&self, id: Id) -> &HashNode {
        &self.nodes.items[id as usize]
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.node(id).children()
    }

    /// The children of the square in the middle of four nodes.
    #[inline(always)]
    pub fn innermost(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        [self.children(nw)[3], self.children(ne)[2], self.children(sw)[1], self.children(se)[0]]
    }

    /// The children of the five half-size squares that straddle four nodes: north, west,
    /// centre, east and south.
    #[inline(always)]
    pub fn straddling(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 5] {
        let (a, b, c, d) =
            (self.children(nw), self.children(ne), self.children(sw), self.children(se));
        [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]
    }

    /// Whether everything outside the node's middle half is empty.
    pub fn is_hollow(&self, node: Id) -> bool {
        self.children(node).into_iter().enumerate().all(|(index, child)| {
            (0..4).all(|inner| inner == 3 - index || self.children(child)[inner] == EMPTY)
        })
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> [u64; WORDS] {
        self.leaves.items[(leaf & !LEAF_FLAG) as usize].key()
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        self.leaves.prefetch(leaf & !LEAF_FLAG);
    }
}

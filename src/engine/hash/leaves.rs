//! Where the recursion ends: the smallest squares, and the kernel that steps four of them.

use super::axis::Axis;
use super::flow::Flow;
use super::inserter::Inserter;
use super::store::{Id, Store};
use crate::pattern::{Node, Stack};

/// A kernel, with the leaves of `WORDS` words that it works on.
pub(crate) trait Leaves<const WORDS: usize>: Send + Sync {
    /// A leaf is `2^LEVEL` cells wide.
    const LEVEL: u32;
    /// What a node of each plane is remembered by. With two states that is one address.
    type Key: Copy + Eq + std::hash::Hash + Send + Sync;
    /// The nodes that stand for one square, in each plane.
    type Planes: Clone + AsRef<[Node]> + Send + Sync;
    /// What each thread needs for stepping.
    type Workspace: Default;

    /// Finds the middle of each square of four leaves, up to half a leaf's side of generations on.
    fn step(
        &self,
        squares: &[[Id; 4]],
        generations: usize,
        inserter: &mut Inserter<WORDS>,
        workspace: &mut Self::Workspace,
        middles: &mut [Id],
    );

    fn key(stack: Stack) -> Self::Key;

    /// Makes one node for each plane.
    fn planes(&self, node: impl FnMut(usize) -> Node) -> Self::Planes;

    /// Adds a block of 64 by 64 cells to the store.
    fn import_block(&self, block: Stack, inserter: &mut Inserter<WORDS>) -> Id;

    fn export_block(&self, block: Id, store: &Store<WORDS>) -> Self::Planes;

    /// The same kernel, if it can tell streams apart.
    fn for_streams(&self) -> Option<&dyn StreamLeaves<WORDS>> {
        None
    }
}

/// What [`streams`](super::streams) needs to know of a square of four leaves.
pub(crate) trait StreamLeaves<const WORDS: usize> {
    /// Steps each pair of layers together, by half a leaf's side of generations, and sorts the
    /// cells of its middle into two layers again: the rest, and those that are moving forward.
    fn step_layers(
        &self,
        axis: Axis,
        squares: &[[Id; 2]],
        inserter: &mut Inserter<WORDS>,
        middles: &mut [[Id; 2]],
    );

    fn flow(&self, axis: Axis, square: Id, store: &Store<WORDS>) -> Flow;

    fn traffic(&self, leaves: [Id; 4], store: &Store<WORDS>) -> Traffic;
}

/// A count of cells, and of those among them that are moving.
pub(crate) struct Traffic {
    pub cells: u64,
    /// Forward and backward, along each of [`Axis::ALL`].
    pub moving: [[u64; 2]; 4],
}

//! Where the recursion ends: the smallest squares, and the kernel that steps four of them.

use super::inserter::Inserter;
use super::store::{Id, Store};
use crate::pattern::Node;
use crate::pattern::Stack;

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
}

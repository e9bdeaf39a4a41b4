//! Two-state leaves: 32 by 32 cells, so that four of them make a column for the SIMD kernel.

use fearless_simd::dispatch;

use super::inserter::Inserter;
use super::leaves::{Leaves, StreamLeaves};
use super::store::{EMPTY, Id, Store};
use crate::engine::kernel::{Kernel, SLACK, Scratch};
use crate::pattern::{Node, Stack, block};

pub(super) const SIDE: usize = 32;
/// Word `i` holds row `i` in its low half and row `i + 16` in its high half.
pub(super) const WORDS: usize = SIDE / 2;
/// The middle of a square is this far from its edge, and so can be known this many generations on.
pub(super) const MARGIN: usize = SIDE / 2;

#[repr(align(64))]
pub(super) struct Column(pub [u64; 2 * SIDE + SLACK]);

pub(crate) struct Workspace {
    column: Column,
    scratch: Scratch,
    stepped: Vec<[u64; WORDS]>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self { column: Column([0; _]), scratch: Scratch::default(), stepped: Vec::new() }
    }
}

impl Leaves<WORDS> for Kernel {
    const LEVEL: u32 = SIDE.ilog2();
    type Key = usize;
    type Planes = [Node; 1];
    type Workspace = Workspace;

    #[inline(never)]
    fn step(
        &self,
        squares: &[[Id; 4]],
        generations: usize,
        inserter: &mut Inserter<WORDS>,
        Workspace { column, scratch, stepped }: &mut Workspace,
        middles: &mut [Id],
    ) {
        stepped.clear();
        dispatch!(self.simd, _simd => {
            for &leaves in squares {
                unpack(inserter.store, leaves, &mut column.0);
                let rows = &mut column.0[MARGIN - generations..];
                Kernel::step(self, rows, SIDE + 2 * generations, 0..generations, scratch);
                stepped.push(cut_leaf(rows, MARGIN));
            }
            inserter.leaves(stepped, middles);
        });
    }

    fn key(stack: Stack) -> usize {
        stack.identity()[0]
    }

    fn planes(&self, mut node: impl FnMut(usize) -> Node) -> [Node; 1] {
        [node(0)]
    }

    fn import_block(&self, block: Stack, inserter: &mut Inserter<WORDS>) -> Id {
        let (rows, mut children) = (block.blocks().0[0], [EMPTY; 4]);
        let quarter = |index: usize| cut_leaf(&rows[index / 2 * SIDE..], index % 2 * SIDE);
        inserter.leaves(&[0, 1, 2, 3].map(quarter), &mut children);
        inserter.join(children)
    }

    fn export_block(&self, block: Id, store: &Store<WORDS>) -> [Node; 1] {
        let mut rows = block::EMPTY;
        unpack(store, store.children(block), &mut rows);
        [Node::leaf(rows)]
    }

    fn for_streams(&self) -> Option<&dyn StreamLeaves<WORDS>> {
        Some(self)
    }
}

/// The leaf in the first 32 of these rows, from column `left` on.
#[inline(always)]
pub(super) fn cut_leaf(rows: &[u64], left: usize) -> [u64; WORDS] {
    let (rows, mut bits) = (&rows[..SIDE], [0; WORDS]);
    for (y, word) in bits.iter_mut().enumerate() {
        *word = u64::from((rows[y] >> left) as u32) | rows[y + WORDS] >> left << 32;
    }
    bits
}

/// Writes the 64 rows of the square made of four leaves.
#[inline(always)]
pub(super) fn unpack(store: &Store<WORDS>, leaves: [Id; 4], rows: &mut [u64]) {
    const LOW: u64 = u32::MAX as u64;
    for (half, rows) in rows[..2 * SIDE].chunks_exact_mut(SIDE).enumerate() {
        let (west, east) = (store.leaf(leaves[2 * half]), store.leaf(leaves[2 * half + 1]));
        for y in 0..WORDS {
            rows[y] = west[y] & LOW | east[y] << 32;
            rows[y + WORDS] = west[y] >> 32 | east[y] & !LOW;
        }
    }
}

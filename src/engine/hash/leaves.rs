//! Where the recursion ends: squares of four leaves, stepped by the SIMD kernel.

use fearless_simd::dispatch;

use super::inserter::Inserter;
use super::store::{Id, LEAF_SIDE, LeafBits, Store, cut_leaf};
use crate::engine::kernel::{Kernel, SLACK, Scratch};

/// The middle of a square is this far from its edge, and so can be known this many generations on.
const MARGIN: usize = LEAF_SIDE / 2;

#[repr(align(64))]
struct Column([u64; 2 * LEAF_SIDE + SLACK]);

pub(super) struct LeafStepper<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    column: Column,
    scratch: Scratch,
    stepped: Vec<LeafBits>,
}

impl<'a> LeafStepper<'a> {
    pub fn new(store: &'a Store, kernel: &'a Kernel) -> Self {
        let (column, scratch) = (Column([0; _]), Scratch::default());
        Self { store, kernel, column, scratch, stepped: Vec::new() }
    }

    /// Finds the middle of each square, up to 16 generations on.
    #[inline(never)]
    pub fn step(
        &mut self,
        squares: &[[Id; 4]],
        generations: usize,
        inserter: &mut Inserter,
        middles: &mut [Id],
    ) {
        let Self { store, kernel, column, scratch, stepped } = self;
        squares.as_flattened().iter().for_each(|&leaf| store.prefetch_leaf(leaf));
        stepped.clear();
        dispatch!(kernel.simd, simd => {
            for &leaves in squares {
                store.unpack(leaves, &mut column.0);
                let rows = &mut column.0[MARGIN - generations..];
                for remaining in (0..generations).rev() {
                    kernel.step(simd, 0, rows, LEAF_SIDE + 2 * remaining, scratch);
                }
                stepped.push(cut_leaf(rows, MARGIN));
            }
            inserter.leaves(stepped, middles);
        });
    }
}

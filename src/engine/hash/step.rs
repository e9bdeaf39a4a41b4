//! HashLife's recursion.
//!
//! Several threads may run it at once, all from the root, and none ever waits. Each marks the
//! large node that it is working on. Another that meets the mark does that node's siblings first,
//! and then, if the node is still not done, goes in to help.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::dispatch;

use super::store::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Maker, Memo, SPARE_LEAVES, Store};
use crate::engine::Watch;
use crate::engine::kernel::{Kernel, SLACK, Scratch};

/// Results to compute between looks at the clock and the memory. Each adds at most four leaves.
const RESULTS_PER_CHECK: usize = SPARE_LEAVES / 5;

/// A smaller node is done before another thread could make use of a mark on it.
const SMALLEST_MARKED: u32 = LEAF_LEVEL + 3;

/// One attempt at a step of `2^exponent` generations.
pub(super) struct Attempt<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub exponent: u32,
    pub watch: Watch<'a>,
    pub threads: usize,
    /// Each thread gives up after this many results.
    pub allowance: usize,
    /// Set by the first thread to finish or to give up.
    pub is_over: AtomicBool,
}

impl Attempt<'_> {
    /// The root's result, or else the nodes whose results the next attempt will want.
    pub fn run(&self, root: Id, level: u32) -> Result<Id, Vec<Id>> {
        let mut walker = Walker {
            attempt: self,
            store: self.store,
            maker: self.store.maker(),
            exponent: self.exponent,
            computed: 0,
            unfinished: Vec::new(),
            column: Column([0; _]),
            scratch: Scratch::default(),
        };
        let result = walker.results([root], level);
        self.is_over.store(true, Ordering::Relaxed);
        result.map(|[middle]| middle).ok_or(walker.unfinished)
    }
}

#[repr(align(64))]
struct Column([u64; 2 * LEAF_SIDE + SLACK]);

/// One thread's part in an attempt.
struct Walker<'a> {
    attempt: &'a Attempt<'a>,
    store: &'a Store,
    maker: Maker<'a>,
    exponent: u32,
    computed: usize,
    unfinished: Vec<Id>,
    column: Column,
    scratch: Scratch,
}

impl Walker<'_> {
    /// The middle half of each node after the step, or after as much of it as their size allows.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Option<[Id; N]> {
        let exponent = self.exponent.min(level - 2);
        let (mut results, mut missing) = ([EMPTY; N], 0u32);
        for index in 0..N {
            let memo = self.store.node(nodes[index]).memo();
            results[index] = memo.result();
            missing |= u32::from(!memo.is_for(exponent) & (nodes[index] != EMPTY)) << index;
        }
        let mut put_off = 0;
        while missing != 0 {
            let index = if missing == put_off { missing } else { missing & !put_off }
                .trailing_zeros() as usize
                % N;
            let (bit, memo) = (1 << index, self.store.node(nodes[index]).memo());
            if memo == Memo::PENDING && put_off & bit == 0 {
                put_off |= bit;
                continue;
            }
            let result = if memo.is_for(exponent) {
                Some(memo.result())
            } else {
                self.compute(nodes[index], level)
            };
            let Some(result) = result else {
                self.unfinished.extend(nodes);
                return None;
            };
            (results[index], missing, put_off) = (result, missing & !bit, put_off & !bit);
        }
        Some(results)
    }

    fn compute(&mut self, id: Id, level: u32) -> Option<Id> {
        let (node, exponent) = (self.store.node(id), self.exponent.min(level - 2));
        if level >= SMALLEST_MARKED {
            node.remember(Memo::PENDING);
        }
        let result = if level == LEAF_LEVEL + 1 {
            self.step_leaves(node.children(), 1 << exponent)
        } else {
            self.step_nodes(node.children(), level)?
        };
        node.remember(Memo::new(result, exponent));
        // Checking after the work and not before it means that every attempt makes progress.
        self.computed += 1;
        (!self.computed.is_multiple_of(RESULTS_PER_CHECK) || self.may_go_on()).then_some(result)
    }

    #[cold]
    fn may_go_on(&self) -> bool {
        let Attempt { watch, threads, allowance, is_over, .. } = self.attempt;
        self.computed < *allowance
            && !is_over.load(Ordering::Relaxed)
            && self.store.has_room(*threads)
            && watch.check().is_ok()
    }

    /// Nine overlapping half-size squares go half the way; four made of their results go the rest.
    #[inline(always)]
    fn step_nodes(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Option<Id> {
        let store = self.store;
        let (a, b, c, d) =
            (store.children(nw), store.children(ne), store.children(sw), store.children(se));
        let [north, west, centre, east, south] = self.maker.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let r = self.results(nine, level - 1)?;
        let quads = [
            [r[0], r[1], r[3], r[4]],
            [r[1], r[2], r[4], r[5]],
            [r[3], r[4], r[6], r[7]],
            [r[4], r[5], r[7], r[8]],
        ];
        let quarters = if self.exponent >= level - 2 {
            let four = self.maker.join_all(quads);
            let Some(quarters) = self.results(four, level - 1) else {
                self.unfinished.extend(nine);
                return None;
            };
            quarters
        } else {
            // The nine have gone the whole way already.
            self.middles(quads, level - 2)
        };
        Some(self.maker.join(quarters))
    }

    #[inline(never)]
    fn middles(&mut self, quads: [[Id; 4]; 4], level: u32) -> [Id; 4] {
        if level == LEAF_LEVEL {
            return quads.map(|quad| self.step_leaves(quad, 0));
        }
        self.maker.join_all(quads.map(|quad| self.store.innermost(quad)))
    }

    /// The middle of four leaves, up to 16 generations on.
    #[inline(never)]
    fn step_leaves(&mut self, leaves: [Id; 4], generations: usize) -> Id {
        const MARGIN: usize = LEAF_SIDE / 2;
        let kernel = self.attempt.kernel;
        dispatch!(kernel.simd, simd => {
            self.store.unpack(leaves, &mut self.column.0);
            let rows = &mut self.column.0[MARGIN - generations..];
            for remaining in (0..generations).rev() {
                kernel.step(simd, 0, rows, LEAF_SIDE + 2 * remaining, &mut self.scratch);
            }
            self.maker.pack(rows, MARGIN)
        })
    }
}

//! HashLife's recursion.

use fearless_simd::dispatch;

use super::store::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, SPARE_LEAVES, Store};
use crate::engine::kernel::{Kernel, SLACK, Scratch};
use crate::engine::{Halt, Watch};

/// Results to compute between looks at the clock and the memory. Each adds at most four leaves.
const RESULTS_PER_CHECK: usize = SPARE_LEAVES / 8;

#[repr(align(64))]
struct Column([u64; 2 * LEAF_SIDE + SLACK]);

/// One attempt at a step of `2^exponent` generations.
pub(super) struct Step<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    exponent: u32,
    watch: Watch<'a>,
    other_bytes: usize,
    until_check: usize,
    /// After a halt: why, and the nodes whose results the next attempt will want.
    halt: Halt,
    unfinished: Vec<Id>,
    column: Column,
    scratch: Scratch,
}

impl<'a> Step<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        exponent: u32,
        watch: Watch<'a>,
        other_bytes: usize,
    ) -> Self {
        Self {
            store,
            kernel,
            exponent,
            watch,
            other_bytes,
            until_check: 0,
            halt: Halt::Asked,
            unfinished: Vec::new(),
            column: Column([0; _]),
            scratch: Scratch::default(),
        }
    }

    pub fn run(mut self, root: Id, level: u32, unfinished: &mut Vec<Id>) -> Result<Id, Halt> {
        self.store.make_room(self.other_bytes)?;
        self.until_check = RESULTS_PER_CHECK;
        let result = self.results([root], level);
        *unfinished = self.unfinished;
        result.map(|[middle]| middle).ok_or(self.halt)
    }

    /// The middle half of each node after the step, or after as much of it as their size allows.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Option<[Id; N]> {
        let exponent = self.exponent.min(level - 2);
        let mut results = [EMPTY; N];
        for (result, id) in results.iter_mut().zip(nodes) {
            let node = &self.store.nodes[id as usize];
            if node.exponent == exponent || id == EMPTY {
                *result = node.result;
            } else if let Some(computed) = self.compute(id, level) {
                *result = computed;
            } else {
                self.unfinished.extend(nodes);
                return None;
            }
        }
        Some(results)
    }

    fn compute(&mut self, id: Id, level: u32) -> Option<Id> {
        let exponent = self.exponent.min(level - 2);
        let children = self.store.children(id);
        let result = if level == LEAF_LEVEL + 1 {
            self.step_leaves(children, 1 << exponent)
        } else {
            self.step_nodes(children, level)?
        };
        let node = &mut self.store.nodes[id as usize];
        (node.result, node.exponent) = (result, exponent);
        // Checking after the work and not before it means that every attempt makes progress.
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check()?;
        }
        Some(result)
    }

    #[cold]
    fn check(&mut self) -> Option<()> {
        self.until_check = RESULTS_PER_CHECK;
        let outcome = self.watch.check().and_then(|()| self.store.make_room(self.other_bytes));
        outcome.map_err(|halt| self.halt = halt).ok()
    }

    /// Nine overlapping half-size squares go half the way; four made of their results go the rest.
    #[inline(always)]
    fn step_nodes(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Option<Id> {
        let store = &mut *self.store;
        let (a, b, c, d) =
            (store.children(nw), store.children(ne), store.children(sw), store.children(se));
        let [north, west, centre, east, south] = store.join_all([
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
            let four = self.store.join_all(quads);
            let Some(quarters) = self.results(four, level - 1) else {
                self.unfinished.extend(nine);
                return None;
            };
            quarters
        } else {
            // The nine have gone the whole way already.
            self.middles(quads, level - 2)
        };
        Some(self.store.join(quarters))
    }

    #[inline(never)]
    fn middles(&mut self, quads: [[Id; 4]; 4], level: u32) -> [Id; 4] {
        if level == LEAF_LEVEL {
            return quads.map(|quad| self.step_leaves(quad, 0));
        }
        let inner = |quad: [Id; 4]| {
            std::array::from_fn(|index| self.store.children(quad[index])[3 - index])
        };
        let sets = quads.map(inner);
        self.store.join_all(sets)
    }

    /// The middle of four leaves, up to 16 generations on.
    #[inline(never)]
    fn step_leaves(&mut self, leaves: [Id; 4], generations: usize) -> Id {
        const MARGIN: usize = LEAF_SIDE / 2;
        dispatch!(self.kernel.simd, simd => {
            self.store.unpack(leaves, &mut self.column.0);
            let rows = &mut self.column.0[MARGIN - generations..];
            for remaining in (0..generations).rev() {
                self.kernel.step(simd, 0, rows, LEAF_SIDE + 2 * remaining, &mut self.scratch);
            }
            self.store.pack(rows, MARGIN)
        })
    }
}

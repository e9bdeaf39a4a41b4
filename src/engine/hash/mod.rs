//! The HashLife engine, after Bill Gosper's algorithm.
//!
//! The plane is a quadtree in which equal squares are one and the same node. A square of side
//! `2^k` determines its own middle half `2^(k-2)` generations on, and each node remembers that
//! result. So whatever repeats, in space or in time, is computed once.
//!
//! - [`store`] keeps the nodes, and finds the one with given children.
//! - [`step`] is the recursion. It ends at 64 by 64 squares, which go to the SIMD kernel.
//! - [`collect`] frees nodes when memory is short.
//! - [`mirror`] converts to and from [`Cells`].

mod collect;
mod index;
mod mirror;
mod step;
mod store;

use std::sync::Arc;

use super::kernel::Kernel;
use super::{Halt, Watch};
use crate::geometry::COORDINATE_LIMIT;
use crate::pattern::Cells;
use collect::Keep;
use mirror::Mirror;
use step::Step;
use store::{EMPTY, Id, Store};

/// The smallest root: its grandchildren must still be nodes.
const MIN_LEVEL: u32 = store::LEAF_LEVEL + 3;
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 1;

pub(crate) struct HashEngine {
    store: Store,
    mirror: Mirror,
    kernel: Arc<Kernel>,
    root: Id,
    level: u32,
    budget: usize,
}

impl HashEngine {
    pub fn new(kernel: Arc<Kernel>, budget: usize) -> Self {
        Self {
            store: Store::new(budget),
            mirror: Mirror::default(),
            kernel,
            root: EMPTY,
            level: MIN_LEVEL,
            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.mirror.bytes()
    }

    /// Replaces the cells, and keeps all that has been learnt.
    pub fn load(&mut self, cells: &Cells) -> Result<(), Halt> {
        self.root = match self.mirror.import(cells, &mut self.store) {
            Ok(root) => root,
            Err(_) => {
                *self = Self::new(self.kernel.clone(), self.budget);
                self.mirror.import(cells, &mut self.store)?
            }
        };
        self.level = cells.level();
        Ok(())
    }

    /// The cells. Only the parts that changed since the last call cost anything.
    pub fn cells(&mut self) -> Cells {
        // The copy may be as large as the live nodes, which take under half of the budget.
        if self.bytes() > self.budget / 2 {
            self.collect(&mut []);
        }
        self.mirror.export(self.root, self.level, &self.store, self.budget / 8)
    }

    /// Advances `2^exponent` generations, or none at all.
    ///
    /// A step that is cut short keeps its partial results, so asking again carries on from there.
    pub fn step(&mut self, exponent: u32, watch: Watch) -> Result<(), Halt> {
        loop {
            let mut unfinished = Vec::new();
            match self.try_step(exponent, watch, &mut unfinished) {
                Err(Halt::OutOfMemory) if self.collect(&mut unfinished) => {}
                outcome => return outcome,
            }
        }
    }

    fn try_step(
        &mut self,
        exponent: u32,
        watch: Watch,
        unfinished: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        self.store.make_room(self.mirror.bytes())?;
        // The result is the root's middle half, which must hold all that the cells can reach.
        let padded_level = (self.level + 2).max(exponent + 3).max(MIN_LEVEL);
        let padded =
            (self.level..padded_level).fold(self.root, |root, _| self.store.surround(root));
        let step = Step::new(&mut self.store, &self.kernel, exponent, watch, self.mirror.bytes());
        let (mut root, mut level) = (step.run(padded, padded_level, unfinished)?, padded_level - 1);
        while level >= MIN_LEVEL && self.store.is_hollow(root) {
            (root, level) = (self.store.middle(self.store.children(root)), level - 1);
        }
        if level > MAX_LEVEL {
            return Err(Halt::OutOfRange);
        }
        (self.root, self.level) = (root, level);
        Ok(())
    }

    /// Frees what it can, and says whether that leaves enough room to go on.
    fn collect(&mut self, unfinished: &mut [Id]) -> bool {
        self.mirror = Mirror::default();
        [Keep::AllResults, Keep::RootResults].into_iter().any(|keep| {
            collect::collect(&mut self.store, &mut self.root, unfinished, keep);
            super::arena::release_freed_memory();
            self.store.bytes() < self.budget / 20 * 9
        })
    }
}

//! The HashLife engine, after Bill Gosper's algorithm.
//!
//! The plane is a quadtree in which equal squares are one and the same node. A square of side
//! `2^k` determines its own middle half `2^(k-2)` generations on, and each node remembers that
//! result. So whatever repeats, in space or in time, is computed once.
//!
//! - [`store`] keeps the nodes, and [`inserter`] finds or adds the one with given children.
//! - [`step`] is the recursion. It ends at squares of four [`leaves`], which a kernel steps.
//! - [`attempt`] says when the recursion must unwind.
//! - [`collect`] frees nodes when memory is short.
//! - [`converter`] converts to and from a [`Field`].

mod attempt;
mod bit_leaves;
mod byte_leaves;
mod collect;
mod converter;
mod index;
mod inserter;
mod intern;
mod leaves;
mod step;
mod store;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::prelude::*;

use super::kernel::Kernel;
use super::states::StateKernel;
use super::{Halt, Watch, Workers};
use crate::geometry::COORDINATE_LIMIT;
use crate::pattern::Field;
use attempt::Attempt;
use collect::Keep;
use converter::TreeConverter;
use inserter::Inserter;
use leaves::Leaves;
use store::{EMPTY, Id, Store};

/// The level of the smallest root that is stepped. Its grandchildren must be nodes, not leaves.
const MIN_LEVEL: u32 = 8;
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 1;

/// A step computes this many results on one thread before others join in, because a shorter step
/// would be over before they had started.
const SOLO_RESULTS: usize = 1024;
/// The most threads on one step. More would mostly repeat each other's work.
const MAX_THREADS: usize = 4;
/// The budget needed for each thread, since each reserves room in the store.
const BYTES_PER_THREAD: usize = 2 << 20;

pub(crate) type BitHashEngine = HashEngine<Kernel, { bit_leaves::WORDS }>;
pub(crate) type ByteHashEngine = HashEngine<StateKernel, { byte_leaves::WORDS }>;

pub(crate) struct HashEngine<L: Leaves<WORDS>, const WORDS: usize> {
    store: Store<WORDS>,
    converter: TreeConverter<L, WORDS>,
    kernel: Arc<L>,
    workers: Workers,
    root: Id,
    level: u32,
    budget: usize,
}

impl<L: Leaves<WORDS>, const WORDS: usize> HashEngine<L, WORDS> {
    pub fn new(kernel: Arc<L>, workers: Workers, budget: usize) -> Self {
        Self {
            store: Store::new(budget, workers.clone()),
            converter: TreeConverter::new(),
            kernel,
            workers,
            root: EMPTY,
            level: MIN_LEVEL,
            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.converter.bytes()
    }

    /// Replaces the cells. Remembered results are kept, unless the new cells do not fit beside
    /// them.
    pub fn load(&mut self, cells: &Field) -> Result<(), Halt> {
        (self.root, self.level) = match self.converter.import(cells, &self.kernel, &mut self.store)
        {
            Ok(root) => root,
            Err(_) => {
                *self = Self::new(self.kernel.clone(), self.workers.clone(), self.budget);
                self.converter.import(cells, &self.kernel, &mut self.store)?
            }
        };
        Ok(())
    }

    /// The cells. Only the parts that changed since the last call cost anything.
    pub fn cells(&mut self) -> Field {
        // The copy may be as large as the live nodes, which take under half of the budget.
        if self.bytes() > self.budget / 2 {
            self.collect(&mut []);
        }
        self.converter.export((self.root, self.level), &self.kernel, &self.store, self.budget / 8)
    }

    /// Advances `2^exponent` generations, or none at all.
    ///
    /// A step that is cut short keeps its partial results, so asking again carries on from there.
    pub fn step(&mut self, exponent: u32, watch: Watch) -> Result<(), Halt> {
        let mut unlimited = usize::MAX;
        self.step_within(exponent, watch, &mut unlimited)
    }

    /// [`step`](Self::step), which also subtracts the results that it computes from
    /// `results_left`, and stops with [`Halt::Asked`] when none are left.
    pub fn step_within(
        &mut self,
        exponent: u32,
        watch: Watch,
        results_left: &mut usize,
    ) -> Result<(), Halt> {
        let (mut unfinished, mut threads) = (Vec::new(), 1);
        // An attempt ends early to let other threads in, to grow the store, or to collect garbage.
        let mut allowance = SOLO_RESULTS;
        loop {
            match self.store.make_room(threads, self.converter.bytes(), watch) {
                Err(Halt::OutOfMemory) if self.collect(&mut unfinished) => {
                    self.store.make_room(threads, 0, watch)
                }
                room => room,
            }?;
            // The result is the root's middle half, which must hold all that the cells can reach.
            let level = (self.level + 2).max(exponent + 3).max(MIN_LEVEL);
            let attempt = Attempt {
                store: &self.store,
                exponent,
                watch,
                threads,
                allowance: allowance.min(*results_left),
                is_over: AtomicBool::new(false),
                results: AtomicUsize::new(0),
            };
            let outcome = self.run(&attempt, level);
            *results_left = results_left.saturating_sub(attempt.results.into_inner());
            match outcome {
                Ok(result) => return self.adopt(result, level - 1),
                Err(_) if *results_left == 0 => return Err(Halt::Asked),
                Err(nodes) => unfinished = nodes,
            }
            watch.check()?;
            allowance = usize::MAX;
            threads =
                self.workers.count().min(MAX_THREADS).min(self.budget / BYTES_PER_THREAD).max(1);
        }
    }

    /// Runs an attempt on all its threads, with the root padded to `level`. Returns the result, or
    /// else the nodes that were left unfinished.
    fn run(&self, attempt: &Attempt<WORDS>, level: u32) -> Result<Id, Vec<Id>> {
        let root = (self.level..level)
            .fold(self.root, |root, _| Inserter::new(&self.store).surround(root));
        if attempt.threads == 1 {
            return step::run(attempt, &*self.kernel, root, level);
        }
        let outcomes: Vec<_> = self.workers.enter(|| {
            (0..attempt.threads)
                .into_par_iter()
                .map(|_| step::run(attempt, &*self.kernel, root, level))
                .collect()
        });
        let result = outcomes.iter().flatten().next().copied();
        result.ok_or_else(|| outcomes.into_iter().filter_map(Result::err).flatten().collect())
    }

    /// Makes a step's result the root, less its rings of empty space.
    fn adopt(&mut self, mut root: Id, mut level: u32) -> Result<(), Halt> {
        while level >= MIN_LEVEL && self.store.is_hollow(root) {
            root = Inserter::new(&self.store).join(self.store.innermost(self.store.children(root)));
            level -= 1;
        }
        if level > MAX_LEVEL {
            return Err(Halt::OutOfRange);
        }
        (self.root, self.level) = (root, level);
        Ok(())
    }

    /// Frees what it can, and says whether that leaves enough room to go on.
    fn collect(&mut self, unfinished: &mut [Id]) -> bool {
        self.converter = TreeConverter::new();
        [Keep::AllResults, Keep::RootResults].into_iter().any(|keep| {
            collect::collect(&mut self.store, &mut self.root, unfinished, keep);
            super::release_freed_memory();
            self.store.bytes() < self.budget / 5 * 2
        })
    }
}

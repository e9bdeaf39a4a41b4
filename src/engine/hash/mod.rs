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
//! - [`streams`] is a second recursion, for patterns whose [`traffic`] runs both ways.
//! - [`converter`] converts to and from a [`Field`].

mod attempt;
mod axis;
mod bit_leaves;
mod byte_leaves;
mod collect;
mod converter;
mod flow;
mod index;
mod inserter;
mod intern;
mod lanes;
mod leaves;
mod step;
mod store;
mod stream_leaves;
mod streams;
mod traffic;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use attempt::Attempt;
use collect::{Collection, Keep};
use converter::TreeConverter;
use inserter::Inserter;
use leaves::Leaves;
use rayon::prelude::*;
use step::Walker;
use store::{EMPTY, Id, Store};
use traffic::AxisFinder;

use super::kernel::Kernel;
use super::states::StateKernel;
use crate::geometry::COORDINATE_LIMIT;
use crate::pattern::Field;
use crate::work::{CancelToken, Halt, Workers};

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

/// Steps leave one part in this many of the budget free, for copying the cells out.
const HEADROOM: usize = 16;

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
    /// The nodes that the last attempt at a step was working on.
    unfinished: Vec<Id>,
    /// A collection that was broken off.
    collection: Option<Collection>,
    axis_finder: AxisFinder,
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
            unfinished: Vec::new(),
            collection: None,
            axis_finder: AxisFinder::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.converter.bytes()
    }

    /// Replaces the cells. Remembered results are kept, unless the new cells do not fit beside
    /// them.
    pub fn load(&mut self, cells: &Field, cancel: &CancelToken) -> Result<(), Halt> {
        self.finish_collection(cancel)?;
        (self.root, self.level) = match self.converter.import(cells, &self.kernel, &mut self.store)
        {
            Ok(root) => root,
            Err(_) => {
                *self = Self::new(self.kernel.clone(), self.workers.clone(), self.budget);
                self.converter.import(cells, &self.kernel, &mut self.store)?
            }
        };
        self.unfinished.clear();
        self.axis_finder = AxisFinder::default();
        Ok(())
    }

    /// The cells. Only the parts that changed since the last call cost anything.
    pub fn cells(&mut self) -> Field {
        let is_readable = !self.collection.as_ref().is_some_and(Collection::has_moved_nodes);
        let room = self.budget.saturating_sub(self.store.bytes());
        if let Some(cells) = is_readable.then(|| self.export(room)).flatten() {
            return cells;
        }
        // The cells must come out, so this copy has no limit. Collecting first makes most room for it.
        self.collect(&CancelToken::new()).expect("nothing stops this collection");
        self.export(usize::MAX).expect("nothing limits this copy")
    }

    fn export(&mut self, room: usize) -> Option<Field> {
        let root = (self.root, self.level);
        self.converter.export(root, &self.kernel, &self.store, self.budget / 8, room)
    }

    /// Advances `2^exponent` generations, or none at all.
    ///
    /// A step that is cut short keeps its partial results, so asking again carries on from there.
    pub fn step(&mut self, exponent: u32, cancel: &CancelToken) -> Result<(), Halt> {
        let mut unlimited = usize::MAX;
        self.step_within(exponent, cancel, &mut unlimited)
    }

    /// [`step`](Self::step), which also subtracts the results that it computes from
    /// `results_left`, and stops with [`Halt::Cancelled`] when none are left.
    pub fn step_within(
        &mut self,
        exponent: u32,
        cancel: &CancelToken,
        results_left: &mut usize,
    ) -> Result<(), Halt> {
        // An attempt ends early to let other threads in, to grow the store, to collect garbage, or
        // to look for streams.
        let (mut threads, mut allowance) = (1, SOLO_RESULTS);
        loop {
            if self.collection.is_some() {
                self.collect_for_room(threads, cancel)?;
            }
            let axis = self.axis_finder.axis(self.kernel.for_streams(), &self.store);
            self.store.track_flows(axis);
            self.make_room(threads, cancel)?;
            // The result is the root's middle half, which must hold all that the cells can reach.
            let level = (self.level + 2).max(exponent + 3).max(MIN_LEVEL);
            let attempt = Attempt {
                store: &self.store,
                exponent,
                // Ships are told apart by how they move through the longest step of the leaves.
                axis: axis.filter(|_| exponent >= L::LEVEL - 1),
                cancel,
                threads,
                allowance: allowance.min(*results_left).min(self.axis_finder.results_until_due()),
                is_over: AtomicBool::new(false),
                results: AtomicUsize::new(0),
            };
            let outcome = self.run(&attempt, level);
            let results = attempt.results.into_inner();
            *results_left = results_left.saturating_sub(results);
            self.axis_finder.record(results, outcome.is_ok());
            match outcome {
                Ok(result) => return self.adopt(result, level - 1),
                Err(_) if *results_left == 0 => return Err(Halt::Cancelled),
                Err(nodes) => self.unfinished = nodes,
            }
            cancel.check()?;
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
        let walk = || {
            Walker::run(attempt, &*self.kernel, level, |walker, tiers| match attempt.axis {
                Some(_) => walker.step_root_in_layers(root, tiers),
                None => walker.step_root(root, tiers),
            })
        };
        if attempt.threads == 1 {
            return walk();
        }
        let outcomes: Vec<_> =
            self.workers.enter(|| (0..attempt.threads).into_par_iter().map(|_| walk()).collect());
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
        self.unfinished.clear();
        Ok(())
    }

    /// Grows the store for an attempt on this many threads, or else collects its garbage.
    fn make_room(&mut self, threads: usize, cancel: &CancelToken) -> Result<(), Halt> {
        let reserved = self.converter.bytes() + self.budget / HEADROOM;
        match self.store.make_room(threads, reserved, cancel) {
            Err(Halt::OutOfMemory) => self.collect_for_room(threads, cancel),
            outcome => outcome,
        }
    }

    fn collect_for_room(&mut self, threads: usize, cancel: &CancelToken) -> Result<(), Halt> {
        self.collect(cancel)?;
        if self.is_still_too_full() {
            Err(Halt::OutOfMemory)
        } else {
            self.store.make_room(threads, 0, cancel)
        }
    }

    /// Whether a collection has left too little room to be worth going on.
    fn is_still_too_full(&self) -> bool {
        self.store.bytes() >= self.budget / 5 * 2
    }

    /// Starts a collection unless one is under way, and finishes it.
    fn collect(&mut self, cancel: &CancelToken) -> Result<(), Halt> {
        if self.collection.is_none() {
            self.start_collection(Keep::AllResults);
        }
        self.finish_collection(cancel)
    }

    fn start_collection(&mut self, keep: Keep) {
        self.converter = TreeConverter::new();
        self.collection = Some(Collection::new(&self.store, self.root, &self.unfinished, keep));
    }

    /// If keeping all results frees too little, a second collection keeps only the essential ones.
    fn finish_collection(&mut self, cancel: &CancelToken) -> Result<(), Halt> {
        while let Some(collection) = &mut self.collection {
            collection.carry_on(&mut self.store, cancel)?;
            for id in self.unfinished.iter_mut().chain([&mut self.root]) {
                *id = collection.moved(*id);
            }
            let keep = collection.keep;
            // The cells may have been copied out meanwhile, under their old ids.
            (self.collection, self.converter) = (None, TreeConverter::new());
            super::release_freed_memory();
            if keep == Keep::AllResults && self.is_still_too_full() {
                self.start_collection(Keep::RootResults);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;

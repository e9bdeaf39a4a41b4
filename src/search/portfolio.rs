//! Several solvers side by side. The first to know the answer stops the rest.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::SearchError;
use super::encode::Encoding;
use super::question::{Goal, Question};
use super::solver::{Solver, Supervisor};
use crate::geometry::Point;
use crate::work::Options;

const MAX_SOLVERS: usize = 8;
/// What a cell of one generation takes in the formula, and in each solver with room for what it learns.
const FORMULA_BYTES_A_CELL: usize = 8 << 10;
const SOLVER_BYTES_A_CELL: usize = 40 << 10;
/// How hard each of the smaller boxes is tried.
const CONFLICTS_A_BOX: u64 = 20_000;
/// Once there is no parent in the box, the question whether there is any at all gets as many
/// conflicts as that took, and at least these.
const CONFLICTS_FOR_EDEN: u64 = 1_000_000;

#[derive(Clone)]
pub(super) enum Verdict {
    Found(Vec<Point>),
    None,
    GardenOfEden,
    Unknown,
}

struct Portfolio<'a> {
    question: &'a Question,
    options: &'a Options,
    bytes_each: usize,
    conflicts: AtomicU64,
    /// One of the solvers knows the answer.
    is_decided: AtomicBool,
    is_out_of_memory: AtomicBool,
    has_any_parent: OnceLock<bool>,
}

impl Supervisor for Portfolio<'_> {
    fn should_stop(&self, bytes: usize) -> bool {
        if bytes > self.bytes_each {
            self.is_out_of_memory.store(true, Relaxed);
        }
        bytes > self.bytes_each
            || self.is_decided.load(Relaxed)
            || self.options.cancel.check().is_err()
    }

    fn count_conflict(&self) {
        let count = self.conflicts.fetch_add(1, Relaxed);
        if count.is_multiple_of(4096) {
            self.options.report(count.into(), u128::MAX);
        }
    }
}

pub(super) fn solve(
    question: &Question,
    tidying: Duration,
    options: &Options,
) -> Result<Verdict, SearchError> {
    let cells = question.cell_count();
    let for_solvers = options.memory_cap().saturating_sub(cells as usize * FORMULA_BYTES_A_CELL);
    let count = (for_solvers / (cells as usize * SOLVER_BYTES_A_CELL))
        .min(options.workers.count())
        .min(MAX_SOLVERS);
    if count == 0 {
        return Err(SearchError::TooLarge {
            cells,
            most: (options.memory_cap() / (FORMULA_BYTES_A_CELL + SOLVER_BYTES_A_CELL)) as u128,
            is_for_memory: true,
        });
    }
    let (started, bytes_each) = (Instant::now(), for_solvers / count);
    let portfolio = Portfolio {
        question,
        options,
        bytes_each,
        conflicts: 0.into(),
        is_decided: false.into(),
        is_out_of_memory: false.into(),
        has_any_parent: OnceLock::new(),
    };
    let Ok(encoding) = Encoding::of(question, &options.cancel) else { return Ok(Verdict::Unknown) };
    let mut solvers = on_threads(count, |index| portfolio.search(&encoding, index));
    let verdict = match solvers.iter().position(|(is_found, _)| *is_found == Some(true)) {
        Some(index) => {
            portfolio.is_decided.store(false, Relaxed);
            let deadline =
                Instant::now() + tidying.max(started.elapsed() / 8).min(Duration::from_secs(60));
            solvers[index].1.as_mut().map(|solver| Verdict::Found(solver.tidied(deadline)))
        }
        None if solvers.iter().any(|(is_found, _)| is_found.is_some()) => {
            drop(solvers);
            Some(portfolio.none_or_garden_of_eden(count))
        }
        None if portfolio.is_out_of_memory.load(Relaxed) && options.cancel.check().is_ok() => {
            return Err(SearchError::OutOfMemory);
        }
        None => None,
    };
    Ok(verdict.unwrap_or(Verdict::Unknown))
}

/// These are threads of their own, since a solver would keep one of the engines' pool for as long
/// as it runs.
fn on_threads<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let others = Vec::from_iter((1..count).map(|index| scope.spawn(move || work(index))));
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [work(0)].into_iter().chain(joined).collect()
    })
}

impl Portfolio<'_> {
    /// Whether there is a find, unless it was stopped, and the solver that knows.
    ///
    /// The first solver starts with smaller boxes. The second starts by asking if there is any
    /// parent at all.
    fn search<'a>(
        &'a self,
        encoding: &'a Encoding,
        index: usize,
    ) -> (Option<bool>, Option<Solver<'a>>) {
        if index == 1 && self.look_for_any_parent(0, u64::MAX) == Some(false) {
            self.is_decided.store(true, Relaxed);
            return (Some(false), None);
        }
        let Some(mut solver) = Solver::new(encoding, index, self) else { return (None, None) };
        let mut smaller_boxes = encoding
            .smaller_boxes()
            .take_while(|_| index == 0 && self.question.is_free_to_move() && !self.should_stop(0));
        let is_found = match smaller_boxes
            .any(|assumed| solver.solve(&assumed, CONFLICTS_A_BOX) == Some(true))
        {
            true => Some(true),
            false => solver.solve(&[], u64::MAX),
        };
        self.is_decided.fetch_or(is_found.is_some(), Relaxed);
        (is_found, Some(solver))
    }

    fn look_for_any_parent(&self, index: usize, conflicts: u64) -> Option<bool> {
        let Goal::Parent { .. } = self.question.goal else { return None };
        let encoding = Encoding::of_any_parent(self.question, &self.options.cancel).ok()?;
        let has_any = Solver::new(&encoding, index, self)?.solve(&[], conflicts)?;
        Some(*self.has_any_parent.get_or_init(|| has_any))
    }

    fn none_or_garden_of_eden(&self, count: usize) -> Verdict {
        if self.has_any_parent.get().is_none() {
            self.is_decided.store(false, Relaxed);
            let conflicts = self.conflicts.load(Relaxed).max(CONFLICTS_FOR_EDEN);
            on_threads(count, |index| {
                self.is_decided
                    .fetch_or(self.look_for_any_parent(index, conflicts).is_some(), Relaxed)
            });
        }
        if self.has_any_parent.get() == Some(&false) {
            Verdict::GardenOfEden
        } else {
            Verdict::None
        }
    }
}

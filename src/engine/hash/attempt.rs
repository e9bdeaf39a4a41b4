//! One attempt at a step, and the reasons for giving it up.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::axis::Axis;
use super::store::{SPARE, Store};
use crate::work::CancelToken;

/// Results to compute between looks at the clock.
const RESULTS_PER_CHECK: usize = 64;

/// What the threads that work on a step of `2^exponent` generations share.
pub(super) struct Attempt<'a, const WORDS: usize> {
    pub store: &'a Store<WORDS>,
    pub exponent: u32,
    /// The line of the streams to keep apart, if there are any.
    pub axis: Option<Axis>,
    pub cancel: &'a CancelToken,
    pub threads: usize,
    /// Each thread gives up after this many results.
    pub allowance: usize,
    /// Set by the first thread to finish or to give up.
    pub is_over: AtomicBool,
    /// The results computed. Each thread adds its own when it ends.
    pub results: AtomicUsize,
}

/// The attempt must end, with its work so far left in the store.
pub(super) struct GivenUp;

/// Counts one thread's work, and says when it must stop.
pub(super) struct Meter<'a, const WORDS: usize> {
    attempt: &'a Attempt<'a, WORDS>,
    results: usize,
    added_since_check: usize,
}

impl<'a, const WORDS: usize> Meter<'a, WORDS> {
    pub fn new(attempt: &'a Attempt<'a, WORDS>) -> Self {
        Self { attempt, results: 0, added_since_check: 0 }
    }

    /// Call before adding up to this many nodes or leaves. Fails if the store must grow first.
    #[inline(always)]
    pub fn will_add(&mut self, items: usize) -> Result<(), GivenUp> {
        self.added_since_check += items;
        if self.added_since_check <= SPARE {
            return Ok(());
        }
        self.added_since_check = items;
        self.attempt.store.has_room(self.attempt.threads).then_some(()).ok_or(GivenUp)
    }

    /// Counts finished results, and now and then checks whether to stop. It is called after the
    /// work, so that every attempt makes some progress.
    #[inline(always)]
    pub fn computed(&mut self, results: usize) -> Result<(), GivenUp> {
        self.results += results;
        let is_due = self.results % RESULTS_PER_CHECK < results;
        if is_due && self.must_stop() { Err(GivenUp) } else { Ok(()) }
    }

    /// Adds this thread's work to the attempt's, and tells the other threads to stop.
    pub fn finish(self) {
        self.attempt.results.fetch_add(self.results, Ordering::Relaxed);
        self.attempt.is_over.store(true, Ordering::Relaxed);
    }

    #[cold]
    fn must_stop(&self) -> bool {
        let Attempt { cancel, allowance, is_over, .. } = self.attempt;
        self.results >= *allowance || is_over.load(Ordering::Relaxed) || cancel.check().is_err()
    }
}

//! The threads that long work may use.

use std::ops::Range;
use std::sync::Arc;

use rayon::ThreadPool;
use rayon::prelude::*;

/// Arrays smaller than this are filled on one thread, which is quicker than waking another.
const SHARED_FILL_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) enum Workers {
    /// Only the calling thread.
    Alone,
    /// Rayon's global pool.
    #[default]
    AllCores,
    Pool(Arc<ThreadPool>),
}

impl Workers {
    pub fn count(&self) -> usize {
        match self {
            Self::Alone => 1,
            Self::AllCores => rayon::current_num_threads(),
            Self::Pool(pool) => pool.current_num_threads(),
        }
    }

    /// Runs `work` on a thread of the pool, where handing part of it on is cheap.
    pub fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::Alone => work(),
            Self::AllCores => rayon::scope(|_| work()),
            Self::Pool(pool) => pool.install(work),
        }
    }

    /// Runs `work` for each number below `count`, in any order.
    pub fn each(&self, count: usize, work: impl Fn(usize) + Sync) {
        if count < 4 || self.count() == 1 {
            return (0..count).for_each(work);
        }
        self.enter(|| (0..count).into_par_iter().for_each(&work));
    }

    /// Gives the result of `work` for each number in `range`, in order. Each run of at least
    /// `least_run` numbers shares one value from `prepare`.
    pub fn map<S, T: Send>(
        &self,
        range: Range<usize>,
        least_run: usize,
        prepare: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, usize) -> T + Sync,
    ) -> Vec<T> {
        if matches!(self, Self::Alone) {
            let mut shared = prepare();
            return range.map(|index| work(&mut shared, index)).collect();
        }
        self.enter(|| {
            range.into_par_iter().with_min_len(least_run).map_init(&prepare, &work).collect()
        })
    }

    /// Appends blank items. Touching fresh pages is slow enough to be worth sharing.
    pub fn extend<T: Default + Send>(&self, items: &mut Vec<T>, extra: usize) {
        if extra * size_of::<T>() < SHARED_FILL_BYTES || self.count() == 1 {
            return items.resize_with(items.len() + extra, T::default);
        }
        self.enter(|| items.par_extend((0..extra).into_par_iter().map(|_| T::default())));
    }
}

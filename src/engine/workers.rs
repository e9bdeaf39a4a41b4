//! The threads that an engine may use.

use std::sync::Arc;

use rayon::ThreadPool;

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
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Alone => 1,
            Self::AllCores => rayon::current_num_threads(),
            Self::Pool(pool) => pool.current_num_threads(),
        }
    }

    /// Runs `work` on a thread of the pool, where handing part of it on is cheap.
    pub(super) fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::Alone => work(),
            Self::AllCores => rayon::scope(|_| work()),
            Self::Pool(pool) => pool.install(work),
        }
    }
}

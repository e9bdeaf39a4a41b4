//! Stopping work early, from another thread or at a deadline.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Why work stopped before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error("it was stopped")]
    Cancelled,
    #[error("it would not fit in memory")]
    OutOfMemory,
    #[error("cells would lie more than 2^120 from the origin")]
    OutOfRange,
}

/// A request to stop, shared by all clones of the token.
#[derive(Clone, Debug, Default)]
pub(crate) struct CancelToken {
    is_cancelled: Arc<AtomicBool>,
    /// Work stops at its first convenient point after this time. Cancelling stops it at once.
    deadline: Option<Instant>,
}

impl CancelToken {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Takes back [`cancel`](Self::cancel), so that the token can serve the next piece of work.
    pub fn reset(&self) {
        self.is_cancelled.store(false, Ordering::Relaxed);
    }

    /// Fails once the token is cancelled or its deadline has passed.
    pub fn check(&self) -> Result<(), Halt> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.is_cancelled() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// A clone that also stops work at `deadline`.
    pub fn until(&self, deadline: Instant) -> Self {
        let deadline = Some(self.deadline.map_or(deadline, |own| own.min(deadline)));
        Self { deadline, ..self.clone() }
    }

    #[cfg(test)]
    pub fn cancelled() -> Self {
        Self { is_cancelled: Arc::new(AtomicBool::new(true)), deadline: None }
    }
}

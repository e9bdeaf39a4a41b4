//! Stopping work early, from another thread or at a deadline.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Why work stopped before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// Its [`CancelToken`] was cancelled, or its time ran out.
    #[error("it was stopped")]
    Cancelled,
    /// It needed more memory than its options allow.
    #[error("it would not fit in memory")]
    OutOfMemory,
    /// Cells would pass the limit on coordinates.
    #[error("cells would lie more than 2^120 from the origin")]
    OutOfRange,
}

/// A request to stop, shared by all clones of the token.
///
/// ```
/// use lifelab::{CancelToken, Options, StepError, Universe};
///
/// let token = CancelToken::new();
/// let options = Options::new().cancel_token(&token);
/// let mut universe = Universe::with_options(&"b2o$2o$bo!".parse()?, options);
///
/// token.cancel(); // Usually from another thread.
/// assert_eq!(universe.advance(1000), Err(StepError::Cancelled));
/// # Ok::<(), lifelab::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    is_cancelled: Arc<AtomicBool>,
    /// Work stops at its first convenient point after this time. Cancelling stops it at once.
    deadline: Option<Instant>,
}

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that has this token to stop.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Takes back [`cancel`](Self::cancel), so that the token can serve the next piece of work.
    pub fn reset(&self) {
        self.is_cancelled.store(false, Ordering::Relaxed);
    }

    /// What cancelling sets, for a signal handler to set too.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.is_cancelled.clone()
    }

    /// Fails once the token is cancelled or its deadline has passed.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.is_cancelled() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// A clone that also stops work at `deadline`.
    pub(crate) fn until(&self, deadline: Instant) -> Self {
        let deadline = Some(self.deadline.map_or(deadline, |own| own.min(deadline)));
        Self { deadline, ..self.clone() }
    }

    pub(crate) fn with_deadline_of(&self, other: &Self) -> Self {
        other.deadline.map_or_else(|| self.clone(), |deadline| self.until(deadline))
    }

    #[cfg(test)]
    pub(crate) fn cancelled() -> Self {
        Self { is_cancelled: Arc::new(AtomicBool::new(true)), deadline: None }
    }
}

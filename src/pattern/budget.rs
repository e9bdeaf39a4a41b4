//! A limit on the memory that an edit may take, and a way to stop it.
//!
//! Most edits cost a few nodes. But moving a vast, regular pattern by an odd distance, or joining
//! two of them, can leave nothing to share, and then the result has no useful bound.

use std::sync::atomic::{AtomicBool, Ordering};

/// The cancel flag is looked at once in this many bytes, so a small edit is never cancelled.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OverBudget {
    #[error("it would not fit in memory")]
    Memory,
    #[error("it was stopped")]
    Cancelled,
}

pub(crate) struct Budget<'a> {
    limit: usize,
    spent: usize,
    next_check: usize,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn new(bytes: usize, cancel: Option<&'a AtomicBool>) -> Self {
        Self { limit: bytes, spent: 0, next_check: BYTES_BETWEEN_CHECKS, cancel }
    }

    /// Runs an edit with no limit. That is for cells known to be few.
    pub fn unlimited<T>(edit: impl FnOnce(&mut Budget) -> Result<T, OverBudget>) -> T {
        edit(&mut Self::new(usize::MAX, None)).expect("nothing limits this budget")
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), OverBudget> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            return Err(OverBudget::Memory);
        }
        if self.spent >= self.next_check {
            self.next_check = self.spent.saturating_add(BYTES_BETWEEN_CHECKS);
            if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return Err(OverBudget::Cancelled);
            }
        }
        Ok(())
    }
}

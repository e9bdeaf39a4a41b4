//! Counts the memory that one edit or one reading of a file takes, and stops it at a limit.
//!
//! Most edits cost a few nodes. But moving a vast, regular pattern by an odd distance, or joining
//! two of them, can leave nothing to share, and a file of 25 bytes can spell out gigabytes of cells.

use super::cancel::{CancelToken, Halt};

/// The token is checked once in this many bytes, so a small edit is never cancelled.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

pub(crate) struct Budget {
    limit: usize,
    spent: usize,
    next_check: usize,
    cancel: Option<CancelToken>,
}

impl Budget {
    pub fn new(bytes: usize, cancel: Option<&CancelToken>) -> Self {
        Self { limit: bytes, spent: 0, next_check: BYTES_BETWEEN_CHECKS, cancel: cancel.cloned() }
    }

    /// Runs an edit with no limit. That is for cells known to be few.
    pub fn unlimited<T>(edit: impl FnOnce(&mut Budget) -> Result<T, Halt>) -> T {
        edit(&mut Self::new(usize::MAX, None)).expect("nothing limits this budget")
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Halt> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            return Err(Halt::OutOfMemory);
        }
        if self.spent >= self.next_check {
            self.next_check = self.spent.saturating_add(BYTES_BETWEEN_CHECKS);
            self.check_cancelled()?;
        }
        Ok(())
    }

    /// For loops that take time and no memory.
    pub fn check_cancelled(&self) -> Result<(), Halt> {
        self.cancel.as_ref().map_or(Ok(()), CancelToken::check)
    }
}

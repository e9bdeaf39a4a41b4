//! The two ways to step cells, and the SIMD kernels that both use.
//!
//! Tiles compute every cell that might change, and win on chaos. [`hash`] remembers what each square
//! became, and wins on anything regular. They always agree.
//!
//! | Cells | Kernel | Tiles |
//! |---|---|---|
//! | A bit each: two states, on the nearest neighbours | [`kernel`] | [`tile`] |
//! | A byte each: every other rule | [`states`] | [`byte_tile`] |
//!
//! [`any`] chooses between those rows, so that nothing outside has to.

pub(crate) mod any;
mod arena;
mod byte_tile;
pub(crate) mod hash;
pub(crate) mod kernel;
mod states;
pub(crate) mod tile;
mod workers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub(crate) use arena::release_freed_memory;
pub(crate) use workers::Workers;

/// Why an engine stopped short. Its cells are always those of a whole generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The [`Watch`] asked for it.
    Asked,
    OutOfMemory,
    /// Cells would pass the coordinate limit.
    OutOfRange,
}

/// Tells an engine when to stop early.
#[derive(Clone, Copy, Default)]
pub(crate) struct Watch<'a> {
    /// Stop at the first convenient point after this time.
    pub deadline: Option<Instant>,
    /// Stop at once, even at the cost of unfinished work.
    pub interrupt: Option<&'a AtomicBool>,
}

impl Watch<'_> {
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn check(&self) -> Result<(), Halt> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.is_interrupted() { Err(Halt::Asked) } else { Ok(()) }
    }

    /// The same watch, with `deadline` if that comes sooner.
    pub fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))), ..self }
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_states;

//! The limits on long work: its memory, its threads, and when it has to stop.
//!
//! Callers say all of that in one value, [`Options`]. Inside the crate, an inner loop is handed
//! only the part that it needs: a [`CancelToken`], a [`Budget`] or the [`Workers`].

mod budget;
mod cancel;
mod options;
mod workers;

pub(crate) use budget::Budget;
pub(crate) use cancel::{CancelToken, Halt};
pub use options::{Engine, Options};
pub(crate) use workers::Workers;

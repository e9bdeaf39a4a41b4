//! The limits on long work: its memory, its threads, and when it has to stop.
//!
//! Callers say all of that in one value, [`Options`]. Inside the crate, an inner loop is handed
//! only the part that it needs: a [`CancelToken`], a [`Budget`] or the [`Workers`].

mod budget;
mod cancel;
mod options;
mod progress;
mod workers;

pub(crate) use budget::Budget;
pub use cancel::{CancelToken, Halt};
pub use options::{Engine, Options};
pub use progress::Progress;
pub(crate) use workers::Workers;

//! Running a whole pattern until it repeats, settles or is seen to keep growing.
//!
//! The engines [`run`] it, while [`recurrence`], [`growth`] and [`settle`] watch.

pub(super) mod bounded;
pub(super) mod census;
mod growth;
pub(super) mod identify;
pub(super) mod identity;
mod recurrence;
pub(super) mod run;
mod settle;

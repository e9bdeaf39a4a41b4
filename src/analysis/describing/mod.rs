//! The details of a pattern: the objects that are on it now, its measures, and what it emits.

pub(super) mod constellation;
pub(super) mod emission;
pub(super) mod finder;
pub(super) mod measure;
pub(super) mod report;

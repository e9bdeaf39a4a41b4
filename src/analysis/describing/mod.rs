//! The details of a pattern: the objects that are on it now, its measures, and what it emits.

pub(super) mod bearing;
pub(super) mod constellation;
pub(super) mod emission;
pub(super) mod finder;
pub(super) mod measure;
pub(super) mod names;
pub(super) mod report;
pub(super) mod rule_range;
pub(super) mod stamps;

//! Searching many random soups.

pub(super) mod series;
pub(super) mod survey;

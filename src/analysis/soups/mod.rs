//! Searching many random soups.

pub(super) mod survey;

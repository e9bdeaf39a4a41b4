//! Searching many random soups.

mod canvas;
mod findings;
pub(super) mod series;
mod shortcut;
mod sight;
pub(super) mod survey;

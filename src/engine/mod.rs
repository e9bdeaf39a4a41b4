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
//! [`any`] chooses between those rows, so that nothing outside has to. The [`dish`] is for the
//! census of soups alone.

pub(crate) mod any;
mod arena;
mod byte_tile;
pub(crate) mod dish;
mod glider;
pub(crate) mod hash;
pub(crate) mod kernel;
mod lifting;
mod schedule;
mod states;
pub(crate) mod tile;

pub(crate) use arena::release_freed_memory;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_states;

//! Single objects: their shapes, periods, apgcodes and names, and how a board is cut into them.
//!
//! [`group`] cuts cells into shapes that each have an [`orbit`] of their own and never come to a
//! [`meeting`]. Then [`split`] and [`naming`] turn those into objects, which the [`catalog`] remembers.

pub(super) mod box_tree;
pub(super) mod catalog;
pub(super) mod group;
pub(super) mod kind;
pub(super) mod meeting;
pub(super) mod motion;
pub(super) mod naming;
pub(super) mod orbit;
pub(super) mod partition;
pub(super) mod shape;
mod split;
pub(super) mod tally;

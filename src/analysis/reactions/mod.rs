//! What happens when two things meet: collisions of objects, and a piece placed on a board.

mod approach;
pub(super) mod collide;
pub(super) mod comparison;
pub(super) mod lanes;
mod nearby;
pub(super) mod placement;
pub(super) mod reaction;
mod sieve;
mod stream;

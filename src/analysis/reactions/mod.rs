//! What happens when two things meet: collisions of objects, and a piece placed on a board.

pub(super) mod collide;
pub(super) mod placement;
pub(super) mod reaction;
mod stream;

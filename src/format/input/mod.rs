//! What every reader works with: decoded lines going in, and a draft of the pattern coming out.

pub(super) mod coordinates;
pub(super) mod decode;
pub(super) mod draft;
pub(super) mod lines;

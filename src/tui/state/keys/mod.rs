//! The actions, and the keys that ask for them.

mod action;
mod chord;
mod keymap;

pub(crate) use action::{Action, Context, Direction, GROUPS};
#[cfg(test)]
pub(crate) use chord::Chord;
pub(crate) use keymap::{Binding, Keymap};

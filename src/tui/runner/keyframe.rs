//! A whole board that history holds on to, and the count of what such boards cost.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::pattern::{Ledger, Pattern};

/// Makes keyframes, and knows the memory that those still alive hold between them.
#[derive(Clone, Default)]
pub(super) struct Keyframes {
    ledger: Rc<RefCell<Ledger>>,
    made: Rc<Cell<u64>>,
}

impl Keyframes {
    pub fn add(&self, pattern: Pattern, is_drawn: bool) -> Rc<Keyframe> {
        self.ledger.borrow_mut().enter(&pattern.cells);
        let serial = self.made.replace(self.made.get() + 1);
        Rc::new(Keyframe { pattern, is_drawn, serial, ledger: self.ledger.clone() })
    }

    pub fn bytes(&self) -> usize {
        self.ledger.borrow().bytes()
    }
}

pub(super) struct Keyframe {
    pub pattern: Pattern,
    /// Whether the cells owe anything to an edit, and not only to what was opened.
    pub is_drawn: bool,
    /// Counts up with each keyframe made, so that the oldest can be forgotten first.
    pub serial: u64,
    ledger: Rc<RefCell<Ledger>>,
}

impl Keyframe {
    pub fn generation(&self) -> u128 {
        self.pattern.generation
    }
}

impl Drop for Keyframe {
    fn drop(&mut self) {
        self.ledger.borrow_mut().remove(&self.pattern.cells);
    }
}

/// The last of `keyframes`, which are in order, that is not after `generation`.
pub(super) fn last_until(keyframes: &[Rc<Keyframe>], generation: u128) -> Option<&Rc<Keyframe>> {
    keyframes[..keyframes.partition_point(|keyframe| keyframe.generation() <= generation)].last()
}

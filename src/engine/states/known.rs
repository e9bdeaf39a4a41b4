//! Remembers what each neighbourhood turns into, in rules where all of them fit in a small table.
//!
//! Asking a rule takes a load for each input, and each waits for the one before. Here the cells are
//! folded into one number, and a single load gives the answer.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::{Around, ROW};

/// The cells that a [`KnownTransitions`] goes by.
#[derive(Clone, Copy)]
pub(super) enum Key {
    /// A cell and its four nearest neighbours, in four bits each.
    Cross,
    /// A cell and all eight, in two bits each.
    Square,
}

pub(super) struct KnownTransitions {
    pub key: Key,
    /// One more than the next state, or 0 until it is first asked for. Threads that fill in the same
    /// entry agree.
    entries: Box<[AtomicU8]>,
}

impl KnownTransitions {
    /// An empty table, unless the rule has too many states for one.
    pub fn new(states: usize, has_diagonals: bool) -> Option<Self> {
        let key = match (has_diagonals, states) {
            (false, ..=16) => Key::Cross,
            (true, ..=4) => Key::Square,
            _ => return None,
        };
        Some(Self { key, entries: (0..states << 16).map(|_| AtomicU8::new(0)).collect() })
    }

    /// The next state of the middle cell. `ask` is called if it is not yet known.
    #[inline(always)]
    pub fn next(&self, key: Key, around: &Around, ask: impl FnOnce() -> u8) -> u8 {
        // Most cells are in a few low states, so plain numbers would crowd a few sets of the cache.
        let number = key.of(around) as usize;
        let entry = &self.entries[number ^ number >> 6 & 0x3fc0];
        entry.load(Relaxed).checked_sub(1).unwrap_or_else(|| fill_in(entry, ask))
    }
}

#[cold]
fn fill_in(entry: &AtomicU8, ask: impl FnOnce() -> u8) -> u8 {
    let state = ask();
    entry.store(state + 1, Relaxed);
    state
}

impl Key {
    /// A different number for each neighbourhood. Its bits from 16 on are one cell's state.
    #[inline(always)]
    fn of(self, around: &Around) -> u32 {
        let row = |y: usize| {
            u32::from_le_bytes([around[y * ROW], around[y * ROW + 1], around[y * ROW + 2], 0])
        };
        match self {
            // The cells above and below fill the gaps in the middle row's bytes.
            Self::Cross => {
                row(1) | u32::from(around[1]) << 4 | u32::from(around[2 * ROW + 1]) << 12
            }
            Self::Square => {
                // A byte for each column. Then the gaps between them are closed.
                let columns = row(0) | row(1) << 2 | row(2) << 4;
                columns & 0x3f | columns >> 2 & 0xfc0 | columns >> 4 & 0x3f000
            }
        }
    }
}

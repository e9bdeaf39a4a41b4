//! A hash table of positions in an array, four bytes a slot.
//!
//! There are always more slots than items, so a position leaves a slot's upper bits free. They
//! hold more of the item's hash, which rules out nearly every wrong item without fetching it.

use crate::engine::{Halt, arena};

pub(super) struct Index {
    /// A power of two of them. Zero is a free slot, so position 0 cannot be stored.
    slots: Vec<u32>,
    mask: u32,
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![0], mask: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * size_of::<u32>()
    }

    /// The size of an index for this many items. Probes stay short while it is half empty.
    pub fn bytes_for(items: usize) -> usize {
        (2 * items).next_power_of_two() * size_of::<u32>()
    }

    /// Starts again at this size, with the items from position 1 on.
    pub fn rebuild(&mut self, bytes: usize, hashes: impl Iterator<Item = u64>) -> Result<(), Halt> {
        const AHEAD: usize = 16;
        let length = bytes / size_of::<u32>();
        *self = Self::new();
        arena::reserve_exactly(&mut self.slots, length)?;
        self.slots.resize(length, 0);
        self.mask = (length - 1) as u32;
        let (mut hashes, mut position) = (hashes.peekable(), 0);
        let mut batch = Vec::with_capacity(AHEAD);
        while hashes.peek().is_some() {
            batch.extend(hashes.by_ref().take(AHEAD).inspect(|&hash| self.prefetch(hash)));
            for hash in batch.drain(..) {
                position += 1;
                self.find_or_insert(hash, position, |_| false);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        arena::prefetch(&self.slots, (hash as u32 & self.mask) as usize);
    }

    /// The position that a search for `hash` will look at first.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> usize {
        (self.slots[(hash as u32 & self.mask) as usize] & self.mask) as usize
    }

    /// The position of the item that `matches`, or else `fresh`, which is then recorded.
    #[inline(always)]
    pub fn find_or_insert(
        &mut self,
        hash: u64,
        fresh: u32,
        matches: impl Fn(usize) -> bool,
    ) -> u32 {
        let tag = (hash >> 32) as u32 & !self.mask;
        let mut place = hash as u32 & self.mask;
        loop {
            let slot = &mut self.slots[place as usize];
            if *slot == 0 {
                *slot = tag | fresh;
                return fresh;
            }
            let position = *slot ^ tag;
            if position <= self.mask && matches(position as usize) {
                return position;
            }
            place = (place + 1) & self.mask;
        }
    }
}

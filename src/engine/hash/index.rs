//! A hash table of positions in an array, four bytes a slot, that threads can add to at once.
//!
//! There are always more slots than items, so a position leaves a slot's upper bits free. They
//! hold more of the item's hash, which rules out nearly every wrong item without fetching it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::engine::{Halt, Watch, arena};

pub(super) struct Index {
    /// A power of two of them. Zero is a free slot, so position 0 cannot be stored.
    slots: Vec<AtomicU32>,
    mask: u32,
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![AtomicU32::new(0)], mask: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// The size of an index for this many items. Probes stay short while it is half empty.
    pub fn bytes_for(items: usize) -> usize {
        (2 * items).next_power_of_two() * size_of::<u32>()
    }

    /// Starts again at this size, with these positions and their hashes.
    /// If it fails or is interrupted, the index is left as new.
    pub fn rebuild(
        &mut self,
        bytes: usize,
        mut items: impl Iterator<Item = (u32, u64)>,
        watch: Watch,
    ) -> Result<(), Halt> {
        const AHEAD: usize = 32;
        let length = bytes / size_of::<u32>();
        *self = Self::new();
        arena::reserve_exactly(&mut self.slots, length)?;
        while self.slots.len() < length && !watch.is_interrupted() {
            self.slots.resize_with(length.min(self.slots.len() + (1 << 20)), AtomicU32::default);
        }
        self.mask = (length - 1) as u32;
        let mut batch = Vec::with_capacity(AHEAD);
        while self.slots.len() == length && !watch.is_interrupted() {
            batch.extend(items.by_ref().take(AHEAD).inspect(|&(_, hash)| self.prefetch(hash)));
            if batch.is_empty() {
                return Ok(());
            }
            for (position, hash) in batch.drain(..) {
                let mut place = hash as u32 & self.mask;
                while *self.slots[place as usize].get_mut() != 0 {
                    place = (place + 1) & self.mask;
                }
                *self.slots[place as usize].get_mut() = self.tag(hash) | position;
            }
        }
        *self = Self::new();
        Err(Halt::Asked)
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        arena::prefetch(&self.slots, (hash as u32 & self.mask) as usize);
    }

    /// The position that a search for `hash` will look at first.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> usize {
        (self.slots[(hash as u32 & self.mask) as usize].load(Relaxed) & self.mask) as usize
    }

    /// The position of the item that `matches`, or else the one that `write` puts it at.
    /// If another thread adds the same item first, what was written goes unused.
    #[inline(always)]
    pub fn find_or_insert(
        &self,
        hash: u64,
        matches: impl Fn(usize) -> bool,
        mut write: impl FnMut() -> u32,
    ) -> u32 {
        let (tag, mut place) = (self.tag(hash), hash as u32 & self.mask);
        loop {
            let slot = &self.slots[place as usize];
            let mut found = slot.load(Acquire);
            if found == 0 {
                let fresh = write();
                match slot.compare_exchange(0, tag | fresh, Release, Acquire) {
                    Ok(_) => return fresh,
                    Err(rival) => found = rival,
                }
            }
            let position = found ^ tag;
            if position <= self.mask && matches(position as usize) {
                return position;
            }
            place = (place + 1) & self.mask;
        }
    }
}

//! A hash table of positions in an array, four bytes a slot, that threads can add to at once.
//!
//! There are always more slots than items, so a position leaves a slot's upper bits free. They
//! hold more of the item's hash, which rules out nearly every wrong item without fetching it.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::engine::arena;
use crate::work::{CancelToken, Halt, Workers};

pub(super) struct Index {
    /// A power of two of them. Zero is a free slot, so position 0 cannot be stored.
    slots: Vec<AtomicU32>,
    mask: u32,
    /// The positions that a rebuild which was broken off has still to add.
    missing: Range<usize>,
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![AtomicU32::new(0)], mask: 0, missing: 0..0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// The size of an index for this many items. Probes stay short while it is half empty.
    pub fn bytes_for(items: usize) -> usize {
        (2 * items).next_power_of_two() * size_of::<u32>()
    }

    pub fn is_ready_for(&self, items: usize) -> bool {
        self.missing.is_empty() && self.bytes() >= Self::bytes_for(items)
    }

    /// Frees the slots. Even if that is broken off, it is not ready until it has been rebuilt.
    pub fn clear(&mut self, cancel: &CancelToken) -> Result<(), Halt> {
        (self.mask, self.missing) = (0, 0..1);
        arena::shrink(&mut self.slots, 0, cancel)
    }

    /// Starts again at this size, with those of the first `count` positions that have a hash. If
    /// it is broken off, the same call carries on.
    pub fn rebuild(
        &mut self,
        bytes: usize,
        count: usize,
        hash_at: impl Fn(usize) -> Option<u64> + Sync,
        workers: &Workers,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        const SLOTS_PER_CHECK: usize = 1 << 21;
        const ITEMS_PER_CHECK: usize = 1 << 17;
        const ITEMS_PER_THREAD: usize = 1 << 13;
        // A larger rebuild that was broken off is finished, and not started again.
        let length = (bytes / size_of::<u32>()).max(self.mask as usize + 1);
        if self.mask as usize != length - 1 {
            self.clear(cancel)?;
            arena::reserve_exactly(&mut self.slots, length)?;
            (self.mask, self.missing) = ((length - 1) as u32, 0..count);
        }
        loop {
            let blank = (length - self.slots.len()).min(SLOTS_PER_CHECK);
            workers.extend(&mut self.slots, blank);
            if self.slots.len() == length {
                let start = self.missing.start;
                let end = self.missing.end.min(start + ITEMS_PER_CHECK);
                workers.each((end - start).div_ceil(ITEMS_PER_THREAD), |part| {
                    let first = start + part * ITEMS_PER_THREAD;
                    self.insert_all(first..end.min(first + ITEMS_PER_THREAD), &hash_at);
                });
                self.missing.start = end;
            }
            if self.missing.is_empty() {
                return Ok(());
            }
            cancel.check()?;
        }
    }

    fn insert_all(&self, positions: Range<usize>, hash_at: impl Fn(usize) -> Option<u64>) {
        const AHEAD: usize = 32;
        let mut items =
            positions.filter_map(|position| Some((position as u32, hash_at(position)?)));
        let (slots, mut batch) = (self.slots(), Vec::with_capacity(AHEAD));
        loop {
            batch.extend(items.by_ref().take(AHEAD).inspect(|&(_, hash)| slots.prefetch(hash)));
            if batch.is_empty() {
                return;
            }
            for (position, hash) in batch.drain(..) {
                slots.find_or_insert(hash, |_| false, || position);
            }
        }
    }

    #[inline(always)]
    pub fn slots(&self) -> Slots<'_> {
        Slots { slots: &self.slots[..=self.mask as usize], mask: self.mask }
    }
}

/// The index as a search sees it. It is a copy, so that it stays in registers: the compiler would read
/// the index's own fields again after every atomic operation.
#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    slots: &'a [AtomicU32],
    mask: u32,
}

impl Slots<'_> {
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        arena::prefetch(self.slots, (hash as u32 & self.mask) as usize);
    }

    /// The position that a search for `hash` will look at first, or 0 if that cannot match.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> u32 {
        let position =
            self.slots[(hash as u32 & self.mask) as usize].load(Relaxed) ^ self.tag(hash);
        std::hint::select_unpredictable(position <= self.mask, position, 0)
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
                    Err(other) => found = other,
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

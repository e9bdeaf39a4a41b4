//! A set of items, each stored once and named by its position, that threads can add to at once.
//!
//! Items are appended to an array. Those made together are mostly used together, so that order is
//! kinder to the cache than a hash table's would be. The array grows only between attempts.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::index::{Index, Slots};
use crate::engine::arena;
use crate::work::{CancelToken, Halt, Workers};

/// How many positions a thread takes for itself at a time.
const CLAIM: u32 = 32;

/// An item that is identified by a key of `N` words, which never changes while it is in the table.
/// The key of all zeros is empty space, which is item 0 and is never indexed.
pub(super) trait Internable<const N: usize>: Default + Send + Sync {
    fn words(&self) -> &[AtomicU64; N];

    #[inline(always)]
    fn key(&self) -> [u64; N] {
        let mut key = [0; N];
        for (value, word) in key.iter_mut().zip(self.words()) {
            *value = word.load(Relaxed);
        }
        key
    }

    #[inline(always)]
    fn set_key(&self, key: &[u64; N]) {
        for (word, &value) in self.words().iter().zip(key) {
            word.store(value, Relaxed);
        }
    }
}

pub(super) struct InternTable<T, const N: usize> {
    /// From `used` on, they are blank and waiting to be claimed.
    pub items: Vec<T>,
    used: AtomicU32,
    index: Index,
}

impl<T: Internable<N>, const N: usize> InternTable<T, N> {
    pub fn new() -> Self {
        Self { items: vec![T::default()], used: AtomicU32::new(1), index: Index::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.index.bytes()
    }

    pub fn bytes_for(length: usize) -> usize {
        length * size_of::<T>() + Index::bytes_for(length)
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed) as usize
    }

    /// The length at which `count` more items will fit, however they are claimed.
    pub fn length_for(&self, count: usize) -> usize {
        self.used() + count + 8 * CLAIM as usize
    }

    pub fn has_room(&self, length: usize) -> bool {
        length <= self.items.len() && self.index.is_ready_for(self.items.len())
    }

    /// The length to grow to: `needed` plus `needed >> shift`, or the present length if that is
    /// enough.
    ///
    /// The padding makes growth rare, since each one ends an attempt at a step. It is capped
    /// because filling the new items cannot be interrupted.
    pub fn padded(&self, needed: usize, shift: u32) -> usize {
        let extra = (needed >> shift).min((8 << 20) / size_of::<T>());
        if needed > self.items.len() { needed + extra } else { self.items.len() }
    }

    pub fn grow(
        &mut self,
        length: usize,
        budget: usize,
        workers: &Workers,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        let extra = length.saturating_sub(self.items.len());
        arena::reserve(&mut self.items, extra, budget)?;
        if !self.index.is_ready_for(length) {
            let items = &self.items[..self.used()];
            let hash_at = |position: usize| {
                let key = items[position].key();
                (!is_empty(&key)).then(|| hash(&key))
            };
            self.index.rebuild(Index::bytes_for(length), items.len(), hash_at, workers, cancel)?;
        }
        workers.extend(&mut self.items, extra);
        Ok(())
    }

    /// Keeps the first `length` items, and frees the rest of the memory. It drops the index, so
    /// [`Self::grow`] must be called before the next lookup.
    pub fn truncate(&mut self, length: usize, cancel: &CancelToken) -> Result<(), Halt> {
        self.used = AtomicU32::new(length as u32);
        self.index.clear(cancel)?;
        arena::shrink(&mut self.items, length, cancel)
    }

    /// Starts fetching an item.
    #[inline(always)]
    pub fn prefetch(&self, position: u32) {
        arena::prefetch(&self.items, position as usize);
    }

    /// The position of the item with each key. New ones take their positions from `claim`.
    ///
    /// A lookup has two cache misses: the index slot, then the item. So this prefetches all the
    /// slots, then all the items, and the misses of different keys overlap.
    #[inline(always)]
    pub fn intern_all(
        &self,
        keys: impl Iterator<Item = [u64; N]> + Clone,
        claim: &mut Range<u32>,
        positions: &mut [u32],
    ) {
        let (slots, items) = (self.index.slots(), &self.items[..]);
        for key in keys.clone() {
            slots.prefetch(hash(&key));
        }
        for key in keys.clone() {
            arena::prefetch(items, slots.first_guess(hash(&key)) as usize);
        }
        for (key, position) in keys.zip(positions) {
            *position = if is_empty(&key) { 0 } else { self.intern(slots, items, &key, claim) };
        }
    }

    /// It is handed `items` for the same reason as [`Slots`]: to keep them in registers.
    #[inline(always)]
    fn intern(&self, slots: Slots, items: &[T], key: &[u64; N], claim: &mut Range<u32>) -> u32 {
        let matches = |position: usize| {
            let words = items[position].words().iter().zip(key);
            words.fold(0, |all, (word, value)| all | word.load(Relaxed) ^ value) == 0
        };
        let write = || {
            if claim.start == claim.end {
                let start = self.used.fetch_add(CLAIM, Relaxed);
                *claim = start..start + CLAIM;
            }
            items[claim.start as usize].set_key(key);
            claim.start
        };
        let position = slots.find_or_insert(hash(key), matches, write);
        // Use up the claimed position only if the item was put there.
        claim.start += u32::from(position == claim.start && claim.start != claim.end);
        position
    }

    /// Takes back the unused part of a claim, unless another has been made since.
    pub fn release(&self, claim: &Range<u32>) {
        if !claim.is_empty() {
            self.items[claim.start as usize].set_key(&[0; N]);
            let _ = self.used.compare_exchange(claim.end, claim.start, Relaxed, Relaxed);
        }
    }
}

#[inline(always)]
fn is_empty(key: &[u64]) -> bool {
    key.iter().fold(0, |all, word| all | word) == 0
}

#[inline(always)]
fn hash<const N: usize>(key: &[u64; N]) -> u64 {
    // Multiplying to 128 bits and folding the halves takes every input bit to every output bit.
    let mix = |[a, b]: [u64; 2]| {
        let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        product as u64 ^ (product >> 64) as u64
    };
    let sum = key
        .as_chunks()
        .0
        .iter()
        .fold(0u64, |sum, &pair| sum.rotate_left(23).wrapping_add(mix(pair)));
    if N > 2 { mix([sum, sum >> 32]) } else { sum }
}

//! Whether a square holds only a stream of ships, and on which lanes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::axis::Axis;
use super::lanes::Lanes;
use crate::engine::arena;
use crate::work::{CancelToken, Halt};

/// What a square does in one period, as far as the square alone decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    /// Whether all of it just moves that way. If so, it will go on doing that. Empty space does both.
    pub is_forward: bool,
    pub is_backward: bool,
    /// The lanes that its cells use, counted from the square's corner.
    pub lanes: Lanes,
}

impl Flow {
    /// The level of the largest square whose lanes can be stored.
    pub const MAX_LEVEL: u32 = Lanes::MAX_EXPONENT - 1;

    pub const EMPTY: Self = Self { is_forward: true, is_backward: true, lanes: Lanes::NONE };
    pub const MIXED: Self = Self { is_forward: false, is_backward: false, lanes: Lanes::NONE };

    pub fn is_mixed(self) -> bool {
        !self.is_forward && !self.is_backward
    }

    /// The flow of a square that these parts cover. Each comes with the lane of its corner.
    pub fn of_parts(parts: &[(Self, i32)]) -> Self {
        let spans = parts.iter().flat_map(|&(part, corner)| {
            part.lanes.spans().map(move |span| span.map(|lane| corner + lane))
        });
        Self {
            is_forward: parts.iter().all(|(part, _)| part.is_forward),
            is_backward: parts.iter().all(|(part, _)| part.is_backward),
            lanes: Lanes::covering(spans),
        }
    }

    /// As one word, which is never 0.
    fn packed(self) -> u64 {
        let flags = 4 | u64::from(self.is_forward) << 1 | u64::from(self.is_backward);
        flags << Lanes::BITS | self.lanes.packed()
    }

    fn unpacked(word: u64) -> Self {
        let flags = word >> Lanes::BITS;
        Self {
            is_forward: flags & 2 != 0,
            is_backward: flags & 1 != 0,
            lanes: Lanes::unpacked(word),
        }
    }
}

/// The flow of each node, by its position, where that has been worked out.
pub(super) struct FlowTable {
    pub axis: Axis,
    words: Vec<AtomicU64>,
}

impl FlowTable {
    pub const BYTES_PER_NODE: usize = size_of::<AtomicU64>();

    pub fn new(axis: Axis) -> Self {
        Self { axis, words: Vec::new() }
    }

    pub fn covers(&self, nodes: usize) -> bool {
        self.words.len() >= nodes
    }

    /// Grows to this many nodes. If it is broken off, the same call carries on.
    pub fn cover(&mut self, nodes: usize, budget: usize, cancel: &CancelToken) -> Result<(), Halt> {
        const NODES_PER_CHECK: usize = 1 << 20;
        let extra = nodes.saturating_sub(self.words.len());
        arena::reserve(&mut self.words, extra, budget / 4)?;
        loop {
            let length = nodes.min(self.words.len() + NODES_PER_CHECK);
            self.words.resize_with(length, AtomicU64::default);
            if self.covers(nodes) {
                return Ok(());
            }
            cancel.check()?;
        }
    }

    #[inline(always)]
    pub fn get(&self, position: u32) -> Option<Flow> {
        let word = self.words[position as usize].load(Relaxed);
        (word != 0).then(|| Flow::unpacked(word))
    }

    pub fn set(&self, position: u32, flow: Flow) {
        self.words[position as usize].store(flow.packed(), Relaxed);
    }

    /// Either position may be one that it does not cover yet.
    pub fn copy(&self, from: u32, to: u32) {
        let word = self.words.get(from as usize).map_or(0, |word| word.load(Relaxed));
        self.words.get(to as usize).inspect(|place| place.store(word, Relaxed));
    }

    pub fn truncate(&mut self, nodes: usize, cancel: &CancelToken) -> Result<(), Halt> {
        arena::shrink(&mut self.words, nodes, cancel)
    }
}

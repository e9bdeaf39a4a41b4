//! Garbage collection: mark what the roots reach, then slide it to the front of the arrays.
//!
//! It never runs inside the recursion. A step that runs short of memory unwinds and names its
//! unfinished nodes. Their results survive, so the next attempt soon stands where the last did.

use super::store::{Id, LEAF_FLAG, Memo, Store};

/// Whose remembered results count as reachable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    AllResults,
    RootResults,
}

pub(super) fn collect<const WORDS: usize>(
    store: &mut Store<WORDS>,
    root: &mut Id,
    unfinished: &mut [Id],
    keep: Keep,
) {
    let mut live = Live {
        nodes: MarkBits::new(store.nodes.items.len()),
        leaves: MarkBits::new(store.leaves.items.len()),
    };
    let mut pending = vec![*root];
    pending.extend(unfinished.iter().flat_map(|&id| [id, store.node(id).memo().result()]));
    while let Some(id) = pending.pop() {
        if id & LEAF_FLAG != 0 {
            live.leaves.insert(id & !LEAF_FLAG);
        } else if live.nodes.insert(id) {
            pending.extend(store.children(id));
            pending.extend((keep == Keep::AllResults).then_some(store.node(id).memo().result()));
        }
    }
    store.nodes.retain(|position| live.nodes.contains(position));
    store.leaves.retain(|position| live.leaves.contains(position));
    live.nodes.count();
    live.leaves.count();
    let moved = |id: Id| live.new_id(id).expect("everything reachable was marked");
    for node in &store.nodes.items {
        node.set_children(node.children().map(moved));
        let result = live.new_id(node.memo().result());
        node.remember(result.map_or(Memo::UNKNOWN, |result| node.memo().with_result(result)));
    }
    unfinished.iter_mut().chain([root]).for_each(|id| *id = moved(*id));
}

struct Live {
    nodes: MarkBits,
    leaves: MarkBits,
}

impl Live {
    fn new_id(&self, id: Id) -> Option<Id> {
        let marks = if id & LEAF_FLAG == 0 { &self.nodes } else { &self.leaves };
        Some(marks.rank(id & !LEAF_FLAG)? | id & LEAF_FLAG)
    }
}

/// A set of positions that can say how many of its members come before a given one.
struct MarkBits {
    words: Vec<u64>,
    before_word: Vec<u32>,
}

impl MarkBits {
    /// Position 0, which is empty space, is always a member.
    fn new(len: usize) -> Self {
        let mut words = vec![0; len.div_ceil(64)];
        words[0] = 1;
        Self { words, before_word: Vec::new() }
    }

    fn contains(&self, position: u32) -> bool {
        self.words[position as usize / 64] >> (position % 64) & 1 == 1
    }

    /// Returns whether the position is new.
    fn insert(&mut self, position: u32) -> bool {
        let new = !self.contains(position);
        self.words[position as usize / 64] |= 1 << (position % 64);
        new
    }

    /// Prepares for [`Self::rank`].
    fn count(&mut self) {
        let counts = self.words.iter().map(|word| word.count_ones());
        self.before_word =
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
    }

    fn rank(&self, position: u32) -> Option<u32> {
        let (word, lower) = (position as usize / 64, (1u64 << (position % 64)) - 1);
        self.contains(position)
            .then(|| self.before_word[word] + (self.words[word] & lower).count_ones())
    }
}

//! Garbage collection: mark what the roots reach, then slide it to the front of the arrays.
//!
//! It never runs inside the recursion. A step that runs short of memory unwinds and names its
//! unfinished nodes. Their results survive, so the next attempt soon stands where the last did.

use super::store::{EMPTY, Id, LEAF_FLAG, Node, Store};

/// Whose remembered results count as reachable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    AllResults,
    RootResults,
}

pub(super) fn collect(store: &mut Store, root: &mut Id, unfinished: &mut [Id], keep: Keep) {
    store.forget_positions();
    let mut live =
        Live { nodes: Marks::new(store.nodes.len()), leaves: Marks::new(store.leaves.len()) };
    let mut pending = vec![*root];
    pending.extend(unfinished.iter().flat_map(|&id| [id, store.nodes[id as usize].result]));
    while let Some(id) = pending.pop() {
        if id & LEAF_FLAG != 0 {
            live.leaves.insert(id & !LEAF_FLAG);
        } else if live.nodes.insert(id) {
            let node = &store.nodes[id as usize];
            pending.extend(node.children);
            pending.extend((keep == Keep::AllResults).then_some(node.result));
        }
    }
    live.nodes.compact(&mut store.nodes);
    live.leaves.compact(&mut store.leaves);
    let moved = |id: Id| live.new_id(id).expect("everything reachable was marked");
    for node in &mut store.nodes {
        node.children = node.children.map(moved);
        (node.result, node.exponent) = match live.new_id(node.result) {
            Some(result) => (result, node.exponent),
            None => (EMPTY, Node::UNKNOWN),
        };
    }
    unfinished.iter_mut().chain([root]).for_each(|id| *id = moved(*id));
}

struct Live {
    nodes: Marks,
    leaves: Marks,
}

impl Live {
    fn new_id(&self, id: Id) -> Option<Id> {
        let marks = if id & LEAF_FLAG == 0 { &self.nodes } else { &self.leaves };
        Some(marks.rank(id & !LEAF_FLAG)? | id & LEAF_FLAG)
    }
}

/// A set of positions that can say how many of its members come before a given one.
struct Marks {
    words: Vec<u64>,
    before_word: Vec<u32>,
}

impl Marks {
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

    /// Keeps only the marked items, and gives the rest of the memory back.
    fn compact<T>(&mut self, items: &mut Vec<T>) {
        let mut positions = 0..;
        items.retain(|_| positions.next().is_some_and(|position| self.contains(position)));
        items.shrink_to_fit();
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

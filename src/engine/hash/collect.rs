//! Garbage collection: mark what the roots reach, then slide it to the front of the arrays.
//!
//! It never runs inside the recursion. A step that runs short of memory unwinds and names its
//! unfinished nodes. Their results survive, so the next attempt soon stands where the last did.
//!
//! A large store takes seconds, so a collection can be broken off and taken up again.

use super::intern::Internable;
use super::store::{Id, LEAF_FLAG, Memo, Store};
use crate::pattern::block;
use crate::work::{CancelToken, Halt};

/// How many items to mark or move between looks at the clock.
const ITEMS_PER_CHECK: usize = 1 << 13;

/// Whose remembered results count as reachable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    AllResults,
    RootResults,
}

pub(super) struct Collection {
    pub keep: Keep,
    live: Live,
    /// Reachable, but not yet marked.
    pending: Vec<Id>,
    /// How far the nodes and the leaves have been slid, once marking is over.
    slid: Option<[usize; 2]>,
}

impl Collection {
    pub fn new<const WORDS: usize>(
        store: &Store<WORDS>,
        root: Id,
        unfinished: &[Id],
        keep: Keep,
    ) -> Self {
        let live = Live {
            nodes: MarkBits::new(store.nodes.items.len()),
            leaves: MarkBits::new(store.leaves.items.len()),
        };
        let with_results = unfinished.iter().flat_map(|&id| [id, store.node(id).memo().result()]);
        Self { keep, live, pending: with_results.chain([root]).collect(), slid: None }
    }

    /// Whether nodes have begun to move. From then on nothing else may read the store.
    pub fn has_moved_nodes(&self) -> bool {
        self.slid.is_some()
    }

    /// Works until it is finished, or `cancel` says to stop. Each call makes some progress.
    pub fn carry_on<const WORDS: usize>(
        &mut self,
        store: &mut Store<WORDS>,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        while !self.pending.is_empty() {
            self.mark_some(store);
            cancel.check()?;
        }
        let live = &mut self.live;
        let [nodes, leaves] = self.slid.get_or_insert_with(|| {
            live.nodes.count();
            live.leaves.count();
            [0, 0]
        });
        live.nodes.slide(nodes, cancel, |from, to| live.move_node(store, from, to))?;
        let items = &store.leaves.items;
        live.leaves.slide(leaves, cancel, |from, to| {
            items[to as usize].set_key(&items[from as usize].key());
        })?;
        store.truncate(live.nodes.len(), live.leaves.len(), cancel)
    }

    /// Where a root, or an unfinished node, is after the collection.
    pub fn moved(&self, id: Id) -> Id {
        self.live.moved(id)
    }

    fn mark_some<const WORDS: usize>(&mut self, store: &Store<WORDS>) {
        for _ in 0..ITEMS_PER_CHECK {
            let Some(id) = self.pending.pop() else { return };
            if id & LEAF_FLAG != 0 {
                self.live.leaves.insert(id & !LEAF_FLAG);
            } else if self.live.nodes.insert(id) {
                self.pending.extend(store.children(id));
                if self.keep == Keep::AllResults {
                    self.pending.push(store.node(id).memo().result());
                }
            }
        }
    }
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

    fn moved(&self, id: Id) -> Id {
        self.new_id(id).expect("everything reachable was marked")
    }

    fn move_node<const WORDS: usize>(&self, store: &Store<WORDS>, from: Id, to: Id) {
        let (children, memo) = (store.children(from), store.node(from).memo());
        store.node(to).set_children(children.map(|child| self.moved(child)));
        let result = self.new_id(memo.result());
        store.node(to).remember(result.map_or(Memo::UNKNOWN, |result| memo.with_result(result)));
        if let Some(flows) = &store.flows {
            flows.copy(from, to);
        }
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

    /// Prepares for the methods below.
    fn count(&mut self) {
        let counts = self.words.iter().map(|word| word.count_ones());
        self.before_word =
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
    }

    fn len(&self) -> usize {
        let last = self.words.len() - 1;
        (self.before_word[last] + self.words[last].count_ones()) as usize
    }

    /// Visits each member from word `next` on, in order, with its rank.
    fn slide(
        &self,
        next: &mut usize,
        cancel: &CancelToken,
        visit: impl Fn(u32, u32),
    ) -> Result<(), Halt> {
        while let Some(&word) = self.words.get(*next) {
            for (rank, bit) in (self.before_word[*next]..).zip(block::ones(word)) {
                visit((64 * *next + bit) as u32, rank);
            }
            *next += 1;
            if next.is_multiple_of(ITEMS_PER_CHECK / 64) {
                cancel.check()?;
            }
        }
        Ok(())
    }

    fn rank(&self, position: u32) -> Option<u32> {
        let (word, lower) = (position as usize / 64, (1u64 << (position % 64)) - 1);
        self.contains(position)
            .then(|| self.before_word[word] + (self.words[word] & lower).count_ones())
    }
}

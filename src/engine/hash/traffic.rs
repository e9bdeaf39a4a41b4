//! Tells when plain HashLife is spending its time on streams that pass each other.
//!
//! Having such streams is not enough: where their offsets repeat, plain HashLife is the faster. So
//! this looks at the work itself, by sampling the nodes that were made last.

use super::axis::Axis;
use super::leaves::{StreamLeaves, Traffic};
use super::store::{EMPTY, Id, LEAF_FLAG, Store};
use crate::random::Random;

/// How many nodes to sample, from among how many of the latest, and how many blocks in each.
const NODES: usize = 64;
const LATEST: usize = 1 << 17;
const BLOCKS_PER_NODE: usize = 16;

/// How many of the sampled nodes must hold opposed streams. It is high because keeping streams
/// apart makes all other work two or three times as dear.
const WORTHWHILE: usize = NODES * 2 / 3;

/// The fewest results to compute between searches. A search costs at most a twentieth of that.
const RESULTS_PER_SEARCH: usize = 1 << 18;

/// Once streams are kept apart, there is no plain work to sample. So after this many results the
/// next step starts plain again, in case the pattern has changed.
const RESULTS_PER_AXIS: usize = 1 << 25;

/// Decides when streams are kept apart.
#[derive(Default)]
pub(super) struct AxisFinder {
    axis: Option<Axis>,
    /// Computed since the last search.
    results: usize,
    /// Every fourth makes the wait for the next one longer.
    searches: usize,
}

impl AxisFinder {
    /// One that has found this axis already.
    #[cfg(test)]
    pub fn along(axis: Axis) -> Self {
        Self { axis: Some(axis), ..Self::default() }
    }

    /// The axis for the next attempt, if any. It searches for one when that is due.
    pub fn axis<const WORDS: usize>(
        &mut self,
        leaves: Option<&dyn StreamLeaves<WORDS>>,
        store: &Store<WORDS>,
    ) -> Option<Axis> {
        if self.results_until_due() == 0 {
            let axis = leaves.and_then(|leaves| find_axis(leaves, store));
            *self = Self { axis, results: 0, searches: self.searches + 1 };
        }
        self.axis
    }

    pub fn results_until_due(&self) -> usize {
        match self.axis {
            Some(_) => usize::MAX,
            None => (RESULTS_PER_SEARCH * (1 + self.searches / 4)).saturating_sub(self.results),
        }
    }

    /// Counts an attempt's results.
    pub fn record(&mut self, results: usize, finished_a_step: bool) {
        self.results += results;
        if finished_a_step && self.results >= RESULTS_PER_AXIS {
            *self = Self::default();
        }
    }
}

/// The axis along which most of the latest nodes hold only ships, going both ways.
fn find_axis<const WORDS: usize>(
    leaves: &dyn StreamLeaves<WORDS>,
    store: &Store<WORDS>,
) -> Option<Axis> {
    let (mut random, used, mut votes) = (Random::new(0), store.nodes.used(), [0; 4]);
    let latest = std::iter::repeat_with(|| (used - 1 - random.below(LATEST.min(used))) as Id);
    // A square of leaves shows too few ships to judge by, and its parent stands for it.
    let is_above_leaves = |quarters: &[Id; 4]| quarters.iter().all(|id| id & LEAF_FLAG == 0);
    let squares = latest.take(16 * NODES).map(|node| store.children(node)).filter(is_above_leaves);
    for square in Vec::from_iter(squares.take(NODES)) {
        let blocks = (0..BLOCKS_PER_NODE).map(|_| any_block(store, square, &mut random));
        if let Some(axis) = opposed_axis(blocks.map(|block| leaves.traffic(block, store))) {
            votes[axis] += 1;
        }
    }
    let (axis, votes) = Axis::ALL.into_iter().zip(votes).max_by_key(|&(_, votes)| votes)?;
    (votes >= WORTHWHILE).then_some(axis)
}

/// The index of the axis along which all the cells of these blocks move, if they go both ways.
fn opposed_axis(blocks: impl Iterator<Item = Traffic>) -> Option<usize> {
    // For each axis that is still in question, whether each way has been seen.
    let mut seen = [Some([false; 2]); 4];
    for Traffic { cells, moving } in blocks {
        for (seen, [forward, backward]) in seen.iter_mut().zip(moving) {
            let ways = seen.filter(|_| forward + backward >= cells);
            *seen = ways.map(|[one, other]| [one || forward > 0, other || backward > 0]);
        }
        if seen == [None; 4] {
            return None;
        }
    }
    seen.iter().position(|&ways| ways == Some([true; 2]))
}

/// Four leaves that make a square within these four nodes, by a random path.
fn any_block<const WORDS: usize>(
    store: &Store<WORDS>,
    mut square: [Id; 4],
    random: &mut Random,
) -> [Id; 4] {
    while square != [EMPTY; 4] && square.iter().all(|id| id & LEAF_FLAG == 0) {
        let mut nine = store.straddling(square).to_vec();
        nine.extend(square.map(|quarter| store.children(quarter)));
        nine.retain(|&part| part != [EMPTY; 4]);
        square = nine[random.below(nine.len())];
    }
    square
}

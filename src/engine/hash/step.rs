//! HashLife's recursion.
//!
//! Most of its time goes on cache misses, and one node has only five lookups whose misses can
//! overlap. So each call takes a *batch* of nodes of one size through the same stages together.
//!
//! Several threads may run it at once, all from the root, and none ever waits. Each marks the
//! nodes of its batch, and the others leave those for last. A thread with nothing else left goes
//! in to help, and marks the node as crowded, so that its owner leaves half of the work there.

use super::attempt::{Attempt, GivenUp, Meter};
use super::inserter::Inserter;
use super::leaves::Leaves;
use super::store::{EMPTY, Id, Memo, Store};

const BATCH: usize = 16;

/// The root's result, or else the nodes whose results the next attempt will want.
pub(super) fn run<L: Leaves<WORDS>, const WORDS: usize>(
    attempt: &Attempt<WORDS>,
    kernel: &L,
    root: Id,
    level: u32,
) -> Result<Id, Vec<Id>> {
    let mut walker = Walker {
        store: attempt.store,
        exponent: attempt.exponent,
        inserter: Inserter::new(attempt.store),
        kernel,
        workspace: L::Workspace::default(),
        meter: Meter::new(attempt),
        unfinished: Vec::new(),
    };
    let (mut layers, mut result) = (vec![Layer::BLANK; (level - L::LEVEL) as usize], [EMPTY]);
    let outcome = walker.results(&[], &[root], &mut result, &mut layers);
    walker.meter.finish();
    outcome.map(|()| result[0]).map_err(|GivenUp| walker.unfinished)
}

/// Working space for the nodes of one size. Each call gets a slice of layers: the last is its own,
/// and those before it are for the smaller sizes.
#[derive(Clone)]
struct Layer {
    /// Which of the nodes asked for still lack a result.
    missing: [u8; 1 << u8::BITS],
    batch: [Id; BATCH],
    stages: Stages,
}

/// The intermediate squares of one batch.
#[derive(Clone)]
struct Stages {
    /// Sets of children to join, and the nodes that they make. In the end, the batch's results.
    sets: [[Id; 4]; 5 * BATCH],
    joined: [Id; 5 * BATCH],
    /// The nine overlapping squares that cover each node.
    nines: [[Id; 9]; BATCH],
    /// The results of those nine.
    halfway: [[Id; 9]; BATCH],
    /// The four quarters of each node's result.
    quarters: [[Id; 4]; BATCH],
}

impl Layer {
    const BLANK: Self = Self {
        missing: [0; _],
        batch: [EMPTY; _],
        stages: Stages {
            sets: [[EMPTY; _]; _],
            joined: [EMPTY; _],
            nines: [[EMPTY; _]; _],
            halfway: [[EMPTY; _]; _],
            quarters: [[EMPTY; _]; _],
        },
    };
}

/// One thread's part in an attempt.
struct Walker<'a, L: Leaves<WORDS>, const WORDS: usize> {
    store: &'a Store<WORDS>,
    kernel: &'a L,
    exponent: u32,
    inserter: Inserter<'a, WORDS>,
    workspace: L::Workspace,
    meter: Meter<'a, WORDS>,
    unfinished: Vec<Id>,
}

impl<L: Leaves<WORDS>, const WORDS: usize> Walker<'_, L, WORDS> {
    /// The level of the nodes that the last of these layers is for.
    fn level_of(layers: &[Layer]) -> u32 {
        L::LEVEL + layers.len() as u32
    }

    /// Finds each node's middle half after the step, or after as much of the step as its size
    /// allows. `parents` is the batch that asked for them.
    #[inline(always)]
    fn results(
        &mut self,
        parents: &[Id],
        nodes: &[Id],
        results: &mut [Id],
        layers: &mut [Layer],
    ) -> Result<(), GivenUp> {
        let exponent = self.exponent.min(Self::level_of(layers) - 2);
        let (missing, mut count) = (&mut layers[layers.len() - 1].missing, 0u8);
        for (index, (&node, result)) in nodes.iter().zip(results.iter_mut()).enumerate() {
            let memo = self.store.node(node).memo();
            (*result, missing[usize::from(count)]) = (memo.result(), index as u8);
            count += u8::from(!memo.is_for(exponent) & (node != EMPTY));
        }
        if count == 0 {
            return Ok(());
        }
        self.fill_in(parents, nodes, results, count.into(), layers)
    }

    /// Computes the `count` results that are missing, a batch at a time.
    fn fill_in(
        &mut self,
        parents: &[Id],
        nodes: &[Id],
        results: &mut [Id],
        mut count: usize,
        layers: &mut [Layer],
    ) -> Result<(), GivenUp> {
        let (store, exponent) = (self.store, self.exponent.min(Self::level_of(layers) - 2));
        let [below @ .., Layer { missing, batch, stages }] = layers else { return Ok(()) };
        loop {
            let is_crowded = parents.iter().any(|&id| store.node(id).memo() == Memo::CROWDED);
            let share = if is_crowded { (count / 2).clamp(1, BATCH) } else { BATCH };
            let mut taken = 0;
            for place in 0..std::mem::take(&mut count) {
                let index = usize::from(missing[place]);
                let node = store.node(nodes[index]);
                let memo = node.memo();
                if memo.is_for(exponent) {
                    results[index] = memo.result();
                    continue;
                }
                (missing[count], count) = (missing[place], count + 1);
                if !memo.is_marked() && taken < share {
                    node.remember(Memo::TAKEN);
                    (batch[taken], taken) = (nodes[index], taken + 1);
                }
            }
            if count == 0 {
                return Ok(());
            }
            if taken == 0 {
                (batch[0], taken) = (nodes[usize::from(missing[count - 1])], 1);
                store.node(batch[0]).remember(Memo::CROWDED);
            }
            self.compute(&batch[..taken], exponent, stages, below)
                .inspect_err(|_| self.unfinished.extend(nodes))?;
        }
    }

    /// Computes and remembers the result of each node in `batch`.
    #[inline(always)]
    fn compute(
        &mut self,
        batch: &[Id],
        exponent: u32,
        stages: &mut Stages,
        below: &mut [Layer],
    ) -> Result<(), GivenUp> {
        if below.is_empty() {
            let squares = &mut stages.sets[..batch.len()];
            squares.iter_mut().zip(batch).for_each(|(set, &id)| *set = self.store.children(id));
            self.step_leaves(squares, 1 << exponent, &mut stages.joined)?;
        } else {
            self.first_half(batch, stages, below)?;
            self.second_half(batch, stages, below).inspect_err(|_| {
                self.unfinished.extend(stages.nines[..batch.len()].as_flattened())
            })?;
        }
        for (&id, &result) in batch.iter().zip(&stages.joined) {
            self.store.node(id).remember(Memo::new(result, exponent));
        }
        self.meter.computed(batch.len())
    }

    /// Covers each node with nine overlapping squares of half its size, and steps those.
    #[inline(always)]
    fn first_half(
        &mut self,
        batch: &[Id],
        stages: &mut Stages,
        below: &mut [Layer],
    ) -> Result<(), GivenUp> {
        let (store, Stages { sets, joined, nines, halfway, .. }) = (self.store, stages);
        for (&id, five) in batch.iter().zip(sets.as_chunks_mut().0) {
            let [nw, ne, sw, se] = store.children(id);
            let (a, b, c, d) =
                (store.children(nw), store.children(ne), store.children(sw), store.children(se));
            *five = [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ];
        }
        self.join_all(&sets[..5 * batch.len()], joined)?;
        for ((&id, nine), five) in batch.iter().zip(nines.iter_mut()).zip(joined.as_chunks().0) {
            let ([nw, ne, sw, se], [north, west, centre, east, south]) =
                (store.children(id), *five);
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        self.results(batch, nines[..batch.len()].as_flattened(), halfway.as_flattened_mut(), below)
    }

    /// Makes four squares of each nine results, takes those the rest of the way, and joins them.
    #[inline(always)]
    fn second_half(
        &mut self,
        batch: &[Id],
        stages: &mut Stages,
        below: &mut [Layer],
    ) -> Result<(), GivenUp> {
        let Stages { sets, joined, halfway, quarters, .. } = stages;
        let (quads, quarters) = (&mut sets[..4 * batch.len()], &mut quarters[..batch.len()]);
        for (four, r) in quads.as_chunks_mut().0.iter_mut().zip(halfway) {
            *four = [
                [r[0], r[1], r[3], r[4]],
                [r[1], r[2], r[4], r[5]],
                [r[3], r[4], r[6], r[7]],
                [r[4], r[5], r[7], r[8]],
            ];
        }
        let quarter_level = Self::level_of(below) - 1;
        if self.exponent >= quarter_level {
            self.join_all(quads, joined)?;
            self.results(batch, &joined[..quads.len()], quarters.as_flattened_mut(), below)?;
        } else if quarter_level == L::LEVEL {
            // In a short step the nine have gone the whole way, and only their middles are wanted.
            self.step_leaves(quads, 0, quarters.as_flattened_mut())?;
        } else {
            quads.iter_mut().for_each(|quad| *quad = self.store.innermost(*quad));
            self.join_all(quads, quarters.as_flattened_mut())?;
        }
        self.join_all(quarters, joined)
    }

    #[inline(always)]
    fn join_all(&mut self, sets: &[[Id; 4]], joined: &mut [Id]) -> Result<(), GivenUp> {
        self.meter.will_add(sets.len())?;
        self.inserter.join_all(sets, joined);
        Ok(())
    }

    fn step_leaves(
        &mut self,
        squares: &[[Id; 4]],
        generations: usize,
        middles: &mut [Id],
    ) -> Result<(), GivenUp> {
        self.meter.will_add(squares.len())?;
        squares.as_flattened().iter().for_each(|&leaf| self.store.prefetch_leaf(leaf));
        self.kernel.step(squares, generations, &mut self.inserter, &mut self.workspace, middles);
        Ok(())
    }
}

//! HashLife's recursion.
//!
//! Most of its time goes on cache misses, and one node has only five lookups whose misses can
//! overlap. So each call takes a *batch* of nodes of one size through the same stages together.
//!
//! Several threads may run it at once, all from the root, and none ever waits. Each marks the
//! nodes of its batch, and the others leave those for last. A thread with nothing else left goes
//! in to help, and marks the node as crowded, so that its owner leaves half of the work there.

use super::attempt::{Attempt, GivenUp, Meter};
use super::axis::Axis;
use super::inserter::Inserter;
use super::leaves::Leaves;
use super::store::{EMPTY, Id, Memo, Store};

pub(super) const BATCH: usize = 16;

/// What differs between plain HashLife and [`streams`](super::streams), which share the stages.
pub(super) trait Method {
    /// The most nodes in a batch.
    const BATCH: usize;

    /// Finds each square's middle half after the step, or after as much of the step as its size
    /// allows. `parents` is the batch that asked for them.
    fn results<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        parents: &[Id],
        squares: &[Id],
        results: &mut [Id],
        tiers: &mut [Tier],
    ) -> Result<(), GivenUp>;

    /// Computes the result of each node in `batch`, and leaves them in `stages.joined`.
    fn compute<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        batch: &[Id],
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp>;
}

pub(super) struct Plain;

impl Method for Plain {
    const BATCH: usize = BATCH;

    #[inline(always)]
    fn results<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        parents: &[Id],
        squares: &[Id],
        results: &mut [Id],
        tiers: &mut [Tier],
    ) -> Result<(), GivenUp> {
        walker.recall::<Self>(parents, squares, results, tiers)
    }

    #[inline(always)]
    fn compute<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        batch: &[Id],
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp> {
        if !below.is_empty() {
            return walker.step_by_halves::<Self>(batch, batch, stages, below);
        }
        let squares = &mut stages.sets[..batch.len()];
        squares.iter_mut().zip(batch).for_each(|(set, &id)| *set = walker.store.children(id));
        walker.step_leaves(squares, 1 << walker.exponent.min(L::LEVEL - 1), &mut stages.joined)
    }
}

/// Working space for the nodes of one size. Each call gets a slice of tiers: the last is its own,
/// and those before it are for the smaller sizes.
#[derive(Clone)]
pub(super) struct Tier {
    /// Which of the nodes asked for still lack a result.
    missing: [u8; 1 << u8::BITS],
    batch: [Id; BATCH],
    stages: Stages,
}

/// The intermediate squares of one batch.
#[derive(Clone)]
pub(super) struct Stages {
    /// Sets of children to join, and the nodes that they make. In the end, the batch's results.
    sets: [[Id; 4]; 5 * BATCH],
    pub joined: [Id; 5 * BATCH],
    /// The nine overlapping squares that cover each node.
    nines: [[Id; 9]; BATCH],
    /// The results of those nine.
    halfway: [[Id; 9]; BATCH],
    /// The four quarters of each node's result.
    quarters: [[Id; 4]; BATCH],
}

impl Tier {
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
pub(super) struct Walker<'a, L: Leaves<WORDS>, const WORDS: usize> {
    pub store: &'a Store<WORDS>,
    pub kernel: &'a L,
    pub axis: Axis,
    exponent: u32,
    pub inserter: Inserter<'a, WORDS>,
    workspace: L::Workspace,
    pub meter: Meter<'a, WORDS>,
    /// If the attempt is given up, the nodes whose results the next one will want.
    pub unfinished: Vec<Id>,
}

impl<'a, L: Leaves<WORDS>, const WORDS: usize> Walker<'a, L, WORDS> {
    /// Runs `work` with the tiers for a root of this `level`. Returns its result, or else the nodes
    /// that were left unfinished.
    pub fn run(
        attempt: &'a Attempt<WORDS>,
        kernel: &'a L,
        level: u32,
        work: impl FnOnce(&mut Self, &mut [Tier]) -> Result<Id, GivenUp>,
    ) -> Result<Id, Vec<Id>> {
        let mut walker = Self {
            store: attempt.store,
            axis: attempt.axis.unwrap_or_default(),
            exponent: attempt.exponent,
            inserter: Inserter::new(attempt.store),
            kernel,
            workspace: L::Workspace::default(),
            meter: Meter::new(attempt),
            unfinished: Vec::new(),
        };
        let outcome = work(&mut walker, &mut vec![Tier::BLANK; (level - L::LEVEL) as usize]);
        walker.meter.finish();
        outcome.map_err(|GivenUp| walker.unfinished)
    }

    /// The result of the root, by plain HashLife.
    pub fn step_root(&mut self, root: Id, tiers: &mut [Tier]) -> Result<Id, GivenUp> {
        let mut result = [EMPTY];
        Plain::results(self, &[], &[root], &mut result, tiers).map(|()| result[0])
    }

    /// The level of the nodes that the last of these tiers is for.
    pub fn level_of(tiers: &[Tier]) -> u32 {
        L::LEVEL + tiers.len() as u32
    }

    /// Reads each node's remembered result, and computes those that are missing.
    #[inline(always)]
    pub fn recall<M: Method>(
        &mut self,
        parents: &[Id],
        nodes: &[Id],
        results: &mut [Id],
        tiers: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let exponent = self.exponent.min(Self::level_of(tiers) - 2);
        let (missing, mut count) = (&mut tiers[tiers.len() - 1].missing, 0u8);
        for (index, (&node, result)) in nodes.iter().zip(results.iter_mut()).enumerate() {
            let memo = self.store.node(node).memo();
            (*result, missing[usize::from(count)]) = (memo.result(), index as u8);
            count += u8::from(!memo.is_for(exponent) & (node != EMPTY));
        }
        if count == 0 {
            return Ok(());
        }
        self.fill_in::<M>(parents, nodes, results, count.into(), tiers)
    }

    /// Computes the `count` results that are missing, a batch at a time.
    fn fill_in<M: Method>(
        &mut self,
        parents: &[Id],
        nodes: &[Id],
        results: &mut [Id],
        mut count: usize,
        tiers: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let (store, exponent) = (self.store, self.exponent.min(Self::level_of(tiers) - 2));
        let [below @ .., Tier { missing, batch, stages }] = tiers else { return Ok(()) };
        loop {
            let is_crowded = parents.iter().any(|&id| store.node(id).memo() == Memo::CROWDED);
            let share = if is_crowded { (count / 2).clamp(1, M::BATCH) } else { M::BATCH };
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
            M::compute(self, &batch[..taken], stages, below)
                .and_then(|()| self.remember(&batch[..taken], &stages.joined, exponent))
                .inspect_err(|_| self.unfinished.extend(nodes))?;
        }
    }

    #[inline(always)]
    fn remember(&mut self, nodes: &[Id], results: &[Id], exponent: u32) -> Result<(), GivenUp> {
        for (&id, &result) in nodes.iter().zip(results) {
            self.store.node(id).remember(Memo::new(result, exponent));
        }
        self.meter.computed(nodes.len())
    }

    /// Leaves the result of each of the `squares` in `stages.joined`, on behalf of `batch`.
    #[inline(always)]
    pub fn step_by_halves<M: Method>(
        &mut self,
        batch: &[Id],
        squares: &[Id],
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp> {
        self.first_half::<M>(batch, squares, stages, below)?;
        self.second_half::<M>(batch, squares.len(), stages, below)
            .inspect_err(|_| self.unfinished.extend(stages.nines[..squares.len()].as_flattened()))
    }

    /// Covers each node with nine overlapping squares of half its size, and steps those.
    #[inline(always)]
    fn first_half<M: Method>(
        &mut self,
        batch: &[Id],
        squares: &[Id],
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let (store, Stages { sets, joined, nines, halfway, .. }) = (self.store, stages);
        for (&id, five) in squares.iter().zip(sets.as_chunks_mut().0) {
            *five = store.straddling(store.children(id));
        }
        self.join_all(&sets[..5 * squares.len()], joined)?;
        for ((&id, nine), five) in squares.iter().zip(nines.iter_mut()).zip(joined.as_chunks().0) {
            let ([nw, ne, sw, se], [north, west, centre, east, south]) =
                (store.children(id), *five);
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        let (nines, halfway) = (&nines[..squares.len()], &mut halfway[..squares.len()]);
        M::results(self, batch, nines.as_flattened(), halfway.as_flattened_mut(), below)
    }

    /// Makes four squares of each nine results, takes those the rest of the way, and joins them.
    #[inline(always)]
    fn second_half<M: Method>(
        &mut self,
        batch: &[Id],
        count: usize,
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let Stages { sets, joined, halfway, quarters, .. } = stages;
        let (quads, quarters) = (&mut sets[..4 * count], &mut quarters[..count]);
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
            M::results(self, batch, &joined[..quads.len()], quarters.as_flattened_mut(), below)?;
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
    pub fn join_all(&mut self, sets: &[[Id; 4]], joined: &mut [Id]) -> Result<(), GivenUp> {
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

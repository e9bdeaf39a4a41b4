//! StreamLife, after Adam P. Goucher: HashLife for streams of ships that pass each other.
//!
//! Two streams that run opposite ways are at a new offset in every generation, so a square that
//! holds both never repeats. Here a square is a *pair* of layers: the ships that are moving forward
//! along an axis, and all the rest. Where each layer is just a stream, and their lanes are apart,
//! plain HashLife steps each alone. Other pairs go through the same stages as a plain node, down to
//! the leaves, where the layers are merged, stepped and sorted again.
//!
//! The result never depends on how cells are sorted, or on the axis. Only the speed does.

use super::attempt::GivenUp;
use super::flow::Flow;
use super::leaves::{Leaves, StreamLeaves};
use super::step::{BATCH, Method, Plain, Stages, Tier, Walker};
use super::store::{EMPTY, Id, LEAF_FLAG, Memo};

/// Pairs and their unions are stored as nodes, so that they have memos and are collected like any
/// other. This is a child that no real square has.
const TAG: Id = LEAF_FLAG;

/// Each pair takes two places in a batch.
const PAIRS: usize = BATCH / 2;
/// The most pairs that a batch asks for at once.
const MOST_ASKED: usize = 9 * PAIRS;

/// The children of the node that stands for two layers.
fn pair([rest, forward]: [Id; 2]) -> [Id; 4] {
    [rest, forward, EMPTY, if rest | forward == EMPTY { EMPTY } else { TAG }]
}

/// In its lists of squares and of results, the first half is each pair's rest, and the second half
/// is each pair's forward layer.
struct Layered;

impl Method for Layered {
    const BATCH: usize = PAIRS;

    fn results<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        parents: &[Id],
        squares: &[Id],
        results: &mut [Id],
        tiers: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let (count, level) = (squares.len() / 2, Walker::<L, WORDS>::level_of(tiers));
        // Layers that are apart are stepped alone. The others are left out of that, and paired.
        let mut alone = [EMPTY; 2 * MOST_ASKED];
        let (mut pairs, mut places, mut paired) = ([[EMPTY; 4]; MOST_ASKED], [0; MOST_ASKED], 0);
        for place in 0..count {
            let layers = [squares[place], squares[count + place]];
            if walker.are_apart(layers, level)? {
                [alone[place], alone[count + place]] = layers;
            } else {
                (pairs[paired], places[paired], paired) = (pair(layers), place as u8, paired + 1);
            }
        }
        let (mut nodes, mut stepped) = ([EMPTY; MOST_ASKED], [EMPTY; MOST_ASKED]);
        walker.join_all(&pairs[..paired], &mut nodes)?;
        // Nothing else leads to these pairs, so they are held until their parents are finished.
        walker.unfinished.extend(&nodes[..paired]);
        walker.recall::<Self>(parents, &nodes[..paired], &mut stepped, tiers)?;
        Plain::results(walker, parents, &alone[..2 * count], results, tiers)?;
        for (&place, &result) in places[..paired].iter().zip(&stepped) {
            let (place, [rest, forward, ..]) = (usize::from(place), walker.store.children(result));
            (results[place], results[count + place]) = (rest, forward);
        }
        Ok(())
    }

    fn compute<L: Leaves<WORDS>, const WORDS: usize>(
        walker: &mut Walker<L, WORDS>,
        batch: &[Id],
        stages: &mut Stages,
        below: &mut [Tier],
    ) -> Result<(), GivenUp> {
        let (count, held) = (batch.len(), walker.unfinished.len());
        let (mut layers, mut results) = ([[EMPTY; 2]; PAIRS], [[EMPTY; 2]; PAIRS]);
        for (layers, &node) in layers.iter_mut().zip(batch) {
            let [rest, forward, ..] = walker.store.children(node);
            *layers = [rest, forward];
        }
        if below.is_empty() {
            walker.meter.will_add(2 * count)?;
            let leaves = walker.stream_leaves();
            leaves.step_layers(walker.axis, &layers[..count], &mut walker.inserter, &mut results);
        } else {
            let mut squares = [EMPTY; BATCH];
            for (place, &layers) in layers[..count].iter().enumerate() {
                [squares[place], squares[count + place]] = layers;
            }
            walker.step_by_halves::<Self>(batch, &squares[..2 * count], stages, below)?;
            for (place, result) in results[..count].iter_mut().enumerate() {
                *result = [stages.joined[place], stages.joined[count + place]];
            }
        }
        walker.unfinished.truncate(held);
        walker.join_all(&results.map(pair)[..count], &mut stages.joined)
    }
}

impl<'a, L: Leaves<WORDS>, const WORDS: usize> Walker<'a, L, WORDS> {
    /// The result of the root, with its layers merged again.
    pub fn step_root_in_layers(&mut self, root: Id, tiers: &mut [Tier]) -> Result<Id, GivenUp> {
        let mut layers = [EMPTY; 2];
        Layered::results(self, &[], &[root, EMPTY], &mut layers, tiers)?;
        self.union(layers)
    }

    fn stream_leaves(&self) -> &'a dyn StreamLeaves<WORDS> {
        self.kernel.for_streams().expect("only such a kernel finds an axis")
    }

    fn join(&mut self, children: [Id; 4]) -> Result<Id, GivenUp> {
        self.meter.will_add(1)?;
        Ok(self.inserter.join(children))
    }

    /// Whether two layers are opposite streams that cannot touch within their square.
    #[inline(always)]
    fn are_apart(&mut self, [rest, forward]: [Id; 2], level: u32) -> Result<bool, GivenUp> {
        // The smallest squares are as quick to step as to judge.
        if level == L::LEVEL + 1 || level > Flow::MAX_LEVEL {
            return Ok(rest | forward == EMPTY);
        }
        let rest = self.flow(rest, level)?;
        if !rest.is_backward {
            return Ok(false);
        }
        let forward = self.flow(forward, level)?;
        Ok(forward.is_forward && forward.lanes.keep_clear_of(rest.lanes))
    }

    #[inline(always)]
    fn flow(&mut self, node: Id, level: u32) -> Result<Flow, GivenUp> {
        if node == EMPTY {
            return Ok(Flow::EMPTY);
        }
        let flows =
            self.store.flows.as_ref().expect("an attempt with an axis has a table of flows");
        if let Some(flow) = flows.get(node) {
            return Ok(flow);
        }
        let flow = self.find_flow(node, level)?;
        flows.set(node, flow);
        self.meter.computed(1).map(|()| flow)
    }

    /// A square flows if the nine overlapping squares that cover it all flow the same way.
    #[inline(never)]
    fn find_flow(&mut self, node: Id, level: u32) -> Result<Flow, GivenUp> {
        if level == L::LEVEL + 1 {
            return Ok(self.stream_leaves().flow(self.axis, node, self.store));
        }
        // Each part's corner, in quarters of the side. The children come first, since they exist
        // already and one of them is usually mixed.
        const CORNERS: [(i32, i32); 9] =
            [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];
        let (mut nine, mut parts) = ([EMPTY; 9], [(Flow::EMPTY, 0); 9]);
        let quarters = self.store.children(node);
        nine[..4].copy_from_slice(&quarters);
        for (index, (x, y)) in CORNERS.into_iter().enumerate() {
            if index == 4 {
                self.join_all(&self.store.straddling(quarters), &mut nine[4..])?;
            }
            let flow = self.flow(nine[index], level - 1)?;
            if flow.is_mixed() {
                return Ok(Flow::MIXED);
            }
            parts[index] = (flow, self.axis.lane(x, y) << (level - 2));
        }
        Ok(Flow::of_parts(&parts))
    }

    /// The square that has the cells of both layers.
    fn union(&mut self, [a, b]: [Id; 2]) -> Result<Id, GivenUp> {
        if a == EMPTY || b == EMPTY {
            return Ok(a | b);
        }
        if a & LEAF_FLAG != 0 {
            let ([a, b], mut leaf) = ([a, b].map(|leaf| self.store.leaf(leaf)), [EMPTY]);
            self.meter.will_add(1)?;
            self.inserter.leaves(&[std::array::from_fn(|word| a[word] | b[word])], &mut leaf);
            return Ok(leaf[0]);
        }
        let id = self.join([a, b, TAG, TAG])?;
        // A finished union is held until its parent is, so that a collection loses no work.
        self.unfinished.push(id);
        let (node, held) = (self.store.node(id), self.unfinished.len());
        if node.memo().is_for(0) {
            return Ok(node.memo().result());
        }
        let (a, b, mut children) = (self.store.children(a), self.store.children(b), [EMPTY; 4]);
        for (index, child) in children.iter_mut().enumerate() {
            *child = self.union([a[index], b[index]])?;
        }
        let union = self.join(children)?;
        self.unfinished.truncate(held);
        node.remember(Memo::new(union, 0));
        self.meter.computed(1).map(|()| union)
    }
}

//! Cells of any number of states, as a stack of two-state planes.
//!
//! The first plane has the live cells, and with two states there is no other. A cell's bits in all
//! the planes are its code, which the rule's [`Coding`] turns into a state.

use super::block::{self, Block};
use super::builder::CellsBuilder;
use super::cells::Cells;
use super::node::Node;
use crate::geometry::{Point, Rect};
use crate::population::Population;
use crate::rule::Coding;
use crate::work::{Budget, Halt};

/// Enough for 256 states.
pub(crate) const MAX_PLANES: usize = 9;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    live: Cells,
    /// The last of these is never empty.
    upper: Vec<Cells>,
}

/// Every cell is in state 1.
impl From<Cells> for Field {
    fn from(live: Cells) -> Self {
        Self { live, upper: Vec::new() }
    }
}

impl FromIterator<Point> for Field {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Cells::from_iter(points).into()
    }
}

impl Field {
    pub fn from_planes(planes: impl IntoIterator<Item = Cells>) -> Self {
        let mut planes = planes.into_iter();
        let (live, mut upper) = (planes.next().unwrap_or_default(), Vec::from_iter(planes));
        while upper.pop_if(|plane| plane.is_empty()).is_some() {}
        Self { live, upper }
    }

    /// These cells, all with one code.
    pub fn uniform(cells: &Cells, code: u16) -> Self {
        let plane = |bit| if code >> bit & 1 == 1 { cells.clone() } else { Cells::default() };
        Self::from_planes((0..MAX_PLANES).map(plane))
    }

    pub fn live(&self) -> &Cells {
        &self.live
    }

    pub fn planes(&self) -> impl Iterator<Item = &Cells> + Clone {
        std::iter::once(&self.live).chain(&self.upper)
    }

    /// Whether any cell is in a state above 1.
    pub fn has_states(&self) -> bool {
        !self.upper.is_empty()
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty() && !self.has_states()
    }

    pub fn population(&self) -> Population {
        self.live.population()
    }

    /// The box around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.live.bounds()
    }

    /// The box around the cells that are not in state 0, dead marks included.
    pub fn extent(&self) -> Option<Rect> {
        self.planes().filter_map(Cells::bounds).reduce(Rect::union)
    }

    /// Roughly how many blocks are not empty: those of the fullest plane.
    pub fn block_count(&self) -> u64 {
        self.planes().map(Cells::block_count).fold(0, u64::max)
    }

    pub fn code_at(&self, point: Point) -> u16 {
        self.planes().enumerate().map(|(bit, plane)| u16::from(plane.get(point)) << bit).sum()
    }

    /// The cells that are not in state 0.
    pub fn occupied_within(&self, budget: &mut Budget) -> Result<Cells, Halt> {
        self.upper.iter().try_fold(self.live.clone(), |all, plane| all.union_within(plane, budget))
    }

    pub fn occupied(&self) -> Cells {
        Budget::unlimited(|budget| self.occupied_within(budget))
    }

    /// The cells that have this code, which is not 0.
    pub fn with_code(&self, code: u16) -> Cells {
        let planes = self.planes().cloned().chain(std::iter::repeat(Cells::default()));
        planes.take(MAX_PLANES).enumerate().fold(self.occupied(), |cells, (bit, plane)| {
            if code >> bit & 1 == 1 { cells.intersection(&plane) } else { cells.without(&plane) }
        })
    }

    pub fn try_map<E>(&self, change: impl FnMut(&Cells) -> Result<Cells, E>) -> Result<Self, E> {
        Ok(Self::from_planes(self.planes().map(change).collect::<Result<Vec<_>, E>>()?))
    }

    pub fn cropped(&self, area: Rect) -> Self {
        Self::from_planes(self.planes().map(|plane| plane.cropped(area)))
    }

    pub fn translated(&self, by: Point) -> Self {
        Self::from_planes(self.planes().map(|plane| plane.translated(by)))
    }

    /// The same, with these cells in state 0.
    pub fn without_within(&self, cells: &Cells, budget: &mut Budget) -> Result<Self, Halt> {
        self.try_map(|plane| plane.without_within(cells, budget))
    }

    /// The same, with every cell of `top` that is not in state 0 laid over it.
    pub fn overlaid_within(&self, top: &Self, budget: &mut Budget) -> Result<Self, Halt> {
        if !self.has_states() && !top.has_states() {
            return Ok(self.live.union_within(&top.live, budget)?.into());
        }
        let (under, empty) =
            (self.without_within(&top.occupied_within(budget)?, budget)?, Cells::default());
        let plane = |bit: usize| {
            let [under, top] = [&under, top].map(|field| field.planes().nth(bit).unwrap_or(&empty));
            under.union_within(top, budget)
        };
        Ok(Self::from_planes((0..MAX_PLANES).map(plane).collect::<Result<Vec<_>, _>>()?))
    }

    /// Whether every cell has the same code in both. It says no if it runs out of `budget`.
    pub fn equals_within(&self, other: &Self, budget: &mut Budget) -> bool {
        let mut is_same = |(own, other): (&Cells, &Cells)| {
            own.population() == other.population()
                && own.without_within(other, budget).is_ok_and(|rest| rest.is_empty())
        };
        self.upper.len() == other.upper.len() && self.planes().zip(other.planes()).all(&mut is_same)
    }

    /// The same, with these cells in the state of this code.
    pub fn painted_within(
        &self,
        cells: &Cells,
        code: u16,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        match code {
            0 => self.without_within(cells, budget),
            _ => self.overlaid_within(&Self::uniform(cells, code), budget),
        }
    }

    /// The same cells under another rule. A state that it lacks becomes 1 if it was alive, and else 0.
    /// History and Super share no state above 1 with the other rules.
    pub fn recoded(&self, from: Coding, to: Coding) -> Self {
        if from.are_even_dead != to.are_even_dead || to.states == 2 {
            return self.live.clone().into();
        }
        let lacking = (to.states..from.states).map(|state| self.with_code(from.code(state as u8)));
        let lacking = lacking.fold(Cells::default(), |all, cells| all.union(&cells));
        let upper = self.upper.iter().map(|plane| plane.without(&lacking));
        Self::from_planes(std::iter::once(self.live.clone()).chain(upper))
    }

    /// The roots of the planes, all at one level.
    pub fn roots(&self) -> (Vec<Node>, u32) {
        let level = self.planes().map(Cells::level).fold(0, u32::max);
        (self.planes().map(|plane| plane.root_at(level)).collect(), level)
    }

    /// The block at `corner` in each plane.
    pub fn blocks_at(&self, corner: Point) -> PlaneBlocks<'_> {
        let mut blocks = [&block::EMPTY; MAX_PLANES];
        blocks
            .iter_mut()
            .zip(self.planes())
            .for_each(|(block, plane)| *block = plane.block_at(corner));
        PlaneBlocks(blocks)
    }
}

/// The nodes that lie over one another in a field's planes. It is how a field is walked as one tree.
#[derive(Clone, Copy)]
pub(crate) struct Stack<'a>([&'a Node; MAX_PLANES]);

impl<'a> Stack<'a> {
    pub fn of(roots: &'a [Node]) -> Self {
        static EMPTY: Node = Node::Empty;
        Self(std::array::from_fn(|plane| roots.get(plane).unwrap_or(&EMPTY)))
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|node| node.is_empty())
    }

    /// A key for remembering work on it, for as long as its nodes live.
    pub fn identity(self) -> [usize; MAX_PLANES] {
        self.0.map(Node::identity)
    }

    pub fn nodes(self) -> [&'a Node; MAX_PLANES] {
        self.0
    }

    pub fn quarter(self, index: usize) -> Self {
        Self(self.0.map(|node| &node.children()[index]))
    }

    /// The cells of a stack of leaves.
    pub fn blocks(self) -> PlaneBlocks<'a> {
        PlaneBlocks(self.0.map(Node::rows))
    }
}

/// One block of each plane.
#[derive(Clone, Copy)]
pub(crate) struct PlaneBlocks<'a>(pub [&'a Block; MAX_PLANES]);

impl PlaneBlocks<'_> {
    /// The states along one row.
    pub fn row(self, y: usize, coding: Coding) -> [u8; block::SIDE] {
        let mut codes = [0; block::SIDE];
        for (bit, plane) in self.0.iter().enumerate() {
            block::ones(plane[y]).for_each(|x| codes[x] |= 1 << bit);
        }
        codes.map(|code| coding.state(code))
    }
}

/// The planes of up to 64 rows of up to 64 states.
#[inline(always)]
pub(crate) fn planes_of<'a>(rows: impl Iterator<Item = &'a [u8]>, coding: Coding) -> Vec<Block> {
    // Multiplying gathers the lowest bit of each of eight bytes into the highest byte.
    let gather = |bytes: &[u8; 64], bit: usize| {
        let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word) >> bit);
        let bits = words
            .map(|word| (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56);
        bits.enumerate().fold(0, |row, (index, byte)| row | byte << (8 * index))
    };
    let mut planes = vec![block::EMPTY; coding.planes()];
    for (y, row) in rows.enumerate() {
        let mut states = [0; block::SIDE];
        states[..row.len()].copy_from_slice(row);
        if states != [0; block::SIDE] {
            let (live, upper) =
                (states.map(|it| coding.is_alive(it).into()), states.map(|it| coding.upper(it)));
            planes[0][y] = gather(&live, 0);
            planes[1..]
                .iter_mut()
                .enumerate()
                .for_each(|(bit, plane)| plane[y] = gather(&upper, bit));
        }
    }
    planes
}

/// Gathers cells of any state in any order, then makes a field of them.
#[derive(Default)]
pub(crate) struct FieldBuilder([CellsBuilder; MAX_PLANES]);

impl FieldBuilder {
    /// The blocks of all the planes.
    pub fn block_count(&self) -> usize {
        self.0.iter().map(CellsBuilder::block_count).sum()
    }

    pub fn has_states(&self) -> bool {
        self.block_count() > self.0[0].block_count()
    }

    /// Adds up to 64 cells of one row and one code. Bit 0 is the cell at `start`.
    pub fn add_row(&mut self, start: Point, bits: u64, code: u16) {
        block::ones(code.into()).for_each(|plane| self.0[plane].add_row(start, bits));
    }

    pub fn add_planes(&mut self, corner: Point, planes: &[Block]) {
        self.0.iter_mut().zip(planes).for_each(|(builder, rows)| builder.add_bitmap(corner, rows));
    }

    pub fn build(self) -> Field {
        Field::from_planes(self.0.map(CellsBuilder::build))
    }

    /// Gives up if any plane needs more than `max_branches`.
    pub fn build_within(self, max_branches: usize) -> Option<Field> {
        let planes = self.0.into_iter().map(|builder| builder.build_within(max_branches));
        planes.collect::<Option<Vec<_>>>().map(Field::from_planes)
    }
}

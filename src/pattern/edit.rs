//! Making new sets of cells from old ones.
//!
//! Each operation remembers its result for every distinct input node, so it costs what the
//! pattern's distinct parts cost and keeps them shared. Those that can still outgrow any memory
//! have a second form, which works within a [`Budget`].

use rustc_hash::FxHashMap;

use super::block;
use super::cells::{Cells, covering_level, tree_corner};
use super::node::Node;
use crate::geometry::{Point, Rect};
use crate::population::Population;
use crate::work::{Budget, Halt};

impl Cells {
    /// Every cell of `area`.
    pub fn filled(area: Rect) -> Self {
        let Some(area) = area.intersection(Rect::EVERYWHERE) else { return Self::default() };
        let level = covering_level(area);
        let inside = area.translated(Point::default() - tree_corner(level));
        Self::from_root(fill(inside, level, &mut FxHashMap::default()), level)
    }

    pub fn union(&self, other: &Self) -> Self {
        Budget::unlimited(|budget| self.union_within(other, budget))
    }

    pub fn union_within(&self, other: &Self, budget: &mut Budget) -> Result<Self, Halt> {
        self.combine(other, Operation::Union, budget)
    }

    pub fn without(&self, other: &Self) -> Self {
        Budget::unlimited(|budget| self.without_within(other, budget))
    }

    pub fn without_within(&self, other: &Self, budget: &mut Budget) -> Result<Self, Halt> {
        self.combine(other, Operation::Difference, budget)
    }

    /// The cells that are alive in just one of the two.
    pub fn differences(&self, other: &Self) -> Self {
        self.without(other).union(&other.without(self))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Budget::unlimited(|budget| self.combine(other, Operation::Intersection, budget))
    }

    /// Needs no budget: only the nodes along the edge of `area` are new.
    pub fn cropped(&self, area: Rect) -> Self {
        match self.bounds() {
            Some(bounds) if !area.encloses(bounds) => self.intersection(&Self::filled(area)),
            _ => self.clone(),
        }
    }

    fn combine(
        &self,
        other: &Self,
        operation: Operation,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let level = self.level().max(other.level());
        let (a, b) = (self.root_at(level), other.root_at(level));
        Ok(Self::from_root(operation.apply(&a, &b, level, &mut EditMemo::new(budget))?, level))
    }

    /// Cells that would pass the coordinate limit are left out.
    pub fn translated(&self, by: Point) -> Self {
        Budget::unlimited(|budget| self.translated_within(by, budget))
    }

    pub fn translated_within(&self, by: Point, budget: &mut Budget) -> Result<Self, Halt> {
        let staying = self.cropped(Rect::EVERYWHERE.translated(Point::default() - by));
        let Some(bounds) = staying.bounds().filter(|_| by != Point::default()) else {
            return Ok(staying);
        };
        // The result is a window on a tree twice its size, wherever the window has to start.
        let level = covering_level(bounds.union(bounds.translated(by))) + 1;
        let source = staying.root_at(level + 1);
        let start = tree_corner(level) - by - tree_corner(level + 1);
        let quad = source.children().each_ref();
        Ok(Self::from_root(window(quad, level, start, &mut EditMemo::new(budget))?, level))
    }

    /// Moved so that the box around the cells starts at the origin.
    pub fn at_origin(&self) -> Self {
        self.translated(Point::default() - self.bounds().map(Rect::corner).unwrap_or_default())
    }
}

/// The nodes that one operation has made so far, by the identities of the nodes they came from.
pub(super) struct EditMemo<'a, const SOURCES: usize> {
    made: FxHashMap<[usize; SOURCES], Node>,
    budget: &'a mut Budget,
}

impl<'a, const SOURCES: usize> EditMemo<'a, SOURCES> {
    /// What an entry may cost, given that a hash table grows by doubling.
    const ENTRY_BYTES: usize = 3 * size_of::<([usize; SOURCES], Node)>();

    pub fn new(budget: &'a mut Budget) -> Self {
        Self { made: FxHashMap::default(), budget }
    }

    /// The node that was made from `sources` before, or else the one that `make` makes now.
    pub fn node(
        &mut self,
        sources: [&Node; SOURCES],
        make: impl FnOnce(&mut Self) -> Result<Node, Halt>,
    ) -> Result<Node, Halt> {
        let key = sources.map(Node::identity);
        if let Some(node) = self.made.get(&key) {
            return Ok(node.clone());
        }
        let node = make(self)?;
        self.budget.spend(node.own_bytes() + Self::ENTRY_BYTES)?;
        self.made.insert(key, node.clone());
        Ok(node)
    }
}

/// A branch whose quarters are made by `quarter`, from their indices.
pub(super) fn branch(
    level: u32,
    mut quarter: impl FnMut(usize) -> Result<Node, Halt>,
) -> Result<Node, Halt> {
    Ok(Node::branch([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?], level))
}

/// A node with the cells of `area`, which counts from the node's corner.
fn fill(area: Rect, level: u32, known: &mut FxHashMap<(Rect, u32), Node>) -> Node {
    let Some(area) = area.intersection(Rect::square(Point::default(), 1 << level)) else {
        return Node::Empty;
    };
    if let Some(node) = known.get(&(area, level)) {
        return node.clone();
    }
    let node = if level == block::LEVEL {
        let mut rows = block::EMPTY;
        let row = block::span(area.left as u32, area.right() as u32);
        rows[area.top as usize..area.bottom() as usize].fill(row);
        Node::leaf(rows)
    } else {
        let origin = Point::default();
        let quarter =
            |i| fill(area.translated(origin - origin.quadrant(i, level)), level - 1, known);
        Node::branch(std::array::from_fn(quarter), level)
    };
    known.entry((area, level)).or_insert(node).clone()
}

#[derive(Clone, Copy)]
enum Operation {
    Union,
    Intersection,
    Difference,
}

impl Operation {
    fn apply(self, a: &Node, b: &Node, level: u32, memo: &mut EditMemo<2>) -> Result<Node, Halt> {
        let b_covers_a = a.identity() == b.identity()
            || a.is_empty()
            || b.population() == Population::of_square(level);
        match self {
            Self::Union if b_covers_a => return Ok(b.clone()),
            Self::Intersection if b_covers_a => return Ok(a.clone()),
            Self::Difference if b_covers_a => return Ok(Node::Empty),
            Self::Intersection if b.is_empty() => return Ok(Node::Empty),
            _ if b.is_empty() => return Ok(a.clone()),
            _ => {}
        }
        memo.node([a, b], |memo| {
            if level > block::LEVEL {
                let (a, b) = (a.children(), b.children());
                return branch(level, |i| self.apply(&a[i], &b[i], level - 1, memo));
            }
            Ok(Node::leaf(std::array::from_fn(|y| match self {
                Self::Union => a.rows()[y] | b.rows()[y],
                Self::Intersection => a.rows()[y] & b.rows()[y],
                Self::Difference => a.rows()[y] & !b.rows()[y],
            })))
        })
    }
}

/// The node that starts at `start`, modulo its own side, in a square of four nodes of its level.
fn window(
    quad: [&Node; 4],
    level: u32,
    start: Point,
    memo: &mut EditMemo<4>,
) -> Result<Node, Halt> {
    let (x, y) = (start.x & ((1 << level) - 1), start.y & ((1 << level) - 1));
    if (x, y) == (0, 0) || quad.iter().all(|node| node.is_empty()) {
        return Ok(quad[0].clone());
    }
    memo.node(quad, |memo| {
        if level == block::LEVEL {
            return Ok(Node::leaf(block::window(quad.map(Node::rows), x as u32, y as usize)));
        }
        // The quad's children form a four-by-four grid, and each quarter looks at four of them.
        let child = |x: usize, y: usize| &quad[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
        let (column, row) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
        branch(level, |i| {
            let smaller =
                std::array::from_fn(|j| child(column + i % 2 + j % 2, row + i / 2 + j / 2));
            window(smaller, level - 1, start, memo)
        })
    })
}

//! A set of live cells, as an immutable quadtree.
//!
//! Cloning is free and equal regions may share nodes, so a set costs what its distinct parts
//! cost, whether it is 19 million cells wide or has 2^80 cells. Files, engines, the clipboard
//! and the undo history all pass these around.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::block::{self, Block};
use super::node::Node;
use crate::geometry::{Point, Rect};
use crate::population::Population;

/// Where the four quarters of every tree meet. The macrocell format puts it one row below the
/// origin; following suit lets those files load node for node.
pub(crate) const TREE_CENTRE: Point = Point::new(0, 1);

const MIN_LEVEL: u32 = block::LEVEL + 1;

/// The top left cell of a whole tree of side `2^level`.
pub(crate) fn tree_corner(level: u32) -> Point {
    let half = 1 << (level - 1);
    TREE_CENTRE.offset(-half, -half)
}

/// The level of the smallest tree that covers `area`.
pub(super) fn covering_level(area: Rect) -> u32 {
    let covers = |level: &u32| Rect::square(tree_corner(*level), 1 << level).encloses(area);
    (MIN_LEVEL..126).find(covers).expect("coordinates are limited to 2^120")
}

#[derive(Clone, Debug)]
pub(crate) struct Cells {
    root: Node,
    level: u32,
}

impl Default for Cells {
    fn default() -> Self {
        Self { root: Node::Empty, level: MIN_LEVEL }
    }
}

impl Cells {
    /// The tree with this root, less any rings of empty space around it.
    pub fn from_root(mut root: Node, mut level: u32) -> Self {
        let Some(bounds) = root.bounds() else { return Self::default() };
        let needed = covering_level(bounds.translated(tree_corner(level)));
        while level > needed {
            level -= 1;
            let inner = std::array::from_fn(|i| root.children()[i].children()[3 - i].clone());
            root = Node::branch(inner, level);
        }
        Self { root, level }
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// The root, inside enough empty space to reach `level`.
    pub(super) fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, level| {
            let quarters = std::array::from_fn(|index| {
                let mut children: [Node; 4] = Default::default();
                children[3 - index] = root.children()[index].clone();
                Node::branch(children, level)
            });
            Node::branch(quarters, level + 1)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> Population {
        self.root.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        Some(self.root.bounds()?.translated(tree_corner(self.level)))
    }

    /// How many blocks hold live cells: the size of the pattern when nothing is shared.
    pub fn block_count(&self) -> u64 {
        self.root.leaves()
    }

    /// The memory that the tree holds.
    pub fn bytes(&self) -> usize {
        fn measure(node: &Node, seen: &mut FxHashSet<usize>) -> usize {
            if !seen.insert(node.identity()) {
                return 0;
            }
            let children = node.children().iter().map(|child| measure(child, seen));
            node.own_bytes() + children.sum::<usize>()
        }
        measure(&self.root, &mut FxHashSet::default())
    }

    /// A hash of the cells, which does not depend on how their nodes are shared.
    pub fn fingerprint(&self) -> u64 {
        fn of(node: &Node, known: &mut FxHashMap<usize, u64>) -> u64 {
            if let Some(&hash) = known.get(&node.identity()) {
                return hash;
            }
            let hash = match node {
                Node::Empty => 0,
                Node::Leaf(_) => FxBuildHasher.hash_one(node.rows()),
                Node::Branch(_) => {
                    FxBuildHasher.hash_one(node.children().each_ref().map(|child| of(child, known)))
                }
            };
            known.insert(node.identity(), hash);
            hash
        }
        of(&self.root, &mut FxHashMap::default())
    }

    pub fn get(&self, point: Point) -> bool {
        let (corner, inside) = Self::block_around(point);
        self.block_at(corner)[inside.y as usize] >> inside.x & 1 == 1
    }

    /// The top left cell of the block that holds `point`, and where in that block the point is.
    pub fn block_around(point: Point) -> (Point, Point) {
        let Point { x, y } = point - TREE_CENTRE;
        let inside = Point::new(x & (block::SIDE as i128 - 1), y & (block::SIDE as i128 - 1));
        (point - inside, inside)
    }

    /// The block whose top left cell is `corner`.
    pub fn block_at(&self, corner: Point) -> &Block {
        if !Rect::square(tree_corner(self.level), 1 << self.level).contains(corner) {
            return &block::EMPTY;
        }
        let Point { x, y } = corner - tree_corner(self.level);
        let leaf = (block::LEVEL..self.level).rev().fold(&self.root, |node, bit| {
            &node.children()[((x >> bit & 1) + 2 * (y >> bit & 1)) as usize]
        });
        leaf.rows()
    }

    /// Each block with live cells, and its top left cell.
    pub fn blocks(&self) -> impl Iterator<Item = (Point, &Block)> {
        let mut pending = vec![(&self.root, self.level, tree_corner(self.level))];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    (Node::Empty, ..) => {}
                    (leaf @ Node::Leaf(_), _, corner) => return Some((corner, leaf.rows())),
                    (branch, level, corner) => {
                        let children = branch.children().iter().enumerate().rev();
                        pending.extend(
                            children.map(|(i, c)| (c, level - 1, corner.quadrant(i, level))),
                        );
                    }
                }
            }
        })
    }

    /// Every live cell, in no particular order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.blocks().flat_map(|(corner, rows)| block::points(corner, rows))
    }

    /// Visits each horizontal run of live cells in reading order, with its length.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Point, i128) -> Result<(), E>,
    ) -> Result<(), E> {
        let corner = tree_corner(self.level);
        // A run that ends at a block's edge may go on in the next block, so each is held back.
        let mut held: Option<(Point, i128)> = None;
        let mut join = |start: Point, length: i128| match &mut held {
            Some((first, so_far)) if first.offset(*so_far, 0) == start => {
                *so_far += length;
                ControlFlow::Continue(())
            }
            _ => match held.replace((start, length)).map(|(first, length)| visit(first, length)) {
                Some(Err(error)) => ControlFlow::Break(error),
                _ => ControlFlow::Continue(()),
            },
        };
        match runs_in_strip(&[(corner.x, &self.root)], self.level, corner.y, &mut join) {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => {
                held.map_or(Ok(()), |(start, length)| visit(start, length))
            }
        }
    }
}

/// Walks the nodes that lie side by side along one row of the tree, each with its left edge.
fn runs_in_strip<E>(
    strip: &[(i128, &Node)],
    level: u32,
    top: i128,
    visit: &mut impl FnMut(Point, i128) -> ControlFlow<E>,
) -> ControlFlow<E> {
    if level == block::LEVEL {
        for y in 0..block::SIDE {
            for (left, leaf) in strip {
                let mut row = leaf.rows()[y];
                while row != 0 {
                    let start = row.trailing_zeros();
                    let length = (row >> start).trailing_ones();
                    visit(Point::new(left + i128::from(start), top + y as i128), length.into())?;
                    row &= !block::span(0, start + length);
                }
            }
        }
        return ControlFlow::Continue(());
    }
    let half = 1 << (level - 1);
    for (first, top) in [(0, top), (2, top + half)] {
        let pairs = strip.iter().flat_map(|&(left, node)| {
            [(left, &node.children()[first]), (left + half, &node.children()[first + 1])]
        });
        let narrower: Vec<_> = pairs.filter(|(_, node)| !node.is_empty()).collect();
        if !narrower.is_empty() {
            runs_in_strip(&narrower, level - 1, top, visit)?;
        }
    }
    ControlFlow::Continue(())
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population()
            && self.bounds() == other.bounds()
            && self.without(other).is_empty()
    }
}

impl Eq for Cells {}

//! The nodes of an immutable quadtree whose equal parts may be shared.

use std::sync::Arc;

use super::block::{self, Block};
use crate::geometry::{Point, Rect};
use crate::population::Population;

/// A square of side `2^level`. The level is not stored: whoever walks the tree keeps track.
#[derive(Clone, Debug, Default)]
pub(crate) enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

#[derive(Debug)]
pub(crate) struct Leaf {
    rows: Block,
    population: u16,
    /// Left, top, width and height.
    bounds: [u8; 4],
}

#[derive(Debug)]
pub(crate) struct Branch {
    /// NW, NE, SW and SE.
    children: [Node; 4],
    population: Population,
    bounds: Rect,
    leaves: u64,
}

static NO_CHILDREN: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    /// What a node costs on the heap, with its reference counts and the allocator's header.
    pub const LEAF_BYTES: usize = size_of::<Leaf>() + 24;
    pub const BRANCH_BYTES: usize = size_of::<Branch>() + 32;

    pub fn leaf(rows: Block) -> Self {
        let Some(Rect { left, top, width, height }) = block::bounds(&rows) else {
            return Self::Empty;
        };
        let bounds = [left, top, width, height].map(|value| value as u8);
        Self::Leaf(Arc::new(Leaf { rows, population: block::count(&rows) as u16, bounds }))
    }

    pub fn branch(children: [Self; 4], level: u32) -> Self {
        let boxes = children.iter().enumerate().filter_map(|(index, child)| {
            Some(child.bounds()?.translated(Point::default().quadrant(index, level)))
        });
        let Some(bounds) = boxes.reduce(Rect::union) else { return Self::Empty };
        let population = children.iter().map(Self::population).sum();
        let leaves = children.iter().map(Self::leaves).fold(0, u64::saturating_add);
        Self::Branch(Arc::new(Branch { children, population, bounds, leaves }))
    }

    /// What this node costs on the heap, without its children.
    pub fn own_bytes(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => Self::LEAF_BYTES,
            Self::Branch(_) => Self::BRANCH_BYTES,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// A leaf's cells. An empty node serves as a leaf too.
    pub fn rows(&self) -> &Block {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &block::EMPTY,
        }
    }

    /// A branch's quarters. An empty node serves as a branch too.
    pub fn children(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NO_CHILDREN,
        }
    }

    pub fn population(&self) -> Population {
        match self {
            Self::Empty => Population::ZERO,
            Self::Leaf(leaf) => u64::from(leaf.population).into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The box around the live cells, from the node's corner.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Empty => None,
            Self::Leaf(leaf) => {
                let [left, top, width, height] = leaf.bounds.map(i128::from);
                Some(Rect { left, top, width, height })
            }
            Self::Branch(branch) => Some(branch.bounds),
        }
    }

    /// How many leaves there would be if nothing were shared, up to `u64::MAX`.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    /// A key for remembering work on this node. It means nothing once the node is dropped.
    pub fn identity(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }
}

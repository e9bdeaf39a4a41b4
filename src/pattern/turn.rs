//! Turning and flipping cells.

use super::block::{Block, SIDE, span};
use super::cells::{Cells, TREE_CENTRE};
use super::edit::{EditMemo, branch};
use super::node::Node;
use crate::geometry::{Isometry, Orientation, Point};
use crate::work::{Budget, Halt};

impl Cells {
    /// Turned about the cell at the origin.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        Budget::unlimited(|budget| self.turned_within(orientation, Point::default(), budget))
    }

    /// The same for any symmetry. A sixth of a turn goes cell by cell, so mind the population.
    pub fn transformed(&self, isometry: Isometry) -> Self {
        match isometry.sixths {
            0 => self.oriented(isometry.then),
            _ => self.points().map(|cell| isometry.apply(cell)).collect(),
        }
    }

    /// Turned about the cell at the origin, as by [`Orientation::apply`], and then moved.
    pub fn turned_within(
        &self,
        orientation: Orientation,
        then_by: Point,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let root = orient(self.root(), self.level(), orientation, &mut EditMemo::new(budget))?;
        // That turned the tree about its centre, which is a corner between cells.
        let mirrored = Point::new(orientation.mirror_x.into(), orientation.mirror_y.into());
        let correction = orientation.apply(TREE_CENTRE) - TREE_CENTRE + mirrored;
        Self::from_root(root, self.level()).translated_within(correction + then_by, budget)
    }
}

fn orient(
    node: &Node,
    level: u32,
    turn: Orientation,
    memo: &mut EditMemo<1>,
) -> Result<Node, Halt> {
    memo.node([node], |memo| match node {
        Node::Empty => Ok(Node::Empty),
        Node::Leaf(_) => Ok(Node::leaf(orient_block(*node.rows(), turn))),
        Node::Branch(_) => branch(level, |i| {
            let (x, y) = (i & 1 ^ usize::from(turn.mirror_x), i >> 1 ^ usize::from(turn.mirror_y));
            let source = if turn.swap_axes { y + 2 * x } else { x + 2 * y };
            orient(&node.children()[source], level - 1, turn, memo)
        }),
    })
}

fn orient_block(mut block: Block, orientation: Orientation) -> Block {
    if orientation.swap_axes {
        transpose(&mut block);
    }
    if orientation.mirror_x {
        block = block.map(u64::reverse_bits);
    }
    if orientation.mirror_y {
        block.reverse();
    }
    block
}

/// Swaps the off-diagonal quarters of the block, then of each quarter, and so on down to cells.
fn transpose(block: &mut Block) {
    let mut mask = span(0, 32);
    for size in [32, 16, 8, 4, 2, 1] {
        for row in (0..SIDE).filter(|row| row & size == 0) {
            let difference = (block[row] >> size ^ block[row + size]) & mask;
            block[row] ^= difference << size;
            block[row + size] ^= difference;
        }
        mask ^= mask << (size / 2);
    }
}

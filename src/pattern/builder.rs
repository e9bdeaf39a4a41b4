//! Gathers cells in any order, then makes a tree of them.

use rustc_hash::FxHashMap;

use super::block::{self, Block};
use super::cells::{Cells, TREE_CENTRE, covering_level, tree_corner};
use super::node::Node;
use crate::geometry::{Point, Rect};

#[derive(Default)]
pub(crate) struct CellsBuilder {
    /// Keyed by top left cell.
    blocks: FxHashMap<Point, Box<Block>>,
}

impl CellsBuilder {
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn add(&mut self, point: Point) {
        self.add_row(point, 1);
    }

    /// Adds up to 64 cells of one row. Bit 0 is the cell at `start`.
    pub fn add_row(&mut self, start: Point, bits: u64) {
        self.add_bitmap(start, &[bits]);
    }

    pub fn add_bitmap(&mut self, mut corner: Point, mut rows: &[u64]) {
        while !rows.is_empty() {
            let inside = corner - TREE_CENTRE;
            let (x, y) = ((inside.x & 63) as u32, (inside.y & 63) as usize);
            let (these, rest) = rows.split_at(rows.len().min(block::SIDE - y));
            let west = corner.offset(-i128::from(x), -(y as i128));
            self.merge(west, y, these, |row| row << x);
            self.merge(west.offset(64, 0), y, these, |row| row.unbounded_shr(64 - x));
            (corner, rows) = (corner.offset(0, these.len() as i128), rest);
        }
    }

    fn merge(&mut self, corner: Point, first_row: usize, rows: &[u64], align: impl Fn(u64) -> u64) {
        if rows.iter().any(|&row| align(row) != 0) {
            let block = self.blocks.entry(corner).or_insert_with(|| Box::new(block::EMPTY));
            for (target, &row) in block[first_row..].iter_mut().zip(rows) {
                *target |= align(row);
            }
        }
    }

    pub fn build(self) -> Cells {
        self.build_within(usize::MAX).expect("no tree has that many branches")
    }

    /// Gives up after `max_branches`: far-flung cells need a long chain of branches each.
    pub fn build_within(self, mut max_branches: usize) -> Option<Cells> {
        let squares = self.blocks.keys().map(|&corner| Rect::square(corner, 64));
        let Some(area) = squares.reduce(Rect::union) else { return Some(Cells::default()) };
        let level = covering_level(area);
        let leaves = self.blocks.into_iter();
        let mut leaves: Vec<_> =
            leaves.map(|(corner, rows)| (corner - tree_corner(level), Node::leaf(*rows))).collect();
        Some(Cells::from_root(assemble(&mut leaves, level, &mut max_branches)?, level))
    }
}

/// The node that holds `leaves`, whose positions count from the whole tree's corner.
fn assemble(leaves: &mut [(Point, Node)], level: u32, allowance: &mut usize) -> Option<Node> {
    if leaves.is_empty() || level == block::LEVEL {
        return Some(leaves.first_mut().map(|(_, leaf)| std::mem::take(leaf)).unwrap_or_default());
    }
    *allowance = allowance.checked_sub(1)?;
    let quadrant = |at: Point| ((at.x >> (level - 1) & 1) + 2 * (at.y >> (level - 1) & 1)) as usize;
    leaves.sort_unstable_by_key(|(at, _)| quadrant(*at));
    let mut children: [Node; 4] = Default::default();
    for group in leaves.chunk_by_mut(|a, b| quadrant(a.0) == quadrant(b.0)) {
        let index = quadrant(group[0].0);
        children[index] = assemble(group, level - 1, allowance)?;
    }
    Some(Node::branch(children, level))
}

/// Points beyond the coordinate limit are left out.
impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut builder = CellsBuilder::default();
        points.into_iter().filter(|p| p.is_within_limit()).for_each(|point| builder.add(point));
        builder.build()
    }
}

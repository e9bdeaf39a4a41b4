//! Making new sets of cells from old ones.
//!
//! Each operation remembers its result for every distinct input node, so it costs what the
//! pattern's distinct parts cost and keeps them shared.

use rustc_hash::FxHashMap;

use super::block;
use super::cells::{Cells, TREE_CENTRE, covering_level, tree_corner};
use super::node::Node;
use crate::geometry::{Orientation, Point, Rect};
use crate::population::Population;

impl Cells {
    /// Every cell of `area`.
    pub fn filled(area: Rect) -> Self {
        let Some(area) = area.intersection(Rect::EVERYWHERE) else { return Self::default() };
        let level = covering_level(area);
        let inside = area.translated(Point::default() - tree_corner(level));
        Self::from_root(fill(inside, level, &mut FxHashMap::default()), level)
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, Operation::Union)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, Operation::Difference)
    }

    pub fn cropped(&self, area: Rect) -> Self {
        match self.bounds() {
            Some(bounds) if !area.encloses(bounds) => {
                self.combine(&Self::filled(area), Operation::Intersection)
            }
            _ => self.clone(),
        }
    }

    fn combine(&self, other: &Self, operation: Operation) -> Self {
        let level = self.level().max(other.level());
        let (a, b) = (self.root_at(level), other.root_at(level));
        Self::from_root(operation.apply(&a, &b, level, &mut FxHashMap::default()), level)
    }

    /// Cells that would pass the coordinate limit are left out.
    pub fn translated(&self, by: Point) -> Self {
        let staying = self.cropped(Rect::EVERYWHERE.translated(Point::default() - by));
        let Some(bounds) = staying.bounds().filter(|_| by != Point::default()) else {
            return staying;
        };
        // The result is a window on a tree twice its size, wherever the window has to start.
        let level = covering_level(bounds.union(bounds.translated(by))) + 1;
        let source = staying.root_at(level + 1);
        let start = tree_corner(level) - by - tree_corner(level + 1);
        let quad = source.children().each_ref();
        Self::from_root(window(quad, level, start, &mut FxHashMap::default()), level)
    }

    /// Moved so that the box around the cells starts at the origin.
    pub fn at_origin(&self) -> Self {
        self.translated(Point::default() - self.bounds().map(Rect::corner).unwrap_or_default())
    }

    /// Turned about the cell at the origin, as by [`Orientation::apply`].
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let root = orient(self.root(), self.level(), orientation, &mut FxHashMap::default());
        // That turned the tree about its centre, which is a corner between cells.
        let mirrored = Point::new(orientation.mirror_x.into(), orientation.mirror_y.into());
        let correction = orientation.apply(TREE_CENTRE) - TREE_CENTRE + mirrored;
        Self::from_root(root, self.level()).translated(correction)
    }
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
    fn apply(
        self,
        a: &Node,
        b: &Node,
        level: u32,
        known: &mut FxHashMap<[usize; 2], Node>,
    ) -> Node {
        let key = [a.identity(), b.identity()];
        let covered =
            key[0] == key[1] || a.is_empty() || b.population() == Population::of_square(level);
        match self {
            Self::Union if covered => return b.clone(),
            Self::Intersection if covered => return a.clone(),
            Self::Difference if covered => return Node::Empty,
            Self::Intersection if b.is_empty() => return Node::Empty,
            _ if b.is_empty() => return a.clone(),
            _ => {}
        }
        if let Some(node) = known.get(&key) {
            return node.clone();
        }
        let node = if level == block::LEVEL {
            Node::leaf(std::array::from_fn(|y| match self {
                Self::Union => a.rows()[y] | b.rows()[y],
                Self::Intersection => a.rows()[y] & b.rows()[y],
                Self::Difference => a.rows()[y] & !b.rows()[y],
            }))
        } else {
            let quarter = |i| self.apply(&a.children()[i], &b.children()[i], level - 1, known);
            Node::branch(std::array::from_fn(quarter), level)
        };
        known.entry(key).or_insert(node).clone()
    }
}

/// The node that starts at `start`, modulo its own side, in a square of four nodes of its level.
fn window(
    quad: [&Node; 4],
    level: u32,
    start: Point,
    known: &mut FxHashMap<[usize; 4], Node>,
) -> Node {
    let (x, y) = (start.x & ((1 << level) - 1), start.y & ((1 << level) - 1));
    if (x, y) == (0, 0) || quad.iter().all(|node| node.is_empty()) {
        return quad[0].clone();
    }
    let key = quad.map(Node::identity);
    if let Some(node) = known.get(&key) {
        return node.clone();
    }
    let node = if level == block::LEVEL {
        Node::leaf(block::window(quad.map(Node::rows), x as u32, y as usize))
    } else {
        // The quad's children form a four-by-four grid, and each quarter looks at four of them.
        let child = |x: usize, y: usize| &quad[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
        let (column, row) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
        let quarter = |i: usize| {
            let smaller =
                std::array::from_fn(|j| child(column + i % 2 + j % 2, row + i / 2 + j / 2));
            window(smaller, level - 1, start, known)
        };
        Node::branch(std::array::from_fn(quarter), level)
    };
    known.entry(key).or_insert(node).clone()
}

fn orient(node: &Node, level: u32, turn: Orientation, known: &mut FxHashMap<usize, Node>) -> Node {
    if let Some(node) = known.get(&node.identity()) {
        return node.clone();
    }
    let turned = match node {
        Node::Empty => Node::Empty,
        Node::Leaf(_) => Node::leaf(block::oriented(*node.rows(), turn)),
        Node::Branch(_) => {
            let quarter = |i: usize| {
                let (x, y) =
                    (i & 1 ^ usize::from(turn.mirror_x), i >> 1 ^ usize::from(turn.mirror_y));
                let source = if turn.swap_axes { y + 2 * x } else { x + 2 * y };
                orient(&node.children()[source], level - 1, turn, known)
            };
            Node::branch(std::array::from_fn(quarter), level)
        }
    };
    known.entry(node.identity()).or_insert(turned).clone()
}

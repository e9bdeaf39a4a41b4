//! Macrocell: a quadtree, one node a line, children first. It is never expanded to cells.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::Format;
use super::draft::{Draft, MAX_BRANCHES};
use super::error::{Cause, ReadError};
use super::life105::stars;
use super::lines::{Lines, split_tag};
use super::loss::Loss;
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::pattern::{Cells, MAX_BLOCKS, Node, Pattern, block, tree_corner};
use crate::text::excerpt;

/// The format's two-state leaves are 8 by 8.
const LEAF_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 2;

/// A node of the file. One smaller than a 64 by 64 block is kept as read, until the block that
/// contains it is built.
enum ParsedNode {
    /// A byte for each row.
    Cells([u8; 8]),
    Quarters([u32; 4]),
    Tree(Node),
}

#[derive(Default)]
struct Nodes {
    /// Node `n` is at `n - 1`, with its level.
    entries: Vec<(u32, ParsedNode)>,
    blocks: usize,
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut nodes = Nodes::default();
    for line in lines {
        let text = line.text();
        match split_tag(text) {
            ("#R", rule) => draft.set_rule(rule),
            ("#G", generation) => draft.set_generation(generation),
            // A timeline has a root for each frame. The last node is still the present one.
            ("#FRAMES" | "#FRAME", _) => {
                draft.warn("it is a timeline, of which only the last generation was read");
                draft.lose(Loss::OtherPatterns);
                Ok(())
            }
            _ if text.is_empty() || text.starts_with('[') => Ok(()),
            _ if text.starts_with('#') => draft.add_note(text),
            _ => nodes.add(text, draft),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    match nodes.entries.last() {
        Some((level, ParsedNode::Tree(root))) if *level > block::LEVEL => {
            draft.pattern.cells = Cells::from_root(root.clone(), *level);
        }
        Some(&(level, _)) => {
            let mut rows = block::EMPTY;
            nodes.paint(nodes.entries.len() as u32, Point::default(), &mut rows);
            (0..)
                .zip(rows)
                .try_for_each(|(y, row)| draft.add_row(tree_corner(level).offset(0, y), row))?;
        }
        None => {}
    }
    match draft.pattern.bounds() {
        Some(bounds) if !Rect::EVERYWHERE.encloses(bounds) => Err(Cause::TOO_FAR.into()),
        _ => Ok(Some(Format::Macrocell)),
    }
}

impl Nodes {
    fn add(&mut self, line: &str, draft: &mut Draft) -> Result<(), Cause> {
        let (level, entry) = if line.starts_with(|c: char| c.is_ascii_digit()) {
            self.read_branch(line, draft)?
        } else {
            (LEAF_LEVEL, ParsedNode::Cells(read_leaf(line)?))
        };
        self.blocks += usize::from(level == block::LEVEL);
        if self.blocks > MAX_BLOCKS
            || self.entries.len() - self.blocks.min(self.entries.len()) > 2 * MAX_BRANCHES
        {
            return Err(Cause::TOO_MANY_CELLS);
        }
        self.entries.push((level, entry));
        Ok(())
    }

    fn read_branch(&self, line: &str, draft: &mut Draft) -> Result<(u32, ParsedNode), Cause> {
        let numbers: Option<Vec<u32>> =
            line.split_whitespace().take(6).map(|word| word.parse().ok()).collect();
        let Some(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
            return Err(Cause::Line(excerpt(line), "a level and four node numbers"));
        };
        let children = [nw, ne, sw, se];
        if level == 1 {
            let mut rows = [0; 8];
            for (index, state) in children.into_iter().enumerate() {
                rows[index / 2] |= u8::from(draft.is_alive(state)?) << (index % 2);
            }
            return Ok((level, ParsedNode::Cells(rows)));
        }
        if level > MAX_LEVEL {
            return Err(Cause::TOO_FAR);
        }
        for child in children.into_iter().filter(|&child| child != 0) {
            match self.entry(child) {
                None => return Err(Cause::Malformed(format!("node {child} is not defined yet"))),
                Some((found, _)) if found + 1 != level => {
                    let wanted = level - 1;
                    return Err(Cause::Malformed(format!(
                        "node {child} has level {found}, not {wanted}"
                    )));
                }
                Some(_) => {}
            }
        }
        let entry = match level {
            ..block::LEVEL => ParsedNode::Quarters(children),
            block::LEVEL => {
                let mut rows = block::EMPTY;
                self.paint_quarters(children, level, Point::default(), &mut rows);
                ParsedNode::Tree(Node::leaf(rows))
            }
            _ => ParsedNode::Tree(Node::branch(children.map(|child| self.tree(child)), level)),
        };
        Ok((level, entry))
    }

    fn entry(&self, number: u32) -> Option<&(u32, ParsedNode)> {
        self.entries.get((number as usize).checked_sub(1)?)
    }

    fn tree(&self, number: u32) -> Node {
        match self.entry(number) {
            Some((_, ParsedNode::Tree(node))) => node.clone(),
            _ => Node::Empty,
        }
    }

    fn paint(&self, number: u32, at: Point, block: &mut block::Block) {
        match self.entry(number) {
            Some((_, ParsedNode::Cells(rows))) => {
                for (target, &row) in block[at.y as usize..].iter_mut().zip(rows) {
                    *target |= u64::from(row) << at.x;
                }
            }
            Some((level, ParsedNode::Quarters(children))) => {
                self.paint_quarters(*children, *level, at, block)
            }
            Some((_, ParsedNode::Tree(leaf))) => *block = *leaf.rows(),
            None => {}
        }
    }

    fn paint_quarters(&self, children: [u32; 4], level: u32, at: Point, block: &mut block::Block) {
        for (index, child) in children.into_iter().enumerate() {
            self.paint(child, at.quadrant(index, level), block);
        }
    }
}

fn read_leaf(line: &str) -> Result<[u8; 8], Cause> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (rows[y], x) = (rows[y] | 1 << x, x + 1),
            '*' => return Err(Cause::Malformed("a leaf has only 8 rows of 8 cells".to_owned())),
            _ => return Err(Cause::Symbol(symbol, "'.', '*' or '$'")),
        }
    }
    Ok(rows)
}

pub(super) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "[M2] (lifelab)\n#R {}", pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    for line in pattern.notes.lines(["#N ", "#O ", "#C "]) {
        writeln!(output, "{line}")?;
    }
    let mut writer =
        NodeWriter { output, numbers: FxHashMap::default(), visited: FxHashMap::default() };
    writer.tree(pattern.cells.root(), pattern.cells.level()).map(|_| ())
}

/// The content of one line of the file: a leaf's rows, or a level and four line numbers.
#[derive(PartialEq, Eq, Hash)]
enum NodeLine {
    Leaf([u8; 8]),
    Branch(u32, [u32; 4]),
}

struct NodeWriter<'a, W> {
    output: &'a mut W,
    /// The number of each line written, so that equal squares are written once.
    numbers: FxHashMap<NodeLine, u32>,
    /// The line number of each tree node already written, by [`Node::identity`].
    visited: FxHashMap<usize, u32>,
}

impl<W: Write> NodeWriter<'_, W> {
    fn tree(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        if let Some(&number) = self.visited.get(&node.identity()) {
            return Ok(number);
        }
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(_) => self.square(node.rows(), Point::default(), level)?,
            Node::Branch(_) => {
                self.branch(level, |writer, index| writer.tree(&node.children()[index], level - 1))?
            }
        };
        self.visited.insert(node.identity(), number);
        Ok(number)
    }

    fn square(&mut self, block: &block::Block, at: Point, level: u32) -> io::Result<u32> {
        if level == LEAF_LEVEL {
            return self.line(NodeLine::Leaf(std::array::from_fn(|y| {
                (block[at.y as usize + y] >> at.x) as u8
            })));
        }
        self.branch(level, |writer, index| {
            writer.square(block, at.quadrant(index, level), level - 1)
        })
    }

    fn branch(
        &mut self,
        level: u32,
        child: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(NodeLine::Branch(level, children))
    }

    fn line(&mut self, node: NodeLine) -> io::Result<u32> {
        if let Some(&number) = self.numbers.get(&node) {
            return Ok(number);
        }
        match node {
            NodeLine::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | NodeLine::Branch(_, [0, 0, 0, 0]) => {
                return Ok(0);
            }
            NodeLine::Leaf(rows) => {
                let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                let text: String =
                    rows[..height].iter().map(|&row| stars(row.into(), 0) + "$").collect();
                writeln!(self.output, "{text}")?;
            }
            NodeLine::Branch(level, [nw, ne, sw, se]) => {
                writeln!(self.output, "{level} {nw} {ne} {sw} {se}")?
            }
        }
        let number = self.numbers.len() as u32 + 1;
        self.numbers.insert(node, number);
        Ok(number)
    }
}

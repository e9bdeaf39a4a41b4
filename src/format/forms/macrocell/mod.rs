//! Macrocell: a quadtree, one node a line, children first. It is never expanded to cells.

mod write;

pub(crate) use write::write;

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::{Draft, MAX_BRANCHES};
use crate::format::input::lines::{Lines, split_tag};
use crate::format::loss::Loss;
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::pattern::block::{self, Block};
use crate::pattern::{Cells, Field, FieldBuilder, MAX_BLOCKS, MAX_PLANES, Node, tree_corner};
use crate::text::excerpt;

/// The format's two-state leaves are 8 by 8.
const LEAF_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 2;

/// Starts each line of a rule file that a pattern carries. Other programs take it for a comment.
pub(crate) const RULE_LINE: &str = "#|";

/// A node of the file. One smaller than a 64 by 64 block is kept as read, until the block that
/// contains it is built.
enum ParsedNode {
    /// A two-state leaf: a byte for each row.
    Cells([u8; 8]),
    /// A many-state leaf: the codes of two by two cells.
    Codes([u16; 4]),
    Quarters([u32; 4]),
    /// A node for each plane.
    Tree(Box<[Node]>),
}

#[derive(Default)]
struct Nodes {
    /// Node `n` is at `n - 1`, with its level.
    entries: Vec<(u32, ParsedNode)>,
    blocks: usize,
    /// Whether any cell so far is in a state above 1.
    has_states: bool,
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut nodes = Nodes::default();
    for line in lines {
        let text = line.text();
        match split_tag(text) {
            ("#R", _) if nodes.has_states => {
                Err(Cause::Malformed("the rule comes after its cells".to_owned()))
            }
            ("#R", rule) => draft.set_rule(rule),
            ("#G", generation) => draft.set_generation(generation),
            // A timeline has a root for each frame. The last node is still the present one.
            ("#FRAMES" | "#FRAME", _) => {
                draft.warn("it is a timeline, of which only the last generation was read");
                draft.lose(Loss::OtherPatterns);
                Ok(())
            }
            _ if text.starts_with("[M2]") && !nodes.entries.is_empty() => {
                draft.warn_of_more_patterns();
                break;
            }
            _ if text.is_empty() || text.starts_with("[M") || text.starts_with(RULE_LINE) => Ok(()),
            _ if text.starts_with('#') => draft.add_note(text),
            _ => nodes.add(text, draft),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    match nodes.entries.last() {
        Some((level, ParsedNode::Tree(roots))) if *level > block::LEVEL => {
            draft.pattern.cells =
                Field::from_planes(roots.iter().map(|root| Cells::from_root(root.clone(), *level)));
        }
        Some(&(level, _)) => {
            let mut planes = [block::EMPTY; MAX_PLANES];
            nodes.paint(nodes.entries.len() as u32, Point::default(), &mut planes);
            let mut builder = FieldBuilder::default();
            builder.add_planes(tree_corner(level), &planes);
            draft.pattern.cells = builder.build();
        }
        None => {}
    }
    match draft.pattern.cells.extent() {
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
        self.has_states |=
            matches!(entry, ParsedNode::Codes(codes) if codes.iter().any(|&code| code > 1));
        self.blocks += usize::from(level == block::LEVEL) * self.planes(draft);
        if self.blocks > MAX_BLOCKS
            || self.entries.len() - self.blocks.min(self.entries.len()) > 2 * MAX_BRANCHES
        {
            return Err(Cause::TOO_MANY_CELLS);
        }
        let trees = if let ParsedNode::Tree(nodes) = &entry { &nodes[..] } else { &[] };
        let bytes = trees.iter().map(|node| size_of::<Node>() + node.own_bytes()).sum::<usize>();
        draft.budget.spend(size_of::<(u32, ParsedNode)>() + bytes)?;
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
            let [nw, ne, sw, se] = children.map(|state| draft.code_of(state));
            return Ok((level, ParsedNode::Codes([nw?, ne?, sw?, se?])));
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
                let mut planes = vec![block::EMPTY; self.planes(draft)];
                self.paint_quarters(children, level, Point::default(), &mut planes);
                ParsedNode::Tree(planes.into_iter().map(Node::leaf).collect())
            }
            _ => {
                let branch =
                    |plane| Node::branch(children.map(|child| self.tree(child, plane)), level);
                ParsedNode::Tree((0..self.planes(draft)).map(branch).collect())
            }
        };
        Ok((level, entry))
    }

    fn planes(&self, draft: &Draft) -> usize {
        if self.has_states { draft.pattern.rule.coding().planes() } else { 1 }
    }

    fn entry(&self, number: u32) -> Option<&(u32, ParsedNode)> {
        self.entries.get((number as usize).checked_sub(1)?)
    }

    fn tree(&self, number: u32, plane: usize) -> Node {
        match self.entry(number) {
            Some((_, ParsedNode::Tree(nodes))) => nodes.get(plane).cloned().unwrap_or_default(),
            _ => Node::Empty,
        }
    }

    fn paint(&self, number: u32, at: Point, planes: &mut [Block]) {
        let y = at.y as usize;
        match self.entry(number) {
            Some((_, ParsedNode::Cells(rows))) => {
                for (target, &row) in planes[0][y..].iter_mut().zip(rows) {
                    *target |= u64::from(row) << at.x;
                }
            }
            Some((_, ParsedNode::Codes(codes))) => {
                for (index, &code) in codes.iter().enumerate() {
                    let cell = 1 << (at.x as usize + index % 2);
                    block::ones(code.into()).for_each(|plane| planes[plane][y + index / 2] |= cell);
                }
            }
            Some((level, ParsedNode::Quarters(children))) => {
                self.paint_quarters(*children, *level, at, planes)
            }
            Some((_, ParsedNode::Tree(leaves))) => {
                planes.iter_mut().zip(leaves).for_each(|(rows, leaf)| *rows = *leaf.rows());
            }
            None => {}
        }
    }

    fn paint_quarters(&self, children: [u32; 4], level: u32, at: Point, planes: &mut [Block]) {
        for (index, child) in children.into_iter().enumerate() {
            self.paint(child, at.quadrant(index, level), planes);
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

//! Writing a macrocell file.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, RULE_LINE};
use crate::format::forms::life105::stars;
use crate::geometry::Point;
use crate::pattern::{MAX_PLANES, Pattern, Stack, block};
use crate::rule::Coding;

/// Equal squares are written once, as far as `memory` bytes can remember them.
pub(crate) fn write(pattern: &Pattern, output: &mut impl Write, memory: usize) -> io::Result<()> {
    writeln!(output, "[M2] (lifelab)\n#R {}", pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    for line in pattern.notes.lines(["#N ", "#O ", "#C "]) {
        writeln!(output, "{line}")?;
    }
    for line in pattern.rule.file_text().into_iter().flat_map(str::lines) {
        writeln!(output, "{RULE_LINE}{line}")?;
    }
    // Golly wants leaves of states for every rule but those that its two-state algorithms run.
    let coding = pattern.rule.table().is_none().then(|| pattern.rule.coding());
    // A hash table holds its old and its new array at once while it grows.
    let max_remembered = memory / (4 * size_of::<(NodeLine, u32)>());
    let mut writer = NodeWriter {
        output,
        coding,
        max_remembered,
        lines: 0,
        numbers: FxHashMap::default(),
        visited: FxHashMap::default(),
    };
    let (roots, level) = pattern.cells.roots();
    writer.tree(Stack::of(&roots), level).map(|_| ())
}

/// The content of one line of the file: a leaf's rows, or a level and four line numbers or states.
#[derive(PartialEq, Eq, Hash)]
enum NodeLine {
    Leaf([u8; 8]),
    Branch(u32, [u32; 4]),
}

struct NodeWriter<'a, W> {
    output: &'a mut W,
    /// How the states are stored, if the leaves are to be of states.
    coding: Option<Coding>,
    /// The number of each line written, so that equal squares are written once.
    numbers: FxHashMap<NodeLine, u32>,
    max_remembered: usize,
    lines: u32,
    /// The line number of each tree node already written, by [`Stack::identity`].
    visited: FxHashMap<[usize; MAX_PLANES], u32>,
}

impl<W: Write> NodeWriter<'_, W> {
    fn tree(&mut self, stack: Stack, level: u32) -> io::Result<u32> {
        if let Some(&number) = self.visited.get(&stack.identity()) {
            return Ok(number);
        }
        let number = match self.coding {
            _ if stack.is_empty() => 0,
            _ if level > block::LEVEL => {
                self.branch(level, |writer, index| writer.tree(stack.quarter(index), level - 1))?
            }
            Some(coding) => {
                let rows = std::array::from_fn(|y| stack.blocks().row(y, coding));
                self.states(&rows, Point::default(), level)?
            }
            None => self.square(stack.blocks().0[0], Point::default(), level)?,
        };
        self.visited.insert(stack.identity(), number);
        Ok(number)
    }

    fn states(
        &mut self,
        rows: &[[u8; block::SIDE]; block::SIDE],
        at: Point,
        level: u32,
    ) -> io::Result<u32> {
        match level {
            0 => Ok(rows[at.y as usize][at.x as usize].into()),
            _ => self.branch(level, |writer, index| {
                writer.states(rows, at.quadrant(index, level), level - 1)
            }),
        }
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
        if self.numbers.len() >= self.max_remembered {
            self.numbers.clear();
        }
        self.lines += 1;
        self.numbers.insert(node, self.lines);
        Ok(self.lines)
    }
}

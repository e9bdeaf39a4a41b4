//! A pattern being read. Every format adds to it through here, so the limits are checked once.

use super::lines::split_tag;
use crate::format::error::{Cause, ReadError};
use crate::format::kinds::Syntax;
use crate::format::loss::Loss;
use crate::format::{Format, Reading};
use crate::geometry::{Point, Rect};
use crate::pattern::{FieldBuilder, GENERATION_LIMIT, MAX_BLOCKS, Node, Pattern, block};
use crate::rule::RuleSources;
use crate::text::excerpt;
use crate::work::Budget;

const MAX_COMMENTS: usize = 1_000_000;
const MAX_COMMENT_BYTES: usize = 64 << 20;
/// What a block of cells takes while it is gathered and then put in a tree.
const BYTES_A_BLOCK: usize = 1024;

/// The most branches in a pattern's tree. They take roughly 1 GiB.
pub(crate) const MAX_BRANCHES: usize = 3 * MAX_BLOCKS;

/// Fails if this much comment is more than a pattern may have.
pub(crate) fn check_comment_size(lines: usize, bytes: usize) -> Result<(), Cause> {
    if lines > MAX_COMMENTS || bytes > MAX_COMMENT_BYTES {
        return Err(Cause::Limit("a pattern may have 64 MiB of comment, in a million lines"));
    }
    Ok(())
}

pub(crate) struct Draft {
    pub pattern: Pattern,
    pub rules: RuleSources,
    /// What the reader was told that the text is. Then nothing about its form is guessed.
    pub syntax: Option<Syntax>,
    pub budget: Budget,
    rule_lines: usize,
    comment_bytes: usize,
    /// How many of the builder's blocks have been charged to the budget.
    blocks_paid: usize,
    builder: FieldBuilder,
    warnings: Vec<String>,
    left_behind: Vec<Loss>,
}

impl Draft {
    pub fn new(syntax: Option<Syntax>, rules: RuleSources, budget: Budget) -> Self {
        Self {
            pattern: Pattern::default(),
            rules,
            syntax,
            budget,
            rule_lines: 0,
            comment_bytes: 0,
            blocks_paid: 0,
            builder: FieldBuilder::default(),
            warnings: Vec::new(),
            left_behind: Vec::new(),
        }
    }

    /// Adds the cells of row `y` from column 0 on, and returns how many there were.
    pub fn add_cells(
        &mut self,
        y: i128,
        cells: impl Iterator<Item = Result<bool, Cause>>,
    ) -> Result<i128, Cause> {
        let (mut x, mut bits) = (0, 0);
        for is_alive in cells {
            bits |= u64::from(is_alive?) << (x % 64);
            x += 1;
            if x % 64 == 0 {
                self.add_row(Point::new(x - 64, y), std::mem::take(&mut bits))?;
            }
        }
        self.add_row(Point::new(x - x % 64, y), bits).map(|()| x)
    }

    /// Records the rows and columns of a picture, which has no position of its own.
    pub fn set_frame(&mut self, width: i128, height: i128) {
        self.pattern.layout.loose = true;
        self.pattern.layout.frame = (width > 0).then(|| Rect::new(Point::default(), width, height));
    }

    /// Adds up to 64 cells. Bit 0 is the cell at `start`.
    pub fn add_row(&mut self, start: Point, bits: u64) -> Result<(), Cause> {
        self.add_coded_row(start, bits, 1)
    }

    pub fn add_coded_row(&mut self, start: Point, bits: u64, code: u16) -> Result<(), Cause> {
        if bits == 0 {
            return Ok(());
        }
        if !start.is_within_limit() || !start.offset(bits.ilog2().into(), 0).is_within_limit() {
            return Err(Cause::TOO_FAR);
        }
        self.builder.add_row(start, bits, code);
        let blocks = self.builder.block_count();
        if blocks > MAX_BLOCKS {
            return Err(Cause::TOO_MANY_CELLS);
        }
        let unpaid = blocks - std::mem::replace(&mut self.blocks_paid, blocks);
        self.budget.spend(unpaid * BYTES_A_BLOCK)?;
        Ok(self.budget.check_cancelled()?)
    }

    pub fn add_run(&mut self, start: Point, length: i128, state: u32) -> Result<(), Cause> {
        let code = self.code_of(state)?;
        if code == 0 {
            return Ok(());
        } else if length / 64 > MAX_BLOCKS as i128 {
            return Err(Cause::TOO_MANY_CELLS);
        } else if length / 64 > (self.blocks_paid + self.budget.left() / BYTES_A_BLOCK) as i128 {
            return Err(Cause::OutOfMemory);
        }
        (0..length).step_by(64).try_for_each(|x| {
            self.add_coded_row(
                start.offset(x, 0),
                block::span(0, (length - x).min(64) as u32),
                code,
            )
        })
    }

    /// How the rule stores this state.
    pub fn code_of(&self, state: u32) -> Result<u16, Cause> {
        let coding = self.pattern.rule.coding();
        if state as usize >= coding.states {
            Err(Cause::State(state))
        } else {
            Ok(coding.code(state as u8))
        }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        // A rule can take a second to compile.
        self.rule_lines += 1;
        if self.rule_lines > 16 {
            return Err(Cause::Limit("a pattern may name its rule 16 times"));
        }
        let rule = self.rules.rule(text)?;
        if self.builder.has_states() && rule.coding() != self.pattern.rule.coding() {
            return Err(Cause::Malformed("the rule changes after its cells have begun".to_owned()));
        }
        self.pattern.rule = rule;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let digits = text.trim().replace(',', "");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Cause::Line(excerpt(text), "a generation"));
        }
        let generation = digits.parse().ok().filter(|&generation| generation <= GENERATION_LIMIT);
        self.pattern.generation = generation.ok_or(Cause::Limit("generations stop at 10^35"))?;
        Ok(())
    }

    /// Files a line that starts with `#` or `!` as the name, the author or a comment.
    pub fn add_note(&mut self, line: &str) -> Result<(), Cause> {
        let Some(body) = line.strip_prefix(['#', '!']) else { return Ok(()) };
        self.make_room_for_note(line)?;
        let notes = &mut self.pattern.notes;
        let (tag, text) = split_tag(body);
        let (tag, text) = match tag {
            _ if line.starts_with('!') => ("", body.strip_prefix(' ').unwrap_or(body)),
            "N" | "O" | "C" | "c" | "D" | "" => (tag, text),
            _ => ("", body),
        };
        // RLE has tags of its own for the name and the author, so after `#C` they are only words.
        match (tag, text.strip_prefix("Name:"), text.strip_prefix("Author:")) {
            ("N", ..) => notes.add_name(text),
            ("O", ..) => notes.add_author(text),
            ("D" | "", Some(name), _) if notes.name().is_none() => notes.add_name(name),
            ("D" | "", _, Some(author)) if notes.author().is_none() => notes.add_author(author),
            _ => notes.add_comment(text),
        }
        Ok(())
    }

    /// Keeps a line of prose from around the pattern. A short first one is its name.
    pub fn add_title(&mut self, text: &str) -> Result<(), Cause> {
        self.make_room_for_note(text)?;
        let (notes, text) =
            (&mut self.pattern.notes, text.trim_matches([',', ';', '"', '\t', ' ']));
        if text.starts_with("sep=") || text.eq_ignore_ascii_case("Code: Select all") {
            return Ok(());
        }
        match text.len() <= 40 && !text.ends_with([':', '.']) {
            true => notes.add_name(text),
            false => notes.add_comment(text),
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Records something that the text has and the pattern will not.
    pub fn lose(&mut self, loss: Loss) {
        let is_form = |loss: &Loss| matches!(loss, Loss::Form(_));
        if !self
            .left_behind
            .iter()
            .any(|known| *known == loss || (is_form(known) && is_form(&loss)))
        {
            self.left_behind.push(loss);
        }
    }

    /// Counts a line of comment against the limits.
    pub fn make_room_for_note(&mut self, line: &str) -> Result<(), Cause> {
        self.comment_bytes += line.len();
        check_comment_size(self.pattern.notes.comments().len() + 1, self.comment_bytes)?;
        Ok(self.budget.spend(2 * (line.len() + size_of::<String>()))?)
    }

    /// For two columns that could be read either way.
    pub fn warn_of_pairs(&mut self) {
        self.warn("its pairs were read as rows of cells; if they are x and y, give --from points");
    }

    pub fn warn_of_more_patterns(&mut self) {
        self.lose(Loss::OtherPatterns);
        self.warn("only the first of its patterns was read");
    }

    pub fn finish(mut self, format: Option<Format>) -> Result<Reading, ReadError> {
        if let Some(command) = self.pattern.notes.command_that_makes_cells() {
            self.warn(&format!(
                "its script adds cells with {command}, which is not run, so they are missing"
            ));
        }
        // Each block has paid for one branch. Far-flung cells need many more.
        let affordable = self.blocks_paid + self.budget.left() / Node::BRANCH_BYTES;
        let refusal =
            if affordable < MAX_BRANCHES { Cause::OutOfMemory } else { Cause::TOO_MANY_CELLS };
        let cells = self.builder.build_within(MAX_BRANCHES.min(affordable)).ok_or(refusal)?;
        if format.is_none() && self.pattern.layout.frame.is_none() {
            // An apgcode is exactly as large as its cells.
            self.pattern.layout.frame = cells.bounds();
        }
        // A macrocell's tree is put in place whole, and does not go through the builder.
        if self.pattern.cells.is_empty() {
            self.pattern.cells = cells;
        }
        Ok(Reading {
            pattern: self.pattern,
            format,
            warnings: self.warnings,
            left_behind: self.left_behind,
        })
    }
}

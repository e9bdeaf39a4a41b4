//! What a reader is told, and what it gives back.

use super::kinds::{Format, Syntax};
use super::loss::Loss;
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleSources};
use crate::text::with_commas;
use crate::work::Options;

/// A pattern, and what was noticed while reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it came in. An apgcode, a picture and a zip archive have none.
    pub format: Option<Format>,
    /// Anything that was left out or had to be guessed.
    pub warnings: Vec<String>,
    /// What the source has and the pattern does not.
    pub(crate) left_behind: Vec<Loss>,
}

impl Reading {
    /// A pattern that came from no file.
    pub(crate) fn of(pattern: Pattern) -> Self {
        Self { pattern, format: None, warnings: Vec::new(), left_behind: Vec::new() }
    }

    /// Puts the pattern under `rule`, with a warning if that has no room for some cells or states.
    pub(crate) fn adopt_rule(&mut self, rule: Rule) {
        let (cells, from) = (&self.pattern.cells, self.pattern.rule.coding());
        if from != rule.coding()
            && cells.has_states()
            && cells.recoded(from, rule.coding()) != *cells
        {
            self.left_behind.push(Loss::States);
            self.warnings
                .push(format!("some of its states do not exist in {rule}, and were not kept"));
        }
        let dropped = self.pattern.adopt_rule(rule);
        if dropped != 0 {
            self.left_behind.push(Loss::CellsOffGrid);
            let (count, rule) = (with_commas(dropped), &self.pattern.rule);
            self.warnings.push(format!(
                "left out {count} of the cells, which lie outside the grid of {rule}"
            ));
        }
    }
}

/// What a reader may be told beside its input.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// What the text is, where otherwise that is recognised.
    pub syntax: Option<Syntax>,
    pub rules: RuleSources,
    /// For a file that names none.
    pub default_rule: Rule,
    /// Which file of a zip archive to read.
    pub member: Option<String>,
    pub picture_size: PictureSize,
    /// The memory that reading may take, and when it has to stop.
    pub limits: Options,
}

/// The size in cells that a photo is scaled to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PictureSize {
    Width(u32),
    /// As large as fits in this width and height.
    Within(u32, u32),
}

impl Default for PictureSize {
    fn default() -> Self {
        Self::Within(256, u32::MAX)
    }
}

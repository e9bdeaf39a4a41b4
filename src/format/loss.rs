//! What a file would lack of all that was read. The app asks before it overwrites with any such
//! loss, and the commands warn of it.

use super::Format;
use crate::geometry::Point;
use crate::pattern::{Notes, Pattern};
use crate::rule::Rule;
use crate::text::with_commas;

/// Something that a source or a pattern has, and that a file written from it lacks. It prints as a
/// noun.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The source held more than one pattern.
    #[error("the other patterns in the file")]
    OtherPatterns,
    /// Some of the source's cells lay outside its bounded grid.
    #[error("the cells outside the grid")]
    CellsOffGrid,
    /// The source was in some other encoding.
    #[error("the bytes that are not UTF-8")]
    UnreadableBytes,
    /// The source had more comments than are read.
    #[error("the comments past the limit")]
    SurplusComments,
    /// The source had prose or code fences around the pattern.
    #[error("the text around the pattern")]
    TextAround,
    /// The source was in a form that lifelab reads and does not write.
    #[error("its form ({0})")]
    #[non_exhaustive]
    Form(&'static str),
    /// The format has only live and dead cells.
    #[error("the cells' states")]
    States,
    /// The format cannot name this rule.
    #[error("the rule {0}")]
    Rule(Rule),
    /// The format has no generation.
    #[error("the generation {}", with_commas(.0))]
    Generation(u128),
    /// The format has no coordinates. This is the pattern's top left corner.
    #[error("the position {},{}", .0.x, .0.y)]
    Position(Point),
    /// The format has no comments.
    #[error("the name and comments")]
    Notes,
}

impl Loss {
    /// What writing `pattern` in `format` would lose, if reading it had `left_behind` these. How
    /// the source was laid out matters only if the output `replaces_source`.
    pub(crate) fn all(
        left_behind: &[Self],
        replaces_source: bool,
        pattern: &Pattern,
        format: Format,
    ) -> Vec<Self> {
        use Format::*;
        let is_layout =
            |loss: &&Self| matches!(loss, Self::Form(_) | Self::TextAround | Self::UnreadableBytes);
        let mut lost: Vec<Self> = left_behind
            .iter()
            .filter(|loss| replaces_source || !is_layout(loss))
            .cloned()
            .collect();
        if !matches!(format, Rle | Macrocell)
            && pattern.cells.has_states()
            && !lost.contains(&Self::States)
        {
            lost.push(Self::States);
        }
        let names_rule = format == Life105 && pattern.rule.file_text().is_none();
        if !matches!(format, Rle | Macrocell) && !names_rule && pattern.rule != Rule::life() {
            lost.push(Self::Rule(pattern.rule.clone()));
        }
        if !matches!(format, Rle | Macrocell) && pattern.generation > 0 {
            lost.push(Self::Generation(pattern.generation));
        }
        let corner = pattern.frame().map(|frame| frame.corner()).unwrap_or_default();
        if matches!(format, Plaintext | Grid) && corner != Point::default() {
            lost.push(Self::Position(corner));
        }
        if matches!(format, Grid | Life106) && pattern.notes != Notes::default() {
            lost.push(Self::Notes);
        }
        lost
    }
}

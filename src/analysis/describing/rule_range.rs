//! The rules in which a pattern does the same.

use crate::analysis::objects::shape::SparseShape;
use crate::geometry::Isometry;
use crate::pattern::Pattern;
use crate::rule::{Rule, Table};
use crate::work::Options;

/// The most cells that are stepped, in all the generations.
const MAX_CELLS: usize = 1 << 22;

/// The isotropic rules with the fewest and the most transitions in which a pattern does the same.
/// B0 is in neither.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRange {
    /// It has only the transitions that the pattern needs.
    pub min: Rule,
    /// It lacks only those that would change the pattern.
    pub max: Rule,
}

/// The rules in which `pattern` goes through the same next `generations`.
///
/// Gives `None` unless its rule is isotropic, with two states and no B0 or edges; or if it is
/// cancelled or too large.
pub fn rule_range(pattern: &Pattern, generations: u64, options: &Options) -> Option<RuleRange> {
    let (pattern, table) = pattern.as_two_states().filter(|(it, table)| {
        it.rule.grid.is_none() && !table.get(0) && it.population() <= (MAX_CELLS as u64).into()
    })?;
    let (mut shape, mut is_met, mut cells) =
        (SparseShape::of(pattern.cells.live(), &options.cancel).ok()?, [false; 512], 0);
    if !Isometry::all(false).all(|turn| table.respects(turn)) {
        return None;
    }
    // Empty space must stay empty.
    is_met[0] = true;
    for _ in 0..generations {
        cells += shape.len() + 1;
        if cells > MAX_CELLS || options.cancel.check().is_err() {
            return None;
        }
        shape.for_each_square(|_, square| is_met[square] = true);
        shape = shape.step(&table);
    }
    let met = Table::from_fn(|square| is_met[square]).in_every_orientation();
    Some(RuleRange { min: Rule::of_table(table & met), max: Rule::of_table(table | !met) })
}

//! Rules: what a cell becomes, and the grid it lives on.

mod grid;
mod hensel;
mod names;
mod parse;
mod spell;
mod table;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

pub(crate) use grid::Grid;
#[cfg(feature = "app")]
pub(crate) use names::NamedRule;
pub(crate) use names::named_rules;
pub use parse::RuleError;
pub(crate) use parse::{Marking, parse_marked};
#[cfg(any(feature = "app", test))]
pub(crate) use table::CENTRE;
pub(crate) use table::{Neighbourhood, Table};

/// A cellular automaton's rule, with the grid it runs on.
///
/// It is parsed from any of the usual spellings and printed the way Golly writes it.
///
/// ```
/// use lifelab::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
///
/// let torus: Rule = "b3s23:t30,20".parse()?;
/// assert_eq!(torus.to_string(), "B3/S23:T30,20");
/// # Ok::<(), lifelab::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) table: Table,
    /// `None` is the unbounded plane.
    pub(crate) grid: Option<Grid>,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`, on the unbounded plane.
    pub fn life() -> Self {
        Self { table: *table::LIFE, grid: None }
    }

    /// The rule's well-known name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        static TABLES: LazyLock<Vec<Option<Table>>> = LazyLock::new(|| {
            named_rules().map(|rule| parse::parse_table(rule.spelling).ok()).collect()
        });
        let index = TABLES.iter().position(|known| *known == Some(self.table))?;
        named_rules().nth(index).map(|rule| rule.name)
    }

    /// Whether it ignores the NE and SW neighbours and heeds the SE one, as rules for hexagons do.
    #[cfg(feature = "app")]
    pub(crate) fn is_hexagonal(&self) -> bool {
        const SOUTH_EAST: usize = 1;
        let heeds_only =
            |mask: usize| (0..512).all(|it| self.table.get(it) == self.table.get(it & mask));
        heeds_only(Neighbourhood::Hexagonal.mask() | CENTRE) && !heeds_only(!SOUTH_EAST)
    }

    #[cfg(feature = "app")]
    pub(crate) fn on_grid(&self, grid: Option<Grid>) -> Self {
        Self { table: self.table, grid }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_marked(text).map(|(rule, _)| rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.grid.map(|grid| format!(":{grid}")).unwrap_or_default();
        f.pad(&(spell::spell(&self.table) + &suffix))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;

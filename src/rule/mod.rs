//! Rules: what a cell becomes, and the grid it lives on.

mod catagolue;
mod custom;
mod error;
mod family;
mod file;
mod grid;
mod hensel;
mod lookup;
mod marks;
mod names;
mod parse;
mod range;
mod spell;
mod states;
mod table;
mod unsupported;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

pub(crate) use custom::{CustomRule, IconPixel, Transitions, Tree};
pub use error::RuleError;
pub(crate) use family::{Coding, Family};
pub(crate) use file::{MAX_BYTES as MAX_RULE_BYTES, OLDER_EXTENSIONS, own_line_count};
pub(crate) use grid::Grid;
pub(crate) use hensel::{letter as hensel_letter, letters_of as hensel_letters};
pub(crate) use lookup::{RuleSources, RuleText, is_rule_file_name};
pub(crate) use marks::Marking;
pub(crate) use names::{NamedRule, named_rules};
pub(crate) use range::RangeRule;
pub(crate) use table::{CENTRE, Neighbourhood, Table};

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
///
/// let brain: Rule = "B2/S/C3".parse()?;
/// assert_eq!((brain.to_string().as_str(), brain.states()), ("/2/3", 3));
/// # Ok::<(), lifelab::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) family: Family,
    /// `None` is the unbounded plane.
    pub(crate) grid: Option<Grid>,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`, on the unbounded plane.
    pub fn life() -> Self {
        Self::of_table(*table::LIFE)
    }

    /// A rule by any spelling or name, or else from the file `NAME.rule` in one of these folders.
    ///
    /// # Errors
    ///
    /// If there is no such rule, or its file is wrong.
    pub fn find(text: &str, folders: &[PathBuf]) -> Result<Self, RuleError> {
        RuleSources::in_folders(folders).rule(text)
    }

    pub(crate) fn of_table(table: Table) -> Self {
        Self { family: Family::TwoState(table), grid: None }
    }

    /// The rule's well-known name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        // Rule files are left out, since compiling them all would delay every first frame.
        static FAMILIES: LazyLock<Vec<Option<Family>>> = LazyLock::new(|| {
            named_rules().map(|rule| parse::parse_family(rule.spelling).ok()).collect()
        });
        let mut known = named_rules().zip(FAMILIES.iter());
        let is_it = |(rule, family): &(names::NamedRule, &Option<Family>)| match &self.family {
            Family::Custom(custom) => custom.name == rule.spelling,
            own => family.as_ref() == Some(own),
        };
        known.find(is_it).map(|(rule, _)| rule.name)
    }

    /// How many states a cell has, from 2 to 256.
    pub fn states(&self) -> usize {
        self.family.states()
    }

    /// The table of a two-state rule on the nearest neighbours.
    pub(crate) fn table(&self) -> Option<Table> {
        if let Family::TwoState(table) = self.family { Some(table) } else { None }
    }

    pub(crate) fn custom(&self) -> Option<&CustomRule> {
        if let Family::Custom(custom) = &self.family { Some(custom) } else { None }
    }

    /// The rule file that has to go along with a pattern, for that to open anywhere.
    pub(crate) fn file_text(&self) -> Option<&str> {
        self.custom()?.text.as_deref()
    }

    pub(crate) fn coding(&self) -> Coding {
        self.family.coding()
    }

    /// Whether the background flips every generation, so that even and odd ones differ.
    pub(crate) fn alternates(&self) -> bool {
        match &self.family {
            Family::TwoState(table) => table.alternates(),
            Family::Range(range) => range.inversion(0) != range.inversion(1),
            _ => false,
        }
    }

    /// Whether it is a rule for hexagons.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::Range(range) => range.is_hexagonal,
            Family::Custom(custom) => custom.inputs.len() == 7,
            family => family.base().is_some_and(|table| table.is_hexagonal()),
        }
    }

    /// The same kind of rule, built on another two-state table. Some kinds allow no B0.
    pub(crate) fn with_base(&self, table: Table) -> Option<Self> {
        let family = match self.family {
            Family::TwoState(_) => Family::TwoState(table),
            _ if table.get(0) => return None,
            Family::Generations { states, .. } => Family::Generations { table, states },
            Family::Marked { neighbourhood, marking, .. } => {
                Family::Marked { table, neighbourhood, marking }
            }
            Family::Range(_) | Family::Custom(_) => return None,
        };
        Some(Self { family, grid: self.grid })
    }

    /// A two-state rule with History added, or a History or Super rule without it.
    pub(crate) fn with_history_switched(&self) -> Option<Self> {
        let family = match self.family {
            Family::TwoState(_) => {
                parse::parse_family(&(spell::spell(&self.family) + "History")).ok()?
            }
            Family::Marked { table, .. } => Family::TwoState(table),
            _ => return None,
        };
        Some(Self { family, grid: self.grid })
    }

    /// The same rule on another grid, which a rule of long range may have to enlarge.
    pub(crate) fn on_grid(&self, grid: Option<Grid>) -> Self {
        let grid = match &self.family {
            Family::Range(range) => grid.map(|grid| grid.flat_and_at_least(range.least_side())),
            _ => grid,
        };
        Self { family: self.family.clone(), grid }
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
        Self::find(text, &[])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.grid.map(|grid| format!(":{grid}")).unwrap_or_default();
        f.pad(&(spell::spell(&self.family) + &suffix))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;

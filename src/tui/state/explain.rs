//! Why each cell will live or die, under the rule in force.

use crate::geometry::Point;
use crate::pattern::block;
use crate::rule::{CENTRE, Neighbourhood, Rule, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    StaysEmpty,
    Born,
    Survives,
    Dies,
}

/// A rule as it acts on the cells shown in one generation.
pub(crate) struct Lesson {
    table: Table,
    neighbourhood: Neighbourhood,
    is_inverted: bool,
}

impl Lesson {
    pub fn new(rule: &Rule, generation: u128) -> Self {
        let table = rule.table.phases()[(generation % 2) as usize];
        Self { table, neighbourhood: rule.table.neighbourhood(), is_inverted: rule.table.get(0) }
    }

    /// Where a cell's neighbours lie, from the cell.
    pub fn neighbours(&self) -> impl Iterator<Item = Point> + use<> {
        block::ones(self.neighbourhood.mask() as u64).map(Table::offset_of)
    }

    pub fn count(&self, square: u16) -> u32 {
        self.neighbourhood.count(square.into())
    }

    pub fn fate(&self, square: u16) -> Fate {
        match (usize::from(square) & CENTRE != 0, self.table.get(square.into())) {
            (false, false) => Fate::StaysEmpty,
            (false, true) => Fate::Born,
            (true, true) => Fate::Survives,
            (true, false) => Fate::Dies,
        }
    }

    pub fn reason(&self, square: u16) -> String {
        let (count, fate) = (self.count(square), self.fate(square));
        let centre = usize::from(square) & CENTRE;
        let outcomes = |count: u32| {
            let alike = (0..512)
                .filter(move |&s| s & CENTRE == centre && self.neighbourhood.count(s) == count);
            alike.map(|square| self.table.get(square))
        };
        let enough: Vec<u32> =
            (0..=8).filter(|&count| outcomes(count).any(|lives| lives)).collect();
        let has = format!("{count} live neighbour{}", if count == 1 { "" } else { "s" });
        let needs = either(&enough);
        let depends = enough.contains(&count) && outcomes(count).any(|lives| !lives);
        let reason = match fate {
            Fate::Born if depends => {
                format!("Birth: it has {has}, in an arrangement that gives birth.")
            }
            Fate::Survives if depends => {
                format!("Survival: it has {has}, in an arrangement that keeps it alive.")
            }
            Fate::Dies if depends => {
                format!("Dies: it has {has}, but in an arrangement that does not keep it alive.")
            }
            Fate::StaysEmpty if depends => {
                format!("Stays empty: it has {has}, but in an arrangement that gives no birth.")
            }
            Fate::Born => format!("Birth: it has {has}, and an empty cell is born with {needs}."),
            Fate::Survives => format!("Survival: it has {has}, and a cell lives on with {needs}."),
            Fate::Dies if enough.is_empty() => "Dies: under this rule no cell survives.".to_owned(),
            Fate::StaysEmpty if enough.is_empty() => {
                "Stays empty: under this rule no cell is born.".to_owned()
            }
            Fate::Dies if enough.iter().all(|&n| count < n) => {
                format!("Dies of loneliness: it has {has}, and needs {needs}.")
            }
            Fate::Dies if enough.iter().all(|&n| count > n) => {
                format!("Dies of overcrowding: it has {has}, and needs {needs}.")
            }
            Fate::Dies => format!("Dies: it has {has}, and needs {needs}."),
            Fate::StaysEmpty => format!("Stays empty: it has {has}, and a birth needs {needs}."),
        };
        if self.is_inverted {
            reason + " (With B0, \"live\" means unlike the background.)"
        } else {
            reason
        }
    }
}

/// "3", "2 or 3", "1, 3 or 5".
fn either(counts: &[u32]) -> String {
    let words: Vec<String> = counts.iter().map(u32::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasons_follow_the_rule() {
        for (rule, square, reason) in [
            (
                "Life",
                0b000_010_001,
                "Dies of loneliness: it has 1 live neighbour, and needs 2 or 3.",
            ),
            (
                "Life",
                0b111_010_001,
                "Dies of overcrowding: it has 4 live neighbours, and needs 2 or 3.",
            ),
            (
                "Life",
                0b111_010_000,
                "Survival: it has 3 live neighbours, and a cell lives on with 2 or 3.",
            ),
            (
                "HighLife",
                0b111_000_111,
                "Birth: it has 6 live neighbours, and an empty cell is born with 3 or 6.",
            ),
            ("B3/S135", 0b110_010_000, "Dies: it has 2 live neighbours, and needs 1, 3 or 5."),
            ("Seeds", 0b110_010_000, "Dies: under this rule no cell survives."),
            (
                "B2/S34H",
                0b001_100_100,
                "Stays empty: it has 1 live neighbour, and a birth needs 2.",
            ),
            (
                "B3/S2-i3",
                0b010_010_010,
                "Dies: it has 2 live neighbours, but in an arrangement that does not keep it alive.",
            ),
        ] {
            assert_eq!(Lesson::new(&rule.parse().unwrap(), 0).reason(square), reason);
        }
    }
}

//! Why each cell will live or die, under the rule in force.

use crate::geometry::Point;
use crate::pattern::block;
use crate::rule::{CENTRE, Family, Marking, Neighbourhood, Rule, Table};
use crate::text::{counted, listed};
use crate::tui::runner::CellContext;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    StaysEmpty,
    Born,
    Survives,
    Dies,
}

impl Fate {
    fn of(is_alive: bool, will_be_alive: bool) -> Self {
        match (is_alive, will_be_alive) {
            (false, false) => Self::StaysEmpty,
            (false, true) => Self::Born,
            (true, true) => Self::Survives,
            (true, false) => Self::Dies,
        }
    }
}

/// The kind of rule that is being explained.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    TwoStates,
    /// Generations, with its number of states.
    Fading(usize),
    Marks(Marking),
    WireWorld,
}

/// A rule as it acts on the cells shown in one generation.
pub(crate) struct Lesson {
    pub subject: Subject,
    table: Table,
    neighbourhood: Neighbourhood,
    is_inverted: bool,
}

impl Lesson {
    /// Shown when the rule has no lesson.
    pub const NONE: &str = "This rule cannot be put in words. Those like Life can, and Generations, History and WireWorld.";

    /// `None` if the rule cannot be put in words.
    pub fn new(rule: &Rule, generation: u128) -> Option<Self> {
        let (subject, table, neighbourhood) = match rule.family {
            Family::TwoState(table) => (Subject::TwoStates, table, table.neighbourhood()),
            Family::Generations { table, states } => {
                (Subject::Fading(states), table, table.neighbourhood())
            }
            Family::Marked { table, neighbourhood, marking } => {
                (Subject::Marks(marking), table, neighbourhood)
            }
            _ if rule.is_wireworld() => {
                let sparks = |square| matches!(Neighbourhood::Moore.count(square), 1 | 2);
                (Subject::WireWorld, Table::from_fn(sparks), Neighbourhood::Moore)
            }
            _ => return None,
        };
        let (is_inverted, table) = (table.get(0), table.phases()[(generation % 2) as usize]);
        Some(Self { subject, table, neighbourhood, is_inverted })
    }

    /// Where a cell's neighbours lie, from the cell.
    pub fn neighbours(&self) -> impl Iterator<Item = Point> + use<> {
        block::ones(self.neighbourhood.mask() as u64).map(Table::offset_of)
    }

    pub fn count(&self, square: u16) -> u32 {
        self.neighbourhood.count(square.into())
    }

    fn is_walled(&self, cell: CellContext) -> bool {
        self.count(cell.walls) > 0
    }

    /// `None` for a cell whose neighbours make no difference to it.
    pub fn fate(&self, cell: CellContext) -> Option<Fate> {
        let by_count = self.fate_by_count(cell.square);
        match (self.subject, cell.state) {
            (Subject::Fading(_), 2..)
            | (Subject::WireWorld, ..3)
            | (Subject::Marks(_), Marking::WALL) => None,
            (Subject::Marks(marking), state) if self.is_walled(cell) => {
                let is_on = matches!(by_count, Fate::Born | Fate::Survives);
                Some(Fate::of(
                    state % 2 == 1,
                    marking.next(state, is_on, 1 << Marking::WALL) % 2 == 1,
                ))
            }
            _ => Some(by_count),
        }
    }

    fn fate_by_count(&self, square: u16) -> Fate {
        Fate::of(usize::from(square) & CENTRE != 0, self.table.get(square.into()))
    }

    pub fn reason(&self, cell: CellContext) -> String {
        let by_count = self.fate_by_count(cell.square);
        match (self.subject, cell.state) {
            (Subject::WireWorld, _) => wireworld_reason(cell.state, self.count(cell.square)),
            (Subject::Fading(states), state @ 2..) => {
                let when = match states.saturating_sub(state.into()) {
                    1 => "next generation".to_owned(),
                    left => format!("in {left} generations"),
                };
                format!(
                    "Fading: it will be empty {when}. Until then it is nobody's neighbour, and nothing is born here."
                )
            }
            (Subject::Fading(3..), _) if by_count == Fate::Dies => {
                self.reason_by_count(cell.square) + " It will fade away."
            }
            (Subject::Marks(_), Marking::WALL) => {
                "A wall: it never changes, and live cells beside it die.".to_owned()
            }
            (Subject::Marks(_), _) if self.fate(cell) != Some(by_count) => {
                "It is beside a wall, so it will be dead whatever its neighbours.".to_owned()
            }
            _ => self.reason_by_count(cell.square),
        }
    }

    fn reason_by_count(&self, square: u16) -> String {
        let (count, fate) = (self.count(square), self.fate_by_count(square));
        let centre = usize::from(square) & CENTRE;
        let outcomes = |count: u32| {
            let alike = (0..512)
                .filter(move |&s| s & CENTRE == centre && self.neighbourhood.count(s) == count);
            alike.map(|square| self.table.get(square))
        };
        let enough: Vec<u32> =
            (0..=8).filter(|&count| outcomes(count).any(|lives| lives)).collect();
        let has = counted(count, "live neighbour");
        let needs = listed(&enough, "or");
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

fn wireworld_reason(state: u8, heads: u32) -> String {
    match (state, heads) {
        (0, _) => "Empty: it never changes. Electrons run only on wire.".to_owned(),
        (1, _) => "An electron's head: it always becomes a tail.".to_owned(),
        (2, _) => "An electron's tail: it always becomes wire, so the electron cannot turn back."
            .to_owned(),
        (_, 0) => {
            "Stays wire: no head is beside it, and it takes 1 or 2 to make a new one.".to_owned()
        }
        (_, 1) => {
            "Becomes a head: it is wire with 1 head beside it, and it takes 1 or 2.".to_owned()
        }
        (_, 2) => {
            "Becomes a head: it is wire with 2 heads beside it, and it takes 1 or 2.".to_owned()
        }
        _ => format!("Stays wire: {heads} heads are beside it, and more than 2 block each other."),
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
            assert_eq!(reason_in(rule, CellContext { square, ..CellContext::default() }), reason);
        }
    }

    fn reason_in(rule: &str, cell: CellContext) -> String {
        Lesson::new(&rule.parse().unwrap(), 0).unwrap().reason(cell)
    }

    #[test]
    fn other_states_have_reasons_of_their_own() {
        for (rule, state, square, walls, reason) in [
            ("345/2/4", 2, 0b110_000_000, 0, "Fading: it will be empty in 2 generations."),
            ("/2/3", 1, 0b000_010_000, 0, "Dies: under this rule no cell survives. It will fade"),
            ("/2/3", 0, 0b110_000_000, 0, "Birth: it has 2 live neighbours"),
            ("WireWorld", 3, 0b111_000_000, 0, "Stays wire: 3 heads"),
            ("WireWorld", 3, 0b101_000_000, 0, "Becomes a head"),
            ("LifeHistory", 1, 0b111_010_000, 1, "It is beside a wall"),
            ("LifeHistory", 2, 0b111_000_000, 1, "Birth: it has 3"),
        ] {
            let said = reason_in(rule, CellContext { state, square, walls });
            assert!(said.starts_with(reason), "{rule}: {said}");
        }
        assert!(Lesson::new(&"Bugs".parse().unwrap(), 0).is_none());
    }
}

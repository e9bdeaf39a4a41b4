//! A rule as two rows of switches: the neighbour counts that give birth, and those that survive.

use crate::rule::{CENTRE, Neighbourhood, Table, hensel_letter, hensel_letters};
use crate::tui::state::cycle::cycled;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Switch {
    pub is_survival: bool,
    pub count: u32,
    /// With a letter, it is for that arrangement of the neighbours alone.
    pub letter: Option<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Off,
    On,
    /// On for some arrangements of that many neighbours.
    Partly,
}

pub(crate) struct Switches {
    table: Table,
    neighbourhood: Neighbourhood,
    focus: Switch,
}

impl Switches {
    pub(super) fn new(table: Table) -> Self {
        let focus = Switch { is_survival: false, count: 3, letter: None };
        Self { table, neighbourhood: table.neighbourhood(), focus }
    }

    pub(super) fn table(&self) -> Table {
        self.table
    }

    pub(super) fn set_table(&mut self, table: Table) {
        (self.table, self.neighbourhood) = (table, table.neighbourhood());
        self.focus = Switch {
            count: self.focus.count.min(self.neighbourhood.size()),
            letter: None,
            ..self.focus
        };
    }

    pub fn focus(&self) -> Switch {
        self.focus
    }

    /// The births, or the survivals.
    pub fn row(&self, is_survival: bool) -> impl Iterator<Item = Switch> {
        (0..=self.neighbourhood.size()).map(move |count| Switch {
            is_survival,
            count,
            letter: None,
        })
    }

    /// The switches for each arrangement of the count that has the focus.
    pub fn letters(&self) -> Vec<Switch> {
        hensel_letters(self.neighbourhood, self.focus.count)
            .into_iter()
            .map(|letter| Switch { letter: Some(letter), ..self.focus })
            .collect()
    }

    /// Moves along those, and past either end back to the whole count.
    pub(super) fn move_among_letters(&mut self, by: isize) {
        let all = [vec![Switch { letter: None, ..self.focus }], self.letters()].concat();
        self.focus = cycled(&all, self.focus, by);
    }

    /// Whether any of the squares that a switch governs is among these.
    pub(super) fn governs_any(&self, switch: Switch, squares: Table) -> bool {
        (0..512).any(|square| squares.get(square) && self.governs(switch, square))
    }

    fn governs(&self, switch: Switch, square: usize) -> bool {
        (square & CENTRE != 0) == switch.is_survival
            && self.neighbourhood.count(square) == switch.count
            && (switch.letter.is_none()
                || switch.letter == hensel_letter(self.neighbourhood, square))
    }

    pub fn setting(&self, switch: Switch) -> Setting {
        let squares = || (0..512).filter(|&square| self.governs(switch, square));
        match squares().filter(|&square| self.table.get(square)).count() {
            0 => Setting::Off,
            on if on == squares().count() => Setting::On,
            _ => Setting::Partly,
        }
    }

    /// Moves along the births, on into the survivals, and round again.
    pub(super) fn move_focus(&mut self, by: isize) {
        self.focus.letter = None;
        let all: Vec<Switch> = self.row(false).chain(self.row(true)).collect();
        self.focus = cycled(&all, self.focus, by);
    }

    pub(super) fn change_row(&mut self) {
        self.focus.is_survival ^= true;
    }

    /// A switch that this neighbourhood does not have is left alone.
    pub(super) fn flip(&mut self, switch: Switch) {
        if switch.count <= self.neighbourhood.size() {
            let is_on = self.setting(switch) != Setting::On;
            let outcome = |it| if self.governs(switch, it) { is_on } else { self.table.get(it) };
            (self.table, self.focus) = (Table::from_fn(outcome), switch);
        }
    }
}

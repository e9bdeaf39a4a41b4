//! Investigator rules: a two-state rule, with 19 more states that act on it and never react.

use super::diagram::RuleByRoles;
use super::{CustomRule, Transitions};
use crate::geometry::Point;
use crate::rule::{CENTRE, Neighbourhood, Table};

/// The name and the colour of each state from 1 up.
const STATES: [(&str, u32); 20] = [
    ("alive", 0x50e0c0),
    ("on, and deadly", 0xff5050),
    ("off, and deadly", 0xa02828),
    ("always on", 0xf0f0f0),
    ("always off", 0x686870),
    ("blinking on, and deadly", 0xff9060),
    ("blinking off, and deadly", 0xa05028),
    ("on, and forces births", 0x60ff60),
    ("off, and forces births", 0x289028),
    ("blinking on", 0xffe860),
    ("blinking off", 0x908028),
    ("blinking on, and forces births", 0xb8ff60),
    ("blinking off, and forces births", 0x609028),
    ("deadly, and forces births", 0xff60e0),
    ("on beside a live cell", 0x70b0ff),
    ("on beside a live cell, and deadly", 0xb080ff),
    ("on for births", 0x40d0ff),
    ("on for survival", 0x4070e0),
    ("blinking, on for births", 0x90e8ff),
    ("blinking, on for survival", 0x90a0f0),
];

/// What a neighbour does to a cell in state 0 or 1.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Off,
    On,
    /// In state 1, beside an empty cell.
    Alive,
    /// On, but no cell is born beside it without a neighbour in state 1.
    Catalyst,
    /// It kills a live cell, or brings an empty one to life, whatever else is around.
    Flips,
}

struct Investigator {
    base: Table,
    /// The bit of a square that each neighbour is.
    bits: Vec<usize>,
}

impl RuleByRoles for Investigator {
    type Role = Role;

    fn role(&self, cell: u8, _: usize, state: u8) -> Role {
        match (cell, state) {
            (0, 8 | 9 | 12..=14) | (1, 2 | 3 | 6 | 7 | 14 | 16) => Role::Flips,
            (0, 1) => Role::Alive,
            (0, 15 | 16) => Role::Catalyst,
            (0 | 1, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15) | (0, 17 | 19) | (1, 18 | 20) => Role::On,
            _ => Role::Off,
        }
    }

    fn next(&self, cell: u8, neighbours: &[Role]) -> u8 {
        match cell {
            6 | 10 | 12 | 19 => cell + 1,
            7 | 11 | 13 | 20 => cell - 1,
            2.. => cell,
            _ if neighbours.contains(&Role::Flips) => 1 - cell,
            _ if neighbours.contains(&Role::Catalyst) && !neighbours.contains(&Role::Alive) => 0,
            _ => {
                let on = neighbours.iter().zip(&self.bits).filter(|(role, _)| **role != Role::Off);
                self.base
                    .get(on.fold(CENTRE * usize::from(cell), |square, (_, bit)| square | 1 << bit))
                    .into()
            }
        }
    }
}

pub(in crate::rule) fn rule(name: String, base: Table, neighbourhood: Neighbourhood) -> CustomRule {
    let bits = Vec::from_iter((0..9).filter(|bit| neighbourhood.mask() >> bit & 1 == 1));
    let inputs = [Point::default()].into_iter().chain(neighbourhood.offsets()).collect();
    let (states, neighbours) = (STATES.len() + 1, bits.len());
    let tree = Investigator { base: base.phases()[0], bits }.tree(states, neighbours);
    CustomRule::new(states, inputs, Transitions::Tree(tree)).described(name, |state| {
        let (name, colour) = STATES[usize::from(state - 1)];
        (name.to_owned(), colour)
    })
}

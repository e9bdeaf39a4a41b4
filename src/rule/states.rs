//! What a rule's states are called, and which of them a person draws with.

use super::{Family, Rule};

/// The states of Super. Those of History are the first seven.
const MARKED_NAMES: [&str; 26] = [
    "empty",
    "alive",
    "envelope",
    "marked, alive",
    "marked, dead",
    "start, alive",
    "wall",
    "marker, alive",
    "marker, dead",
    "alive, second trail",
    "second trail",
    "alive, third trail",
    "third trail",
    "white, no trail",
    "vanishing label",
    "salmon, no trail",
    "removable label",
    "orange, no trail",
    "cycling label A",
    "cyan, no trail",
    "cycling label B",
    "lime, no trail",
    "cycling label C",
    "green, no trail",
    "hidden label",
    "magenta, no trail",
];

impl Rule {
    pub(crate) fn state_name(&self, state: u8) -> String {
        let index = usize::from(state);
        match (&self.family, state) {
            (Family::Custom(custom), _) if let Some(Some(name)) = custom.names.get(index) => {
                name.clone()
            }
            (_, 0) => "empty".to_owned(),
            (Family::Marked { .. }, _) if let Some(&name) = MARKED_NAMES.get(index) => {
                name.to_owned()
            }
            (Family::Custom(_), _) => format!("state {state}"),
            (_, 1) => "alive".to_owned(),
            _ if self.states() == 3 => "fading".to_owned(),
            _ => format!("fading, {} of {}", state - 1, self.states() - 2),
        }
    }

    /// The state to draw in: the `chosen` one if the rule has it, and else the one most often wanted.
    pub(crate) fn state_to_draw(&self, chosen: Option<u8>) -> u8 {
        const WIRE: u8 = 3;
        let usual = if self.is_wireworld() { WIRE } else { 1 };
        chosen.filter(|&state| usize::from(state) < self.states()).unwrap_or(usual)
    }

    /// The code of a state that a caller has given. One that the rule lacks counts as 1.
    pub(crate) fn code_for(&self, state: u8) -> u16 {
        self.coding().code(if usize::from(state) < self.states() { state } else { 1 })
    }

    /// Whether it is WireWorld, built in or from a file.
    pub(crate) fn is_wireworld(&self) -> bool {
        matches!(&self.family, Family::Custom(it) if it.states == 4 && it.name == "WireWorld")
    }
}

//! Von Neumann's rule of 29 states, and Nobili's and Hutton's of 32.
//!
//! *Wires* carry pulses one way, and each of their two kinds destroys the other. A *confluent* cell
//! is an AND gate and a splitter. A pulse into empty space makes a *sensitised* cell, and the pulses
//! that follow spell out what that will become.

mod cell;
mod hutton;

use cell::{Cell, Neighbour, Ring, Wire};

use super::diagram::RuleByRoles;
use super::{CustomRule, Transitions};
use crate::geometry::Point;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rule) enum Variant {
    Original,
    /// Pulses can cross at a confluent cell, and one with no way out keeps its state.
    Nobili,
    /// One wire can build in any direction, and draw back.
    Hutton,
}

pub(in crate::rule) const VARIANTS: [(&str, Variant); 3] =
    [("JvN29", Variant::Original), ("Nobili32", Variant::Nobili), ("Hutton32", Variant::Hutton)];

pub(in crate::rule) fn rule(name: &str, variant: Variant) -> CustomRule {
    let states = if variant == Variant::Original { 29 } else { 32 };
    let inputs = [(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)].map(Point::from).into();
    CustomRule::new(states, inputs, Transitions::Tree(variant.tree(states, 4)))
        .described(name.to_owned(), |state| Cell::of(state).name_and_colour())
}

impl RuleByRoles for Variant {
    type Role = Neighbour;

    fn role(&self, cell: u8, side: usize, state: u8) -> Neighbour {
        let is_ahead = matches!(Cell::of(cell), Cell::Wire(wire) if wire.direction == side);
        Neighbour::of(Cell::of(state), side, is_ahead)
    }

    fn next(&self, cell: u8, neighbours: &[Neighbour]) -> u8 {
        let (cell, ring) = (Cell::of(cell), Ring(neighbours));
        match cell {
            _ if *self == Self::Hutton => hutton::next(cell, ring),
            Cell::Building(code) => built(
                2 * code + u8::from(ring.pulse_along(false, None) || ring.pulse_along(true, None)),
            ),
            Cell::Wire(wire) if ring.pulse_along(!wire.is_special, None) => Cell::GROUND,
            Cell::Wire(wire) => Cell::Wire(Wire { is_excited: ring.feeds(wire), ..wire }),
            _ if ring.pulse_along(true, None) => Cell::GROUND,
            _ if *self == Self::Nobili && ring.has_way_in_and_out_on_each_axis() => ring.crossing(),
            Cell::Confluent { fires_next, .. }
                if *self == Self::Original
                    || ring.has_pulses_on_all_inputs()
                    || ring.outputs() > 0 =>
            {
                Cell::Confluent { fires: fires_next, fires_next: ring.has_pulses_on_all_inputs() }
            }
            Cell::Confluent { .. } => cell,
            Cell::Crossing { .. } => {
                Cell::Confluent { fires: false, fires_next: ring.has_pulses_on_all_inputs() }
            }
        }
        .state()
    }
}

/// What the pulses so far have made, where `code` is their bits from the first.
fn built(code: u8) -> Cell {
    match code {
        0..=8 => Cell::Building(code),
        0b1_0000 | 0b1_0001 => Cell::wire(false, usize::from(code - 0b1_0000)),
        0b1001 | 0b1010 => Cell::wire(false, usize::from(code - 0b1001) + 2),
        0b1111 => Cell::QUIET_CONFLUENT,
        _ => Cell::wire(true, usize::from(code - 0b1011)),
    }
}

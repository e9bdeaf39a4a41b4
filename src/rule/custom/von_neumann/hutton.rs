//! Hutton's rule, in which one ordinary wire is a whole construction arm.
//!
//! What is built is turned as the wire that builds it is. While it builds, the tip of the wire stays
//! excited so as to show its direction: ordinary for a 1, and special for a 0. A pulse straight after
//! the last bit makes the tip draw back.

use super::cell::{Cell, Neighbour, Ring, Wire};

pub(super) fn next(cell: Cell, ring: Ring) -> Cell {
    match cell {
        Cell::Building(code) => next_site(code, ring),
        Cell::Wire(wire) if wire.is_special => next_special_wire(wire, ring),
        Cell::Wire(wire) => next_ordinary_wire(wire, ring),
        _ if ring.pulse_along(true, None) => Cell::GROUND,
        Cell::QUIET_CONFLUENT if (ring.inputs(), ring.outputs()) == (2, 2) => ring.crossing(),
        Cell::Confluent { fires_next, .. } => {
            Cell::Confluent { fires: fires_next, fires_next: ring.has_pulses_on_all_inputs() }
        }
        Cell::Crossing { .. } => ring.crossing(),
    }
}

fn next_site(code: u8, ring: Ring) -> Cell {
    let longer = 2 * code + u8::from(ring.pulse_along(false, None));
    // Where several wires are excited, the first of these sides is the builder's.
    let builder = [2, 3, 0, 1].into_iter().find_map(|side| match ring.0[side] {
        Neighbour::Input { is_special, is_excited: true } => Some((is_special, side ^ 2)),
        _ => None,
    });
    match (longer, builder) {
        (0, Some((_, forward))) => Cell::wire(false, forward),
        (0..=8, _) => Cell::Building(longer),
        (0b1111, _) => Cell::QUIET_CONFLUENT,
        (0b1_0000, Some((_, forward))) => Cell::wire(false, forward),
        (0b1_0001, Some((_, forward))) => Cell::wire(false, forward + 1),
        (0b1001 | 0b1010, Some((_, forward))) => {
            Cell::wire(false, forward + usize::from(longer - 0b1001) + 2)
        }
        // Most of the cases below arise only in soups. They are as Golly has them, so that soups agree.
        (0b1011, Some((true, forward))) => Cell::of(25 + forward as u8),
        (_, Some((_, forward))) => Cell::wire(true, forward + usize::from(longer - 0b1011)),
        (0b1010, None) => Cell::Building(7),
        (0b1100, None) => Cell::wire(true, 0),
        (0b1110, None) => Cell::of(15),
        (_, None) => Cell::Building(code),
    }
}

fn next_ordinary_wire(wire: Wire, ring: Ring) -> Cell {
    let (ahead, is_fed) = (ring.0[wire.direction], ring.feeds(wire));
    let sent = match ahead {
        Neighbour::Site(code) => 2 * code + u8::from(wire.is_excited),
        _ => 0,
    };
    let is_at_quiet_special = matches!(
        ahead,
        Neighbour::Output { is_quiet_special: true }
            | Neighbour::Input { is_special: true, is_excited: false }
    );
    match sent {
        _ if ring.pulse_along(true, None) => Cell::GROUND,
        // The code for a confluent cell is one bit short, so the next bit already belongs to the
        // next code.
        0b1111 => Cell::Building(is_fed.into()),
        0b1001 | 0b1010 | 0b1_0000 | 0b1_0001 if is_fed => Cell::GROUND,
        _ if is_fed && is_at_quiet_special => Cell::GROUND,
        1..=7 if wire.is_excited && !is_fed => Cell::Wire(Wire { is_special: true, ..wire }),
        _ => Cell::Wire(Wire { is_excited: is_fed, ..wire }),
    }
}

fn next_special_wire(wire: Wire, ring: Ring) -> Cell {
    let has_ordinary_pulse = ring.pulse_along(false, None);
    let is_tip = wire.is_excited && ring.has_ordinary_input();
    match ring.0[wire.direction] {
        Neighbour::Site(1..=4) if is_tip => {
            Cell::Wire(Wire { is_special: !has_ordinary_pulse, ..wire })
        }
        Neighbour::Site(5..) if is_tip && !has_ordinary_pulse => Cell::wire(false, wire.direction),
        Neighbour::Site(0) if wire.is_excited => {
            Cell::Wire(Wire { is_excited: ring.pulse_along(true, Some(wire.direction)), ..wire })
        }
        _ if has_ordinary_pulse => Cell::GROUND,
        _ => Cell::Wire(Wire { is_excited: ring.feeds(wire), ..wire }),
    }
}

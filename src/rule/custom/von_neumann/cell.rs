//! What von Neumann's states mean, and what a cell makes of its four neighbours.
//!
//! Directions and sides count anticlockwise: 0 is east, 1 north, 2 west and 3 south.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wire {
    pub is_special: bool,
    pub is_excited: bool,
    pub direction: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    /// Empty, or sensitised. The number is the bits that it has been sent, from the first pulse on.
    Building(u8),
    Wire(Wire),
    /// It passes a pulse on two generations later.
    Confluent {
        fires: bool,
        fires_next: bool,
    },
    /// A confluent cell that pulses are crossing.
    Crossing {
        across: bool,
        upright: bool,
    },
}

impl Cell {
    pub const GROUND: Self = Self::Building(0);
    pub const QUIET_CONFLUENT: Self = Self::Confluent { fires: false, fires_next: false };

    pub fn wire(is_special: bool, direction: usize) -> Self {
        Self::Wire(Wire { is_special, is_excited: false, direction: direction % 4 })
    }

    pub fn of(state: u8) -> Self {
        let has = |first: u8, bit: u8| (state - first) & bit != 0;
        match state {
            0..=8 => Self::Building(state),
            9..=24 => Self::Wire(Wire {
                is_special: has(9, 8),
                is_excited: has(9, 4),
                direction: usize::from((state - 9) % 4),
            }),
            25..=28 => Self::Confluent { fires: has(25, 2), fires_next: has(25, 1) },
            _ => Self::Crossing { across: has(28, 1), upright: has(28, 2) },
        }
    }

    pub fn state(self) -> u8 {
        match self {
            Self::Building(code) => code,
            Self::Wire(wire) => {
                9 + 8 * u8::from(wire.is_special)
                    + 4 * u8::from(wire.is_excited)
                    + wire.direction as u8
            }
            Self::Confluent { fires, fires_next } => {
                25 + 2 * u8::from(fires) + u8::from(fires_next)
            }
            Self::Crossing { across: false, upright: false } => 25,
            Self::Crossing { across, upright } => 28 + u8::from(across) + 2 * u8::from(upright),
        }
    }

    pub fn name_and_colour(self) -> (String, u32) {
        let named = |name: &str, colour| (name.to_owned(), colour);
        match self {
            Self::Building(code) => {
                (format!("sensitised, {code:b}"), 0xffffff - 0x000c14 * u32::from(code))
            }
            Self::Wire(Wire { is_special, is_excited, direction }) => {
                let (kind, colour) = match (is_special, is_excited) {
                    (false, false) => ("wire", 0x4f7fd8),
                    (false, true) => ("pulse", 0x58f0a0),
                    (true, false) => ("special wire", 0xd85060),
                    (true, true) => ("special pulse", 0xff90f0),
                };
                (format!("{kind}, {}", ["east", "north", "west", "south"][direction]), colour)
            }
            Self::Confluent { fires: false, fires_next: false } => named("confluent", 0xc08838),
            Self::Confluent { fires: false, .. } => named("confluent, about to fire", 0xe0b848),
            Self::Confluent { fires_next: false, .. } => named("confluent, firing", 0xfff060),
            Self::Confluent { .. } => named("confluent, firing twice", 0xfff8b0),
            Self::Crossing { upright: false, .. } => named("crossing, across", 0x70e8f0),
            Self::Crossing { across: false, .. } => named("crossing, up or down", 0xb0f070),
            Self::Crossing { .. } => named("crossing, both ways", 0xe0ffff),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rule) enum Neighbour {
    Idle,
    /// The empty or sensitised cell that a wire points at, by its code.
    Site(u8),
    /// A confluent cell that sends a pulse this way.
    Firing,
    /// A wire that points at the cell.
    Input {
        is_special: bool,
        is_excited: bool,
    },
    /// A wire that points elsewhere. Its kind matters only to a wire that points at it.
    Output {
        is_quiet_special: bool,
    },
}

impl Neighbour {
    /// `is_ahead` says that the cell is a wire which points at this neighbour.
    pub(super) fn of(neighbour: Cell, side: usize, is_ahead: bool) -> Self {
        match neighbour {
            Cell::Building(code) if is_ahead => Self::Site(code),
            Cell::Wire(Wire { is_special, is_excited, direction }) if direction == side ^ 2 => {
                Self::Input { is_special, is_excited }
            }
            Cell::Wire(wire) => {
                Self::Output { is_quiet_special: is_ahead && wire.is_special && !wire.is_excited }
            }
            Cell::Confluent { fires: true, .. } if !is_ahead => Self::Firing,
            Cell::Crossing { across, upright } if !is_ahead && [across, upright][side % 2] => {
                Self::Firing
            }
            _ => Self::Idle,
        }
    }
}

const PULSE: Neighbour = Neighbour::Input { is_special: false, is_excited: true };
const QUIET_INPUT: Neighbour = Neighbour::Input { is_special: false, is_excited: false };

/// A cell's neighbours, by side.
#[derive(Clone, Copy)]
pub(super) struct Ring<'a>(pub &'a [Neighbour]);

impl Ring<'_> {
    /// Whether a pulse comes in along a wire of this kind, from any side but one.
    pub fn pulse_along(self, is_special: bool, but_from: Option<usize>) -> bool {
        (0..4).any(|side| {
            Some(side) != but_from
                && self.0[side] == Neighbour::Input { is_special, is_excited: true }
        })
    }

    /// Whether a wire in the middle is given a pulse. It takes none from where it points.
    pub fn feeds(self, wire: Wire) -> bool {
        self.0.contains(&Neighbour::Firing)
            || self.pulse_along(wire.is_special, Some(wire.direction))
    }

    pub fn has_ordinary_input(self) -> bool {
        self.0.contains(&PULSE) || self.0.contains(&QUIET_INPUT)
    }

    /// Only ordinary wires count, and there has to be one.
    pub fn has_pulses_on_all_inputs(self) -> bool {
        self.0.contains(&PULSE) && !self.0.contains(&QUIET_INPUT)
    }

    pub fn inputs(self) -> usize {
        self.0.iter().filter(|it| matches!(it, Neighbour::Input { .. })).count()
    }

    pub fn outputs(self) -> usize {
        self.0.iter().filter(|it| matches!(it, Neighbour::Output { .. })).count()
    }

    fn axis(self, first_side: usize) -> [Neighbour; 2] {
        [self.0[first_side], self.0[first_side + 2]]
    }

    pub fn has_way_in_and_out_on_each_axis(self) -> bool {
        [0, 1]
            .map(|side| self.axis(side))
            .iter()
            .all(|axis| Ring(axis).has_ordinary_input() && Ring(axis).outputs() > 0)
    }

    /// What a confluent cell becomes when each axis passes its own pulse on.
    pub fn crossing(self) -> Cell {
        Cell::Crossing {
            across: self.axis(0).contains(&PULSE),
            upright: self.axis(1).contains(&PULSE),
        }
    }
}

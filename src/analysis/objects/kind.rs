//! The kinds of pattern, and an object with its code and name.

use std::fmt;

use super::motion::PeriodicMotion;

/// How a pattern behaves in the long run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It has no live cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It returns in place.
    Oscillator,
    /// It returns somewhere else.
    Spaceship,
    /// Its population gains the same number of cells with every period.
    LinearGrowth,
    /// It ends as still lifes, oscillators and escaping spaceships, or as nothing.
    Settles,
    /// None of these could be shown with the effort given.
    Unknown,
}

impl Kind {
    /// Whether something with this motion is a still life, an oscillator or a spaceship.
    pub(crate) fn of(motion: PeriodicMotion) -> Self {
        match motion.period {
            _ if motion.moves() => Self::Spaceship,
            1 => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::LinearGrowth => "linear growth",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedObject {
    pub motion: PeriodicMotion,
    pub apgcode: String,
    pub name: Option<&'static str>,
}

//! The answer to "what is this pattern?", and how it is worded.

use std::fmt;

use super::Unsettled;
use super::motion::PeriodicMotion;
use crate::geometry::Point;
use crate::text::{counted, with_commas};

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
    pub(super) fn of(motion: PeriodicMotion) -> Self {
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

/// What [`identify`](super::identify()) found. It prints as one phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(pub(super) Finding);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Empty,
    Periodic(NamedObject),
    /// Periodic, in a rule that has no apgcodes.
    Repeats(PeriodicMotion),
    LinearGrowth {
        period: u64,
    },
    Settles {
        lifespan: u64,
    },
    Unknown(Unsettled),
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedObject {
    pub motion: PeriodicMotion,
    pub apgcode: String,
    pub name: Option<&'static str>,
}

impl Identity {
    /// How the pattern behaves.
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Finding::Empty => Kind::Empty,
            Finding::Periodic(object) => Kind::of(object.motion),
            Finding::Repeats(motion) => Kind::of(*motion),
            Finding::LinearGrowth { .. } => Kind::LinearGrowth,
            Finding::Settles { .. } => Kind::Settles,
            Finding::Unknown(_) => Kind::Unknown,
        }
    }

    /// The least period: 1 for a still life, and that of the population's gains for linear growth.
    pub fn period(&self) -> Option<u64> {
        match self.0 {
            Finding::LinearGrowth { period } => Some(period),
            _ => Some(self.motion()?.period),
        }
    }

    /// How far the pattern moves in one period: (0, 0) for a still life or an oscillator.
    pub fn shift(&self) -> Option<Point> {
        Some(self.motion()?.shift)
    }

    /// A spaceship's speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        self.motion()?.speed()
    }

    /// The canonical apgcode of a still life, oscillator or spaceship, in a rule of two
    /// states on the nearest neighbours.
    ///
    /// One too large to spell out gets a code without cells, such as `ov_p30`.
    pub fn apgcode(&self) -> Option<&str> {
        Some(&self.object()?.apgcode)
    }

    /// The common name of a still life, oscillator or spaceship that has one.
    pub fn name(&self) -> Option<&str> {
        self.object()?.name
    }

    /// How many generations a pattern that [settles](Kind::Settles) takes to do so.
    pub fn lifespan(&self) -> Option<u64> {
        match self.0 {
            Finding::Settles { lifespan } => Some(lifespan),
            _ => None,
        }
    }

    pub(super) fn motion(&self) -> Option<PeriodicMotion> {
        match self.0 {
            Finding::Repeats(motion) => Some(motion),
            _ => Some(self.object()?.motion),
        }
    }

    fn object(&self) -> Option<&NamedObject> {
        match &self.0 {
            Finding::Periodic(object) => Some(object),
            _ => None,
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            write!(f, "{name}: ")?;
        }
        write!(f, "{}", self.kind())?;
        if let Some(period) = self.period().filter(|_| self.kind() != Kind::StillLife) {
            write!(f, ", period {}", with_commas(period))?;
        }
        if let Some(speed) = self.speed() {
            write!(f, ", {speed}")?;
        }
        match self.lifespan() {
            Some(lifespan) => write!(f, " after {}", counted(lifespan, "generation")),
            None => Ok(()),
        }
    }
}

//! The answer to "what is this pattern?", and how it is worded.

use std::fmt;

use crate::analysis::Unsettled;
use crate::analysis::objects::kind::{Kind, NamedObject};
use crate::analysis::objects::motion::PeriodicMotion;
use crate::geometry::Point;
use crate::text::{counted, with_commas};

/// What [`identify`](crate::analysis::identify()) found. It prints as one phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(pub(crate) Finding);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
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
    /// It comes to repeat as a whole, in a rule that has no objects to tell apart.
    ComesToRepeat {
        lifespan: u64,
        period: u64,
    },
    Unknown(Unsettled),
}

impl Identity {
    /// How the pattern behaves.
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Finding::Empty => Kind::Empty,
            Finding::Periodic(object) => Kind::of(object.motion),
            Finding::Repeats(motion) => Kind::of(*motion),
            Finding::LinearGrowth { .. } => Kind::LinearGrowth,
            Finding::Settles { .. } | Finding::ComesToRepeat { .. } => Kind::Settles,
            Finding::Unknown(_) => Kind::Unknown,
        }
    }

    /// The least period: 1 for a still life, and that of the population's gains for linear growth.
    /// A pattern that settles has one only in a rule without apgcodes, where it is that of what is
    /// left.
    pub fn period(&self) -> Option<u64> {
        match self.0 {
            Finding::LinearGrowth { period } | Finding::ComesToRepeat { period, .. } => {
                Some(period)
            }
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
            Finding::Settles { lifespan } | Finding::ComesToRepeat { lifespan, .. } => {
                Some(lifespan)
            }
            _ => None,
        }
    }

    /// Why the kind is [unknown](Kind::Unknown), if it is.
    pub fn unsettled(&self) -> Option<&Unsettled> {
        match &self.0 {
            Finding::Unknown(reason) => Some(reason),
            _ => None,
        }
    }

    pub(crate) fn motion(&self) -> Option<PeriodicMotion> {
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
        if let Some(lifespan) = self.lifespan() {
            write!(f, " after {}", counted(lifespan, "generation"))?;
        }
        if let Some(period) = self
            .period()
            .filter(|&period| period > 1 || !matches!(self.kind(), Kind::StillLife | Kind::Settles))
        {
            write!(f, ", period {}", with_commas(period))?;
        }
        self.speed().map_or(Ok(()), |speed| write!(f, ", {speed}"))
    }
}

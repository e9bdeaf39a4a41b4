//! The reasons for giving up.

use crate::text::counted;
use crate::work::Halt;

/// Why an analysis gave up. Generations are counted from the pattern's own generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// More effort might help.
    #[error("the pattern has not settled after {}", counted(.generations, "generation"))]
    #[non_exhaustive]
    OutOfEffort {
        /// How many generations were searched.
        generations: u64,
    },
    /// The population grows at a steady rate.
    #[error("the pattern keeps growing, so it does not settle")]
    Grows,
    /// The pattern needs too much memory or work.
    #[error("the pattern is too large to follow after {}", counted(.generations, "generation"))]
    #[non_exhaustive]
    TooLarge {
        /// How many generations were searched.
        generations: u64,
    },
    /// The pattern reached the last generation, or the edge of the coordinates.
    #[error("the pattern reached generation 10^35, or 2^120 cells from the origin")]
    PastLimit,
    /// The search was interrupted.
    #[error("stopped before the pattern settled")]
    Stopped,
    /// The rule has more states or a longer range, or the pattern has walls.
    #[error(
        "objects are told apart only in two-state rules on the nearest neighbours, without walls"
    )]
    OtherRule,
}

impl From<Halt> for Unsettled {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Stopped,
            Halt::OutOfMemory => Self::TooLarge { generations: 0 },
            Halt::OutOfRange => Self::PastLimit,
        }
    }
}

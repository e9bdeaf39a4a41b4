//! What a piece and a board do to each other, and how that is worded.

use std::fmt;

use crate::analysis::describing::emission::Heading;
use crate::analysis::objects::tally::{Tally, in_words};
use crate::text::with_commas;

/// What a piece and a board do to each other. It prints as one phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reaction {
    /// It leaves only periodic objects.
    #[non_exhaustive]
    Settles {
        /// The objects that would not be there without it.
        made: Vec<Tally>,
        /// The still lifes and oscillators that it used up.
        used: Vec<Tally>,
        /// Whether the board still gains cells.
        growth: Growth,
    },
    /// Spaceships go on another way, and nothing else changes: it is a reflector.
    #[non_exhaustive]
    Turns {
        /// The way that they go now.
        heading: Heading,
        /// Whether they keep coming.
        is_stream: bool,
    },
    /// What it made was still active.
    #[non_exhaustive]
    StillChanging {
        /// How long it was watched.
        generations: u64,
    },
    /// It disturbs an active pattern that is not a spaceship or an oscillator, such as a gun.
    #[non_exhaustive]
    Disturbs {
        /// Whether that is known to be a gun.
        is_gun: bool,
        /// True if the disturbed pattern is the piece, and false if it is the board.
        is_the_piece: bool,
    },
    /// Neither changes the other.
    Misses,
}

/// Whether the whole board still gains cells after a reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// It does not.
    None,
    /// It does, and the board or the piece is known to be a gun.
    Stream,
    /// It does, for some other reason.
    Unexplained,
}

impl Reaction {
    /// Whether ships are only turned, or only used up so that no stream goes on.
    pub fn is_clean(&self) -> bool {
        match self {
            Self::Turns { .. } => true,
            Self::Settles { made, used, growth } => {
                made.is_empty() && used.is_empty() && *growth == Growth::None
            }
            _ => false,
        }
    }

    /// Whether it neither makes nor uses up anything that stays put, whatever becomes of streams.
    pub(crate) fn leaves_no_debris(&self) -> bool {
        self.is_clean()
            || matches!(self, Self::Settles { made, used, .. } if made.is_empty() && used.is_empty())
    }

    /// The lower, the more likely it is to be wanted.
    pub(crate) fn rank(&self) -> u64 {
        match self {
            Self::Settles { made, used, growth } => {
                let objects: u64 = made.iter().chain(used).map(|it| it.count).sum();
                1 + objects + u64::from(*growth != Growth::None)
            }
            Self::Turns { .. } => 0,
            _ => u64::MAX,
        }
    }
}

impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns { heading, is_stream } => {
                write!(f, "turns {} to the {heading}", if *is_stream { "the stream" } else { "it" })
            }
            _ if self.is_clean() => write!(f, "clean"),
            Self::Settles { made, used, growth } => {
                match (&made[..], &used[..]) {
                    ([], []) => write!(f, "no debris"),
                    ([], _) => write!(f, "uses up {}", in_words(used)),
                    (_, []) => write!(f, "{}", in_words(made)),
                    _ => write!(f, "{}, using up {}", in_words(made), in_words(used)),
                }?;
                f.write_str(match growth {
                    Growth::None => "",
                    Growth::Stream => ", but a stream goes on",
                    Growth::Unexplained => ", but the board is still growing",
                })
            }
            Self::StillChanging { generations } => {
                write!(f, "still changing at {}", with_commas(generations))
            }
            Self::Disturbs { is_gun, is_the_piece } => {
                let which = if *is_the_piece { "new " } else { "" };
                let what = if *is_gun { "gun is destroyed" } else { "pattern is disturbed" };
                write!(f, "the {which}{what}")
            }
            Self::Misses => write!(f, "misses"),
        }
    }
}

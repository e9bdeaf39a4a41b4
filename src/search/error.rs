//! Why a search is refused.

use crate::pattern::Symmetry;
use crate::text::with_commas;

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule has more than two states, a longer range, B0 or edges.
    #[error("a search needs a rule of two states on the eight neighbours, without B0 or edges")]
    Rule,
    /// The pattern or the box is empty, or the number of generations is 0.
    #[error("a search needs at least one cell, and one generation")]
    NoCells,
    /// This symmetry does not suit the ship's direction.
    #[error("a ship that moves that way cannot have the symmetry {0}")]
    SymmetryAgainstShift(Symmetry),
    /// The symmetry does not suit the box.
    #[error("a box of {}x{} cannot have the symmetry {symmetry}", size.0, size.1)]
    #[non_exhaustive]
    SymmetryAgainstBox {
        /// The symmetry that was asked for.
        symmetry: Symmetry,
        /// The box's width and height.
        size: (i128, i128),
    },
    /// The box lies too near the limit of the coordinates.
    #[error("the search would reach past 2^120 cells from the origin")]
    OutOfRange,
    /// The box, times the generations, has more cells than a search may have or than fit in its memory.
    #[error("the search has {} cells in all its generations, and {} is the most{}; shrink the box or the margin, or take fewer generations", with_commas(.cells), with_commas(.most), if *.is_for_memory { " that fits in its memory" } else { "" })]
    #[non_exhaustive]
    TooLarge {
        /// How many it has.
        cells: u128,
        /// How many it may have.
        most: u128,
        /// Whether more memory would raise that.
        is_for_memory: bool,
    },
    /// What the solver learnt outgrew the memory.
    #[error("the search ran out of memory")]
    OutOfMemory,
}

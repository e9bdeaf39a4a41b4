//! Why an edit was not made.

use super::figure::Figure;
use crate::text::with_commas;
use crate::work::Halt;

/// Why an edit was not made. The board is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// It was cancelled, or needed too much memory.
    #[error(transparent)]
    Halted(#[from] Halt),
    /// A line that is neither level nor upright was over a million cells long.
    #[error("a slanting line may be {} cells long", with_commas(Figure::LONGEST_SLANT))]
    LineTooLong,
    /// The area to fill was too large: about 8,000 cells square for a flood, and 16,384 at random.
    #[error("that is too large to fill")]
    FillTooLarge,
    /// Nothing enclosed the dead cell at which a fill was to start.
    #[error("a fill needs a closed outline around it")]
    FillIsOpen,
}

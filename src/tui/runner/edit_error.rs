//! Why an edit was not made.

use super::figure::Figure;
use crate::text::with_commas;
use crate::work::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error("a slanting line may be {} cells long", with_commas(Figure::LONGEST_SLANT))]
    LineTooLong,
    #[error("that is too large to fill")]
    FillTooLarge,
    #[error("a fill needs a closed outline around the cursor")]
    FillIsOpen,
}

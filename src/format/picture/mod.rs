//! Patterns drawn row by row: plaintext (`.O`), the X and - grid, and all their kin.
//!
//! People mix the styles freely, so a picture is first surveyed whole (`survey`). That decides
//! which marks are alive (`marks`) and how a line is cut into cells (`spacing`). Then it is read.

mod line;
mod marks;
mod read;
mod size;
mod spacing;
mod survey;
mod write;

pub(super) use line::{is_faulty_row, is_prose, is_row, is_spacer};
pub(super) use marks::{field_cell, symbol_cell};
pub(super) use read::{opens, read};
pub(super) use size::{opens_with_size, read_with_size};
pub(super) use write::{text_length, write};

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

pub(crate) use line::{is_faulty_row, is_prose, is_row, is_spacer};
pub(crate) use marks::{field_cell, symbol_cell};
pub(crate) use read::{opens, read};
pub(crate) use size::{opens_with_size, read_with_size};
pub(crate) use write::{text_length, write};

//! Reading and writing pattern files.
//!
//! [`read`] recognises every format by its content, through gzip, zip, any line ends, and the
//! prose and code fences of a forum post.
//!
//! ```
//! use lifelab::format::{self, Format};
//!
//! let glider = format::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes())?.pattern;
//! let mut picture = Vec::new();
//! format::write(&glider, Format::Plaintext, &mut picture)?;
//! assert_eq!(picture, b".O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module imports only those before it: `kinds`, `error`, `loss` and `reading`; `input`; `forms`,
// which has a reader for each format; `locate` and `embedded`; `text`; `bundle` and `image`;
// `parts`, `read` and `write`.

mod bundle;
mod embedded;
mod error;
mod forms;
mod golly;
mod image;
mod input;
mod kinds;
mod locate;
mod loss;
mod parts;
mod read;
mod reading;
mod text;
mod write;

pub use error::{ReadError, WriteError};
pub(crate) use forms::apgcode;
pub(crate) use golly::obstacle_in_golly;
pub use kinds::Format;
pub(crate) use kinds::{Syntax, is_named_as_bundle, is_named_as_pattern, is_named_as_picture};
pub use loss::Loss;
pub(crate) use parts::{Part, parts_of};
pub(crate) use read::read_unplaced;
pub use read::{read, read_with, read_with_rules};
pub use reading::Reading;
pub(crate) use reading::{PictureSize, ReadOptions};
pub use write::{to_string, write, write_with};

#[cfg(test)]
mod examples;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_states;

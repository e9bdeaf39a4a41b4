//! Opening whatever the `lifelab` command takes as a pattern, and saving one safely.
//!
//! ```
//! use lifelab::Options;
//! use lifelab::files::{self, Edges, Opener};
//!
//! let gun = files::open("gosper")?;
//! let opener = Opener::new().rule("highlife").edges(Edges::Wrap).seed(7);
//! let soup = opener.open("soup:64x64", &Options::new())?.pattern;
//! assert_eq!(soup.rule().to_string(), "B36/S23:T64,64");
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("gun.mc.gz");
//! files::save(&gun, &path, &Options::new())?;
//! assert_eq!(files::open(&path)?, gun);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod command;
mod disk;
mod error;
pub(crate) mod kept_changes;
mod opener;
mod paths;
mod rule_folders;
mod source;

pub(crate) use atomic::{
    check_writable, remove_abandoned_files, remove_unfinished_files, write_atomically,
};
pub(crate) use command::through_command;
pub use disk::save;
pub(crate) use disk::{Stamp, format_for, save_as, save_with};
pub use error::{FileError, FileErrorKind};
pub(crate) use error::{UnreadableFile, Usage};
pub use opener::{Edges, Opener, open};
pub(crate) use paths::{describe, expand_home, shown_from_home, shown_name};
pub(crate) use rule_folders::{warn_of_rival_rule, with_folder_of};
pub(crate) use source::{Origin, Source};

//! What lies on disk: PATTERN arguments, safe saves, kept boards and the config.

mod atomic;
mod browse;
mod config;
mod files;
mod kept;
mod kept_changes;
mod lists;
mod paths;
mod rule_folders;
mod source;

pub(crate) use atomic::{check_writable, remove_unfinished_files, write_atomically};
pub(crate) use browse::{Listed, complete_path, list_folder, search_folders};
pub(crate) use config::{Background, Config};
pub(crate) use files::{FileError, Stamp, format_for, save, save_with};
pub(crate) use kept::{DrawingId, Edition, Inheritance, Kept, keep_elsewhere};
pub(crate) use lists::List;
pub(crate) use paths::{describe, expand_home, shown, shown_from_home, shown_name};
pub(crate) use rule_folders::{beside, rule_sources, warn_of_rival_rule};
pub(crate) use source::{Origin, SoupRecipe, Source};

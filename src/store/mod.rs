//! What the program keeps on disk: kept boards, recent files and the config.

mod browse;
mod config;
mod kept;
mod kept_list;
mod kept_tabs;
mod lists;
mod names;
mod resume;

pub(crate) use browse::{Listed, complete_path, list_folder, search_folders};
pub(crate) use config::{Background, Config};
pub(crate) use kept::{DrawingId, DrawingStage, ResumedFiles, StateFolder, keep_elsewhere};
pub(crate) use kept_list::Resumable;
pub(crate) use kept_tabs::{KeptTab, KeptView};
pub(crate) use lists::List;
pub(crate) use names::FolderNames;
pub(crate) use resume::Resumed;

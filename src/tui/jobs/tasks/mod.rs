//! Everything that the app can ask for.

mod analysis;
mod board;
mod files;

pub(crate) use analysis::{Spotted, forecast, identify, settling_generation, spot};
pub(crate) use board::{Copied, Summary, cells, copy, rule, stepped, summary, turned};
pub(crate) use files::{
    Shelves, complete_path, export, keep_drawing, keep_last_board, list_folder, load, merge_kept,
    parse, preview, probe, reload, retire, save, shelves,
};

/// What came of a task that can fail, with the cause in words that are fit to show.
pub(crate) type Outcome<T> = Result<T, String>;

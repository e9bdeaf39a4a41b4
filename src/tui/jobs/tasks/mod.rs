//! Everything that the app can ask for.

mod analysis;
mod board;
mod files;
mod kept;
mod lab;
mod making;
mod places;

pub(crate) use analysis::{
    ForecastResult, FoundObjects, NO_OBJECTS, differences, find_objects, forecast, identify, judge,
    needed_transitions, settling_generation,
};
pub(crate) use board::{CellFacts, Copied, caught_up, cells, copy, rule, stepped, summary, turned};
pub(crate) use files::{
    complete_path, export, find_rule, library, list_folder, load, parse, preview, probe, reload,
    resume, save,
};
pub(crate) use kept::{
    PastBoards, delete_kept, keep_drawing, keep_elsewhere, keep_if_missing, keep_last_board,
    keep_later, keep_tabs, past_boards, remember, remember_file, retire, tidy_kept,
};
pub(crate) use lab::{hunt, locate, placement_search, try_placements};
pub(crate) use making::{ancestor, filtered, rewound, search};
pub(crate) use places::{Ship, busy_places, doomed_cell, nearest, object_near, ship_near};

/// What came of a task that can fail, with the cause in words that are fit to show.
pub(crate) type TaskResult<T> = Result<T, String>;

fn described<T>(outcome: anyhow::Result<T>) -> TaskResult<T> {
    outcome.map_err(|error| crate::files::describe(&error))
}

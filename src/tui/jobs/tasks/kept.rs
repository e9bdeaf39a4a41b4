//! Tasks on the state folder: the autosave, and the lists of what has been open.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};

use super::{TaskResult, described};
use crate::files;
use crate::pattern::Pattern;
use crate::store::{
    self, DrawingId, DrawingStage, KeptTab, List, Listed, ResumedFiles, StateFolder,
};
use crate::tui::jobs::request::{Task, WrittenFile};

/// The boards that the user has had open before.
#[derive(Default)]
pub(crate) struct PastBoards {
    pub recent: Vec<Listed>,
    pub kept: Vec<Listed>,
}

pub(crate) fn past_boards() -> Task<PastBoards> {
    Task::query(|tools, _| PastBoards {
        recent: tools.kept.as_ref().map(recent_files).unwrap_or_default(),
        kept: tools.kept.as_ref().map(StateFolder::list).unwrap_or_default(),
    })
}

/// Those that still exist, the latest first.
fn recent_files(kept: &StateFolder) -> Vec<Listed> {
    let paths = kept.entries(List::RecentFiles).into_iter().map(PathBuf::from);
    let listed = |path: PathBuf| Listed { label: files::shown_name(&path), path, is_folder: false };
    paths.filter(|path| path.is_file()).map(listed).collect()
}

pub(crate) fn remember(list: List, entry: String) -> Task<TaskResult<()>> {
    keep(format!("{list:?} {entry}"), move |kept| kept.add_entry(list, &entry))
}

/// Puts a file first among the recent ones. Kept boards have a shelf of their own.
pub(crate) fn remember_file(path: PathBuf) -> Task<TaskResult<()>> {
    keep(format!("recent {path:?}"), move |kept| match path.canonicalize()?.to_str() {
        Some(text) if !text.contains('\n') && !kept.holds(&path) => {
            kept.add_entry(List::RecentFiles, text)
        }
        _ => Ok(()),
    })
}

pub(crate) fn delete_kept(path: PathBuf) -> Task<TaskResult<()>> {
    Task::write(WrittenFile::Kept(format!("deleted {path:?}")), move |tools, _| {
        described(tools.kept.as_ref().map_or(Ok(()), |kept| kept.delete(&path)))
    })
}

fn keep(
    name: String,
    write: impl FnOnce(&StateFolder) -> Result<()> + Send + 'static,
) -> Task<TaskResult<()>> {
    Task::write(WrittenFile::Kept(name), |tools, _| {
        let outcome = tools.kept.as_ref().context("there is no home folder").and_then(write);
        described(outcome.context("cannot keep the board"))
    })
}

pub(crate) fn keep_drawing(
    id: DrawingId,
    stage: DrawingStage,
    pattern: Pattern,
) -> Task<TaskResult<()>> {
    keep(format!("{id:?} {stage:?}"), move |kept| kept.keep_drawing(&id, stage, &pattern))
}

/// Writes a stage again if its file has gone.
pub(crate) fn keep_if_missing(
    id: DrawingId,
    stage: DrawingStage,
    pattern: Pattern,
) -> Task<TaskResult<()>> {
    keep(format!("{id:?} {stage:?} again"), move |kept| match kept.has(&id, stage) {
        true => Ok(()),
        false => kept.keep_drawing(&id, stage, &pattern),
    })
}

/// Gives the file, outside the state folder, that now holds the drawing.
pub(crate) fn keep_elsewhere(
    id: DrawingId,
    stage: DrawingStage,
    pattern: Pattern,
    working: PathBuf,
) -> Task<TaskResult<PathBuf>> {
    Task::write(WrittenFile::Kept(format!("{id:?} {stage:?} elsewhere")), move |_, _| {
        let folders = [Some(working), std::env::home_dir(), Some(std::env::temp_dir())];
        described(store::keep_elsewhere(
            &id,
            stage,
            &pattern,
            &Vec::from_iter(folders.into_iter().flatten()),
        ))
    })
}

pub(crate) fn keep_tabs(tabs: Vec<KeptTab>) -> Task<TaskResult<()>> {
    keep("tabs".to_owned(), move |kept| kept.keep_tabs(&tabs))
}

pub(crate) fn keep_last_board(pattern: Pattern) -> Task<TaskResult<()>> {
    keep("last board".to_owned(), move |kept| kept.keep_last_board(&pattern))
}

/// Whether the drawing is this run's to write: it always was, or it has now been taken over.
fn claim(kept: &StateFolder, id: &DrawingId, resumed_files: Option<&ResumedFiles>) -> Result<bool> {
    resumed_files.map_or(Ok(true), |resumed_files| kept.take_over(resumed_files, id))
}

/// Keeps a board that has run on from a drawing. If another run has the drawing now, the board of the
/// tab in front becomes the last board.
pub(crate) fn keep_later(
    id: DrawingId,
    resumed_files: Option<ResumedFiles>,
    board: Pattern,
    is_front: bool,
) -> Task<TaskResult<()>> {
    keep(format!("{id:?} later"), move |kept| match claim(kept, &id, resumed_files.as_ref())? {
        true => kept.keep_drawing(&id, DrawingStage::Later, &board),
        false if is_front => kept.keep_last_board(&board),
        false => Ok(()),
    })
}

/// A drawing has been saved, perhaps exactly as one of its stages.
pub(crate) fn retire(
    id: DrawingId,
    resumed_files: Option<ResumedFiles>,
    saved: Option<DrawingStage>,
) -> Task<TaskResult<()>> {
    keep(format!("{id:?} retired"), move |kept| match claim(kept, &id, resumed_files.as_ref())? {
        true => kept.retire(&id, saved),
        false => Ok(()),
    })
}

/// Tidies the state folder. It is answered after every write to it that was asked for before.
pub(crate) fn tidy_kept() -> Task<TaskResult<()>> {
    // Each has a name of its own, since a write that another replaces is answered without a value.
    static ASKED: AtomicU64 = AtomicU64::new(0);
    keep(format!("tidy {}", ASKED.fetch_add(1, Ordering::Relaxed)), StateFolder::tidy)
}

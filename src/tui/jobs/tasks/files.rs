//! Tasks that read and write files.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::TaskResult;
use crate::files::{self, Origin, Source, Stamp, UnreadableFile};
use crate::format::PictureSize;
use crate::format::{self, Format, ReadError, ReadOptions};
use crate::pattern::Pattern;
use crate::render::Rendered;
use crate::render::Renderer;
use crate::rule::Rule;
use crate::store::{
    self, DrawingId, DrawingStage, KeptTab, List, Listed, ResumedFiles, StateFolder,
};
use crate::store::{Resumable, Resumed};
use crate::tui::jobs::request::{Task, WrittenFile};
use crate::tui::jobs::tools::Tools;
use std::sync::atomic::{AtomicU64, Ordering};

/// A preview is read as the selection passes over a file, so it has to be small.
const MAX_PREVIEW_BYTES: u64 = 4 << 20;
const PREVIEW_MEMORY: usize = 32 << 20;

fn described<T>(outcome: Result<T>) -> TaskResult<T> {
    outcome.map_err(|error| files::describe(&error))
}

fn load_placed(origin: Origin, tools: &Tools, options: &ReadOptions) -> Result<Source> {
    let mut source = origin.load(options)?;
    source.reading.adopt_rule(source.reading.pattern.rule.clone());
    // The program overwrites its kept files, so one must never become the file that is saved to.
    if let (Origin::File(path), Some(kept)) = (&source.origin, &tools.kept) {
        source.reading.format.take_if(|_| kept.holds(path));
    }
    Ok(source)
}

pub(crate) fn load(origin: Origin, picture_size: PictureSize) -> Task<TaskResult<Source>> {
    Task::query(move |tools, cancel| {
        let options = ReadOptions { picture_size, ..tools.read_options(cancel) };
        let mut source = described(load_placed(origin, tools, &options))?;
        if let Origin::File(path) = &source.origin {
            files::warn_of_rival_rule(&mut source.reading, &files::beside(path, &options.rules));
        }
        Ok(source)
    })
}

pub(crate) fn resume(drawing: Resumable) -> Task<TaskResult<Resumed>> {
    Task::query(|tools, cancel| {
        let options = tools.read_options(cancel);
        let read = |path| Ok(load_placed(Origin::File(path), tools, &options)?.reading);
        described(drawing.load(read, &options.limits))
    })
}

/// Reads the watched file again.
pub(crate) fn reload() -> Task<TaskResult<Source>> {
    Task::query(|tools, cancel| {
        let read = tools.reload.as_ref().ok_or("no file is watched")?;
        described(read(&tools.file_limits(cancel)))
    })
}

pub(crate) fn preview(path: PathBuf) -> Task<TaskResult<Pattern>> {
    const TOO_LARGE: &str = "too large to preview";
    let read = |tools: &Tools, mut options: ReadOptions| {
        ensure!(path.metadata()?.len() <= MAX_PREVIEW_BYTES, TOO_LARGE);
        options.picture_size = PictureSize::Within(96, 56);
        options.limits =
            options.limits.clone().memory(options.limits.memory_cap().min(PREVIEW_MEMORY));
        let source = load_placed(Origin::File(path), tools, &options);
        let file_error =
            source.as_ref().err().and_then(|error| error.downcast_ref::<UnreadableFile>());
        ensure!(!file_error.is_some_and(|it| it.error.is_out_of_memory()), TOO_LARGE);
        Ok(source?.reading.pattern)
    };
    Task::query(|tools, cancel| described(read(tools, tools.read_options(cancel))))
}

/// Reads text that was pasted into the terminal. If it names no rule, its states are those of the
/// board's.
pub(crate) fn parse(text: String) -> Task<Result<Pattern, ReadError>> {
    Task::board_query(
        |universe| universe.rule().on_grid(None),
        move |rule, tools, cancel| {
            let mut options = tools.read_options(cancel);
            if rule.states() > 2 {
                (options.rules, options.default_rule) = (options.rules.after(&rule), rule);
            }
            let pattern = format::read_unplaced(text.as_bytes(), &options)?.pattern;
            Ok(pattern.clone().with_rule(pattern.rule))
        },
    )
}

/// A rule by any spelling or name. It may be that of a rule file, which is also looked for with the
/// open pattern: beside its `file`, and last in its `own` rule.
pub(crate) fn find_rule(text: String, own: Rule, file: Option<PathBuf>) -> Task<TaskResult<Rule>> {
    Task::query(move |tools, cancel| {
        let rules = tools.read_options(cancel).rules;
        let rules = file.map_or(rules.clone(), |file| files::beside(&file, &rules));
        rules
            .typed_rule(&files::expand_home(&text).to_string_lossy(), Some(&own))
            .map_err(|error| error.to_string())
    })
}

/// The state of the file that writing here would replace, if there is one.
pub(crate) fn probe(path: PathBuf) -> Task<Option<Stamp>> {
    Task::query(move |_, _| Stamp::of(&path))
}

/// A half-typed path extended as far as it can be, and the names that it could go on to.
pub(crate) fn complete_path(typed: String) -> Task<(String, Vec<String>)> {
    Task::query(move |_, _| store::complete_path(&typed))
}

pub(crate) fn list_folder(folder: PathBuf) -> Task<Vec<Listed>> {
    Task::query(move |_, _| store::list_folder(&folder))
}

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

/// The files in the configured folders.
pub(crate) fn library() -> Task<Vec<Listed>> {
    Task::query(|tools, _| store::search_folders(&tools.folders))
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

/// Gives the state of the file once it is written.
pub(crate) fn save(
    pattern: Pattern,
    path: PathBuf,
    format: Format,
) -> Task<TaskResult<Option<Stamp>>> {
    Task::write(WrittenFile::Chosen(path.clone()), move |tools, cancel| {
        described(
            files::save_as(&pattern, &path, format, &tools.file_limits(cancel))
                .map(|()| Stamp::of(&path)),
        )
    })
}

pub(crate) fn export(
    pattern: Pattern,
    path: PathBuf,
    renderer: Renderer,
) -> Task<TaskResult<Rendered>> {
    Task::write(WrittenFile::Chosen(path.clone()), move |tools, _| {
        renderer.save(&pattern, &path, &tools.options).map_err(|error| error.to_string())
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
    // Each has a name of its own, since a write that another replaces is never answered.
    static ASKED: AtomicU64 = AtomicU64::new(0);
    keep(format!("tidy {}", ASKED.fetch_add(1, Ordering::Relaxed)), StateFolder::tidy)
}

//! Tasks that read and write files.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::TaskResult;
use crate::format::{self, Format, ReadError};
use crate::pattern::Pattern;
use crate::picture::Colours;
use crate::picture::export::{self, ExportSettings};
use crate::rule::Rule;
use crate::store::{self, DrawingId, Edition, Kept, List, Listed, Origin, Source, Stamp};
use crate::tui::jobs::request::{Task, WrittenFile};
use crate::tui::jobs::tools::Tools;

const MAX_PREVIEW_BYTES: u64 = 4 << 20;

fn described<T>(outcome: Result<T>) -> TaskResult<T> {
    outcome.map_err(|error| store::describe(&error))
}

fn load_placed(origin: Origin, tools: &Tools) -> Result<Source> {
    let mut source = origin.load(&tools.read_options())?;
    source.reading.adopt_rule(source.reading.pattern.rule.clone());
    // The program overwrites its kept files, so one must never become the file that is saved to.
    if let (Origin::File(path), Some(kept)) = (&source.origin, &tools.kept) {
        source.reading.format.take_if(|_| kept.holds(path));
    }
    Ok(source)
}

pub(crate) fn load(origin: Origin) -> Task<TaskResult<Source>> {
    Task::query(|tools, _| described(load_placed(origin, tools)))
}

/// Reads the watched file again.
pub(crate) fn reload() -> Task<TaskResult<Source>> {
    Task::query(|tools, _| {
        described(tools.reload.as_ref().context("no file is watched").and_then(|read| read()))
    })
}

pub(crate) fn preview(path: PathBuf) -> Task<TaskResult<Pattern>> {
    let read = |tools: &Tools| {
        ensure!(path.metadata()?.len() <= MAX_PREVIEW_BYTES, "too large to preview");
        Ok(load_placed(Origin::File(path), tools)?.reading.pattern)
    };
    Task::query(|tools, _| described(read(tools)))
}

/// Reads text that was pasted into the terminal.
pub(crate) fn parse(text: String) -> Task<Result<Pattern, ReadError>> {
    Task::query(move |tools, _| {
        let pattern = format::read_unplaced(text.as_bytes(), &tools.read_options())?.pattern;
        Ok(pattern.clone().with_rule(pattern.rule))
    })
}

/// A rule by any spelling or name. It may be that of a rule file, which is also looked for with the open
/// pattern: in its `own` rule, and beside its `file`.
pub(crate) fn find_rule(text: String, own: Rule, file: Option<PathBuf>) -> Task<TaskResult<Rule>> {
    Task::query(move |tools, _| {
        let rules = tools.read_options().rules.after(&own);
        let rules = file.map_or(rules.clone(), |file| store::beside(&file, &rules));
        rules.typed_rule(&text).map_err(|error| error.to_string())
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

/// The files that the picker offers beside the presets.
#[derive(Default)]
pub(crate) struct Shelves {
    pub recent: Vec<Listed>,
    pub kept: Vec<Listed>,
    /// The files in the configured folders.
    pub library: Vec<Listed>,
}

pub(crate) fn shelves() -> Task<Shelves> {
    Task::query(|tools, _| Shelves {
        recent: tools.kept.as_ref().map(recent_files).unwrap_or_default(),
        kept: tools.kept.as_ref().map(Kept::list).unwrap_or_default(),
        library: store::search_folders(&tools.folders),
    })
}

/// Those that still exist, the latest first.
fn recent_files(kept: &Kept) -> Vec<Listed> {
    let paths = kept.entries(List::RecentFiles).into_iter().map(PathBuf::from);
    let listed = |path: PathBuf| Listed { label: store::shown_name(&path), path, is_folder: false };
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
    Task::write(WrittenFile::Kept(format!("deleted {path:?}")), move |tools| {
        described(tools.kept.as_ref().map_or(Ok(()), |kept| kept.delete(&path)))
    })
}

/// Gives the state of the file once it is written.
pub(crate) fn save(
    pattern: Pattern,
    path: PathBuf,
    format: Format,
) -> Task<TaskResult<Option<Stamp>>> {
    Task::write(WrittenFile::Chosen(path.clone()), move |_| {
        described(store::save(&pattern, &path, format).map(|()| Stamp::of(&path)))
    })
}

pub(crate) fn export(
    pattern: Pattern,
    path: PathBuf,
    colours: Colours,
    has_trails: bool,
) -> Task<TaskResult<()>> {
    Task::write(WrittenFile::Chosen(path.clone()), move |tools| {
        let settings =
            ExportSettings { has_trails, ..ExportSettings::new(colours, tools.options.clone()) };
        described(export::render(&pattern, &path, &settings, &mut |_| {}).map(drop))
    })
}

fn keep(
    name: String,
    write: impl FnOnce(&Kept) -> Result<()> + Send + 'static,
) -> Task<TaskResult<()>> {
    Task::write(WrittenFile::Kept(name), |tools| {
        let outcome = tools.kept.as_ref().context("there is no home folder").and_then(write);
        described(outcome.context("cannot keep the board"))
    })
}

pub(crate) fn keep_drawing(
    id: DrawingId,
    edition: Edition,
    pattern: Pattern,
) -> Task<TaskResult<()>> {
    keep(format!("{id:?} {edition:?}"), move |kept| kept.keep_drawing(&id, edition, &pattern))
}

pub(crate) fn keep_last_board(pattern: Pattern) -> Task<TaskResult<()>> {
    keep("last board".to_owned(), move |kept| kept.keep_last_board(&pattern))
}

/// A drawing has been saved, perhaps exactly as one of its editions.
pub(crate) fn retire(id: DrawingId, saved: Option<Edition>) -> Task<TaskResult<()>> {
    keep(format!("{id:?} retired"), move |kept| kept.retire(&id, saved))
}

/// Leaves every kept board whole in its own file.
pub(crate) fn merge_kept() -> Task<TaskResult<()>> {
    keep("changes".to_owned(), Kept::merge_changes)
}

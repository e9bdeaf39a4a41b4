//! Tasks that read and write files.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{TaskResult, described};
use crate::files::{self, Origin, Source, Stamp, UnreadableFile};
use crate::format::{self, Format, PictureSize, ReadError, ReadOptions};
use crate::pattern::Pattern;
use crate::render::{Rendered, Renderer};
use crate::rule::Rule;
use crate::store::{self, Listed, Resumable, Resumed};
use crate::tui::jobs::request::{Task, WrittenFile};
use crate::tui::jobs::tools::Tools;

/// A preview is read as the selection passes over a file, so it has to be small.
const MAX_PREVIEW_BYTES: u64 = 4 << 20;
const PREVIEW_MEMORY: usize = 32 << 20;

fn load_placed(origin: Origin, tools: &Tools, options: &ReadOptions) -> Result<Source> {
    let mut source = origin.load(options)?;
    // Adopting its own rule places the cells on that rule's grid.
    source.reading.adopt_rule(source.reading.pattern.rule.clone());
    Ok(detached(source, tools))
}

fn detached(mut source: Source, tools: &Tools) -> Source {
    if let Some(kept) = &tools.kept {
        kept.detach(&mut source);
    }
    source
}

pub(crate) fn load(origin: Origin, picture_size: PictureSize) -> Task<TaskResult<Source>> {
    Task::query(move |tools, cancel| {
        let options = ReadOptions { picture_size, ..tools.read_options(cancel) };
        let mut source = described(load_placed(origin, tools, &options))?;
        if let Origin::File(path) = &source.origin {
            files::warn_of_rival_rule(
                &mut source.reading,
                &files::with_folder_of(path, &options.rules),
            );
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
        Ok(detached(described(read(&tools.file_limits(cancel)))?, tools))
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
                (options.rules, options.default_rule) = (options.rules.preferring(&rule), rule);
            }
            let pattern = format::read_unplaced(text.as_bytes(), &options)?.pattern;
            // This places the cells on the rule's grid.
            Ok(pattern.clone().with_rule(pattern.rule))
        },
    )
}

/// A rule by any spelling or name. It may be that of a rule file, which is also looked for with the
/// open pattern: beside its `file`, and last in its `own` rule.
pub(crate) fn find_rule(text: String, own: Rule, file: Option<PathBuf>) -> Task<TaskResult<Rule>> {
    Task::query(move |tools, cancel| {
        let rules = tools.read_options(cancel).rules;
        let rules = file.map_or(rules.clone(), |file| files::with_folder_of(&file, &rules));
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

/// The files in the configured folders.
pub(crate) fn library() -> Task<Vec<Listed>> {
    Task::query(|tools, _| store::search_folders(&tools.folders))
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

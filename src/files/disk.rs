//! Reading a pattern from a file, and writing one to a file.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::write::GzEncoder;

use super::atomic::write_atomically;
use super::error::{FileError, UnreadableFile};
use super::rule_folders::with_folder_of;
use crate::format::{self, Format, Loss, ReadOptions, Reading};
use crate::pattern::Pattern;
use crate::text::shown;
use crate::work::Options;

/// Enough about a file to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Option<SystemTime>, u64);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|found| Self(found.modified().ok(), found.len()))
    }
}

/// Splits `bundle.zip/member` into the archive and the name of a file in it.
pub(super) fn archive_and_member(path: &Path) -> Option<(&Path, String)> {
    let archive = path.ancestors().skip(1).find(|part| part.is_file())?;
    let member = path.strip_prefix(archive).ok()?.to_string_lossy().replace('\\', "/");
    format::is_named_as_bundle(archive).then_some((archive, member))
}

/// Reads a file, leaving the cells unplaced so that the caller may still choose the grid.
pub(crate) fn read_unplaced(path: &Path, options: &ReadOptions) -> Result<Reading> {
    let (path, member) = archive_and_member(path).map_or((path, None), |(zip, it)| (zip, Some(it)));
    let member = member.or(options.member.clone());
    let options =
        ReadOptions { rules: with_folder_of(path, &options.rules), member, ..options.clone() };
    let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
    format::read_unplaced(file, &options)
        .map_err(|error| UnreadableFile { name: shown(path), error }.into())
}

/// The format for a file of this name. Both Life 1.0x formats use `.lif`, so `usual` settles that.
pub(crate) fn format_for(path: &Path, usual: Option<Format>) -> Option<Format> {
    let is_l105 = path.to_string_lossy().to_lowercase().trim_end_matches(".gz").ends_with(".l105");
    match Format::from_path(path) {
        Some(Format::Life105) if usual == Some(Format::Life106) && !is_l105 => usual,
        by_name => by_name,
    }
}

/// Saves a pattern in the format of the file's extension, and through gzip if that ends in `.gz`. If
/// it fails, any file that was there is left whole. Returns what the format could not hold.
///
/// # Errors
///
/// If the extension names no format, the file cannot be written, or the work is cancelled.
pub fn save(
    pattern: &Pattern,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<Vec<Loss>, FileError> {
    let path = path.as_ref();
    let format = Format::from_path(path).with_context(|| {
        format!("the name {} must end in .rle, .mc, .cells, .lif or .txt", shown(path))
    });
    let format = format.map_err(FileError)?;
    save_as(pattern, path, format, options).map_err(FileError)?;
    Ok(Loss::all(&[], false, pattern, format))
}

pub(crate) fn save_as(
    pattern: &Pattern,
    path: &Path,
    format: Format,
    limits: &Options,
) -> Result<()> {
    save_with(path, |output| Ok(format::write_with(pattern, format, output, limits)?))
}

/// Writes a file whole or not at all, through gzip if its name ends in `.gz`.
pub(crate) fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_atomically(path, |file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return write(file);
        }
        let mut gzip = GzEncoder::new(file, flate2::Compression::default());
        write(&mut gzip)?;
        Ok(gzip.try_finish()?)
    })
}

//! The boards that lifelab keeps without being asked, as ordinary pattern files.
//!
//! ```text
//! last-board.rle              the board at quitting, when nothing unsaved was drawn on it
//! drawings/ID.rle             an unsaved drawing, as it stood after its last edit
//! drawings/ID.later.rle       the same board at quitting, if it had run on since
//! ```
//!
//! Every drawing has an ID of its own, so no run of lifelab overwrites another's work. Large
//! boards are `.mc` in place of `.rle`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::{Listed, list_folder, save, shown};
use crate::format::Format;
use crate::pattern::Pattern;

/// For this long, `--resume` prefers an unsaved drawing to a board that was only looked at.
const DRAWING_PRIORITY: Duration = Duration::from_secs(24 * 60 * 60);

const LAST_BOARD: &str = "last-board";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DrawingId(String);

impl DrawingId {
    /// `run` is a random number that tells this run of the program from any other.
    pub fn new(run: u64, serial: u64) -> Self {
        Self(format!("{:010x}-{serial}", run >> 24))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kept {
    folder: PathBuf,
}

impl Kept {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn for_user() -> Result<Self> {
        let places = etcetera::choose_base_strategy().context("cannot find the home folder")?;
        Ok(Self::in_folder(places.state_dir().unwrap_or_else(|| places.data_dir()).join("lifelab")))
    }

    fn drawing(&self, id: &DrawingId, suffix: &str) -> PathBuf {
        self.folder.join("drawings").join(format!("{}{suffix}", id.0))
    }

    pub fn keep_drawing(&self, id: &DrawingId, pattern: &Pattern) -> Result<()> {
        write(&self.drawing(id, ""), pattern)?;
        remove(&self.drawing(id, ".later"));
        Ok(())
    }

    /// Keeps the board at quitting, beside the drawing that it grew from if there is one.
    pub fn keep_board(&self, drawing: Option<&DrawingId>, pattern: &Pattern) -> Result<()> {
        write(
            &drawing.map_or(self.folder.join(LAST_BOARD), |id| self.drawing(id, ".later")),
            pattern,
        )
    }

    /// Lets go of a drawing that has been saved elsewhere.
    pub fn forget_drawing(&self, id: &DrawingId) {
        remove(&self.drawing(id, ""));
        remove(&self.drawing(id, ".later"));
    }

    /// Every kept board, newest first.
    fn boards(&self) -> Vec<(SystemTime, PathBuf)> {
        let entries = [self.folder.clone(), self.folder.join("drawings")]
            .into_iter()
            .flat_map(|f| list_folder(&f));
        let files =
            entries.map(|entry| entry.path).filter(|path| Format::from_path(path).is_some());
        let mut boards: Vec<_> =
            files.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        // Within one tick of the file clock, `ID.later` is the newer, and it sorts first by name.
        boards.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        boards
    }

    /// The file that `--resume` opens, and the drawing that it belongs to.
    pub fn to_resume(&self) -> Option<(PathBuf, Option<DrawingId>)> {
        let boards = self.boards();
        let is_recent = |time: &SystemTime| time.elapsed().unwrap_or_default() < DRAWING_PRIORITY;
        let drawing =
            boards.iter().find(|(time, path)| is_recent(time) && drawing_of(path).is_some());
        drawing.or(boards.first()).map(|(_, path)| (path.clone(), drawing_of(path)))
    }

    /// The kept boards, labelled for the picker.
    pub fn list(&self) -> Vec<Listed> {
        let describe = |(time, path): (SystemTime, PathBuf)| {
            let what = match drawing_of(&path) {
                None => "Last board",
                Some(_) if path.with_extension("").extension().is_some() => "Drawing, run on",
                Some(_) => "Drawing",
            };
            Listed { label: format!("{what}, {}", ago(time)), path, is_folder: false }
        };
        self.boards().into_iter().map(describe).collect()
    }
}

fn drawing_of(path: &Path) -> Option<DrawingId> {
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    (stem != LAST_BOARD).then(|| DrawingId(stem.to_owned()))
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// An empty board is not worth keeping, least of all in place of one that had something on it.
fn write(stem: &Path, pattern: &Pattern) -> Result<()> {
    if pattern.cells.is_empty() {
        return Ok(());
    }
    let folder = stem.parent().unwrap_or(stem);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
    let (format, extension, other) = if pattern.cells.block_count() <= 4096 {
        (Format::Rle, "rle", "mc")
    } else {
        (Format::Macrocell, "mc", "rle")
    };
    save(pattern, &stem.with_added_extension(extension), format)?;
    let _ = fs::remove_file(stem.with_added_extension(other));
    Ok(())
}

fn remove(stem: &Path) {
    for extension in ["rle", "mc"] {
        let _ = fs::remove_file(stem.with_added_extension(extension));
    }
}

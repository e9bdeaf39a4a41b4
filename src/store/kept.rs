//! The boards that lifelab keeps without being asked, as ordinary pattern files.
//!
//! ```text
//! last-board.rle           the board at quitting, when nothing unsaved was drawn on it
//! drawings/ID.rle          an unsaved drawing, at the generation where it was begun
//! drawings/ID.edited.rle   its last edit, if that was made at another generation
//! drawings/ID.later.rle    the board at quitting, if it had moved on from there
//! tabs.toml, tabs/N.rle    the tabs at quitting: see `kept_tabs`
//! seeds/                   earlier stages of drawings that were then saved, or wholly undone
//! clipboard/copy.rle       what was last copied
//! ```
//!
//! Only the run that made a drawing's ID writes to it. Another run that resumes the drawing takes
//! the files over, under an ID of its own, and only if they are still as it read them. Large boards
//! are `.mc` in place of `.rle`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;

use crate::files::{Origin, Source, Stamp, kept_changes, remove_abandoned_files, save_as};
use crate::format::Format;
use crate::pattern::Pattern;
use crate::text::shown;
use crate::work::Options;

pub(super) const LAST_BOARD: &str = "last-board";
pub(super) const DRAWINGS: &str = "drawings";
pub(super) const SEEDS: &str = "seeds";
pub(super) const EXTENSIONS: [&str; 2] = ["rle", "mc"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DrawingId(pub(super) String);

impl DrawingId {
    /// `run` is a random number that tells this run of the program from any other.
    pub fn new(run: u64, serial: u64) -> Self {
        Self(format!("{:010x}-{serial}", run >> 24))
    }

    /// Whether `path` is one of this drawing's files.
    pub fn owns(&self, path: &Path) -> bool {
        drawing_of(path).is_some_and(|(id, _)| id == *self)
    }
}

/// One of a drawing's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DrawingStage {
    Begun,
    Edited,
    Later,
}

impl DrawingStage {
    const ALL: [Self; 3] = [Self::Begun, Self::Edited, Self::Later];

    fn suffix(self) -> &'static str {
        match self {
            Self::Begun => "",
            Self::Edited => ".edited",
            Self::Later => ".later",
        }
    }
}

/// The files of another run's drawing, as they were when it was resumed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ResumedFiles {
    pub id: DrawingId,
    files: Vec<(PathBuf, Option<Stamp>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct StateFolder {
    folder: PathBuf,
    last_large: Arc<Mutex<Option<LargeDrawing>>>,
}

/// The large drawing that was last written whole. Its later edits are written as changes.
#[derive(Debug)]
struct LargeDrawing {
    stem: PathBuf,
    stamp: Option<Stamp>,
    written: Pattern,
    /// The board that the file and its changes add up to, if there are changes.
    edited: Option<Pattern>,
}

impl StateFolder {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, last_large: Arc::default() }
    }

    pub fn for_user() -> Result<Self> {
        let places = etcetera::choose_base_strategy().context("cannot find the home folder")?;
        Ok(Self::in_folder(places.state_dir().unwrap_or_else(|| places.data_dir()).join("lifelab")))
    }

    /// Whether `path` is among the kept files.
    pub fn holds(&self, path: &Path) -> bool {
        match (path.canonicalize(), self.folder.canonicalize()) {
            (Ok(path), Ok(folder)) => path.starts_with(folder),
            _ => false,
        }
    }

    /// If `source` is a kept file, forgets its format, so that saving asks for a name. The program
    /// overwrites its kept files, and would overwrite what was saved there.
    pub fn detach(&self, source: &mut Source) {
        if matches!(&source.origin, Origin::File(path) if self.holds(path)) {
            source.reading.format = None;
        }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    fn stem(&self, id: &DrawingId, stage: DrawingStage) -> PathBuf {
        self.folder.join(DRAWINGS).join(format!("{}{}", id.0, stage.suffix()))
    }

    fn files(&self, id: &DrawingId, stage: DrawingStage) -> impl Iterator<Item = PathBuf> {
        let stem = self.stem(id, stage);
        EXTENSIONS
            .map(|extension| stem.with_added_extension(extension))
            .into_iter()
            .filter(|path| path.exists())
    }

    /// A stage's files, with any file of changes.
    fn files_and_changes(
        &self,
        id: &DrawingId,
        stage: DrawingStage,
    ) -> impl Iterator<Item = PathBuf> {
        let with_changes = |path: PathBuf| [kept_changes::path_beside(&path), path];
        self.files(id, stage).flat_map(with_changes).filter(|path| path.exists())
    }

    pub(super) fn resumed_files(&self, id: &DrawingId) -> ResumedFiles {
        let paths =
            DrawingStage::ALL.into_iter().flat_map(|stage| self.files_and_changes(id, stage));
        ResumedFiles {
            id: id.clone(),
            files: paths.map(|path| (path.clone(), Stamp::of(&path))).collect(),
        }
    }

    /// Makes another run's drawing this run's, under the ID `own`. It returns false, and does
    /// nothing, if that run has changed the drawing since.
    pub fn take_over(&self, resumed_files: &ResumedFiles, own: &DrawingId) -> Result<bool> {
        if self.resumed_files(&resumed_files.id) != *resumed_files {
            return Ok(false);
        }
        for (path, _) in &resumed_files.files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            fs::rename(path, path.with_file_name(name.replacen(&resumed_files.id.0, &own.0, 1)))?;
        }
        Ok(true)
    }

    /// Whether this stage is on disk. Another run may have taken it over, or deleted it.
    pub fn has(&self, id: &DrawingId, stage: DrawingStage) -> bool {
        self.files(id, stage).next().is_some()
    }

    pub fn keep_drawing(
        &self,
        id: &DrawingId,
        stage: DrawingStage,
        pattern: &Pattern,
    ) -> Result<()> {
        self.write_drawing(self.stem(id, stage), pattern)?;
        // A board that ran on from an older edit no longer follows from this one.
        let outdated = self.files(id, DrawingStage::Later).filter(|_| stage != DrawingStage::Later);
        outdated.for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    fn last_large(&self) -> MutexGuard<'_, Option<LargeDrawing>> {
        self.last_large.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_drawing(&self, stem: PathBuf, pattern: &Pattern) -> Result<()> {
        let path = stem.with_added_extension("mc");
        if let Some(large) = self.last_large().as_mut().filter(|large| large.stem == stem)
            && large.stamp == Stamp::of(&path)
            && kept_changes::write(&path, &large.written, pattern)?
        {
            large.edited = Some(pattern.clone());
            return Ok(());
        }
        write(&stem, pattern)?;
        self.last_large().take_if(|large| large.stem == stem);
        if is_large(pattern) {
            self.merge_changes()?;
            let (stamp, written) = (Stamp::of(&path), pattern.clone());
            *self.last_large() = Some(LargeDrawing { stem, stamp, written, edited: None });
        }
        Ok(())
    }

    /// Writes whole the drawing whose edits stand in a file of changes, if there is one.
    fn merge_changes(&self) -> Result<()> {
        let last_large = self.last_large().take();
        match last_large {
            Some(LargeDrawing { stem, edited: Some(edited), .. }) => write(&stem, &edited),
            _ => Ok(()),
        }
    }

    /// Leaves every board whole in its own file, and no temporary file that a kill has left.
    pub fn tidy(&self) -> Result<()> {
        for folder in ["", DRAWINGS] {
            remove_abandoned_files(&self.folder.join(folder));
        }
        self.merge_changes()
    }

    /// Writes the text of a copy where other programs can get at it, and returns that file.
    pub fn keep_copy(&self, text: &str) -> Result<PathBuf> {
        let path = self.folder.join("clipboard").join("copy.rle");
        fs::create_dir_all(self.folder.join("clipboard"))?;
        fs::write(&path, text)?;
        Ok(path)
    }

    pub fn keep_last_board(&self, pattern: &Pattern) -> Result<()> {
        write(&self.folder.join(LAST_BOARD), pattern)
    }

    /// The board has been saved. Stages that the saved file cannot give back become seeds.
    pub fn retire(&self, id: &DrawingId, saved: Option<DrawingStage>) -> Result<()> {
        let is_its_own = |large: &mut LargeDrawing| {
            DrawingStage::ALL.into_iter().any(|stage| large.stem == self.stem(id, stage))
        };
        self.last_large().take_if(is_its_own);
        let seeds = self.folder.join(SEEDS);
        for stage in DrawingStage::ALL {
            for path in self.files_and_changes(id, stage) {
                if stage == DrawingStage::Later || Some(stage) == saved {
                    fs::remove_file(path)?;
                } else {
                    fs::create_dir_all(&seeds)?;
                    fs::rename(&path, seeds.join(path.file_name().unwrap_or_default()))?;
                }
            }
        }
        Ok(())
    }

    /// Deletes one of the files that [`Self::list`] gave.
    pub fn delete(&self, path: &Path) -> Result<()> {
        fs::remove_file(path).with_context(|| format!("cannot delete {}", shown(path)))?;
        kept_changes::remove(path);
        Ok(())
    }
}

pub(super) fn drawing_of(path: &Path) -> Option<(DrawingId, DrawingStage)> {
    let stem = path
        .file_stem()?
        .to_str()
        .filter(|_| path.parent().is_some_and(|folder| folder.ends_with(DRAWINGS)))?;
    let with_stage = |stage: DrawingStage| {
        Some((DrawingId(stem.strip_suffix(stage.suffix())?.to_owned()), stage))
    };
    DrawingStage::ALL.into_iter().rev().find_map(with_stage)
}

/// An empty board is not worth keeping, least of all in place of one that had something on it.
pub(super) fn write(stem: &Path, pattern: &Pattern) -> Result<()> {
    if pattern.cells.is_empty() {
        return Ok(());
    }
    let folder = stem.parent().unwrap_or(stem);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
    let [rle, macrocell] = EXTENSIONS.map(|extension| stem.with_added_extension(extension));
    let (path, format, outdated) = if is_large(pattern) {
        (&macrocell, Format::Macrocell, &rle)
    } else {
        (&rle, Format::Rle, &macrocell)
    };
    save_as(pattern, path, format, &Options::new())?;
    let _ = fs::remove_file(outdated);
    kept_changes::remove(&macrocell);
    Ok(())
}

/// Saves a drawing that the state folder would not take in the first of `folders` that will, and
/// returns its file.
pub(crate) fn keep_elsewhere(
    id: &DrawingId,
    stage: DrawingStage,
    pattern: &Pattern,
    folders: &[PathBuf],
) -> Result<PathBuf> {
    let extension = EXTENSIONS[usize::from(is_large(pattern))];
    let attempt = |folder: &PathBuf| {
        let stem = folder.join(format!("lifelab-{}{}", id.0, stage.suffix()));
        write(&stem, pattern).map(|()| stem.with_added_extension(extension))
    };
    let mut outcome = Err(anyhow!("there is no other folder"));
    for folder in folders {
        outcome = outcome.or_else(|_| attempt(folder));
    }
    outcome
}

fn is_large(pattern: &Pattern) -> bool {
    pattern.cells.block_count() > kept_changes::LARGE_BLOCKS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Origin;
    use crate::geometry::{Point, Rect};
    use crate::pattern::Cells;
    use crate::store::list_folder;

    fn board(side: i128, holes: i128) -> Pattern {
        let holes = (0..holes).map(|x| Point::new(2 * x, 0)).collect();
        let cells = Cells::filled(Rect::square(Point::default(), side)).without(&holes);
        Pattern { cells: cells.into(), generation: 7, ..Pattern::default() }
    }

    fn resumed(kept: &StateFolder) -> (PathBuf, Pattern) {
        let path = kept.newest().unwrap().board;
        (path.clone(), Origin::File(path).load(&Default::default()).unwrap().reading.pattern)
    }

    fn drawings(folder: &Path) -> Vec<String> {
        list_folder(&folder.join(DRAWINGS)).into_iter().map(|entry| entry.label).collect()
    }

    #[test]
    fn a_drawing_changes_format_with_its_size_and_leaves_one_file() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, id) =
            (StateFolder::in_folder(folder.path().to_owned()), DrawingId("a-1".into()));
        for (side, name) in [(10, "a-1.rle"), (1 << 40, "a-1.mc"), (20, "a-1.rle")] {
            kept.keep_drawing(&id, DrawingStage::Begun, &board(side, 0)).unwrap();
            assert_eq!(drawings(folder.path()), [name]);
            let (_, pattern) = resumed(&kept);
            assert_eq!((pattern.cells, pattern.generation), (board(side, 0).cells, 7));
        }
    }

    #[test]
    fn a_board_opens_with_a_warning_whatever_is_wrong_with_its_changes() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, id) =
            (StateFolder::in_folder(folder.path().to_owned()), DrawingId("a-1".into()));
        for holes in [0, 9] {
            kept.keep_drawing(&id, DrawingStage::Begun, &board(8192, holes)).unwrap();
        }
        let path = kept.newest().unwrap().board;
        let beside = kept_changes::path_beside(&path);
        let good = fs::read_to_string(&beside).unwrap();
        for damaged in [
            "",
            "\0\0x",
            "Dear",
            &good[..good.len() - 6],
            &good.replace("bo!", "2bo!"),
            &good.replace("among ", "among 1"),
        ] {
            fs::write(&beside, damaged).unwrap();
            let reading = Origin::File(path.clone()).load(&Default::default()).unwrap().reading;
            assert_eq!(reading.pattern.cells, board(8192, 0).cells, "{damaged}");
            assert!(reading.warnings[0].contains("a-1.mc.changes"), "{damaged}");
        }
    }

    #[test]
    fn a_move_that_has_been_merged_is_not_applied_again() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, id) =
            (StateFolder::in_folder(folder.path().to_owned()), DrawingId("a-1".into()));
        let with_cell = |x: i128| {
            let cells =
                board(8192, 0).cells.live().union(&Cells::from_iter([Point::new(x, -9000)]));
            Pattern { cells: cells.into(), ..Pattern::default() }
        };
        for x in [1, 2] {
            kept.keep_drawing(&id, DrawingStage::Begun, &with_cell(x)).unwrap();
        }
        let beside = kept_changes::path_beside(&resumed(&kept).0);
        let changes = fs::read(&beside).unwrap();
        kept.merge_changes().unwrap();
        fs::write(beside, changes).unwrap();
        assert_eq!(resumed(&kept).1.cells, with_cell(2).cells);
    }

    #[test]
    fn small_edits_of_a_large_drawing_are_kept_without_rewriting_it() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, id) =
            (StateFolder::in_folder(folder.path().to_owned()), DrawingId("a-1".into()));
        kept.keep_drawing(&id, DrawingStage::Begun, &board(8192, 0)).unwrap();
        let (path, _) = resumed(&kept);
        let first = fs::read(&path).unwrap();
        for holes in [3, 0, 5] {
            kept.keep_drawing(&id, DrawingStage::Begun, &board(8192, holes)).unwrap();
            assert_eq!(resumed(&kept).1.cells, board(8192, holes).cells);
            assert_eq!(fs::read(&path).unwrap(), first);
        }
        let changes = fs::read(kept_changes::path_beside(&path)).unwrap();

        kept.merge_changes().unwrap();
        assert_eq!(drawings(folder.path()), ["a-1.mc"]);
        assert_eq!(resumed(&kept).1.cells, board(8192, 5).cells);

        // A kill just after merging leaves changes that are already in the board.
        fs::write(kept_changes::path_beside(&path), changes).unwrap();
        assert_eq!(resumed(&kept).1.cells, board(8192, 5).cells);
    }
}

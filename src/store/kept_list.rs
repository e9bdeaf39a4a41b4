//! Finding the kept boards: the one to resume, and all of them for the picker.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::browse::{Listed, list_folder};
use super::kept::{
    DRAWINGS, DrawingId, DrawingStage, ResumedFiles, SEEDS, StateFolder, drawing_of,
};
use super::kept_tabs::KeptView;
use crate::format::Format;
use crate::text::counted;

/// For this long, `--resume` prefers an unsaved drawing to a board that was only looked at.
const DRAWING_PRIORITY: Duration = Duration::from_secs(24 * 60 * 60);

/// What `--resume` opens.
pub(crate) struct Resumable {
    pub board: PathBuf,
    /// The drawing that it belongs to, with the stage and the file of its last edit.
    pub drawing: Option<(ResumedFiles, DrawingStage, PathBuf)>,
    pub view: Option<KeptView>,
}

struct KeptFile {
    time: SystemTime,
    path: PathBuf,
    drawing: Option<(DrawingId, DrawingStage)>,
}

impl StateFolder {
    /// Newest first. Within one tick of the file clock, the later stage is the newer.
    fn boards(&self, folders: &[&str]) -> Vec<KeptFile> {
        let entries = folders.iter().flat_map(|folder| list_folder(&self.folder().join(folder)));
        let board = |Listed { path, .. }| {
            Format::from_path(&path)?;
            Some(KeptFile {
                time: path.metadata().ok()?.modified().ok()?,
                drawing: drawing_of(&path),
                path,
            })
        };
        let mut boards: Vec<_> = entries.filter_map(board).collect();
        boards.sort_by_key(|board| {
            std::cmp::Reverse((board.time, board.drawing.as_ref().map(|(_, stage)| *stage)))
        });
        boards
    }

    /// The newest unsaved drawing of the past day, or else the newest board.
    pub(super) fn newest(&self) -> Option<Resumable> {
        let boards = self.boards(&["", DRAWINGS]);
        let is_recent =
            |board: &KeptFile| board.time.elapsed().unwrap_or_default() < DRAWING_PRIORITY;
        let drawn = boards.iter().find(|board| board.drawing.is_some() && is_recent(board));
        Some(self.resumable(drawn.or(boards.first())?, &boards))
    }

    /// A drawing as it was last seen, if it is still there.
    pub(super) fn drawing(&self, id: &DrawingId) -> Option<Resumable> {
        let boards = self.boards(&[DRAWINGS]);
        let latest = boards
            .iter()
            .filter(|board| id.owns(&board.path))
            .max_by_key(|board| board.drawing.as_ref().map(|(_, stage)| *stage))?;
        Some(self.resumable(latest, &boards))
    }

    fn resumable(&self, board: &KeptFile, all: &[KeptFile]) -> Resumable {
        let last_edit = all.iter().find_map(|other| {
            let (id, stage) =
                other.drawing.clone().filter(|(_, stage)| *stage != DrawingStage::Later)?;
            (id == board.drawing.as_ref()?.0)
                .then(|| (self.resumed_files(&id), stage, other.path.clone()))
        });
        Resumable { board: board.path.clone(), drawing: last_edit, view: None }
    }

    /// The drawing that `--resume` would open, as it was last edited, and what to call it.
    pub fn latest_drawing(&self) -> Option<(String, Resumable)> {
        let newest = self.newest()?;
        let (.., last_edit) = newest.drawing.as_ref()?;
        let label = format!("Your drawing, {}", age(last_edit.metadata().ok()?.modified().ok()?));
        Some((label, Resumable { board: last_edit.clone(), ..newest }))
    }

    /// The kept boards, labelled for the picker.
    pub fn list(&self) -> Vec<Listed> {
        let describe = |KeptFile { time, path, drawing }| {
            let what = match drawing {
                None if path.parent().is_some_and(|folder| folder.ends_with(SEEDS)) => {
                    "An earlier draft"
                }
                None => "Your last board",
                Some((_, DrawingStage::Begun)) => "Your drawing",
                Some((_, DrawingStage::Edited)) => "Your later edit",
                Some((_, DrawingStage::Later)) => "What it became",
            };
            Listed { label: format!("{what}, {}", age(time)), path, is_folder: false }
        };
        self.boards(&["", DRAWINGS, SEEDS]).into_iter().map(describe).collect()
    }
}

fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => counted(minutes, "minute") + " ago",
        minutes @ ..2880 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}

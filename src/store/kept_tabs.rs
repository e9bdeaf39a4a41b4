//! The tabs that were open at quitting, so that `--resume` can bring them all back.
//!
//! `tabs.toml` lists them, each with its view and the place of its board: a drawing's ID, or the name
//! of a file without its extension. It is only an index. Every drawing can be opened without it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::kept::{DrawingId, EXTENSIONS, LAST_BOARD, StateFolder, write};
use super::kept_list::Resumable;
use crate::count::parse_step;
use crate::files::write_atomically;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::text::printable;

const INDEX: &str = "tabs.toml";
const BOARDS: &str = "tabs";

/// How a tab was last seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeptView {
    pub title: String,
    pub centre: Point,
    /// Cells to a column.
    pub zoom: f64,
    pub step: u128,
    pub is_front: bool,
}

pub(crate) struct KeptTab {
    pub view: KeptView,
    /// The drawing that holds the board already, if it has unsaved changes.
    pub drawing: Option<DrawingId>,
    pub board: Pattern,
}

#[derive(Serialize, Deserialize)]
struct Index {
    tab: Vec<Entry>,
}

/// TOML's integers stop at 2^63, so the large ones are text.
#[derive(Serialize, Deserialize)]
struct Entry {
    title: String,
    drawing: Option<String>,
    board: Option<String>,
    x: String,
    y: String,
    zoom: f64,
    step: String,
    front: bool,
}

impl Entry {
    fn view(&self) -> Option<KeptView> {
        Some(KeptView {
            title: printable(&self.title),
            centre: Point::new(self.x.parse().ok()?, self.y.parse().ok()?).clamped(),
            zoom: Some(self.zoom).filter(|zoom| zoom.is_normal() && *zoom > 0.0)?,
            step: parse_step(&self.step).ok()?,
            is_front: self.front,
        })
    }
}

impl StateFolder {
    /// Writes the index, and the boards that neither a drawing nor the last board holds.
    pub fn keep_tabs(&self, tabs: &[KeptTab]) -> Result<()> {
        let mut entries = Vec::new();
        for KeptTab { view, drawing, board } in tabs {
            let name = match drawing {
                Some(_) => None,
                None if board.cells.is_empty() => continue,
                None if view.is_front => Some(LAST_BOARD.to_owned()),
                None => {
                    let name = format!("{BOARDS}/{}", entries.len() + 1);
                    // This board has no unsaved changes, and the other tabs should not go for its sake.
                    if write(&self.folder().join(&name), board).is_err() {
                        continue;
                    }
                    Some(name)
                }
            };
            entries.push(Entry {
                title: view.title.clone(),
                drawing: drawing.as_ref().map(|id| id.0.clone()),
                board: name,
                x: view.centre.x.to_string(),
                y: view.centre.y.to_string(),
                zoom: view.zoom,
                step: view.step.to_string(),
                front: view.is_front,
            });
        }
        // Quitting an empty board leaves the last boards to be resumed.
        if entries.is_empty() {
            return Ok(());
        }
        let index = Index { tab: entries };
        let text = toml::to_string(&index)?;
        write_atomically(&self.folder().join(INDEX), |file| Ok(file.write_all(text.as_bytes())?))?;
        let listed = Vec::from_iter(index.tab.iter().filter_map(|entry| self.board_of(entry)));
        let files = fs::read_dir(self.folder().join(BOARDS)).into_iter().flatten().flatten();
        files
            .map(|file| file.path())
            .filter(|path| !listed.contains(path))
            .for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    fn board_of(&self, entry: &Entry) -> Option<PathBuf> {
        let stem = self.folder().join(entry.board.as_ref()?);
        EXTENSIONS
            .map(|extension| stem.with_added_extension(extension))
            .into_iter()
            .find(|path| path.exists())
    }

    /// What `--resume` opens: the newest drawing or board, with the tabs that were open beside it.
    pub fn to_resume(&self) -> Vec<Resumable> {
        let (newest, index_path) = (self.newest(), self.folder().join(INDEX));
        let index =
            fs::read_to_string(&index_path).ok().and_then(|text| toml::from_str(&text).ok());
        let resumable = |entry: &Entry| {
            let board = match &entry.drawing {
                Some(id) => self.drawing(&DrawingId(id.clone()))?,
                None => Resumable { board: self.board_of(entry)?, drawing: None, view: None },
            };
            Some(Resumable { view: entry.view(), ..board })
        };
        let tabs =
            Vec::from_iter(index.iter().flat_map(|it: &Index| &it.tab).filter_map(resumable));
        let Some(newest) = newest else { return tabs };
        let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let is_current = time(&index_path) >= time(&newest.board);
        let has_newest = tabs.iter().any(|tab| tab.board == newest.board);
        if is_current && (has_newest || tabs.len() > 1) { tabs } else { vec![newest] }
    }
}

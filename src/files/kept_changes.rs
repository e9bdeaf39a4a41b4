//! Small edits to a large kept board, in a file of their own beside it.
//!
//! Writing a board of many millions of cells takes seconds, and a kill would lose whatever was
//! drawn meanwhile. So the board is written once, and later edits go to `NAME.mc.changes`: RLE of
//! the cells to flip. Quitting writes the board whole again, so only a kill leaves such a file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::disk::{read_unplaced, save_as};
use super::paths::shown_name;
use crate::format::{Format, ReadOptions, Reading};
use crate::pattern::{Cells, Pattern};
use crate::work::{Budget, Halt, Options};

/// Finding the changes may take this much memory. More means that they are not small.
const MAX_BYTES: usize = 4 << 20;

/// More blocks than this take too long to write for every edit.
pub(crate) const LARGE_BLOCKS: u64 = 4096;

const TITLE: &str = "Cells to flip";

pub(crate) fn path_beside(board: &Path) -> PathBuf {
    board.with_added_extension("changes")
}

/// Names the board that the changes were made to, so that they are applied to no other.
fn fingerprint(board: &Pattern, flips: &Cells) -> String {
    // Moving an object changes no count, so the cells around the flips are summed up too.
    let rows = flips.blocks().flat_map(|(corner, _)| board.cells.live().block_at(corner));
    let mut checksum = flate2::Crc::new();
    rows.for_each(|row| checksum.update(&row.to_le_bytes()));
    let (population, generation) = (board.population(), board.generation);
    format!("{TITLE}, among {population} at generation {generation} ({:08x})", checksum.sum())
}

/// A checksum of the flips, which is written as the file's only comment.
fn checksum_line(flips: &Cells) -> String {
    let mut checksum = flate2::Crc::new();
    for cell in flips.points() {
        checksum.update(&[cell.x.to_le_bytes(), cell.y.to_le_bytes()].concat());
    }
    format!("Checksum {:08x}", checksum.sum())
}

fn flipped(cells: &Cells, flips: &Cells, budget: &mut Budget) -> Result<Cells, Halt> {
    let born = flips.without_within(cells, budget)?;
    cells.without_within(flips, budget)?.union_within(&born, budget)
}

/// Writes how `edited` differs from `written`, the board in the file at `path`. Returns false,
/// having written nothing, if the difference is more than a few cells, or more than flips.
pub(crate) fn write(path: &Path, written: &Pattern, edited: &Pattern) -> Result<bool> {
    let is_same_board = (written.generation, &written.rule, &written.notes)
        == (edited.generation, &edited.rule, &edited.notes);
    let has_states = written.cells.has_states() || edited.cells.has_states();
    let budget = &mut Budget::new(MAX_BYTES, None);
    let flips = (is_same_board && !has_states)
        .then(|| flipped(written.cells.live(), edited.cells.live(), budget).ok());
    let Some(cells) = flips.flatten().filter(|flips| flips.block_count() <= LARGE_BLOCKS) else {
        return Ok(false);
    };
    let mut changes = Pattern { cells: cells.into(), ..Pattern::default() };
    changes.notes.add_name(&fingerprint(written, changes.cells.live()));
    changes.notes.add_comment(&checksum_line(changes.cells.live()));
    save_as(&changes, &path_beside(path), Format::Rle, &Options::new())?;
    Ok(true)
}

/// Brings a board that was read from `path` up to date with the changes beside it, if it has any.
/// If they cannot be trusted, the board stays as it is and gets a warning.
pub(super) fn apply(path: &Path, reading: &mut Reading) {
    let (beside, board) = (path_beside(path), &mut reading.pattern);
    if !beside.is_file() || board.cells.has_states() {
        return;
    }
    let changes = read_unplaced(&beside, &ReadOptions::default()).ok();
    // A kill just after the board was written whole leaves changes that are already in it.
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    match changes.filter(|changes| belong_to(board, changes)) {
        Some(changes) => {
            let (cells, flips) = (board.cells.live(), changes.pattern.cells.live());
            board.cells = Budget::unlimited(|budget| flipped(cells, flips, budget)).into();
        }
        None if modified(&beside) < modified(path) && is_whole_file(&beside) => {}
        None => reading.warnings.push(format!(
            "its last edits, in {}, are damaged or belong to another board, and were left out",
            shown_name(&beside)
        )),
    }
}

fn is_whole_file(path: &Path) -> bool {
    read_unplaced(path, &ReadOptions::default()).is_ok_and(|changes| is_whole(&changes))
}

/// The checksum is optional: a file with no comment passes.
fn is_whole(changes: &Reading) -> bool {
    let Reading { pattern, warnings, .. } = changes;
    warnings.is_empty()
        && pattern.name().is_some_and(|name| name.starts_with(TITLE))
        && pattern.comments().all(|line| line == checksum_line(pattern.cells.live()))
}

fn belong_to(board: &Pattern, changes: &Reading) -> bool {
    let flips = changes.pattern.cells.live();
    flips.block_count() <= LARGE_BLOCKS
        && is_whole(changes)
        && changes.pattern.name() == Some(&fingerprint(board, flips))
}

pub(crate) fn remove(path: &Path) {
    let _ = fs::remove_file(path_beside(path));
}

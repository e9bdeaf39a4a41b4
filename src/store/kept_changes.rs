//! Small edits to a large kept board, in a file of their own beside it.
//!
//! Writing a board of many millions of cells takes seconds, and a kill would lose whatever was
//! drawn meanwhile. So the board is written once, and later edits go to `NAME.mc.changes`: RLE of
//! the cells to flip. Quitting writes the board whole again, so only a kill leaves such a file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{read_unplaced, save};
use crate::format::{Format, ReadOptions};
use crate::pattern::{Budget, Cells, OverBudget, Pattern};

/// Finding the changes may take this much memory. More means that they are not small.
const MAX_BYTES: usize = 4 << 20;

/// More blocks than this take too long to write for every edit.
pub(super) const LARGE_BLOCKS: u64 = 4096;

pub(super) fn path_beside(board: &Path) -> PathBuf {
    board.with_added_extension("changes")
}

/// Names the board that the changes were made to, so that they are applied to no other.
fn fingerprint(board: &Pattern, flips: &Cells) -> String {
    // Moving an object changes no count, so the cells around the flips are summed up too.
    let rows = flips.blocks().flat_map(|(corner, _)| board.cells.live().block_at(corner));
    let mut checksum = flate2::Crc::new();
    rows.for_each(|row| checksum.update(&row.to_le_bytes()));
    let (population, generation) = (board.population(), board.generation);
    format!("Cells to flip, among {population} at generation {generation} ({:08x})", checksum.sum())
}

fn flipped(cells: &Cells, flips: &Cells, budget: &mut Budget) -> Result<Cells, OverBudget> {
    let born = flips.without_within(cells, budget)?;
    cells.without_within(flips, budget)?.union_within(&born, budget)
}

/// Writes how `edited` differs from `written`, the board in the file at `path`. Returns false,
/// having written nothing, if the difference is more than a few cells, or more than flips.
pub(super) fn write(path: &Path, written: &Pattern, edited: &Pattern) -> Result<bool> {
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
    save(&changes, &path_beside(path), Format::Rle)?;
    Ok(true)
}

/// Brings a board that was read from `path` up to date with the changes beside it, if it has any.
pub(super) fn apply(path: &Path, board: &mut Pattern) -> Result<()> {
    if path_beside(path).is_file() && !board.cells.has_states() {
        let changes = read_unplaced(&path_beside(path), &ReadOptions::default())?.pattern;
        if changes.name() == Some(&fingerprint(board, changes.cells.live())) {
            let (cells, flips) = (board.cells.live(), changes.cells.live());
            board.cells = Budget::unlimited(|budget| flipped(cells, flips, budget)).into();
        }
    }
    Ok(())
}

pub(super) fn remove(path: &Path) {
    let _ = fs::remove_file(path_beside(path));
}

//! Short lists that outlast a run, each a text file of one entry a line among the kept boards.

use std::fs;
use std::io::Write;

use anyhow::Result;

use super::kept::StateFolder;
use crate::files::write_atomically;

#[derive(Clone, Copy, Debug)]
pub(crate) enum List {
    RecentFiles,
    /// The puzzles that have been solved, and the tour once it has been begun or declined.
    Progress,
}

impl List {
    fn file_name(self) -> &'static str {
        match self {
            Self::RecentFiles => "recent-files",
            Self::Progress => "progress",
        }
    }

    fn max_entries(self) -> usize {
        match self {
            Self::RecentFiles => 30,
            Self::Progress => usize::MAX,
        }
    }
}

impl StateFolder {
    /// The newest first. A list that cannot be read is empty.
    pub fn entries(&self, list: List) -> Vec<String> {
        let text = fs::read_to_string(self.folder().join(list.file_name())).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// Puts `entry` first. The list is read afresh, since another run may have added to it.
    pub fn add_entry(&self, list: List, entry: &str) -> Result<()> {
        let mut entries = self.entries(list);
        entries.retain(|other| other != entry);
        entries.insert(0, entry.to_owned());
        entries.truncate(list.max_entries());
        fs::create_dir_all(self.folder())?;
        write_atomically(&self.folder().join(list.file_name()), |file| {
            Ok(writeln!(file, "{}", entries.join("\n"))?)
        })
    }
}

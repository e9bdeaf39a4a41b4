//! Looking through folders for pattern files.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use crate::files::{expand_home, shown_name};
use crate::format::{is_named_as_bundle, is_named_as_pattern, is_named_as_picture};
use crate::text::shown;

/// Bounds on a search, in case a configured folder turns out to be the whole disk.
const MAX_FILES: usize = 200_000;
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    pub path: PathBuf,
    /// What to show and search.
    pub label: String,
    pub is_folder: bool,
}

fn holds_patterns(path: &Path) -> bool {
    is_named_as_pattern(path) || is_named_as_bundle(path)
}

/// A folder's entries: folders, then files named like patterns, then pictures, then other files.
pub(crate) fn list_folder(folder: &Path) -> Vec<Listed> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_FILES);
    let describe = |entry: fs::DirEntry| {
        let (path, kind) = (entry.path(), entry.file_type().ok()?);
        let is_folder = kind.is_dir() || (kind.is_symlink() && path.is_dir());
        let is_readable = is_folder || kind.is_file() || path.is_file();
        is_readable.then(|| Listed { label: shown_name(&path), path, is_folder })
    };
    let mut listed: Vec<Listed> =
        entries.filter_map(describe).filter(|entry| !entry.label.starts_with('.')).collect();
    listed.sort_by_cached_key(|entry| {
        (
            !entry.is_folder,
            !holds_patterns(&entry.path),
            !is_named_as_picture(&entry.path),
            entry.label.to_lowercase(),
        )
    });
    listed
}

/// The pattern files in and below these folders, labelled by their path from there.
pub(crate) fn search_folders(roots: &[PathBuf]) -> Vec<Listed> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = roots.iter().rev().map(|root| (root, root.clone(), 0)).collect();
    // Links can lead to a folder in many ways, or back to one above it.
    let mut seen = std::collections::HashSet::new();
    while let Some((root, folder, depth)) =
        pending.pop().filter(|_| found.len() + seen.len() < MAX_FILES)
    {
        if !folder.canonicalize().is_ok_and(|folder| seen.insert(folder)) {
            continue;
        }
        for entry in list_folder(&folder) {
            if entry.is_folder {
                pending.extend((depth < MAX_DEPTH).then_some((root, entry.path, depth + 1)));
            } else if holds_patterns(&entry.path) {
                found.push(Listed {
                    label: shown(entry.path.strip_prefix(root).unwrap_or(&entry.path)),
                    ..entry
                });
            }
        }
    }
    found
}

/// Extends a half-typed path as far as its matches agree, and returns their names as well.
pub(crate) fn complete_path(typed: &str) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = list_folder(&expand_home(if folder.is_empty() { "." } else { folder }));
    let names =
        entries.into_iter().map(|entry| entry.label + if entry.is_folder { "/" } else { "" });
    let matches: Vec<String> = names.filter(|name| name.starts_with(start)).collect();
    let shared = matches.iter().cloned().reduce(|shared, name| {
        shared.chars().zip(name.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    });
    (format!("{folder}{}", shared.as_deref().unwrap_or(start)), matches)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_searched_once_however_many_links_lead_to_it() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.rle"), "o!").unwrap();
        for link in ["here", "there"] {
            std::os::unix::fs::symlink(".", folder.path().join(link)).unwrap();
        }
        assert_eq!(search_folders(&[folder.path().to_owned()]).len(), 1);
    }
}

//! Where `.rule` files are looked for on this computer.

use std::path::{Path, PathBuf};

use super::paths::expand_home;
use crate::format::Reading;
use crate::rule::RuleSources;
use crate::text::shown;

/// Where Golly keeps the rules that a person has installed, then those that it comes with.
const GOLLY_FOLDERS: [&str; 9] = [
    "~/.golly/Rules",
    "~/.local/share/golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "~/AppData/Roaming/Golly/Rules",
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
    "/opt/homebrew/share/golly/Rules",
    "/Applications/Golly/Rules",
    "C:/Program Files/Golly/Rules",
];

/// Sources that search `folders`, then the built-in rules, then an installed Golly's folders.
pub(crate) fn rule_sources(folders: Vec<PathBuf>) -> RuleSources {
    let installed = GOLLY_FOLDERS.into_iter().map(expand_home).filter(|folder| folder.is_dir());
    RuleSources { texts: Vec::new(), folders, last_resorts: installed.collect() }
}

/// The same sources, after the folder that a pattern's file is in.
pub(crate) fn with_folder_of(file: &Path, rules: &RuleSources) -> RuleSources {
    let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut rules = rules.clone();
    rules.folders.retain(|other| other != folder);
    rules.folders.insert(0, folder.to_owned());
    rules
}

/// Says so if a pattern runs under its own copy of a rule, and a file of that name has another.
pub(crate) fn warn_of_rival_rule(reading: &mut Reading, rules: &RuleSources) {
    if let Some(path) = rules.rival_of(&reading.pattern.rule) {
        reading.warnings.push(format!(
            "it runs under its own copy of the rule, which differs from {}; to use that, name it as the rule", shown(&path)));
    }
}

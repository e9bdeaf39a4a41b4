//! Names for objects, from the pattern files in the user's configured folders.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::search_folders;
use crate::analysis::{Names, Report, Tally};
use crate::files::Opener;
use crate::rule::Rule;
use crate::work::Options;

/// A larger file holds no single object.
const MAX_FILE_BYTES: u64 = 64 << 10;

/// The folders are read when the first object without a name turns up.
pub(crate) struct FolderNames {
    folders: Vec<PathBuf>,
    names: OnceLock<Names>,
}

impl FolderNames {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, names: OnceLock::new() }
    }

    pub fn fill_in<'a>(&self, objects: impl IntoIterator<Item = &'a mut Tally>, rule: &Rule) {
        for tally in objects.into_iter().filter(|tally| tally.name.is_none()) {
            self.names().fill_in([tally], rule);
        }
    }

    pub fn fill_in_report(&self, report: &mut Report, rule: &Rule) {
        let emitted = report.emission.iter().flat_map(|it| &it.emits).map(|it| &it.tally);
        let lacks_own = report.identity.apgcode().is_some() && report.identity.name().is_none();
        if lacks_own || report.objects.iter().flatten().chain(emitted).any(|it| it.name.is_none()) {
            self.names().fill_in_report(report, rule);
        }
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let (mut names, limits) = (Names::new(), Options::new().memory(4 << 20));
            for path in search_folders(&self.folders)
                .into_iter()
                .map(|it| it.path)
                .filter(|path| path.metadata().is_ok_and(|it| it.len() <= MAX_FILE_BYTES))
            {
                let Ok(reading) = Opener::new().open(&path, &limits) else { continue };
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                names.add(
                    &reading.pattern,
                    reading.pattern.name().map_or(&stem, |name| {
                        name.trim_end_matches(".rle").trim_end_matches(".cells")
                    }),
                );
            }
            names
        })
    }
}

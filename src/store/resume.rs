//! Reading a kept board back, with the drawing that it belongs to.

use std::path::PathBuf;

use anyhow::Result;

use super::kept::{DrawingStage, ResumedFiles};
use super::kept_list::Resumable;
use super::kept_tabs::KeptView;
use crate::files::{self, Origin};
use crate::format::{ReadOptions, Reading};
use crate::pattern::Pattern;
use crate::work::Options;

/// A kept board that has been read.
pub(crate) struct Resumed {
    pub board: Pattern,
    /// The drawing that it belongs to, as of its last edit.
    pub drawing: Option<(ResumedFiles, DrawingStage, Pattern)>,
    /// How its tab was last seen.
    pub view: Option<KeptView>,
    pub warnings: Vec<String>,
}

impl Resumable {
    /// Reads the board with `read`. If only its drawing cannot be read, that is a warning.
    pub fn load(
        self,
        read: impl FnOnce(PathBuf) -> Result<Reading>,
        limits: &Options,
    ) -> Result<Resumed> {
        let reading = read(self.board)?;
        let mut warnings =
            Vec::from_iter(reading.warnings.iter().map(|it| format!("The kept board: {it}")));
        let options = ReadOptions { limits: limits.clone(), ..ReadOptions::default() };
        let drawing = self.drawing.and_then(|(files, stage, path)| {
            let loaded = Origin::File(path)
                .load(&options)
                .inspect_err(|it| warnings.push(files::describe(it)));
            Some((files, stage, loaded.ok()?.reading.pattern))
        });
        Ok(Resumed { board: reading.pattern, drawing, view: self.view, warnings })
    }
}

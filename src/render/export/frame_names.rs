//! File names with a place for a frame's number, written as ffmpeg reads them: `frame%04d.png`.

use std::path::{Path, PathBuf};

pub(crate) struct FrameNames {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl FrameNames {
    /// `None` if the name has no `%d` or `%0Nd`.
    pub fn of(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let digits = match digits.as_bytes() {
            [] => 1,
            [b'0', width @ b'1'..=b'9'] | [width @ b'1'..=b'9'] => usize::from(width - b'0'),
            _ => return None,
        };
        Some(Self {
            folder: path.parent()?.to_owned(),
            before: before.to_owned(),
            digits,
            after: after.to_owned(),
        })
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let Self { folder, before, digits, after } = self;
        folder.join(format!("{before}{number:0digits$}{after}"))
    }
}

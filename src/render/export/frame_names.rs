//! File names with a place for a frame's number, written as ffmpeg reads them: `frame%04d.png`.

use std::path::{Path, PathBuf};

pub(crate) struct FrameNames {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl FrameNames {
    pub const NOT_FOR_GIFS: &str = "numbered frames are .png or .svg; a GIF is one file";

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

    /// The files in its folder that a long enough film would replace.
    pub fn existing(&self) -> Vec<PathBuf> {
        let number_of =
            |name: &str| name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok();
        let entries = Path::new(".").join(&self.folder).read_dir().into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Some(self.path(number_of(entry.file_name().to_str()?)?)))
            .collect()
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let Self { folder, before, digits, after } = self;
        folder.join(format!("{before}{number:0digits$}{after}"))
    }
}

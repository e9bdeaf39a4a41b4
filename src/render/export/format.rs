//! The formats that pictures are written in.

use std::hash::Hash;
use std::path::Path;

use anyhow::{Context, Result};

use crate::text::shown;

/// A format that a picture can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation, in pixels.
    Png,
    /// One generation, sharp at any size.
    Svg,
    /// A film that loops.
    Gif,
}

impl ImageFormat {
    /// The format that a file's extension asks for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_string_lossy().to_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// The same, or a message that says which extensions there are.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        Self::from_path(path)
            .with_context(|| format!("the name {} must end in .png, .svg or .gif", shown(path)))
    }
}

//! The formats, their file names, and the limit on all of them.

use std::path::Path;

/// The most text that is read, after gzip, or written.
pub(super) const MAX_TEXT_BYTES: usize = 1 << 30;

/// A format that patterns can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's extension for position and generation.
    Rle,
    /// Rows of `.` and `O`, as in `.cells` files.
    Plaintext,
    /// Rows of `-` and `X`.
    Grid,
    /// Life 1.05: blocks of `.` and `*`.
    Life105,
    /// Life 1.06: a line for each live cell.
    Life106,
    /// Golly's quadtree format, the only one for vast patterns.
    Macrocell,
}

impl Format {
    /// The format that a file's extension asks for. A final `.gz` is passed over.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "grid" | "txt" => Some(Self::Grid),
            "lif" | "life" | "l105" => Some(Self::Life105),
            "l106" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether a file's name says that it holds a pattern, in a format that is written or only read.
pub(crate) fn is_named_as_pattern(path: &Path) -> bool {
    Format::from_path(path).is_some() || has_extension(path, &["mcl"])
}

pub(crate) fn is_named_as_picture(path: &Path) -> bool {
    has_extension(path, &["png", "jpg", "jpeg", "gif", "bmp", "pbm", "pgm", "ppm", "pnm"])
}

pub(crate) fn is_named_as_bundle(path: &Path) -> bool {
    has_extension(path, &["zip", "gar"])
}

/// A group of forms. Naming one, as `--from` does, leaves out the others and all guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Rle,
    Macrocell,
    Life105,
    /// A list of coordinates, in any notation.
    Points,
    /// Rows of cells, in any notation.
    Rows,
    Pbm,
    Apgcode,
}

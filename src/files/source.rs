//! What a PATTERN argument names: a file, standard input, a preset, an apgcode, a soup or words.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

use super::disk::{Stamp, archive_and_member, read_unplaced};
use super::error::UnreadableFile;
use super::kept_changes;
use super::paths::shown_name;
use crate::count::parse_size;
use crate::format::{self, Part, ReadOptions, Reading, apgcode};
use crate::pattern::{HashSoup, Pattern, Soup, Symmetry};
use crate::presets::{self, Preset};
use crate::text::{excerpt, name_key, shown};
use crate::work::{Halt, Options};

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(PathBuf),
    /// One of the files in a zip archive.
    Member {
        archive: PathBuf,
        name: String,
    },
    StandardInput,
    Preset(&'static Preset),
    Apgcode(String),
    Soup(Soup),
    HashSoup(HashSoup),
    Words(String),
    /// A pattern's text, and what to call it.
    Text {
        name: String,
        text: String,
    },
}

/// A pattern not yet placed on its grid, and where it came from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub origin: Origin,
    pub reading: Reading,
    /// The state of its file just before it was read.
    pub stamp: Option<Stamp>,
}

impl Source {
    /// Whether it should be seen as it is before it runs.
    pub fn opens_paused(&self) -> bool {
        let is_curiosity =
            matches!(self.origin, Origin::Preset(preset) if preset.category() == "curiosities");
        self.reading.pattern.layout.is_artwork || is_curiosity
    }
}

impl Origin {
    /// An existing file wins over every other reading of the argument.
    pub fn of_argument(argument: &OsStr, density: f64, seed: u64) -> Result<Self> {
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        let preset = presets::find(&text).filter(|_| !text.contains('/'));
        Ok(if text == "-" {
            Self::StandardInput
        } else if (path.exists() && !(path.is_dir() && preset.is_some()))
            || archive_and_member(path).is_some()
        {
            Self::File(path.to_owned())
        } else if let Some(size) = text.strip_prefix("soup:").or((text == "soup").then_some("256"))
        {
            let (width, height) = parse_size(size).map_err(anyhow::Error::msg)?;
            Self::Soup(Soup { width, height, density, seed, symmetry: Symmetry::NONE })
        } else if let Some(seed) = text.strip_prefix("hashsoup:") {
            Self::HashSoup(HashSoup::new(seed))
        } else if let Some(words) = text.strip_prefix("text:") {
            Self::Words(words.replace("\\n", "\n"))
        } else if let Some(preset) = preset {
            Self::Preset(preset)
        } else if apgcode::is_code(&text) && !text.contains('.') {
            Self::Apgcode(text.into_owned())
        } else if text.contains(['/', '\\', '.']) {
            bail!("there is no file {}", shown(path));
        } else {
            bail!("no file or preset is called '{}'. {}", excerpt(&text), suggestion(&text));
        })
    }

    pub fn load(self, options: &ReadOptions) -> Result<Source> {
        let stamp = if let Self::File(path) = &self { Stamp::of(path) } else { None };
        let named = |error: format::ReadError| UnreadableFile { name: self.name(), error };
        let reading = match &self {
            Self::File(path) => {
                let mut reading = read_unplaced(path, options)?;
                kept_changes::apply(path, &mut reading);
                reading
            }
            Self::Member { archive, name } => read_unplaced(
                archive,
                &ReadOptions { member: Some(name.clone()), ..options.clone() },
            )?,
            Self::StandardInput => {
                format::read_unplaced(std::io::stdin().lock(), options).map_err(named)?
            }
            Self::Preset(preset) => Reading::of(preset.pattern()),
            Self::Apgcode(code) => {
                format::read_unplaced(code.as_bytes(), &ReadOptions::default()).map_err(named)?
            }
            Self::Soup(recipe) => {
                // One that is too large for any memory is refused in its own words.
                if (options.limits.memory_cap() as u128..1 << 30).contains(&recipe.bytes()) {
                    return Err(
                        anyhow::Error::new(Halt::OutOfMemory).context("cannot make the soup")
                    );
                }
                Reading::of(recipe.pattern()?)
            }
            Self::HashSoup(soup) => Reading::of(soup.pattern()),
            Self::Text { text, .. } => {
                format::read_unplaced(text.as_bytes(), options).map_err(named)?
            }
            Self::Words(words) => Reading::of(Pattern::from_words(words)?),
        };
        Ok(Source { origin: self, reading, stamp })
    }

    /// Each of the patterns that it holds, with what to add to its name. Most hold only one.
    pub fn parts(self, limits: &Options) -> Result<Vec<(String, Self)>> {
        let parts = match &self {
            Self::File(path) if path.is_file() => {
                format::parts_of(std::fs::File::open(path)?, limits)
                    .map_err(|error| UnreadableFile { name: self.name(), error })?
            }
            _ => Vec::new(),
        };
        let part = |part| match (part, &self) {
            (Part::Member(name), Self::File(path)) => {
                (format!("/{name}"), Self::Member { archive: path.clone(), name })
            }
            (Part::Text { line, text }, _) => (
                format!(":{line}"),
                Self::Text { name: format!("the pattern at line {line} of {}", self.name()), text },
            ),
            (Part::Member(_), _) => unreachable!("only files have parts"),
        };
        Ok(if parts.len() > 1 {
            parts.into_iter().map(part).collect()
        } else {
            vec![(String::new(), self)]
        })
    }

    /// Whether writing to `output` would replace the file that this is read from.
    pub fn is_in_file(&self, output: &Path) -> bool {
        let input = match self {
            Self::File(path) => {
                archive_and_member(path).map_or(path.as_path(), |(archive, _)| archive)
            }
            Self::Member { archive, .. } => archive,
            Self::StandardInput if output.is_file() => {
                let both = Handle::stdin().ok().zip(Handle::from_path(output).ok());
                return both.is_some_and(|(input, output)| input == output);
            }
            _ => return false,
        };
        // Comparing opens both, and opening a pipe would wait for its other end.
        input.is_file()
            && output.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => shown_name(path),
            Self::Member { name, .. } => excerpt(name),
            Self::StandardInput => "standard input".to_owned(),
            Self::Preset(preset) => preset.name().to_owned(),
            Self::Apgcode(text) | Self::Words(text) => excerpt(text),
            Self::Soup(_) | Self::HashSoup(_) => "soup".to_owned(),
            Self::Text { name, .. } => name.clone(),
        }
    }
}

fn suggestion(name: &str) -> String {
    let key = name_key(&excerpt(name));
    let likeness = |preset: &Preset| {
        let names = preset.aliases().chain([preset.slug()]).map(name_key);
        let score = |known: String| {
            strsim::jaro_winkler(&key, &known).max(if known.contains(&key) { 0.9 } else { 0.0 })
        };
        names.map(score).fold(0.0, f64::max)
    };
    let mut near: Vec<_> =
        presets::all().iter().map(|preset| (likeness(preset), preset.slug())).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<_> =
        near.iter().take(3).filter(|(score, _)| *score > 0.8).map(|(_, slug)| *slug).collect();
    if names.is_empty() {
        "`lifelab list` shows the presets.".to_owned()
    } else {
        format!("Did you mean {}?", names.join(" or "))
    }
}

//! Where a command writes its pattern, and in which format.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::interrupt::prepare_to_write;
use super::output::warn;
use crate::analysis;
use crate::files::{self, Source, Usage};
use crate::format::{self, Format, Loss, Reading};
use crate::pattern::Pattern;
use crate::text::{listed, shown};
use crate::work::Options;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum FormatChoice {
    Rle,
    Cells,
    Grid,
    Life105,
    Life106,
    Mc,
    Apgcode,
}

impl FormatChoice {
    /// An apgcode is no [`Format`], since writing one means running the pattern.
    fn format(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Plaintext),
            Self::Grid => Some(Format::Grid),
            Self::Life105 => Some(Format::Life105),
            Self::Life106 => Some(Format::Life106),
            Self::Mc => Some(Format::Macrocell),
            Self::Apgcode => None,
        }
    }
}

/// Where a pattern is to be written, and how.
pub(super) struct Destination {
    path: Option<PathBuf>,
    pub format: Option<Format>,
    /// What reading left behind.
    left_behind: Vec<Loss>,
    /// The cells are only shown, in the format that they came in.
    is_echo: bool,
}

impl Destination {
    /// Fails now if the file cannot be written, so that no long run is wasted.
    pub fn new(path: Option<&Path>, choice: Option<FormatChoice>, source: &Source) -> Result<Self> {
        let destination = Self::checked(path, choice, source.reading.format)?;
        if let Some(path) = &destination.path {
            check_nothing_is_lost(path, destination.format, source)?;
        }
        Ok(Self { left_behind: source.reading.left_behind.clone(), ..destination })
    }

    /// Settles the format, which is that of the `input` unless something says otherwise.
    fn checked(
        path: Option<&Path>,
        choice: Option<FormatChoice>,
        input: Option<Format>,
    ) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let extension = path
            .and_then(Path::extension)
            .map(|extension| extension.to_string_lossy().to_lowercase());
        let format = match (
            choice,
            path.and_then(|path| files::format_for(path, input)),
            extension.as_deref(),
        ) {
            (Some(choice), ..) => choice.format(),
            (_, Some(by_name), _) => Some(by_name),
            (.., Some("apg" | "apgcode")) => None,
            (.., Some("gz")) if path.and_then(Path::file_stem).is_some_and(is_named_as_apgcode) => {
                None
            }
            (.., None | Some("gz")) => input.or(Some(Format::Rle)),
            (.., Some("png" | "svg" | "gif")) => {
                return Err(Usage("`lifelab render` makes pictures".into()).into());
            }
            _ => {
                let name = path.map(shown).unwrap_or_default();
                let advice = "use .rle, .cells, .txt, .lif, .mc or .apgcode, or give --format";
                return Err(Usage(format!(
                    "cannot tell the format from the name {name}; {advice}"
                ))
                .into());
            }
        };
        if let Some(path) = path {
            prepare_to_write(path)?;
        }
        Ok(Self {
            path: path.map(Path::to_owned),
            format,
            left_behind: Vec::new(),
            is_echo: path.is_none() && format == input,
        })
    }

    /// For cells that were made from `source`, and are no later state of it. They never replace it.
    pub fn for_other_cells(path: Option<&Path>, source: &Source) -> Result<Self> {
        if let Some(path) = path {
            check_is_not_input(path, source)?;
        }
        Self::for_new_cells(path)
    }

    /// For cells that come from no file.
    pub fn for_new_cells(path: Option<&Path>) -> Result<Self> {
        Self::checked(path, None, None)
    }

    pub fn is_file(&self) -> bool {
        self.path.is_some()
    }

    pub fn write(&self, pattern: &Pattern, options: &Options) -> Result<()> {
        let write = |output: &mut dyn Write| match self.format {
            Some(format) => Ok(format::write_with(pattern, format, output, options)?),
            None => {
                let identity = analysis::identify(pattern, analysis::DEFAULT_EFFORT);
                let code = identity.apgcode().context(
                    "only a two-state still life, oscillator or spaceship has an apgcode",
                )?;
                Ok(writeln!(output, "{code}")?)
            }
        };
        match &self.path {
            Some(path) => files::save_with(path, write),
            None => write(&mut io::stdout().lock()),
        }?;
        // An apgcode holds what a grid holds: the cells and nothing else.
        let format = self.format.unwrap_or(Format::Grid);
        let mut losses = Loss::all(&self.left_behind, false, pattern, format);
        // Nobody expects a grid that is printed as a grid to carry its generation.
        losses.retain(|loss| !self.is_echo || *loss == Loss::States);
        if !losses.is_empty() {
            warn(format_args!("the output cannot hold {}", listed(&losses, "and")));
        }
        let name = self.path.clone().unwrap_or_default();
        if let Some(obstacle) = format::obstacle_in_golly(pattern, format, &name) {
            warn(obstacle);
        }
        Ok(())
    }
}

/// Fails if `output` is the file that `source` came from.
pub(super) fn check_is_not_input(output: &Path, source: &Source) -> Result<()> {
    ensure!(
        !source.origin.is_in_file(output),
        "{} is the input, and would be lost; write to another file",
        shown(output)
    );
    Ok(())
}

/// Fails if `output` is the file that `source` came from, and would hold less than it does now.
fn check_nothing_is_lost(output: &Path, format: Option<Format>, source: &Source) -> Result<()> {
    if !source.origin.is_in_file(output) {
        return Ok(());
    }
    let Reading { pattern, left_behind, .. } = &source.reading;
    let mut losses = Loss::all(left_behind, true, pattern, format.unwrap_or(Format::Grid));
    // A rule or a position that the file's own format cannot hold came from the command line.
    if format == source.reading.format {
        losses.retain(|loss| left_behind.contains(loss) || *loss == Loss::Notes);
    }
    ensure!(
        losses.is_empty(),
        "{} is the input, and overwriting it would lose {}; write to another file",
        shown(output),
        listed(&losses, "and")
    );
    Ok(())
}

fn is_named_as_apgcode(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.ends_with(".apg") || name.ends_with(".apgcode")
}

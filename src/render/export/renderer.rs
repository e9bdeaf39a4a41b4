//! What can be chosen about a picture or a film.

use std::io::Write;
use std::path::Path;

use super::format::ImageFormat;
use super::job::RenderJob;
use crate::files::FileError;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::render::{Colours, Rgb, THEMES, Theme};
use crate::work::Options;

/// Draws patterns as PNG, SVG or GIF.
///
/// By default a still shows the pattern as it is, and the GIF of an oscillator, a spaceship or a gun is
/// one seamless period. The view and the labels of a LifeViewer script in the pattern's comments
/// are kept.
///
/// ```
/// use lifelab::Options;
/// use lifelab::render::{ImageFormat, Renderer};
///
/// let (glider, mut svg) = ("bo$2bo$3o!".parse()?, Vec::new());
/// Renderer::new().cell_size(10).light(true).write(&glider, ImageFormat::Svg, &mut svg, &Options::new())?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Renderer {
    pub(super) generations: Option<u128>,
    pub(super) step: Option<u128>,
    pub(super) cell: Option<u16>,
    pub(super) fit: (usize, usize),
    pub(super) frames_per_second: u16,
    pub(super) theme: Theme,
    pub(super) background: Rgb,
    pub(super) has_trails: bool,
    pub(super) framing: Framing,
    pub(super) is_reversed: bool,
    pub(super) lingers: bool,
    pub(super) shows_generation: bool,
}

/// Which cells a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// The view in the pattern's LifeViewer script, if it has one, and otherwise the whole.
    AsScripted,
    Whole,
    Follow,
    Crop(Rect),
}

/// What came of drawing a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rendered {
    /// How many frames were drawn.
    pub frames: u64,
    /// Anything that the caller may not have meant, such as a crop that holds no cells.
    pub warnings: Vec<String>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self {
            generations: None,
            step: None,
            cell: None,
            fit: (960, 720),
            frames_per_second: 15,
            theme: THEMES[0],
            background: Colours::DARK,
            has_trails: true,
            framing: Framing::AsScripted,
            is_reversed: false,
            lingers: false,
            shows_generation: false,
        }
    }
}

impl Renderer {
    /// Pictures of up to 960 by 720 pixels, in the theme `aurora` on a dark background.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many generations a film shows, or how many pass before a still is taken.
    pub fn generations(self, count: u128) -> Self {
        Self { generations: Some(count), ..self }
    }

    /// Sets the generations from one frame to the next. By default a film stays within 600 frames.
    pub fn step(self, generations: u128) -> Self {
        Self { step: Some(generations), ..self }
    }

    /// Sets the frame rate, from 1 to 100. It is 15 by default.
    pub fn frames_per_second(self, rate: u16) -> Self {
        Self { frames_per_second: rate.clamp(1, 100), ..self }
    }

    /// Sets the side of a cell in pixels, where otherwise it is whatever fits.
    pub fn cell_size(self, pixels: u16) -> Self {
        Self { cell: Some(pixels.max(1)), ..self }
    }

    /// Sets the largest picture wanted, in pixels.
    pub fn fit(self, width: usize, height: usize) -> Self {
        Self { fit: (width.max(1), height.max(1)), ..self }
    }

    /// Shows only these cells.
    pub fn crop(self, area: Rect) -> Self {
        self.framing(Framing::Crop(area))
    }

    /// Makes a film's camera pan and zoom to keep up with the main body of the pattern.
    pub fn follow(self, follows: bool) -> Self {
        match self.framing {
            _ if follows => self.framing(Framing::Follow),
            Framing::Follow => self.framing(Self::new().framing),
            _ => self,
        }
    }

    pub(crate) fn framing(self, framing: Framing) -> Self {
        Self { framing, ..self }
    }

    /// Runs a film's frames backwards, so that it ends on the pattern as it is.
    pub fn reverse(self, is_reversed: bool) -> Self {
        Self { is_reversed, ..self }
    }

    /// Makes a GIF that is no loop show the pattern as it is for a second. That is always done for
    /// words and pictures, and in reverse.
    pub(crate) fn linger(self, lingers: bool) -> Self {
        Self { lingers, ..self }
    }

    /// Sets the colours.
    pub fn theme(self, theme: &Theme) -> Self {
        Self { theme: *theme, ..self }
    }

    /// Draws on white.
    pub fn light(self, is_light: bool) -> Self {
        Self { background: if is_light { Colours::LIGHT } else { Colours::DARK }, ..self }
    }

    pub(crate) fn on(self, background: Rgb) -> Self {
        Self { background, ..self }
    }

    /// Says whether cells that have died leave a trail, as they do by default.
    pub fn trails(self, has_trails: bool) -> Self {
        Self { has_trails, ..self }
    }

    /// Writes the generation in a corner.
    pub fn show_generation(self, shows_generation: bool) -> Self {
        Self { shows_generation, ..self }
    }

    /// Draws `pattern` into `output`.
    ///
    /// # Errors
    ///
    /// If the picture would be too large, the pattern cannot be run that far, `output` fails, or the
    /// work is cancelled.
    pub fn write(
        &self,
        pattern: &Pattern,
        format: ImageFormat,
        output: impl Write,
        options: &Options,
    ) -> Result<Rendered, FileError> {
        RenderJob::write(self, pattern, format, &mut { output }, options).map_err(FileError)
    }

    /// Draws `pattern` into a file, in the format of its extension. A name such as `frame%04d.png`
    /// gives a film as one file for each frame, numbered from 0.
    ///
    /// # Errors
    ///
    /// Those of [`write`](Self::write), and if the extension names no format.
    pub fn save(
        &self,
        pattern: &Pattern,
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Rendered, FileError> {
        RenderJob::save(self, pattern, path.as_ref(), options).map_err(FileError)
    }
}

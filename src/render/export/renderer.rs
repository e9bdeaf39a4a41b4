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
/// one seamless period.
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
    pub(super) crop: Option<Rect>,
    pub(super) shows_generation: bool,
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
            crop: None,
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
        Self { crop: area.within_limit(), ..self }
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
    ) -> Result<(), FileError> {
        let job = RenderJob::plan(self, pattern, format == ImageFormat::Gif, options);
        job.and_then(|mut it| it.write(format, &mut { output })).map_err(FileError)
    }

    /// Draws `pattern` into a file, in the format of its extension. Returns a warning, if there is one.
    ///
    /// # Errors
    ///
    /// Those of [`write`](Self::write), and if the extension names no format.
    pub fn save(
        &self,
        pattern: &Pattern,
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Option<String>, FileError> {
        RenderJob::save(self, pattern, path.as_ref(), options).map_err(FileError)
    }
}

//! Running a pattern through its plan, and writing the frames.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::canvas::Canvas;
use super::format::ImageFormat;
use super::frame_names::FrameNames;
use super::labels::LetteredLabel;
use super::plan::{FramePlan, RUN_UP};
use super::renderer::{Framing, Rendered, Renderer};
use super::{gif, svg};
use crate::files::write_atomically;
use crate::geometry::Rect;
use crate::pattern::{Pattern, Raster, Script};
use crate::render::{Camera, Colours, Dots, Glow, Palette, Picture, paint};
use crate::universe::Universe;
use crate::work::Options;

/// One frame, before it is painted.
struct Scene {
    dots: Dots,
    camera: Camera,
    /// The generation, if it is to be shown.
    caption: Option<u128>,
}

pub(super) struct RenderJob<'a> {
    settings: &'a Renderer,
    options: &'a Options,
    plan: FramePlan,
    canvas: Canvas,
    colours: Colours,
    labels: Vec<LetteredLabel>,
    lingers: bool,
    universe: Universe,
    glow: Glow,
    /// The index of the next frame. Those below 0 are the run-up, which is not shown.
    next: i128,
    has_shown_a_cell: bool,
}

impl<'a> RenderJob<'a> {
    pub fn save(
        settings: &'a Renderer,
        pattern: &Pattern,
        path: &Path,
        options: &'a Options,
    ) -> Result<Rendered> {
        let (format, names) = (ImageFormat::of(path)?, FrameNames::of(path));
        ensure!(format != ImageFormat::Gif || names.is_none(), FrameNames::NOT_FOR_GIFS);
        let mut job = Self::new(settings, pattern, format, names.is_some(), options)?;
        let Some(names) = names else {
            write_atomically(path, |file| job.write_next(format, file))?;
            return Ok(job.outcome());
        };

        let count = job.plan.frames as u64;
        for index in 0..count {
            let number = if settings.is_reversed { count - 1 - index } else { index };
            write_atomically(&names.path(number), |file| job.write_next(format, file))?;
        }
        let mut outcome = job.outcome();
        if names.path(count).exists() {
            let name = crate::text::shown(&names.path(count));
            outcome.warnings.push(format!(
                "{name} is left from a longer film, and ffmpeg would add it to this one"
            ));
        }
        Ok(outcome)
    }

    pub fn write(
        settings: &'a Renderer,
        pattern: &Pattern,
        format: ImageFormat,
        output: &mut dyn Write,
        options: &'a Options,
    ) -> Result<Rendered> {
        let mut job = Self::new(settings, pattern, format, false, options)?;
        job.write_next(format, output)?;
        Ok(job.outcome())
    }

    fn new(
        settings: &'a Renderer,
        pattern: &Pattern,
        format: ImageFormat,
        is_numbered: bool,
        options: &'a Options,
    ) -> Result<Self> {
        let (quiet, script) = (options.without_progress(), Script::of(pattern));
        let is_film = format == ImageFormat::Gif || is_numbered;
        let plan = if is_film {
            FramePlan::film(pattern, settings, &quiet)?
        } else {
            FramePlan::still(pattern, settings, &quiet)?
        };
        let canvas =
            Canvas::new(&plan, &script, pattern.rule.is_hexagonal(), is_numbered, settings)?;

        let last_generation = pattern.generation.saturating_add(plan.last_age());
        let has_room =
            canvas.camera(0).projection().width >= Picture::least_caption_width(last_generation);
        ensure!(
            has_room || !settings.shows_generation || format == ImageFormat::Svg,
            "the picture is too narrow to show the generation; give a larger --cell"
        );
        let run_up = if plan.step == 1 { RUN_UP.min(plan.start) } else { 0 };
        let mut universe = Universe::with_options(pattern, quiet);
        universe.advance(plan.start - run_up)?;
        Ok(Self {
            colours: settings.theme.on(settings.background).for_rule(&pattern.rule),
            labels: script.labels.into_iter().map(LetteredLabel::new).collect(),
            lingers: !plan.is_loop
                && (settings.lingers || settings.is_reversed || pattern.layout.is_artwork),
            glow: Glow::default(),
            next: -(run_up as i128),
            has_shown_a_cell: false,
            settings,
            options,
            plan,
            canvas,
            universe,
        })
    }

    fn outcome(&self) -> Rendered {
        let subject = if matches!(self.settings.framing, Framing::Crop(_)) {
            "the crop"
        } else {
            "the file's own view"
        };
        let missed = self.universe.bounds().filter(|_| !self.has_shown_a_cell);
        let warning = missed.map(|Rect { left, top, width, height }| {
            format!("{subject} holds no cells; they end up in {left},{top},{width}x{height}")
        });
        Rendered { frames: self.plan.frames as u64, warnings: Vec::from_iter(warning) }
    }

    /// Writes the next frame, or as a GIF all of them.
    fn write_next(&mut self, format: ImageFormat, output: &mut dyn Write) -> Result<()> {
        let (palette, mut output) = (Palette::new(&self.colours), BufWriter::new(output));
        match format {
            ImageFormat::Png => self.next_picture()?.write_png(&palette, &mut output, |_| {})?,
            ImageFormat::Svg => {
                let Scene { dots, camera, caption } = self.next_scene()?;
                let labels = self.labels.iter().map(|it| &it.label);
                svg::write(&dots, &camera, caption, labels, &self.colours, &mut output)?;
            }
            ImageFormat::Gif => {
                let &Renderer { frames_per_second, is_reversed, .. } = self.settings;
                let timing = gif::Timing { frames_per_second, is_reversed, lingers: self.lingers };
                let camera = self.canvas.camera(0);
                let pictures = (0..self.plan.frames).map(|_| self.next_picture());
                gif::write(&camera, &palette, pictures, timing, &mut output)?;
            }
        }
        Ok(output.flush()?)
    }

    fn next_picture(&mut self) -> Result<Picture> {
        let Scene { dots, camera, caption } = self.next_scene()?;
        let mut picture = paint(&dots, &camera, true);
        self.labels.iter().for_each(|label| label.paint(&camera, &mut picture));
        caption.into_iter().for_each(|generation| picture.caption(generation));
        Ok(picture)
    }

    /// The next frame that is shown. It plays the run-up first.
    fn next_scene(&mut self) -> Result<Scene> {
        loop {
            let (index, &FramePlan { step, frames, .. }) = (self.next, &self.plan);
            self.next += 1;
            let camera = self.canvas.camera(index);
            let mut raster = Raster::new(camera.projection().viewport());
            self.universe.draw(&mut raster);
            self.has_shown_a_cell |= index >= 0 && !raster.is_blank();
            self.glow = self.glow.followed_by(raster, step);
            let caption = self.settings.shows_generation.then(|| self.universe.generation());
            if self.next < frames {
                self.universe.advance(step)?;
            }
            if index >= 0 {
                self.options.report(self.next as u128, frames as u128);
                let dots = Dots::of(&self.glow, &camera, self.settings.has_trails).with_icons(
                    self.universe.rule(),
                    &self.glow,
                    &camera,
                );
                return Ok(Scene { dots, camera, caption });
            }
        }
    }
}

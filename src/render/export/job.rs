//! Running a pattern through a plan, and writing its frames.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::format::ImageFormat;
use super::plan::{FramePlan, RUN_UP};
use super::renderer::Renderer;
use super::{canvas, gif, svg};
use crate::files::write_atomically;
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Raster};
use crate::render::{Camera, Colours, Dots, Glow, Palette, Picture, paint};
use crate::universe::Universe;
use crate::work::Options;

/// One frame, before it is painted.
pub(super) struct Scene {
    pub dots: Dots,
    pub camera: Camera,
    /// The generation, if it is to be shown.
    pub caption: Option<u128>,
}

impl Scene {
    fn painted(&self) -> Picture {
        let mut picture = paint(&self.dots, &self.camera, true);
        if let Some(generation) = self.caption {
            picture.caption(generation);
        }
        picture
    }
}

pub(super) struct RenderJob<'a> {
    settings: &'a Renderer,
    options: &'a Options,
    plan: FramePlan,
    first_camera: Camera,
    colours: Colours,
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
    ) -> Result<Option<String>> {
        let format = ImageFormat::of(path)?;
        let mut job = Self::plan(settings, pattern, format == ImageFormat::Gif, options)?;
        write_atomically(path, |file| job.write(format, file))?;
        let missed = job.universe.bounds().filter(|_| !job.has_shown_a_cell);
        Ok(missed.filter(|_| settings.crop.is_some()).map(|Rect { left, top, width, height }| {
            format!("the crop holds no cells; they end up in {left},{top},{width}x{height}")
        }))
    }

    pub fn plan(
        settings: &'a Renderer,
        pattern: &Pattern,
        is_film: bool,
        options: &'a Options,
    ) -> Result<Self> {
        let quiet = options.without_progress();
        let plan =
            if is_film { FramePlan::film } else { FramePlan::still }(pattern, settings, &quiet)?;
        let plan =
            settings.crop.map_or(plan, |area| FramePlan { area, travel: Point::default(), ..plan });
        let run_up = if plan.step == 1 { RUN_UP.min(plan.start) } else { 0 };
        let mut universe = Universe::with_options(pattern, quiet);
        universe.advance(plan.start - run_up)?;
        Ok(Self {
            first_camera: canvas::camera_for(plan.area, pattern.rule.is_hexagonal(), settings)?,
            colours: settings.theme.on(settings.background).for_rule(&pattern.rule),
            glow: Glow::default(),
            next: -(run_up as i128),
            has_shown_a_cell: false,
            settings,
            options,
            plan,
            universe,
        })
    }

    pub fn write(&mut self, format: ImageFormat, output: &mut dyn Write) -> Result<()> {
        let last_generation = self.universe.generation().saturating_add(self.plan.length());
        let has_room =
            self.first_camera.projection().width >= Picture::least_caption_width(last_generation);
        ensure!(
            has_room || !self.settings.shows_generation || format == ImageFormat::Svg,
            "the picture is too narrow to show the generation; give a larger --cell"
        );
        let (palette, mut output) = (Palette::new(&self.colours), BufWriter::new(output));
        match format {
            ImageFormat::Png => {
                self.next_scene()?.painted().write_png(&palette, &mut output, |_| {})?
            }
            ImageFormat::Svg => svg::write(&self.next_scene()?, &self.colours, &mut output)?,
            ImageFormat::Gif => {
                let (camera, rate) = (self.first_camera, self.settings.frames_per_second);
                let pictures = (0..self.plan.frames).map(|_| Ok(self.next_scene()?.painted()));
                gif::write(&camera, &palette, pictures, rate, &mut output)?;
            }
        }
        Ok(output.flush()?)
    }

    /// The next frame that is shown. It plays the run-up first.
    fn next_scene(&mut self) -> Result<Scene> {
        loop {
            let (index, plan) = (self.next, self.plan);
            self.next += 1;
            let camera = canvas::moved(self.first_camera, plan.travel, index, plan.frames);
            let mut raster = Raster::new(camera.projection().viewport());
            self.universe.draw(&mut raster);
            self.has_shown_a_cell |= index >= 0 && !raster.is_blank();
            self.glow = self.glow.followed_by(raster, plan.step);
            let caption = self.settings.shows_generation.then(|| self.universe.generation());
            if self.next < plan.frames {
                self.universe.advance(plan.step)?;
            }
            if index >= 0 {
                self.options.report(self.next as u128, plan.frames as u128);
                let dots = Dots::of(&self.glow, &camera, self.settings.has_trails);
                return Ok(Scene { dots, camera, caption });
            }
        }
    }
}

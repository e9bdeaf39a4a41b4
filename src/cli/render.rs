//! `lifelab render`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::destination::check_is_not_input;
use super::engine_options::EngineOptions;
use super::interrupt::prepare_to_write;
use super::output;
use super::pattern_argument::PatternArgument;
use super::pattern_options::PatternOptions;
use super::progress::ProgressDisplay;
use crate::count::{parse_count, parse_interval, parse_size};
use crate::files::Usage;
use crate::geometry::{Point, Rect};
use crate::render::{FrameNames, ImageFormat, Renderer, THEMES, Theme};
use crate::text::counted;

/// Draw a pattern as a PNG, an SVG or a looping GIF
///
/// By default the GIF of an oscillator, a spaceship or a gun is one seamless period.
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab render pulsar -o pulsar.gif
  lifelab render acorn -g 5206 -o ash.png --theme ember
  lifelab render r-pentomino -g 1200 --step 2 --fps 30 --cell 4 -o life.gif
  lifelab render text:Ada --reverse --follow -o ada.gif
  lifelab render acorn -g 600 --follow -o frame%04d.png")]
pub(super) struct RenderCommand {
    #[command(flatten)]
    pattern: PatternArgument,
    /// A name ending in .png, .svg or .gif; frame%04d.png gives a file for each frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations a GIF shows, or how many pass before a PNG or an SVG is taken
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    gens: Option<u128>,
    /// Generations from one frame to the next [default: 1, or more to stay within 600 frames]
    #[arg(long, value_name = "N", value_parser = parse_interval::<u128>)]
    step: Option<u128>,
    /// Frames a second [default: 15]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=100))]
    fps: Option<u16>,
    /// The side of a cell in pixels [default: what fits]
    #[arg(long, alias = "cell-size", value_name = "PIXELS", value_parser = value_parser!(u16).range(1..=256))]
    cell: Option<u16>,
    /// The largest picture wanted, in pixels [default: 960x720]
    #[arg(long, value_name = "WxH", conflicts_with = "cell", value_parser = parse_size)]
    fit: Option<(i128, i128)>,
    /// aurora, ember, moss, orchid or ink
    #[arg(long, value_name = "NAME", default_value = THEMES[0].name, value_parser = Theme::named)]
    theme: &'static Theme,
    /// Show only these cells, as 10,-5,80x40
    #[arg(long, value_name = "X,Y,WxH", allow_hyphen_values = true, value_parser = parse_area)]
    crop: Option<Rect>,
    /// Pan and zoom to keep up with the pattern
    #[arg(long, conflicts_with = "crop")]
    follow: bool,
    /// Run the frames backwards
    #[arg(long)]
    reverse: bool,
    /// Write the generation in a corner
    #[arg(long)]
    show_generation: bool,
    /// Draw on white
    #[arg(long)]
    light: bool,
    /// Leave no trail where cells have died
    #[arg(long)]
    no_trails: bool,
    #[command(flatten)]
    pattern_options: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

fn parse_area(text: &str) -> Result<Rect, String> {
    let expected = || "expected the top left cell and a size, such as 10,-5,80x40".to_owned();
    let [x, y, size] = text.splitn(3, ',').collect::<Vec<_>>()[..] else { return Err(expected()) };
    let corner = x.trim().parse().ok().zip(y.trim().parse().ok()).map(Point::from);
    let (corner, (width, height)) =
        (corner.filter(|it| it.is_within_limit()).ok_or_else(expected)?, parse_size(size)?);
    Ok(Rect::new(corner, width, height))
}

impl RenderCommand {
    pub fn execute(self) -> Result<()> {
        let kind = ImageFormat::of(&self.output).map_err(|error| Usage(error.to_string()))?;
        let names = FrameNames::of(&self.output);
        if kind == ImageFormat::Gif && names.is_some() {
            return Err(Usage(FrameNames::NOT_FOR_GIFS.into()).into());
        }
        prepare_to_write(&names.as_ref().map_or(self.output.clone(), |names| names.path(0)))?;
        let is_gif = kind == ImageFormat::Gif;
        let is_film = is_gif || names.is_some();
        for (name, is_idle, need) in [
            ("--fps", self.fps.is_some() && !is_gif, "a GIF"),
            ("--step", self.step.is_some() && !is_film, "a film"),
            ("--follow", self.follow && !is_film, "a film"),
            ("--reverse", self.reverse && !is_film, "a film"),
        ] {
            if is_idle {
                output::warn(format_args!("{name} does nothing here: it is for {need}"));
            }
        }
        let options = self.engine.options();
        let pattern = self.pattern_options.load(self.pattern.get()?, &options)?;
        for path in names.map_or(vec![self.output.clone()], |names| names.existing()) {
            check_is_not_input(&path, &pattern)?;
        }
        let pattern = pattern.reading.pattern;
        let progress = ProgressDisplay::start();
        let options = progress.showing(&options, |done| counted(done, "frame"));
        let rendered = self.renderer().save(&pattern, &self.output, &options).map_err(|it| it.0)?;
        drop(progress);
        rendered.warnings.into_iter().for_each(output::warn);
        Ok(())
    }

    fn renderer(&self) -> Renderer {
        let mut renderer = Renderer::new()
            .theme(self.theme)
            .light(self.light)
            .trails(!self.no_trails)
            .reverse(self.reverse)
            .follow(self.follow)
            .show_generation(self.show_generation);
        if let Some(generations) = self.gens {
            renderer = renderer.generations(generations);
        }
        if let Some(step) = self.step {
            renderer = renderer.step(step);
        }
        if let Some(rate) = self.fps {
            renderer = renderer.frames_per_second(rate);
        }
        if let Some(pixels) = self.cell {
            renderer = renderer.cell_size(pixels);
        }
        if let Some(area) = self.crop {
            renderer = renderer.crop(area);
        }
        if let Some((width, height)) = self.fit {
            renderer = renderer.fit(width as usize, height as usize);
        }
        renderer
    }
}

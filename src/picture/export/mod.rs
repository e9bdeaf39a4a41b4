//! Pictures of patterns: a PNG or an SVG of one generation, or a looping GIF of many.

mod canvas;
mod shot;
mod svg;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail};

use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Raster};
use crate::picture::{Camera, Colours, Dots, Glow, Paint, Palette, Picture, paint};
use crate::store::{shown, write_atomically};
use crate::universe::{Options, Universe};

use shot::Shot;

/// Frames played before the first one shown, so that it already has its colours.
const RUN_UP: u128 = 24;

#[derive(Clone, Debug)]
pub(crate) struct ExportSettings {
    /// For a GIF, how many generations it shows. For a still, how many pass before it is taken.
    pub generations: Option<u128>,
    /// Generations from one frame to the next.
    pub step: Option<u128>,
    /// Pixels a cell.
    pub cell: Option<u16>,
    /// The largest picture wanted, when `cell` is not given.
    pub fit: (usize, usize),
    pub frames_per_second: u16,
    pub colours: Colours,
    pub has_trails: bool,
    /// The cells to show, where otherwise that is all of them.
    pub crop: Option<Rect>,
    pub shows_generation: bool,
    pub options: Options,
}

impl ExportSettings {
    pub const DEFAULT_FIT: (usize, usize) = (960, 720);
    pub const DEFAULT_FRAME_RATE: u16 = 15;

    pub fn new(colours: Colours, options: Options) -> Self {
        let (fit, frames_per_second) = (Self::DEFAULT_FIT, Self::DEFAULT_FRAME_RATE);
        Self {
            generations: None,
            step: None,
            cell: None,
            fit,
            frames_per_second,
            colours,
            has_trails: true,
            crop: None,
            shows_generation: false,
            options,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageKind {
    Png,
    Svg,
    Gif,
}

impl ImageKind {
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("gif") => Ok(Self::Gif),
            _ => bail!("the name {} must end in .png, .svg or .gif", shown(path)),
        }
    }
}

/// `report` hears the share of the frames that is done.
pub(crate) fn render(
    pattern: &Pattern,
    path: &Path,
    settings: &ExportSettings,
    report: &mut dyn FnMut(f64),
) -> Result<()> {
    let kind = ImageKind::of(path)?;
    let shot = match kind {
        ImageKind::Png | ImageKind::Svg => Shot::still(pattern, settings)?,
        ImageKind::Gif => Shot::film(pattern, settings)?,
    };
    let shot = settings.crop.map_or(shot, |area| Shot { area, travel: Point::default(), ..shot });
    let first_camera = canvas::camera_for(shot.area, pattern.rule.is_hexagonal(), settings)?;
    let mut universe = Universe::with_options(pattern, settings.options.clone());
    let run_up = if shot.step == 1 { RUN_UP.min(shot.start) } else { 0 };
    universe.advance(shot.start - run_up)?;
    let mut glow = Glow::default();
    let mut frame = |index: i128| {
        if index > -(run_up as i128) {
            universe.advance(shot.step)?;
        }
        let camera = canvas::moved(first_camera, shot.travel, index, shot.frames);
        let mut raster = Raster::new(camera.projection().viewport());
        universe.draw(&mut raster);
        glow = glow.followed_by(raster, shot.step);
        report(index.max(0) as f64 / shot.frames as f64);
        let caption = settings.shows_generation.then(|| universe.generation());
        anyhow::Ok((Dots::of(&glow, &camera, settings.has_trails), camera, caption))
    };
    (-(run_up as i128)..0).try_for_each(|index| frame(index).map(drop))?;
    let (mut frames, colours) =
        ((0..shot.frames).map(frame), settings.colours.for_rule(&pattern.rule));
    let (palette, painted) =
        (Palette::new(&colours), |(dots, camera, caption): (Dots, Camera, Option<u128>)| {
            let mut picture = paint(&dots, &camera, true);
            caption.into_iter().for_each(|generation| picture.caption(generation));
            picture
        });
    write_atomically(path, |file| {
        let mut output = BufWriter::new(file);
        match kind {
            ImageKind::Png => frames
                .try_for_each(|it| Ok(painted(it?).write_png(&palette, &mut output, |_| {})?)),
            ImageKind::Svg => frames.try_for_each(|it| {
                let (dots, camera, caption) = it?;
                Ok(svg::write(&dots, &camera, &colours, caption, &mut output)?)
            }),
            ImageKind::Gif => {
                let pictures = frames.map(|it| it.map(painted));
                write_gif(
                    &first_camera,
                    &palette,
                    pictures,
                    settings.frames_per_second,
                    &mut output,
                )
            }
        }?;
        Ok(output.flush()?)
    })
}

fn write_gif(
    camera: &Camera,
    palette: &Palette,
    frames: impl Iterator<Item = Result<Picture>>,
    rate: u16,
    output: impl Write,
) -> Result<()> {
    const UNCHANGED: u8 = Paint::COUNT as u8;
    let colours = [palette.bytes(), vec![0; 3]].concat();
    let mut encoder = gif::Encoder::new(output, camera.columns, camera.rows, &colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut previous: Vec<u8> = Vec::new();
    for picture in frames {
        let pixels = picture?.pixels;
        // Leaving the unchanged pixels transparent makes the file several times smaller.
        let mut changes = pixels.clone();
        changes
            .iter_mut()
            .zip(&previous)
            .filter(|(now, was)| *now == *was)
            .for_each(|(now, _)| *now = UNCHANGED);
        let mut frame =
            gif::Frame::from_indexed_pixels(camera.columns, camera.rows, changes, Some(UNCHANGED));
        // Delays are in hundredths of a second, and viewers slow down anything under two.
        frame.delay = ((100 + rate / 2) / rate).max(2);
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        previous = pixels;
    }
    encoder.into_inner()?;
    Ok(())
}

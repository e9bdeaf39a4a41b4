//! Pictures of patterns: a PNG or an SVG of one generation, or a looping GIF of many.

mod canvas;
mod gif;
mod settings;
mod shot;
mod svg;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Raster};
use crate::picture::{Camera, Dots, Glow, Palette, Picture, paint};
use crate::store::{shown, write_atomically};
use crate::universe::Universe;

pub(crate) use settings::ExportSettings;
use shot::{RUN_UP, Shot};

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

/// `report` hears the share of the frames that is done. If a crop shows no cell in any frame, this
/// returns where the cells are in the last.
pub(crate) fn render(
    pattern: &Pattern,
    path: &Path,
    settings: &ExportSettings,
    report: &mut dyn FnMut(f64),
) -> Result<Option<Rect>> {
    let kind = ImageKind::of(path)?;
    let shot = match kind {
        ImageKind::Png | ImageKind::Svg => Shot::still(pattern, settings)?,
        ImageKind::Gif => Shot::film(pattern, settings)?,
    };
    let shot = settings.crop.map_or(shot, |area| Shot { area, travel: Point::default(), ..shot });
    let first_camera = canvas::camera_for(shot.area, pattern.rule.is_hexagonal(), settings)?;
    let last_generation = pattern.generation.saturating_add(shot.end());
    ensure!(
        !settings.shows_generation
            || kind == ImageKind::Svg
            || first_camera.projection().width >= Picture::least_caption_width(last_generation),
        "the picture is too narrow to show the generation; give a larger --cell"
    );
    let mut universe = Universe::with_options(pattern, settings.options.clone());
    let run_up = if shot.step == 1 { RUN_UP.min(shot.start) } else { 0 };
    universe.advance(shot.start - run_up)?;
    let (mut glow, mut is_blank) = (Glow::default(), true);
    let mut frame = |index: i128| {
        if index > -(run_up as i128) {
            universe.advance(shot.step)?;
        }
        let camera = canvas::moved(first_camera, shot.travel, index, shot.frames);
        let mut raster = Raster::new(camera.projection().viewport());
        universe.draw(&mut raster);
        is_blank &= index < 0 || raster.is_blank();
        glow = glow.followed_by(raster, shot.step);
        report(index.max(0) as f64 / shot.frames as f64);
        let caption = settings.shows_generation.then(|| universe.generation());
        anyhow::Ok((Dots::of(&glow, &camera, settings.has_trails), camera, caption))
    };
    (-(run_up as i128)..0).try_for_each(|index| frame(index).map(drop))?;
    let (mut frames, colours) =
        ((0..shot.frames).map(frame), settings.colours.for_rule(&pattern.rule));
    let palette = Palette::new(&colours);
    let painted = |(dots, camera, caption): (Dots, Camera, Option<u128>)| {
        let mut picture = paint(&dots, &camera, true);
        if let Some(generation) = caption {
            picture.caption(generation);
        }
        picture
    };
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
                gif::write(
                    &first_camera,
                    &palette,
                    pictures,
                    settings.frames_per_second,
                    &mut output,
                )
            }
        }?;
        anyhow::Ok(output.flush()?)
    })?;
    Ok(if is_blank && settings.crop.is_some() { universe.bounds() } else { None })
}

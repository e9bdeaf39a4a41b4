//! The size of an exported picture, and the camera for each of its frames.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::plan::FramePlan;
use super::renderer::{Framing, Renderer};
use crate::geometry::{Point, Rect};
use crate::pattern::Script;
use crate::render::projection::laid_out;
use crate::render::{Camera, Surface, Zoom};

const MAX_SIDE: usize = 8192;
const LARGEST_DEFAULT_CELL: f64 = 24.0;
const MARGIN: i128 = 3;
/// A camera that follows starts to move this many frames before it has to, so that it moves smoothly.
const EASING_FRAMES: usize = 20;

pub(super) struct Canvas {
    first: Camera,
    movement: Movement,
}

enum Movement {
    /// The camera goes this far over so many frames. It moves by pixels, so that a spaceship glides.
    Steady { travel: Point, frames: i128 },
    /// The camera shows these areas, one for each frame, and zooms unless the size of a cell was
    /// chosen.
    Following { areas: Vec<Rect>, zooms: bool },
}

impl Canvas {
    /// With `has_even_sides`, the picture suits video encoders.
    pub fn new(
        plan: &FramePlan,
        script: &Script,
        is_hexagonal: bool,
        has_even_sides: bool,
        settings: &Renderer,
    ) -> Result<Self> {
        let labelled = script.labels.iter().map(|label| Rect::square(label.cell, 1));
        let whole = with_margin(labelled.fold(plan.area(), Rect::union));
        let steady = |travel| Movement::Steady { travel, frames: plan.frames };
        let (area, movement) = match (settings.framing, script.centre) {
            (Framing::Crop(area), _) => {
                (area.within_limit().context("the crop has no area")?, steady(Point::default()))
            }
            (Framing::Follow, _) if !plan.is_loop && plan.frames > 1 => {
                let areas = nearby_unions(&plan.subjects);
                let largest = |side: fn(&Rect) -> i128| areas.iter().map(side).max().unwrap_or(1);
                let area =
                    Rect::new(Point::default(), largest(|it| it.width), largest(|it| it.height));
                (area, Movement::Following { areas, zooms: settings.cell.is_none() })
            }
            (Framing::AsScripted, Some(centre)) => {
                (scripted_view(centre, script, whole, settings), steady(plan.travel))
            }
            _ => (whole, steady(plan.travel)),
        };
        let own_zoom = script.pixels_a_cell.filter(|_| settings.framing == Framing::AsScripted);
        let mut first =
            camera_for(area, is_hexagonal, own_zoom.unwrap_or(LARGEST_DEFAULT_CELL), settings)?;
        if has_even_sides {
            (first.columns, first.rows) =
                (first.columns.next_multiple_of(2), first.rows.next_multiple_of(2));
        }
        Ok(Self { first, movement })
    }

    /// The camera for a frame. Those of the run-up have indices below 0.
    pub fn camera(&self, index: i128) -> Camera {
        let mut camera = self.first;
        match &self.movement {
            Movement::Steady { travel, frames } => {
                let share = |cells: i128| (cells * index) as f64 / *frames as f64;
                camera.pan_by_cells((share(travel.x), share(travel.y)));
            }
            Movement::Following { areas, zooms } => {
                // Each of these holds this frame's subject, so their mean does too.
                let near = &areas[frames_near(index.max(0) as usize, areas.len())];
                let corner = near[0].corner();
                let mean = |of: &dyn Fn(&Rect) -> i128| {
                    near.iter().map(|it| of(it) as f64).sum::<f64>() / near.len() as f64
                };
                let (width, height) = (mean(&|it| it.width), mean(&|it| it.height));
                if *zooms {
                    let size = (f64::from(camera.columns), f64::from(camera.rows));
                    let cell = cell_that_fits((width, height), size, camera.has_hexagonal_rule);
                    camera.zoom = Zoom(1.0 / cell.min(LARGEST_DEFAULT_CELL));
                }
                camera.centre_on_area(Rect::square(corner, 1));
                let (left, top) = (mean(&|it| it.left - corner.x), mean(&|it| it.top - corner.y));
                camera.pan_by_cells((left + (width - 1.0) / 2.0, top + (height - 1.0) / 2.0));
            }
        }
        camera
    }
}

fn with_margin(subject: Rect) -> Rect {
    subject.grown(MARGIN.max(subject.width.max(subject.height) / 40))
}

/// There are fewer near the start, so that a film opens close to its subject.
fn frames_near(index: usize, count: usize) -> Range<usize> {
    let reach = (index / 2).min(EASING_FRAMES);
    index - reach..count.min(index + reach + 1)
}

/// For each frame, the box around the subjects of all the frames that it is near.
fn nearby_unions(subjects: &[Rect]) -> Vec<Rect> {
    let mut unions = subjects.to_vec();
    for (index, &subject) in subjects.iter().enumerate() {
        unions[frames_near(index, subjects.len())]
            .iter_mut()
            .for_each(|it| *it = it.union(subject));
    }
    unions.into_iter().map(with_margin).collect()
}

/// What a window of the picture's size shows at the script's zoom. With no zoom, it holds the `whole`.
fn scripted_view(centre: Point, script: &Script, whole: Rect, settings: &Renderer) -> Rect {
    let Some(pixels) = script.pixels_a_cell else {
        return whole.union(Rect::spanning(
            centre + centre - whole.corner(),
            centre + centre - whole.last(),
        ));
    };
    let cells = |length: usize| ((length as f64 / pixels) as i128).max(1);
    let (width, height) = (cells(settings.fit.0), cells(settings.fit.1));
    Rect::new(centre.offset(-width / 2, -height / 2), width, height)
}

/// The width and height of an area of cells, once a hexagonal grid has slid its rows.
fn laid_out_size((width, height): (f64, f64), is_hexagonal: bool) -> (f64, f64) {
    let (slide, height) = laid_out((0.0, height), is_hexagonal);
    (width - slide, height)
}

/// The side in pixels of the largest cell at which an area fits in a picture.
fn cell_that_fits(cells: (f64, f64), (most_x, most_y): (f64, f64), is_hexagonal: bool) -> f64 {
    let (width, height) = laid_out_size(cells, is_hexagonal);
    (most_x / width).min(most_y / height)
}

/// A camera whose picture is `area` and no more, with cells of at most `largest_cell` unless a size
/// was chosen.
fn camera_for(
    area: Rect,
    has_hexagonal_rule: bool,
    largest_cell: f64,
    settings: &Renderer,
) -> Result<Camera> {
    let (most_x, most_y) =
        if settings.cell.is_some() { (MAX_SIDE, MAX_SIDE) } else { settings.fit };
    ensure!(most_x.max(most_y) <= MAX_SIDE, "a picture may be {MAX_SIDE} pixels on a side");
    let cells = (area.width as f64, area.height as f64);
    let largest = cell_that_fits(cells, (most_x as f64, most_y as f64), has_hexagonal_rule);
    let fitting = if largest >= 1.0 { largest.floor().min(largest_cell) } else { largest };
    let cell = settings.cell.map_or(fitting, f64::from);
    ensure!(
        cell <= largest,
        "at {cell} pixels a cell the picture would pass {MAX_SIDE} on a side; leave out --cell to fit it"
    );
    let (width, height) = laid_out_size(cells, has_hexagonal_rule);
    let pixels = |cells: f64| (cells * cell).round().max(1.0) as u16;
    let camera = Camera::new(pixels(width), pixels(height), Surface::FILE);
    let mut camera = Camera { zoom: Zoom(1.0 / cell), has_hexagonal_rule, ..camera };
    camera.centre_on_area(area);
    Ok(camera)
}

//! Turning dots into pixels.

use anyhow::{Result, ensure};

use super::ExportSettings;
use crate::geometry::{Point, Rect};
use crate::pattern::Viewport;
use crate::picture::{Colours, Glow, SHADES, Shade};

const MAX_SIDE: usize = 8192;
const LARGEST_DEFAULT_CELL: usize = 24;
const MARGIN: i128 = 3;

// The palette: the background, the grid's dots, the trails, the live cells, and a spare.
const GRID_DOT: u8 = 1;
const FIRST_TRAIL: u8 = 2;
const FIRST_LIVE: u8 = FIRST_TRAIL + SHADES;
pub(super) const UNCHANGED: u8 = FIRST_LIVE + SHADES;

pub(super) struct Canvas {
    pub width: u16,
    pub height: u16,
    view: Viewport,
    /// The side of a dot in pixels.
    dot: usize,
    colours: Colours,
}

impl Canvas {
    pub fn new(subject: Rect, settings: &ExportSettings) -> Result<Self> {
        let area = subject.grown(MARGIN.max(subject.width.max(subject.height) / 40));
        let (most_x, most_y) =
            if settings.cell.is_some() { (MAX_SIDE, MAX_SIDE) } else { settings.fit };
        ensure!(most_x.max(most_y) <= MAX_SIDE, "a picture may be {MAX_SIDE} pixels on a side");
        let scale = Viewport::fitting(area, most_x, most_y).scale;
        let first = Viewport::new(area.corner(), scale, 0, 0);
        let last = first.dot_of(area.last());
        let view = Viewport::new(area.corner(), scale, last.x as usize + 1, last.y as usize + 1);
        let largest = (most_x / view.width).min(most_y / view.height).max(1);
        let dot = settings.cell.map_or(largest.min(LARGEST_DEFAULT_CELL), usize::from);
        ensure!(
            settings.cell.is_none() || (scale == 0 && dot <= largest),
            "at {dot} pixels a cell the picture would pass {MAX_SIDE} on a side; leave out --cell to fit it"
        );
        let (width, height) = ((view.width * dot) as u16, (view.height * dot) as u16);
        Ok(Self { width, height, view, dot, colours: settings.colours })
    }

    /// The dots for one of `frames`, and how many pixels into the first dot the picture starts.
    /// The camera moves by pixels, so that a spaceship glides.
    pub fn view(&self, travel: Point, index: i128, frames: i128) -> (Viewport, (usize, usize)) {
        let Viewport { scale, width, height, .. } = self.view;
        let dot = self.dot as i128;
        let pixels = |cells: i128| (cells * dot * index).div_euclid(frames) >> scale;
        let (x, y) = (pixels(travel.x), pixels(travel.y));
        let first = self.view.cell_of(Point::new(x.div_euclid(dot), y.div_euclid(dot)));
        (
            Viewport::new(first, scale, width + 1, height + 1),
            (x.rem_euclid(dot) as usize, y.rem_euclid(dot) as usize),
        )
    }

    pub fn palette(&self) -> Vec<u8> {
        let shades =
            (0..SHADES).map(Shade::Trail).chain((0..SHADES).map(Shade::Live)).chain([Shade::Empty]);
        let fixed = [self.colours.background, self.colours.faded(0.13)];
        fixed
            .into_iter()
            .chain(shades.map(|shade| self.colours.of(shade)))
            .flat_map(|colour| colour.0)
            .collect()
    }

    pub fn paint(&self, glow: &Glow, (left, top): (usize, usize)) -> Vec<u8> {
        let (shades, dot) = (glow.shaded(|shade| shade), self.dot);
        let gap = if dot >= 4 { dot.div_ceil(12) } else { 0 };
        let (side, rounding) = (dot - gap, dot / 8);
        let mark = (side - gap) / 2..(side + gap) / 2;
        let pixel = |x: usize, y: usize| {
            let (u, v) = (x % dot, y % dot);
            let from_corner = |u: usize| u.min(side - 1 - u);
            let is_inside = u < side && v < side && from_corner(u) + from_corner(v) >= rounding;
            match shades[y / dot * glow.raster.view.width + x / dot] {
                Shade::Live(level) if is_inside => FIRST_LIVE + level,
                Shade::Trail(level) if is_inside => FIRST_TRAIL + level,
                Shade::Empty if dot >= 8 && mark.contains(&u) && mark.contains(&v) => GRID_DOT,
                _ => 0,
            }
        };
        let columns = left..left + usize::from(self.width);
        (top..top + usize::from(self.height))
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
            .map(|(x, y)| pixel(x, y))
            .collect()
    }
}

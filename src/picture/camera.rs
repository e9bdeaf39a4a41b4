//! Which cells the board's characters stand for.

use std::fmt;

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::pattern::Viewport;

/// How dots are drawn with characters. A character is twice as tall as wide, so all are square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyphs {
    /// A dot is this many rows tall, and twice as many columns wide.
    Boxes(u16),
    HalfBlocks,
    Braille,
}

/// Larger is further out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zoom(u32);

impl Zoom {
    /// The closest that fitting goes.
    pub const LARGE: Self = Self(1);
    /// Two columns a cell: the furthest at which a click is exact.
    pub const EXACT: Self = Self(2);
    pub const HALF_BLOCKS: Self = Self(3);
    const BRAILLE: Self = Self(4);
    /// Shows the whole plane in a small window, and cannot overflow in the largest.
    const FURTHEST: Self = Self(Self::BRAILLE.0 + COORDINATE_LIMIT.ilog2() - 5);

    pub fn closer(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub fn further(self) -> Self {
        Self(self.0 + 1).min(Self::FURTHEST)
    }

    /// A dot is `2^scale` cells wide.
    pub fn scale(self) -> u32 {
        self.0.saturating_sub(Self::BRAILLE.0)
    }

    pub fn glyphs(self) -> Glyphs {
        match self.0 {
            0..=2 => Glyphs::Boxes(3 - self.0 as u16),
            3 => Glyphs::HalfBlocks,
            _ => Glyphs::Braille,
        }
    }

    /// The dot at this column and row.
    fn dot_at(self, column: i128, row: i128) -> Point {
        match self.glyphs() {
            Glyphs::Boxes(size) => {
                Point::new(column.div_euclid(2 * i128::from(size)), row.div_euclid(size.into()))
            }
            Glyphs::HalfBlocks => Point::new(column, 2 * row),
            Glyphs::Braille => Point::new(2 * column, 4 * row),
        }
    }
}

/// Columns to cells.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.glyphs(), self.scale() + 1) {
            (Glyphs::Boxes(size), _) => write!(f, "{}:1", 2 * size),
            (Glyphs::HalfBlocks, _) => write!(f, "1:1"),
            (Glyphs::Braille, power @ ..=13) => write!(f, "1:{}", 1 << power),
            (Glyphs::Braille, power) => write!(f, "1:2^{power}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Camera {
    pub centre: Point,
    pub zoom: Zoom,
    pub columns: u16,
    pub rows: u16,
}

impl Camera {
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { centre: Point::default(), zoom: Zoom::EXACT, columns, rows }
    }

    /// The dots that are wholly in view. Past 2^125 cells there is nothing more to see.
    fn dots(&self) -> Point {
        let Point { x, y } = self.zoom.dot_at(self.columns.into(), self.rows.into());
        let most = 1 << (125 - self.zoom.scale());
        Point::new(x.clamp(1, most), y.clamp(1, most))
    }

    pub fn viewport(&self) -> Viewport {
        let (dots, scale) = (self.dots(), self.zoom.scale());
        let first = self.centre.offset(-((dots.x / 2) << scale), -((dots.y / 2) << scale));
        Viewport::new(first, scale, dots.x as usize, dots.y as usize)
    }

    pub fn area(&self) -> Rect {
        self.viewport().area()
    }

    /// The cell at a place on the board, which may be off it.
    pub fn cell_at(&self, column: i32, row: i32) -> Point {
        let (dot, dots) = (self.zoom.dot_at(column.into(), row.into()), self.dots());
        self.viewport()
            .cell_of(Point::new(dot.x.clamp(-8, dots.x + 8), dot.y.clamp(-8, dots.y + 8)))
            .clamped()
    }

    /// The column and row where a cell's dot starts, if it is in view.
    pub fn place_of(&self, cell: Point) -> Option<(u16, u16)> {
        let view = self.viewport();
        let dot = view.dot_of(cell);
        view.index_of(dot)?;
        let (x, y) = (dot.x as u32, dot.y as u32);
        let (column, row) = match self.zoom.glyphs() {
            Glyphs::Boxes(size) => (x * 2 * u32::from(size), y * u32::from(size)),
            Glyphs::HalfBlocks => (x, y / 2),
            Glyphs::Braille => (x / 2, y / 4),
        };
        Some((column as u16, row as u16))
    }

    /// Further out, a label would be larger than a crowd of objects.
    pub fn can_label(&self) -> bool {
        self.zoom.scale() <= 2
    }

    pub fn pan(&mut self, by: Point) {
        self.centre = (self.centre + by).clamped();
    }

    /// Changes the zoom, and keeps `anchor` at the same place on the screen.
    pub fn zoom_about(&mut self, zoom: Zoom, anchor: Point) {
        let place = self.place_of(anchor);
        (self.zoom, self.centre) = (zoom, anchor);
        if let Some((column, row)) = place {
            self.pan(anchor - self.cell_at(column.into(), row.into()));
        }
    }

    /// Pans no further than it takes to bring `area` in view, `margin` dots from the edge.
    pub fn reveal(&mut self, area: Rect, margin: i128) {
        let (view, margin) = (self.area(), margin << self.zoom.scale());
        let shift = |start: i128, length: i128, view_start: i128, view_length: i128| {
            let margin = margin.min((view_length - length) / 2).max(0);
            (start - margin - view_start).min(0)
                + (start + length + margin - view_start - view_length).max(0)
        };
        let by = Point::new(
            shift(area.left, area.width, view.left, view.width),
            shift(area.top, area.height, view.top, view.height),
        );
        // The view moves in whole dots, so round away from zero.
        let spare = (1 << self.zoom.scale()) - 1;
        self.pan(by.offset(by.x.signum() * spare, by.y.signum() * spare));
    }

    /// Centred on `area`, and as close as shows all of it, but no closer than `closest`.
    pub fn fitted(mut self, area: Rect, closest: Zoom) -> Self {
        (self.centre, self.zoom) = (area.centre().clamped(), closest);
        while !self.area().encloses(area) && self.zoom < Zoom::FURTHEST {
            self.zoom = self.zoom.further();
        }
        self
    }

    /// Keeps `area` in view with as little movement as it can.
    pub fn track(&mut self, area: Rect, closest: Zoom) {
        // A fringe may spill over, since the next zoom out shows everything at half the size.
        let fringe = |length: i128| if length > 32 { length / 8 } else { 0 };
        let (dx, dy) = (fringe(area.width), fringe(area.height));
        let area =
            Rect::new(area.corner().offset(dx, dy), area.width - 2 * dx, area.height - 2 * dy);
        let roomy = Rect::new(
            area.corner().offset(-area.width, -area.height),
            3 * area.width,
            3 * area.height,
        );
        let (needed, ample) = (self.fitted(area, closest), self.fitted(roomy.grown(4), closest));
        // Zooming in waits for room to spare, or a pulsing pattern would pump the view.
        if needed.zoom > self.zoom {
            *self = needed;
        } else if ample.zoom < self.zoom {
            *self = ample;
        } else {
            self.reveal(area, (self.dots().y / 6).max((dx.max(dy) >> self.zoom.scale()) + 1));
        }
    }
}

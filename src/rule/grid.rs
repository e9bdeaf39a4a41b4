//! Bounded grids, in Golly's notation: the `T30,20` of `B3/S23:T30,20`.
//!
//! Each kind of grid is one mapping, [`Grid::resolve`], from a cell outside to the cell inside
//! that it stands for.

use std::fmt;

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};

const MAX_SIDE: i128 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    surface: Topology,
    /// 0 is endless.
    width: i128,
    height: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Topology {
    Plane,
    /// `shift.x` is added on crossing the bottom edge, and `shift.y` on crossing the right one.
    Torus {
        shift: Point,
    },
    /// The twist reverses x (across the top and bottom edges) or y (across the sides).
    Klein {
        reverses_x: bool,
        shifted: bool,
    },
    Cross,
    Sphere,
}

/// One side as written: `30`, `30*`, `30+5` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: i128,
    twisted: bool,
    shift: i128,
}

impl Side {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const SHAPE: &str = "expected a grid such as :T30,20 or :P100,100";
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (length, twisted) =
            length.strip_suffix('*').map_or((length, false), |rest| (rest, true));
        let length = if length.is_empty() { 0 } else { length.parse().map_err(|_| SHAPE)? };
        let shift = if shift.is_empty() { 0 } else { shift.parse::<i64>().map_err(|_| SHAPE)? };
        Ok(Self { length, twisted, shift: shift.into() })
    }
}

impl Grid {
    /// A torus, or a box with dead surroundings.
    pub fn plain(wraps: bool, width: i128, height: i128) -> Result<Self, &'static str> {
        if width.max(height) > MAX_SIDE {
            return Err("a grid's sides stop at 2,000,000,000");
        }
        let surface =
            if wraps { Topology::Torus { shift: Point::default() } } else { Topology::Plane };
        Ok(Self { surface, width, height })
    }

    /// Reads what follows the colon. A grid that is endless both ways is no grid. As in
    /// Golly, a missing width is 0, and a missing height is the same as the width.
    pub(super) fn parse(suffix: &str) -> Result<Option<Self>, &'static str> {
        let mut characters = suffix.chars();
        let kind = characters.next().map(|kind| kind.to_ascii_uppercase());
        let sides = characters.as_str();
        if sides.is_empty() && kind.is_none_or(|kind| "PTKCS".contains(kind)) {
            return Ok(None);
        }
        let sides = sides.strip_suffix(',').unwrap_or(sides);
        let (x, y) = match sides.split_once(',') {
            Some((x, y)) => (Side::parse(x)?, Side::parse(y)?),
            None => Side::parse(sides).map(|x| (x, Side { twisted: false, shift: 0, ..x }))?,
        };
        let plane = Self::plain(false, x.length, y.length)?;
        let (endless, shifted) = (x.length == 0 || y.length == 0, x.shift != 0 || y.shift != 0);
        let surface = match kind {
            _ if (x.twisted || y.twisted) && kind != Some('K') => {
                return Err("only :K has a twist (*)");
            }
            _ if x.shift != 0 && y.shift != 0 => return Err("only one side of a grid may shift"),
            Some('T') if shifted && endless => return Err("an endless grid cannot shift"),
            Some('K' | 'C' | 'S') if endless => return Err("only :P and :T may be endless (0)"),
            Some('P' | 'C' | 'S') if shifted => return Err("only :T and :K may shift"),
            Some('S') if x.length != y.length => return Err("a sphere's sides must be equal"),
            Some('K') if x.twisted && y.twisted => return Err("a Klein bottle has one twist (*)"),
            Some('K') => {
                let (twisted, plain) = if x.twisted { (x, y) } else { (y, x) };
                if plain.shift != 0 {
                    return Err("a Klein bottle shifts only on its twisted side");
                }
                let shifted = twisted.shift != 0 && twisted.length % 2 == 0;
                Topology::Klein { reverses_x: x.twisted, shifted }
            }
            Some('T') => {
                let shift = Point::new(x.shift % x.length.max(1), y.shift % y.length.max(1));
                Topology::Torus { shift }
            }
            Some('P') => Topology::Plane,
            Some('C') => Topology::Cross,
            Some('S') => Topology::Sphere,
            _ => return Err("a grid starts with P, T, K, C or S"),
        };
        Ok((x.length != 0 || y.length != 0).then_some(Self { surface, ..plane }))
    }

    /// The cells inside.
    pub fn area(&self) -> Rect {
        let axis = |length: i128| match length {
            0 => (-COORDINATE_LIMIT, 2 * COORDINATE_LIMIT),
            _ => (-(length / 2), length),
        };
        let ((left, width), (top, height)) = (axis(self.width), axis(self.height));
        Rect { left, top, width, height }
    }

    /// The cells inside, unless the grid is a tube or a strip with no end.
    pub fn finite_area(&self) -> Option<Rect> {
        (self.width > 0 && self.height > 0).then(|| self.area())
    }

    /// The top left cell, with 0 on an endless axis.
    pub fn corner(&self) -> Point {
        Point::new(-(self.width / 2), -(self.height / 2))
    }

    pub fn with_dead_edges(self) -> Self {
        Self { surface: Topology::Plane, ..self }
    }

    /// Whether it is a box, or a torus with no shift.
    pub(super) fn is_plain(&self) -> bool {
        self.has_dead_edges() || self.surface == Topology::Torus { shift: Point::default() }
    }

    /// The nearest box or plain torus whose sides are no shorter than `side`, and not endless.
    pub(super) fn flat_and_at_least(self, side: i128) -> Self {
        let surface = if self.is_plain() {
            self.surface
        } else {
            Topology::Torus { shift: Point::default() }
        };
        Self { surface, width: self.width.max(side), height: self.height.max(side) }
    }

    pub fn has_dead_edges(&self) -> bool {
        self.surface == Topology::Plane
    }

    /// Whether the grid can be unrolled by sliding alone. Then [`Self::resolve`] holds at any
    /// distance; on the twisted surfaces it holds only for the cells that touch the grid.
    pub fn is_flat(&self) -> bool {
        matches!(self.surface, Topology::Plane | Topology::Torus { .. })
    }

    /// The cell inside that `point` stands for, or `None` where it is always dead.
    pub fn resolve(&self, point: Point) -> Option<Point> {
        let area = self.area();
        if area.contains(point) {
            return Some(point);
        }
        let (w, h) = (area.width, area.height);
        let Point { x: u, y: v } = point - area.corner();
        let (laps_x, laps_y) = (u.div_euclid(w), v.div_euclid(h));
        let reversed =
            |laps: i128, last: i128, value: i128| if laps == 0 { value } else { last - value };
        let (u, v) = match self.surface {
            Topology::Plane => return None,
            Topology::Torus { shift } => (u + laps_y * shift.x, v + laps_x * shift.y),
            Topology::Klein { reverses_x: true, shifted } => {
                (reversed(laps_y, w - 1 - i128::from(shifted), u), v)
            }
            Topology::Klein { reverses_x: false, shifted } => {
                (u, reversed(laps_x, h - 1 - i128::from(shifted), v))
            }
            Topology::Cross | Topology::Sphere if laps_x != 0 && laps_y != 0 => {
                (u.clamp(0, w - 1), v.clamp(0, h - 1))
            }
            Topology::Cross => (reversed(laps_y, w - 1, u), reversed(laps_x, h - 1, v)),
            Topology::Sphere => (v.clamp(0, h - 1), u.clamp(0, w - 1)),
        };
        Some(area.corner().offset(u.rem_euclid(w), v.rem_euclid(h)))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        match self.surface {
            Topology::Plane => write!(f, "P{width},{height}"),
            Topology::Torus { shift } if shift.x != 0 => {
                write!(f, "T{width}{:+},{height}", shift.x)
            }
            Topology::Torus { shift } if shift.y != 0 => {
                write!(f, "T{width},{height}{:+}", shift.y)
            }
            Topology::Torus { .. } => write!(f, "T{width},{height}"),
            Topology::Klein { reverses_x, shifted } => {
                let twist = if shifted { "*+1" } else { "*" };
                let (x, y) = if reverses_x { (twist, "") } else { ("", twist) };
                write!(f, "K{width}{x},{height}{y}")
            }
            Topology::Cross => write!(f, "C{width},{height}"),
            Topology::Sphere => write!(f, "S{width}"),
        }
    }
}

//! Points, rectangles and the eight ways to turn a square. x grows rightward and y downward.

use std::ops::{Add, Sub};

/// No cell lies this far from the origin, which leaves an `i128` room for any sum or width.
pub(crate) const COORDINATE_LIMIT: i128 = 1 << 120;

/// The position of a cell. x grows rightward and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: i128,
    /// The row.
    pub y: i128,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, dx: i128, dy: i128) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub(crate) fn is_within_limit(self) -> bool {
        Rect::EVERYWHERE.contains(self)
    }

    /// How many king's moves it is from another cell.
    pub(crate) fn distance(self, other: Self) -> i128 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The nearest point within the coordinate limit.
    pub(crate) fn clamped(self) -> Self {
        let clamp = |value: i128| value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
        Self::new(clamp(self.x), clamp(self.y))
    }

    /// The corner of one quarter of the square that starts here: 0 is NW, 1 NE, 2 SW and 3 SE.
    pub(crate) fn quadrant(self, index: usize, level: u32) -> Self {
        let half = 1 << (level - 1);
        self.offset(half * (index as i128 & 1), half * (index as i128 >> 1))
    }
}

impl From<(i128, i128)> for Point {
    fn from((x, y): (i128, i128)) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.offset(other.x, other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.offset(-other.x, -other.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: i128,
    /// The first row.
    pub top: i128,
    /// The number of columns.
    pub width: i128,
    /// The number of rows.
    pub height: i128,
}

impl Rect {
    pub(crate) const EVERYWHERE: Self =
        Self::square(Point::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT), 2 * COORDINATE_LIMIT);

    /// The rectangle of this size whose top left cell is `corner`.
    pub const fn new(corner: Point, width: i128, height: i128) -> Self {
        Self { left: corner.x, top: corner.y, width, height }
    }

    pub(crate) const fn square(corner: Point, side: i128) -> Self {
        Self::new(corner, side, side)
    }

    /// The smallest rectangle that holds both points.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::square(a, 1).union(Self::square(b, 1))
    }

    /// The top left cell.
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The part that is within the coordinate limit. A caller's rectangle may hold any numbers.
    pub(crate) fn within_limit(self) -> Option<Self> {
        let clamp = |value: i128| value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        let (left, top) = (clamp(self.left), clamp(self.top));
        let width = clamp(self.left.saturating_add(self.width)) - left;
        let height = clamp(self.top.saturating_add(self.height)) - top;
        (width > 0 && height > 0).then_some(Self { left, top, width, height })
    }

    /// The bottom right cell.
    pub(crate) fn last(self) -> Point {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    /// The column just past the last one.
    pub(crate) fn right(self) -> i128 {
        self.left + self.width
    }

    /// The row just past the last one.
    pub(crate) fn bottom(self) -> i128 {
        self.top + self.height
    }

    pub(crate) fn centre(self) -> Point {
        self.corner().offset(self.width / 2, self.height / 2)
    }

    /// Whether `point` is one of its cells.
    pub fn contains(self, point: Point) -> bool {
        (self.left..self.left.saturating_add(self.width)).contains(&point.x)
            && (self.top..self.top.saturating_add(self.height)).contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn translated(self, by: Point) -> Self {
        Self::new(self.corner() + by, self.width, self.height)
    }

    /// Larger by `margin` on every side.
    pub(crate) fn grown(self, margin: i128) -> Self {
        let corner = self.corner().offset(-margin, -margin);
        Self::new(corner, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let width = self.right().max(other.right()) - left;
        Self { left, top, width, height: self.bottom().max(other.bottom()) - top }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let width = self.right().min(other.right()) - left;
        let height = self.bottom().min(other.bottom()) - top;
        (width > 0 && height > 0).then_some(Self { left, top, width, height })
    }

    /// What is left when a piece of this size is cut from the top left: the part beside it, and the
    /// part below.
    pub(crate) fn rest_after_corner(self, width: i128, height: i128) -> impl Iterator<Item = Self> {
        let beside = Self { left: self.left + width, width: self.width - width, height, ..self };
        let below = Self { top: self.top + height, height: self.height - height, ..self };
        [beside, below].into_iter().filter(|rest| rest.width > 0 && rest.height > 0)
    }

    /// Every cell, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom())
            .flat_map(move |y| (self.left..self.right()).map(move |x| Point::new(x, y)))
    }
}

/// One of the eight ways to turn or flip the plane, about the cell at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// The axes are swapped first, and mirrored after.
    pub(crate) swap_axes: bool,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
}

impl Orientation {
    /// No change.
    pub const IDENTITY: Self = Self::new(false, false, false);
    /// Left becomes right.
    pub const FLIP_X: Self = Self::new(false, true, false);
    /// Top becomes bottom.
    pub const FLIP_Y: Self = Self::new(false, false, true);

    pub(crate) const fn new(swap_axes: bool, mirror_x: bool, mirror_y: bool) -> Self {
        Self { swap_axes, mirror_x, mirror_y }
    }

    /// So many quarter turns clockwise, or anticlockwise if negative.
    pub const fn clockwise(quarter_turns: i32) -> Self {
        match quarter_turns.rem_euclid(4) {
            0 => Self::IDENTITY,
            1 => Self::new(true, true, false),
            2 => Self::new(false, true, true),
            _ => Self::new(true, false, true),
        }
    }

    /// All eight, starting with [`IDENTITY`](Self::IDENTITY).
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self::new(bits & 4 != 0, bits & 2 != 0, bits & 1 != 0))
    }

    /// Where `point` goes when a box of this size at the origin is turned onto itself.
    pub(crate) fn apply_within(self, point: Point, width: i128, height: i128) -> Point {
        let back = |is_mirrored: bool, side: i128| if is_mirrored { side - 1 } else { 0 };
        self.apply(point).offset(back(self.mirror_x, width), back(self.mirror_y, height))
    }

    /// Where `point` goes when the plane is turned about the cell at the origin.
    pub fn apply(self, point: Point) -> Point {
        let (x, y) = if self.swap_axes { (point.y, point.x) } else { (point.x, point.y) };
        Point::new(if self.mirror_x { -x } else { x }, if self.mirror_y { -y } else { y })
    }
}

/// A symmetry of the square grid or of the hexagonal one: some sixths of a turn, and then an
/// [`Orientation`].
///
/// Hexagons are stored as squares that do not touch their NE and SW neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry {
    pub sixths: u8,
    pub then: Orientation,
}

impl Isometry {
    /// The eight symmetries of the square, and with `hexagonal` the eight more that hexagons have.
    pub fn all(hexagonal: bool) -> impl Iterator<Item = Self> {
        let square = Orientation::all().map(|then| Self { sixths: 0, then });
        let keeps_hexagons = move |it: &Self| hexagonal && it.then.mirror_x == it.then.mirror_y;
        let turned = |it: Self| [1, 2].map(|sixths| Self { sixths, ..it });
        square.clone().chain(square.filter(keeps_hexagons).flat_map(turned))
    }

    pub fn apply(self, point: Point) -> Point {
        let turned = (0..self.sixths).fold(point, |Point { x, y }, _| Point::new(x - y, x));
        self.then.apply(turned)
    }
}

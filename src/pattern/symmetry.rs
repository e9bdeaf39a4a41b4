//! The symmetries of soups, by Catagolue's names.

use std::fmt;
use std::str::FromStr;

use super::{Cells, CellsBuilder};
use crate::geometry::Orientation;
use crate::text::excerpt;

const ACROSS: Orientation = Orientation::new(false, true, false);
const DOWN: Orientation = Orientation::new(false, false, true);
const HALF_TURN: Orientation = Orientation::new(false, true, true);
const FALLING: Orientation = Orientation::new(true, false, false);
const RISING: Orientation = Orientation::new(true, true, true);
const QUARTERS: &[Orientation] =
    &[HALF_TURN, Orientation::new(true, true, false), Orientation::new(true, false, true)];
const CROSS: &[Orientation] = &[ACROSS, DOWN, HALF_TURN];
const SALTIRE: &[Orientation] = &[FALLING, RISING, HALF_TURN];
const ALL_WAYS: &[Orientation] =
    &[ACROSS, DOWN, HALF_TURN, FALLING, RISING, QUARTERS[1], QUARTERS[2]];

/// What a symmetry needs of a soup's size. The digit in its name is how many cells meet at the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sides {
    Any,
    Odd,
    Even,
    OneOfEach,
    OddHeight,
    EvenHeight,
    /// It is no symmetry, but the shape of a [`HashSoup`](crate::HashSoup) of this width.
    Strip(i128),
}

/// A symmetry of a [`Soup`](crate::Soup). It is parsed from Catagolue's name for it, such as `D4_+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub(crate) name: &'static str,
    /// All but the cell itself.
    pub(crate) images: &'static [Orientation],
    sides: Sides,
}

const fn symmetry(name: &'static str, images: &'static [Orientation], sides: Sides) -> Symmetry {
    Symmetry { name, images, sides }
}

impl Symmetry {
    /// `C1`, which is no symmetry.
    pub const NONE: Self = symmetry("C1", &[], Sides::Any);
    pub(crate) const ALL: [Self; 20] = [
        Self::NONE,
        symmetry("C2_1", &[HALF_TURN], Sides::Odd),
        symmetry("C2_2", &[HALF_TURN], Sides::OneOfEach),
        symmetry("C2_4", &[HALF_TURN], Sides::Even),
        symmetry("C4_1", QUARTERS, Sides::Odd),
        symmetry("C4_4", QUARTERS, Sides::Even),
        symmetry("D2_+1", &[DOWN], Sides::OddHeight),
        symmetry("D2_+2", &[DOWN], Sides::EvenHeight),
        symmetry("D2_x", &[FALLING], Sides::Any),
        symmetry("D4_+1", CROSS, Sides::Odd),
        symmetry("D4_+2", CROSS, Sides::OneOfEach),
        symmetry("D4_+4", CROSS, Sides::Even),
        symmetry("D4_x1", SALTIRE, Sides::Odd),
        symmetry("D4_x4", SALTIRE, Sides::Even),
        symmetry("D8_1", ALL_WAYS, Sides::Odd),
        symmetry("D8_4", ALL_WAYS, Sides::Even),
        symmetry("8x32", &[], Sides::Strip(32)),
        symmetry("4x64", &[], Sides::Strip(64)),
        symmetry("2x128", &[], Sides::Strip(128)),
        symmetry("1x256", &[], Sides::Strip(256)),
    ];

    pub(super) fn strip_width(self) -> Option<i128> {
        if let Sides::Strip(width) = self.sides { Some(width) } else { None }
    }

    /// Every symmetry. The last four are only shapes of a [`HashSoup`](crate::HashSoup).
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// Says what it needs, if a soup of this size cannot have it.
    pub(crate) fn check_size(self, width: i128, height: i128) -> Result<(), SoupError> {
        let needs = match (self.sides, width % 2, height % 2) {
            _ if self != Self::NONE && width.max(height) > 8192 => "sides of at most 8,192",
            _ if width != height && self.images.iter().any(|it| it.swap_axes) => "a square",
            (Sides::Strip(_), ..) => "hashsoup:SEED",
            (Sides::Odd, 0, _) | (Sides::Odd, _, 0) => "odd sides",
            (Sides::Even, 1, _) | (Sides::Even, _, 1) => "even sides",
            (Sides::OneOfEach, 0, 0) | (Sides::OneOfEach, 1, 1) => "one odd side and one even",
            (Sides::OddHeight, _, 0) => "an odd height",
            (Sides::EvenHeight, _, 1) => "an even height",
            _ => return Ok(()),
        };
        Err(SoupError(format!("{self} needs {needs}, and this soup is {width}x{height}")))
    }

    /// Makes each cell of a soup at the origin like the least of its images. This is part of each
    /// seed's soup, and so a promise.
    pub(crate) fn apply(self, cells: &Cells, width: i128, height: i128) -> Cells {
        if self.images.is_empty() {
            return cells.clone();
        }
        let mut builder = CellsBuilder::default();
        for cell in cells.points() {
            let images = self.images.iter().map(|image| image.apply_within(cell, width, height));
            if images.clone().all(|image| (cell.x, cell.y) <= (image.x, image.y)) {
                images.chain([cell]).for_each(|image| builder.add(image));
            }
        }
        builder.build()
    }
}

impl FromStr for Symmetry {
    type Err = SoupError;

    fn from_str(name: &str) -> Result<Self, SoupError> {
        Self::all().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(|it| it.name).join(", ");
            SoupError(format!("no symmetry is called '{}'; they are {names}", excerpt(name)))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Why a soup cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SoupError(pub(super) String);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Orientation, Point, Rect};
    use crate::pattern::soup;

    #[test]
    fn a_soup_has_just_the_symmetry_that_is_named_and_stays_in_its_frame() {
        // The other names are those of Catagolue's strips, which have no symmetry.
        for symmetry in Symmetry::all().filter(|it| it.name.starts_with(['C', 'D'])) {
            let sizes = [(16, 16), (17, 17), (16, 17)].into_iter();
            let (width, height) =
                sizes.clone().find(|&(w, h)| symmetry.check_size(w, h).is_ok()).unwrap();
            let frame = Rect::new(Point::default(), width, height);
            let cells = symmetry.apply(&soup(frame, 0.5, 1).unwrap(), width, height);
            let alike =
                Orientation::all().filter(|&turn| cells.oriented(turn).at_origin() == cells);
            let order = symmetry.name[1..2].parse().unwrap();
            assert_eq!((alike.count(), cells.bounds()), (order, Some(frame)), "{}", symmetry.name);
        }
    }
}

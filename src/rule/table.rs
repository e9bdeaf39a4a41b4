//! The transition table: the next state for each of the 512 three-by-three squares.
//!
//! A square is a nine-bit number. From the highest bit it reads NW N NE W C E SW S SE, which is
//! the order of a MAP rule.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::geometry::{Isometry, Orientation, Point};

/// The bit of the cell itself.
pub(crate) const CENTRE: usize = 0b000_010_000;
const FULL: usize = 0b111_111_111;

pub(super) static LIFE: LazyLock<Table> = LazyLock::new(|| {
    Table::from_fn(|square| {
        let count = Neighbourhood::Moore.count(square);
        count == 3 || (count == 2 && square & CENTRE != 0)
    })
});

/// Which of the eight cells around a cell count as its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    pub fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// Where the neighbours lie, from the cell.
    pub fn offsets(self) -> impl Iterator<Item = Point> + Clone {
        (0..9).filter(move |bit| self.mask() >> bit & 1 == 1).map(Table::offset_of)
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub fn count(self, square: usize) -> u32 {
        (square & self.mask()).count_ones()
    }
}

/// A yes or no for each square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    pub const NEVER: Self = Self([0; 8]);

    pub fn from_fn(mut entry: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..=FULL {
            words[square / 64] |= u64::from(entry(square)) << (square % 64);
        }
        Self(words)
    }

    /// A one-dimensional rule: each row is grown from the row above it, and nothing dies.
    pub fn wolfram(number: u8) -> Self {
        Self::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1)
    }

    /// The square around a cell, given a way to look at each offset from it.
    pub fn square(mut is_alive: impl FnMut(Point) -> bool) -> usize {
        (0..9).map(|bit| usize::from(is_alive(Self::offset_of(bit))) << bit).sum()
    }

    /// Where the cell of a square's `bit` lies, from the centre.
    pub fn offset_of(bit: usize) -> Point {
        Point::new(1 - (bit % 3) as i128, 1 - (bit / 3) as i128)
    }

    pub fn is_never(&self) -> bool {
        matches!(self.0, [0, 0, 0, 0, 0, 0, 0, 0])
    }

    pub fn get(&self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    /// The birth and survival counts as two bit sets, if nothing but the count matters.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<[u16; 2]> {
        let place = |square| (usize::from(square & CENTRE != 0), neighbourhood.count(square));
        let mut sets = [0; 2];
        for (alive, count) in (0..=FULL).filter(|&square| self.get(square)).map(place) {
            sets[alive] |= 1 << count;
        }
        let by_count = Self::from_fn(|square| {
            let (alive, count) = place(square);
            sets[alive] >> count & 1 == 1
        });
        (by_count == *self).then_some(sets)
    }

    /// The fewest neighbours that it heeds. A rule that counts all eight is taken to heed them all.
    pub fn neighbourhood(&self) -> Neighbourhood {
        let ignores_the_rest = |it: &Neighbourhood| {
            *self == Self::from_fn(|square| self.get(square & (it.mask() | CENTRE)))
        };
        let smallest = [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal].into_iter();
        let mut smallest = smallest.filter(|_| self.counts(Neighbourhood::Moore).is_none());
        smallest.find(ignores_the_rest).unwrap_or(Neighbourhood::Moore)
    }

    /// Whether it ignores the NE and SW neighbours and heeds the SE one, as rules for hexagons do.
    pub fn is_hexagonal(&self) -> bool {
        const SOUTH_EAST: usize = 1;
        let heeds_only = |mask: usize| (0..512).all(|it| self.get(it) == self.get(it & mask));
        heeds_only(Neighbourhood::Hexagonal.mask() | CENTRE) && !heeds_only(!SOUTH_EAST)
    }

    /// Whether turning a square this way never changes its outcome.
    pub fn respects(&self, turn: Isometry) -> bool {
        *self == Self::from_fn(|square| self.get(rearranged(square, |it| turn.apply(it))))
    }

    /// Yes for each square that is one of its own, turned or flipped.
    pub fn in_every_orientation(&self) -> Self {
        Self::from_fn(|square| Orientation::all().any(|turn| self.get(turned(square, turn))))
    }

    /// The ways to turn or flip a pattern that never change what becomes of it.
    pub fn symmetries(&self) -> Vec<Isometry> {
        Isometry::all(self.is_hexagonal()).filter(|&turn| self.respects(turn)).collect()
    }

    /// The tables to apply on leaving an even and an odd generation.
    ///
    /// With B0 the endless background comes alive, so what is stored is each cell's difference
    /// from the background. These tables act on that, and always leave empty space empty.
    pub fn phases(&self) -> [Self; 2] {
        let of_inverse = || Self::from_fn(|square| self.get(square ^ FULL));
        match (self.get(0), self.get(FULL)) {
            (false, _) => [*self; 2],
            (true, true) => [!of_inverse(); 2],
            (true, false) => [!*self, of_inverse()],
        }
    }

    /// Whether the background flips every generation, so that even and odd ones differ.
    pub fn alternates(&self) -> bool {
        self.get(0) && !self.get(FULL)
    }

    // Compiling a rule does this a million times. Without iterators that is quick in a debug build too.
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let word = |index: usize| operation(self.0[index], other.0[index]);
        Self([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }
}

pub(super) fn turned(square: usize, orientation: Orientation) -> usize {
    rearranged(square, |offset| orientation.apply(offset))
}

/// The square that has at each offset the cell from `source(offset)`, if that is in the square.
fn rearranged(square: usize, source: impl Fn(Point) -> Point) -> usize {
    Table::square(|offset| {
        let Point { x, y } = source(offset);
        x.abs().max(y.abs()) <= 1 && square >> (3 * (1 - y) + 1 - x) & 1 == 1
    })
}

impl Not for Table {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl BitAnd for Table {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Table {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Table {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

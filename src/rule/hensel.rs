//! The letters that name arrangements of neighbours in isotropic rules, as in `B2-a/S12`.

use std::sync::LazyLock;

use super::table::{Neighbourhood, turned};
use crate::geometry::Orientation;

/// One arrangement for each letter of the counts 1 to 4. A larger count `n` uses the letters of
/// `8 - n`, for its dead neighbours.
const ARRANGEMENTS: [(char, usize); 31] = [
    ('c', 0b100_000_000),
    ('e', 0b010_000_000),
    ('c', 0b101_000_000),
    ('e', 0b010_100_000),
    ('k', 0b100_001_000),
    ('a', 0b110_000_000),
    ('i', 0b010_000_010),
    ('n', 0b100_000_001),
    ('c', 0b101_000_100),
    ('e', 0b010_101_000),
    ('k', 0b100_001_010),
    ('a', 0b110_100_000),
    ('i', 0b111_000_000),
    ('n', 0b110_000_100),
    ('y', 0b101_000_010),
    ('q', 0b110_000_001),
    ('j', 0b110_001_000),
    ('r', 0b110_000_010),
    ('c', 0b101_000_101),
    ('e', 0b010_101_010),
    ('k', 0b110_001_100),
    ('a', 0b111_100_000),
    ('i', 0b110_000_110),
    ('n', 0b111_000_100),
    ('y', 0b110_000_101),
    ('q', 0b110_100_001),
    ('j', 0b110_001_010),
    ('r', 0b110_101_000),
    ('t', 0b111_000_010),
    ('w', 0b110_001_001),
    ('z', 0b110_000_011),
];

static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    for (letter, arrangement) in ARRANGEMENTS {
        for square in Orientation::all().map(|orientation| turned(arrangement, orientation)) {
            letters[square] = Some(letter);
            if square.count_ones() < 4 {
                letters[square ^ Neighbourhood::Moore.mask()] = Some(letter);
            }
        }
    }
    letters
});

/// The letter for a square's neighbours, where their count has more than one arrangement.
pub(crate) fn letter(neighbourhood: Neighbourhood, square: usize) -> Option<char> {
    match neighbourhood {
        Neighbourhood::Moore => LETTERS[square & neighbourhood.mask()],
        Neighbourhood::Hexagonal => hexagonal_letter(square),
        Neighbourhood::VonNeumann => None,
    }
}

/// The letters that may follow `count`, in alphabetical order.
pub(crate) fn letters_of(neighbourhood: Neighbourhood, count: u32) -> Vec<char> {
    let squares = (0..512).filter(|&square| neighbourhood.count(square) == count);
    let mut letters: Vec<char> = squares.filter_map(|s| letter(neighbourhood, s)).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// Ortho, meta or para, as on a benzene ring.
fn hexagonal_letter(square: usize) -> Option<char> {
    const RING: [usize; 6] = [8, 7, 3, 0, 1, 5];
    let count = Neighbourhood::Hexagonal.count(square);
    let minority = if count > 3 { !square } else { square };
    let has = |place: usize| minority >> RING[place % 6] & 1 == 1;
    let pairs = |gap: usize| (0..6).filter(|&place| has(place) && has(place + gap)).count();
    match (count, pairs(1)) {
        (2 | 4, 1) | (3, 2) => Some('o'),
        (2 | 4, _) if pairs(2) == 1 => Some('m'),
        (3, 1) => Some('m'),
        (2..=4, _) => Some('p'),
        _ => None,
    }
}

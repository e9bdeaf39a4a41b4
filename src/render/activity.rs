//! Where on a board something is happening.

use rustc_hash::FxHashMap;

use crate::geometry::Point;
use crate::pattern::block::{self, Block};
use crate::pattern::{Cells, Field};

/// Places this close together count as one.
const SAME_PLACE: i128 = 200;
const MAX_PLACES: usize = 12;

/// The places where most has happened between `before` and `after`, four generations later. The
/// busiest comes first.
///
/// In a large machine, gliders are in flight everywhere and say little about where it works. So
/// what counts is a cell that cannot be an earlier one that stayed or moved a step diagonally. Only
/// if there is none does any change count.
pub(crate) fn busiest_places(before: &Field, after: &Field) -> Vec<Point> {
    // In a circuit the live cells stay as they are, and only the higher planes change.
    let mut planes = before.planes().zip(after.planes()).map(|(then, now)| in_plane(then, now));
    planes.find(|places| !places.is_empty()).unwrap_or_default()
}

fn in_plane(before: &Cells, after: &Cells) -> Vec<Point> {
    let earlier: FxHashMap<Point, &Block> = before.blocks().collect();
    let places = |count: fn(&Block, &Block) -> Block| {
        let scored = after.blocks().filter_map(|(corner, now)| {
            let changes = count(earlier.get(&corner).unwrap_or(&&block::EMPTY), now);
            Some((block::count(&changes), corner + block::bounds(&changes)?.centre()))
        });
        apart(scored.collect())
    };
    let reactions = places(not_carried_over);
    if reactions.is_empty() { places(born) } else { reactions }
}

fn born(before: &Block, now: &Block) -> Block {
    std::array::from_fn(|y| now[y] & !before[y])
}

/// The outermost cells are left out, since they may have come from the next block.
fn not_carried_over(before: &Block, now: &Block) -> Block {
    let mut cells = block::EMPTY;
    for y in 1..block::SIDE - 1 {
        let beside = before[y - 1] | before[y + 1];
        cells[y] = now[y] & !(before[y] | beside << 1 | beside >> 1) & block::span(1, 63);
    }
    cells
}

/// The places with the highest scores, leaving out those near a better one.
fn apart(mut scored: Vec<(u64, Point)>) -> Vec<Point> {
    scored.sort_by_key(|&(score, place)| (std::cmp::Reverse(score), place));
    let mut places: Vec<Point> = Vec::new();
    for (_, place) in scored {
        let is_near = |other: &Point| other.distance(place) < SAME_PLACE;
        if !places.iter().any(is_near) {
            places.push(place);
        }
        if places.len() == MAX_PLACES {
            break;
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::pattern;
    use crate::universe::Universe;

    fn places(rle: &str) -> Vec<Point> {
        let mut universe = Universe::new(&pattern(rle));
        universe.advance(4).unwrap();
        busiest_places(&pattern(rle).cells, &universe.field())
    }

    #[test]
    fn a_reaction_comes_before_a_glider_and_a_glider_before_nothing() {
        let [reaction] = places("10$10bo$11bo$9b3o1000$5010b2o$5009b2o$5010bo!")[..] else {
            panic!()
        };
        assert!(reaction.x > 5000);
        assert_eq!(places("10$10bo$11bo$9b3o1000$2o$2o!").len(), 1);
        assert_eq!(places("2o$2o!"), []);
    }
}

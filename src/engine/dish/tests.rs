use proptest::prelude::*;

use super::*;
use crate::engine::tests::simd_levels;
use crate::pattern::{Pattern, soup};
use crate::testing::*;

fn cells_of(bitmaps: impl Iterator<Item = Bitmap>) -> Pattern {
    Pattern::from_cells(
        bitmaps.flat_map(|(corner, rows)| Vec::from_iter(block::points(corner, &rows))),
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn it_steps_as_the_other_engines_do_whatever_it_held_before(seed: u64, width in 1..90i128, height in 1..90i128, passes in 0..150u64) {
        for simd in simd_levels() {
            let mut dish = Dish::new(simd);
            for seed in [!seed, seed] {
                assert!(dish.fill(&soup(Rect::new(Point::new(-70, 9), width, height), 0.4, seed).unwrap()).is_ok());
                let start = cells_of(dish.bitmaps());
                assert!(dish.run(passes).is_ok());
                let later = start.advanced(2 * u128::from(passes)).unwrap();
                assert_eq!(cells_of(dish.bitmaps()), later);
                assert_eq!(cells_of(dish.next_bitmaps()), later.advanced(1).unwrap());
            }
        }
    }
}

#[test]
fn gliders_are_lifted_and_any_other_ship_overflows_whole() {
    let mut dish = Dish::new(Level::new());
    assert!(dish.fill("b2o$2o$bo!".parse::<Pattern>().unwrap().cells.live()).is_ok());
    let gliders: u64 = (0..50).map(|_| dish.run(20).map_or(99, |()| dish.lift_gliders())).sum();
    assert_eq!(
        (gliders, cells_of(dish.bitmaps()).population(), dish.is_at_rest()),
        (6, 86.into(), true)
    );

    let ship: Pattern = "bo2bo$o$o3bo$4o!".parse().unwrap();
    for turn in crate::Orientation::all() {
        assert!(dish.fill(ship.oriented(turn).cells.live()).is_ok() && dish.run(1000).is_err());
        assert_eq!((dish.lift_gliders(), cells_of(dish.bitmaps()).population()), (0, 9.into()));
    }
}

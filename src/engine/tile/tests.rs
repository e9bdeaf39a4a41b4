//! Escaped gliders. The rest of the engine is tested beside the others, in `engine/tests.rs`.

use proptest::prelude::*;

use super::*;
use crate::geometry::Orientation;
use crate::pattern::{Pattern, soup};
use crate::testing::*;
use crate::work::{CancelToken, Workers};

fn engine_of(pattern: &Pattern, budget: usize) -> TileEngine {
    let kernel = Arc::new(Kernel::new(&pattern.rule.table().unwrap()));
    TileEngine::new(pattern.cells.live(), 0, None, kernel, Workers::Alone, budget).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Gliders start just ahead of a soup and of each other, and are searched for after every pass.
    #[test]
    fn only_gliders_that_are_clear_escape(
        seed: u64,
        fleet in prop::collection::vec((4..30i128, 4..30i128, 0..4u128), 1..4),
        turn in 0..8usize,
        (x, y) in (0..56i128, 0..64i128),
        pass in 1..5u128,
    ) {
        let mut cells = point_set(&soup(Rect::square(Point::default(), 7), 0.4, seed).unwrap());
        for (x, y, phase) in fleet {
            let glider = reference_run(&pattern("bo$2bo$3o!"), phase);
            cells.extend(glider.into_iter().map(|cell| cell.offset(x, y)));
        }
        let turn = Orientation::all().nth(turn).unwrap();
        let start = Pattern::from_cells(cells.into_iter().map(|cell| turn.apply(cell).offset(x, y)));
        let mut engine = engine_of(&start, 1 << 28);
        while engine.generation() < 60 {
            engine.escaped.make_due();
            engine.advance_to(engine.generation() + pass, &CancelToken::new()).unwrap();
        }
        let (cells, expected) = (engine.cells_in(Rect::EVERYWHERE), reference_run(&start, 60));
        prop_assert_eq!(&point_set(&cells), &expected);
        prop_assert_eq!(&Points::from_iter(engine.points()), &expected);
        prop_assert_eq!((engine.population(), engine.bounds()), (cells.population(), cells.bounds()));
        for cell in expected.iter().flat_map(|&cell| [cell, cell.offset(1, 0)]) {
            prop_assert_eq!(engine.get(cell), expected.contains(&cell));
        }
    }
}

#[test]
fn a_methuselah_comes_to_rest_once_its_gliders_have_left() {
    let mut engine = engine_of(&pattern("b2o$2o$bo!"), 1 << 28);
    engine.advance_to(10u128.pow(30), &CancelToken::new()).unwrap();
    assert_eq!((engine.escaped.len(), engine.population().to_u128()), (6, Some(116)));
}

#[test]
fn a_gun_s_stream_escapes_as_far_as_memory_allows() {
    let gun = crate::presets::find("gosper").unwrap().pattern();
    for (budget, escaped) in [(1 << 28, 280..=300), (1 << 19, 100..=150)] {
        let mut engine = engine_of(&gun, budget);
        engine.advance_to(9000, &CancelToken::new()).unwrap();
        assert!(escaped.contains(&engine.escaped.len()), "{}", engine.escaped.len());
        assert_eq!(engine.population(), 36 + 5 * 300);
        let all = engine.cells_in(Rect::EVERYWHERE);
        let part = Rect::square(Point::new(1000, 990), 100);
        assert!(!all.cropped(part).is_empty() && engine.cells_in(part) == all.cropped(part));
    }
}

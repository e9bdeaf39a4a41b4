//! Streams and collections. Plain steps are tested beside the other engines, in `engine/tests.rs`.

use std::time::Instant;

use proptest::prelude::*;

use super::axis::Axis;
use super::*;
use crate::Universe;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Pattern, soup};
use crate::random::Random;
use crate::testing::*;
use crate::work::{CancelToken, Engine, Halt, Options, Workers};

const PLENTY: usize = 1 << 28;

fn engine(pattern: &Pattern, axis: Option<Axis>, workers: Workers, budget: usize) -> BitHashEngine {
    let kernel = Arc::new(Kernel::new(&pattern.rule.table().unwrap()));
    let mut engine = BitHashEngine::new(kernel, workers, budget);
    engine.load(&pattern.cells, &CancelToken::new()).unwrap();
    engine.axis_finder = axis.map(AxisFinder::along).unwrap_or_default();
    engine
}

fn on_tiles(pattern: &Pattern, generations: u128) -> Field {
    let mut universe = Universe::with_options(pattern, Options::new().engine(Engine::Tile));
    universe.advance(generations).unwrap();
    universe.field()
}

/// Uneven streams of ships along `axis`, one on each of these lanes, going each way by turns.
fn streams(axis: Axis, lanes: &[i128], ships: usize, seed: u64) -> Points {
    let (ship, turn) = match (axis.dx, axis.dy) {
        (dx, 1) => ("bo$2bo$3o!", Orientation::new(false, dx < 0, false)),
        (_, dy) => ("o2bo$4bo$o3bo$b4o!", Orientation::new(dy != 0, false, false)),
    };
    let phases = [0, 1, 2, 3].map(|phase| reference_run(&pattern(ship), phase));
    let (mut random, mut cells) = (Random::new(seed), Points::new());
    for (index, lane) in lanes.iter().enumerate() {
        let (way, mut along) = (if index % 2 == 0 { 1 } else { -1 }, -20 * ships as i128);
        for _ in 0..ships {
            along += 10 + random.below(24) as i128;
            let at = Point::new(along, if axis.dx * axis.dy == 0 { *lane } else { along + lane });
            let ship = phases[random.below(4)].iter();
            cells.extend(ship.map(|cell| turn.apply(at.offset(way * cell.x, way * cell.y))));
        }
    }
    cells
}

proptest! {
    #![proptest_config(seeded(96))]

    /// Some lanes are close enough to collide, and some streams run into the soup.
    #[test]
    fn streams_kept_apart_match_tiles(
        axis in 0..4usize,
        gaps in prop::collection::vec(prop_oneof![4..16i128, 16..90i128], 1..4),
        (x, y) in (-200..200i128, -200..200i128),
        exponents in prop::collection::vec(3..10u32, 1..4),
        seed: u64,
    ) {
        let lanes: Vec<_> = (0..=gaps.len()).map(|count| gaps[..count].iter().sum()).collect();
        let mut cells = streams(Axis::ALL[axis], &lanes, 12, seed);
        cells.extend(soup(Rect::square(Point::new(x, y), 6), 0.5, seed).unwrap().points());
        let pattern = Pattern::from_cells(cells);
        let mut engine = engine(&pattern, Some(Axis::ALL[axis]), Workers::AllCores, PLENTY);
        for &exponent in &exponents {
            engine.step(exponent, &CancelToken::new()).unwrap();
        }
        prop_assert_eq!(engine.cells(), on_tiles(&pattern, exponents.iter().map(|it| 1 << it).sum()));
    }

    #[test]
    fn layers_match_the_reference_in_any_rule(rule in any_plane_rule(), cells in any_soup(), axis in 0..4usize) {
        prop_assume!(!rule.alternates());
        let pattern = Pattern { cells: cells.into(), rule, ..Pattern::default() };
        let mut engine = engine(&pattern, Some(Axis::ALL[axis]), Workers::Alone, PLENTY);
        engine.step(5, &CancelToken::new()).unwrap();
        prop_assert_eq!(point_set(engine.cells().live()), reference_run(&pattern, 32));
    }
}

/// Lone ships graze each other on every lane and at every offset near the edge of their reach.
#[test]
fn ships_that_only_just_touch_are_not_kept_apart() {
    for axis in Axis::ALL {
        for (lane, seed) in (4..14).flat_map(|lane| (0..12).map(move |seed| (lane, seed))) {
            let ships = |lanes: &[i128]| streams(axis, lanes, 1, seed);
            let (forward, both) = (ships(&[0]), ships(&[0, lane]));
            let far =
                |cell: &Point| cell.offset(90 * i128::from(axis.dx), 90 * i128::from(axis.dy));
            let cells = both.difference(&forward).map(far).chain(forward.iter().copied());
            let pattern = Pattern::from_cells(cells);
            let mut engine = engine(&pattern, Some(axis), Workers::Alone, PLENTY);
            engine.step(9, &CancelToken::new()).unwrap();
            assert_eq!(engine.cells(), on_tiles(&pattern, 1 << 9), "{axis:?} {lane} {seed}");
        }
    }
}

#[test]
fn interleaved_streams_are_found_and_then_cost_little() {
    for axis in Axis::ALL {
        let pattern = Pattern::from_cells(streams(axis, &[0, 50, 100, 150], 2000, 1));
        let (mut engine, mut results_left) =
            (engine(&pattern, None, Workers::Alone, PLENTY), 1 << 21);
        assert_eq!(
            engine.step_within(15, &CancelToken::new(), &mut results_left),
            Ok(()),
            "{axis:?}"
        );
        assert_eq!(engine.store.flows.as_ref().map(|flows| flows.axis), Some(axis));
        assert_eq!(engine.cells().population(), pattern.population());
    }
}

#[test]
fn a_soup_is_not_taken_for_streams() {
    let mut engine =
        engine(&Pattern::soup(1500, 1500, 0.5, 1).unwrap(), None, Workers::Alone, PLENTY);
    assert_eq!(engine.step_within(20, &CancelToken::new(), &mut 300_000), Err(Halt::Cancelled));
    assert!(engine.store.flows.is_none());
}

#[test]
fn a_collection_can_be_broken_off_anywhere_and_the_cells_read_meanwhile() {
    let mut cells = streams(Axis::ALL[0], &[0, 40], 60, 1);
    cells.extend(soup(Rect::square(Point::new(600, 0), 400), 0.5, 1).unwrap().points());
    let (pattern, overdue) =
        (Pattern::from_cells(cells), &CancelToken::new().until(Instant::now()));
    for axis in [None, Some(Axis::ALL[0])] {
        let (mut engine, mut while_collecting) =
            (engine(&pattern, axis, Workers::Alone, 2 << 20), 0);
        while engine.step(11, overdue).is_err() {
            while_collecting += usize::from(engine.collection.is_some());
            if engine.collection.is_some() && while_collecting % 3 == 2 {
                assert_eq!(engine.cells(), pattern.cells);
            }
        }
        assert!(while_collecting > 2, "{while_collecting}");
        assert_eq!(engine.cells(), on_tiles(&pattern, 1 << 11));
    }
}

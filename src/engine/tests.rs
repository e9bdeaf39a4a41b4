//! Each engine, with each instruction set, against the reference.

use std::sync::Arc;
use std::time::Instant;

use fearless_simd::Level;
use proptest::prelude::*;

use super::hash::BitHashEngine;
use super::kernel::Kernel;
use super::tile::TileEngine;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Field, Pattern, soup};
use crate::rule::Rule;
use crate::testing::*;
use crate::work::{CancelToken, Halt, Workers};

const PLENTY: usize = 1 << 28;

/// Every instruction set that this processor has, the best first.
pub(super) fn simd_levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    [best, Level::baseline()].into_iter().chain(between.into_iter().flatten())
}

fn kernels(rule: &Rule) -> Vec<Arc<Kernel>> {
    let compiled = Kernel::new(&rule.table().unwrap());
    let with_level = |simd| {
        let mut kernel = compiled.clone();
        kernel.simd = simd;
        Arc::new(kernel)
    };
    simd_levels().map(with_level).collect()
}

fn tiles(pattern: &Pattern, workers: Workers, budget: usize) -> TileEngine {
    let kernel = kernels(&pattern.rule).remove(0);
    TileEngine::new(pattern.cells.live(), 0, pattern.rule.grid, kernel, workers, budget).unwrap()
}

fn hashed(pattern: &Pattern, budget: usize) -> BitHashEngine {
    let mut engine =
        BitHashEngine::new(kernels(&pattern.rule).remove(0), Workers::AllCores, budget);
    engine.load(&pattern.cells, &CancelToken::new()).unwrap();
    engine
}

fn after(pattern: &Pattern, generations: u128) -> Field {
    let mut engine = tiles(pattern, Workers::Alone, PLENTY);
    engine.advance_to(generations, &CancelToken::new()).unwrap();
    engine.into_cells().into()
}

fn check_tiles(pattern: &Pattern, steps: &[u128]) {
    let expected = reference_run(pattern, steps.iter().sum());
    for kernel in kernels(&pattern.rule) {
        let mut engine = TileEngine::new(
            pattern.cells.live(),
            0,
            pattern.rule.grid,
            kernel,
            Workers::Alone,
            PLENTY,
        )
        .unwrap();
        for step in steps {
            engine.advance_to(engine.generation() + step, &CancelToken::new()).unwrap();
        }
        let cells = engine.cells_in(Rect::EVERYWHERE);
        assert_eq!(point_set(&cells), expected);
        assert_eq!((engine.population(), engine.bounds()), (cells.population(), cells.bounds()));
        assert!(expected.iter().all(|&point| engine.get(point)));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn tiles_match_the_reference(rule in any_plane_rule(), cells in any_soup().prop_map(Field::from), steps in prop::collection::vec(1..14u128, 1..4)) {
        check_tiles(&Pattern { cells, rule, ..Pattern::default() }, &steps);
    }

    #[test]
    fn bounded_tiles_match_the_reference(rule in any_bounded_rule(), seed: u64, steps in prop::collection::vec(1..14u128, 1..3)) {
        // A soup across the corner touches every seam.
        let grid = rule.grid.unwrap();
        let across = soup(Rect::square(grid.corner(), 1).grown(9), 0.4, seed).unwrap();
        let cells = across.points().filter_map(|point| grid.resolve(point)).collect();
        check_tiles(&Pattern { cells, rule, ..Pattern::default() }, &steps);
    }

    #[test]
    fn hashlife_matches_the_reference(rule in any_plane_rule(), cells in any_soup().prop_map(Field::from), exponents in prop::collection::vec(0..5u32, 1..4)) {
        prop_assume!(!rule.alternates());
        let pattern = Pattern { cells, rule, ..Pattern::default() };
        let expected = reference_run(&pattern, exponents.iter().map(|exponent| 1 << exponent).sum());
        for kernel in kernels(&pattern.rule) {
            let mut engine = BitHashEngine::new(kernel, Workers::Alone, PLENTY);
            engine.load(&pattern.cells, &CancelToken::new()).unwrap();
            for &exponent in &exponents {
                engine.step(exponent, &CancelToken::new()).unwrap();
            }
            prop_assert_eq!(&point_set(engine.cells().live()), &expected);
        }
    }

    #[test]
    fn the_engines_agree_on_long_runs(cells in any_soup().prop_map(Field::from), exponents in prop::collection::vec(0..11u32, 1..5)) {
        let pattern = Pattern { cells, ..Pattern::default() };
        let mut engine = hashed(&pattern, PLENTY);
        for &exponent in &exponents {
            engine.step(exponent, &CancelToken::new()).unwrap();
        }
        prop_assert_eq!(engine.cells(), after(&pattern, exponents.iter().map(|exponent| 1 << exponent).sum()));
    }
}

/// Between them, these rules take every branch that the circuit for births and survivals can take.
#[test]
fn every_way_of_treating_two_counts_matches_the_reference() {
    let band = |(x, density)| soup(Rect::new(Point::new(x, 0), 16, 32), density, 1).unwrap();
    let bands = [(0, 0.1), (16, 0.4), (32, 0.7), (48, 0.9)].map(band);
    let cells: Field = bands.iter().flat_map(|band| band.points()).collect();
    for (even, choice) in (0..=8).step_by(2).flat_map(|even| (0..16).map(move |it| (even, it))) {
        let counts = |bits: u32| -> String {
            let chosen = (0..2).filter(|odd| bits >> odd & 1 == 1 && even + odd <= 8);
            chosen.map(|odd| (even + odd).to_string()).collect()
        };
        let rule = format!("B{}/S{}", counts(choice), counts(choice >> 2)).parse().unwrap();
        check_tiles(&Pattern { cells: cells.clone(), rule, ..Pattern::default() }, &[1]);
    }
}

#[test]
fn a_glider_crosses_every_tile_edge_and_corner() {
    for (turn, offset) in
        Orientation::all().flat_map(|turn| (0..64).map(move |offset| (turn, offset)))
    {
        let cells =
            Field::from(cells_of("bo$2bo$3o!").translated(Point::new(offset, 0)).oriented(turn));
        let moved = cells.translated(turn.apply(Point::new(130, 130)));
        assert_eq!(after(&Pattern { cells, ..Pattern::default() }, 520), moved);
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    for rule in ["B3/S23", "B3/S23:T700,650", "B2n3/S23-q:K700*,650"] {
        let pattern = Pattern::soup(700, 650, 0.5, 7).unwrap().with_rule(rule.parse().unwrap());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let mut engine = tiles(&pattern, Workers::Pool(Arc::new(pool)), PLENTY);
        engine.advance_to(99, &CancelToken::new()).unwrap();
        assert_eq!(&engine.into_cells(), after(&pattern, 99).live());
    }
}

#[test]
fn tiles_that_empty_are_freed() {
    let mut engine = tiles(&pattern("o2bo$4bo$o3bo$b4o!"), Workers::Alone, PLENTY);
    engine.advance_to(100_000, &CancelToken::new()).unwrap();
    assert!(engine.tile_count() < 40, "{} tiles", engine.tile_count());
}

#[test]
fn a_board_at_rest_skips_to_any_generation() {
    let blinker = pattern("x = 3, y = 1, rule = B3/S23:T9,9\n3o!");
    assert_eq!(after(&blinker, 10u128.pow(30) + 1), after(&blinker, 1));
}

#[test]
fn tiles_stop_on_a_whole_generation_when_memory_runs_out() {
    let seeds = pattern("x = 2, y = 2, rule = B2/S\n2o$bo!");
    let mut engine = tiles(&seeds, Workers::Alone, 40_000);
    assert_eq!(engine.advance_to(10_000, &CancelToken::new()), Err(Halt::OutOfMemory));
    assert_eq!(&engine.cells_in(Rect::EVERYWHERE), after(&seeds, engine.generation()).live());
}

#[test]
fn tiles_carry_on_after_an_interrupted_pass() {
    let soup = Pattern::soup(200, 200, 0.5, 1).unwrap();
    let mut engine = tiles(&soup, Workers::Alone, PLENTY);
    engine.advance_to(40, &CancelToken::new()).unwrap();
    let interrupted = &CancelToken::cancelled();
    assert_eq!(engine.advance_to(80, interrupted), Err(Halt::Cancelled));
    engine.advance_to(80, &CancelToken::new()).unwrap();
    assert_eq!(&engine.into_cells(), after(&soup, 80).live());
}

#[test]
fn hashlife_collects_garbage_in_the_middle_of_a_step() {
    let (soup, budget) = (Pattern::soup(300, 300, 0.5, 3).unwrap(), 600_000);
    let (mut cramped, mut roomy) = (hashed(&soup, budget), hashed(&soup, PLENTY));
    cramped.step(11, &CancelToken::new()).unwrap();
    roomy.step(11, &CancelToken::new()).unwrap();
    assert!(roomy.bytes() > 2 * budget, "{} bytes never needed collecting", roomy.bytes());
    assert!(cramped.bytes() <= budget);
    assert_eq!(cramped.cells(), after(&soup, 1 << 11));
}

#[test]
fn hashlife_threads_share_a_step_through_growth_and_collection() {
    let soup = Pattern::soup(700, 700, 0.5, 5).unwrap();
    let pool =
        Workers::Pool(Arc::new(rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap()));
    let mut engine = BitHashEngine::new(kernels(&soup.rule).remove(0), pool, 8 << 20);
    engine.load(&soup.cells, &CancelToken::new()).unwrap();
    engine.step(11, &CancelToken::new()).unwrap();
    assert_eq!(engine.cells(), after(&soup, 1 << 11));
}

#[test]
fn a_hashlife_step_resumes_after_any_number_of_interruptions() {
    let soup = Pattern::soup(100, 100, 0.5, 3).unwrap();
    let (mut engine, overdue) = (hashed(&soup, PLENTY), &CancelToken::new().until(Instant::now()));
    let interruptions = (0..).take_while(|_| engine.step(10, overdue).is_err()).count();
    assert!(interruptions > 10);
    assert_eq!(engine.cells(), after(&soup, 1 << 10));
}

use proptest::prelude::*;

use super::*;
use crate::presets;
use crate::testing::*;
use crate::work::{CancelToken, Engine, Halt, Options};

fn gun() -> Pattern {
    presets::find("gosper").unwrap().pattern()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn edits_and_engine_switches_match_the_reference(
        cells in any_soup(),
        turns in prop::collection::vec((0..3usize, 0..40u128, -40..40i128, -40..40i128), 1..6),
    ) {
        let mut expected = Pattern { cells: cells.into(), ..Pattern::default() };
        let engines = [Engine::Auto, Engine::Tile, Engine::Hash];
        let mut universes = engines.map(|engine| Universe::with_options(&expected, Options::new().engine(engine)));
        let mut current = 0;
        for (engine, generations, x, y) in turns {
            let handed_over = universes[current].to_pattern();
            current = engine;
            universes[current].restore(&handed_over);
            universes[current].advance(generations).unwrap();
            universes[current].toggle((x, y));
            let live = &reference_run(&expected, generations) ^ &Points::from([Point::new(x, y)]);
            prop_assert_eq!(&point_set(universes[current].field().live()), &live);
            expected.cells = live.into_iter().collect();
        }
    }
}

#[test]
fn a_gun_reaches_distant_generations_exactly() {
    let mut universe = Universe::new(&gun());
    universe.advance(1 << 40).unwrap();
    assert_eq!(universe.population(), 183_251_938_004);

    // Five cells every 30 generations.
    let mut universe = Universe::new(&gun());
    universe.advance(3 * 10u128.pow(31)).unwrap();
    assert_eq!(universe.population().to_u128(), Some(36 + 5 * 10u128.pow(30)));
}

#[test]
fn limits_are_refused_and_not_wrapped() {
    let mut universe = Universe::new(&gun());
    universe.advance(5).unwrap();
    assert_eq!(universe.advance(u128::MAX), Err(StepError::PastLimit));
    assert_eq!(universe.generation(), 5);

    let edge = (1i128 << 120) - 1000;
    for engine in [Engine::Auto, Engine::Tile, Engine::Hash] {
        for (x, y, glider) in [(edge, 0, "bo$2bo$3o!"), (0, -edge, "3o$o$bo!")] {
            let near_the_edge = pattern(&format!("#CXRLE Pos={x},{y}\n{glider}"));
            let mut universe =
                Universe::with_options(&near_the_edge, Options::new().engine(engine));
            assert_eq!(universe.advance(1 << 60), Err(StepError::PastLimit), "{engine:?}");
            assert_eq!(universe.to_pattern().population(), 5, "{engine:?}");
        }
    }
}

#[test]
fn running_out_of_memory_keeps_a_whole_generation() {
    let seeds = Pattern::soup(9, 9, 0.5, 1).unwrap().with_rule("B2/S".parse().unwrap());
    for engine in [Engine::Auto, Engine::Tile, Engine::Hash] {
        let mut cramped =
            Universe::with_options(&seeds, Options::new().engine(engine).memory(400_000));
        let error = cramped.advance(1_000_000).unwrap_err();
        assert_eq!(
            error,
            StepError::OutOfMemory { cap: 400_000, generation: cramped.generation() }
        );
        let mut roomy = Universe::with_options(&seeds, Options::new().engine(Engine::Tile));
        roomy.advance(cramped.generation()).unwrap();
        assert!(cramped.generation() > 50 && cramped.field() == roomy.field());
    }
}

#[test]
fn hashlife_says_what_it_cannot_run() {
    for rule in ["B3/S23:T20,20", "B0/S"] {
        let pattern = Pattern::default().with_rule(rule.parse().unwrap());
        let outcome =
            Universe::with_options(&pattern, Options::new().engine(Engine::Hash)).advance(1);
        assert!(matches!(outcome, Err(StepError::WrongEngine(_))));
    }
}

#[test]
fn cells_outside_a_bounded_grid_stay_dead() {
    let mut universe = Universe::new(&Pattern::default().with_rule("B3/S23:P4,4".parse().unwrap()));
    universe.set((1, 1), true);
    universe.set((2, 1), true);
    assert_eq!(universe.to_pattern().cells().collect::<Vec<_>>(), [Point::new(1, 1)]);
}

#[test]
fn looking_ahead_is_exact_and_ends_when_its_work_runs_out() {
    for (rule, uses_hashlife) in [("B3/S23", true), ("B3/S23:T300,300", false)] {
        let soup = Pattern::soup(200, 200, 0.5, 1).unwrap().with_rule(rule.parse().unwrap());
        let last_reached = |threads| {
            let mut universe = Universe::with_options(&soup, Options::new().threads(threads));
            let mut future = LookAhead::new(&universe, 2000).unwrap();
            assert_eq!(future.uses_hashlife(), uses_hashlife);
            for target in (100..10_000).step_by(100) {
                match future.population_at(target, &CancelToken::new()) {
                    Ok(population) => {
                        universe.advance(100).unwrap();
                        assert_eq!(population, universe.population(), "{rule} at {target}");
                    }
                    Err(halt) => {
                        assert_eq!(halt, Halt::Cancelled);
                        return universe.generation();
                    }
                }
            }
            panic!("the work never ran out in {rule}");
        };
        let reached = last_reached(1);
        assert!(reached > 0, "{rule}");
        assert_eq!(reached, last_reached(3), "{rule}");
    }
}

#[test]
fn runs_of_every_order_of_magnitude_end() {
    for power in 20..=35 {
        let mut universe = Universe::new(&gun());
        universe.advance(10u128.pow(power)).unwrap();
        assert_eq!(universe.generation(), 10u128.pow(power));
    }
}

#[test]
fn looking_ahead_works_on_byte_tiles_until_its_work_runs_out() {
    let life_of_long_range = "R2,C2,S2-3,B3,NW0000001110010100111000000".parse().unwrap();
    let universe = Universe::new(&gun().with_rule(life_of_long_range));
    let population_at =
        |work| LookAhead::new(&universe, work)?.population_at(120, &CancelToken::new());
    assert_eq!(population_at(1 << 20), Ok(56u64.into()));
    assert_eq!(population_at(1), Err(Halt::Cancelled));
}

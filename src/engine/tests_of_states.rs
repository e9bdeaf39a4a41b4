//! Each family of many-state rules, on each engine that runs it, against the reference.

use std::sync::Arc;

use proptest::prelude::*;

use super::byte_tile::ByteTileEngine;
use super::hash::ByteHashEngine;
use super::states::StateKernel;
use super::tests::simd_levels;
use crate::geometry::Rect;
use crate::pattern::{Field, Pattern};
use crate::rule::{Family, Rule};
use crate::testing::*;
use crate::work::{CancelToken, Halt, Workers};

const PLENTY: usize = 1 << 28;

fn tiles(
    pattern: &Pattern,
    kernel: StateKernel,
    workers: Workers,
    budget: usize,
) -> ByteTileEngine {
    ByteTileEngine::new(&pattern.cells, 0, &pattern.rule, Arc::new(kernel), workers, budget)
        .unwrap()
}

fn after(pattern: &Pattern, generations: u128) -> Field {
    let mut engine = tiles(pattern, StateKernel::new(&pattern.rule), Workers::Alone, PLENTY);
    engine.advance_to(generations, &CancelToken::new()).unwrap();
    engine.cells_in(Rect::EVERYWHERE)
}

fn hashed(pattern: &Pattern, kernel: StateKernel, budget: usize) -> ByteHashEngine {
    let mut engine = ByteHashEngine::new(Arc::new(kernel), Workers::AllCores, budget);
    engine.load(&pattern.cells, &CancelToken::new()).unwrap();
    engine
}

/// Steps a soup by each of these powers of two.
fn check(rule: &Rule, seed: u64, exponents: &[u32]) {
    let start = soup_of_states(rule, 14, seed);
    let generations: u128 = exponents.iter().map(|exponent| 1 << exponent).sum();
    let states = (0..generations).fold(states_of(&start), |cells, generation| {
        reference_step_of_states(&cells, rule, generation)
    });
    let expected = pattern_of(&states, rule).cells;
    for simd in simd_levels() {
        let kernel = || {
            let mut kernel = StateKernel::new(rule);
            kernel.simd = simd;
            kernel
        };
        let mut engine = tiles(&start, kernel(), Workers::Alone, PLENTY);
        for exponent in exponents {
            engine.advance_to(engine.generation() + (1 << exponent), &CancelToken::new()).unwrap();
        }
        assert_eq!(engine.cells_in(Rect::EVERYWHERE), expected);
        assert_eq!(engine.population(), expected.population());
        assert_eq!(
            (engine.bounds(false), engine.bounds(true)),
            (expected.bounds(), expected.extent())
        );
        assert!(states.iter().all(|(&cell, &state)| engine.state(cell) == state));

        if rule.grid.is_none() && !matches!(rule.family, Family::Range(_)) {
            let mut engine = hashed(&start, kernel(), PLENTY);
            exponents
                .iter()
                .for_each(|&exponent| engine.step(exponent, &CancelToken::new()).unwrap());
            assert_eq!(engine.cells(), expected);
        }
    }
}

fn steps(most: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(0..=most, 1..4)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn generations_match_the_reference(rule in on_any_grid(any_generations_rule()), seed: u64, steps in steps(3)) {
        check(&rule, seed, &steps);
    }

    #[test]
    fn marks_match_the_reference(rule in on_any_grid(any_marked_rule()), seed: u64, steps in steps(3)) {
        check(&rule, seed, &steps);
    }

    #[test]
    fn trees_match_the_reference(rule in on_any_grid(any_tree_rule()), seed: u64, steps in steps(3)) {
        check(&rule, seed, &steps);
    }

    #[test]
    fn long_ranges_match_the_reference(rule in on_any_grid(any_range_rule()), seed: u64, steps in steps(1)) {
        check(&rule, seed, &steps);
    }
}

#[test]
fn the_engines_agree_on_long_runs_with_threads_and_little_memory() {
    for rule in ["/2/3", "345/2/4", "LifeSuper", "WireWorld", "Langtons-Loops"] {
        let soup = soup_of_states(&rule.parse().unwrap(), 120, 5);
        let (expected, mut hash) =
            (after(&soup, 256), hashed(&soup, StateKernel::new(&soup.rule), 4 << 20));
        hash.step(8, &CancelToken::new()).unwrap();
        let mut shared = tiles(&soup, StateKernel::new(&soup.rule), Workers::AllCores, PLENTY);
        shared.advance_to(256, &CancelToken::new()).unwrap();
        assert!(
            hash.cells() == expected && shared.cells_in(Rect::EVERYWHERE) == expected,
            "{rule}"
        );
    }
}

#[test]
fn byte_tiles_stop_on_a_whole_generation_when_asked_or_out_of_memory() {
    for rule in ["/2/3", "R2,C0,S2-9,B2-3"] {
        let soup = soup_of_states(&rule.parse().unwrap(), 30, 1);
        let mut engine = tiles(&soup, StateKernel::new(&soup.rule), Workers::Alone, 1 << 20);
        let interrupted = &CancelToken::cancelled();
        assert_eq!(engine.advance_to(80, interrupted), Err(Halt::Cancelled));
        assert_eq!(engine.advance_to(100_000, &CancelToken::new()), Err(Halt::OutOfMemory));
        assert_eq!(engine.cells_in(Rect::EVERYWHERE), after(&soup, engine.generation()));
    }
}

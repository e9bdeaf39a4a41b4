use std::time::Instant;

use proptest::prelude::*;

use super::objects::orbit::PlaneRule;
use super::objects::shape::SparseShape;
use super::*;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::presets;
use crate::testing::*;
use crate::universe::Universe;
use crate::work::{CancelToken, Options};

pub(super) const BLOCK: &str = "2o$2o!";
pub(super) const BLINKER: &str = "3o!";
/// It flies down and to the right.
pub(super) const GLIDER: &str = "bo$2bo$3o!";

pub(super) fn preset(name: &str) -> Pattern {
    presets::find(name).unwrap().pattern()
}

/// Patterns, each moved right and down, under one rule.
pub(super) fn scene(rule: &str, items: &[(&str, i128, i128)]) -> Pattern {
    let placed = items.iter().map(|&(text, x, y)| pattern(text).cells.translated(Point::new(x, y)));
    let cells = placed.fold(Cells::default(), |all, one| all.union(one.live())).into();
    Pattern { cells, ..Pattern::default() }.with_rule(rule.parse().unwrap())
}

pub(super) fn later(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern);
    universe.advance(generations.into()).unwrap();
    universe.to_pattern()
}

pub(super) fn listing(tallies: &[Tally]) -> String {
    let entry = |tally: &Tally| format!("{} {}", tally.count, tally.name.unwrap_or(&tally.apgcode));
    tallies.iter().map(entry).collect::<Vec<_>>().join(", ")
}

fn objects(pattern: &Pattern) -> String {
    listing(&census(pattern, DEFAULT_EFFORT).unwrap().objects)
}

fn phrase(pattern: &Pattern) -> String {
    identify(pattern, DEFAULT_EFFORT).to_string()
}

#[test]
fn each_kind_has_its_phrase() {
    assert_eq!(phrase(&Pattern::default()), "empty");
    assert_eq!(phrase(&pattern("o!")), "settles after 1 generation");
    for (name, expected) in [
        ("block", "block: still life"),
        ("pulsar", "pulsar: oscillator, period 3"),
        ("lwss", "lightweight spaceship: spaceship, period 4, c/2 orthogonal"),
        ("30p5h2v0", "30P5H2V0: spaceship, period 5, 2c/5 orthogonal"),
        ("sir-robin", "Sir Robin: spaceship, period 6, (2,1)c/6 oblique"),
        ("gosper", "linear growth, period 30"),
        ("r-pentomino", "settles after 1,103 generations"),
    ] {
        assert_eq!(phrase(&preset(name)), expected);
    }
    assert_eq!(identify(&preset("photon"), 1).speed().unwrap(), "c orthogonal");
}

#[test]
fn names_hold_in_any_phase_and_turn_and_in_any_rule_where_it_behaves_alike() {
    let mut bomber = later(&preset("bomber"), 17);
    bomber.cells = bomber.cells.live().oriented(Orientation::new(true, true, false)).into();
    assert_eq!(identify(&bomber, 100).name(), Some(presets::find("bomber").unwrap().name()));
    let block = identify(&scene("B36/S23", &[(BLOCK, 0, 0)]), 100);
    assert_eq!((block.apgcode(), block.name()), (Some("xs4_33"), Some("block")));
}

#[test]
fn an_object_has_one_code_in_all_twelve_orientations_of_a_hexagonal_rule() {
    let rule: crate::Rule = "B2o/S2m34H".parse().unwrap();
    let symmetries = rule.table().unwrap().symmetries();
    assert_eq!(symmetries.len(), 12);
    for (code, turn) in
        ["xp2_16", "xp2_23"].iter().flat_map(|code| symmetries.iter().map(move |it| (code, it)))
    {
        let turned = Pattern::from_cells(pattern(code).cells().map(|cell| turn.apply(cell)));
        assert_eq!(identify(&turned.with_rule(rule.clone()), 10).apgcode(), Some("xp2_16"));
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let start = preset("r-pentomino");
    assert_eq!(objects(&start), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    for (age, lifespan) in [(0, 1103), (1001, 102), (1103, 0), (5000, 0)] {
        assert_eq!(census(&later(&start, age), DEFAULT_EFFORT).unwrap().lifespan, lifespan);
    }
    assert_eq!(objects(&preset("diehard")), "");
}

#[test]
fn effort_is_a_limit() {
    assert_eq!(census(&preset("acorn"), 1000), Err(Unsettled::OutOfEffort { generations: 1000 }));
    assert_eq!(identify(&preset("pentadecathlon"), 15).period(), Some(15));
    assert_eq!(identify(&preset("acorn"), 1000).kind(), Kind::Unknown);
    assert_eq!(census(&preset("diehard"), 130).unwrap().lifespan, 130);
    assert_eq!(census(&preset("gosper"), u64::MAX), Err(Unsettled::Grows));
}

#[test]
fn neighbours_count_apart_unless_they_need_each_other() {
    assert_eq!(objects(&pattern("3o$bo!")), "4 blinker");
    assert_eq!(objects(&pattern("xs8_rr")), "2 block");
    assert_eq!(objects(&pattern("xs10_32qr")), "1 block on table");
    let names = "carrier pulsar hwss beacon pd queen-bee relay snark cordership schick-engine";
    for (name, age) in names.split(' ').flat_map(|name| [0, 1, 2, 7].map(|age| (name, age))) {
        let ash = census(&later(&preset(name), age), DEFAULT_EFFORT).expect(name);
        assert_eq!((ash.lifespan, ash.objects.len(), ash.objects[0].count), (0, 1, 1), "{name}");
    }
}

#[test]
fn a_ship_on_course_to_hit_something_has_not_escaped() {
    let oncoming = "3o$o$bo!";
    for target in [BLOCK, oncoming] {
        let ending =
            |gap, effort| census(&scene("Life", &[(GLIDER, 0, 0), (target, gap, gap)]), effort);
        let (near, far) = (ending(20, 1000).unwrap(), ending(2020, 9000).unwrap());
        assert_eq!(near.objects, far.objects);
        assert_eq!(far.lifespan - near.lifespan, if target == BLOCK { 8000 } else { 4000 });
        assert!(matches!(ending(1 << 100, 1000), Err(Unsettled::OutOfEffort { .. })));
    }
    let miss = census(&scene("Life", &[(GLIDER, 0, 0), (BLOCK, 1 << 100, 20 + (1 << 100))]), 100);
    assert_eq!(miss.unwrap().lifespan, 0);
}

#[test]
fn growth_that_will_be_disturbed_is_not_linear() {
    let gun = preset("gosper");
    let block = pattern(BLOCK).cells.translated(Point::new(1_000_014, 1_000_000));
    let aimed = Pattern { cells: gun.cells.live().union(block.live()).into(), ..gun };
    assert_eq!(identify(&aimed, 2000).kind(), Kind::Unknown);
    assert_eq!(identify(&preset("sawtooth"), 5000).kind(), Kind::Unknown);
}

#[test]
fn growth_is_linear_even_if_its_products_pulse_in_unison() {
    assert_eq!(identify(&preset("gliderless-gun"), DEFAULT_EFFORT).kind(), Kind::LinearGrowth);
}

#[test]
fn a_common_period_may_exceed_the_effort() {
    let cells = preset("beluchenkos-p37").cells.translated(Point::new(100, 0));
    let both = Pattern {
        cells: cells.live().union(preset("beluchenkos-p51").cells.live()).into(),
        ..Pattern::default()
    };
    assert_eq!(identify(&both, 100).period(), Some(37 * 51));
}

#[test]
fn bounded_grids_settle_as_a_whole() {
    assert_eq!(
        phrase(&scene("B3/S23:P20,20", &[(GLIDER, 0, 0)])).split(' ').next(),
        Some("settles")
    );
    assert_eq!(objects(&scene("B3/S23:P20,20", &[(GLIDER, 0, 0)])), "1 block");
    assert_eq!(identify(&scene("B3/S23:T20,20", &[(GLIDER, 0, 0)]), 100).period(), Some(80));
    let corners = [(-15, -15), (14, -15), (-15, 14), (14, 14)].map(|(x, y)| ("o!", x, y));
    let torus =
        scene("B3/S23:T30,30", &[&corners[..], &[(GLIDER, -10, 5), (BLINKER, 0, 0)]].concat());
    assert_eq!(objects(&torus), "1 blinker, 1 glider, 1 block");
}

#[test]
fn huge_and_explosive_patterns_are_given_up() {
    let cells = Cells::filled(Rect::square(Point::default(), 1 << 60));
    let huge = Pattern { cells: cells.into(), ..Pattern::default() };
    assert_eq!(identify(&huge, DEFAULT_EFFORT).kind(), Kind::Unknown);
    assert_eq!(census(&huge, DEFAULT_EFFORT), Err(Unsettled::TooLarge { generations: 0 }));
    assert!(matches!(census(&preset("max"), DEFAULT_EFFORT), Err(Unsettled::TooLarge { .. })));
}

#[test]
fn a_cancel_or_a_deadline_stops_the_search() {
    let acorn = preset("acorn");
    for cancel in &[CancelToken::cancelled(), CancelToken::new().until(Instant::now())] {
        let options = &Options::new().cancel_token(cancel);
        assert_eq!(census_with(&acorn, 9000, options), Err(Unsettled::Stopped));
        assert_eq!(identify_with(&acorn, 9000, options).kind(), Kind::Unknown);
    }
}

/// Checks a periodic verdict against the reference, and that its apgcode leads back to it.
fn check_period(pattern: &Pattern, identity: &Identity) {
    let (period, shift) = identity.period().zip(identity.shift()).expect("a periodic verdict");
    assert_eq!(
        reference_run(pattern, period.into()),
        point_set(pattern.cells.translated(shift).live())
    );
    if let Some(code) =
        identity.apgcode().filter(|code| code.starts_with('x') && pattern.rule.grid.is_none())
    {
        let reread = Pattern { rule: pattern.rule.clone(), ..code.parse().unwrap() };
        assert_eq!(identify(&reread, period).apgcode(), Some(code));
    }
}

#[test]
fn ash_is_what_it_is_said_to_be_in_other_rules() {
    for rule in ["B36/S125", "B2/S34H", "B2-a/S12", "B017/S1", "B0123/S2V", "B0123478/S01234678"] {
        let mut checked = 0;
        for seed in 0..4 {
            let soup = Pattern::soup(8, 8, 0.5, seed).unwrap().with_rule(rule.parse().unwrap());
            let ash = census(&soup, 400).expect(rule);
            assert_eq!(later(&soup, ash.lifespan).population(), ash.population);
            let again = census(&later(&soup, ash.lifespan + 777), 400).unwrap();
            assert_eq!((again.lifespan, &again.objects), (0, &ash.objects), "{rule} {seed}");
            for tally in &ash.objects {
                let object = pattern(&tally.apgcode).with_rule(soup.rule.clone());
                let identity = identify(&object, 1000);
                assert_eq!(identity.apgcode(), Some(&*tally.apgcode), "{rule} {seed}");
                check_period(&object, &identity);
                checked += 1;
            }
        }
        assert!(checked > 0, "no soup left an object in {rule}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn shapes_step_like_the_reference(cells in any_soup(), rule in any_plane_rule(), generation in 0..2u128) {
        let plane_rule = PlaneRule::new(rule.table().unwrap());
        let next = SparseShape::of(&cells, &CancelToken::new()).unwrap().step(&plane_rule.steps[plane_rule.parity(generation)]);
        prop_assert_eq!(next, reference_step(&point_set(&cells), &rule, generation).into_iter().collect());
    }

    #[test]
    fn what_settles_on_a_grid_is_periodic_from_then_on(rule in any_bounded_rule(), seed: u64) {
        let soup = Pattern::soup(6, 6, 0.5, seed).unwrap().with_rule(rule);
        // A rejected case is replaced by another, so every case that counts has settled.
        let Ok(ash) = census(&soup, 200) else { return Err(TestCaseError::reject("unsettled")) };
        let end = later(&soup, ash.lifespan);
        let identity = identify(&end, 200);
        prop_assert_eq!(ash.objects.is_empty(), end.cells.is_empty());
        if end.cells.is_empty() {
            prop_assert_eq!(identity.kind(), Kind::Empty);
        } else {
            check_period(&end, &identity);
        }
        if ash.lifespan > 0 {
            prop_assert_eq!(identify(&later(&soup, ash.lifespan - 1), 400).lifespan(), Some(1));
        }
    }
}

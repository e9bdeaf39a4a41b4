//! The searches, by real keys: placements, soups and objects. Also what a pattern's comments ask for.

use super::rig::Rig;
use crate::Universe;
use crate::analysis::{DEFAULT_EFFORT, census, in_words};

/// Holds a preset as a ghost, with the cursor at this cell.
fn holding(board: &str, preset: &str, at: &str) -> Rig {
    let mut rig = Rig::new(board);
    rig.press("r p").type_text(preset).press("tab G").type_text(at).press("enter");
    rig
}

/// Searches until the outcome is listed first, takes it, and returns the board as it was placed.
fn take(rig: &mut Rig, typed: &str, outcome: &str) -> crate::Pattern {
    rig.start_keys("/").wait_for("Placements").start_keys(typed);
    rig.wait_until(|text| {
        text.lines()
            .skip_while(|it| !it.contains('›'))
            .nth(2)
            .is_some_and(|it| it.trim_matches(['│', ' ']).split("  ").next() == Some(outcome))
    });
    rig.start_keys("enter space").settle().assert_lacks("placing");
    rig.app().tab().documents.last_edit().clone()
}

fn stops_growing(board: &crate::Pattern) -> bool {
    let mut universe = Universe::new(board);
    let [early, late] = [(); 2].map(|()| {
        universe.advance(3030).unwrap();
        universe.population()
    });
    early == late
}

#[test]
fn an_eater_is_put_on_the_stream() {
    let mut rig = holding("gosper", "eater 1", "42,24");
    let board = take(&mut rig, "", "clean");
    assert!(board.population() == 43 && stops_growing(&board));
    rig.press("u").assert_shows("pop 36");
}

#[test]
fn an_eater_finds_the_stream_from_afar_in_seven_keys_and_only_eats() {
    for generation in ["0", "70"] {
        let mut rig = Rig::new("gosper");
        rig.press("r g").type_text(generation).press("enter p e a t tab");
        assert!(stops_growing(&take(&mut rig, "", "clean")), "{generation}");
    }
}

#[test]
fn an_eater_takes_the_place_of_a_glider_once_the_stream_is_full() {
    for generation in ["114", "129", "623"] {
        let mut rig = Rig::new("gosper");
        rig.press("r g").type_text(generation).press("enter");
        let before = rig.cells();
        let board = take(rig.press("p e a t tab"), "", "clean");
        assert!(board.population() < before.population() + 7.into(), "{generation}");
        assert!(stops_growing(&board), "{generation}");
        assert_eq!(rig.press("u").cells(), before);
    }
}

#[test]
fn a_ship_that_no_gun_would_replace_is_never_displaced() {
    let mut rig = holding("glider", "eater 1", "5,5");
    rig.start_keys("/").wait_for("Placements: all").assert_shows("clean");
    rig.assert_lacks("in place of");
}

#[test]
fn two_guns_are_made_to_cancel() {
    let board = take(&mut holding("gosper", "gosper glider gun", "70,5"), "", "clean");
    assert!(board.population() > 70.into() && stops_growing(&board));
}

#[test]
fn a_gun_that_is_not_aimed_cancels_another_in_seven_keys_with_both_in_view() {
    let mut rig = Rig::new("gosper");
    rig.press("r p g o s tab");
    let board = take(&mut rig, "", "clean");
    assert!(board.population() > 70.into() && stops_growing(&board));
    assert!(rig.app().tab().navigation.camera().area().encloses(board.bounds().unwrap()));
}

#[test]
fn an_eater_that_catches_a_boat_is_not_said_to_be_made() {
    let mut rig = holding("gosper", "eater 1", "42,24");
    rig.start_keys("/").wait_for("Placements: all").press("b o a t");
    rig.assert_shows("│  boat  ").assert_lacks("boat + eater 1");
}

#[test]
fn each_symmetry_of_the_hunt_keeps_its_tally() {
    let mut rig = Rig::blank();
    rig.press(":").type_text("hunt").start_keys("enter").wait_for("the longest life");
    rig.start_keys("tab").assert_shows("Hunt: 0 soups");
    rig.start_keys(&"tab ".repeat(crate::Symmetry::all().count() - 1))
        .assert_shows("symmetry C1")
        .assert_shows("the longest life");
}

#[test]
fn a_lifespan_counted_from_later_says_where_it_ends() {
    let mut rig = Rig::new("r-pentomino");
    rig.press("r g 1 0 0 enter I").assert_shows("settles at").assert_shows("generation 1,103");
}

#[test]
fn two_gliders_make_a_beehive() {
    let board = take(&mut holding("glider", "glider", "12,6"), "b e e h i v e", "beehive");
    assert_eq!(
        (board.population(), in_words(&census(&board, DEFAULT_EFFORT).unwrap().objects)),
        (10.into(), "beehive".to_owned())
    );
}

#[test]
fn the_preview_names_the_outcome() {
    holding("gosper", "block", "0,40").press("o").assert_shows("misses");
    Rig::new("frog").press("r a c esc P /").assert_shows("Cannot search");
}

#[test]
fn a_find_of_the_hunt_is_opened_and_flown_to() {
    let mut rig = Rig::blank();
    rig.press(":").type_text("hunt").start_keys("enter").wait_for("the longest life");
    rig.start_keys("l o a f")
        .wait_for(" loaf  ")
        .start_keys("enter")
        .wait_for("goes on hunting")
        .settle();
    rig.assert_shows("Soup k_").assert_shows("paused");
    assert_eq!(
        rig.app().tab().insight.objects.at(rig.app().tab().navigation.cursor()).unwrap().name,
        Some("loaf")
    );
}

#[test]
fn each_object_of_the_census_can_be_flown_to() {
    let mut rig = Rig::new("r-pentomino");
    rig.press("r g").type_text("1200").press("enter W");
    let mut places = Vec::new();
    for _ in 0..3 {
        rig.press("O").type_text("beehive").press("enter");
        places.push(rig.app().tab().navigation.cursor());
        assert_eq!(
            rig.app().tab().insight.objects.at(places[places.len() - 1]).unwrap().name,
            Some("beehive")
        );
    }
    assert!(places[0] != places[1] && places[1] != places[2]);
}

#[test]
fn identify_draws_the_rotor_until_esc() {
    let mut rig = Rig::new("pulsar");
    rig.press("r I").assert_shows("rotor 64").assert_shows("stator: always alive");
    rig.press("esc").assert_lacks("stator");
}

#[test]
fn a_viewer_script_sets_the_view_and_stays_out_of_the_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("post.rle");
    let text =
        "#C Prose\n#C [[ ZOOM 16 X 9 STEP 4 GPS 5 LABEL 8 -3 4 \"Hello\" ]]\nx = 3, y = 1\n3o!\n";
    std::fs::write(&path, text).unwrap();
    let mut rig = Rig::new(path.to_str().unwrap());
    rig.assert_shows("Hello").assert_shows("5/s × 4").assert_shows("zoom 2×");
    assert_eq!(rig.app().tab().navigation.camera().centre().x, 10);
    rig.press("i").assert_shows("Prose").assert_lacks("ZOOM");
    rig.press("esc enter s");
    assert!(std::fs::read_to_string(&path).unwrap().contains("[[ ZOOM 16"));
    rig.press("p enter").assert_shows("speed 30/s");
}

//! A hobbyist's jobs, by real keys: objects, rewinding, rules, searches and commands.

use super::rig::Rig;
use crate::testing::{cells_of, pattern};
use crate::{Pattern, Point};

const TWO_GLIDERS: &str = "x = 0, y = 0\nbo$2bo$3o6$12b3o$12bo$13bo!";

fn opened(text: &str) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), text).unwrap();
    (Rig::new(folder.path().join("a.rle").to_str().unwrap()), folder)
}

fn from_palette<'a>(rig: &'a mut Rig, name: &str) -> &'a mut Rig {
    rig.press(":").type_text(name).press("enter")
}

#[test]
fn an_object_is_selected_with_one_key_or_from_the_count() {
    let (mut rig, _folder) = opened("x = 0, y = 0\n2o6b3o$2o!");
    rig.press("G 9 , 1 enter ; I")
        .assert_shows("selected 3 × 1")
        .assert_shows("The selection: blinker");
    rig.press("esc O").type_text("block").press("enter").assert_shows("The selection: block");
}

#[test]
fn a_synthesis_is_rewound_as_a_board_a_selection_or_a_ghost() {
    let (mut rig, _folder) = opened(TWO_GLIDERS);
    let start = rig.board();
    assert_eq!(rig.press("g - 4 0 enter").board().advanced(40).unwrap(), start);
    assert_eq!(rig.press("u").board(), start);
    rig.press("G 1 , 1 enter ; g - 8 enter");
    assert_eq!(
        rig.board(),
        &(&start - &pattern("bo$2bo$3o!")) | &pattern("bo$2bo$3o!").shifted(-2, -2)
    );
    rig.press("m ,").assert_shows("1 step back").press("g - 7 enter enter");
    assert!(rig.board().is_alive((-3, -4)));
    Rig::new("acorn").press("g - 5 enter").assert_shows("b searches for a past");
}

#[test]
fn a_later_generation_becomes_the_start() {
    let mut rig = Rig::new("glider");
    let edited = rig.press("n n n L enter").cells();
    assert_eq!(from_palette(&mut rig, "start here").press("n n r").cells(), edited);
    rig.press("u u r").assert_shows("gen 0 ");
}

#[test]
fn a_piece_is_put_down_in_each_mode() {
    for (mode, expected) in
        [("or", "3o$o!"), ("xor", "b2o$o!"), ("and", "obo!"), ("copy", "obo$o!")]
    {
        let (mut rig, _folder) = opened("x = 0, y = 0\n3o!");
        rig.input(crossterm::event::Event::Paste("x = 2, y = 2\no$o$bo!".into()))
            .press("G 1 , 1 enter");
        from_palette(&mut rig, "paste mode").type_text(mode).press("enter enter");
        assert_eq!(
            rig.board().cropped(crate::Rect::new(Point::default(), 3, 2)).cells.live(),
            &cells_of(expected),
            "{mode}"
        );
    }
}

#[test]
fn two_ships_are_told_against_each_other() {
    let glider = pattern("bo$2bo$3o!");
    let bearing = |other: Pattern| {
        crate::analysis::describe(&(&glider | &other), 100, &Default::default())
            .bearing
            .unwrap()
            .to_string()
    };
    assert_eq!(
        bearing(glider.advanced(43).unwrap()),
        "the upper ship goes south-east; the other is in its lane, 43 generations ahead"
    );
    assert_eq!(
        bearing(glider.shifted(-10, 10)),
        "the upper ship goes south-east; the other is 20 lanes to its right, 0 generations behind"
    );
    let mirrored = glider.oriented(crate::Orientation::FLIP_X).shifted(40, 0).advanced(6).unwrap();
    assert_eq!(
        bearing(mirrored),
        "the ship going south-west comes to the crossing 6 generations before the one going south-east"
    );
}

#[test]
fn a_snark_on_a_stream_comes_first_as_a_reflector() {
    let mut rig = Rig::new("simkin");
    rig.press("p").type_text("one snark").press("tab G").type_text("60,60").press("enter /");
    let text = rig.text();
    assert!(
        text.lines()
            .skip_while(|line| !line.contains("type an object"))
            .nth(2)
            .unwrap()
            .contains("turns the stream to the "),
        "{text}"
    );
}

#[test]
fn labels_and_bookmarks_stay_at_their_cells_in_the_file() {
    let (mut rig, folder) = opened("#N Mine\nx = 0, y = 0\n2o$2o!");
    from_palette(rig.press("G 5 , 7 enter"), "add label")
        .type_text("Input \"A\"")
        .press("enter")
        .assert_shows("Input 'A'");
    from_palette(&mut rig, "add bookmark")
        .type_text("Here")
        .press("enter G")
        .type_text("-900,-40")
        .press("enter enter s");
    let mut again = Rig::new(folder.path().join("a.rle").to_str().unwrap());
    assert_eq!(again.app().tab().documents.labels()[0].cell, Point::new(5, 7));
    from_palette(&mut again, "bookmarks").assert_shows("Here").press("enter");
    assert_eq!(again.app().tab().navigation.cursor(), Point::new(5, 7));
    again.press("c");
    assert!(format!("{:?}", again.terminal_effects()).contains("#N Mine"));
}

#[test]
fn a_rule_is_switched_a_letter_at_a_time_and_shows_what_the_board_needs() {
    let mut rig = Rig::new("blinker");
    rig.press("R")
        .assert_shows("› B3/S23")
        .assert_shows("switching B3 matters")
        .press("]")
        .assert_shows("[a]")
        .assert_shows("B3a changes nothing");
    rig.press("space enter")
        .assert_shows("B3-a/S23")
        .press("R end")
        .type_text("4")
        .press("enter")
        .assert_shows("B3-a/S234");
}

#[test]
fn the_hunt_takes_the_symmetry_of_the_open_soup() {
    let mut rig = Rig::blank();
    rig.press(":")
        .type_text("hunt")
        .start_keys("enter")
        .wait_for("symmetry C1")
        .start_keys("tab")
        .wait_for("the longest life")
        .start_keys("enter")
        .wait_for(", C2_1");
    rig.start_keys("space")
        .settle()
        .press("R")
        .type_text("highlife")
        .press("enter :")
        .type_text("hunt")
        .start_keys("enter")
        .wait_for("symmetry C2_1");
}

#[test]
fn stepping_back_from_the_start_finds_a_past() {
    let mut rig = Rig::new("text:Hi");
    let name = rig.board();
    assert_eq!(rig.press("n b b b").assert_shows("again to search for a past").board(), name);
    assert_eq!(
        rig.pass_seconds(1)
            .press("b b")
            .assert_shows("In 2 generations")
            .board()
            .advanced(2)
            .unwrap(),
        name
    );
    assert_eq!(rig.press("space").wait_for("Reached generation 2").settle().board(), name);
    assert_eq!(rig.press("u u").board(), name);
    Rig::new("eden").press("b b").assert_shows("A Garden of Eden!");
}

#[test]
fn a_selection_is_searched_around_what_is_drawn_in_it() {
    let mut rig = Rig::blank();
    rig.press("enter left up v G 3 , 3 enter");
    let first = from_palette(&mut rig, "search")
        .type_text("p2")
        .press("enter")
        .assert_shows("Found one")
        .board();
    assert!(first.is_alive((0, 0)) && crate::analysis::identify(&first, 10).period() == Some(2));
    assert_ne!(from_palette(&mut rig, "another").board(), first);
    from_palette(rig.press("u u").assert_shape("o!"), "search")
        .type_text("p3")
        .press("enter")
        .assert_shows("none in 5 × 5");
}

#[test]
fn esc_stops_a_search_and_the_board_is_live_meanwhile() {
    let mut rig = Rig::new("glider");
    // No solver can settle a box and a period as large as these.
    from_palette(rig.press("G 9 , 9 enter v G 2 8 , 2 8 enter"), "search")
        .type_text("p13")
        .start_keys("enter")
        .wait_for("searching: Oscillator");
    rig.start_keys("n")
        .wait_for("gen 1 ")
        .press("esc")
        .assert_shows("Stopped")
        .assert_shows("pop 5");
}

#[cfg(unix)]
#[test]
fn cells_go_through_a_command_as_one_edit() {
    let (mut rig, _folder) = opened("x = 0, y = 0\n2o6b3o$2o!");
    let start = rig.board();
    from_palette(rig.press("G 9 , 0 enter ;"), "pipe")
        .type_text("sed 's/3o/o$o/'")
        .press("enter")
        .assert_shape("2o6bo$2o6bo!");
    assert_eq!(rig.press("u").board(), start);
    from_palette(&mut rig, "pipe")
        .press("ctrl-u")
        .type_text("printf 'no\\033[2J good' >&2; exit 3")
        .press("enter")
        .assert_shows("Nothing was changed: no");
    from_palette(&mut rig, "pipe")
        .press("ctrl-u")
        .type_text("sleep 1000")
        .start_keys("enter")
        .wait_for("running the command");
    assert_eq!(rig.press("esc").board(), start);
}

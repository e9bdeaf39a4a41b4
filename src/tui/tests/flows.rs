//! Playing, drawing and looking.

use crossterm::event::Event;
use crossterm::event::MouseButton::*;
use crossterm::event::MouseEventKind::*;
use insta::assert_snapshot;
use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::DRAW_GLIDER;
use super::rig::Rig;
use crate::geometry::Point;
use crate::tui::abilities::Depth;
use crate::tui::state::{Dialog, Entry, TerminalEffect};

#[test]
fn the_first_screen_is_the_gun() {
    assert_snapshot!(Rig::new("gosper").press("n n n n").text());
}

#[test]
fn every_zoom_draws_the_same_glider() {
    let mut rig = Rig::new("glider").resized(24, 9);
    let zooms: Vec<String> =
        ["] ] ]", "[", "[", "[", "[", "["].iter().map(|key| rig.press(key).text()).collect();
    assert_snapshot!(zooms.join("\n\n"));
}

#[test]
fn dialogs_and_panels() {
    assert_snapshot!("help", Rig::new("glider").press("?").text());
    assert_snapshot!("picker", Rig::new("glider").press("p").type_text("pulsar").text());
    assert_snapshot!("palette", Rig::new("glider").press(":").type_text("zoom").text());
    assert_snapshot!("notes", Rig::new("gosper").press("i").text());
    assert_snapshot!("explain", Rig::new("glider").press("e up").text());
    assert_snapshot!(
        "torus",
        Rig::new("glider").press("R").type_text("B36/S23:T20,12").press("enter f").text()
    );
    let mut ash = Rig::new("r-pentomino");
    // Selecting holds the camera still. Where it would follow the jump to depends on the machine's speed.
    ash.press("[ [ [ [ v esc g").type_text("1200").press("enter w W");
    assert_snapshot!("census", ash.text());
}

#[test]
fn any_window_size_can_show_anything() {
    for (columns, rows) in [(1, 1), (2, 30), (30, 2), (9, 5), (13, 13), (51, 16)] {
        let mut rig = Rig::new("gosper").resized(columns, rows);
        let start = rig.state();
        for (keys, dialog) in [
            ("t e W w m v L J a", None),
            ("m o", None),
            ("? down", Some("Help")),
            ("esc p right", Some("Your board")),
            ("esc :", Some("Do what?")),
            ("esc esc esc R", Some("Rule")),
            ("esc S tab", Some("Save as")),
            (if columns < 50 { "esc i" } else { "esc i i" }, Some("Gosper")),
        ] {
            let text = rig.press(keys).text();
            assert_eq!(rig.app().dialog().is_some(), dialog.is_some(), "{keys}");
            if columns >= 13 && rows >= 13 {
                assert!(text.contains(dialog.unwrap_or("paused")), "{keys}:\n{text}");
            }
        }
        assert_eq!(rig.state(), start);
    }
    assert_eq!(Rig::new("glider").resized(20, 1).text(), "paused  gen 0 pop 5");
}

#[test]
fn a_drawn_glider_flies_and_comes_back() {
    let mut rig = Rig::blank();
    rig.press(DRAW_GLIDER).assert_shape("bo$2bo$3o!");
    let drawn = rig.cells();
    assert_eq!(rig.press("n n n n").cells(), drawn.translated(Point::new(1, 1)));
    assert_eq!(rig.press("b b b b").cells(), drawn);
    rig.press("b").assert_shows("This is the start");
}

#[test]
fn stepping_back_passes_through_edits() {
    let mut rig = Rig::new("blinker");
    rig.press("n n H d l j h d n").assert_shows("gen 3   pop 7");
    rig.press("b").assert_shows("gen 2   pop 7");
    rig.press("b").assert_shows("gen 1   pop 3");
    rig.press("n").assert_shows("gen 2   pop 7");
    rig.press("r").assert_shows("gen 0   pop 3");
    rig.press("u").assert_shows("gen 2   pop 7");
}

#[test]
fn undo_and_redo_cover_every_kind_of_change() {
    let mut rig = Rig::new("glider");
    let changes = [
        "L d l l d",
        "j j / L J enter",
        "# H K enter",
        "a r",
        "%",
        "esc c P L enter",
        "R down enter",
        "p enter space r",
        "C",
    ];
    let mut states = vec![rig.state()];
    for keys in changes {
        states.push(rig.press(keys).state());
        assert_ne!(states[states.len() - 2], states[states.len() - 1], "{keys}");
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&rig.press("u").state(), state);
    }
    for state in &states[1..] {
        assert_eq!(&rig.press("ctrl-r").state(), state);
    }
}

#[test]
fn selections_are_turned_moved_cropped_and_cut() {
    let mut rig = Rig::new("glider");
    let start = rig.cells();
    rig.press("a x").assert_shape("bo$o$3o!");
    rig.press("x y").assert_shape("3o$2bo$bo!");
    rig.press("y r").assert_shape("o$obo$2o!");
    assert_eq!(rig.press("r r r").cells(), start);
    assert_eq!(rig.press("m L down enter").cells(), start.translated(Point::new(8, 1)));
    rig.press("a m L esc").assert_shape("bo$2bo$3o!");
    rig.press("H v down right z").assert_shape("bo$2o!");
    rig.press("a X").assert_shows("pop 0");
    rig.press("P a L a esc").assert_shape("bo7bo$2o6b2o!");
}

#[test]
fn mirrors_reflect_what_is_drawn() {
    Rig::blank().press("m right right enter").assert_shape("o3bo!");
    Rig::blank().press("m m m M right down down enter").assert_shape("2o3$2o!");
}

#[test]
fn two_gliders_are_turned_and_phased_to_collide() {
    let mut rig = Rig::new("glider");
    rig.press("p")
        .type_text("glider")
        .press("tab r r . . ,")
        .assert_shows("placing Glider, 1 step on");
    rig.press("L J o").assert_shows("1 step on: clean");
    let foretold = rig.app().tab().insight.forecast.result().map(|it| &it.cells).unwrap().clone();
    rig.assert_shows("pop 5").press("enter").assert_shows("pop 10");
    assert_eq!(rig.press("g 2 0 0 enter").cells(), foretold);
    assert_ne!(foretold.population(), 10);
}

#[test]
fn copying_gives_rle_and_pasting_gives_a_ghost() {
    let mut rig = Rig::new("glider");
    let effects = rig.press("n n n n c").terminal_effects();
    let [TerminalEffect::SetClipboard(rle)] = &effects[..] else { panic!("{effects:?}") };
    assert!(
        rle.starts_with("#N Glider\n")
            && rle.ends_with("\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    );
    rig.press("C").input(Event::Paste("```\rx = 2, y = 2, rule = B36/S23\r2o$2o!\r```".into()));
    rig.assert_shows("pop 0").press("enter").assert_shows("B36/S23").assert_shape("2o$2o!");
    rig.input(Event::Paste("quit, clear and undo".into()))
        .assert_shows("Cannot paste")
        .assert_shape("2o$2o!");
    assert_eq!(rig.terminal_effects(), []);
}

#[test]
fn the_mouse_draws_erases_pans_and_selects() {
    let mut rig = Rig::blank();
    rig.drag(Left, (10, 5), (18, 5)).assert_shape("5o!");
    rig.drag(Left, (12, 5), (14, 5)).assert_shape("o2b2o!");
    rig.drag(Right, (10, 5), (10, 5)).assert_shape("2o!");
    let before = rig.cells();
    rig.drag(Right, (30, 10), (40, 12));
    rig.press("v").drag(Left, (24, 6), (30, 8)).drag(Left, (26, 7), (30, 9));
    assert_eq!(rig.cells(), before.translated(Point::new(2, 2)));
    rig.mouse(ScrollDown, (30, 9)).assert_shows("zoom 1×");
    let hint = rig.app().hints().iter().find(|hint| hint.label == "explain").unwrap().column;
    rig.mouse(Down(Left), (hint, 23)).assert_shows("will survive");
}

#[test]
fn the_timeline_is_scrubbed_by_key_and_mouse() {
    let mut rig = Rig::new("acorn");
    rig.press("g 1 0 0 0 enter , ,").assert_shows("gen 960");
    rig.press("<").assert_shows("gen 0 ");
    rig.drag(Left, (5, 20), (79, 20)).assert_shows("gen 1,000   pop 457");
    rig.press("g - 9 9 7 enter B").wait_for("paused    gen 0 ");
}

#[test]
fn a_gun_goes_to_a_vast_generation_and_can_be_edited_there() {
    let mut rig = Rig::new("gosper");
    rig.press("g").type_text("3e20").press("enter b n").assert_shows("gen 3e20");
    assert_eq!(rig.app().tab().frame.population.to_u128(), Some(5 * 10u128.pow(19) + 36));
    rig.press("K enter f a x esc");
    assert_eq!(rig.app().tab().frame.population.to_u128(), Some(5 * 10u128.pow(19) + 37));
    rig.press("g").type_text("1e36").press("enter").assert_shows("to 10^35");
}

#[test]
fn the_board_explains_itself() {
    Rig::new("glider").press("down").assert_shows("glider").press("I").assert_shows("c/4 diagonal");
    Rig::new("diehard").press("g 2 0 0 enter").assert_shows("settled at 130");
}

#[test]
fn the_view_keeps_all_of_a_ghost_in_sight() {
    let mut rig = Rig::blank();
    let app = rig.press("p").type_text("gosper").press("tab L L L L L L").app();
    let bounds = app.tab().editing.ghost().unwrap().bounds(app.tab().navigation.cursor()).unwrap();
    assert!(app.tab().frame.camera.area().encloses(bounds));
}

#[test]
fn a_jump_leaves_a_graph_of_what_it_passed() {
    let mut rig = Rig::new("acorn");
    let history = &rig.press("g 5 0 0 0 enter").app().tab().frame.history;
    assert!(history.windows(2).all(|pair| pair[1].0 - pair[0].0 <= 5000 / 16), "{history:?}");
}

#[test]
fn a_heading_in_the_help_does_not_colour_the_next_column() {
    let mut rig = Rig::new("glider").resized(160, 50);
    let screen = rig.press("? tab").screen(Depth::Mono);
    let Some(Dialog::Help(help)) = rig.app().dialog() else { panic!() };
    let page = help.page(rig.app().keymap(), rig.app().screen);
    let is_bold = |at: &Position| screen[*at].modifier.contains(Modifier::BOLD);
    let heading_width =
        |entry: &Entry| if let Entry::Heading(text) = entry { text.len() } else { 0 };
    let in_headings: usize = page.columns.iter().flatten().map(heading_width).sum();
    assert_eq!(page.body().positions().filter(is_bold).count(), in_headings);
}

#[test]
fn what_was_put_down_can_be_nudged_and_the_edges_changed() {
    let mut rig = Rig::blank();
    let placed = rig.press("p").type_text("block").press("tab enter").cells();
    assert_eq!(
        rig.press("V m right enter V m up enter").cells(),
        placed.translated(Point::new(1, -1))
    );
    rig.press("|").assert_shows("B3/S23:T38,19").press("|").assert_shows("B3/S23:P38,19");
    rig.press("|").assert_shows("The edges are gone").assert_shape("2o$2o!");
}

#[test]
fn the_preview_never_shows_an_answer_to_another_question() {
    let mut rig = Rig::blank();
    rig.press("p").type_text("r-pentomino").press("tab o").assert_shows("120 cells after 200");
    rig.press("O 1 0").start_keys("enter").assert_shows("if placed here: …");
    rig.start_keys("O 1 1 0 3 enter").settle().assert_shows("116 cells after 1,103");
}

#[test]
fn messages_say_what_happened() {
    let mut rig = Rig::new("glider");
    rig.press("R").type_text("B3/S23:T0,20").press("enter |");
    rig.assert_shows("The edges are dead").assert_shows("B3/S23:P0,20");
    rig.press("|").assert_shows("The edges are gone").assert_lacks("B3/S23:");
    rig.press("n H enter r").assert_shows("without the later edits; u brings them back");
    rig.press("c").assert_shows("copy.rle").assert_shows("terminal allows it");
    let copy = std::fs::read_to_string(rig.path(".state/clipboard/copy.rle")).unwrap();
    assert_eq!(rig.terminal_effects(), [TerminalEffect::SetClipboard(copy)]);
}

#[test]
fn a_line_is_drawn_whole_or_refused() {
    let mut rig = Rig::blank();
    rig.press("/ G").type_text("300000,200000").press("enter enter").assert_shows("pop 300,001");
    rig.press("/ G").type_text("1e9,7").press("enter enter").assert_shows("pop 300,001");
    rig.assert_shows("Nothing was changed: a slanting line may be 1,000,000 cells long");
}

#[test]
fn an_edit_too_large_for_the_memory_is_refused() {
    let mut rig = Rig::new("glider");
    rig.press("R").type_text("B1357/S1357").press("enter g").type_text("1e20").press("enter");
    let mut pastes = (0..12).map(|_| rig.press("a c esc P r l j enter").text());
    assert!(pastes.any(|screen| screen.contains("it would not fit in memory")));
}

#[test]
fn a_rule_typed_by_name_is_that_rule() {
    for (name, rule) in [("conway", "B3/S23\n"), ("conway++", "B3/S234c"), ("vote", "B5678/S45678")]
    {
        Rig::new("maze").press("R").type_text(name).press("enter").assert_shows(rule);
    }
}

#[test]
fn a_selection_stays_on_its_cells_when_the_edges_change() {
    Rig::new("gosper").press("r a | d").assert_shows("pop 0");
}

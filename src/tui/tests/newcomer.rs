//! What lets a stranger find their way: hints, help, the picker, and the drawing aids.

use crossterm::event::MouseButton::Left;
use insta::assert_snapshot;

use super::DRAW_GLIDER;
use super::rig::Rig;
use crate::geometry::Point;

fn shows_every_cell(rig: &Rig) -> bool {
    rig.cells().points().all(|cell| rig.app().tab().frame.camera.shows(cell))
}

#[test]
fn the_hints_hold_still_and_always_say_that_one_can_draw() {
    for columns in [80, 100, 140] {
        let mut rig = Rig::new("gosper").resized(columns, 24);
        let lines = ["", "space", "right", "space", "enter"]
            .map(|keys| rig.press(keys).text().lines().last().unwrap().replace("pause", "run  "));
        assert!(
            lines.iter().all(|line| *line == lines[0] && line.contains("enter/click draw")),
            "{lines:#?}"
        );
    }
}

#[test]
fn all_the_keys_fit_on_one_page_of_120_by_36() {
    Rig::blank()
        .resized(120, 36)
        .press("? tab")
        .assert_shows("Search for good places")
        .assert_lacks("more");
}

#[test]
fn a_name_becomes_a_film_in_a_few_keys() {
    let mut rig = Rig::new("gosper");
    rig.press("C \"").type_text("Zoë").press("enter enter");
    assert_eq!(
        rig.cells().at_origin(),
        crate::Pattern::from_words("Zoë").unwrap().cells.live().at_origin()
    );
    rig.press("E").type_text("me").press("enter").assert_shows("Exported me.gif");
    assert!(std::fs::read(rig.path("me.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn explaining_starts_at_a_dying_cell_and_gives_the_view_back() {
    let mut rig = Rig::new("gosper");
    let camera = rig.app().tab().frame.camera;
    assert_eq!(rig.press("e").assert_shows("Dies").press("e").app().tab().frame.camera, camera);
}

#[test]
fn a_drawing_is_offered_at_the_next_start_and_can_be_saved_as_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let kept = crate::store::StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::keeping(None, kept.clone());
    let drawn = rig.press(DRAW_GLIDER).cells();
    rig.quit();
    let mut rig = Rig::remembering(&kept);
    assert_eq!(rig.assert_shows("Your drawing").press("tab").cells(), drawn);
    rig.press("n n s")
        .assert_shows("[at generation 2]")
        .type_text("mine")
        .press("down right enter");
    assert_eq!(crate::files::open(rig.path("mine.rle")).unwrap().cells.live(), &drawn);
}

#[test]
fn a_drawing_stays_in_view_unless_the_person_has_steered() {
    let mut rig = Rig::blank();
    let zoom = rig.press(DRAW_GLIDER).press("up up").app().tab().frame.camera.zoom;
    assert!(shows_every_cell(rig.press("g 4 0 0 enter")));
    assert!(shows_every_cell(rig.press("right r")));
    assert_eq!(rig.app().tab().frame.camera.zoom, zoom);
    assert!(!shows_every_cell(rig.press("pageup pagedown g 4 0 0 enter")));

    let mut rig = Rig::blank();
    let camera = rig.press("K enter right enter right enter").app().tab().frame.camera;
    assert_eq!(rig.press("n n n n").app().tab().frame.camera, camera);
}

#[test]
fn the_help_is_searched_by_word_and_by_key() {
    let mut rig = Rig::new("glider");
    rig.press("?").assert_lacks("Full speed").press("/").assert_shows("Full speed");
    rig.type_text("colour").assert_shows("Next colours").assert_lacks("Full speed");
    rig.press("tab tab Z").assert_shows("Generations in a step").assert_lacks("Zoom in");
    rig.type_text("zz").assert_shows("Nothing matches").press("esc").assert_lacks("keys");
}

#[test]
fn the_palette_knows_the_words_that_people_try() {
    for (word, action) in [
        ("speed", "faster"),
        ("color", "theme"),
        ("exit", "quit"),
        ("tutorial", "tour"),
        ("restart", "back to the start"),
        ("random", "new random soup"),
        ("screensh", "export"),
        ("fill", "erase a shape"),
        ("kept", "earlier drawing"),
    ] {
        let text = Rig::blank().press(":").type_text(word).text();
        let first = text.lines().skip_while(|line| !line.contains('›')).nth(2).unwrap();
        assert!(first.to_lowercase().contains(action), "{word}:\n{text}");
    }
}

#[test]
fn the_picker_starts_simply_and_remembers_files() {
    let mut rig = Rig::blank();
    assert_snapshot!("start_here", rig.press("p").text());
    rig.press("enter").assert_shows("The smallest spaceship");
    rig.press("space s").type_text("mine.rle").press("enter C p").assert_shows("mine.rle");
    rig.press("pagedown enter").assert_shows("pop 5");
    std::fs::remove_file(rig.path("mine.rle")).unwrap();
    rig.press("p").assert_lacks("recent");
}

#[test]
fn a_kept_drawing_is_deleted_after_a_question_unless_it_is_open() {
    let mut rig = Rig::blank();
    let count = |rig: &Rig| std::fs::read_dir(rig.path(".state/drawings")).unwrap().count();
    rig.press(DRAW_GLIDER).pass_seconds(2).press("p right delete").assert_shows("open board");
    rig.press("y esc C p right delete").assert_shows("for good?").press("n");
    assert_eq!(count(&rig), 1);
    assert_eq!(count(rig.press("delete y").assert_lacks("drawing,")), 0);
}

#[test]
fn groups_are_labelled_once_and_counted_by_their_members() {
    for (cells, name, members) in
        [(5, "traffic light", "4  blinker"), (7, "honey farm", "4  beehive")]
    {
        let mut rig = Rig::blank();
        rig.press("d").press(&"right ".repeat(cells - 1)).press("d g 4 0 enter f [ [ K K w");
        for _ in 0..2 {
            assert_eq!(rig.press("n").text().matches(name).count(), 1, "{}", rig.text());
            assert_eq!(rig.assert_shows(members).text().matches(&members[3..]).count(), 1);
        }
    }
}

#[test]
fn diagonals_are_drawn_and_closed_shapes_filled() {
    let mut rig = Rig::blank();
    rig.press("%").assert_shows("needs a closed outline");
    rig.press("d 3 3 1 1 7 7 9 9 d").assert_shape("2bo$bobo$o3bo$bobo$2bo!");
    rig.press("down %").assert_shape("2bo$b3o$5o$b3o$2bo!");
    rig.press("L enter h %").assert_shows("needs a closed outline");
    rig.press("H right %").assert_shape("o!");
    rig.press("| %").assert_shows("pop 722");
}

#[test]
fn far_out_the_magnifier_draws_single_cells() {
    let mut rig = Rig::blank();
    rig.press("[ [ [ [ [ [").press(DRAW_GLIDER).assert_shape("bo$2bo$3o!");
    assert_snapshot!("magnifier", rig.text());
    let area = rig.app().layout().magnifier().unwrap();
    rig.drag(Left, (area.x, area.y), (area.x + 4, area.y)).assert_shows("pop 8");
    let before = rig.press("z").app().tab().navigation.cursor();
    assert_eq!(rig.press("right").app().tab().navigation.cursor() - before, Point::new(16, 0));
}

#[test]
fn a_rule_is_switched_with_the_board_running_and_then_kept_or_put_back() {
    let mut rig = Rig::new("block");
    let before = rig.press("n").state();
    assert_snapshot!("rule", rig.press("R").text());
    rig.press("tab space").assert_shows("B3/S2").wait_for("pop 0");
    assert_eq!(rig.press("esc").assert_shows("paused    gen 1 ").assert_lacks("*").state(), before);
    rig.press("u").assert_shows("Nothing to undo");
    rig.press("g 5 0 enter g 1 enter R space esc >").assert_shows("gen 50 ").press("g 1 enter");
    rig.press("R right right right space")
        .assert_shows("HighLife rule")
        .press("right right space enter");
    rig.assert_shows("B368/S23")
        .assert_shows("paused    gen 1 ")
        .press("R enter")
        .assert_shows("B368/S23");
    assert_eq!(rig.press("u").state(), before);
}

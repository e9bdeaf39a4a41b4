//! Saving, exporting, reloading and keeping.

use std::fs;

use crossterm::event::Event;

use super::DRAW_GLIDER;
use super::rig::Rig;
use crate::store::StateFolder;
use crate::testing::{cells_of, pattern};
use crate::tui::state::{Message, TabId, TabMessage, TerminalEffect};

#[test]
fn saving_asks_before_overwriting_and_survives_failure() {
    let mut rig = Rig::blank();
    let (taken, missing) = (rig.folder().join("taken.rle"), rig.folder().join("missing/glider"));
    fs::write(&taken, "o!").unwrap();
    rig.press(DRAW_GLIDER)
        .press("s")
        .type_text(missing.to_str().unwrap())
        .press("enter")
        .assert_shows("cannot write");
    let start_of_name = rig.folder().join("ta");
    rig.press("esc s")
        .type_text(start_of_name.to_str().unwrap())
        .press("tab enter")
        .assert_shows("Overwrite it?");
    rig.press("n");
    assert_eq!(fs::read_to_string(&taken).unwrap(), "o!");
    rig.press("enter y").assert_shows("Saved taken.rle");
    rig.press("H enter s").assert_shows("Saved taken.rle");
    assert_eq!(cells_of(&fs::read_to_string(&taken).unwrap()), rig.cells());
    rig.press("C o").type_text("taken").press("enter space r").assert_shows("pop 6");
}

#[test]
fn exporting_writes_an_image() {
    let mut rig = Rig::new("pulsar");
    rig.press("E enter").assert_shows("Exported pulsar.gif");
    assert!(fs::read(rig.folder().join("pulsar.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_drawing_outlives_a_look_at_something_else() {
    let state = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(state.path().to_owned());
    let mut artist = Rig::keeping(None, kept.clone());
    let drawn = artist.press(DRAW_GLIDER).cells();
    let later = artist.press("n n n n").cells();
    artist.quit();
    Rig::keeping(Some("acorn"), kept.clone()).quit();

    let read = |path| cells_of(&fs::read_to_string(path).unwrap());
    assert_eq!(read(kept.to_resume().remove(0).board), later);
    let all: Vec<_> = kept.list().into_iter().map(|listed| read(listed.path)).collect();
    assert!(all.len() == 3 && all.contains(&drawn));
}

#[test]
fn no_stage_of_a_drawing_is_overwritten_by_another() {
    let state = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(state.path().to_owned());
    let mut rig = Rig::keeping(None, kept.clone());
    let seed = rig.press(DRAW_GLIDER).cells();
    let edited = rig.press("g 4 0 enter H enter").cells();
    let saved = rig.press("r n n s enter").cells();
    assert_eq!(cells_of(&fs::read_to_string(rig.folder().join("untitled.rle")).unwrap()), saved);
    rig.quit();

    let read = |path| cells_of(&fs::read_to_string(path).unwrap());
    let all: Vec<_> = kept.list().into_iter().map(|listed| read(listed.path)).collect();
    assert!(all.contains(&seed) && all.contains(&edited));
}

#[test]
fn a_keep_that_failed_is_tried_again_at_quitting() {
    let state = tempfile::tempdir().unwrap();
    let (kept, obstacle) =
        (StateFolder::in_folder(state.path().to_owned()), state.path().join("drawings"));
    fs::write(&obstacle, "").unwrap();
    let mut rig = Rig::keeping(None, kept.clone());
    rig.press(DRAW_GLIDER).pass_seconds(2).assert_shows("cannot keep the board");
    fs::remove_file(obstacle).unwrap();
    rig.quit();
    assert_eq!(
        pattern(&fs::read_to_string(kept.to_resume().remove(0).board).unwrap()).population(),
        5
    );
}

#[test]
fn saving_asks_before_losing_what_the_file_holds() {
    let mut rig = Rig::blank();
    let path = rig.folder().join("two.rle");
    fs::write(&path, "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!").unwrap();
    rig.press("o enter space r s").assert_shows("lose the other patterns in the file").press("y");
    rig.press("H enter s").assert_shows("Saved");
    fs::write(&path, "o!").unwrap();
    rig.press("s").assert_shows("has changed since");
}

#[test]
fn quitting_finishes_an_export_and_says_so() {
    let mut rig = Rig::new("gosper");
    rig.press("E").start_keys("enter").wait_for("Drawing gosper-glider-gun.gif");
    let (words, folder) = rig.quit();
    assert_eq!(words, ["Exported gosper-glider-gun.gif"]);
    let names = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names, [".state", "gosper-glider-gun.gif"]);
}

#[test]
fn a_reload_waits_for_a_save_that_is_being_named() {
    let folder = tempfile::tempdir().unwrap();
    let watched = folder.path().join("watched.rle");
    fs::write(&watched, "3o!").unwrap();
    let mut rig = Rig::new(watched.to_str().unwrap());
    rig.press("S").type_text("other");
    fs::write(&watched, "2o$2o!").unwrap();
    rig.send(Message::Tab(TabId::FIRST, TabMessage::WatchedFileChanged))
        .assert_shows("pop 3")
        .press("enter");
    assert_eq!(pattern(&fs::read_to_string(rig.path("other.rle")).unwrap()).population(), 3);
    rig.assert_shows("pop 4").assert_shows("watched.rle").assert_lacks("other.rle");
    rig.press("u").assert_shows("pop 3").assert_shows("other.rle");
}

/// Opens a file with this content, paused, in a folder that lasts as long as the first result.
fn opened(name: &str, content: &str) -> (tempfile::TempDir, std::path::PathBuf, Rig) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    let rig = Rig::new(path.to_str().unwrap());
    (folder, path, rig)
}

#[test]
fn saving_asks_exactly_when_the_file_would_lose_something() {
    for (name, content, loss) in [
        ("a.csv", "0,1,0\n1,1,1\n", Some("its form (a table)")),
        ("a.json", "[[0, 1, 0], [1, 1, 1]]", Some("its form (lists in brackets)")),
        ("a.rle", "x = 2, y = 1, rule = LifeHistory\nAD!\n", None),
        ("a.txt", "A title\nX X X\n", Some("the name and comments")),
        ("a.txt", "-----\n-XXX-\n-----\n", None),
        ("a.cells", "!Name: A\n...\n.O.\n", None),
        ("a.rle", "#C A comment\nx = 3, y = 1, rule = B3/S23\n3o!\n", None),
    ] {
        let (_folder, path, mut rig) = opened(name, content);
        rig.press("s").assert_shows(loss.unwrap_or("Saved"));
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
    let (_folder, path, mut rig) = opened("a.rle", "x = 3, y = 1\n3o!\nA letter,\n  of two lines");
    rig.press("s").assert_shows("Saved");
    assert!(fs::read_to_string(&path).unwrap().starts_with("#C A letter,\n#C   of two lines\n"));
}

#[test]
fn notes_are_edited_undone_kept_and_saved() {
    let (_folder, path, mut rig) = opened("a.rle", "#C one two\nx = 3, y = 1\n3o!");
    rig.press("i i e").type_text("Bar").press("enter").type_text("Me, 2026").press("tab");
    rig.press("left left left enter end").input(Event::Paste("!\r\nthree\x1b".into()));
    rig.press("home backspace esc").assert_shows("Bar *");
    rig.press("u").assert_shows("a.rle").assert_lacks("*").press("U").assert_shows("Bar *");
    let notes = "#N Bar\n#O Me, 2026\n#C one\n#C two!three\n";
    let kept =
        StateFolder::in_folder(rig.pass_seconds(2).path(".state")).to_resume().remove(0).board;
    assert!(fs::read_to_string(kept).unwrap().starts_with(notes));
    rig.press("s").assert_shows("Saved").assert_lacks("*");
    assert!(fs::read_to_string(&path).unwrap().starts_with(notes));
}

#[test]
fn a_kept_board_is_never_the_file_that_is_saved_to() {
    let state = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(state.path().to_owned());
    Rig::keeping(Some("glider"), kept.clone()).quit();
    let mut rig = Rig::keeping(None, kept);
    rig.press(":").type_text("drawings").press("enter enter r L enter s");
    rig.assert_shows("Save as").assert_lacks("Saved");
    assert!(rig.app().dialog().is_some());
}

#[test]
fn a_kept_file_is_known_by_any_path() {
    let state = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(state.path().join("state"));
    Rig::keeping(Some("glider"), kept.clone()).quit();
    fs::create_dir(state.path().join("other")).unwrap();
    assert!(kept.holds(&state.path().join("other/../state/last-board.rle")));
    assert!(!kept.holds(&state.path().join("state/../other")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_saved_under_its_own_name_though_that_cannot_be_typed() {
    let (folder, path, mut rig) = opened(" b.rle", "x = 3, y = 1\n3o!");
    rig.press("G 9 , 9 enter enter s").assert_shows("Saved");
    assert_eq!(pattern(&fs::read_to_string(path).unwrap()).population(), 4);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_glance_at_the_notes_changes_nothing() {
    let (_folder, _, mut rig) = opened("a.rle", "#C one\n#C\nx = 3, y = 1\n3o!");
    rig.press("i i e esc").assert_lacks("*");
}

#[test]
fn a_label_moves_with_its_cells_onto_a_grid_and_back() {
    let (_folder, path, mut rig) =
        opened("a.rle", "#C [[ LABEL 0 3 8 \"Here\" ]]\nx = 2, y = 2\n2o$2o!");
    for keys in ["G 3 0 , 9 enter | s", "u s", "n n | r s"] {
        rig.press(keys).assert_shows("Saved");
        assert!(fs::read_to_string(&path).unwrap().contains("LABEL 0 3 "), "{keys}");
    }
    assert!(!fs::read_to_string(&path).unwrap().contains(":T"));
}

#[test]
fn a_part_that_is_cut_out_does_not_take_the_name_of_the_whole() {
    let mut rig = Rig::new("gosper");
    rig.press("G 0 , 4 enter v G 1 , 5 enter X").assert_shows("4 cells");
    let copy = fs::read_to_string(rig.path(".state/clipboard/copy.rle")).unwrap();
    assert!(!copy.contains("Gosper"), "{copy}");
}

fn resumed_population(kept: &StateFolder) -> crate::Population {
    pattern(&fs::read_to_string(kept.to_resume().remove(0).board).unwrap()).population()
}

#[test]
fn a_run_that_resumed_a_drawing_never_removes_or_outdates_its_later_edits() {
    for (draws_on, second_saves, second_quits_first) in
        [(true, true, true), (true, false, false), (true, false, true), (false, true, true)]
    {
        let state = tempfile::tempdir().unwrap();
        let kept = || StateFolder::in_folder(state.path().to_owned());
        let mut first = Rig::keeping(None, kept());
        first.press(DRAW_GLIDER).pass_seconds(2);
        let mut second = Rig::resuming(&kept());
        let drawn = first.press(if draws_on { "L d L d" } else { "" }).pass_seconds(2).cells();
        second.press(if second_saves { "s enter" } else { "n" });
        let order = if second_quits_first { [second, first] } else { [first, second] };
        order.into_iter().for_each(|rig| drop(rig.quit()));
        assert_eq!(resumed_population(&kept()), drawn.population());
    }
}

#[test]
fn a_resumed_drawing_stays_one_drawing_until_it_is_saved() {
    let state = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(state.path().to_owned());
    let mut rig = Rig::keeping(None, kept.clone());
    rig.press(DRAW_GLIDER);
    for generation in ["gen 1 ", "gen 2 "] {
        rig.quit();
        rig = Rig::resuming(&kept);
        rig.press("n").assert_shows(generation);
    }
    rig.press("r s enter");
    assert!(kept.list().is_empty(), "{:?}", kept.list());
}

/// A state folder in which no drawing can be kept.
fn blocked_state() -> (tempfile::TempDir, StateFolder) {
    let state = tempfile::tempdir().unwrap();
    fs::write(state.path().join("drawings"), "").unwrap();
    let kept = StateFolder::in_folder(state.path().to_owned());
    (state, kept)
}

#[test]
fn quitting_stops_to_save_each_drawing_that_cannot_be_kept() {
    let (_state, kept) = blocked_state();
    let mut rig = Rig::keeping(None, kept);
    rig.press(DRAW_GLIDER).press("q").assert_shows("Save your drawing").press("esc C enter q");
    assert_eq!(rig.assert_shows("cannot keep").terminal_effects(), []);
    rig.type_text("a").press("enter").type_text("b").press("enter");
    assert_eq!(rig.terminal_effects(), [TerminalEffect::Quit]);
    let (words, folder) = rig.quit();
    let count = |name| pattern(&fs::read_to_string(folder.path().join(name)).unwrap()).population();
    let mut counts = ["a.rle", "b.rle"].map(count);
    counts.sort();
    assert_eq!((counts, words), ([1.into(), 5.into()], vec![]));
}

#[test]
fn on_a_signal_a_drawing_that_cannot_be_kept_goes_to_the_working_folder() {
    let (_state, kept) = blocked_state();
    let mut rig = Rig::keeping(None, kept);
    let drawn = rig.press(DRAW_GLIDER).cells();
    let (words, _folder) = rig.quit();
    let path = words.last().unwrap().strip_prefix("your drawing is in ").unwrap();
    assert_eq!(cells_of(&fs::read_to_string(path).unwrap()), drawn);
}

fn ageing_rule(result: u8) -> String {
    format!(
        "@RULE Sloe\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n100{result}\n"
    )
}

#[test]
fn a_rule_file_that_is_named_is_read_afresh() {
    let (folder, _, mut rig) =
        opened("a.rle", &format!("x = 1, y = 1, rule = Sloe\nA!\n{}", ageing_rule(2)));
    fs::write(folder.path().join("Sloe.rule"), ageing_rule(0)).unwrap();
    rig.press("n").assert_shows("pop 1").press("r R").type_text("Sloe.rule");
    rig.press("enter n").assert_shows("pop 0");
}

#[test]
fn giving_up_on_a_slow_rule_file_ends_the_trial_too() {
    let mut rig = Rig::blank();
    let drawn = rig.press(DRAW_GLIDER).state();
    rig.press("R").type_text("Slow.rule").start_keys("enter").start_seconds(1).start_keys("esc");
    assert_eq!(rig.settle().state(), drawn);
    rig.press("L enter ? esc").assert_shows("pop 6");
}

#[test]
fn a_small_file_of_a_great_many_cells_gets_no_preview() {
    let mut rig = Rig::blank();
    fs::write(rig.path("line.rle"), "x = 1, y = 1\n130000000o!").unwrap();
    rig.press("o").assert_shows("too large to preview");
}

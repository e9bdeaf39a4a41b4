//! The tour and the puzzles, played through by their keys.

use super::DRAW_GLIDER;
use super::rig::Rig;
use crate::geometry::Point;
use crate::pattern::Cells;
use crate::store::StateFolder;
use crate::testing::cells_of;
use crate::tui::exercises::Series;
use crate::tui::state::AttemptStatus;

fn standing(rig: &Rig) -> AttemptStatus {
    rig.app().guide.attempt().unwrap().status.clone()
}

fn move_by(rig: &mut Rig, Point { x, y }: Point) {
    for (count, back, on) in [(x, "left ", "right "), (y, "up ", "down ")] {
        rig.type_ahead(&if count < 0 { back } else { on }.repeat(count.unsigned_abs() as usize));
    }
}

/// Toggles these cells, or if a piece is in hand, turns it and carries it to them.
fn enter(rig: &mut Rig, cells: &Cells) {
    if rig.app().tab().editing.ghost().is_none() {
        for cell in cells.points() {
            move_by(rig, cell - rig.app().tab().navigation.cursor());
            rig.press("enter");
        }
        return;
    }
    for key in ["r", "r", "r", "x", "r", "r", "r"] {
        if rig.app().tab().editing.ghost().unwrap().cells().live().at_origin() != cells.at_origin()
        {
            rig.press(key);
        }
    }
    let held = rig
        .app()
        .tab()
        .editing
        .ghost()
        .unwrap()
        .bounds(rig.app().tab().navigation.cursor())
        .unwrap();
    move_by(rig, cells.bounds().unwrap().corner() - held.corner());
    rig.press("enter");
}

fn open_puzzle(rig: &mut Rig, title: &str) {
    rig.press(":").type_text("puzzles").press("enter").type_text(title).press("enter");
}

/// The card shows the end of `text`, so none of it was cut off, and every key in it is known.
#[track_caller]
fn assert_on_card(rig: &mut Rig, text: &str) {
    let ending =
        text.rsplit([' ', '}']).find(|word| word.len() > 2 && !word.contains('{')).unwrap();
    rig.assert_shows(ending).assert_lacks("{");
}

#[test]
fn the_tour_is_played_from_its_offer_to_the_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::remembering(&kept);
    rig.assert_shows("New to Life?").press("tab");
    for (index, step) in Series::Tour.exercises().iter().enumerate() {
        rig.assert_shows(&format!("Tour {} of", index + 1));
        assert_on_card(&mut rig, &step.task);
        match step.name.as_str() {
            "time" => _ = rig.press("n n").assert_shows(&step.title).press("n"),
            "explain" => _ = rig.press("e"),
            "rules" => _ = rig.press("left up left down"),
            "speed" => _ = rig.press("+").assert_shows(&step.title).press("+"),
            "run" | "meal" => _ = rig.press("space").wait_for(&step.praise[..20]).press("space"),
            "rewind" => _ = rig.press("B").wait_for(&step.praise[..20]).settle(),
            "open" => _ = rig.press("p down enter"),
            _ => enter(&mut rig, step.solution.as_ref().unwrap()),
        }
        assert_on_card(&mut rig, &step.praise);
        if standing(&rig) == AttemptStatus::Done {
            rig.press("tab");
        }
    }
    rig.assert_shows("Stay still").press("esc esc").assert_lacks("Tour").assert_shows("Gosper");
    rig.quit();
    Rig::remembering(&kept).assert_lacks("New to Life?");
}

#[test]
fn the_offer_blocks_no_key_and_is_declined_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::remembering(&kept);
    rig.press("n e esc").assert_shows("gen 1 ").assert_shows("New to Life?");
    rig.quit();
    let mut rig = Rig::remembering(&kept);
    rig.assert_shows("New to Life?")
        .press("esc tab")
        .assert_lacks("New to Life?")
        .assert_lacks("Tour 1");
    rig.quit();
    Rig::remembering(&kept).assert_lacks("New to Life?");
}

#[test]
fn unsaved_work_comes_back_after_the_tour() {
    let mut rig = Rig::blank();
    let before = rig.press(DRAW_GLIDER).press("n n").state();
    rig.type_ahead(": t o u r enter enter right enter tab tab").assert_shows("Tour 3 of");
    assert_ne!(rig.state(), before);
    assert_eq!(rig.assert_shows("back to your board").press("esc").state(), before);
    rig.assert_shows("Untitled *").assert_shows("gen 2 ").press("r").assert_shape("bo$2bo$3o!");
}

#[test]
fn a_skipped_step_leaves_what_the_next_one_needs_and_the_tour_resumes() {
    let mut rig = Rig::blank();
    rig.press(": t o u r enter tab").assert_shape("3o!");
    rig.press("tab tab tab tab").assert_shows("Let it fly").assert_shape("bo$2bo$3o!");
    rig.press("esc : t o u r enter").assert_shows("Let it fly").assert_shape("bo$2bo$3o!");
    let mut rig = Rig::blank();
    rig.press(": t o u r enter tab tab tab tab").assert_shows("Make a glider");
    rig.press("enter").assert_shows("outside the marks").press("enter right enter");
    rig.assert_shows("4 marked cells to go");
}

#[test]
fn every_puzzle_takes_its_solution_and_refuses_a_wrong_one() {
    let wrong_answers = [
        ("3o!", "this is a blinker, which repeats"),
        ("3o!", "this has 3 cells"),
        ("o$bo$2bo!", "this dies out after 2 generations"),
        ("$obo!", "it flies another way"),
        ("6$6bo!", "Not yet"),
        ("5bo$6bo!", "that changes 2 cells"),
        ("5o!", "this becomes 4 blinkers after 6 generations"),
        (
            "40$24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
            "goes on growing",
        ),
        ("3$11bo$10bo$10b3o!", "this becomes a beehive"),
        ("8$8b3o$8bo$9bo!", "this dies out"),
        ("2$3bo!", "has to keep every cell"),
    ];
    let puzzles = Series::Puzzles.exercises();
    assert_eq!(wrong_answers.len(), puzzles.len());
    for (puzzle, (wrong, objection)) in puzzles.iter().zip(wrong_answers) {
        let mut rig = Rig::blank();
        open_puzzle(&mut rig, &puzzle.title);
        assert_on_card(&mut rig, &puzzle.task);
        enter(&mut rig, &cells_of(wrong));
        rig.assert_shows(objection).press("!").assert_shows(objection);
        assert_on_card(&mut rig, puzzle.hint.as_ref().unwrap());
        assert_eq!(
            Some(rig.press("!").assert_shows("one solution").cells()),
            puzzle.solved_board()
        );
        rig.press(": p u z z enter").assert_lacks("solved").press("esc");

        open_puzzle(&mut rig, &puzzle.title);
        enter(&mut rig, puzzle.solution.as_ref().unwrap());
        assert_eq!(standing(&rig), AttemptStatus::Done, "{}", rig.text());
        assert_on_card(&mut rig, &puzzle.praise);
        rig.press(": p u z z enter").type_text(&puzzle.title).assert_shows("solved");
    }
}

#[test]
fn any_right_answer_wins_and_no_trick_does() {
    let mut rig = Rig::blank();
    open_puzzle(&mut rig, "stay still");
    enter(&mut rig, &cells_of("bo$obo$bo!"));
    assert_eq!(standing(&rig), AttemptStatus::Done);

    open_puzzle(&mut rig, "crossfire");
    rig.press("esc a d").assert_lacks("✓").press("u esc v G 0 , 0 enter d").assert_lacks("✓");
    open_puzzle(&mut rig, "crossfire");
    rig.press("esc G 1 7 , 5 enter enter").assert_shows("the gun gets wrecked");
    rig.press("u");
    enter(
        &mut rig,
        &Series::Puzzles.exercises()[7].solution.as_ref().unwrap().translated(Point::new(2, 1)),
    );
    assert_eq!(standing(&rig), AttemptStatus::Done);

    open_puzzle(&mut rig, "build a beehive");
    rig.press("esc C");
    enter(&mut rig, &cells_of("b2o$o2bo$b2o!"));
    rig.assert_shows("it has to start as 2 gliders");
    open_puzzle(&mut rig, "stay still");
    rig.press("R")
        .type_text("life without death")
        .press("enter enter")
        .assert_shows("needs Conway's rule");
}

#[test]
fn an_exercise_leaves_no_mark_on_what_is_kept_or_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::keeping(None, kept.clone());
    rig.press("enter right enter down enter left enter +");
    open_puzzle(&mut rig, "stay still");
    rig.press("u").assert_shows("Nothing to undo").press("enter C enter").assert_lacks("*");
    rig.press("p right delete").assert_shows("open board").press("esc esc");
    rig.assert_shows("speed 60/s").press("u").assert_shape("2o$bo!").press("U");
    open_puzzle(&mut rig, "stay still");
    rig.press("enter");
    rig.quit();
    let resumed = std::fs::read_to_string(kept.to_resume().remove(0).board).unwrap();
    assert!(resumed.ends_with("2o$2o!\n") && kept.list().len() == 1, "{resumed}");
}

#[test]
fn what_is_drawn_beyond_an_exercise_is_kept() {
    for way_out in ["", "esc", "tab tab tab tab esc"] {
        let folder = tempfile::tempdir().unwrap();
        let kept = StateFolder::in_folder(folder.path().to_owned());
        let mut rig = Rig::keeping(None, kept.clone());
        let drawn = rig.press(": t o u r enter down down d L d").cells();
        rig.press(way_out);
        assert!(rig.quit().0.concat().contains("your drawing is kept"));
        assert_eq!(Rig::resuming(&kept).cells(), drawn);
    }
}

#[test]
fn an_edit_typed_ahead_is_not_judged_by_the_next_puzzle() {
    let mut rig = Rig::blank();
    open_puzzle(&mut rig, "stay still");
    rig.type_ahead("enter right enter right enter down left enter left enter left enter tab");
    assert_eq!(standing(rig.assert_shows("Keep time")), AttemptStatus::Untried);
}

#[test]
fn opening_a_pattern_ends_the_exercise_and_can_be_undone() {
    let mut rig = Rig::blank();
    let before = rig.press(DRAW_GLIDER).state();
    open_puzzle(&mut rig, "stay still");
    assert_eq!(rig.press("p down enter").assert_lacks("Puzzle").press("u").state(), before);
}

#[test]
fn running_too_early_is_no_trap() {
    let mut rig = Rig::blank();
    rig.press(": t o u r enter enter space").wait_for("Time has moved on");
    rig.press("enter")
        .assert_shows("paused")
        .press("right enter right enter")
        .assert_shows("Tour 2");
}

#[test]
fn taking_back_a_miss_brings_back_the_view_and_the_piece() {
    let mut rig = Rig::blank();
    open_puzzle(&mut rig, "crossfire");
    let camera = rig.app().tab().frame.camera;
    assert_ne!(rig.press("enter g 9 0 0 0 enter f").app().tab().frame.camera.zoom, camera.zoom);
    assert_eq!(rig.press("u").assert_shows("placing").app().tab().frame.camera, camera);
}

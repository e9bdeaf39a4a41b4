//! Several boards at once.

use crossterm::event::{MouseButton, MouseEventKind};

use super::rig::Rig;
use crate::store::StateFolder;

fn titles(rig: &Rig) -> Vec<String> {
    rig.app().tab_labels().iter().map(|label| label.text.trim().to_owned()).collect()
}

#[test]
fn each_tab_has_its_own_board_history_and_camera() {
    let mut rig = Rig::with_tabs(&["glider", "pulsar", "block"], None);
    assert_eq!(titles(&rig), ["Glider", "Pulsar", "Block"]);
    rig.press("n n [").assert_shows("gen 2   pop 5");
    let zoom = rig.app().tab().navigation.camera().zoom;
    rig.press("}").assert_shows("gen 0   pop 48").press("enter").assert_shows("pop 49");
    rig.press("{ u").assert_shows("Nothing to undo").assert_shows("gen 2   pop 5");
    assert_eq!(rig.app().tab().navigation.camera().zoom, zoom);

    let block = rig.app().tab_labels()[2].area;
    rig.mouse(MouseEventKind::Down(MouseButton::Left), (block.x + 1, block.y))
        .assert_shows("pop 4");
    rig.press("ctrl-w");
    assert_eq!(titles(&rig), ["Glider", "Pulsar *"]);
    rig.press("ctrl-w").assert_shows("pop 49").press("ctrl-w").assert_shows("the only tab");
    assert!(titles(&rig).is_empty());
    assert_eq!(rig.app().tabs.iter().count(), 1);
}

#[test]
fn only_the_tab_in_front_runs() {
    let mut rig = Rig::with_tabs(&["glider", "block"], None);
    rig.press("space }");
    let generation = |rig: &Rig| rig.app().tabs.iter().next().unwrap().frame.generation;
    let left_at = generation(&rig);
    rig.press("space").wait_until(|text| !text.contains("gen 0 ") && !text.contains("gen 1 "));
    assert_eq!(generation(&rig), left_at);
    rig.press("{")
        .wait_until(|text| !text.contains(&format!("gen {left_at} ")))
        .assert_shows("running");
}

#[test]
fn cells_go_from_one_tab_to_another_and_can_be_compared() {
    let mut rig = Rig::new("glider");
    rig.press("c ctrl-t").assert_shows("pop 0").press("P enter").assert_shape("bo$2bo$3o!");

    let mut rig = Rig::new("pulsar");
    rig.press(":").type_text("duplicate").press("enter enter").assert_shows("pop 49");
    rig.press(":").type_text("compare").press("enter");
    rig.assert_shows("It differs from Pulsar in 1 cell").assert_shows("only in Pulsar");
    rig.press("esc").assert_lacks("only in Pulsar").press("{").assert_shows("pop 48");
}

#[test]
fn the_picker_opens_a_pattern_in_a_new_tab() {
    let mut rig = Rig::new("glider");
    rig.press("p").type_text("pulsar").press("ctrl-t");
    assert_eq!(titles(&rig), ["Glider", "Pulsar"]);
}

#[test]
fn closing_a_tab_keeps_its_drawing_or_else_leaves_it_open() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().join("state"));
    let mut rig = Rig::with_tabs(&["block"], Some(kept.clone()));
    rig.press("ctrl-t enter right enter ctrl-w").assert_shows("What you drew is kept");
    Rig::resuming(&kept).assert_shape("2o!");

    std::fs::write(folder.path().join("file"), "").unwrap();
    let mut rig =
        Rig::with_tabs(&["block"], Some(StateFolder::in_folder(folder.path().join("file"))));
    rig.press("ctrl-t enter ctrl-w").assert_shows("A tab stays open");
    rig.press("q").assert_shows("Save your drawing").assert_shows("pop 1");
}

#[test]
fn resuming_brings_back_every_tab_with_its_view_and_step() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::with_tabs(&["glider", "pulsar", "acorn"], Some(kept.clone()));
    rig.press("Z").type_text("4").press("enter n [ ctrl-right } } enter {");
    let views = |rig: &Rig| {
        let all = rig.app().tabs.iter().map(|tab| (tab.navigation.camera(), tab));
        Vec::from_iter(all.map(|(it, tab)| {
            (it.centre(), it.zoom, tab.playback.step(), tab.frame.generation, tab.frame.population)
        }))
    };
    let before = views(&rig);
    rig.quit();

    let mut rig = Rig::resuming(&kept);
    assert_eq!(
        (views(&rig), titles(&rig).join(", ")),
        (before, "Glider, Pulsar, Acorn *".to_owned())
    );
    rig.assert_shows("pop 48");
    let mut later = Rig::keeping(Some("block"), kept.clone());
    later.press("enter");
    later.quit();
    assert_eq!(Rig::resuming(&kept).app().tabs.iter().count(), 1);
}

#[test]
fn every_tab_comes_back_when_one_behind_has_run_on_from_its_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::with_tabs(&["block", "glider"], Some(kept.clone()));
    rig.press("} enter n n {");
    rig.quit();
    assert_eq!(titles(&Rig::resuming(&kept)), ["Block", "Glider *"]);
}

#[test]
fn every_tab_is_rescued_when_the_state_folder_takes_none() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    let kept = StateFolder::in_folder(folder.path().join("file"));
    let mut rig = Rig::with_tabs(&["block", "glider", "boat"], Some(kept));
    rig.press("enter } enter } enter");
    let (words, _working) = rig.quit();
    assert_eq!(
        words.iter().filter(|it| it.starts_with("your drawing is in")).count(),
        3,
        "{words:?}"
    );
}

//! Keys that come early, late or in doubt.

use std::fs;

use super::rig::Rig;
use crate::testing::pattern;
use crate::tui::state::Message;

#[test]
fn keys_typed_ahead_of_a_jump_act_at_its_end() {
    let mut rig = Rig::new("acorn");
    rig.type_ahead("g 5 0 0 0 enter n s enter").assert_shows("Saved generation 5,001 in acorn.rle");
    assert_eq!(
        pattern(&fs::read_to_string(rig.folder().join("acorn.rle")).unwrap()).generation(),
        5001
    );
}

#[test]
fn a_burst_of_keys_does_what_the_same_keys_do_slowly() {
    for keys in [
        "g + 1 0 0 enter g + 1 0 0 enter",
        "g 9 0 enter g - 2 0 enter , , . < >",
        "R h i g h l i f e enter C enter",
        "R h i g h l i f e enter R down enter",
        "R s e e d s enter | | n",
        "| | | n n a c esc C P r . . enter",
        "C p d a y space n i g h t space s h i p tab enter",
        "R m a z e enter N space r",
    ] {
        let (mut slow, mut fast) = (Rig::new("acorn"), Rig::new("acorn"));
        slow.press(keys);
        fast.type_ahead(keys);
        assert_eq!(fast.app().tab().frame.generation, slow.app().tab().frame.generation, "{keys}");
        assert_eq!(fast.state(), slow.state(), "{keys}");
    }
    Rig::new("acorn").type_ahead("g + 1 0 0 enter g + 1 0 0 enter").assert_shows("gen 200 ");
    Rig::new("acorn").type_ahead("R h i g h l i f e enter C").assert_shows("B36/S23");
}

#[test]
fn nothing_stays_behind_a_jump_that_would_never_end() {
    for (keys, outcome) in [
        ("n space", "paused "),
        ("n r", "gen 0 "),
        ("c space", "paused "),
        ("n n c esc", "paused "),
    ] {
        let mut rig = Rig::new("soup:64x64");
        rig.press("R").type_text("B2/S:T64,64").press("enter g 1 e 3 0");
        rig.start_keys("enter").wait_for("to 1e30").start_keys(keys).start_seconds(1);
        rig.settle().assert_shows(outcome).assert_lacks("to 1e30");
    }
}

#[test]
fn what_a_doubtful_esc_closes_comes_back_if_it_was_an_arrow() {
    let setups = ["p g l i", "v L J", "m", "t W", "p tab o", "g 1 2"];
    for keys in setups {
        let [mut doubted, mut sure] = [Rig::new("glider"), Rig::new("glider")];
        let before = doubted.press(keys).text();
        doubted.send(Message::MaybeEscape);
        assert_eq!(doubted.text(), sure.press(keys).press("esc").text(), "{keys}");
        assert_eq!(doubted.send(Message::NotEscape).text(), before, "{keys}");
        assert_eq!(doubted.send(Message::MaybeEscape).press("esc").text(), sure.text(), "{keys}");
    }
}

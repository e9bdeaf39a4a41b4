//! Rules of many states: drawing, editing, explaining and saving.

use std::fs;

use crossterm::event::Event;

use super::DRAW_GLIDER;
use super::rig::Rig;
use crate::Universe;
use crate::store::StateFolder;
use crate::testing::{pattern, states_of};
use crate::tui::abilities::Depth;

const SWAP: &str = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n@NAMES\n2 ochre\n";

fn blank_under(rule: &str) -> Rig {
    let mut rig = Rig::blank();
    rig.press("R").type_text(rule).press("enter");
    rig
}

/// The states that are not 0, by column and then by row.
fn states(rig: &Rig) -> Vec<u8> {
    states_of(&rig.board()).into_values().collect()
}

#[test]
fn a_diode_is_wired_saved_and_reopened() {
    let mut rig = blank_under("wireworld");
    rig.press("d l l l d").assert_shows("drawing: wire");
    rig.press("k enter l enter j j enter h enter k l l d l l l d");
    rig.press("x").type_text("head").press("enter").assert_shows("drawing: electron head");
    rig.press("H enter").assert_shows("pop 12");
    rig.press("s").type_text("diode").press("enter C o").type_text("diode").press("enter space r");
    let mut forwards = Universe::new(&rig.board());
    let mut backwards = Universe::new(&rig.board());
    backwards.set_state((0, 0), 3);
    backwards.set_state((8, 0), 1);
    [&mut forwards, &mut backwards].into_iter().for_each(|it| it.advance(8).unwrap());
    assert_eq!((forwards.state((8, 0)), backwards.state((0, 0))), (1, 3));
}

#[test]
fn every_edit_keeps_states_and_can_be_undone() {
    let mut rig = blank_under("345/2/4");
    rig.press("enter l x 2 enter enter l x 3 enter enter");
    assert_eq!(states(&rig), [1, 2, 3]);
    for (keys, expected) in [
        ("enter", &[1, 2][..]),
        ("h enter l", &[1, 3, 3]),
        ("h h % l l", &[3, 2, 3]),
        ("a x esc", &[3, 2, 1]),
        ("a c esc J P enter K", &[1, 2, 3, 1, 2, 3]),
        ("h y l enter", &[1, 2, 2]),
    ] {
        let mut found = states(rig.press(keys));
        let mut expected = expected.to_vec();
        if expected.len() > 3 {
            [&mut found, &mut expected].into_iter().for_each(|it| it.sort_unstable());
        }
        assert_eq!(found, expected, "{keys}");
        assert_eq!(states(rig.press("u")), [1, 2, 3], "{keys}");
    }
    assert_eq!(states(rig.press("n n n b b b")), [1, 2, 3]);
}

#[test]
fn the_envelope_goes_on_and_off() {
    let mut rig = Rig::blank();
    rig.press(DRAW_GLIDER).press(":").type_text("envelope").press("enter n n n n");
    rig.assert_shows("LifeHistory").assert_shows("pop 5");
    assert!(states(&rig).contains(&2));
    rig.press("I").assert_shows("glider: spaceship");
    rig.press(":").type_text("envelope").press("enter").assert_shows("B3/S23");
    assert_eq!(states(&rig), [1; 5]);
    assert!(states(rig.press("u")).contains(&2));
}

#[test]
fn a_pasted_rule_is_kept_with_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let kept = StateFolder::in_folder(folder.path().to_owned());
    let mut rig = Rig::keeping(None, kept.clone());
    rig.input(Event::Paste(SWAP.to_owned())).assert_shows("The rule is now Swap");
    rig.press("x").type_text("ochre").press("enter enter");
    rig.quit();
    let board = pattern(&fs::read_to_string(kept.to_resume().remove(0).board).unwrap());
    assert_eq!((board.rule.state_name(2).as_str(), board.state((0, 0))), ("ochre", 2));
}

#[test]
fn what_cannot_apply_says_so() {
    Rig::blank().press("x").assert_shows("only alive or dead");
    let mut rig = blank_under("bugs");
    rig.press("enter e").assert_shows("cannot be put in words");
    rig.press("esc W").assert_shows("Objects are told");
    rig.press("esc :").type_text("envelope").press("enter").assert_shows("Only a two-state rule");
    rig.press("R").assert_shows("no switches").type_text("Nowhere-9").press("enter");
    rig.assert_shows("Nowhere-9.rule");
}

#[test]
fn states_differ_without_colour_and_are_explained() {
    let mut rig = blank_under("wireworld");
    rig.input(Event::Paste("x = 5, y = 1, rule = WireWorld\nCBA2C!".to_owned())).press("enter l e");
    rig.assert_shows("Becomes a head").press("e K");
    let screen = rig.screen(Depth::Mono);
    let shows = |symbol: &str| screen.content.iter().any(|cell| cell.symbol() == symbol);
    assert!(shows("█") && shows("▓") && shows("▒"));
}

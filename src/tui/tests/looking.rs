//! The camera, the graphics modes, and finding one's way.

use super::rig::Rig;
use crate::geometry::Point;
use crate::render::{Graphics, UNDER_IMAGE};
use crate::tui::abilities::Abilities;
use crate::tui::state::Message;

fn go_to_generation(rig: &mut Rig, generation: u32) {
    rig.press("g").type_text(&generation.to_string()).press("enter");
}

fn cells_in_view(rig: &Rig) -> usize {
    let view = rig.app().tab().frame.camera.projection();
    rig.cells().points().filter(|&cell| view.shows(cell)).count()
}

#[test]
fn following_lets_the_gliders_go() {
    let mut rig = Rig::new("r-pentomino");
    go_to_generation(&mut rig, 3000);
    // Its ash is 86 cells, and its six gliders are 30.
    assert_eq!(cells_in_view(&rig), 86);
}

#[test]
fn a_chosen_ship_is_kept_in_view() {
    let mut rig = Rig::new("gosper");
    go_to_generation(&mut rig, 300);
    rig.press("G").type_text("60,46").press("enter ctrl-f").assert_shows("Following the glider");
    go_to_generation(&mut rig, 4300);
    assert!(rig.app().tab().frame.camera.centre().x > 1000 && cells_in_view(&rig) >= 5);
}

#[test]
fn an_empty_view_says_where_the_cells_are() {
    let mut rig = Rig::new("block");
    rig.press("G").type_text("5000,0").press("enter").assert_shows("← live cells");
    rig.press("f").assert_lacks("live cells");
}

#[test]
fn zooming_in_homes_on_live_cells() {
    let mut rig = Rig::new("block");
    rig.press("G").type_text("90000,70000").press("enter enter f");
    for _ in 0..20 {
        assert!(cells_in_view(rig.press("]")) > 0, "{}", rig.text());
    }
    assert!(rig.app().tab().frame.camera.is_close());
}

#[test]
fn the_one_thing_that_changes_is_found() {
    let mut rig = Rig::new("block");
    rig.press("G").type_text("9000,-7000").press("enter enter right enter right enter f A");
    assert!(
        rig.app().tab().frame.camera.shows(Point::new(9001, -7000)) && cells_in_view(&rig) == 3
    );
}

#[test]
fn steps_go_a_period_at_a_time() {
    let mut rig = Rig::new("gosper");
    rig.press("Z").type_text("30").press("enter n n n").assert_shows("gen 90");
    rig.press("b").assert_shows("gen 60");
}

#[test]
fn the_mode_can_be_changed_while_playing() {
    let mut rig = Rig::new("gosper");
    let protocols = vec![Graphics::Sixel];
    rig.send(Message::Abilities(Abilities {
        protocols,
        best_protocol: Some(Graphics::Sixel),
        character: Some((9, 18)),
        ..Abilities::default()
    }));
    assert!(rig.settle().text().contains(UNDER_IMAGE));
    for mode in ["octants", "sextants", "braille", "blocks", "ascii"] {
        rig.press("ctrl-g").assert_shows(&format!("Graphics: {mode}"));
        assert!(!rig.text().contains(UNDER_IMAGE));
    }
    for keys in ["[", "[", "[ t W w", "] ] ] e", "?", "esc p"] {
        assert!(rig.press(keys).text().is_ascii(), "{}", rig.text());
    }
    rig.press("esc ctrl-g").assert_shows("Graphics: sixel");
}

#[test]
fn the_camera_follows_a_glider_to_the_end_of_time() {
    Rig::new("glider").press("g 1 e 3 5 enter").assert_shows("gen 1e35").assert_lacks("away");
}

//! `run`, forwards and backwards.

use crate::{json_of, lifelab};

#[test]
fn a_grid_comes_back_as_a_grid() {
    for (arguments, before, after) in [
        ("run -", "- X X X\nX X X -\n", "- - X -\nX - - X\nX - - X\n- X - -\n"),
        ("run -", "XXX\n", "-X-\n-X-\n-X-\n"),
        ("run -", "X -\n- -\n", "- -\n- -\n"),
        ("run - --edges dead", "X X X\n- - -\n", "- X -\n- X -\n"),
        ("run - --edges wrap", "XXX-\n----\n----\n----\n", "-X--\n-X--\n----\n-X--\n"),
    ] {
        let outcome = lifelab(arguments, before);
        assert_eq!((outcome.output.as_str(), outcome.messages.as_str()), (after, ""));
    }
}

#[test]
fn populations_can_be_listed() {
    assert_eq!(
        lifelab("run gosper -g 70 --every 30", "").output,
        "generation,population\n0,36\n30,41\n60,46\n70,58\n"
    );
}

#[test]
fn periodic_objects_are_run_backwards_and_the_rest_is_sent_to_the_search() {
    assert_eq!(json_of("run glider -g -40")["bounds"]["left"], -10);
    for arguments in ["run acorn -g -1", "run - -g -40"] {
        let outcome = lifelab(arguments, "x = 0, y = 0\n2o$2o3$5bo$6bo$4b3o!");
        assert!(
            outcome.code == 1 && outcome.messages.contains("search parent"),
            "{}",
            outcome.messages
        );
    }
}

#[test]
fn a_rewound_grid_keeps_its_spacing() {
    assert_eq!(lifelab("run -g -1", "X X X\n").output, lifelab("run -g 1", "X X X\n").output);
}

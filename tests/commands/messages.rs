//! Help, and what is said when something is wrong.

use std::fs;

use crate::{Outcome, lifelab, lifelab_in};

#[test]
fn help_completions_and_the_manual_are_complete() {
    let manual = lifelab("man", "").output;
    for command in
        "run info convert list identify census collide search render completions man".split(' ')
    {
        let help = lifelab(&format!("{command} --help"), "").output;
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{command}");
        assert!(manual.contains(&format!("LIFELAB {}", command.to_uppercase())), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = lifelab(&format!("completions {shell}"), "").output;
        for value in ["gosper-glider-gun", "D4_x1"] {
            assert!(script.contains(value), "{shell}: {value}");
        }
    }
}

#[test]
fn failures_give_a_cause_and_a_status() {
    for (arguments, code, cause) in [
        ("run gospr", 1, "Did you mean gosper-glider-gun"),
        ("run nothing.rle", 1, "there is no file nothing.rle"),
        ("forward-node.mc", 1, "forward-node.mc:3: node 2"),
        ("glider", 1, "`lifelab run PATTERN`"),
        ("--resume", 1, "no board has been kept"),
        ("run glider -g 1e36", 1, "10^35"),
        ("run glider --engine hash --edges wrap", 1, "bounded grid"),
        (
            "run soup:9x9 --seed 1 --rule B2/S -g 10^9 --engine tile --memory 1",
            1,
            "it reached generation",
        ),
        ("run soup:9000000x9000000", 1, "1 GiB"),
        ("run population-2pow68.mc --format rle", 1, "macrocell"),
        ("run glider -o bom.rle/inside.rle", 1, "cannot write"),
        ("rn glider", 2, "did you mean 'run'"),
        ("run glider --rule B9", 2, "cannot have 9"),
        ("run glider --size 9x9", 2, "--edges"),
        ("convert glider out.doc", 2, "--format"),
        ("census glider --soups 3", 2, "soup:16x16"),
    ] {
        let outcome = lifelab(arguments, "");
        assert!(
            outcome.code == code && outcome.messages.contains(cause),
            "{arguments}: {}",
            outcome.messages
        );
        assert_eq!(outcome.output, "");
    }
}

#[test]
fn a_mistake_in_the_config_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lifelab")).unwrap();
    fs::write(folder.path().join("lifelab/config.toml"), "speed = 3\ntheme = 4\n").unwrap();
    assert!(lifelab_in(folder.path(), "glider", "").messages.contains("config.toml:2: "));
}

#[test]
fn a_mistake_is_blamed_on_the_argument_that_has_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("states.rle"), "x = 3, y = 1\nA.B!").unwrap();
    for (arguments, words) in [
        ("info states.rle --rule wireworlx", "--rule"),
        ("max --speed x", "--speed"),
        ("census soup:16x16 --edges dead --size 7x7 --soups 1", "as large as the soup"),
        ("render glider -o a.png --crop 50,50,9x9", "the crop holds no cells"),
        ("render glider -g 400 -o a.png --crop 0,0,9x9", "they end up in 100,100,3x3"),
        ("render glider -g 123456 -o a.png --cell 2 --show-generation", "give a larger --cell"),
    ] {
        assert!(lifelab_in(folder.path(), arguments, "").messages.contains(words), "{arguments}");
    }
}

#[test]
fn no_control_character_gets_from_a_file_to_the_terminal() {
    for (arguments, text) in [
        ("info -", "#N \x1b[2J\u{9b}\no!"),
        ("run -", "#C \x07\x1b\no!"),
        ("run -", "x = 1\n\x1b"),
        ("run -", "rule = \x1b[2J\no!"),
        ("run \x1b[2J.rle", ""),
    ] {
        let Outcome { output, messages, .. } = lifelab(arguments, text);
        assert!(!(output + &messages).contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

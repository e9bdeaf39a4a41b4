//! Finding the rule that was meant.

use std::fs;

use crate::{Outcome, lifelab, lifelab_in};

#[test]
fn a_rule_that_is_named_wins_over_the_copy_in_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let rule = |result| {
        format!(
            "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n100{result}\n"
        )
    };
    fs::write(folder.path().join("a.rle"), format!("x = 1, y = 1, rule = Drift\nA!\n{}", rule(0)))
        .unwrap();
    fs::create_dir(folder.path().join("new")).unwrap();
    fs::write(folder.path().join("new/Drift.rule"), rule(2)).unwrap();
    for (options, is_new, warning) in [
        ("--rule new/Drift.rule", true, ""),
        ("--rule Drift --rules new", true, ""),
        ("--rule Drift", false, ""),
        ("--rules new", false, "its own copy of the rule, which differs from"),
        ("--rule old/Drift.rule", false, "there is no such file"),
    ] {
        let Outcome { output, messages, .. } =
            lifelab_in(folder.path(), &format!("run a.rle {options}"), "");
        assert_eq!(
            (output.contains("\nB!"), messages.is_empty()),
            (is_new, warning.is_empty()),
            "{options}"
        );
        assert!(messages.contains(warning), "{options}: {messages}");
    }
}

#[test]
fn a_rule_is_found_by_its_path_or_in_the_configured_folders() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("lifelab/rules");
    let rule = "@RULE Age\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    fs::create_dir_all(&rules).unwrap();
    fs::write(rules.join("Age.rule"), rule).unwrap();
    let run = |options: &str| {
        lifelab_in(folder.path(), &format!("run - {options}"), "x = 3, y = 1\nA.B!")
    };
    assert_eq!(run("--rule Age").code, 1);
    assert!(run("--rule lifelab/rules/Age.rule").output.contains("B.B!"));
    assert!(run("--rule Age --rules lifelab/rules").output.contains("@RULE Age"));
    fs::write(folder.path().join("lifelab/config.toml"), "rules = [\"rules\"]").unwrap();
    assert!(run("--rule Age").output.contains("B.B!"));
}

#[test]
fn the_path_of_a_rule_file_means_that_very_file() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    for name in ["Seeds", "A#B"] {
        fs::write(folder.path().join(format!("{name}.rule")), format!("@RULE {name}\n{table}"))
            .unwrap();
        let saved =
            lifelab_in(folder.path(), &format!("run - --rule ./{name}.rule"), "x = 1, y = 1\no!");
        assert!(lifelab("run -g 0", &saved.output).output.contains("\nB!"), "{}", saved.messages);
    }
}

#[test]
fn a_rule_of_colours_alone_leaves_its_pattern_readable() {
    let text = "x = 3, y = 1, rule = LifeHistory\n3A!\n@RULE LifeHistory\n@COLORS\n1 0 255 0\n";
    assert!(lifelab("run --json", text).output.contains(r#""population":3,"#));
}

//! What a PATTERN may be: files as people save them, standard input, and soups.

use std::fs;

use crate::{Outcome, cases, json_of, lifelab};

fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(cases().join(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// Compares as text, since the numbers can be too large for a JSON reader.
fn assert_summary(outcome: &Outcome, [population, width, height]: [&str; 3]) {
    let size = if population == "0" {
        "null".to_owned()
    } else {
        format!(r#""width":{width},"height":{height}}}"#)
    };
    let Outcome { output, messages, .. } = outcome;
    assert!(
        output.contains(&format!(r#""population":{population},"#)) && output.contains(&size),
        "{output}{messages}"
    );
}

#[test]
fn awkward_files_are_read() {
    for row in table("cases.tsv") {
        let [file, population, width, height, rule, _fault] = &row[..] else { panic!("{row:?}") };
        let outcome = lifelab(&format!("info {file} --json"), "");
        if rule == "error" {
            assert!(
                outcome.code == 1 && outcome.messages.starts_with(&format!("lifelab: {file}:")),
                "{file}"
            );
        } else {
            assert_summary(&outcome, [population, width, height]);
            assert!(outcome.output.contains(&format!(r#""rule":"{rule}""#)), "{file}");
        }
    }
}

#[test]
fn awkward_files_run() {
    for row in table("runs.tsv") {
        let [file, generations, population, width, height, left, top] = &row[..] else {
            panic!("{row:?}")
        };
        let outcome = lifelab(&format!("run {file} -g {generations} --json"), "");
        assert_summary(&outcome, [population, width, height]);
        assert!(
            left == "-" || outcome.output.contains(&format!(r#""left":{left},"top":{top},"#)),
            "{file}"
        );
    }
}

#[test]
fn from_settles_a_doubtful_file() {
    let pairs = "0 0\n1 0\n0 1\n";
    assert!(lifelab("run - -g 0", pairs).messages.contains("--from points"));
    let outcome = lifelab("run - -g 0 --from points --format cells", pairs);
    assert_eq!((outcome.output.as_str(), outcome.messages.as_str()), ("OO\nO.\n", ""));
}

#[test]
fn a_pattern_on_standard_input_needs_no_argument() {
    assert_eq!(lifelab("run", "XXX\n").output, "-X-\n-X-\n-X-\n");
    assert_eq!(lifelab("run", "").code, 2);
}

#[test]
fn cells_are_placed_on_a_grid_by_their_frame() {
    let picture =
        format!("P1 20 20 {}1 1{} 1 1{}", "0 ".repeat(315), " 0".repeat(18), " 0".repeat(63));
    assert!(lifelab("run --edges wrap --json", &picture).output.contains("T20,20"));
    assert_eq!(json_of("run xs4_0000033 --rule B3/S23:T4,4")["population"], 4);
}

#[test]
fn a_soup_shows_the_seed_that_gives_it_again() {
    let first = lifelab("run soup:20x10", "");
    let seed = first.messages.trim().rsplit(' ').next().unwrap();
    assert_eq!(lifelab(&format!("run soup:20x10 --seed {seed}"), "").output, first.output);
}

#[test]
fn a_symmetric_soup_needs_a_size_that_suits() {
    let soup = lifelab("run soup:6x6 --symmetry D8_4 --seed 1 -g 0 --format grid", "").output;
    assert!(soup.contains('X') && soup.lines().eq(soup.lines().rev()), "{soup}");
    let wires = lifelab("run soup:9x9 --symmetry C2_1 --seed 1 -g 0 --rule wireworld", "").output;
    let wires: lifelab::Pattern = wires.parse().unwrap();
    let states = Vec::from_iter((0..81).map(|index| wires.state((index % 9, index / 9))));
    assert!(states.contains(&3) && states.iter().eq(states.iter().rev()), "{states:?}");
    let refusal = lifelab("run soup:6x6 --symmetry D8_1", "");
    assert!(refusal.code == 2 && refusal.messages.contains("odd sides"), "{}", refusal.messages);
}

//! Files of many states: round trips, rules that come with a pattern, MCell and zip bundles.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::*;
use crate::pattern::Pattern;
use crate::testing::*;

const SWAP: &str =
    "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n";
const CELLS: &str = "x = 3, y = 1, rule = Swap\nA.B!\n";

fn row(pattern: &Pattern) -> Vec<u8> {
    states_of(pattern).into_values().collect()
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in members {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn states_and_rules_survive_a_round_trip(rule in any_further_rule(), seed: u64) {
        let original = soup_of_states(&rule, 40, seed);
        for format in [Format::Rle, Format::Macrocell] {
            let mut text = Vec::new();
            write(&original, format, &mut text).unwrap();
            let copy = read(&text[..]).unwrap().pattern;
            prop_assert_eq!((&copy.rule, &copy.cells), (&original.rule, &original.cells));
        }
    }
}

#[test]
fn a_rule_is_found_below_above_or_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Swap.rule"), SWAP).unwrap();
    let in_folder = read_with_rules(CELLS.as_bytes(), &[folder.path().into()]).unwrap().pattern;
    let post = format!("Try:\n```\n{SWAP}```\nwith\n```\n{CELLS}```\n");
    for text in [format!("{CELLS}{SWAP}"), format!("{SWAP}\n{CELLS}").replace('\n', "\r\n"), post] {
        let found = pattern(&text);
        assert_eq!((found.rule.states(), row(&found)), (3, row(&in_folder)), "{text}");
    }
    let elsewhere = folder.path().join("none");
    let error = read_with_rules(CELLS.as_bytes(), &[elsewhere]).unwrap_err().to_string();
    assert!(error.contains("Swap.rule") && error.contains("none"), "{error}");
}

#[test]
fn a_mistake_in_a_rule_under_the_cells_has_the_line_of_the_whole_file() {
    let error = format!("{CELLS}{SWAP}3001").parse::<Pattern>().unwrap_err().to_string();
    assert!(error.contains("line 10"), "{error}");
}

#[test]
fn mcell_files_have_their_rule_board_and_states() {
    let found = pattern(
        "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#BOARD 9x9\n#WRAP 1\n#D hi\n#L A2B$\n#L aA",
    );
    assert_eq!(
        (found.rule.to_string().as_str(), found.comments().next()),
        ("/2/30:T9,9", Some("hi"))
    );
    assert_eq!([(-1, 0), (1, 0), (-1, 1)].map(|cell| found.state(cell)), [1, 2, 25]);
}

#[test]
fn a_bundle_gives_its_pattern_under_its_rule_and_passes_over_scripts() {
    let members = [("go.lua", "x"), ("a.rle", CELLS), ("b.rle", "3o!"), ("Rules/Swap.rule", SWAP)];
    let reading = read(&zipped(&members)[..]).unwrap();
    assert_eq!(row(&reading.pattern), [1, 2]);
    assert!(reading.warnings[0].contains("b.rle"), "{:?}", reading.warnings);
    let options = ReadOptions { member: Some("b.rle".into()), ..ReadOptions::default() };
    assert_eq!(read_unplaced(&zipped(&members)[..], &options).unwrap().pattern.population(), 3);
    assert!(read(&zipped(&members[..1])[..]).is_err());
}

#[test]
fn a_bundle_gives_a_text_file_only_if_it_has_no_other_pattern() {
    let members = [("README.txt", "Hello."), ("grid.txt", "X X X\n"), ("a.rle", "o!")];
    assert_eq!(read(&zipped(&members[..2])[..]).unwrap().pattern.population(), 3);
    let reading = read(&zipped(&members)[..]).unwrap();
    assert_eq!((reading.pattern.population(), reading.warnings.len()), (1.into(), 0));
}

#[test]
fn a_format_without_states_gets_the_live_cells() {
    let (history, mut text) = (pattern("x = 4, y = 1, rule = LifeHistory\nABCD!"), Vec::new());
    write(&history, Format::Plaintext, &mut text).unwrap();
    assert_eq!(text, b"O.O\n");
    assert!(Loss::all(&[], false, &history, Format::Plaintext).contains(&Loss::States));
}

#[test]
fn a_rule_whose_notes_show_a_pattern_survives_saving() {
    let sample = "```\nx = 1, y = 1, rule = Swap\nA!\n```\n";
    let rule = rule_from_file(&format!(
        "{}@ICONS\n{sample}@NAMES\n1 one\n#|2 not a name",
        SWAP.replace("@TABLE", &format!("{sample}@TABLE"))
    ));
    let mut text = Vec::new();
    write(&soup_of_states(&rule, 5, 1), Format::Rle, &mut text).unwrap();
    assert_eq!(read(&text[..]).unwrap().pattern.rule, rule);
}

#[test]
fn marks_and_states_are_never_dropped_in_silence() {
    for (rule, warning) in
        [("LifeHistory:T3,1", "left out 4"), ("Life", "not kept"), ("/2/7", "not kept")]
    {
        let mut reading =
            read("#CXRLE Pos=-1,0\nx = 7, y = 1, rule = LifeHistory\nA6F!".as_bytes()).unwrap();
        reading.adopt_rule(rule.parse().unwrap());
        assert!(reading.warnings.concat().contains(warning), "{rule}: {:?}", reading.warnings);
    }
}

#[test]
fn small_files_that_would_take_long_are_refused() {
    let (rules, rule_lines) =
        ("@RULE a\n".repeat(2000), format!("[M2]\n{}", "#R Life\n".repeat(99)));
    for (text, limit) in [(rules, "1,000 rules"), (rule_lines, "16 times")] {
        assert!(text.parse::<Pattern>().unwrap_err().to_string().contains(limit));
    }
}

#[test]
fn each_member_of_an_archive_is_read_from_the_archive() {
    let folder = tempfile::tempdir().unwrap();
    let (outside, archive) = (folder.path().join("outside.rle"), folder.path().join("bundle"));
    std::fs::write(&outside, "o!").unwrap();
    let members = [(outside.to_str().unwrap(), "2o!"), ("breadmeister.rle", "3o!")];
    std::fs::write(&archive, zipped(&members)).unwrap();
    let parts = crate::files::Origin::File(archive).parts(&crate::Options::new()).unwrap();
    let read = parts.into_iter().map(|(_, origin)| origin.load(&ReadOptions::default()).unwrap());
    assert_eq!(Vec::from_iter(read.map(|it| it.reading.pattern.cells().count())), [2, 3]);
}

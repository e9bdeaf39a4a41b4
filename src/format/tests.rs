use std::io;

use proptest::prelude::*;

use super::*;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Field, Pattern};
use crate::testing::*;
use crate::work::{CancelToken, Options};

fn glider() -> Field {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).cells
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn text_is_utf_8_or_what_its_byte_order_mark_says() {
    let text = "#N Café\nx = 3, y = 3\nbo$2bo$3o!";
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        text.into(),
        marked.clone().into_bytes(),
    ] {
        let pattern = read(&bytes[..]).unwrap().pattern;
        assert_eq!((pattern.name(), &pattern.cells), (Some("Café"), &glider()));
    }
}

#[test]
fn bytes_of_another_encoding_spoil_only_themselves() {
    for title in [&b"#N Caf\xe9"[..], b"\xc3\xeb\xe0\xe9"] {
        let bytes = [title, "\n#C café\nx = 3, y = 3\nbo$2bo$3o!".as_bytes()].concat();
        let Reading { pattern, left_behind, warnings, .. } = read(&bytes[..]).unwrap();
        assert_eq!((pattern.comments().last(), &pattern.cells), (Some("café"), &glider()));
        assert!(left_behind == [Loss::UnreadableBytes] && warnings[0].contains("not UTF-8"));
    }
    for among_cells in
        [&b"\xb7\xb7O\nOOO"[..], b"\x96 X \x96\nX X X", b"x\xa0= 1, rule =\xa0B36/S23\no!"]
    {
        let error = read(among_cells).unwrap_err().to_string();
        assert!(error.starts_with("line 1: this line has bytes that are not UTF-8"), "{error}");
    }
}

#[test]
fn reading_keeps_to_its_memory_and_can_be_cancelled() {
    let soup = Pattern::soup(2048, 1024, 0.5, 1).unwrap();
    let far_flung: String =
        (0..400u32).map(|it| format!("{} 0\n", u128::from(it) << 100)).collect();
    let with = |text: &str, limits| {
        read_unplaced(text.as_bytes(), &ReadOptions { limits, ..ReadOptions::default() })
    };
    for text in [
        "x = 1, y = 1\n130000000o!".to_owned(),
        format!("x = 1, y = 1\n{}", "640o64$".repeat(200)),
        format!("#C {}\no!", "a".repeat(600_000)),
        format!("[{}]", "[0,1,1],".repeat(20_000)),
        format!("#MCell\n#L {}", "A.".repeat(100_000)),
        format!("#Life 1.06\n{far_flung}"),
        written(&soup, Format::Macrocell),
    ] {
        let error = with(&text, Options::new().memory(1 << 20)).unwrap_err();
        assert!(error.is_out_of_memory(), "{}: {error}", &text[..20]);
    }
    let cancelled = Options::new().cancel_token(&CancelToken::cancelled());
    assert_eq!(with("3o!", cancelled.clone()).unwrap_err().to_string(), "reading was stopped");
    assert!(matches!(
        write_with(&soup, Format::Rle, io::sink(), &cancelled),
        Err(WriteError::Cancelled)
    ));
}

#[test]
fn endless_comment_is_refused_before_a_pattern_is_looked_for() {
    let text = format!("#N Long\n#C {}\n?", "a".repeat(129 << 20));
    let error = read(text.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with("line 2: too large") && error.contains("of comment"), "{error}");
}

#[test]
fn a_macrocell_is_whole_however_little_its_writer_may_remember() {
    let (soup, mut text) = (Pattern::soup(300, 300, 0.1, 1).unwrap(), Vec::new());
    write_with(&soup, Format::Macrocell, &mut text, &Options::new().memory(2000)).unwrap();
    assert_eq!(read(&text[..]).unwrap().pattern.cells, soup.cells);
}

#[test]
fn losses_cover_what_was_read_and_what_the_format_lacks() {
    let losses = |text: &str, replaces_source, format| {
        let Reading { pattern, left_behind, .. } = read(text.as_bytes()).unwrap();
        crate::text::listed(&Loss::all(&left_behind, replaces_source, &pattern, format), "and")
    };
    let highlife = "#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1, rule = B36/S23\no!";
    for (text, replaces_source, format, lost) in [
        (
            highlife,
            false,
            Format::Plaintext,
            "the rule B36/S23, the generation 3 and the position 1,2",
        ),
        (highlife, true, Format::Macrocell, ""),
        ("x = 1, y = 1, rule = LifeHistory\nC!", false, Format::Rle, ""),
        ("x = 1, y = 1\no!\nx = 1, y = 1\no!", true, Format::Rle, "the other patterns in the file"),
        ("o!\nA note", true, Format::Rle, ""),
        ("Look:\n```\no!\n```", true, Format::Rle, "the text around the pattern"),
        ("0,1,0\n1,1,1", true, Format::Grid, "its form (a table)"),
        ("0,1,0\n1,1,1", false, Format::Grid, ""),
        ("010\n111", true, Format::Grid, "its form (its own marks for cells)"),
        ("Title\n- X\nX X", true, Format::Grid, "the name and comments"),
        ("- X\nX X", true, Format::Grid, ""),
        ("!Name: a\n.O\nOO", true, Format::Plaintext, ""),
    ] {
        assert_eq!(losses(text, replaces_source, format), lost, "{text:?}");
    }
}

#[test]
fn what_golly_could_not_open_is_known() {
    const OWN_RULE: &str = "x = 1, y = 1, rule = A\nA!\n@RULE A\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    for (text, format, is_obstacle) in [
        ("x = 1, y = 1, rule = B03/S23\no!", Format::Macrocell, true),
        ("x = 1, y = 1, rule = B03/S23\no!", Format::Rle, false),
        ("x = 1, y = 1, rule = B03/S238\no!", Format::Macrocell, false),
        ("o2147483648bo!", Format::Rle, true),
        ("o2147483648bo!", Format::Macrocell, false),
        ("o2000000000$o!", Format::Rle, false),
        ("#CXRLE Pos=3000000000,0\no!", Format::Rle, true),
        ("x = 1, y = 1, rule = Bugs\no!", Format::Macrocell, true),
        ("x = 1, y = 1, rule = WireWorld\nA!", Format::Macrocell, false),
        (OWN_RULE, Format::Macrocell, true),
        (OWN_RULE, Format::Rle, false),
    ] {
        assert_eq!(
            obstacle_in_golly(&pattern(text), format, "a".as_ref()).is_some(),
            is_obstacle,
            "{text}"
        );
    }
    assert!(obstacle_in_golly(&pattern(OWN_RULE), Format::Rle, "a.rle.gz".as_ref()).is_some());
}

#[test]
fn notes_after_the_end_of_an_rle_are_kept() {
    let text = "#C Above\nx = 3, y = 1\n3o! beside\n\nBelow,\n  indented\n#O Someone\n\n";
    let original = pattern(text);
    let comments: Vec<&str> = original.comments().collect();
    assert_eq!(comments, ["Above", "beside", "", "Below,", "  indented"]);
    assert_eq!(original.author(), Some("Someone"));
    assert_eq!(pattern(&written(&original, Format::Rle)).notes, original.notes);

    let first = pattern("x = 1, y = 1\no!\nIts own\n#N The next\nx = 1, y = 1\no!");
    assert_eq!((first.name(), first.comments().collect()), (None, vec!["Its own"]));
}

#[test]
fn a_grid_keeps_its_frame_and_its_spacing() {
    for text in ["- - -\n- X -\n", "--X\n---\n", "-\n"] {
        assert_eq!(written(&pattern(text), Format::Grid), text);
    }
}

#[test]
fn vast_patterns_are_written_only_as_macrocells() {
    let vast = Pattern {
        cells: Cells::filled(Rect::square(Point::new(5, 5), 1 << 40)).into(),
        ..Pattern::default()
    };
    for format in [Format::Rle, Format::Plaintext, Format::Grid, Format::Life105, Format::Life106] {
        assert!(matches!(write(&vast, format, std::io::sink()), Err(WriteError::TooLarge)));
    }
    assert_eq!(pattern(&written(&vast, Format::Macrocell)).cells, vast.cells);
}

fn any_pattern() -> impl Strategy<Value = Pattern> {
    (scattered(150), any_soup(), any_rule(), any::<u64>(), "[A-Za-zé][ -~]{0,20}").prop_map(
        |(points, soup, rule, generation, text)| {
            let mut pattern =
                Pattern::from_cells(points.into_iter().chain(soup.points())).with_rule(rule);
            pattern.generation = generation.into();
            pattern.notes.add_name(&text);
            pattern.notes.add_author(&text);
            [text.as_str(), "", "  indented"]
                .into_iter()
                .for_each(|line| pattern.notes.add_comment(line));
            pattern
        },
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_format_gives_back_what_it_can_hold(original in any_pattern()) {
        use super::Format::*;
        for format in [Rle, Macrocell, Life105, Life106, Plaintext, Grid] {
            let text = written(&original, format);
            let reading = read(text.as_bytes()).unwrap();
            let (copy, losses) = (reading.pattern, crate::text::listed(&Loss::all(&[], true, &original, format), "and"));
            prop_assert_eq!(reading.format, Some(format));
            prop_assert_eq!(&copy.cells.live().at_origin(), &original.cells.live().at_origin());
            prop_assert_eq!(copy.cells != original.cells, losses.contains("position"));
            prop_assert_eq!(copy.rule != original.rule, losses.contains("rule"));
            prop_assert_eq!(copy.generation != original.generation, losses.contains("generation"));
            prop_assert_eq!(copy.notes != original.notes, losses.contains("comments"));
            prop_assert!(format != Rle || text.lines().skip_while(|l| l.starts_with('#')).skip(1).all(|l| l.len() <= 70));
        }
    }

    #[test]
    fn apgcodes_give_back_their_cells(points in scattered(100)) {
        let code = format!("xs1_{}", apgcode::encode(points.iter().copied()));
        prop_assert_eq!(cells_of(&code), points.into_iter().collect::<Cells>().at_origin());
    }
}

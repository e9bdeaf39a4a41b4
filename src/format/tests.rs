use proptest::prelude::*;

use super::*;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::testing::*;

fn glider() -> Cells {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).cells
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_glider_is_read_however_it_was_saved() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "X=3,Y=3\r\nbo$2b\r\no$3\r\no",
        "x = 3, y = 3\rb o $ 2 b o $\r#C inside\r3o! and then some prose",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, h = 1\nBO$2BO$3O!",
        "x = 3, y = 3, rule = LifeSuper\nBC$2.pA$AEG!",
        "#P -1 -1\nx = 3, y = 3\nbo$2bo$3o!",
        "!Name: glider\nx = 3, y = 3\nbo$2bo$3o!",
        "Look what I found!\n\n```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nNice, no?",
        "See: [code]x = 3, y = 3\nbo$2bo$3o![/code]",
        "Code: Select all\n\n> x = 3, y = 3\n> bo$2bo$3o!",
        "`bo$2bo$3o!`",
        "My glider\n---------\nx = 3, y = 3\nbo$2bo$3o!",
        "Glider\n======\n...\n# ...\nx = 3, y = 3\nbo$2bo$3o!",
        "Glider\n------\n\n```\n.O\n..O\nOOO\n```",
        "# ...\n.O\n..O\nOOO",
        "!Name: glider\n\n!\n.O\n..O\nOOO\n",
        "  .*.\n  ..*\n  ***",
        ".#.\n..#\n###",
        ".O\r\r\n..O\r\r\nOOO\r\r\n",
        "\n\nGlider\n\n- X -\n- - X\nX X X\n\nDrawn by hand\n",
        "-x\n--x\nxxx",
        "– X –\n\n— — X\n\nX X X",
        "-\tX\t-\n-\t-\tX\nX\tX\tX",
        "\tX\t\n\t\tX\nX\tX\tX",
        "sep=;\nMy glider;;\n;X;\n;;X\n\"X\";\"X\";\"X\"",
        "0,1,0,\n0,0,1,\n1.0,1.0,1.0,",
        "Generation 0,,\n,,\n0E+00,1E+00,0\n0,0,1\n1,1,1\n,,\n",
        "Box\n,X,\n,,X\nX,X,X",
        "#C\u{a0}pasted\nx\u{a0}=\u{a0}3, y = 3\nbo$2bo$3o!",
        "010\n001\n111",
        "#Life 1.05\n#N\n#P 1 0\n*\n.*\n\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2",
        "1,0\n2,1\n0,2\n1,2\n2,2",
        "xq4_456",
    ] {
        assert_eq!(point_set(&pattern(text).cells), point_set(&glider()), "{text:?}");
    }
}

#[test]
fn encodings_are_recognised() {
    let text = "#N Café\nx = 3, y = 3\nbo$2bo$3o!";
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
        text.chars().map(|c| c as u8).collect(),
        marked.clone().into_bytes(),
    ] {
        let pattern = read(&bytes[..]).unwrap().pattern;
        assert_eq!((pattern.name(), &pattern.cells), (Some("Café"), &glider()));
    }
}

#[test]
fn refusals_give_the_line_and_the_cause() {
    for (text, message) in [
        ("#C one\nx = 1, y = 1\n\n2oz!", "line 4: unexpected 'z'"),
        ("x = 1, y = 1\nC!", "line 2: a cell has state 3"),
        ("x = 1, y = 1, rule = 345/2/4\nA!", "line 1: rule '345/2/4': Generations"),
        ("x = 1, y = 1\n999999999999999o!", "line 2: too large"),
        ("#CXRLE Pos=1\no!", "line 1: cannot read '1'"),
        ("#CXRLE Gen=999999999999999999999999999999999999999999\no!", "line 1: too large"),
        ("X X Z\nX X X", "line 1: unexpected 'Z'"),
        ("X X\nthen later\nX X", "line 2: "),
        (" X\nX X", "line 2: uneven spaces"),
        ("-X-\n—X\nXXX", "line 2: '—' may stand"),
        ("1,0,0\n0,2,0", "line 2: cannot read '2'"),
        ("n/a,1,0\n0,0,1", "line 1: cannot read 'n/a'"),
        ("X X oops\nX X X", "line 1: "),
        (".O.\n..0\nOOO", "line 2: unexpected '0'"),
        ("XXZ\nXXX", "line 1: unexpected 'Z'"),
        ("#Life 1.06\n1 2 3", "line 2: cannot read"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 has level 3, not 4"),
        ("[M2]\n.........*$", "line 2: a leaf has only"),
        ("#MCell 4.20\n#GAME Life", "line 1: MCell"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        ("Dear reader,\nno pattern.", "line 1: 'Dear reader,' is not the start"),
        ("", "no pattern"),
        ("\u{1}\0\0\0x", "binary"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn what_is_left_out_is_warned_of() {
    for (text, warning) in [
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "walls"),
        ("x = 6, y = 1, rule = B3/S23:T4,4\n6o!", "left out 2 of the cells"),
        ("x = 1, y = 1\no!\nx = 1, y = 1\no!", "only the first"),
        ("bo$2b0$3o!", "a count of 0"),
        ("X X\nX X\n\nX X", "blank line"),
    ] {
        assert!(read(text.as_bytes()).unwrap().warnings[0].contains(warning), "{text:?}");
    }
    let highlife = pattern("#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1, rule = B36/S23\no!");
    assert_eq!(
        Format::Plaintext.losses(&highlife),
        ["the rule B36/S23", "the generation 3", "the position 1,2"]
    );
    assert!(Format::Macrocell.losses(&highlife).is_empty());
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
        cells: Cells::filled(Rect::square(Point::new(5, 5), 1 << 40)),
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
        use Format::*;
        for format in [Rle, Macrocell, Life105, Life106, Plaintext, Grid] {
            let text = written(&original, format);
            let reading = read(text.as_bytes()).unwrap();
            let (copy, losses) = (reading.pattern, format.losses(&original).join(" "));
            prop_assert_eq!(reading.format, Some(format));
            prop_assert_eq!(&copy.cells.at_origin(), &original.cells.at_origin());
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
        prop_assert_eq!(pattern(&code).cells, points.into_iter().collect::<Cells>().at_origin());
    }
}

use super::*;

const RING: [(i128, i128); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

fn table(symmetries: &str, lines: &str) -> Result<CustomRule, RuleFileError> {
    let head =
        format!("@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:{symmetries}");
    read(&format!("{head}\n{lines}"), "T", None)
}

fn next(tree: &CustomRule, centre: u8, ring: [u8; 4]) -> u8 {
    tree.next(|at| RING.iter().position(|&it| at == it.into()).map_or(centre, |index| ring[index]))
}

#[test]
fn the_order_of_values_outranks_that_of_the_ring() {
    let tree = table("permute", "var a={1,2}\nvar b={0,a}\n0,a,b,0,0,a").unwrap();
    assert_eq!([next(&tree, 0, [2, 1, 0, 0]), next(&tree, 0, [0, 1, 0, 2])], [1, 1]);
}

#[test]
fn mistakes_have_their_line_and_cause() {
    for (symmetries, lines, line, cause) in [
        ("rotate8", "", 5, "must be one of"),
        ("none", "\n0,1,0,0,q,1", 7, "'q' is neither"),
        ("none", "0,1,0,0,3,1", 6, "no state 3"),
        ("none", "0,1,0,1", 6, "needs 6 entries"),
        ("none", "var a={1,2}\n0,1,0,0,0,a", 7, "result"),
        ("none", "000001", 2, "empty space"),
    ] {
        let error = table(symmetries, lines).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{lines}: {error:?}");
    }
}

#[test]
fn names_and_colours_are_read_as_text() {
    let tree =
        table("none", "@NAMES\n1 hot \x1b[2J spot\n9 none\n@COLORS\n0 0 0 200 100 0\n1 1 2 3 blue")
            .unwrap();
    assert!(tree.names[1].as_ref().is_some_and(|it| it.starts_with("hot") && !it.contains('\x1b')));
    assert_eq!(tree.colours, [None, Some([1, 2, 3]), Some([200, 100, 0])]);
}

#[test]
fn icons_are_read_and_a_direction_in_a_name_is_an_arrow() {
    use crate::rule::IconPixel::{Clear, Colour, Own};
    let icons = |lines: &str| table("none", lines).unwrap().icons;
    let strip = |colour: &str| {
        format!(
            "@ICONS\nXPM\n/* size */\n\"2 2 2 1\"\n\". c #000000\"\n\"A c #{colour}\"\n\"A.\"\n\".A\""
        )
    };
    assert_eq!(icons(&strip("FFFFFF")).sets[0].icons, [[Own, Clear, Clear, Own]; 2]);
    let red = icons(&strip("FFFF00000000"));
    assert_eq!((red.sets[0].icons[0][0], red.colours), (Colour(0), vec![[255, 0, 0]]));
    assert!(icons(&strip("FFFFFF").replace("2 2 2", "9 2 2")).sets.is_empty());
    let arrows = icons("@NAMES\n2 facing North");
    assert_eq!(Vec::from_iter(arrows.sets[0].icons.iter().map(Vec::len)), [0, 49]);
}

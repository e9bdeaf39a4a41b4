use proptest::prelude::*;

use super::*;
use crate::testing::*;

const RING: [(i128, i128); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

fn table(symmetries: &str, lines: &str) -> Result<CustomRule, UnreadableFile> {
    let head =
        format!("@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:{symmetries}");
    read(&format!("{head}\n{lines}"), "T", None)
}

fn next(tree: &CustomRule, centre: u8, ring: [u8; 4]) -> u8 {
    tree.next(|at| RING.iter().position(|&it| at == it.into()).map_or(centre, |index| ring[index]))
}

/// Whether reading the ring in this order is one of the symmetries.
fn allows(symmetries: &str, order: [usize; 4]) -> bool {
    let steps_by = |step| (0..4).all(|index| order[index] == (order[0] + step * index) % 4);
    match symmetries {
        "none" => order == [0, 1, 2, 3],
        "reflect_horizontal" => order == [0, 1, 2, 3] || order == [0, 3, 2, 1],
        "rotate4" => steps_by(1),
        "rotate4reflect" => steps_by(1) || steps_by(3),
        _ => (0..4).all(|index| order.contains(&index)),
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    /// The table is obeyed line by line, trying each value of `a` and `b` and each order of the ring.
    #[test]
    fn a_compiled_table_does_what_its_lines_say(
        symmetries in "none|reflect_horizontal|rotate4|rotate4reflect|permute",
        lines in prop::collection::vec("[12b][012abx]{2}[012aby][012abz][012ab]", 1..6),
    ) {
        let is_sound = |line: &&String| !line[5..].contains(['a', 'b']) || line[..5].contains(&line[5..]);
        let lines: Vec<&[u8]> = lines.iter().filter(is_sound).filter(|it| it.matches('x').count() < 2).map(String::as_bytes).collect();
        let spelled = |line: &&[u8]| Vec::from_iter(line.iter().map(|&it| char::from(it).to_string())).join(",");
        let variables = "var a={2,0,1}\nvar b={1,2}\nvar x={0,b}\nvar y={x}\nvar z={x}\n";
        let tree = table(&symmetries, &(variables.to_owned() + &Vec::from_iter(lines.iter().map(spelled)).join("\n"))).unwrap();
        let orders: Vec<[usize; 4]> = (0..256).map(|it| [0, 2, 4, 6].map(|shift| it >> shift & 3)).filter(|&it| allows(&symmetries, it)).collect();
        for cells in (0..243u8).map(|number| [1, 3, 9, 27, 81].map(|place| number / place % 3)) {
            let [centre, ring @ ..] = cells;
            let outcome = |line: &&[u8]| [1, 2].into_iter().flat_map(|b| [2, 0, 1].map(|a| (a, b))).find_map(|(a, b)| {
                let value = |symbol: u8| match symbol { b'a' => Some(a), b'b' => Some(b), b'x'.. => None, digit => Some(digit - b'0') };
                let fits = |symbol: u8, state: u8| value(symbol).is_none_or(|it| it == state);
                let is_met = fits(line[0], centre) && orders.iter().any(|order| (0..4).all(|at| fits(line[1 + at], ring[order[at]])));
                value(line[5]).filter(|_| is_met)
            });
            // A variable that a line names once is not bound, and so takes no part in the order.
            let is_ambiguous = |line: &&[u8]| line[5] > b'9' && line.contains(&b'a') && line.contains(&b'b');
            if !lines.iter().any(is_ambiguous) {
                prop_assert_eq!(next(&tree, centre, ring), lines.iter().find_map(outcome).unwrap_or(centre), "{:?}", cells);
            }
        }
    }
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
        ("none", "\n0,1,0,0,q,1", 7, "q"),
        ("none", "0,1,0,0,3,1", 6, "3"),
        ("none", "0,1,0,1", 6, "6"),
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

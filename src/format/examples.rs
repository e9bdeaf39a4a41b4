//! One table of samples for every form: what each is recognised as, and what comes of it.

use Expected::*;

use super::forms::FORMS;
use super::input::draft::Draft;
use super::kinds::Syntax;
use super::{ReadOptions, locate, read_unplaced};
use crate::testing::{pattern, point_set};

enum Expected {
    /// These cells, in RLE, and no warning.
    Cells(&'static str),
    /// These cells, and a warning with these words.
    Warned(&'static str, &'static str),
    /// An error with these words.
    Refused(&'static str),
}

const GLIDER: Expected = Cells("bo$2bo$3o!");

#[rustfmt::skip]
const EXAMPLES: &[(&str, &[(&str, Expected)])] = &[
    ("MCell", &[
        ("#MCell 4.20\n#L A2\n#L 3A", Warned("4o!", "ends in a count")),
        ("#MCell 4.20\n#GAME Life\n#L .A$2.A$\n#L 3A", GLIDER), ("#MCell 4.20\n#GAME 1-D totalistic\n#RULE R2,C0,M1,S3,B2\n#L A", Refused("line 2: MCell's family '1-D totalistic'")),
        ("#MCell 4.20\n#GAME Margolus\n#L A", Refused("line 2: MCell's family")),
        ("#MCell 4.20\n#L A!", Refused("line 2"))]),
    ("Xlife blocks", &[
        ("#C Two\n#B dot\n#P 0 0\n*\n#E\n#I :dot 5 0 0 1 0", Refused("line 2: Xlife's named blocks")),
        ("#I glider.life 10 10", Refused("line 1: Xlife's named blocks")),
    ]),
    ("3D", &[
        ("3D version=1 size=30\nx=1 y=1 z=1 rule=3D5..7/6\no!", Refused("three-dimensional")),
    ]),
    ("macrocell", &[
        ("[M2]\n$*$\n4 0 0 0 1\n[M2]\n***$\n4 0 0 0 1", Warned("2$o!", "only the first")),
        ("[M2]\n[[0,1],[1,1]]", Refused("line 2")),
        ("[M2]\n*$\n5 1 0 0 0", Refused("line 3: node 1 has level 3, not 4")),
        ("[M2]\n.........*$", Refused("line 2: a leaf has only")),
        ("[M2]\n#G 1\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4", Warned("$2o!", "timeline")),
    ]),
    ("Life 1.05", &[
        ("# x y\n#life 1.05\n#P 2 1\n0 0", Cells("$2bo!")),
        ("#Life 1.05\n#N\n#P 1 0\n*\n.*\n\n#P 0 2\n***", GLIDER),
        ("#P 0 0\n.*\n..*\n***", GLIDER),
        ("#P\n.*\n..*\n***", GLIDER),
        ("#P 0 0\n*\n#I :dot 5 0", Refused("line 3: Xlife's named blocks")),
    ]),
    ("Life 1.06", &[
        ("#Life 1.06\n#REF!\t2\n5 6", Refused("line 2: cannot read '#REF!")),
        ("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2", GLIDER),
        ("#Life 1.06\n1 2 3", Refused("line 2: cannot read")),
    ]),
    ("Xlife points", &[
        ("#N A glider\n#R\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        ("#R\n0 0\n1 0\n#R 5 1\n0 0", Cells("2o$5bo!")),
        ("# x y\n#R 2 1\n0 0", Cells("$2bo!")), ("# x y\n#A 2 1\n0 0", Cells("$2bo!")),
        ("#U nosuch\n#A\n0 0", Refused("line 1: rule 'nosuch'")),
    ]),
    ("RLE", &[
        ("x = 3, y = 3\nbo$2bo$3", Warned("bo$2bo!", "ends in a count")),
        ("#R B36/S2x3\nx = 1, y = 1\no!", Warned("o!", "not a rule")),
        ("```\nx = 1, y = 1\no!\n```\nOr:\n```\nx = 2, y = 1\n2o!\n```", Warned("o!", "only the first")),
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", GLIDER),
        ("X=3,Y=3\r\nbo$2b\r\no$3\r\no", GLIDER),
        ("x = 3, y = 3\rb o $ 2 b o $\r#C inside\r3o! and then some prose", GLIDER),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER),
        ("x = 3, y = 3, rule = B3/S23, h = 1\nBO$2BO$3O!", GLIDER),
        ("x = 3, y = 3, rule = LifeSuper\nBC$2.pA$AEG!", GLIDER),
        ("#P -1 -1\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("#R -1 -1\n#I found this in 1970\n#B movie\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("!Name: glider\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("#C\u{a0}pasted\nx\u{a0}=\u{a0}3, y = 3\nbo$2bo$3o!", GLIDER),
        ("Look what I found!\n\n```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nNice, no?", GLIDER),
        ("See: [code]x = 3, y = 3\nbo$2bo$3o![/code]", GLIDER),
        ("Code: Select all\n\n> x = 3, y = 3\n> bo$2bo$3o!", GLIDER),
        ("`bo$2bo$3o!`", GLIDER),
        ("My glider\n---------\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("Glider\n======\n...\n# ...\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("P4\n(1,1)c/4 is its speed\n[[ ZOOM 4 ]]\n[1] A reference\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("x = 3, y = 3\nbo$2b", Warned("bo!", "after 2 of its 3 rows, so it is probably cut")),
                ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", Warned("o!", "only the first")),
        ("x = 1, y = 1\no!\n[[ RLE a 3o! PASTE a 5 5 ]]", Warned("o!", "adds cells with PASTE")),
        ("bo$2b0$3o!", Warned("bo2$3o!", "a count of 0")),
        ("#C one\nx = 1, y = 1\n\n2o?!", Refused("line 4: unexpected '?'")),
        ("x = 1, y = 1\nC!", Refused("line 2: a cell has state 3")),
        ("x = 1, y = 1, rule = B45/S34L\nA!", Refused("line 1: rule 'B45/S34L': triangular")),
        (".A$2.A$3A!", GLIDER),
        ("[[ ZOOM 8 ]]\nx = 3, y = 3\nbo$2bz$3o!", GLIDER),
        ("x = 1, y = 1\n999999999999999o!", Refused("line 2: too large")),
        ("#CXRLE Pos=1\no!", Refused("line 1: cannot read '1'")),
        ("#CXRLE Gen=999999999999999999999999999999999999999999\no!", Refused("line 1: too large")),
    ]),
    ("dblife", &[
        ("! glider\n.O\n2.O\n3O", GLIDER),
        ("0k0h@!\nO2\nO", Cells("o2$o!")),
    ]),
    ("apgcode", &[
        ("xs4_3", Warned("o$o!", "says 4 cells, but spells 2")),
        ("xq4_456", GLIDER),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", Refused("holds no cells")),
    ]),
    ("PBM", &[
        ("P1\n# made by GIMP\n3 3\n0 1 0\n0 0 1\n1 1 1\n", GLIDER),
        ("P1 3 3 0100011\n11", GLIDER),
        ("P1\n3 3\n010\n001", Refused("line 4: there are 6 pixels, and the header says 3 by 3")),
    ]),
    ("brackets", &[
        ("[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]", GLIDER),
        ("[[0 1 0]\n [0 0 1]\n [1 1 1]]", GLIDER),
        ("array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]], dtype=float32)", GLIDER),
        ("[[False  True False]\n [False False  True]\n [ True  True  True]]", GLIDER),
        ("[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]", GLIDER),
        ("# A glider\ngrid = [\n  [0, 1],  # top\n  [0, 0, 1],\n  [1, 1, 1],\n]", GLIDER),
        ("int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};", GLIDER),
        ("[0 1 0; 0 0 1; 1 1 1]", GLIDER),
        ("[['.', 'X', '.'], [' ', ' ', 'X'], ['X', 'X', 'X']]", GLIDER),
        ("{\"size\": [3, 3], \"grid\": [[false, true, false], [false, false, true], [true, true, true]]}", GLIDER),
        ("{\n \"name\": \"a [b\",\n \"rows\": [\".O.\", \"..O\", \"OOO\"]\n}", GLIDER),
        ("{\"cells\": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}", GLIDER),
        ("[{\"y\": 0, \"x\": 1}, {\"x\": 2, \"y\": 1, \"alive\": true}, {\"x\": 9, \"y\": 9, \"alive\": false}]", Cells("bo$2bo!")),
        ("[{\"x\": 0, \"y\": 0, \"id\": 1}, {\"x\": 1, \"y\": 0, \"dead\": true}]", Warned("2o!", "the key 'dead'")),
        ("{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}", GLIDER),
        ("(0, 0)\n(1, 0)\n(0, 1)", Cells("2o$o!")),
        ("[[0, 0], [1, 0], [0, 1]]", Warned("$o$bo!", "give --from points")),
        ("{\"birth\": [3, 6], \"grid\": [[1, 1, 1]]}", Warned("3o!", "its rule")),
        ("{\"rule\": \"Conway+++\", \"grid\": [[1, 1, 1]]}", Refused("rule 'Conway+++'")),
        ("[[0, 1, 0],\n [0, 2, 1]]", Refused("line 2: cannot read '2'")),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", Refused("line 1: cannot read '...'")),
        ("{\"before\": [[1, 1, 1]],\n \"after\": [[0, 1, 0]]}", Refused("line 2: this is a second board")),
        ("[[0, 1, 0],\n [0, 0", Refused("line 2: this bracket is never closed")),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", Refused("expected a list of rows")),
    ]),
    ("points under a header", &[
        ("x,state\n3,1\n4,1", Refused("line 1: this table of points has no column 'y'")), ("x\n0\n1\n0", Refused("no column 'y'")),
        ("x,y\n1,2\n#N/A,#N/A\n5,6", Refused("line 3: cannot read '#N/A #N/A'")),
        ("x,y\n0,0\n1,0\n0,1", Cells("2o$o!")),
        ("# row col\n0 0\n0 1\n0 2", Cells("3o!")), ("# x y\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        ("# row col\n# A blinker\n0 0\n0 1\n0 2", Cells("3o!")), ("# row col alive\n0 0 True\n0 1 True", Cells("2o!")),
        ("# x y\n0 0\n#R 9/3\n0 2", Refused("line 3")), ("x,y\n#R script wrote this\n0,0", Warned("o!", "no known rule")),
        ("# row col\n#Lifespan 2\n0 0\n0 1\n0 2", Cells("3o!")),
        ("row col\n0 1\n1 2\n2 0\n2 1\n2 2", GLIDER),
        (",\"X\",\"Y\",alive\n0,1.0,0.0,True\n1,5,5,False\n", Cells("bo!")),
        ("x,y,generation\n0,0,0\n0,0,1", Warned("o!", "the column 'generation' was passed over")),
        ("x;y\n1E+00;0.0", Cells("bo!")),
        ("x,y\n0,0\n1", Refused("line 3: cannot read '1'")),
    ]),
    // These need a rule of many states, and are tried in
    // `rows_of_states_are_read_under_a_rule_that_has_them`.
    ("rows of states", &[]),
    ("picture under its size", &[
        ("3 3\n.O.\n..O\nOOO", GLIDER),
        ("3\n010\n001\n111", GLIDER),
        ("3\n101\n010\n111", Cells("obo$bo$3o!")),
        ("Generation 1:\n3x3\n # \n  #\n###", GLIDER),
        ("3,3,\n0,1,0\n0,0,1\n1,1,1", GLIDER),
        ("3\n3\n50\n0 1 0\n0 0 1\n1 1 1", GLIDER),
        ("10 1\n0 0 0 1 1 1 0 0 0 0", Cells("3b3o!")),
        ("1\n11\n---XXX-----", Cells("3b3o!")),
        ("10\n0001110000", Cells("3b3o!")),
        ("10 10\n0 1 0\n0 0 1\n1 1 1", Warned("bo$2bo$3o!", "line 1 was read as the picture's size, though that is 3 by 3")),
    ]),
    ("points", &[
        ("# x and y\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        ("1,0\n2,1\n0,2\n1,2\n2,2", GLIDER),
        ("10 10\n11 10\n10 11\n11 11", Cells("10$10b2o$10b2o!")),
        ("5\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        ("8 8\n5\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        ("1,O\n2,1\n3,2", Refused("line 1: cannot read '1,O'")),
        ("14,l2\n2,1\n3,2", Refused("line 1: cannot read '14,l2'")),
        ("l4 12\n2 1\n3 2", Refused("line 1: cannot read 'l4 12'")),
        ("1.5,2\n2,1\n3,2", Refused("line 1: cannot read '1.5,2'")),
        ("NaN,NaN\n2,1\n3,2", Refused("line 1: cannot read 'NaN,NaN'")),
        ("n/a,14\n2,1\n3,2", Refused("line 1: cannot read 'n/a,14'")),
        ("Glider 2\n1,0\n2,1\n0,2\n1,2\n2,2", GLIDER),
        ("1 glider\n1,0\n2,1\n0,2\n1,2\n2,2", GLIDER),
        ("1,2\n2\n3,4\n5,6", Refused("line 2: cannot read '2'")),
        ("1,2\n2,3\n3\n5,6", Refused("line 3: cannot read '3'")),
        ("9,9\n4\n0,0\n2,0", Warned("obo!", "with the numbers above it")),
        ("1,2\n#DIV/0!,3\n5,6", Refused("line 2: cannot read '#DIV/0!,3'")),
        ("3 3\n2 2\n1 1\n0 0", Cells("o$bo$2bo$3bo!")),
        ("20 20\n1 0\n2 1\n0 2\n1 2\n2 2", Warned("bo$2bo$3o!", "line 1 was read as the board's size")),
    ]),
    ("picture", &[
        ("Glider\n------\n\n```\n.O\n..O\nOOO\n```", GLIDER),
        ("# ...\n.O\n..O\nOOO", GLIDER),
        ("! one row and one column\nOOO", Cells("3o!")),
        ("!Name: glider\n\n!\n.O\n..O\nOOO\n", GLIDER),
        ("  .*.\n  ..*\n  ***", GLIDER),
        (".#.\n..#\n###", GLIDER),
        (".@.\n..@\n@@@", GLIDER),
        ("░█░\n░░█\n███", GLIDER),
        (".O\r\r\n..O\r\r\nOOO\r\r\n", GLIDER),
        ("\n\nGlider\n\n- X -\n- - X\nX X X\n\nDrawn by hand\n", GLIDER),
        ("-x\n--x\nxxx", GLIDER),
        ("– X –\n\n— — X\n\nX X X", GLIDER),
        ("-\tX\t-\n-\t-\tX\nX\tX\tX", GLIDER),
        ("\tX\t\n\t\tX\nX\tX\tX", GLIDER),
        ("sep=;\nMy glider;;\n;X;\n;;X\n\"X\";\"X\";\"X\"", GLIDER),
        ("0,1,0,\n0,0,1,\n1.0,1.0,1.0,", GLIDER),
        ("0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0", GLIDER),
        ("Generation 0,,\n,,\n0E+00,1E+00,0\n0,0,1\n1,1,1\n,,\n", GLIDER),
        ("Box\n,X,\n,,X\nX,X,X", GLIDER),
        ("|   | X |   |\n|---|---|---|\n|   |   | X |\n| X | X | X |", GLIDER),
        ("0,1,0\n\n0,0,1\n1,1,1", Warned("bo$2bo$3o!", "blank line inside the grid was passed over")),
        ("0,1,0\n0,0,1\n,,\n1,1,1", Warned("bo$2bo$3o!", "blank line inside the grid was passed over")),
        ("010\n001\n111", GLIDER),
        ("11\n11", Cells("2o$2o!")),
        ("1,1,1\n0", Cells("3o!")),
        ("1\n11\n111", Cells("o$2o$3o!")),
        ("0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0", GLIDER),
        ("0.000e+00 1.000e+00\n1.000e+00 1.000e+00", Cells("bo$2o!")),
        ("false true false\nFALSE FALSE TRUE\nTrue True True", GLIDER),
        (" X\n  X\nXXX", GLIDER),
        ("   #\n    #\n  ###", GLIDER),
        ("XXX\n\nX X", Cells("3o2$obo!")),
        ("#--\n#--\n#-#", Cells("o$o$obo!")),
        ("X X\nX X", Cells("2o$2o!")),
        ("██  ██\n██  ██", Cells("2o2b2o$2o2b2o!")),
        ("  X\n    X\nX X X", Warned("bo$2bo$3o!", "two columns apart")),
        ("  ██\n    ██\n██████", Warned("bo$2bo$3o!", "each '██' was read as one cell")),
        (".0.\n..0\n000", Warned("bo$2bo$3o!", "'0' was read as a live cell")),
        ("OXOO\nOOXO\nXXXO", Warned("bo$2bo$3o!", "'X' was read as alive and 'O' as dead")),
        ("⬜⬛⬜⬜\n⬜⬜⬛⬜\n⬛⬛⬛⬜", Warned("bo$2bo$3o!", "'⬛' was read as alive")),
        (".#.\n.*.", Warned("bo$bo!", "both '#' and '*'")),
        ("0 0\n1 0\n0 1", Warned("$o$bo!", "give --from points")),
        ("X X\nX X\n\nX X", Warned("2o$2o2$2o!", "blank line")),
        ("X X Z\nX X X", Refused("line 1: unexpected 'Z'")),
        ("X X\nthen later\nX X", Refused("line 2: ")),
        ("- X -\nX     X", Refused("line 2: uneven spaces")),
        ("-X-\n—X\nXXX", Refused("line 2: '—' may stand")),
        ("1,0,0\n0,2,0", Refused("line 2: cannot read '2'")),
        ("#N/A,1,0\n0,0,1", Refused("line 1: cannot read '#N/A'")),
        ("n/a,1,0\n0,0,1", Refused("line 1: cannot read 'n/a'")),
        ("0.0 0.5 1.0\n0.0 1.0 1.0", Refused("line 1: ")),
        ("X X oops\nX X X", Refused("line 1: ")),
        (".O.\n..0\nOOO", Refused("line 2: unexpected '0'")),
        ("XXZ\nXXX", Refused("line 1: unexpected 'Z'")),
    ]),
    ("none", &[
        ("Dear reader,\nno pattern.", Refused("line 1: 'Dear reader,' is not the start")),
        ("", Refused("no pattern")),
        ("a #=b[c", Refused("line 1: ")),
        ("\u{1}\0\0\0x", Refused("binary")),
    ]),
];

/// What is wrong with reading `text`, if anything is.
fn fault(text: &str, syntax: Option<Syntax>, outcome: &Expected) -> Option<String> {
    let reading = read_unplaced(text.as_bytes(), &ReadOptions { syntax, ..ReadOptions::default() });
    let is_right = match (outcome, &reading) {
        (Refused(words), Err(error)) => error.to_string().contains(words),
        (Cells(cells) | Warned(cells, _), Ok(reading)) => {
            let is_warned_rightly = match (outcome, &reading.warnings[..]) {
                (Warned(_, words), [warning]) => warning.contains(words),
                (_, warnings) => matches!(outcome, Cells(_)) && warnings.is_empty(),
            };
            is_warned_rightly && reading.pattern.cells.live() == pattern(cells).cells.live()
        }
        _ => false,
    };
    let seen = reading.map(|reading| (point_set(reading.pattern.cells.live()), reading.warnings));
    (!is_right).then(|| format!("{text:?} gave {seen:?}"))
}

#[test]
fn each_example_is_of_its_form_and_reads_as_it_should() {
    let mut faults = Vec::new();
    for (name, examples) in EXAMPLES {
        for (text, outcome) in *examples {
            let mut draft = Draft::new(None, Default::default(), crate::Options::new().budget());
            let form = locate::locate(text, &mut draft).map_or("none", |it| it.0.name);
            faults.extend((form != *name).then(|| format!("{text:?} is taken for {form}")));
            faults.extend(fault(text, None, outcome));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_form_has_examples() {
    let names: Vec<&str> = FORMS.iter().map(|form| form.name).chain(["none"]).collect();
    assert_eq!(EXAMPLES.iter().map(|(name, _)| *name).collect::<Vec<_>>(), names);
}

#[test]
fn naming_the_syntax_settles_each_doubt() {
    for (text, syntax, outcome) in [
        ("0 0\n1 0\n0 1", Syntax::Points, Cells("2o$o!")),
        ("0 0\n1 0\n0 1", Syntax::Rows, Cells("$o$bo!")),
        ("[[0, 0], [1, 0], [0, 1]]", Syntax::Points, Cells("2o$o!")),
        ("[(0, 0), (1, 0), (0, 1)]", Syntax::Rows, Cells("$o$bo!")),
        ("5 5\n0 0\n1 0\n2 0", Syntax::Points, Cells("3o5$5bo!")),
        ("10\n0001110000", Syntax::Rows, Cells("o$3b3o!")),
        ("  X\nX X", Syntax::Rows, Cells("2bo$obo!")),
        ("  ██\n████", Syntax::Rows, Cells("2b2o$4o!")),
        ("ooo", Syntax::Rle, Cells("3o!")),
        ("3o!", Syntax::Points, Refused("line 1: ")),
    ] {
        assert_eq!(fault(text, Some(syntax), &outcome), None);
    }
}

#[test]
fn a_commented_header_holds_over_any_number_of_comments() {
    let text = format!("# row col\n{}0 0\n0 1\n0 2", "# More\n\n".repeat(500));
    assert_eq!(fault(&text, None, &Cells("3o!")), None);
}

#[test]
fn a_rule_is_found_however_it_is_put() {
    for text in [
        "x = 3, y = 1, rule: B36/S23\n3o!",
        "x = 3, y = 1, rule B36/S23\n3o!",
        "x = 3, y = 1, B36/S23\n3o!",
        r#"{"pattern": {"rule": "B36\/S23", "cells": [[5, 1], [6, 1], [7, 1]]}}"#,
    ] {
        assert_eq!(pattern(text).rule.to_string(), "B36/S23", "{text}");
    }
    let named = pattern(r#"{"name": "Caf\u00e9 \u001b", "cells": [[5, 1]]}"#);
    assert!(named.name().is_some_and(|it| it.starts_with("Café") && !it.contains('\u{1b}')));
}

#[test]
fn rows_of_states_are_read_under_a_rule_that_has_them() {
    let options =
        ReadOptions { default_rule: "WireWorld".parse().unwrap(), ..ReadOptions::default() };
    let expected = pattern("x = 3, y = 2, rule = WireWorld\nBAC$2.C!");
    for text in [
        "213\n..3",
        "2 1 3\n0 0 3",
        "2,1,3\n,,3",
        "BAC$2.C!",
        "[[2,1,3],[0,0,3]]",
        "x,y,state\n0,0,2\n1,0,1\n2,0,3\n2,1,3",
    ] {
        assert_eq!(read_unplaced(text.as_bytes(), &options).unwrap().pattern, expected, "{text}");
    }
}

#[test]
fn prose_after_a_table_is_prose_but_a_slip_in_it_is_reported() {
    let post = |ending: &str| {
        format!(
            "x = 1, y = 1, rule = T\nA!\n@RULE T\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n{ending}"
        )
    };
    let with_prose = pattern(&post("\n2 people have tried it."));
    assert_eq!(
        (with_prose.advanced(1).unwrap().population(), with_prose.comments().last()),
        (2.into(), Some("2 people have tried it."))
    );
    for slip in ["q,0,1,1", "and also\n0,0,1,1"] {
        assert!(
            post(slip).parse::<crate::Pattern>().unwrap_err().to_string().contains("at line 9"),
            "{slip}"
        );
    }
}

//! Any bytes are read or refused, and what is read can be written and read back.

#![no_main]

use lifelab::format::{self, Format};

/// The first byte picks an opening, so that every parser gets its share of the inputs.
const OPENINGS: [&str; 35] = [
    "",
    "x = 1, y = 1\n",
    "#CXRLE ",
    "!\n.",
    "#Life 1.05\n",
    "#Life 1.06\n",
    "[M2]\n",
    "xs1_",
    "[[0, 1], ",
    "{\"a\": [",
    "P1 3 ",
    "x,y\n",
    "# x y\n",
    "3 3\n",
    "#R\n0 0\n",
    " X\nX",
    "0,1,",
    "x = 1, y = 1, rule = /2/256\n",
    "x = 1, y = 1, rule = LifeSuper\n",
    "[M2]\n#R WireWorld\n1 ",
    "#MCell\n#",
    "x = 1, y = 1, rule = T\nA!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:",
    "x = 1, y = 1, rule = T\nA!\n@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=",
    "PK\x03\x04",
    "P5 9 9 255\n",
    "P6 2 2 ",
    "GIF89a",
    "BM",
    "3.2O\n",
    "#MCell 4.20\n#GAME Rules table\n#L A\n#RULE ",
    "#MCell 4.20\n#GAME Vote for Life\n#L A\n#RULE ",
    "x = 1, y = 1, rule = JvN29\n",
    "{\"rule\": \"WireWorld\", \"a\": [[",
    "[code]@RULE T\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={",
    "x = 1, y = 1, rule = T\nA!\n@RULE T\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@ICONS\nXPM\n\"",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let bytes = [OPENINGS[usize::from(choice) % OPENINGS.len()].as_bytes(), rest].concat();
    let pattern = match format::read(&bytes[..]) {
        Ok(reading) => reading.pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    // The population will not do as a measure of size, since it leaves out History's marks.
    if pattern.states().nth(10_000).is_some() {
        return;
    }
    for format in [Format::Rle, Format::Macrocell, Format::Life105] {
        // Life 1.05 has no room for a rule file, and keeps only the live cells.
        if format == Format::Life105 && (pattern.rule().states() > 2 || bytes.contains(&b'@')) {
            continue;
        }
        let mut text = Vec::new();
        format::write(&pattern, format, &mut text).unwrap();
        let copy = format::read(&text[..]).unwrap().pattern;
        assert_eq!((copy.rule(), copy.population()), (pattern.rule(), pattern.population()));
        assert!(pattern.states().all(|(cell, state)| copy.state(cell) == state));
    }
});

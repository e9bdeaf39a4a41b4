//! Any bytes are read or refused, and what is read can be written and read back.

#![no_main]

use lifelab::format::{self, Format};

/// The first byte picks an opening, so that every parser gets its share of the inputs.
const OPENINGS: [&str; 16] = [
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
    "3 3\n",
    "#R\n0 0\n",
    " X\nX",
    "0,1,",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let bytes = [OPENINGS[usize::from(choice) % OPENINGS.len()].as_bytes(), rest].concat();
    let pattern = match format::read(&bytes[..]) {
        Ok(reading) => reading.pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    if pattern.population().to_f64() > 1e4 {
        return;
    }
    for format in [Format::Rle, Format::Macrocell, Format::Life105] {
        let mut text = Vec::new();
        format::write(&pattern, format, &mut text).unwrap();
        let copy = format::read(&text[..]).unwrap().pattern;
        assert_eq!((copy.rule(), copy.population()), (pattern.rule(), pattern.population()));
        assert!(pattern.cells().all(|cell| copy.is_alive(cell)));
    }
});

//! An `@ICONS` section: strips of square icons in the XPM format, or the name of a common shape.
//!
//! Icons are only for show, so a strip that cannot be read is passed over.

use rustc_hash::FxHashMap;

use super::Line;
use crate::rule::custom::{IconPixel, IconSet, Icons};

const MAX_SIDE: usize = 63;
/// In icons that are all grey, lighter pixels take the state's colour and darker ones are clear.
const LEAST_LIT_GREY: u8 = 0x60;

pub(super) fn read(lines: &[Line], states: usize) -> Option<Icons> {
    let mut icons = Icons::default();
    for strip in lines.split(|(_, line)| *line == "XPM").skip(1).take(8) {
        let strings = Vec::from_iter(
            strip.iter().filter_map(|(_, line)| line.strip_prefix('"')?.split('"').next()),
        );
        let set = read_strip(&strings, states, &mut icons.colours);
        icons.sets.extend(set);
    }
    let named = || lines.iter().find_map(|(_, line)| Icons::named(line, states));
    if icons.sets.is_empty() { named() } else { Some(icons) }
}

/// The strings are a header, one for each colour, and then one for each row of pixels.
fn read_strip(strings: &[&str], states: usize, known: &mut Vec<[u8; 3]>) -> Option<IconSet> {
    let (header, rest) = strings.split_first()?;
    let numbers: Vec<usize> =
        header.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side @ 1..=MAX_SIDE, height, count, key_length @ 1..=2] = numbers[..] else { return None };
    let (definitions, rows) = rest.split_at_checked(count)?;
    let colours =
        definitions.iter().map(|line| Some((line.as_bytes().get(..key_length)?, colour_in(line)?)));
    let colours = colours.collect::<Option<Vec<_>>>()?;
    let is_grey = colours.iter().all(|(_, [red, green, blue])| red == green && green == blue);
    let mut pixel_of = |colour: [u8; 3]| match colour {
        [grey, ..] if is_grey && grey >= LEAST_LIT_GREY => IconPixel::Own,
        _ if is_grey || colour == [0; 3] => IconPixel::Clear,
        _ => {
            let index = known.iter().position(|&it| it == colour).unwrap_or(known.len());
            known.extend((index == known.len() && index < 256).then_some(colour));
            index.try_into().map_or(IconPixel::Own, IconPixel::Colour)
        }
    };
    let pixels: FxHashMap<&[u8], IconPixel> =
        colours.into_iter().map(|(key, colour)| (key, pixel_of(colour))).collect();
    let icon = |rows: &[&str]| {
        let keys = rows.iter().flat_map(|row| row.as_bytes().chunks(key_length));
        keys.map(|key| pixels.get(key).copied())
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() == side * side)
    };
    let mut icons =
        rows.get(..height)?.chunks(side).take(states - 1).map(icon).collect::<Option<Vec<_>>>()?;
    // The last icon serves for any states that are left.
    icons.resize(states - 1, icons.last()?.clone());
    Some(IconSet { side, icons })
}

/// The colour of a line such as `A c #FF8000`, which may have two digits for each channel or four.
fn colour_in(line: &str) -> Option<[u8; 3]> {
    let digits = line.rsplit_once('#')?.1.trim();
    let channel = |index: usize| {
        u8::from_str_radix(digits.get(index * (digits.len() / 3)..)?.get(..2)?, 16).ok()
    };
    Some([channel(0)?, channel(1)?, channel(2)?])
}

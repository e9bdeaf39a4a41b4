//! The nearest colour to any other, for terminals that have only 16 or 256.

use crate::render::{Colours, Rgb};

/// The standard colour that has the same strong channels, and that shows on this background.
pub(super) fn nearest_of_16(Rgb(rgb): Rgb, colours: &Colours) -> u8 {
    let [red, green, blue] = rgb.map(u16::from);
    let most = red.max(green).max(blue);
    let is_strong = |channel: u16| u8::from(channel * 100 > most * 55);
    match (
        is_strong(red) | is_strong(green) << 1 | is_strong(blue) << 2,
        colours.background.is_light(),
    ) {
        (7, true) => 0,
        (hue, false) if most > 200 || hue == 4 => hue + 8,
        (hue, _) => hue,
    }
}

/// The nearest colour of the six-level cube or of the grey ramp.
pub(super) fn nearest_of_256(Rgb(rgb): Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let cube = rgb.map(|value| {
        (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value)).unwrap_or(0)
    });
    let grey = ((rgb.iter().map(|&value| u32::from(value)).sum::<u32>() / 3).saturating_sub(3) / 10)
        .min(23) as u8;
    let error = |other: [u8; 3]| Rgb(rgb).distance_squared(Rgb(other));
    if error(cube.map(|step| LEVELS[usize::from(step)])) <= error([8 + 10 * grey; 3]) {
        16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    } else {
        232 + grey
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_find_their_nearest_index() {
        assert_eq!(
            [0xff0000, 0x5f87af, 0x303030].map(|code| nearest_of_256(Rgb::hex(code))),
            [196, 67, 236]
        );
    }
}

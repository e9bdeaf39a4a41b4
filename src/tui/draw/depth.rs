//! How many colours the terminal has, and the nearest of them to any colour.

use crate::picture::{Colours, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Mono,
    Ansi16,
    Indexed256,
    TrueColour,
}

impl Depth {
    pub fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default();
        let term = value("TERM");
        // xterm has had full colour since version 331, but removes COLORTERM.
        let xterm_version =
            value("XTERM_VERSION").trim_matches(|c: char| !c.is_ascii_digit()).parse();
        let is_recent_xterm =
            term.starts_with("xterm") && xterm_version.is_ok_and(|version: u32| version >= 331);
        if !value("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt1") {
            Self::Mono
        } else if matches!(value("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("direct")
            || is_recent_xterm
            || cfg!(windows)
        {
            Self::TrueColour
        } else if ["256", "kitty", "alacritty", "ghostty", "foot", "wezterm"]
            .iter()
            .any(|sign| term.contains(sign))
        {
            Self::Indexed256
        } else {
            Self::Ansi16
        }
    }
}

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
    let error = |other: [u8; 3]| {
        rgb.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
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
    fn the_environment_decides_the_depth() {
        for (variables, depth) in [
            ("NO_COLOR=1 COLORTERM=truecolor", Depth::Mono),
            ("NO_COLOR= COLORTERM=truecolor", Depth::TrueColour),
            ("TERM=tmux-256color", Depth::Indexed256),
            ("TERM=xterm-256color XTERM_VERSION=XTerm(379)", Depth::TrueColour),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Depth::TrueColour),
            ("TERM=xterm", Depth::Ansi16),
            ("TERM=linux", Depth::Ansi16),
        ] {
            let variable = |name: &str| {
                variables
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                    .map(String::from)
            };
            assert_eq!(Depth::from_environment(variable), depth, "{variables}");
        }
    }

    #[test]
    fn colours_find_their_nearest_index() {
        assert_eq!(
            [0xff0000, 0x5f87af, 0x303030].map(|code| nearest_of_256(Rgb::hex(code))),
            [196, 67, 236]
        );
    }
}

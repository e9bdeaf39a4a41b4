//! The ways in which a terminal can show a picture.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::text::excerpt;

/// Stands, among a screen's characters, for one through which an image shows. It is never sent.
pub(crate) const UNDER_IMAGE: char = '\u{fdd0}';

/// From the finest to the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Graphics {
    Kitty,
    Sixel,
    Iterm,
    Octants,
    Sextants,
    Braille,
    Blocks,
    Ascii,
}

impl Graphics {
    /// The names are a promise.
    const NAMED: [(&str, Self); 8] = [
        ("kitty", Self::Kitty),
        ("sixel", Self::Sixel),
        ("iterm", Self::Iterm),
        ("octants", Self::Octants),
        ("sextants", Self::Sextants),
        ("braille", Self::Braille),
        ("blocks", Self::Blocks),
        ("ascii", Self::Ascii),
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::NAMED.into_iter().map(|(_, graphics)| graphics)
    }

    pub fn has_pixels(self) -> bool {
        matches!(self, Self::Kitty | Self::Sixel | Self::Iterm)
    }

    /// Reads a mode's name, or `auto` for none.
    pub fn parse_choice(text: &str) -> Result<Option<Self>, String> {
        if text.eq_ignore_ascii_case("auto") { Ok(None) } else { text.parse().map(Some) }
    }
}

impl FromStr for Graphics {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|&(_, graphics)| graphics).ok_or_else(|| {
            let names = Self::NAMED.map(|(name, _)| name).join(", ");
            format!("'{}' is no graphics mode; those are auto, {names}", excerpt(text))
        })
    }
}

impl fmt::Display for Graphics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMED.iter().find(|(_, it)| it == self).map_or("", |(name, _)| name))
    }
}

/// What a picture is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    pub graphics: Graphics,
    /// The width and height of a character, in the screen's own pixels.
    pub character: (u16, u16),
}

impl Surface {
    /// For a terminal that will not tell the size of its characters.
    pub const USUAL_CHARACTER: (u16, u16) = (10, 20);
    /// An image file. Its columns and rows are pixels.
    pub const FILE: Self = Self { graphics: Graphics::Kitty, character: (1, 1) };

    pub const fn text(graphics: Graphics) -> Self {
        Self { graphics, character: Self::USUAL_CHARACTER }
    }

    pub fn has_pixels(self) -> bool {
        self.graphics.has_pixels()
    }
}

/// The pixels, along one axis, of `count` characters from the `first`, which each have `size`.
pub(crate) fn pixel_span(first: u16, count: u16, size: u16) -> Range<usize> {
    usize::from(first) * usize::from(size)..usize::from(first + count) * usize::from(size)
}

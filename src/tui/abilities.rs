//! What a terminal can do, as far as the interface has to know.

use crate::render::Graphics;

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Mono,
    Ansi16,
    Indexed256,
    TrueColour,
}

/// What the terminal is known to be able to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    /// The image protocols that it speaks, for a person to choose among.
    pub protocols: Vec<Graphics>,
    /// The protocol that is safe to use without being asked, if there is one.
    pub best_protocol: Option<Graphics>,
    /// The finest glyphs that it surely draws.
    pub glyphs: Graphics,
    pub depth: Depth,
    /// The width and height of a character, in pixels.
    pub character: Option<(u16, u16)>,
    /// Set if it can report the mouse in pixels. The value is added to each coordinate, since
    /// terminals differ on whether the first pixel is 0 or 1.
    pub pixel_mouse: Option<u16>,
}

#[cfg(test)]
impl Default for Abilities {
    fn default() -> Self {
        Self {
            protocols: Vec::new(),
            best_protocol: None,
            glyphs: Graphics::Braille,
            depth: Depth::TrueColour,
            character: None,
            pixel_mouse: None,
        }
    }
}

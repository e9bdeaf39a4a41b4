//! The questions that are put to the terminal, and its replies.
//!
//! Replies come in among the keys, so a slow or silent terminal holds nothing up.

use crate::render::Rgb;

/// Asks for the background colour. It ends with BEL, since urxvt answers the other ending wrongly.
pub(super) const ASK_BACKGROUND: &[u8] = b"\x1b]11;?\x07";
/// Offers an image of one pixel, which is only to be checked and not shown.
pub(super) const ASK_KITTY: &[u8] = b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub(super) const ASK_CHARACTER_SIZE: &[u8] = b"\x1b[16t";
/// Asks how many colours a sixel image may have, and how large it may be.
pub(super) const ASK_SIXEL_LIMITS: &[u8] = b"\x1b[?1;1;0S\x1b[?2;1;0S";
pub(super) const ASK_PIXEL_MOUSE: &[u8] = b"\x1b[?1016$p";
/// Asks for its name and version, and for the numbers by which an older VTE can be known.
pub(super) const ASK_NAME: &[u8] = b"\x1b[>0q\x1b[>c";
pub(super) const ASK_FEATURES: &[u8] = b"\x1b[c";
/// Writes an invisible block, asks where the caret went, and clears the screen. It uses the second
/// row, since a reply about the first is also what Shift-F3 sends.
pub(super) const ASK_BLOCK_WIDTH: &[u8] = "\x1b[2;1H\x1b[8m█\x1b[6n\x1b[0m\x1b[2J".as_bytes();
/// Asks whether the terminal is well. Its answer shows that it has dealt with all that came before.
pub(super) const ASK_STATUS: &[u8] = b"\x1b[5n";

pub(super) const STATUS_OK: &[u8] = b"\x1b[0n";

#[derive(Clone, Debug, PartialEq)]

pub(crate) enum TerminalReply {
    Status,
    Background(Rgb),
    SpeaksKitty,
    Features {
        has_sixel: bool,
        is_plain_vt100: bool,
    },
    /// Widths and heights in pixels.
    CharacterSize(u16, u16),
    LargestSixel(u16, u16),
    SixelColours(u16),
    HasPixelMouse,
    /// The version of the library behind GNOME Terminal and its relatives: 7600 for 0.76.
    VteVersion(u16),
    /// Such as `kitty(0.41.1)`.
    Name(String),
    /// How many columns a block character took.
    BlockWidth(u16),
}

impl TerminalReply {
    /// Reads one whole escape sequence, if it is a reply that was asked for.
    pub(super) fn parse(sequence: &[u8]) -> Option<Self> {
        let text = str::from_utf8(sequence).ok()?.strip_prefix('\x1b')?;
        let text = text.trim_end_matches(['\x07', '\x1b', '\\']);
        if let Some(colour) = text.strip_prefix("]11;") {
            return Self::background(colour);
        }
        if let Some(name) = text.strip_prefix("P>|") {
            return Some(Self::Name(name.to_owned()));
        }
        if text == "_Gi=31;OK" {
            return Some(Self::SpeaksKitty);
        }
        let text = text.strip_prefix('[')?;
        let (prefix, text) = text.split_at(text.find(|c: char| !matches!(c, '?' | '>'))?);
        let (numbers, command) =
            text.split_at(text.find(|c: char| c != ';' && !c.is_ascii_digit())?);
        let number =
            |digits: &str| digits.parse::<u32>().ok().map(|it| it.try_into().unwrap_or(u16::MAX));
        let numbers: Vec<u16> = numbers.split(';').filter_map(number).collect();
        Some(match (prefix, &numbers[..], command) {
            ("", [0], "n") => Self::Status,
            ("", &[6, height @ (1..), width @ (1..)], "t") => Self::CharacterSize(width, height),
            ("", &[2, column @ (1..)], "R") => Self::BlockWidth(column - 1),
            ("?", [_, features @ ..], "c") => Self::Features {
                has_sixel: features.contains(&4),
                is_plain_vt100: numbers == [1, 0],
            },
            (">", &[61 | 65, version @ (5400..), 1], "c") => Self::VteVersion(version),
            ("?", &[1, 0, count @ (1..)], "S") => Self::SixelColours(count),
            ("?", &[2, 0, width @ (1..), height @ (1..)], "S") => Self::LargestSixel(width, height),
            ("?", [1016, 1..=3], "$y") => Self::HasPixelMouse,
            _ => return None,
        })
    }

    fn background(colour: &str) -> Option<Self> {
        // A channel has one to four hexadecimal digits, of which the first two matter.
        let mut channels = colour.split_once(':')?.1.split('/');
        let mut channel = || u8::from_str_radix(channels.next()?.repeat(2).get(..2)?, 16).ok();
        Some(Self::Background(Rgb([channel()?, channel()?, channel()?])))
    }
}

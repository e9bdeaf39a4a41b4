//! The questions that are put to the terminal, and its replies.
//!
//! Replies come in among the keys and are never waited for, so a slow or silent terminal delays
//! nothing.

use crate::picture::Rgb;

/// Asks for the background colour. It ends with BEL, since urxvt answers the other ending wrongly.
pub(super) const ASK_BACKGROUND: &[u8] = b"\x1b]11;?\x07";
/// Asks whether the terminal is well. Its answer shows that it has dealt with all that came before.
pub(super) const ASK_STATUS: &[u8] = b"\x1b[5n";
#[cfg(unix)]
pub(super) const STATUS_OK: &[u8] = b"\x1b[0n";

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has raw input"))]
pub(crate) enum TerminalReply {
    Status,
    Background(Rgb),
}

#[cfg(unix)]
impl TerminalReply {
    /// Reads one whole escape sequence, if it is a reply that was asked for.
    pub(super) fn parse(sequence: &[u8]) -> Option<Self> {
        if sequence == STATUS_OK {
            return Some(Self::Status);
        }
        let text = str::from_utf8(sequence).ok()?.trim_end_matches(['\x07', '\x1b', '\\']);
        let (_, colour) = text.strip_prefix("\x1b]11;")?.split_once(':')?;
        // A channel has one to four hexadecimal digits, of which the first two matter.
        let mut channels = colour.split('/');
        let mut channel = || u8::from_str_radix(channels.next()?.repeat(2).get(..2)?, 16).ok();
        Some(Self::Background(Rgb([channel()?, channel()?, channel()?])))
    }
}

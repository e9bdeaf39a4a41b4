//! Finding where an escape sequence ends, without knowing what it means.

pub(super) const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    Incomplete,
    /// The sequence is this many bytes long.
    Whole(usize),
    /// What follows the ESC begins no sequence.
    NoSequence,
}

/// `bytes` starts with ESC.
pub(super) fn frame(bytes: &[u8]) -> Framing {
    match bytes[1..] {
        [] | [b'[' | b'O' | b']' | b'P' | b'_'] | [b'[', b'['] => Framing::Incomplete,
        // The Linux console's function keys.
        [b'[', b'[', b'A'..=b'E', ..] => Framing::Whole(4),
        [b'[', b'[', ..] => Framing::NoSequence,
        // The oldest kind of mouse report, with three raw bytes.
        [b'[', b'M', _, _, _, ..] => Framing::Whole(6),
        [b'[', b'M', ..] => Framing::Incomplete,
        [b'[' | b'O', ..] => control_sequence(bytes),
        // A reply in a string always starts like this, so Esc and then `]` or `P` is still typing.
        [b']', b'0'..=b'9', ..] | [b'P', b'>' | b'!' | b'0'..=b'9', ..] | [b'_', b'G', ..] => {
            string(bytes)
        }
        _ => Framing::NoSequence,
    }
}

/// Parameters and then a final letter.
fn control_sequence(bytes: &[u8]) -> Framing {
    for (index, &byte) in bytes.iter().enumerate().skip(2) {
        match byte {
            // rxvt ends its shifted keys with `$`, which in a reply has a letter after it.
            b'$' if bytes[2..index].iter().all(u8::is_ascii_digit) => {
                return Framing::Whole(index + 1);
            }
            0x20..=0x3f => {}
            0x40..=0x7e => return Framing::Whole(index + 1),
            _ if index == 2 => return Framing::NoSequence,
            _ => return Framing::Whole(index),
        }
    }
    Framing::Incomplete
}

/// Any text, up to BEL or `ESC \`.
fn string(bytes: &[u8]) -> Framing {
    let Some(end) = memchr::memchr2(BEL, ESC, &bytes[2..]).map(|index| index + 2) else {
        return Framing::Incomplete;
    };
    match bytes[end..] {
        [BEL, ..] => Framing::Whole(end + 1),
        [ESC] => Framing::Incomplete,
        [ESC, b'\\', ..] => Framing::Whole(end + 2),
        _ => Framing::Whole(end),
    }
}

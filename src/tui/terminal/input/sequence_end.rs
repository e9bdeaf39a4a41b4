//! Finding where an escape sequence ends, without knowing what it means.

pub(super) const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SequenceEnd {
    Incomplete,
    /// The sequence is this many bytes long.
    Whole(usize),
    /// What follows the ESC begins no sequence.
    NoSequence,
}

/// `bytes` starts with ESC.
pub(super) fn find_end(bytes: &[u8]) -> SequenceEnd {
    match bytes[1..] {
        [] | [b'[' | b'O' | b']' | b'P' | b'_'] | [b'[', b'['] => SequenceEnd::Incomplete,
        // The Linux console's function keys.
        [b'[', b'[', b'A'..=b'E', ..] => SequenceEnd::Whole(4),
        [b'[', b'[', ..] => SequenceEnd::NoSequence,
        // The oldest kind of mouse report, with three raw bytes.
        [b'[', b'M', _, _, _, ..] => SequenceEnd::Whole(6),
        [b'[', b'M', ..] => SequenceEnd::Incomplete,
        [b'[' | b'O', ..] => control_sequence(bytes),
        // A reply in a string always starts like this, so Esc and then `]` or `P` is still typing.
        [b']', b'0'..=b'9', ..] | [b'P', b'>' | b'!' | b'0'..=b'9', ..] | [b'_', b'G', ..] => {
            string(bytes)
        }
        _ => SequenceEnd::NoSequence,
    }
}

/// Parameters and then a final letter.
fn control_sequence(bytes: &[u8]) -> SequenceEnd {
    for (index, &byte) in bytes.iter().enumerate().skip(2) {
        match byte {
            // rxvt ends its shifted keys with `$`, which in a reply has a letter after it.
            b'$' if bytes[2..index].iter().all(u8::is_ascii_digit) => {
                return SequenceEnd::Whole(index + 1);
            }
            0x20..=0x3f => {}
            0x40..=0x7e => return SequenceEnd::Whole(index + 1),
            _ if index == 2 => return SequenceEnd::NoSequence,
            _ => return SequenceEnd::Whole(index),
        }
    }
    SequenceEnd::Incomplete
}

/// Any text, up to BEL or `ESC \`.
fn string(bytes: &[u8]) -> SequenceEnd {
    let Some(end) = memchr::memchr2(BEL, ESC, &bytes[2..]).map(|index| index + 2) else {
        return SequenceEnd::Incomplete;
    };
    match bytes[end..] {
        [BEL, ..] => SequenceEnd::Whole(end + 1),
        [ESC] => SequenceEnd::Incomplete,
        [ESC, b'\\', ..] => SequenceEnd::Whole(end + 2),
        _ => SequenceEnd::Whole(end),
    }
}

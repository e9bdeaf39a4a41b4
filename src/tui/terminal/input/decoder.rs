//! Turns the terminal's bytes into events, wherever the reads happen to cut them.
//!
//! The hard case is a lone ESC: it is the Esc key, or the first byte of anything else. To be sure
//! takes a quarter of a second, which is too long to feel instant. So it is announced early as
//! `MaybeEscape`, and the app shows what Esc would do in a way that it can take back.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};
use memchr::memmem;

use super::sequence_end::{ESC, SequenceEnd, find_end};
use crate::tui::terminal::event::TerminalEvent;
use crate::tui::terminal::reply::{STATUS_OK, TerminalReply};

const ANNOUNCE_AFTER: Duration = Duration::from_millis(15);
/// How long to wait for more after bytes that a person could have typed, and after any others.
const TYPING_PATIENCE: Duration = Duration::from_millis(250);
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(2);
/// Esc and two more keys. Anything longer that looks like a sequence is one.
const LONGEST_TYPING: usize = 3;

const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of something that is not whole yet, and when the last of it came.
    pending: Vec<u8>,
    last_read_at: Option<Instant>,
    /// Whether the ESC that `pending` starts with has been announced.
    has_announced: bool,
    /// How much of a pending paste is known not to hold its end.
    paste_searched: usize,
    events: Vec<TerminalEvent>,
}

impl Decoder {
    pub fn feed(&mut self, mut bytes: &[u8], now: Instant) -> Vec<TerminalEvent> {
        // These come after every frame. They are taken out first, so that they neither end the
        // wait after an ESC nor part the halves of a key that something on the way has cut.
        loop {
            let status = memmem::find(bytes, STATUS_OK);
            let before = &bytes[..status.unwrap_or(bytes.len())];
            if !before.is_empty() {
                self.pending.extend(before);
                self.last_read_at = Some(now);
            }
            let Some(start) = status else { return self.decode(false) };
            self.events.push(TerminalEvent::Reply(TerminalReply::Status));
            bytes = &bytes[start + STATUS_OK.len()..];
        }
    }

    /// When [`Self::time_out`] is to be called, if no more bytes have come.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = match self.pending[..] {
            [] => return None,
            [ESC] if !self.has_announced => ANNOUNCE_AFTER,
            [ESC, ..] if self.pending.len() <= LONGEST_TYPING => TYPING_PATIENCE,
            _ => SEQUENCE_PATIENCE,
        };
        Some(self.last_read_at? + patience)
    }

    pub fn time_out(&mut self) -> Vec<TerminalEvent> {
        if self.pending == [ESC] && !self.has_announced {
            self.has_announced = true;
            return vec![TerminalEvent::MaybeEscape];
        }
        self.decode(true)
    }

    /// Takes every whole event from the pending bytes. If `is_final`, nothing more will join them.
    fn decode(&mut self, is_final: bool) -> Vec<TerminalEvent> {
        let (mut pending, mut start) = (std::mem::take(&mut self.pending), 0);
        while start < pending.len()
            && let Some(length) = self.decode_one(&pending[start..], is_final)
        {
            (start, self.has_announced, self.paste_searched) = (start + length, false, 0);
        }
        pending.drain(..start);
        self.pending = pending;
        std::mem::take(&mut self.events)
    }

    /// Decodes what `bytes` starts with, and returns its length, or `None` if that is not whole.
    fn decode_one(&mut self, bytes: &[u8], is_final: bool) -> Option<usize> {
        match bytes {
            [ESC, ESC, ..] => self.escape_then_sequence(bytes, is_final),
            _ if bytes.starts_with(PASTE_START) => self.paste(bytes, is_final),
            [ESC, ..] => match find_end(bytes) {
                SequenceEnd::Whole(length) => Some(self.sequence(&bytes[..length])),
                SequenceEnd::Incomplete if !is_final => None,
                SequenceEnd::Incomplete if bytes.len() > LONGEST_TYPING => {
                    Some(self.ignore(bytes.len()))
                }
                // Alt and a key come together. After a gap, they were Esc and then the key.
                _ if self.has_announced || bytes.len() == 1 => Some(self.escape_key()),
                _ => Some(1 + self.character(&bytes[1..], KeyModifiers::ALT, is_final)?),
            },
            _ => self.character(bytes, KeyModifiers::NONE, is_final),
        }
    }

    fn escape_key(&mut self) -> usize {
        self.events.push(TerminalEvent::Input(Event::Key(KeyCode::Esc.into())));
        1
    }

    /// Passes over a sequence that gives no event of its own.
    fn ignore(&mut self, length: usize) -> usize {
        self.retract_escape();
        length
    }

    /// If an ESC was announced as the Esc key, says that it was not.
    fn retract_escape(&mut self) {
        self.events.extend(self.has_announced.then_some(TerminalEvent::NotEscape));
    }

    fn character(&mut self, bytes: &[u8], held: KeyModifiers, is_final: bool) -> Option<usize> {
        let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
        let length = match str::from_utf8(&bytes[..length.min(bytes.len())]) {
            Ok(_) => length,
            Err(error) => return error.error_len().or(is_final.then_some(bytes.len())),
        };
        if let Some(Event::Key(mut key)) = input_event(&bytes[..length]) {
            key.modifiers |= held;
            self.events.push(TerminalEvent::Input(Event::Key(key)));
        }
        Some(length)
    }

    fn sequence(&mut self, sequence: &[u8]) -> usize {
        let reply = TerminalReply::parse(sequence).map(TerminalEvent::Reply);
        let event = reply.or_else(|| input_event(sequence).map(TerminalEvent::Input));
        if event.is_none() && self.has_announced && sequence.len() <= LONGEST_TYPING {
            return self.escape_key();
        }
        self.retract_escape();
        self.events.extend(event);
        sequence.len()
    }

    /// Some terminals send Alt and an arrow as ESC and then the arrow's own sequence.
    fn escape_then_sequence(&mut self, bytes: &[u8], is_final: bool) -> Option<usize> {
        let event = match find_end(&bytes[1..]) {
            SequenceEnd::Incomplete if !is_final => return None,
            SequenceEnd::Whole(length) => input_event(&bytes[1..=length]).zip(Some(length)),
            _ => None,
        };
        match event {
            Some((Event::Key(mut key), length)) if key.code != KeyCode::Esc => {
                key.modifiers |= KeyModifiers::ALT;
                self.events.push(TerminalEvent::Input(Event::Key(key)));
                Some(1 + length)
            }
            _ => Some(self.escape_key()),
        }
    }

    fn paste(&mut self, bytes: &[u8], is_final: bool) -> Option<usize> {
        let from = self.paste_searched.saturating_sub(PASTE_END.len()).max(PASTE_START.len());
        self.paste_searched = bytes.len();
        let end = memmem::find(&bytes[from..], PASTE_END).map(|index| from + index);
        let end = end.or(is_final.then_some(bytes.len()))?;
        let text = String::from_utf8_lossy(&bytes[PASTE_START.len()..end]).into_owned();
        self.retract_escape();
        self.events.push(TerminalEvent::Input(Event::Paste(text)));
        Some(bytes.len().min(end + PASTE_END.len()))
    }
}

/// The key or mouse event that one whole character or sequence stands for.
fn input_event(bytes: &[u8]) -> Option<Event> {
    let event = match bytes {
        [ESC, b'[', b'<', report @ .., end] => {
            terminput::Event::parse_from(&inside_the_window(report, *end)?)
        }
        // Replies that nobody asked for, some of which end as keys do.
        [ESC, b']' | b'P' | b'_', ..] | [ESC, b'[', b'?' | b'>' | b'=', ..] => return None,
        [ESC, b'[', b'0'..=b'9', .., b'M'] => return None,
        _ => terminput::Event::parse_from(bytes),
    };
    terminput_crossterm::to_crossterm(event.ok()??).ok()
}

/// A drag past the window's edge can report 0 or less, which the parser does not expect.
fn inside_the_window(report: &[u8], end: u8) -> Option<Vec<u8>> {
    let mut numbers = str::from_utf8(report).ok()?.split(';').map(str::parse::<i32>);
    let mut next = |least: i32| Some(numbers.next()?.ok()?.clamp(least, u16::MAX.into()));
    Some(format!("\x1b[<{};{};{}{}", next(0)?, next(1)?, next(1)?, char::from(end)).into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The events from these pieces, with `gap` milliseconds after each, in a short notation.
    fn decoded(pieces: &[&[u8]], gap: u64) -> Vec<String> {
        let (mut decoder, mut now, mut events) = (Decoder::default(), Instant::now(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            events.extend(decoder.feed(piece, now));
            now += Duration::from_millis(if index + 1 < pieces.len() { gap } else { 9000 });
            while decoder.deadline().is_some_and(|deadline| deadline <= now) {
                events.extend(decoder.time_out());
            }
        }
        let describe = |event| match event {
            TerminalEvent::Input(Event::Key(key)) => {
                crate::tui::state::Chord::from(key).to_string()
            }
            TerminalEvent::Input(Event::Mouse(it)) => {
                format!("{:?} {},{}", it.kind, it.column, it.row)
            }
            other => format!("{other:?}"),
        };
        events.into_iter().map(describe).collect()
    }

    const SEQUENCES: &[(&[u8], &[&str])] = &[
        (b"\x1b[C", &["→"]),
        (b"\x1bOA", &["↑"]),
        (b"\x1b\x1b[C", &["alt-→"]),
        (b"\x1b[1;5D", &["ctrl-←"]),
        (b"\x1b[3~", &["del"]),
        (b"\x1bOP", &["F1"]),
        (b"\x1b[[B", &["F2"]),
        (b"\x1b[27u", &["esc"]),
        (b"\x1b[7$", &[]),
        ("é生🙂".as_bytes(), &["é", "生", "🙂"]),
        (b"\x1b[<0;12;7M", &["Down(Left) 11,6"]),
        (b"\x1b[<32;0;-4M", &["Drag(Left) 0,0"]),
        (b"\x1b[M qC", &["Down(Left) 80,34"]),
        (b"\x1b[200~q\rC\x1b[201~", &["Input(Paste(\"q\\rC\"))"]),
        (b"\x1b]11;rgb:ffff/8000/0\x1b\\", &["Reply(Background(Rgb([255, 128, 0])))"]),
        (b"\x1b]11;rgb:00/00/00\x07", &["Reply(Background(Rgb([0, 0, 0])))"]),
        (b"\x1b[0n", &["Reply(Status)"]),
        (b"\x1b]10;rgb:00/00/00\x07", &[]),
        (b"\x1b[?2026;2$y", &[]),
        (b"\x1b[?1;0;256S", &["Reply(SixelColours(256))"]),
        (b"\x1b[?1;3;0S", &[]),
        (b"\x1b_Gi=7;ENOENT:Cannot\x1b\\", &[]),
        (b"\x1bP1+r5463\x1b\\", &[]),
    ];

    #[test]
    fn no_cut_of_any_sequence_changes_what_it_means() {
        for &(sequence, meaning) in SEQUENCES {
            let (bytes, wanted) = ([sequence, b"n"].concat(), [meaning, &["n"]].concat());
            let mut cuts: Vec<Vec<&[u8]>> = vec![bytes.chunks(1).collect(), vec![&bytes]];
            cuts.extend((1..bytes.len()).map(|cut| vec![&bytes[..cut], &bytes[cut..]]));
            for (pieces, gap) in cuts.iter().flat_map(|cut| [0, 2, 40, 200].map(|gap| (cut, gap))) {
                let mut events = decoded(pieces, gap);
                events.retain(|event| !event.ends_with("Escape"));
                assert_eq!(events, wanted, "{pieces:?} with gaps of {gap} ms");
            }
        }
    }

    #[test]
    fn esc_is_announced_early_and_then_confirmed_or_taken_back() {
        for (pieces, events) in [
            (&["\x1b"][..], "MaybeEscape esc"),
            (&["\x1b", "[C"], "MaybeEscape NotEscape →"),
            (&["\x1b", "\x1b[0n", "[C"], "MaybeEscape Reply(Status) NotEscape →"),
            (&["\x1b", "n"], "MaybeEscape esc n"),
            (&["\x1b", "["], "MaybeEscape esc ["),
            (&["\x1b", "[", "[", "n"], "MaybeEscape esc [ [ n"),
            (&["\x1b", "[", "f"], "MaybeEscape esc [ f"),
            (&["\x1b", "]", "]"], "MaybeEscape esc ] ]"),
            (&["\x1b", "P", "\r"], "MaybeEscape esc P enter"),
            (&["\x1b", "\x1b"], "MaybeEscape esc esc"),
            (&["\x1b", "\x1b[<64;1;1M"], "MaybeEscape esc ScrollUp 0,0"),
            (&["\x1bn"], "alt-n"),
            (&["\x1b["], "alt-["),
        ] {
            let pieces: Vec<&[u8]> = pieces.iter().map(|piece| piece.as_bytes()).collect();
            assert_eq!(decoded(&pieces, 100).join(" "), events);
        }
    }

    #[test]
    fn bytes_that_are_no_text_are_passed_over() {
        assert_eq!(decoded(&[b"a\xff\xe2b\x80\xf0"], 0), ["a", "b"]);
    }
}

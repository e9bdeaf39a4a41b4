//! Telling a pasted pattern from typing, where the terminal does not bracket what is pasted.
//!
//! The Windows console delivers a paste as keys, and RLE run as commands would wreck the board.
//! Keys that arrive together are therefore held for a moment. If they read as a pattern, they are a
//! paste.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::tui::terminal::event::TerminalEvent;

/// Keys this close together were not typed one by one.
const BURST_GAP: Duration = Duration::from_millis(8);
/// A burst that has not become a pattern in this time is let through.
const LONGEST_DOUBT: Duration = Duration::from_millis(150);
/// A paste is over after a gap of this long.
const PASTE_GAP: Duration = Duration::from_millis(220);

#[derive(Default)]
pub(super) struct PasteGuard {
    held: Vec<Event>,
    text: String,
    is_paste: bool,
    /// When the first and the last of the held keys came.
    arrived: Option<(Instant, Instant)>,
}

impl PasteGuard {
    /// Takes the events that came together, and returns those that need not be held.
    pub fn feed(&mut self, events: Vec<TerminalEvent>, now: Instant) -> Vec<TerminalEvent> {
        let mut passed = Vec::new();
        for event in events {
            match event {
                TerminalEvent::Input(event) if let Some(character) = character_of(&event) => {
                    self.held.push(event);
                    self.text.push(character);
                    self.arrived = Some((self.arrived.map_or(now, |(first, _)| first), now));
                }
                TerminalEvent::Reply(_) => passed.push(event),
                _ => {
                    passed.extend(self.release());
                    passed.push(event);
                }
            }
        }
        self.is_paste = self.is_paste || reads_as_a_pattern(&self.text);
        let is_one_key = self.held.len() == 1 && !self.text.starts_with(can_start_a_pattern);
        let is_overdue = self.arrived.is_some_and(|(first, _)| now >= first + LONGEST_DOUBT);
        if !self.is_paste && (is_one_key || is_overdue) {
            passed.extend(self.release());
        }
        passed
    }

    /// When [`Self::release`] is to be called, if no more keys have come.
    pub fn deadline(&self) -> Option<Instant> {
        let (_, last) = self.arrived?;
        Some(last + if self.is_paste { PASTE_GAP } else { BURST_GAP })
    }

    pub fn release(&mut self) -> Vec<TerminalEvent> {
        let Self { held, text, is_paste, .. } = std::mem::take(self);
        let events =
            if is_paste || reads_as_a_pattern(&text) { vec![Event::Paste(text)] } else { held };
        events.into_iter().map(TerminalEvent::Input).collect()
    }
}

/// The character that would have been pasted to make this event.
fn character_of(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Enter | KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        _ => None,
    }
}

fn can_start_a_pattern(character: char) -> bool {
    "x#![`bo$.*OX-".contains(character) || character.is_ascii_digit()
}

/// Whether `text` has what every pattern has somewhere, and no run of commands does.
fn reads_as_a_pattern(text: &str) -> bool {
    let lines = || text.split(['\r', '\n']).map(str::trim);
    let is_header = |line: &str| {
        let width = line.replace(' ', "").strip_prefix("x=").map(str::to_owned);
        width.is_some_and(|width| width.starts_with(|c: char| c.is_ascii_digit()))
            || ["#C ", "#N ", "#O ", "#CXRLE", "#Life", "[M2]", "!Name"]
                .iter()
                .any(|it| line.starts_with(it))
    };
    let is_made_of =
        |line: &str, marks: &str| line.len() > 1 && line.chars().all(|c| marks.contains(c));
    let is_rle = |line: &str| is_made_of(line, "0123456789bo$!") && line.contains(['$', '!']);
    let rows: String = lines().filter(|line| is_made_of(line, ".O*X- ")).collect();
    let is_picture = lines().filter(|line| is_made_of(line, ".O*X- ")).count() > 1
        && rows.contains(['O', '*', 'X']);
    is_picture || lines().any(|line| is_header(line) || is_rle(line))
}

#[cfg(test)]
mod tests {

    use super::*;

    fn key(character: char) -> TerminalEvent {
        let code = if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) };
        TerminalEvent::Input(Event::Key(code.into()))
    }

    /// What comes out when `text` arrives `size` keys at a time, two milliseconds apart.
    fn guarded(text: &str, size: usize) -> Vec<TerminalEvent> {
        let (mut guard, start) = (PasteGuard::default(), Instant::now());
        let keys: Vec<_> = text.chars().map(key).collect();
        let mut events = Vec::new();
        for (index, piece) in keys.chunks(size).enumerate() {
            let now = start + Duration::from_millis(2 * index as u64);
            assert!(guard.deadline().is_none_or(|deadline| deadline > now));
            events.extend(guard.feed(piece.to_vec(), now));
        }
        events.extend(guard.release());
        events
    }

    #[test]
    fn a_pattern_that_arrives_as_keys_is_one_paste() {
        let paste = |text: &str| [TerminalEvent::Input(Event::Paste(text.to_owned()))];
        for text in
            ["x = 3, y = 3\rbo$2bo$3o!\r", "#N Quit\r3o!", "bo$2bo$3o!", "3o!", ".O.\r..O\rOOO"]
        {
            assert_eq!(guarded(text, 1), paste(text));
            assert_eq!(guarded(text, 1000), paste(text));
        }
        let post = "Check this out:\rx=2,y=1\r2o!";
        assert_eq!(guarded(post, 5), paste(post));
    }

    #[test]
    fn commands_typed_ahead_stay_commands() {
        for text in ["g+100\rg+100\r", "Rhighlife\rC", "bbbb", "ox", "--\r--\r", "#LJ\r", "[["] {
            assert_eq!(guarded(text, 1000), text.chars().map(key).collect::<Vec<_>>());
        }
        assert_eq!(PasteGuard::default().feed(vec![key(' ')], Instant::now()), [key(' ')]);
    }
}

//! Finding out the terminal's background colour, without ever waiting for it.
//!
//! The answer to the question comes in among the keys, as `ESC ] 11;rgb:RRRR/GGGG/BBBB` and a
//! terminator. Picking it out there means that a slow or silent terminal delays nothing, and that
//! a late answer is never taken for typing.

use std::io::{self, Write};

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::view::{Colours, Rgb};

/// The colour to assume until the terminal answers.
pub(crate) fn guess_background() -> Rgb {
    let hint = std::env::var("COLORFGBG").unwrap_or_default();
    if matches!(hint.rsplit(';').next(), Some("7" | "15")) { Colours::LIGHT } else { Colours::DARK }
}

pub(super) fn ask() -> io::Result<()> {
    // The Linux console would print the question, and Windows delivers the answer differently.
    if cfg!(windows) || std::env::var("TERM").is_ok_and(|term| term == "linux" || term == "dumb") {
        return Ok(());
    }
    io::stdout().write_all(b"\x1b]11;?\x1b\\")?;
    io::stdout().flush()
}

/// The part of an answer that has arrived, while one is arriving.
#[derive(Default)]
pub(super) struct Answer(Option<String>);

impl Answer {
    /// Returns whether the event is part of the answer. The last part sets `background`.
    pub fn takes(&mut self, event: &Event, background: &mut Rgb) -> bool {
        let Event::Key(key) = event else { return false };
        match (self.0.take(), key.code, key.modifiers) {
            (None, KeyCode::Char(']'), KeyModifiers::ALT) => self.0 = Some(String::new()),
            (Some(text), KeyCode::Char('\\'), KeyModifiers::ALT)
            | (Some(text), KeyCode::Char('g'), KeyModifiers::CONTROL) => {
                *background = parse(&text).unwrap_or(*background);
            }
            (Some(text), KeyCode::Char(c), _) if continues(&text, c) => {
                self.0 = Some(format!("{text}{c}"))
            }
            _ => return false,
        }
        true
    }
}

fn continues(text: &str, next: char) -> bool {
    "11;rgb"
        .chars()
        .nth(text.len())
        .map_or(next.is_ascii_hexdigit() || ":/".contains(next), |wanted| next == wanted)
}

fn parse(text: &str) -> Option<Rgb> {
    let mut channels = text.split_once(':')?.1.split('/');
    let mut channel = || u8::from_str_radix(channels.next()?.repeat(2).get(..2)?, 16).ok();
    Some(Rgb([channel()?, channel()?, channel()?]))
}

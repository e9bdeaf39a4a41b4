//! A key with its modifiers, as written in the key table and the config file.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::text::excerpt;

/// Each key's name, and how it is shown.
const NAMED_KEYS: [(&str, &str, KeyCode); 15] = [
    ("space", "space", KeyCode::Char(' ')),
    ("enter", "enter", KeyCode::Enter),
    ("esc", "esc", KeyCode::Esc),
    ("tab", "tab", KeyCode::Tab),
    ("backspace", "backspace", KeyCode::Backspace),
    ("delete", "del", KeyCode::Delete),
    ("insert", "insert", KeyCode::Insert),
    ("left", "←", KeyCode::Left),
    ("down", "↓", KeyCode::Down),
    ("up", "↑", KeyCode::Up),
    ("right", "→", KeyCode::Right),
    ("home", "home", KeyCode::Home),
    ("end", "end", KeyCode::End),
    ("pageup", "pgup", KeyCode::PageUp),
    ("pagedown", "pgdn", KeyCode::PageDown),
];

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("ctrl", KeyModifiers::CONTROL), ("alt", KeyModifiers::ALT), ("shift", KeyModifiers::SHIFT)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chord {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl Chord {
    /// A character already says whether Shift was held, and terminals disagree on reporting it.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        match code {
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::SHIFT) => Self {
                code: KeyCode::Char(c.to_ascii_uppercase()),
                modifiers: modifiers - KeyModifiers::SHIFT,
            },
            _ => Self { code, modifiers },
        }
    }
}

impl From<KeyEvent> for Chord {
    fn from(key: KeyEvent) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = || {
            format!("'{}' is not a key such as x, X, space, ctrl-r or shift-left", excerpt(text))
        };
        let (mut rest, mut modifiers) = (text, KeyModifiers::NONE);
        while let Some((prefix, key)) =
            rest.split_once(['-', '+']).filter(|(prefix, _)| !prefix.is_empty())
        {
            modifiers |= MODIFIERS
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(prefix))
                .ok_or_else(unknown)?
                .1;
            rest = key;
        }
        let named = NAMED_KEYS
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(rest))
            .map(|&(.., code)| code);
        let function =
            rest.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok()).map(KeyCode::F);
        // Terminals cannot tell Ctrl-R from Ctrl-r.
        let fold = |c: char| {
            if modifiers.contains(KeyModifiers::CONTROL) { c.to_ascii_lowercase() } else { c }
        };
        let character =
            rest.parse().ok().filter(|c: &char| !c.is_control()).map(fold).map(KeyCode::Char);
        Ok(Self::new(named.or(function).or(character).ok_or_else(unknown)?, modifiers))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier))
        {
            write!(f, "{name}-")?;
        }
        match NAMED_KEYS.iter().find(|&&(.., code)| code == self.code) {
            Some((_, shown, _)) => f.write_str(shown),
            None => self.code.fmt(f),
        }
    }
}

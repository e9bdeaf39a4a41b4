//! What keys do in the text fields and lists of any dialog.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::text::printable;

/// Enough for any path or rule, and little enough to search with at every key.
const MAX_FIELD_LENGTH: usize = 1000;

/// How far a key moves through a list or a text, if it is that kind of key.
pub(super) fn scroll_of(key: KeyEvent, page: u16) -> Option<isize> {
    match (key.code, key.modifiers) {
        (KeyCode::Up, _) | (KeyCode::Char('p'), KeyModifiers::CONTROL) => Some(-1),
        (KeyCode::Down, _) | (KeyCode::Char('n'), KeyModifiers::CONTROL) => Some(1),
        (KeyCode::PageUp, _) => Some(-(page as isize)),
        (KeyCode::PageDown, _) => Some(page as isize),
        _ => None,
    }
}

/// Applies a key or a paste to a text field, and returns whether its text changed.
pub(super) fn type_into(field: &mut Input, event: &Event) -> bool {
    match event {
        Event::Paste(text) => {
            let room = MAX_FIELD_LENGTH.saturating_sub(field.value().len());
            for c in printable(text).trim().chars().take(room) {
                field.handle(InputRequest::InsertChar(c));
            }
            true
        }
        Event::Key(KeyEvent { code: KeyCode::Char(c), .. }) if c.is_control() => false,
        _ => field.handle_event(event).is_some_and(|change| change.value),
    }
}

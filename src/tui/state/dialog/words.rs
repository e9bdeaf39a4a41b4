//! Typing words onto the board. They float there as they are typed.

use crossterm::event::{Event, KeyCode};
use tui_input::Input;

use super::response::{Choice, Response};
use super::typing::type_into;
use crate::pattern::{LetteringError, Pattern};

#[derive(Default)]
pub(crate) struct WordsField {
    field: Input,
    error: Option<String>,
}

impl WordsField {
    pub fn field(&self) -> &Input {
        &self.field
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(super) fn handle(&mut self, event: &Event) -> Response {
        let is_done = event.as_key_event().is_some_and(|key| key.code == KeyCode::Enter);
        if !is_done && !type_into(&mut self.field, event) {
            return Response::Stay;
        }
        self.error = None;
        let words = match Pattern::from_words(&self.field.value().replace("\\n", "\n")) {
            Ok(words) => Some(Box::new(words)),
            Err(LetteringError::Blank) => None,
            Err(error) => {
                self.error = Some(error.to_string());
                return Response::Stay;
            }
        };
        if is_done { Response::Choose(Choice::Words(words)) } else { Response::TryWords(words) }
    }
}

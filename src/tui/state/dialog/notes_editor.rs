//! Editing a pattern's name, author and comments.

use crossterm::event::{Event, KeyCode};
use tui_input::Input;

use super::response::{Choice, Response};
use super::typing::{scroll_of, type_into};
use crate::pattern::Notes;
use crate::text::printable;

const PAGE: u16 = 10;

/// The name, the author and each line of comment, one of which is being typed in.
pub(crate) struct NotesEditor {
    lines: Vec<String>,
    /// The lines as they were at first.
    original: Vec<String>,
    row: usize,
    field: Input,
}

impl NotesEditor {
    /// The rows before this one are the name and the author.
    pub const FIRST_COMMENT: usize = 2;

    pub fn new(notes: &Notes) -> Self {
        let fields = [notes.name(), notes.author()].map(|it| it.unwrap_or_default().to_owned());
        let mut lines: Vec<String> = fields.into_iter().chain(notes.comments().to_vec()).collect();
        lines.resize(lines.len().max(Self::FIRST_COMMENT + 1), String::new());
        Self { field: Input::new(lines[0].clone()), original: lines.clone(), lines, row: 0 }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn row(&self) -> usize {
        self.row
    }

    /// The row that is being typed in.
    pub fn field(&self) -> &Input {
        &self.field
    }

    pub fn notes(&self) -> Notes {
        let comments = &self.lines[Self::FIRST_COMMENT..];
        let end = comments.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |it| it + 1);
        Notes::of(&self.lines[0], &self.lines[1], &comments[..end])
    }

    /// Esc keeps what was typed, since undo can take it back and nothing could bring it back.
    pub(super) fn finish(&self) -> Response {
        if self.lines == self.original {
            Response::Close
        } else {
            Response::Choose(Choice::Notes(self.notes()))
        }
    }

    pub(super) fn handle(&mut self, event: &Event) -> Response {
        let (key, column) = (event.as_key_event(), self.field.cursor());
        let (is_comment, is_last) =
            (self.row >= Self::FIRST_COMMENT, self.row + 1 == self.lines.len());
        let is_at_end = column == self.field.value().chars().count();
        match (key.map(|key| key.code), event) {
            _ if let Some(by) = key.and_then(|key| scroll_of(key, PAGE)) => {
                self.go_to(self.row.saturating_add_signed(by), column);
            }
            (Some(KeyCode::Enter), _) if is_comment => self.break_line(),
            (Some(KeyCode::Enter | KeyCode::Tab), _) => self.go_to(self.row + 1, usize::MAX),
            (Some(KeyCode::BackTab), _) => self.go_to(self.row.saturating_sub(1), usize::MAX),
            (Some(KeyCode::Backspace), _) if column == 0 && self.row > Self::FIRST_COMMENT => {
                self.join_to_next(self.row - 1);
            }
            (Some(KeyCode::Delete), _) if is_at_end && is_comment && !is_last => {
                self.join_to_next(self.row);
            }
            (_, Event::Paste(text)) if is_comment => self.paste_lines(text),
            _ => {
                type_into(&mut self.field, event);
                self.lines[self.row] = self.field.value().to_owned();
            }
        }
        Response::Stay
    }

    fn go_to(&mut self, row: usize, column: usize) {
        self.row = row.min(self.lines.len() - 1);
        self.field = Input::new(self.lines[self.row].clone()).with_cursor(column);
    }

    /// Takes what follows the caret off the line, and returns it.
    fn cut_at_caret(&mut self) -> String {
        let line = &mut self.lines[self.row];
        let caret = line.char_indices().nth(self.field.cursor()).map_or(line.len(), |it| it.0);
        line.split_off(caret)
    }

    fn break_line(&mut self) {
        let rest = self.cut_at_caret();
        self.lines.insert(self.row + 1, rest);
        self.go_to(self.row + 1, 0);
    }

    fn join_to_next(&mut self, row: usize) {
        let (next, column) = (self.lines.remove(row + 1), self.lines[row].chars().count());
        self.lines[row] += &next;
        self.go_to(row, column);
    }

    fn paste_lines(&mut self, text: &str) {
        let (rest, text) = (self.cut_at_caret(), text.replace("\r\n", "\n"));
        let mut pasted = text.split(['\r', '\n']).map(printable);
        self.lines[self.row] += &pasted.next().unwrap_or_default();
        let (below, count) = (self.row + 1, self.lines.len());
        self.lines.splice(below..below, pasted);
        let row = self.row + self.lines.len() - count;
        let column = self.lines[row].chars().count();
        self.lines[row] += &rest;
        self.go_to(row, column);
    }
}

//! Rows under a text field, each of which picks one of a few choices.

use crossterm::event::KeyCode;

pub(crate) struct Selector {
    pub label: &'static str,
    pub choices: Vec<String>,
    pub chosen: usize,
}

#[derive(Default)]
pub(crate) struct Selectors {
    rows: Vec<Selector>,
    /// `None` while the keys go to the text field.
    focus: Option<usize>,
}

impl Selectors {
    pub(super) fn add(&mut self, label: &'static str, choices: &[&str]) {
        self.rows.push(Selector {
            label,
            choices: choices.iter().map(|&it| it.to_owned()).collect(),
            chosen: 0,
        });
    }

    pub fn rows(&self) -> &[Selector] {
        &self.rows
    }

    pub fn focus(&self) -> Option<usize> {
        self.focus
    }

    /// The index of the choice in the row of this label, or 0 if there is no such row.
    pub(super) fn chosen(&self, label: &str) -> usize {
        self.rows.iter().find(|row| row.label == label).map_or(0, |row| row.chosen)
    }

    /// Returns whether the key was for the rows. Any other gives the keys back to the text field.
    pub(super) fn handle(&mut self, code: KeyCode) -> bool {
        let last = self.rows.len().checked_sub(1);
        match (code, self.focus) {
            (KeyCode::Down, focus) => {
                self.focus = last.map(|last| focus.map_or(0, |row| row + 1).min(last))
            }
            (KeyCode::Up, focus) => self.focus = focus.and_then(|row| row.checked_sub(1)),
            (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '), Some(row)) => {
                let Selector { choices, chosen, .. } = &mut self.rows[row];
                *chosen = (*chosen + if code == KeyCode::Left { choices.len() - 1 } else { 1 })
                    % choices.len();
            }
            _ => {
                self.focus = None;
                return false;
            }
        }
        true
    }
}

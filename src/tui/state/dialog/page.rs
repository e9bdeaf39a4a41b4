//! Text in a dialog that scrolls, such as the help.

use crossterm::event::{Event, MouseEventKind};
use ratatui::layout::{Margin, Rect};

use super::response::Response;
use super::typing::scroll_of;
use crate::render::Paint;
use crate::tui::state::keys::{Action, Context, Direction, Keymap};
use crate::tui::state::layout::centred;

#[derive(Clone)]
pub(crate) enum Entry {
    Blank,
    Heading(String),
    Text(String),
    /// A key and what it does, or a label and its value.
    Pair(String, String),
    /// A colour of the board, and what it means.
    Colour(Paint, &'static str),
}

/// Text in a dialog: a fixed lead, above columns that scroll together.
pub(crate) struct Page {
    pub outline: Rect,
    pub lead: Vec<String>,
    pub columns: Vec<Vec<Entry>>,
}

impl Page {
    pub(super) fn new(
        screen: Rect,
        width: u16,
        lead: Vec<String>,
        columns: Vec<Vec<Entry>>,
    ) -> Self {
        let rows = columns.iter().map(Vec::len).max().unwrap_or(0) + lead.len() + 2;
        Self { outline: centred(screen, width, rows.min(1000) as u16), lead, columns }
    }

    pub fn body(&self) -> Rect {
        let inside = self.outline.inner(Margin::new(2, 1));
        Rect { y: inside.y + self.lead.len() as u16, ..inside }.intersection(inside)
    }

    pub fn last_scroll(&self) -> usize {
        self.columns
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(0)
            .saturating_sub(self.body().height.into())
    }

    /// Scrolls. A key that does not closes the page, and then does what it says.
    pub(super) fn handle(&self, scroll: &mut usize, event: &Event, keymap: &Keymap) -> Response {
        let by = match event {
            Event::Key(key) => match keymap.action_for((*key).into(), Context::Always) {
                _ if let Some(by) = scroll_of(*key, self.body().height) => by,
                Some(Action::Move(Direction::Up)) => -1,
                Some(Action::Move(Direction::Down)) => 1,
                Some(Action::Move(_)) => 0,
                Some(Action::Help | Action::Notes | Action::Quit | Action::Toggle) | None => {
                    return Response::Close;
                }
                Some(_) => return Response::PassOn,
            },
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => -3,
                MouseEventKind::ScrollDown => 3,
                MouseEventKind::Down(_) => return Response::Close,
                _ => 0,
            },
            _ => 0,
        };
        *scroll = scroll.saturating_add_signed(by).min(self.last_scroll());
        Response::Stay
    }
}

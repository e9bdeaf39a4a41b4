//! What Esc closes. A lone ESC may be the start of another key, so that can be taken back.

use crossterm::event::{KeyCode, KeyEvent};

use super::App;
use crate::tui::runner::{Command, Mirror};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::Action;
use crate::tui::state::layout::Panels;

/// What Esc has closed, with all that it takes to open it again.
pub(super) enum Closed {
    /// The dialog is only hidden, so that it misses none of its answers.
    Dialog,
    Forecast,
    Tool(Tool),
    Mirror(Mirror),
    Panels(Panels),
}

impl App {
    /// Shows at once what Esc would do, if that can be taken back.
    pub(super) fn close_for_now(&mut self) {
        if self.closed.is_some() || self.holds_input() || self.screensaver.is_some() {
            return;
        }
        let action =
            self.keymap.action_for(KeyEvent::from(KeyCode::Esc).into(), self.editing.context());
        if self.dialog.is_some() {
            self.closed = Some(Closed::Dialog);
        } else if action == Some(Action::Cancel)
            && !self.has_work_to_stop()
            && !self.insight.has_identity()
        {
            self.closed = self.close_one_thing();
        }
    }

    pub(super) fn reopen(&mut self) {
        match self.closed.take() {
            Some(Closed::Forecast) => self.insight.forecast.open(self.insight.forecast.distance()),
            Some(Closed::Tool(tool)) => _ = self.editing.take_up(tool),
            Some(Closed::Mirror(mirror)) => self.editing.set_mirror(Some(mirror)),
            Some(Closed::Panels(panels)) => {
                self.panels = panels;
                self.relayout();
            }
            Some(Closed::Dialog) | None => {}
        }
    }

    fn has_work_to_stop(&self) -> bool {
        self.playback.is_travelling(&self.frame) || self.is_busy()
    }

    pub(super) fn cancel(&mut self) {
        if self.has_work_to_stop() {
            self.outbox.send(Command::Cancel);
        } else if self.insight.has_identity() {
            self.insight.put_identity_away();
        } else if self.would_leave_guide() {
            self.leave_guide();
        } else {
            self.close_one_thing();
        }
    }

    /// Whether Esc would leave the tour or the puzzles, having nothing to stop or close first.
    pub fn would_leave_guide(&self) -> bool {
        let has_tool =
            !matches!(self.editing.tool(), Tool::Cursor) || self.editing.mirror().is_some();
        !self.has_work_to_stop()
            && !self.insight.has_identity()
            && !has_tool
            && self.panels == Panels::default()
    }

    /// Closes the first of these that is open: the preview, the tool, the mirror, or all the panels.
    fn close_one_thing(&mut self) -> Option<Closed> {
        if self.insight.forecast.is_on() {
            self.insight.forecast.close();
            Some(Closed::Forecast)
        } else if !matches!(self.editing.tool(), Tool::Cursor) {
            Some(Closed::Tool(self.editing.take_up(Tool::Cursor)))
        } else if let Some(mirror) = self.editing.mirror() {
            self.editing.set_mirror(None);
            Some(Closed::Mirror(mirror))
        } else if self.panels != Panels::default() {
            let panels = std::mem::take(&mut self.panels);
            self.relayout();
            Some(Closed::Panels(panels))
        } else {
            None
        }
    }
}

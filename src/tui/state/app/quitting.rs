//! Keeping the board on the way out.

use super::App;
use super::message::Message;
use crate::tui::jobs::tasks;
use crate::tui::runner::{BoardEvent, Motion};
use crate::tui::state::insight::Insight;
use crate::tui::state::waiting::Hold;

impl App {
    /// Starts keeping the board. From here on, messages go to [`Self::update_while_quitting`].
    pub fn begin_quitting(&mut self) {
        self.escape_dialog();
        self.end_exercises();
        (self.insight, self.is_quitting) = (Insight::default(), true);
        self.waiting.cancel_queries();
        self.outbox.take_notice();
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.ask(tasks::cells(None), Hold::Keys, |app, board| {
            let board = Some(board).filter(|_| app.screensaver.is_none());
            app.documents.keep_at_quit(board, &mut app.outbox);
        });
    }

    pub fn awaits_board(&self) -> bool {
        self.waiting.awaits_query()
    }

    /// Stops waiting for the board, and keeps its last edit.
    pub fn quit_without_board(&mut self) {
        if self.awaits_board() {
            self.waiting.cancel_queries();
            self.documents.keep_at_quit(None, &mut self.outbox);
        }
    }

    /// Only what bears on files matters any more.
    pub fn update_while_quitting(&mut self, message: Message) {
        match message {
            Message::Board(event @ BoardEvent::Changed { .. }) => self.hear(event),
            Message::Answer(answer) => self.receive(answer),
            _ => {}
        }
    }

    /// Writes out the last edit now, without waiting for its time.
    pub fn keep_drawing(&mut self) {
        self.documents.keep_now(&mut self.outbox);
    }
}

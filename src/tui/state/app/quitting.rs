//! Keeping the board on the way out.

use super::App;
use super::message::Message;
use crate::pattern::Pattern;
use crate::store::shown;
use crate::tui::jobs::tasks;
use crate::tui::runner::{BoardEvent, Motion};
use crate::tui::state::dialog::{Dialog, SaveDialog};
use crate::tui::state::insight::Insight;
use crate::tui::state::keeping::KeptEdit;
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::waiting::Hold;

impl App {
    /// What the key to quit does. It stops only if a drawing cannot be kept, and only once.
    pub(super) fn quit(&mut self) {
        if std::mem::replace(&mut self.is_asked_to_quit, true) {
            return self.outbox.ask_terminal(TerminalEffect::Quit);
        }
        self.escape_dialog();
        self.is_asked_to_quit = true;
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.ask(tasks::caught_up(), Hold::Keys, |app, ()| {
            app.documents.keep_now(&mut app.outbox);
            app.ask(tasks::tidy_kept(), Hold::Keys, |app, _| app.quit_or_offer_to_save());
        });
    }

    pub(super) fn quit_or_offer_to_save(&mut self) {
        // What was typed after the key that quits is meant for neither the board nor the dialog.
        self.waiting.backlog().clear();
        match self.documents.refused().last() {
            _ if self.is_quitting || !self.is_asked_to_quit => {}
            None => self.outbox.ask_terminal(TerminalEffect::Quit),
            Some((edit, cause)) => {
                let dialog = SaveDialog::rescue(
                    edit.clone(),
                    cause,
                    &self.documents,
                    self.folders.working(),
                );
                self.dialog = Some(Dialog::Save(Box::new(dialog)));
            }
        }
    }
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
            app.keep_at_quit(board);
        });
    }

    /// Keeps the board, and puts whatever the state folder will not take somewhere else.
    fn keep_at_quit(&mut self, board: Option<Pattern>) {
        self.documents.keep_at_quit(board, &mut self.outbox);
        self.ask(tasks::tidy_kept(), Hold::Nothing, |app, tidied| {
            if let Err(cause) = tidied {
                app.outbox.complain(cause);
            }
            for (edit, _) in app.documents.refused().to_vec() {
                let KeptEdit { id, edition, pattern } = edit.clone();
                let task =
                    tasks::keep_elsewhere(id, edition, pattern, app.folders.working().to_owned());
                app.ask(task, Hold::Nothing, move |app, outcome| match outcome {
                    Ok(path) => {
                        app.documents.rescued(&edit);
                        app.outbox.tell(format!("your drawing is in {}", shown(&path)));
                    }
                    Err(cause) => app.outbox.complain(cause),
                });
            }
        });
    }

    /// Whether something that was drawn is on no disk.
    pub fn has_lost_a_drawing(&self) -> bool {
        !self.documents.refused().is_empty()
    }

    pub fn awaits_board(&self) -> bool {
        self.waiting.awaits_query()
    }

    /// Stops waiting for the board, and keeps its last edit.
    pub fn quit_without_board(&mut self) {
        if self.awaits_board() {
            self.waiting.cancel_queries();
            self.keep_at_quit(None);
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

//! Getting a tab's board on disk before the tab closes or the program ends.

use super::{Role, Tab, TabEvent};
use crate::pattern::Pattern;
use crate::store::{KeptTab, KeptView};
use crate::text::shown;
use crate::tui::jobs::tasks;
use crate::tui::runner::Motion;
use crate::tui::state::dialog::{Dialog, SaveDialog};
use crate::tui::state::insight::Insight;
use crate::tui::state::keeping::KeptEdit;
use crate::tui::state::waiting::Hold;

impl Tab {
    /// Writes every edit to the state folder, and then raises [`TabEvent::AutosaveFinished`].
    pub(in crate::tui::state) fn flush_autosave(&mut self, hold: Hold) {
        self.ask(tasks::caught_up(), hold, move |tab, ()| {
            tab.documents.keep_now(&mut tab.outbox);
            tab.ask(tasks::tidy_kept(), hold, |tab, _| tab.raise(TabEvent::AutosaveFinished));
        });
    }

    /// The dialog that saves a drawing which the state folder would not take, if there is one.
    pub(in crate::tui::state) fn rescue_dialog(&self) -> Option<Dialog> {
        let (edit, cause) = self.documents.refused().last()?;
        let folder = &self.settings.working_folder;
        Some(Dialog::Save(Box::new(SaveDialog::rescue(
            edit.clone(),
            cause,
            &self.documents,
            folder,
        ))))
    }

    /// Stops all other work, and keeps the board. `is_front` makes it the last board too.
    pub(in crate::tui::state) fn begin_quitting(&mut self, is_front: bool) {
        self.insight = Insight::default();
        self.waiting.cancel_queries();
        self.outbox.take_notice();
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        if self.role != Role::User || self.screen.is_screensaver {
            return self
                .ask(tasks::caught_up(), Hold::Keys, |tab, ()| tab.keep_at_quit(None, false));
        }
        self.ask(tasks::cells(None), Hold::Keys, move |tab, board| {
            tab.keep_at_quit(Some(tab.documents.with_notes(board)), is_front);
        });
    }

    /// Stops waiting for the runner to hand over the board, and keeps its last edit in its place.
    pub(in crate::tui::state) fn quit_without_board(&mut self, is_front: bool) {
        if self.waiting.awaits_query() {
            self.waiting.cancel_queries();
            let is_resumed = self.role == Role::User && !self.screen.is_screensaver;
            let board = self.documents.with_notes(self.documents.last_edit().clone());
            self.keep_at_quit(is_resumed.then_some(board), is_front);
        }
    }

    /// Keeps the last edit, and `board` for `--resume`. What the state folder will not take goes
    /// elsewhere.
    fn keep_at_quit(&mut self, board: Option<Pattern>, is_front: bool) {
        self.documents.keep_at_quit(board.clone(), is_front, &mut self.outbox);
        self.ask(tasks::tidy_kept(), Hold::Nothing, move |tab, tidied| {
            if let Err(cause) = tidied {
                tab.outbox.complain(cause);
            }
            for (edit, _) in tab.documents.refused().to_vec() {
                tab.keep_elsewhere(edit);
            }
            // The index of tabs counts only while no board is newer, so it has to be written last.
            if let Some(board) = board {
                tab.raise(TabEvent::ResumeEntry(Box::new(tab.entry_for_resume(board, is_front))));
            }
        });
    }

    fn entry_for_resume(&self, board: Pattern, is_front: bool) -> KeptTab {
        let camera = self.navigation.camera();
        let view = KeptView {
            title: self.documents.title().to_owned(),
            centre: camera.centre(),
            zoom: camera.zoom.0,
            step: self.playback.step(),
            is_front,
        };
        KeptTab { view, drawing: self.documents.drawing_id().cloned(), board }
    }

    fn keep_elsewhere(&mut self, edit: KeptEdit) {
        let KeptEdit { id, stage, pattern } = edit.clone();
        let task = tasks::keep_elsewhere(id, stage, pattern, self.settings.working_folder.clone());
        self.ask(task, Hold::Nothing, move |tab, outcome| match outcome {
            Ok(path) => {
                tab.documents.rescued(&edit);
                tab.outbox.tell(format!("your drawing is in {}", shown(&path)));
            }
            Err(cause) => tab.outbox.complain(cause),
        });
    }
}

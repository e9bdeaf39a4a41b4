//! Hearing what the runner has to say, and putting it in words.

use super::App;
use crate::text::{brief, counted};
use crate::tui::runner::{BoardEvent, Change, Remark};
use crate::tui::state::keys::Action;

impl App {
    pub(super) fn hear(&mut self, event: BoardEvent) {
        match event {
            BoardEvent::FrameReady => {}
            BoardEvent::Changed { pattern, document, change } => {
                self.insight.board_changed();
                self.documents.board_changed(*pattern, document, change, &mut self.outbox);
                let edit = self.documents.last_edit();
                if change == Change::Edited && edit.rule.grid.is_none() {
                    self.navigation.record_drawing(edit.generation, edit.bounds());
                }
                self.guide_hears(change);
            }
            BoardEvent::Stopped(remark) => {
                // Said again, in case it crossed with a command to run.
                self.playback.pause(&mut self.outbox);
                self.outbox.tell(self.words_for(remark));
            }
            BoardEvent::Remark(remark @ Remark::NotEdited(_)) => {
                self.outbox.complain(self.words_for(remark));
            }
            BoardEvent::Remark(remark @ Remark::LostShip) => {
                self.navigation.stop_following(&mut self.outbox);
                self.outbox.tell(self.words_for(remark));
            }
            BoardEvent::Remark(remark) => self.outbox.tell(self.words_for(remark)),
        }
    }

    fn words_for(&self, remark: Remark) -> String {
        match remark {
            Remark::AtStart => "This is the start".to_owned(),
            Remark::Reached(generation) => format!("Reached generation {}", brief(generation)),
            Remark::CannotStep(error) => format!("Stopped: {error}"),
            Remark::NotEdited(error) => format!("Nothing was changed: {error}"),
            Remark::LeftOffGrid(count) => {
                format!("Left out {} outside the grid", counted(count, "cell"))
            }
            Remark::ResetDroppedEdits => format!(
                "Back at the start, without the later edits; {} brings them back",
                self.keymap.way_to(Action::Undo)
            ),
            Remark::LostShip => "The ship that was being followed is gone".to_owned(),
            Remark::Undid(Some(change)) => format!("Undid {change}"),
            Remark::Redid(Some(change)) => format!("Redid {change}"),
            Remark::Undid(None) => "Nothing to undo".to_owned(),
            Remark::Redid(None) => "Nothing to redo".to_owned(),
        }
    }
}

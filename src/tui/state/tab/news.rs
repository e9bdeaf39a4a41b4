//! Hearing what the runner has to say, and putting it in words.

use super::Tab;
use super::event::TabEvent;
use crate::text::{brief, counted};
use crate::tui::runner::{BoardEvent, Change, News};
use crate::tui::state::keys::Action;

impl Tab {
    pub(in crate::tui::state) fn hear(&mut self, event: BoardEvent) {
        match event {
            BoardEvent::FrameReady => {}
            BoardEvent::Changed { pattern, drifts, document, change } => {
                self.insight.board_changed();
                self.finds.board_changed();
                self.documents.board_changed(*pattern, drifts, document, change, &mut self.outbox);
                let edit = self.documents.last_edit();
                if change == Change::Edited && edit.rule.grid.is_none() {
                    self.navigation.record_drawing(edit.generation, edit.bounds());
                }
                self.raise(TabEvent::Changed(change));
            }
            BoardEvent::Asleep { bytes } => self.raise(TabEvent::Asleep(bytes)),
            BoardEvent::Stopped(news) => {
                // Said again, in case it crossed with a command to run.
                self.playback.pause(&mut self.outbox);
                self.outbox.tell(self.words_for(news));
            }
            BoardEvent::News(news @ News::NotEdited(_)) => {
                self.outbox.complain(self.words_for(news));
            }
            BoardEvent::News(news @ News::LostShip) => {
                self.navigation.stop_following(&mut self.outbox);
                self.outbox.tell(self.words_for(news));
            }
            BoardEvent::News(News::NoStepBack) => self.step_before_start(),
            BoardEvent::News(News::PastStart(generations)) => self.rewind(None, generations),
            BoardEvent::News(news) => self.outbox.tell(self.words_for(news)),
        }
    }

    fn words_for(&self, news: News) -> String {
        match news {
            News::AtStart | News::NoStepBack | News::PastStart(_) => "This is the start".to_owned(),
            News::Reached(generation) => format!("Reached generation {}", brief(generation)),
            News::CannotStep(error) => format!("Stopped: {error}"),
            News::NotEdited(error) => format!("Nothing was changed: {error}"),
            News::LeftOffGrid(count) => {
                format!("Left out {} outside the grid", counted(count, "cell"))
            }
            News::ResetDroppedEdits => format!(
                "Back at the start, without the later edits; {} brings them back",
                self.way_to(Action::Undo)
            ),
            News::LostShip => "The ship that was being followed is gone".to_owned(),
            News::Undid(Some(change)) => format!("Undid {change}"),
            News::Redid(Some(change)) => format!("Redid {change}"),
            News::Undid(None) => "Nothing to undo".to_owned(),
            News::Redid(None) => "Nothing to redo".to_owned(),
        }
    }
}

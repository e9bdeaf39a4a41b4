//! What drawing, the session and the event loop ask of the app. Nothing here changes it.

use std::time::Instant;

use super::App;
use crate::tui::state::dialog::{Dialog, Page, PaletteSituation, notes_page};
use crate::tui::state::guide::Attempt;
use crate::tui::state::hints::{Hint, Situation, hints};
use crate::tui::state::input_queue::Escaped;
use crate::tui::state::keys::Keymap;
use crate::tui::state::layout::ScreenLayout;
use crate::tui::state::screensaver::Screensaver;
use crate::tui::state::tab::Tab;
use crate::tui::state::tab_bar::{self, TabLabel};

impl App {
    /// The tab in front.
    pub fn tab(&self) -> &Tab {
        self.tabs.front()
    }

    pub fn keymap(&self) -> &Keymap {
        self.tabs.keymap()
    }

    pub fn layout(&self) -> ScreenLayout {
        self.tab().layout()
    }

    /// The tab bar, which is empty while there is one tab.
    pub fn tab_labels(&self) -> Vec<TabLabel> {
        tab_bar::labels(&self.tabs, self.layout().header)
    }

    /// The dialog that is to be seen.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.get().filter(|_| !matches!(self.input.escaped, Some(Escaped::Dialog)))
    }

    pub fn notes_page(&self) -> Page {
        notes_page(&self.tab().documents, &self.tab().frame, self.screen)
    }

    /// The exercise that is on the screen, if one is.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.guide.attempt_in_front(&self.tabs)
    }

    /// Whether Esc would leave the tour or the puzzles, having nothing to stop or close first.
    pub fn would_leave_guide(&self) -> bool {
        !self.has_work_to_stop() && !self.tab().has_something_to_close()
    }

    pub(super) fn has_work_to_stop(&self) -> bool {
        self.tab().playback.is_travelling(&self.tab().frame)
            || self.is_busy()
            || self.tab().finds.work.is_some()
    }

    /// Whether the person has been kept waiting for long enough to be told.
    pub fn is_busy(&self) -> bool {
        self.input.has_waited_long(self.tab().outbox.now())
    }

    /// Whether input has to wait for an answer.
    pub(super) fn holds_input(&self) -> bool {
        self.tabs.holds_input() || self.dialog.is_waiting()
    }

    /// Whether the pointer matters while no button is down.
    pub fn wants_hover(&self) -> bool {
        self.dialog.get().is_none() && self.tab().wants_hover()
    }

    pub fn hints(&self) -> Vec<Hint> {
        let Tab { editing, panels, playback, navigation, frame, .. } = self.tab();
        let situation = Situation {
            tool: editing.tool(),
            panels: *panels,
            is_paused: playback.is_paused(),

            has_states: frame.rule.states() > 2,
            is_magnified: navigation.magnifier().is_some(),
            is_far_out: !navigation.camera().can_label(),
            can_stop: frame.heading_for.is_some() || self.is_busy(),
        };
        hints(&situation, self.keymap(), self.screen.width)
    }

    pub(super) fn palette_situation(&self) -> PaletteSituation {
        let Tab { editing, navigation, frame, .. } = self.tab();
        PaletteSituation {
            context: editing.context(),
            has_states: frame.rule.states() > 2,
            has_other_tabs: self.tabs.listed().count() > 1,
            has_tiny_cells: navigation.camera().has_tiny_cells(),
            is_in_exercise: self.attempt().is_some(),
            has_find: self.tab().finds.last_search.is_some(),
            has_bookmarks: !self.tab().documents.bookmarks().is_empty(),
        }
    }

    /// When [`Message::Tick`](super::Message::Tick) is next wanted. Left alone and paused, that is
    /// never.
    pub fn next_tick(&self) -> Option<Instant> {
        let tab = self.tab();
        let is_showing = !tab.playback.is_paused() && tab.is_frame_current();
        let timers = [
            tab.outbox.next_tick(),
            tab.finds.next_tick(tab.outbox.now()),
            self.input.next_tick(tab.outbox.now()),
            self.screensaver.as_ref().filter(|_| is_showing).map(Screensaver::next_tick),
            self.dialog.get().and_then(Dialog::next_tick),
        ];
        timers
            .into_iter()
            .chain(self.tabs.iter().map(|tab| tab.documents.next_tick()))
            .flatten()
            .min()
    }

    /// Whether quitting still waits for a runner to hand over its board.
    pub fn awaits_board(&self) -> bool {
        self.tabs.iter().any(|tab| tab.waiting.awaits_query())
    }

    /// Whether something that was drawn is on no disk.
    pub fn has_lost_a_drawing(&self) -> bool {
        self.tabs.iter().any(|tab| !tab.documents.refused().is_empty())
    }
}

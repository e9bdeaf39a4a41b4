//! Putting the person's board away while an exercise or a trial of rules takes its place.

use super::App;
use crate::rule::Rule;
use crate::tui::runner::{Command, Motion};
use crate::tui::state::documents::Version;
use crate::tui::state::insight::Insight;
use crate::tui::state::navigation::Navigation;
use crate::tui::state::playback::Playback;

/// How a board was being watched. The runner holds the board itself.
pub(super) struct Aside {
    navigation: Navigation,
    playback: Playback,
    pub version: Version,
}

impl App {
    pub(super) fn remember_view(&self) -> Aside {
        let (navigation, playback) = (self.navigation.clone(), self.playback.clone());
        Aside { navigation, playback, version: self.documents.version() }
    }

    pub(super) fn restore_view(&mut self, aside: Aside) {
        self.navigation.return_to(aside.navigation, self.window(), &mut self.outbox);
    }

    pub(super) fn bring_back(&mut self, aside: Aside) {
        self.outbox.send(Command::BringBack);
        self.playback.return_to(&aside.playback, &mut self.outbox);
        self.restore_view(aside);
    }

    pub(super) fn try_rule(&mut self, rule: Rule) {
        if !std::mem::replace(&mut self.is_trying_rules, true) {
            self.outbox.send(Command::SetAside);
        }
        self.insight = Insight::default();
        self.outbox.send(Command::TryRule(rule));
        self.playback.set_motion(Motion::Forward, &mut self.outbox);
    }

    /// The rule dialog has closed, whether or not it tried any rule.
    pub(super) fn end_trials(&mut self) {
        match (self.before_rule_dialog.take(), std::mem::take(&mut self.is_trying_rules)) {
            (Some(aside), true) => self.bring_back(aside),
            (Some(aside), false) => self.restore_view(aside),
            (None, _) => {}
        }
    }

    pub fn has_board_aside(&self) -> bool {
        self.before_exercises.is_some()
    }
}

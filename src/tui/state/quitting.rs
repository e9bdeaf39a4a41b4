//! The way out: making sure that every tab's drawing is on disk, and noting the tabs for `--resume`.

use std::collections::BTreeMap;

use super::dialog::Dialog;
use super::outbox::TerminalEffect;
use super::tab_id::TabId;
use super::tabs::Tabs;
use super::waiting::Hold;
use crate::store::KeptTab;
use crate::tui::jobs::tasks;
use crate::tui::runner::Motion;

#[derive(Default)]
pub(super) enum Quitting {
    #[default]
    No,
    /// The key to quit has been pressed, and the drawings are being checked or saved.
    Checking,
    /// The screen has gone. These tabs have handed over their boards so far.
    Leaving(BTreeMap<TabId, KeptTab>),
}

impl Quitting {
    /// Keeps every tab's drawing and quits, or offers to save one that cannot be kept. A second press
    /// quits at once.
    pub fn ask(&mut self, tabs: &mut Tabs) {
        if matches!(std::mem::replace(self, Self::Checking), Self::Checking) {
            return tabs.front_mut().outbox.ask_terminal(TerminalEffect::Quit);
        }
        let front = tabs.front_mut();
        front.playback.set_motion(Motion::Paused, &mut front.outbox);
        tabs.iter_mut().for_each(|tab| tab.flush_autosave(Hold::Keys));
    }

    /// Cancels a quit that is still checking the drawings.
    pub fn call_off(&mut self) {
        if self.is_checking() {
            *self = Self::No;
        }
    }

    pub fn is_checking(&self) -> bool {
        matches!(self, Self::Checking)
    }

    /// Whether every tab has now been checked.
    pub fn has_checked(&self, tabs: &Tabs) -> bool {
        self.is_checking() && !tabs.iter().any(|tab| tab.waiting.holds_input())
    }

    /// Quits, or goes to a tab whose drawing is on no disk and returns the dialog that saves it.
    pub fn quit_or_offer_to_save(tabs: &mut Tabs) -> Option<Dialog> {
        let Some((id, dialog)) = tabs.iter().find_map(|tab| Some((tab.id, tab.rescue_dialog()?)))
        else {
            tabs.front_mut().outbox.ask_terminal(TerminalEffect::Quit);
            return None;
        };
        tabs.reveal(id);
        Some(dialog)
    }

    pub fn is_leaving(&self) -> bool {
        matches!(self, Self::Leaving(_))
    }

    pub fn leave(&mut self, tabs: &mut Tabs) {
        *self = Self::Leaving(BTreeMap::new());
        let front = tabs.front().id;
        tabs.iter_mut().for_each(|tab| tab.begin_quitting(tab.id == front));
    }

    /// Notes a tab for `--resume`. With the last of them, the list is written.
    pub fn note(&mut self, id: TabId, kept: KeptTab, tabs: &mut Tabs) {
        let Self::Leaving(noted) = self else { return };
        noted.insert(id, kept);
        if noted.len() == tabs.listed().count() {
            let in_order = tabs.listed().filter_map(|tab| noted.remove(&tab.id)).collect();
            let front = tabs.front_mut();
            front.documents.write(tasks::keep_tabs(in_order), &mut front.outbox);
        }
    }
}

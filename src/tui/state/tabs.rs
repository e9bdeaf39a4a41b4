//! The open tabs: which one is in front, and how they share the memory cap.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;

use super::insight::{Comparison, Insight};
use super::keys::{Action, Keymap};
use super::tab::{Role, Tab, TabEvent, TabScreen, TabSettings};
use super::tab_id::TabId;
use super::waiting::Hold;
use crate::pattern::Pattern;
use crate::tui::runner::Command;
use crate::tui::state::cycle::cycled;

pub(crate) struct Tabs {
    /// In the order of the tab bar. There is always one that is not closing.
    all: Vec<Tab>,
    front: TabId,
    /// The tabs that have been in front, the latest last.
    visited: Vec<TabId>,
    /// The memory that each tab behind the front one holds.
    held_bytes: BTreeMap<TabId, usize>,
    next_id: u64,
    /// Whether a tab that has gone left a drawing in the state folder.
    has_closed_a_drawing: bool,
    settings: Rc<TabSettings>,
    screen: TabScreen,
}

impl Tabs {
    /// The first tab has yet to be given its pattern.
    pub(super) fn new(settings: TabSettings, screen: TabScreen, now: Instant) -> Self {
        let (settings, front) = (Rc::new(settings), TabId::FIRST);
        let all = vec![Tab::new(front, Role::User, settings.clone(), screen, now)];
        Self {
            all,
            front,
            visited: Vec::new(),
            held_bytes: BTreeMap::new(),
            next_id: 1,
            has_closed_a_drawing: false,
            settings,
            screen,
        }
    }

    pub(super) fn keymap(&self) -> &Keymap {
        &self.settings.keymap
    }

    fn index_of(&self, id: TabId) -> Option<usize> {
        self.all.iter().position(|tab| tab.id == id)
    }

    fn front_index(&self) -> usize {
        self.index_of(self.front).expect("the tab in front is open")
    }

    pub fn front(&self) -> &Tab {
        &self.all[self.front_index()]
    }

    pub(super) fn front_mut(&mut self) -> &mut Tab {
        let index = self.front_index();
        &mut self.all[index]
    }

    pub(super) fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.all.iter_mut().find(|tab| tab.id == id)
    }

    /// Every tab, with those that are closing.
    pub fn iter(&self) -> impl Iterator<Item = &Tab> {
        self.all.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.all.iter_mut()
    }

    /// The tabs that can be switched to.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Tab> + Clone {
        self.all.iter().filter(|tab| matches!(tab.role, Role::User | Role::Exercise))
    }

    pub(super) fn with_role(&self, role: Role) -> Option<TabId> {
        self.all.iter().find(|tab| tab.role == role).map(|tab| tab.id)
    }

    /// Whether the screen has a tab bar. One board of one's own does not need it, nor does an exercise
    /// that is in front of that.
    pub(super) fn needs_bar(&self) -> bool {
        let others = self.listed().filter(|tab| tab.role == Role::User || tab.id != self.front);
        others.count() > 1 && self.front().role != Role::Trial
    }

    pub(super) fn set_screen(&mut self, screen: TabScreen) {
        self.screen = screen;
        self.front_mut().set_screen(screen);
    }

    /// Says something on the screen, whichever tab is in front.
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.front_mut().outbox.tell(text);
    }

    pub(super) fn holds_input(&self) -> bool {
        self.all.iter().any(Tab::holds_input)
    }

    pub(super) fn next_event(&mut self) -> Option<(TabId, TabEvent)> {
        self.all.iter_mut().find_map(|tab| Some((tab.id, tab.take_event()?)))
    }

    /// Adds a tab after the one in front, and brings it to the front. It has yet to be given a pattern.
    pub(super) fn add(&mut self, role: Role) -> &mut Tab {
        let (id, now) = (TabId(self.next_id), self.front().outbox.now());
        self.next_id += 1;
        self.all.insert(
            self.front_index() + 1,
            Tab::new(id, role, self.settings.clone(), self.screen, now),
        );
        self.switch_to(id);
        self.front_mut()
    }

    pub(super) fn switch_to(&mut self, id: TabId) {
        if id == self.front || self.index_of(id).is_none() {
            return;
        }
        self.front_mut().sleep();
        self.visited.retain(|&other| other != self.front);
        self.visited.push(self.front);
        self.front = id;
        self.held_bytes.remove(&id);
        let screen = self.screen;
        self.front_mut().set_screen(screen);
        self.share_memory();
        self.front_mut().wake();
    }

    /// Brings a tab to the front, even one that was closing.
    pub(super) fn reveal(&mut self, id: TabId) {
        if let Some(tab) = self.get_mut(id).filter(|tab| tab.role == Role::Closing) {
            tab.role = Role::User;
        }
        self.switch_to(id);
    }

    /// Goes to the next tab of the bar, or the one before, and round at its ends.
    pub(super) fn switch_by(&mut self, step: isize) {
        let listed: Vec<TabId> = self.listed().map(|tab| tab.id).collect();
        if listed.len() < 2 {
            return self.say_only_tab();
        }
        self.switch_to(cycled(&listed, self.front, step));
    }

    fn say_only_tab(&mut self) {
        self.tell(format!(
            "This is the only tab; {} opens another",
            self.keymap().way_to(Action::NewTab)
        ));
    }

    /// Closes the tab in front, unless it is the person's last.
    pub(super) fn close_front(&mut self) {
        if self.all.iter().filter(|tab| tab.role == Role::User).count() < 2 {
            return self.say_only_tab();
        }
        self.close(self.front);
    }

    /// Takes a tab out of sight. It goes for good once [`Self::finish_closing`] finds its drawing
    /// on disk.
    pub(super) fn close(&mut self, id: TabId) {
        let Some(tab) = self.get_mut(id) else { return };
        let has_drawing = tab.documents.has_unsaved_changes();
        tab.role = Role::Closing;
        tab.insight = Insight::default();
        tab.finds.stop();
        tab.navigation.stop_waiting();
        tab.flush_autosave(Hold::Nothing);
        if id == self.front {
            let is_listed = |id: &TabId| self.listed().any(|tab| tab.id == *id);
            let last = self.visited.iter().copied().rfind(is_listed);
            let next =
                last.or(self.with_role(Role::User)).expect("the last tab of one's own stays open");
            self.switch_to(next);
        }
        if has_drawing {
            self.tell(format!(
                "What you drew is kept; {} opens it",
                self.keymap().way_to(Action::OpenKept)
            ));
        }
    }

    /// Drops each closed tab that has no work left. One whose drawing is on no disk is listed again.
    pub(super) fn finish_closing(&mut self) {
        let is_done = |tab: &Tab| {
            tab.role == Role::Closing && tab.waiting.is_empty() && !tab.documents.is_being_kept()
        };
        while let Some(index) = self.all.iter().position(is_done) {
            if self.all[index].documents.refused().is_empty() {
                let Tab { id, documents, .. } = self.all.remove(index);
                self.has_closed_a_drawing |= documents.has_kept_cells();
                self.visited.retain(|&other| other != id);
                self.held_bytes.remove(&id);
                self.share_memory();
            } else {
                self.all[index].role = Role::User;
                let text = "A tab stays open, since its drawing could not be kept; save it by hand";
                self.front_mut().outbox.complain(text);
            }
        }
    }

    /// Whether the state folder holds cells from this run that are saved nowhere else.
    pub fn has_kept_cells(&self) -> bool {
        self.has_closed_a_drawing || self.all.iter().any(|tab| tab.documents.has_kept_cells())
    }

    /// Shows the errors of the tabs that are out of sight, such as a save that has failed.
    pub(super) fn pass_on_errors(&mut self) {
        let behind = self.all.iter_mut().filter(|tab| tab.id != self.front);
        let errors = behind.filter(|tab| tab.outbox.notice().is_some_and(|notice| notice.is_error));
        let mut texts =
            Vec::from_iter(errors.filter_map(|tab| Some(tab.outbox.take_notice()?.text)));
        if !texts.is_empty() {
            let outbox = &mut self.front_mut().outbox;
            texts.extend(outbox.take_notice().filter(|own| own.is_error).map(|own| own.text));
            texts.dedup();
            outbox.complain(texts.join("; "));
        }
    }

    pub(super) fn fell_asleep(&mut self, id: TabId, bytes: usize) {
        if id != self.front {
            self.held_bytes.insert(id, bytes);
            self.share_memory();
        }
    }

    fn share_memory(&mut self) {
        let held = self.held_bytes.values().sum();
        self.front_mut().outbox.send(Command::SetOtherTabsMemory(held));
    }

    /// Adds a tab with a copy of the board in front, seen and played in the same way.
    pub(super) fn add_copy(&mut self, role: Role, board: Pattern) -> &mut Tab {
        let original = self.front();
        let (title, playback) = (original.documents.title().to_owned(), original.playback.clone());
        let navigation = original.navigation.clone();
        let copy = self.add(role);
        copy.open_copy(title, board, &navigation, &playback);
        copy
    }

    /// Lays the next tab over the one in front. After the last, none is.
    pub(super) fn compare_with_next(&mut self) {
        let current = self.front().insight.comparison.as_ref().map(|it| it.with);
        let others = Vec::from_iter(self.listed().map(|tab| tab.id).filter(|&id| id != self.front));
        let next = others.iter().position(|&id| Some(id) == current).map_or(0, |index| index + 1);
        match others.get(next).and_then(|&id| self.get_mut(id)) {
            Some(other) => other.hand_over_board(Hold::Keys, TabEvent::BoardToCompare),
            None if others.is_empty() => self.say_only_tab(),
            None => self.front_mut().insight.comparison = None,
        }
    }

    pub(super) fn compare(&mut self, with: TabId, board: &Pattern) {
        let title =
            self.get_mut(with).map_or(String::new(), |tab| tab.documents.title().to_owned());
        self.front_mut().compare(Comparison { with, title, cells: board.cells.live().clone() });
    }
}

//! The one dialog that is open, and what dialogs remember between their openings.

use std::path::PathBuf;

use super::dialog::{Dialog, Hunt, Picker, Purpose, RuleChooser};
use super::tab::Role;
use super::tabs::Tabs;
use crate::pattern::Pattern;
use crate::rule::Rule;

pub(super) struct DialogSlot {
    open: Option<Dialog>,
    /// Where the file browser was last.
    browsed: PathBuf,
    last_hunt: Option<Box<Hunt>>,
    /// The board that each trial of a rule starts from, so that one wild rule does not spoil the next.
    board_on_trial: Option<Pattern>,
}

impl DialogSlot {
    pub fn new(working_folder: PathBuf) -> Self {
        Self { open: None, browsed: working_folder, last_hunt: None, board_on_trial: None }
    }

    pub fn get(&self) -> Option<&Dialog> {
        self.open.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut Dialog> {
        self.open.as_mut()
    }

    pub fn open(&mut self, dialog: Dialog, tabs: &mut Tabs) {
        self.close(tabs);
        self.open = Some(dialog);
    }

    /// The one way in which a dialog closes. Returns it, if it may be wanted again.
    pub fn close(&mut self, tabs: &mut Tabs) -> Option<Dialog> {
        match self.open.take()? {
            Dialog::Picker(picker) => self.browsed = picker.folder().to_owned(),
            Dialog::Hunt(hunt) => self.last_hunt.insert(hunt).stop(),
            Dialog::Rules(_) => {
                self.board_on_trial = None;
                if let Some(trial) = tabs.with_role(Role::Trial) {
                    tabs.close(trial);
                }
            }
            other => return Some(other),
        }
        None
    }

    pub fn is_waiting(&self) -> bool {
        self.get().is_some_and(Dialog::is_waiting)
    }

    pub fn has_docked_list(&self) -> bool {
        matches!(self.open, Some(Dialog::Rules(_) | Dialog::Outcomes(_)))
    }

    pub fn open_picker(&mut self, opened: Purpose, tabs: &mut Tabs) {
        let (soup, tab) = (tabs.front_mut().soup_for_window(None), tabs.front_mut());
        let picker = Picker::new(opened, self.browsed.clone(), soup, &mut tab.outbox);
        self.open(Dialog::Picker(Box::new(picker)), tabs);
    }

    /// Goes on with the last hunt, unless the rule has changed since.
    pub fn open_hunt(
        &mut self,
        rule: Rule,
        root: &str,
        symmetry: Option<crate::Symmetry>,
        tabs: &mut Tabs,
    ) {
        let earlier = self.last_hunt.take().filter(|hunt| *hunt.rule() == rule);
        let mut hunt = earlier.unwrap_or_else(|| Box::new(Hunt::new(rule, root)));
        if let Some(symmetry) = symmetry {
            hunt.turn_to(symmetry);
        }
        hunt.go_on(&mut tabs.front_mut().outbox);
        self.open(Dialog::Hunt(hunt), tabs);
    }

    /// Opens the rule dialog over a copy of `board`, which is that of the tab in front.
    pub fn open_rules(&mut self, board: Pattern, tabs: &mut Tabs) {
        let file = tabs.front().documents.file().map(|file| file.path.clone());
        let chooser = RuleChooser::new(&board, file, &mut tabs.front_mut().outbox);
        self.open(Dialog::Rules(Box::new(chooser)), tabs);
        tabs.add_copy(Role::Trial, board.clone());
        self.board_on_trial = Some(board);
    }

    pub fn try_rule(&self, rule: &Rule, tabs: &mut Tabs) {
        let trial = tabs.with_role(Role::Trial).and_then(|id| tabs.get_mut(id));
        if let Some((trial, board)) = trial.zip(self.board_on_trial.clone()) {
            let rule = rule.on_grid(board.rule.grid);
            trial.run_instead(board.with_rule(rule));
        }
    }
}

//! Selections, and ghosts: cells that float at the cursor.

use super::Tab;
use crate::board::EditKind;
use crate::files::Origin;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::tui::jobs::tasks::{self, CellFacts};
use crate::tui::state::editing::{Editing, Tool};
use crate::tui::state::ghost::Ghost;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    /// Changes or uses the tool, and makes the edit that comes of it, if any does.
    pub(super) fn use_tool(&mut self, act: impl FnOnce(&mut Editing) -> Option<EditKind>) {
        self.navigation.stop_following(&mut self.outbox);
        self.navigation.point_at(self.navigation.cursor());
        if let Some(edit) = act(&mut self.editing) {
            self.edit(edit);
        }
    }

    pub(super) fn select(&mut self, area: Option<Rect>, otherwise: &str) {
        let Some(area) = area else { return self.outbox.tell(otherwise) };
        self.navigation.stop_following(&mut self.outbox);
        self.editing.select(area);
    }

    pub(super) fn select_object(&mut self) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::object_near(self.navigation.cursor()), Hold::Keys, |tab, area| {
            tab.select(area, "There is no object to select")
        });
    }

    pub(super) fn with_selection(&mut self, act: impl FnOnce(&mut Self, Rect)) {
        let key = self.way_to(Action::Select);
        match self.editing.selection() {
            Some(area) => act(self, area),
            None => self.outbox.tell(format!("Select something first, with {key}")),
        }
    }

    pub(super) fn finish_selection(&mut self, edit: EditKind) {
        self.edit(edit);
        self.editing.take_up(Tool::Cursor);
    }

    pub(super) fn load_and_hold(&mut self, origin: Origin) {
        self.ask(
            tasks::load(origin, self.picture_size()),
            Hold::Keys,
            |tab, outcome| match outcome {
                Ok(source) => tab.hold_pattern(source.origin.name(), source.reading.pattern),
                Err(cause) => tab.outbox.complain(cause),
            },
        );
    }

    /// Holds the words that are being typed, or lets go of them.
    pub(in crate::tui::state) fn hold_words(&mut self, words: Option<Pattern>) {
        let Some(words) = words else {
            self.editing.take_up(Tool::Cursor);
            return;
        };
        let size = words.bounds().unwrap_or(Rect::square(Point::default(), 1));
        self.navigation.make_room_for(size.grown(2), &mut self.outbox);
        let ghost = Ghost::centred(format!("\"{}\"", words.name().unwrap_or_default()), words);
        self.navigation.put_cursor(
            self.navigation.cursor(),
            ghost.bounds(Point::default()),
            &mut self.outbox,
        );
        self.take_ghost(ghost);
    }

    /// An empty board takes on the pattern's rule. `name` serves if the pattern has none.
    pub(super) fn hold_pattern(&mut self, name: String, pattern: Pattern) {
        if pattern.cells.is_empty() {
            // It may be a rule file on its own.
            if pattern.rule.file_text().is_none() {
                return self.outbox.tell("That pattern has no cells");
            }
            self.outbox.tell(format!("The rule is now {}", pattern.rule));
            return self.edit(EditKind::SetRule(pattern.rule));
        }
        self.ask(tasks::summary(), Hold::Keys, move |tab, board| {
            let rule = pattern.rule.on_grid(board.rule.grid);
            if rule != board.rule && board.population == 0 {
                tab.outbox.tell(format!("The rule is now {rule}, which it was made for"));
                tab.edit(EditKind::SetRule(rule));
            } else {
                tab.warn_of_other_rule(&pattern, &board.rule);
            }
            tab.float(pattern.name().map_or(name, str::to_owned), pattern, &board);
        });
    }

    /// Says so if a pattern will not run on this board as it was made to. Marks make no difference.
    fn warn_of_other_rule(&mut self, pattern: &Pattern, ours: &Rule) {
        let rule = pattern.rule.on_grid(ours.grid);
        let runs_alike = pattern.as_two_states().is_some_and(|(_, it)| Some(it) == ours.table());
        if runs_alike && pattern.cells.has_states() {
            let key = self.way_to(Action::Envelope);
            self.outbox
                .tell(format!("Its marks are left out, unless this board keeps marks too: {key}"));
        } else if !runs_alike
            && rule != *ours
            && rule.with_history_switched().as_ref() != Some(ours)
        {
            self.outbox
                .complain(format!("It was made for the rule {rule}, and this board runs {ours}"));
        }
    }

    /// Zooms out if that is what it takes to see all of it, beside whatever is there already.
    pub(super) fn float(&mut self, name: String, pattern: Pattern, board: &CellFacts) {
        let room = if board.population == 0 { 1 } else { 2 };
        if let Some(Rect { width, height, .. }) = pattern.cells.extent() {
            let area = Rect::new(Point::default(), room * width, room * height);
            self.navigation.make_room_for(area, &mut self.outbox);
        }
        self.take_ghost(Ghost::centred(name, pattern));
    }

    pub(super) fn take_ghost(&mut self, ghost: Ghost) {
        self.navigation.stop_following(&mut self.outbox);
        self.insight.forecast.close();
        self.editing.take_up(Tool::Ghost(Box::new(ghost)));
    }

    pub(super) fn lift(&mut self, area: Rect) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::cells(Some(area)), Hold::Keys, move |tab, selected| {
            if selected.cells.is_empty() {
                return tab.outbox.tell("There are no cells to move");
            }
            if tab.drag.is_none() {
                tab.navigation.put_cursor(area.centre(), None, &mut tab.outbox);
            }
            tab.take_ghost(Ghost::lifted(selected, area, tab.navigation.cursor()));
        });
    }

    /// Turns the ghost, or else the selection.
    pub(super) fn turn(&mut self, orientation: Orientation) {
        let Some(ghost) = self.editing.ghost() else {
            return self.with_selection(|tab, area| {
                tab.use_tool(|editing| Some(editing.turn_selection(area, orientation)));
            });
        };
        let task = tasks::turned([ghost.source().clone(), ghost.cells().clone()], orientation);
        self.ask(task, Hold::Keys, move |tab, outcome| match outcome {
            Ok([source, cells]) => {
                tab.editing.change_ghost(|ghost| ghost.set_turned(orientation, source, cells));
            }
            Err(cause) => tab.outbox.complain(format!("Cannot turn it: {cause}")),
        });
    }

    /// Steps the ghost forward or back. Only periodic objects can go back past their source.
    pub(super) fn shift_phase(&mut self, by: i32) {
        let Some(ghost) = self.editing.ghost() else { return };
        let phase = ghost.phase().saturating_add(by);
        let task = tasks::stepped(ghost.source().clone(), ghost.coding(), phase);
        self.ask(task, Hold::Keys, move |tab, outcome| match outcome {
            Ok(cells) => tab.editing.change_ghost(|ghost| ghost.set_phase(phase, cells)),
            Err(cause) => tab.outbox.complain(format!("Cannot step it: {cause}")),
        });
    }

    pub(super) fn open_forecast(&mut self, generations: u128) {
        self.playback.pause(&mut self.outbox);
        self.insight.forecast.open(generations);
    }
}

//! Selections, the clipboard, ghosts and the grid's edges.

use super::App;
use crate::count::brief;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::Pattern;
use crate::picture::Zoom;
use crate::rule::Grid;
use crate::store::{Origin, shown_from_home};
use crate::tui::jobs::tasks::{self, CellFacts, Copied};
use crate::tui::runner::Edit;
use crate::tui::state::editing::{Editing, Tool};
use crate::tui::state::ghost::Ghost;
use crate::tui::state::keys::Action;
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::waiting::Hold;

/// tmux drops a clipboard message past 1 MiB, and base64 adds a third.
const MAX_TERMINAL_COPY_BYTES: usize = 750_000;

impl App {
    /// Changes or uses the tool, and makes the edit that comes of it, if any does.
    pub(super) fn use_tool(&mut self, act: impl FnOnce(&mut Editing) -> Option<Edit>) {
        self.navigation.stop_following(&mut self.outbox);
        if let Some(edit) = act(&mut self.editing) {
            self.edit(edit);
        }
    }

    pub(super) fn select(&mut self, area: Option<Rect>, otherwise: &str) {
        let Some(area) = area else { return self.outbox.tell(otherwise) };
        self.navigation.stop_following(&mut self.outbox);
        self.editing.select(area);
    }

    pub(super) fn with_selection(&mut self, act: impl FnOnce(&mut Self, Rect)) {
        let key = self.keymap.way_to(Action::Select);
        match self.editing.selection() {
            Some(area) => act(self, area),
            None => self.outbox.tell(format!("Select something first, with {key}")),
        }
    }

    pub(super) fn finish_selection(&mut self, edit: Edit) {
        self.edit(edit);
        self.editing.take_up(Tool::Cursor);
    }

    pub(super) fn copy(&mut self) {
        self.ask(tasks::cells(self.editing.selection()), Hold::Keys, |app, pattern| {
            if pattern.cells.is_empty() {
                return app.outbox.tell("There are no cells to copy");
            }
            let (count, key) = (brief(pattern.population()), app.keymap.way_to(Action::Paste));
            let copied = format!("Copied {count} cells; {key} pastes");
            app.editing.set_clipboard(pattern.clone());
            app.ask(tasks::copy(pattern), Hold::Keys, move |app, text| app.copied(&copied, text));
        });
    }

    /// No terminal says whether it took a copy, so only the desktop's clipboard is vouched for.
    fn copied(&mut self, done: &str, as_text: Option<Copied>) {
        let Some(Copied { text, is_on_desktop, file }) = as_text else {
            return self.outbox.tell(format!("{done}. They are too many to copy as text"));
        };
        let is_offered = text.len() <= MAX_TERMINAL_COPY_BYTES;
        let whereabouts = match (is_offered, file.as_deref().map(shown_from_home)) {
            _ if is_on_desktop => "The RLE is on the clipboard".to_owned(),
            (true, Some(file)) => {
                format!("The RLE is in {file}, and on the clipboard if your terminal allows it")
            }
            (true, None) => "The RLE is on the clipboard if your terminal allows it".to_owned(),
            (false, Some(file)) => {
                format!("The RLE is too long for the clipboard, but is in {file}")
            }
            (false, None) => "The RLE is too long for the clipboard".to_owned(),
        };
        self.outbox.tell(format!("{done}. {whereabouts}"));
        if is_offered {
            self.outbox.ask_terminal(TerminalEffect::SetClipboard(text));
        }
    }

    pub(super) fn paste(&mut self) {
        if self.take_piece() {
            return;
        }
        let Some(cells) = self.editing.clipboard().cloned() else {
            let advice = "Nothing has been copied here; your terminal's own paste brings in text";
            return self.outbox.tell(advice);
        };
        self.ask(tasks::summary(), Hold::Keys, |app, board| {
            app.hold("the copy".to_owned(), cells, &board);
        });
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.ask(tasks::parse(text), Hold::Keys, |app, outcome| match outcome {
            Ok(pattern) => app.hold_pattern("the pasted text".to_owned(), pattern),
            Err(cause) => app.outbox.complain(format!("Cannot paste that: {cause}")),
        });
    }

    pub(super) fn load_and_hold(&mut self, origin: Origin) {
        self.ask(tasks::load(origin), Hold::Keys, |app, outcome| match outcome {
            Ok(source) => app.hold_pattern(source.origin.name(), source.reading.pattern),
            Err(cause) => app.outbox.complain(cause),
        });
    }

    /// An empty board takes on the pattern's rule. `name` serves if the pattern has none.
    fn hold_pattern(&mut self, name: String, pattern: Pattern) {
        if pattern.cells.is_empty() {
            // It may be a rule file on its own.
            if pattern.rule.file_text().is_none() {
                return self.outbox.tell("That pattern has no cells");
            }
            self.outbox.tell(format!("The rule is now {}", pattern.rule));
            return self.edit(Edit::SetRule(pattern.rule));
        }
        self.ask(tasks::summary(), Hold::Keys, move |app, board| {
            let rule = pattern.rule.on_grid(board.rule.grid);
            if rule != board.rule && board.population == 0 {
                app.outbox.tell(format!("The rule is now {rule}, which it was made for"));
                app.edit(Edit::SetRule(rule));
            } else if pattern.as_two_states().is_some_and(|(_, it)| Some(it) == board.rule.table())
            {
                if pattern.cells.has_states() {
                    let key = app.keymap.way_to(Action::Envelope);
                    app.outbox
                        .tell(format!("Its marks are left out, unless the envelope is on: {key}"));
                }
            } else if rule != board.rule
                && rule.with_history_switched().as_ref() != Some(&board.rule)
            {
                let ours = &board.rule;
                let mismatch =
                    format!("It was made for the rule {rule}, and this board runs {ours}");
                app.outbox.complain(mismatch);
            }
            app.hold(pattern.name().map_or(name, str::to_owned), pattern, &board);
        });
    }

    /// Zooms out if that is what it takes to see all of it, beside whatever is there already.
    fn hold(&mut self, name: String, pattern: Pattern, board: &CellFacts) {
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
        self.ask(tasks::cells(Some(area)), Hold::Keys, move |app, selected| {
            if selected.cells.is_empty() {
                return app.outbox.tell("There are no cells to move");
            }
            if app.drag.is_none() {
                app.navigation.put_cursor(area.centre(), None, &mut app.outbox);
            }
            app.take_ghost(Ghost::lifted(selected, area, app.navigation.cursor()));
        });
    }

    /// Turns the ghost, or else the selection.
    pub(super) fn turn(&mut self, orientation: Orientation) {
        let Some(ghost) = self.editing.ghost() else {
            return self.with_selection(|app, area| {
                app.use_tool(|editing| Some(editing.turn_selection(area, orientation)));
            });
        };
        let task = tasks::turned([ghost.source().clone(), ghost.cells().clone()], orientation);
        self.ask(task, Hold::Keys, move |app, outcome| match outcome {
            Ok([source, cells]) => {
                app.editing.change_ghost(|ghost| ghost.set_turned(orientation, source, cells));
            }
            Err(cause) => app.outbox.complain(format!("Cannot turn it: {cause}")),
        });
    }

    /// Steps the ghost forward, or back as far as its source.
    pub(super) fn shift_phase(&mut self, by: i32) {
        let Some(ghost) = self.editing.ghost() else { return };
        let Some(phase) = ghost.phase().checked_add_signed(by) else { return };
        let task = tasks::stepped(ghost.source().clone(), ghost.coding(), phase);
        self.ask(task, Hold::Keys, move |app, outcome| match outcome {
            Ok(cells) => app.editing.change_ghost(|ghost| ghost.set_phase(phase, cells)),
            Err(cause) => app.outbox.complain(format!("Cannot step it: {cause}")),
        });
    }

    pub(super) fn open_forecast(&mut self, generations: u128) {
        self.playback.pause(&mut self.outbox);
        self.insight.forecast.open(generations);
    }

    /// From the plane to a torus the size of the view, to a box, and back to the plane.
    pub(super) fn next_edges(&mut self, CellFacts { rule, bounds, .. }: CellFacts) {
        let (grid, shift, name) = match rule.grid {
            Some(grid) if grid.has_dead_edges() => (None, Point::default(), "grow"),
            Some(grid) => (Some(grid.with_dead_edges()), Point::default(), "are dead"),
            None => {
                let camera = self.navigation.camera();
                let margin = if camera.zoom <= Zoom::EXACT {
                    1
                } else {
                    (2.0 * camera.zoom.0).ceil() as i128 + 2
                };
                let view = camera.area();
                let inner = view.grown(-margin).intersection(view).unwrap_or(view);
                let area = bounds.map_or(inner, |bounds| bounds.union(inner));
                match Grid::plain(true, area.width, area.height) {
                    Ok(grid) => (Some(grid), grid.corner() - area.corner(), "wrap around"),
                    Err(cause) => return self.outbox.complain(format!("Too large: {cause}")),
                }
            }
        };
        self.edit(Edit::SetRuleAndGrid { rule: rule.on_grid(grid), shift });
        self.navigation.shift(shift, &mut self.outbox);
        self.outbox.tell(format!("The edges {name}"));
    }
}

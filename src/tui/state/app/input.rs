//! Where each key, click and paste goes, and when.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::App;
use crate::tui::exercises::Series;
use crate::tui::runner::{Command, Mirror};
use crate::tui::state::dialog::{Choice, Dialog, DialogContext, Response};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::{Action, Context};
use crate::tui::state::layout::Panels;

/// What Esc has closed, with all that it takes to open it again.
pub(super) enum Closed {
    /// The dialog is only hidden, so that it misses none of its answers.
    Dialog,
    Forecast,
    Tool(Tool),
    Mirror(Mirror),
    Panels(Panels),
}

/// Whether a text field would take this key as a character.
fn is_character(key: &KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char(_)) && !key.modifiers.contains(KeyModifiers::CONTROL)
}

impl App {
    pub(super) fn take_input(&mut self, mut event: Event) {
        if let Event::Resize(columns, rows) = event {
            self.screen = Rect::new(0, 0, columns, rows);
            return self.relayout();
        }
        if let Some(closed) = self.closed.take() {
            if matches!(closed, Closed::Dialog) {
                self.escape_dialog();
            }
            match &mut event {
                Event::Key(key) if key.code == KeyCode::Esc => return,
                // Option and an arrow is ESC and then the arrow. Here the ESC was seen to act.
                Event::Key(key) => key.modifiers -= KeyModifiers::ALT,
                _ => {}
            }
        }
        self.waiting.backlog().push_back(event);
    }

    /// Shows at once what Esc would do, if that can be taken back.
    pub(super) fn close_for_now(&mut self) {
        if self.closed.is_some() || self.holds_input() || self.screensaver.is_some() {
            return;
        }
        let action =
            self.keymap.action_for(KeyEvent::from(KeyCode::Esc).into(), self.editing.context());
        if self.dialog.is_some() {
            self.closed = Some(Closed::Dialog);
        } else if action == Some(Action::Cancel)
            && !self.has_work_to_stop()
            && self.insight.anatomy.is_none()
        {
            self.closed = self.close_one_thing();
        }
    }

    pub(super) fn reopen(&mut self) {
        match self.closed.take() {
            Some(Closed::Forecast) => self.insight.forecast.open(self.insight.forecast.distance()),
            Some(Closed::Tool(tool)) => _ = self.editing.take_up(tool),
            Some(Closed::Mirror(mirror)) => self.editing.set_mirror(Some(mirror)),
            Some(Closed::Panels(panels)) => {
                self.panels = panels;
                self.relayout();
            }
            Some(Closed::Dialog) | None => {}
        }
    }

    fn has_work_to_stop(&self) -> bool {
        self.playback.is_travelling(&self.frame) || self.is_busy()
    }

    pub(super) fn cancel(&mut self) {
        if self.has_work_to_stop() {
            self.outbox.send(Command::Cancel);
        } else if self.insight.put_identity_away() {
        } else if self.would_leave_guide() {
            self.leave_guide();
        } else {
            self.close_one_thing();
        }
    }

    /// Whether Esc would leave the tour or the puzzles, having nothing to stop or close first.
    pub fn would_leave_guide(&self) -> bool {
        let has_tool =
            !matches!(self.editing.tool(), Tool::Cursor) || self.editing.mirror().is_some();
        !self.has_work_to_stop() && !has_tool && self.panels == Panels::default()
    }

    /// Backs out of one thing, the most recent kind first.
    fn close_one_thing(&mut self) -> Option<Closed> {
        if self.insight.forecast.is_on() {
            self.insight.forecast.close();
            Some(Closed::Forecast)
        } else if !matches!(self.editing.tool(), Tool::Cursor) {
            Some(Closed::Tool(self.editing.take_up(Tool::Cursor)))
        } else if let Some(mirror) = self.editing.mirror() {
            self.editing.set_mirror(None);
            Some(Closed::Mirror(mirror))
        } else if self.panels != Panels::default() {
            let panels = std::mem::take(&mut self.panels);
            self.relayout();
            Some(Closed::Panels(panels))
        } else {
            None
        }
    }

    /// Whether input has to wait for an answer.
    pub(super) fn holds_input(&self) -> bool {
        self.waiting.holds_input()
            || self.navigation.is_fitting()
            || self.dialog.as_ref().is_some_and(Dialog::is_waiting)
    }

    pub(super) fn handle_backlog(&mut self) {
        if self.holds_input() && self.is_busy() {
            self.break_off_wait();
        }
        while !self.holds_input()
            && let Some(event) = self.waiting.backlog().pop_front()
        {
            self.handle(&event);
        }
    }

    /// A key that stops or leaves does not stay behind a long wait, unless it may be part of a name.
    fn break_off_wait(&mut self) {
        let is_text_due = self.dialog.is_some() || self.waiting.expects_text();
        let is_travelling = self.frame.heading_for.is_some();
        let is_way_out = |(position, event): (usize, &Event)| {
            let Some(key) = event.as_key_event() else { return false };
            let stops = match self.keymap.action_for(key.into(), Context::Always) {
                Some(Action::Cancel | Action::Quit | Action::Suspend) => true,
                Some(Action::TogglePause | Action::Reset) => is_travelling,
                _ => false,
            };
            stops && !(is_character(&key) && (is_text_due || position > 0))
        };
        if let Some(position) = self.waiting.backlog().iter().enumerate().position(is_way_out) {
            self.waiting.backlog().drain(..position);
            self.waiting.give_up();
            self.navigation.stop_waiting();
            self.dialog.take_if(|dialog| dialog.is_waiting());
            self.outbox.send(Command::Cancel);
        }
    }

    fn handle(&mut self, event: &Event) {
        if self.screensaver.is_some() {
            self.handle_in_screensaver(event);
        } else if self.dialog.is_some() {
            self.handle_in_dialog(event);
        } else {
            self.handle_on_board(event);
        }
    }

    fn handle_on_board(&mut self, event: &Event) {
        match event {
            Event::Key(key) => {
                if let Some(action) = self.keymap.action_for((*key).into(), self.editing.context())
                {
                    self.outbox.take_notice();
                    self.perform(action);
                } else if key.modifiers.contains(KeyModifiers::ALT) && is_character(key) {
                    // A key typed just after Esc looks like Alt and that key, which has no other use.
                    let plain = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
                    self.waiting.backlog().push_front(Event::Key(plain));
                    self.waiting.backlog().push_front(Event::Key(KeyCode::Esc.into()));
                }
            }
            Event::Mouse(mouse) => self.handle_mouse(*mouse),
            Event::Paste(text) => {
                self.outbox.take_notice();
                self.paste_text(text.clone());
            }
            _ => {}
        }
    }

    /// A few keys steer the show. Any other ends it.
    fn handle_in_screensaver(&mut self, event: &Event) {
        use Action::*;
        let Event::Key(key) = event else { return };
        match self.keymap.action_for((*key).into(), Context::Always) {
            Some(Step) => self.next_scene(),
            Some(action @ (TogglePause | Faster | Slower | NextTheme | NextGraphics | Suspend)) => {
                self.perform(action);
            }
            _ => self.perform(Quit),
        }
    }

    fn handle_in_dialog(&mut self, event: &Event) {
        if let Event::Key(key) = event {
            match self.keymap.action_for((*key).into(), Context::Always) {
                _ if key.code == KeyCode::Esc => return self.escape_dialog(),
                Some(action @ (Action::Quit | Action::Suspend)) if !is_character(key) => {
                    return self.perform(action);
                }
                _ => {}
            }
        }
        let in_characters = event.as_mouse_event().map(|it| Event::Mouse(self.locate_mouse(it).0));
        let aside = self.before_exercises.as_ref().map(|it| it.version);
        let Self { dialog: Some(dialog), screen, keymap, documents, frame, outbox, .. } = self
        else {
            return;
        };
        let context = DialogContext { screen: *screen, keymap, documents, frame, aside };
        let response = dialog.handle(in_characters.as_ref().unwrap_or(event), context, outbox);
        let passes_on = matches!(response, Response::PassOn);
        self.obey_dialog(response);
        if passes_on {
            self.handle_on_board(event);
        }
    }

    pub(super) fn escape_dialog(&mut self) {
        self.obey_dialog(self.dialog.as_ref().map_or(Response::Stay, Dialog::escape));
    }

    fn close_dialog(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Picker(picker)) => self.folders.browsed = picker.folder().to_owned(),
            Some(Dialog::Hunt(hunt)) => self.last_hunt.insert(hunt).stop(),
            _ => {}
        }
        self.end_trials();
    }

    pub(super) fn obey_dialog(&mut self, response: Response) {
        match response {
            Response::Stay => {}
            Response::Close | Response::PassOn => self.close_dialog(),
            Response::TryRule(rule) => self.try_rule(rule),
            Response::Save(saving) => self.save(*saving),
            Response::Choose(choice) => {
                self.close_dialog();
                self.obey_choice(choice);
            }
        }
    }

    fn obey_choice(&mut self, choice: Choice) {
        match choice {
            Choice::Action(action) => self.perform(action),
            Choice::Puzzle(index) => self.start_exercise(Series::Puzzles, index),
            Choice::Open(origin) => self.load_and_open(origin),
            Choice::Place(origin) => self.load_and_hold(origin),
            Choice::State(state) => self.editing.state = Some(state),
            Choice::Placing(cells) => self.play_placing(cells),
            Choice::Find { recipe, apgcode } => self.open_find(recipe, apgcode),
            Choice::Object(apgcode) => self.fly_to_object(&apgcode),
            Choice::Edit(edit) => self.edit(edit),
            Choice::Generation(target) => self.playback.go_to(target, &mut self.outbox),
            Choice::Cell(cell) => {
                self.editing.move_head(|_| cell);
                self.navigation.go_to_cell(cell, &mut self.outbox);
            }
            Choice::ForecastDistance(generations) => self.open_forecast(generations),
            Choice::StepSize(step) => self.playback.set_step(step, &mut self.outbox),
            Choice::Notes(notes) => self.documents.set_notes(notes, &mut self.outbox),
            Choice::Export(pattern, path) => self.export(*pattern, path),
        }
    }
}

//! Where each key, click and paste goes, and when.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::App;
use crate::tui::exercises::Series;
use crate::tui::runner::Command;
use crate::tui::state::dialog::{Choice, Dialog, HelpDialog, Purpose, Response};
use crate::tui::state::guide::{Attempt, GuideStep};
use crate::tui::state::input_queue::{Escaped, is_character};
use crate::tui::state::keys::{Action, Context};
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::screensaver::Screensaver;
use crate::tui::state::tab::{Role, TabEvent};
use crate::tui::state::waiting::Hold;

impl App {
    pub(super) fn take_input(&mut self, mut event: Event) {
        if let Event::Resize(columns, rows) = event {
            return self.screen = Rect::new(0, 0, columns, rows);
        }
        if let Some(escaped) = self.input.escaped.take() {
            match escaped {
                Escaped::Dialog => self.escape_dialog(),
                Escaped::InTab(_) => _ = self.tabs.front_mut().outbox.take_notice(),
            }
            match &mut event {
                Event::Key(key) if key.code == KeyCode::Esc => return,
                // Option and an arrow is ESC and then the arrow. The ESC has acted, so its Alt goes.
                Event::Key(key) => key.modifiers -= KeyModifiers::ALT,
                _ => {}
            }
        }
        self.input.events.push_back(event);
    }

    /// Shows at once what Esc would do, if that can be taken back.
    pub(super) fn preview_escape(&mut self) {
        if self.input.escaped.is_some() || self.holds_input() || self.screensaver.is_some() {
            return;
        }
        let escape = KeyEvent::from(KeyCode::Esc).into();
        let cancels =
            self.keymap().action_for(escape, self.tab().editing.context()) == Some(Action::Cancel);
        if self.dialog.get().is_some() {
            self.input.escaped = Some(Escaped::Dialog);
        } else if cancels && !self.has_work_to_stop() {
            self.input.escaped = self.tabs.front_mut().close_one_thing().map(Escaped::InTab);
        }
    }

    pub(super) fn undo_escape(&mut self) {
        if let Some(Escaped::InTab(closed)) = self.input.escaped.take() {
            self.tabs.front_mut().reopen(closed);
        }
    }

    pub(super) fn handle_queued_input(&mut self) {
        if self.holds_input() && self.is_busy() {
            self.break_off_wait();
        }
        while !self.holds_input()
            && let Some(event) = self.input.events.pop_front()
        {
            if self.screensaver.is_some() {
                self.handle_in_screensaver(&event);
            } else if self.dialog.get().is_some() {
                self.handle_in_dialog(&event);
            } else {
                self.handle_on_board(&event);
            }
            self.route_events();
        }
    }

    /// Lets Esc, quit and suspend skip the input queue during a long wait.
    fn break_off_wait(&mut self) {
        let is_text_due = self.dialog.get().is_some() || self.tab().waiting.expects_text();
        let is_travelling = self.tab().frame.heading_for.is_some();
        let way_out = self.input.skip_to_way_out(self.tabs.keymap(), is_text_due, is_travelling);
        let Some(action) = way_out else { return };
        // Only Esc gives up a save. Quitting waits for it.
        let is_escape = action == Action::Cancel;
        if action != Action::Quit {
            self.quitting.call_off();
        }
        let front = self.tab().id;
        let held = self.tabs.iter_mut().filter(|tab| tab.id == front || tab.holds_input());
        held.for_each(|tab| tab.stop_waiting(is_escape));
        if self.dialog.is_waiting() {
            self.obey_dialog(Response::Close);
        }
    }

    fn handle_on_board(&mut self, event: &Event) {
        match event {
            Event::Key(key) => {
                // The key that skips an exercise does so even with a piece in hand.
                let usual = self.keymap().action_for((*key).into(), Context::Always);
                let skip = usual.filter(|&it| it == Action::GoOn && self.attempt().is_some());
                if let Some(action) =
                    skip.or(self.keymap().action_for((*key).into(), self.tab().editing.context()))
                {
                    self.tabs.front_mut().outbox.take_notice();
                    self.perform(action);
                } else if key.modifiers.contains(KeyModifiers::ALT) && is_character(key) {
                    self.input.split_alt(*key);
                }
            }
            Event::Mouse(mouse) => self.handle_mouse(*mouse),
            Event::Paste(text) => self.tabs.front_mut().paste_text(text.clone()),
            _ => {}
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        let (MouseEvent { column, row, kind, .. }, layout) =
            (self.tab().locate_mouse(mouse).0, self.layout());
        let is_click_in = |area: Rect| {
            kind == MouseEventKind::Down(MouseButton::Left)
                && area.contains(Position::new(column, row))
        };
        if let Some(label) = self.tab_labels().iter().find(|label| is_click_in(label.area)) {
            self.tabs.switch_to(label.id);
        } else if is_click_in(layout.hints) {
            if let Some(action) =
                self.hints().iter().find_map(|it| it.action_at(column, self.keymap()))
            {
                self.perform(action);
            }
        } else if is_click_in(layout.guide) && self.attempt().is_none_or(Attempt::is_done) {
            self.perform(Action::GoOn);
        } else {
            self.tabs.front_mut().handle_mouse(mouse);
        }
    }

    /// A few keys steer the show. Any other ends it.
    fn handle_in_screensaver(&mut self, event: &Event) {
        let Event::Key(key) = event else { return };
        match self.keymap().action_for((*key).into(), Context::Always) {
            Some(Action::Step) => {
                if let Some(show) = &mut self.screensaver {
                    show.next_scene(self.tabs.front_mut());
                }
            }
            Some(action) if Screensaver::ACTIONS.contains(&action) => self.perform(action),
            _ => self.perform(Action::Quit),
        }
    }

    fn handle_in_dialog(&mut self, event: &Event) {
        if let Event::Key(key) = event {
            match self.keymap().action_for((*key).into(), Context::Always) {
                _ if key.code == KeyCode::Esc => return self.escape_dialog(),
                Some(action @ (Action::Quit | Action::Suspend)) if !is_character(key) => {
                    return self.perform(action);
                }
                _ => {}
            }
        }
        let in_characters =
            event.as_mouse_event().map(|it| Event::Mouse(self.tab().locate_mouse(it).0));
        let drawings =
            Vec::from_iter(self.tabs.iter().filter_map(|tab| tab.documents.kept_as().cloned()));
        let Some(dialog) = self.dialog.get_mut() else { return };
        let event_for_dialog = in_characters.as_ref().unwrap_or(event);
        let response = self.tabs.front_mut().pass_to_dialog(dialog, event_for_dialog, &drawings);
        let passes_on = matches!(response, Response::PassOn);
        self.obey_dialog(response);
        if passes_on {
            self.handle_on_board(event);
        }
    }

    pub(super) fn escape_dialog(&mut self) {
        self.obey_dialog(self.dialog.get().map_or(Response::Stay, Dialog::escape));
    }

    pub(super) fn obey_dialog(&mut self, response: Response) {
        match response {
            Response::Stay => {}
            Response::TryRule(rule) => self.dialog.try_rule(&rule, &mut self.tabs),
            Response::TryWords(words) => self.tabs.front_mut().hold_words(words.map(|it| *it)),
            Response::Close | Response::PassOn => {
                self.dialog.close(&mut self.tabs);
                self.quitting.call_off();
            }
            Response::Save(saving) => {
                let dialog = self.dialog.close(&mut self.tabs);
                self.tabs.front_mut().save(*saving, dialog);
            }
            Response::Choose(choice) => {
                self.dialog.close(&mut self.tabs);
                match choice {
                    Choice::Action(action) => self.perform(action),
                    Choice::Puzzle(index) => {
                        self.ask_guide(GuideStep::Start(Series::Puzzles, index))
                    }
                    choice => self.tabs.front_mut().obey(choice, &self.appearance),
                }
            }
        }
    }

    fn ask_guide(&mut self, step: GuideStep) {
        self.tabs.front_mut().once_caught_up(TabEvent::Guide(step));
    }

    /// Does an action that concerns more than the tab in front, and passes any other on to that.
    pub(super) fn perform(&mut self, action: Action) {
        let exercise = self.attempt().map(Attempt::exercise);
        let situation = self.palette_situation();
        let Self { tabs, dialog, appearance, .. } = self;
        match action {
            Action::BoardOnly => {
                tabs.front_mut().navigation.hide_cursor();
                if appearance.toggle_board_only() {
                    tabs.tell(format!("{} brings the rest back", tabs.keymap().way_to(action)));
                }
            }
            Action::NextTheme => tabs.tell(appearance.next_theme()),
            Action::Trails => tabs.tell(appearance.toggle_trails()),
            Action::Glide => tabs.tell(appearance.toggle_gliding()),
            Action::NextGraphics => tabs.tell(appearance.next_graphics()),
            Action::Paste if exercise.is_some_and(|it| tabs.front_mut().take_piece(it)) => {}
            Action::Paste => tabs.front_mut().paste(self.clipboard.clone()),

            Action::NewTab => {
                let rule = tabs.front().frame.rule.on_grid(None);
                tabs.add(Role::User).open_blank(rule);
            }
            Action::CloseTab if exercise.is_some() => self.guide.dismiss(tabs),
            Action::CloseTab => tabs.close_front(),
            Action::NextTab => tabs.switch_by(1),
            Action::PreviousTab => tabs.switch_by(-1),
            Action::DuplicateTab => {
                tabs.front_mut().hand_over_board(Hold::Keys, TabEvent::BoardToDuplicate)
            }
            Action::CompareTabs => tabs.compare_with_next(),

            Action::Patterns => dialog.open_picker(Purpose::Presets, tabs),
            Action::OpenKept => dialog.open_picker(Purpose::Drawings, tabs),
            Action::OpenFile => dialog.open_picker(Purpose::Files, tabs),
            Action::Puzzles => dialog.open(Dialog::puzzles(&self.guide), tabs),
            Action::Palette => dialog.open(Dialog::palette(tabs.keymap(), &situation), tabs),
            Action::Help => dialog.open(Dialog::Help(HelpDialog::default()), tabs),
            Action::Tour => {
                self.ask_guide(GuideStep::Start(Series::Tour, self.guide.tour_resumes_at()))
            }
            Action::GoOn => self.ask_guide(GuideStep::GoOn),
            Action::Hint => self.ask_guide(GuideStep::Hint),

            Action::Cancel => self.cancel(),
            Action::Suspend => tabs.front_mut().outbox.ask_terminal(TerminalEffect::Suspend),
            Action::Quit => {
                if !self.quitting.is_checking() {
                    self.escape_dialog();
                }
                self.quitting.ask(&mut self.tabs);
            }
            _ => tabs.front_mut().perform(action),
        }
    }

    fn cancel(&mut self) {
        if self.tabs.front_mut().finds.stop() {
            self.tabs.tell("Stopped; nothing was changed");
        } else if self.has_work_to_stop() {
            self.tabs.front_mut().outbox.send(Command::Cancel);
        } else if self.would_leave_guide() && self.appearance.is_board_only() {
            self.perform(Action::BoardOnly);
        } else if self.would_leave_guide() {
            self.guide.dismiss(&mut self.tabs);
        } else {
            self.tabs.front_mut().close_one_thing();
        }
    }
}

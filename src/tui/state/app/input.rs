//! Where each key, click and paste goes, and when.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::App;
use super::escape::Closed;
use crate::tui::runner::Command;
use crate::tui::state::dialog::{Dialog, DialogContext, Response};
use crate::tui::state::keys::{Action, Context};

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
            } else {
                self.outbox.take_notice();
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
            let key = self.waiting.backlog()[0].as_key_event();
            // Only Esc gives up a save. Quitting waits for it.
            if key.and_then(|key| self.keymap.action_for(key.into(), Context::Always))
                == Some(Action::Cancel)
            {
                self.waiting.cancel_held_writes();
                self.is_asked_to_quit = false;
            }
            self.waiting.give_up();
            self.navigation.stop_waiting();
            if self.dialog.as_ref().is_some_and(Dialog::is_waiting) {
                self.close_dialog();
            }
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
}

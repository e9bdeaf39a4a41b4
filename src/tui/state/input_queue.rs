//! The input that is held back, so that keys typed ahead of an answer act on its result.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::keys::{Action, Context, Keymap};
use super::tab::Closed;

/// After this long, a wait is shown and can be broken off.
const LONG_WAIT: Duration = Duration::from_millis(300);

/// What a lone ESC has closed, before it is known to have been the Esc key.
pub(super) enum Escaped {
    /// The dialog is only hidden, so that it misses none of its answers.
    Dialog,
    InTab(Closed),
}

#[derive(Default)]
pub(super) struct InputQueue {
    pub events: VecDeque<Event>,
    pub escaped: Option<Escaped>,
    stalled_since: Option<Instant>,
}

/// Whether a text field would take this key as a character.
pub(super) fn is_character(key: &KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char(_)) && !key.modifiers.contains(KeyModifiers::CONTROL)
}

impl InputQueue {
    /// Notes whether the app is kept waiting just now, by an answer or by the runner.
    pub fn set_stalled(&mut self, is_stalled: bool, now: Instant) {
        self.stalled_since = is_stalled.then(|| self.stalled_since.unwrap_or(now));
    }

    pub fn has_waited_long(&self, now: Instant) -> bool {
        self.stalled_since.is_some_and(|since| now >= since + LONG_WAIT)
    }

    /// When the wait will become a long one, if that is still to come.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.stalled_since.map(|since| since + LONG_WAIT).filter(|&time| time > now)
    }

    /// Drops what is ahead of the first key that stops or leaves, and returns that key's action. A key
    /// that may be part of a name does not count.
    pub fn skip_to_way_out(
        &mut self,
        keymap: &Keymap,
        is_text_due: bool,
        is_travelling: bool,
    ) -> Option<Action> {
        let way_out = |(position, event): (usize, &Event)| {
            let key = event.as_key_event()?;
            let action = keymap.action_for(key.into(), Context::Always)?;
            let stops = match action {
                Action::Cancel | Action::Quit | Action::Suspend => true,
                Action::TogglePause | Action::Reset => is_travelling,
                _ => false,
            };
            let may_be_text = is_character(&key) && (is_text_due || position > 0);
            (stops && !may_be_text).then_some((position, action))
        };
        let (position, action) = self.events.iter().enumerate().find_map(way_out)?;
        self.events.drain(..position);
        Some(action)
    }

    /// Puts back Alt and a key as Esc and then that key, which is how they look when typed quickly.
    pub fn split_alt(&mut self, key: KeyEvent) {
        let plain = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
        self.events.push_front(Event::Key(plain));
        self.events.push_front(Event::Key(KeyCode::Esc.into()));
    }
}

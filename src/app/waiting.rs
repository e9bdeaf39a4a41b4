//! Holding input back while a reply is due, so that keys typed ahead act on its result.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};

use super::action::{Action, Context};
use super::{App, Chore};
use crate::geometry::Rect;
use crate::runner::{Command, Purpose};

/// After this long, a wait is shown and can be broken off.
const LONG_WAIT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    /// A frame fitted to the pattern.
    Fit,
    Snapshot(Purpose),
    Loaded,
    Parsed,
    Probed,
    Completed,
    Listed,
    Saved,
}

#[derive(Clone, Copy)]
pub(super) struct Wait {
    reply: Reply,
    since: Instant,
}

impl App {
    pub(super) fn wait_for(&mut self, reply: Reply) {
        self.wait = Some(Wait { reply, since: self.now });
    }

    pub(super) fn await_chore(&mut self, chore: Chore, reply: Reply) {
        self.start_chore(chore);
        self.wait_for(reply);
    }

    pub(super) fn await_snapshot(&mut self, purpose: Purpose, area: Option<Rect>) {
        self.send(Command::Snapshot(purpose, area));
        self.wait_for(Reply::Snapshot(purpose));
    }

    pub(super) fn is_waiting_for(&self, reply: Reply) -> bool {
        self.wait.is_some_and(|wait| wait.reply == reply)
    }

    /// Returns whether this reply was still wanted.
    pub(super) fn end_wait(&mut self, reply: Reply) -> bool {
        self.wait.take_if(|wait| wait.reply == reply).is_some()
    }

    /// When the wait will become a long one, if that is still to come.
    pub(super) fn wait_tick(&self) -> Option<Instant> {
        self.wait.map(|wait| wait.since + LONG_WAIT).filter(|&time| time > self.now)
    }

    /// Whether keys have been held back for long enough to say so.
    pub fn is_busy(&self) -> bool {
        self.wait.is_some() && self.wait_tick().is_none()
    }

    /// Esc, quit and suspend do not stay behind a long wait, unless they may be part of a name.
    pub(super) fn break_long_wait(&mut self) {
        let asks_for_text = [Purpose::Save, Purpose::SaveAs, Purpose::Export].map(Reply::Snapshot);
        let is_text_due = self.dialog.is_some()
            || asks_for_text.into_iter().any(|reply| self.is_waiting_for(reply));
        let is_way_out = |(position, event): (usize, &Event)| {
            let Some(key) = event.as_key_event() else { return false };
            let is_letter = matches!(key.code, KeyCode::Char(_))
                && !key.modifiers.contains(KeyModifiers::CONTROL);
            let action = self.keymap.action_for(key.into(), Context::Always);
            matches!(action, Some(Action::Cancel | Action::Quit | Action::Suspend))
                && !(is_letter && (is_text_due || position > 0))
        };
        if self.is_busy()
            && let Some(position) = self.backlog.iter().enumerate().position(is_way_out)
        {
            self.backlog.drain(..position);
            self.wait = None;
            self.send(Command::Cancel);
        }
    }
}

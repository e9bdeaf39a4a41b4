//! All that the app's parts want done outside themselves, and what they have to tell the person.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::tui::jobs::{Request, Task, Ticket};
use crate::tui::runner::{Command, Frame};

pub(crate) enum Effect {
    Command(Command),
    Request(Request),
    Terminal(TerminalEffect),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TerminalEffect {
    SetClipboard(String),
    Suspend,
    Quit,
}

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    expires: Option<Instant>,
}

pub(crate) struct Outbox {
    effects: Vec<Effect>,
    /// How many commands have been sent, not counting `Inspect`. A frame says how many it has seen.
    commands_sent: u64,
    notice: Option<Notice>,
    now: Instant,
}

impl Outbox {
    pub(super) fn new(now: Instant) -> Self {
        Self { effects: Vec::new(), commands_sent: 0, notice: None, now }
    }

    /// The time of the message in hand.
    pub(super) fn now(&self) -> Instant {
        self.now
    }

    pub(super) fn set_time(&mut self, now: Instant) {
        self.now = now;
        self.notice.take_if(|notice| notice.expires.is_some_and(|time| now >= time));
    }

    pub(super) fn send(&mut self, command: Command) {
        self.commands_sent += u64::from(command.is_shown());
        self.effects.push(Effect::Command(command));
    }

    pub(super) fn commands_sent(&self) -> u64 {
        self.commands_sent
    }

    /// Whether `frame` was made after every command so far was taken up.
    pub(super) fn is_seen_by(&self, frame: &Frame) -> bool {
        frame.progress.commands_seen == self.commands_sent
    }

    #[must_use = "dropping the ticket cancels a query"]
    pub(super) fn ask<T: Send + 'static>(&mut self, task: Task<T>) -> Ticket<T> {
        // The ids are unique among all tabs, since a dialog's answer may come through any of them.
        static REQUESTS_MADE: AtomicU64 = AtomicU64::new(0);
        let (request, ticket) = task.into_request(REQUESTS_MADE.fetch_add(1, Ordering::Relaxed));
        self.effects.push(Effect::Request(request));
        ticket
    }

    pub(super) fn ask_terminal(&mut self, effect: TerminalEffect) {
        self.effects.push(Effect::Terminal(effect));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.post(text.into(), false);
    }

    /// For what takes longer to read, or to wait for.
    pub(super) fn tell_until_a_key(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false, expires: None });
    }

    pub(super) fn complain(&mut self, text: impl Into<String>) {
        self.post(text.into(), true);
    }

    fn post(&mut self, text: String, is_error: bool) {
        let reading_time = Duration::from_millis(2500 + 60 * text.len().min(200) as u64);
        let expires = self.now + if is_error { 2 * reading_time } else { reading_time };
        self.notice = Some(Notice { text, is_error, expires: Some(expires) });
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        self.notice.as_ref().and_then(|notice| notice.expires)
    }
}

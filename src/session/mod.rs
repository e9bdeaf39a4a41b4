//! The app with its runner and its chores: all of the program but the terminal itself.

mod chores;
mod watch;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::app::{App, Done, Effect, Launch, Message, Request};
use crate::files::Kept;
use crate::runner::{Command, Motion, Purpose, Report, Runner};
use crate::universe::Options;
use chores::Chores;
pub(crate) use watch::Reloader;

/// How long quitting waits for a step to end before it keeps the generation that it has.
const QUIT_PATIENCE: Duration = Duration::from_millis(500);

/// Everything that wakes the main thread.
#[expect(clippy::large_enum_variant, reason = "nearly every signal is the large one")]
pub(crate) enum Signal {
    App(Message),
    /// Something outside the app wants it suspended or ended.
    Request(Request),
    /// The process was stopped and continued, so the screen may hold anything.
    #[cfg(unix)]
    Continued,
    Panicked,
}

/// What a session works with, apart from the app's own settings.
pub(crate) struct Surroundings {
    pub options: Options,
    /// Where boards are kept, if there is a home folder.
    pub kept: Option<Kept>,
    pub folders: Vec<PathBuf>,
    pub reloader: Option<Reloader>,
}

pub(crate) struct Session {
    pub app: App,
    runner: Runner,
    chores: Chores,
    sender: Sender<Signal>,
    inbox: Receiver<Signal>,
    requests: Vec<Request>,
    #[cfg(test)]
    effects_seen: usize,
}

impl Session {
    pub fn start(launch: Launch, mut surroundings: Surroundings, screen: Rect) -> Self {
        let (sender, inbox) = mpsc::channel();
        let reports = sender.clone();
        let runner = Runner::spawn(surroundings.options.clone(), move |report| {
            let _ = reports.send(Signal::App(Message::Report(report)));
        });
        let chores = Chores::new(
            surroundings.options,
            surroundings.kept,
            surroundings.folders,
            sender.clone(),
        );
        if let Some(reloader) = surroundings.reloader.take() {
            reloader.spawn(sender.clone());
        }
        let app = App::new(launch, screen, Instant::now());
        let mut session = Self {
            app,
            runner,
            chores,
            sender,
            inbox,
            requests: Vec::new(),
            #[cfg(test)]
            effects_seen: 0,
        };
        session.carry_out_effects();
        session
    }

    pub fn sender(&self) -> Sender<Signal> {
        self.sender.clone()
    }

    /// Waits for a signal, until `deadline` or the app's next tick. With neither, it may be for ever.
    pub fn receive(&self, deadline: Option<Instant>) -> Signal {
        let wake_at = deadline.into_iter().chain(self.app.next_tick()).min();
        let patience =
            wake_at.map_or(Duration::MAX, |time| time.saturating_duration_since(Instant::now()));
        self.inbox.recv_timeout(patience).unwrap_or(Signal::App(Message::Tick))
    }

    pub fn try_receive(&self) -> Option<Signal> {
        self.inbox.try_recv().ok()
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        let message = match message {
            Message::Report(Report::Frame) => self
                .runner
                .take_frame()
                .map_or(Message::Tick, |frame| Message::Frame(Box::new(frame))),
            other => other,
        };
        self.app.update(message, now);
        self.carry_out_effects();
    }

    /// Writes out the last edit now, without waiting for its time.
    pub fn keep_drawing(&mut self) {
        self.app.keep_drawing();
        self.carry_out_effects();
    }

    /// What the app has asked of the terminal.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            #[cfg(test)]
            {
                self.effects_seen += 1;
            }
            match effect {
                Effect::Command(command) => self.runner.send(command),
                Effect::Chore(chore) => self.chores.start(*chore),
                Effect::Terminal(request) => self.requests.push(request),
            }
        }
    }

    /// Keeps the board, waits for every write, and returns what the user should be told.
    pub fn close(mut self, is_runner_alive: bool) -> Vec<String> {
        self.runner.send(Command::Move(Motion::Paused));
        self.runner.send(Command::Snapshot(Purpose::Quit, None));
        let mut remarks = Vec::new();
        let mut note = |signal: &Signal| {
            if let Signal::App(Message::Done(Done::NotKept(cause) | Done::Saved(_, Err(cause)))) =
                signal
            {
                remarks.push(cause.clone());
            }
        };
        let mut patience = if is_runner_alive { QUIT_PATIENCE } else { Duration::ZERO };
        loop {
            match self.inbox.recv_timeout(patience) {
                Ok(Signal::App(Message::Report(report))) => {
                    let is_last = matches!(report, Report::Snapshot(Purpose::Quit, _));
                    self.app.hear_at_quit(report);
                    if is_last {
                        break;
                    }
                }
                Ok(Signal::Panicked) => break,
                Ok(other) => note(&other),
                Err(_) if patience != QUIT_PATIENCE => break,
                Err(_) => {
                    self.runner.send(Command::Cancel);
                    patience *= 20;
                }
            }
        }
        self.keep_drawing();
        self.chores.finish();
        self.inbox.try_iter().for_each(|signal| note(&signal));
        if remarks.is_empty() && self.app.has_unsaved_drawing() {
            remarks.push("your drawing is kept; `lifelab --resume` opens it".to_owned());
        }
        remarks
    }
}

#[cfg(test)]
mod tests;

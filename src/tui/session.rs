//! The app with its runner and its jobs: all of the program but the terminal itself.

use std::collections::BTreeMap;
use std::time::Instant;

use ratatui::layout::Rect;

use super::jobs::{Jobs, Tools};
use super::runner::{BoardEvent, Command, Frame, Runner};
use super::state::{App, Effect, Launch, Message, TerminalEffect};
use crate::tui::abilities::Abilities;
use crate::work::Options;

pub(super) struct Session {
    pub app: App,
    runner: Runner,
    jobs: Jobs,
    /// The requests that have not been answered yet, by id, each with whether it is a write.
    unanswered: BTreeMap<u64, bool>,
    /// A frame waits here until the app has heard all that the runner said before making it.
    early_frame: Option<Frame>,
    events_heard: u64,
    terminal_effects: Vec<TerminalEffect>,
    /// What the person is to be told after the screen has gone. `Some` once quitting has begun.
    parting_words: Option<Vec<String>>,
}

impl Session {
    /// `post` is how the threads get a message to [`Self::update`].
    pub fn start(
        launch: Launch,
        screen: Rect,
        abilities: Abilities,
        options: Options,
        tools: Tools,
        post: impl Fn(Message) + Clone + Send + Sync + 'static,
    ) -> Self {
        let post_answer = post.clone();
        let mut session = Self {
            app: App::new(launch, screen, abilities, Instant::now()),
            runner: Runner::spawn(options, move |event| post(Message::Board(event))),
            jobs: Jobs::new(tools, move |answer| post_answer(Message::Answer(answer))),
            unanswered: BTreeMap::new(),
            early_frame: None,
            events_heard: 0,
            terminal_effects: Vec::new(),
            parting_words: None,
        };
        session.carry_out_effects();
        session
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        match &message {
            Message::Answer(answer) => _ = self.unanswered.remove(&answer.id()),
            Message::Board(BoardEvent::FrameReady) => self.early_frame = self.runner.take_frame(),
            Message::Board(_) => self.events_heard += 1,
            _ => {}
        }
        self.deliver(message, now);
        if let Some(frame) =
            self.early_frame.take_if(|it| it.progress.events_told <= self.events_heard)
        {
            self.deliver(Message::Frame(Box::new(frame)), now);
        }
    }

    fn deliver(&mut self, message: Message, now: Instant) {
        match &mut self.parting_words {
            None => self.app.update(message, now),
            Some(words) => {
                self.app.update_while_quitting(message);
                let notice = self.app.outbox.take_notice().map(|notice| notice.text);
                words.extend(notice.filter(|text| !words.contains(text)));
            }
        }
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.outbox.take_effects() {
            match effect {
                Effect::Command(command) => self.runner.send(command),
                Effect::Request(request) => {
                    self.unanswered.insert(request.id(), request.is_durable());
                    self.jobs.start(request, &self.runner);
                }
                Effect::Terminal(effect) => self.terminal_effects.push(effect),
            }
        }
    }

    pub fn take_terminal_effects(&mut self) -> Vec<TerminalEffect> {
        std::mem::take(&mut self.terminal_effects)
    }

    /// Whether nothing more will come without new input, other than by running.
    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.unanswered.is_empty() && (self.parting_words.is_some() || self.app.is_frame_current())
    }

    /// The board as the runner has it, once it has obeyed every command so far.
    #[cfg(test)]
    pub fn board(&self) -> crate::pattern::Pattern {
        let (sender, receiver) = std::sync::mpsc::channel();
        let read = move |universe: &crate::Universe| sender.send(universe.to_pattern()).unwrap();
        self.runner.send(Command::Inspect(super::runner::Timing::OnArrival, Box::new(read)));
        receiver.recv().unwrap()
    }

    /// Writes out the last edit now, without waiting for its time.
    pub fn keep_drawing(&mut self) {
        self.app.keep_drawing();
        self.carry_out_effects();
    }

    pub fn has_kept_everything(&self) -> bool {
        self.jobs.has_kept_everything()
    }

    /// Starts keeping the board. Messages must go on coming while it awaits anything.
    pub fn begin_quitting(&mut self) {
        self.parting_words = Some(Vec::new());
        self.app.begin_quitting();
        self.carry_out_effects();
    }

    /// Whether quitting still waits for the runner to hand over the board.
    pub fn awaits_board(&self) -> bool {
        self.app.awaits_board()
    }

    /// Breaks off the step or edit that the runner is in, so that it hands over what it has.
    pub fn hurry(&self) {
        self.runner.send(Command::Cancel);
    }

    /// If the runner has not answered by now, only the last edit can be kept.
    pub fn do_without_board(&mut self) {
        self.app.quit_without_board();
        self.carry_out_effects();
    }

    /// Whether any write has yet to be answered. An answer may start another.
    pub fn awaits_writes(&self) -> bool {
        self.unanswered.values().any(|&is_write| is_write)
    }

    /// The names of the files that are still being written.
    pub fn unfinished_writes(&self) -> Vec<String> {
        self.jobs.unfinished_writes()
    }

    pub fn parting_words(self) -> Vec<String> {
        let mut words = self.parting_words.unwrap_or_default();
        if self.app.documents.has_kept_cells() {
            words.push("your drawing is kept; `lifelab --resume` opens it".to_owned());
        }
        words
    }
}

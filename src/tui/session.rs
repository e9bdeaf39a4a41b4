//! The app with a runner for each tab, and its jobs: all of the program but the terminal itself.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::abilities::Abilities;
use super::jobs::{Jobs, Tools};
use super::runner::{BoardEvent, Command, Frame, Runner};
use super::state::{App, Effect, Launch, Message, TabId, TabMessage, TerminalEffect};
use crate::work::Options;

type Post = Arc<dyn Fn(Message) + Send + Sync>;

/// A tab's runner, and how far the app has followed it.
struct TabRunner {
    runner: Runner,
    /// A frame waits here until the app has heard all that the runner said before making it.
    early_frame: Option<Frame>,
    events_heard: u64,
}

pub(super) struct Session {
    pub app: App,
    runners: BTreeMap<TabId, TabRunner>,
    options: Options,
    post: Post,
    jobs: Jobs,
    /// The requests that have not been answered yet, by id, each with whether it is a write.
    unanswered: BTreeMap<u64, bool>,
    terminal_effects: Vec<TerminalEffect>,
    /// What the person is to be told after the screen has gone. `Some` once quitting has begun.
    exit_messages: Option<Vec<String>>,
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
        let mut session = Self {
            app: App::new(launch, screen, abilities, Instant::now()),
            runners: BTreeMap::new(),
            options,
            post: Arc::new(post),
            jobs: Jobs::new(tools),
            unanswered: BTreeMap::new(),
            terminal_effects: Vec::new(),
            exit_messages: None,
        };
        session.carry_out_effects();
        session
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        let Message::Tab(id, news) = &message else { return self.deliver(message, now) };
        let id = *id;
        match (news, self.runners.get_mut(&id)) {
            (TabMessage::Answer(answer), _) => _ = self.unanswered.remove(&answer.id()),
            (TabMessage::Board(BoardEvent::FrameReady), Some(it)) => {
                it.early_frame = it.runner.take_frame()
            }
            (TabMessage::Board(_), Some(it)) => it.events_heard += 1,
            _ => {}
        }
        self.deliver(message, now);
        if let Some(TabRunner { early_frame, events_heard, .. }) = self.runners.get_mut(&id)
            && let Some(frame) = early_frame.take_if(|it| it.progress.events_told <= *events_heard)
        {
            self.deliver(Message::Tab(id, TabMessage::Frame(Box::new(frame))), now);
        }
    }

    fn deliver(&mut self, message: Message, now: Instant) {
        self.app.update(message, now);
        if let Some(words) = &mut self.exit_messages {
            for notice in self.app.tabs.iter_mut().filter_map(|tab| tab.outbox.take_notice()) {
                words.extend(Some(notice.text).filter(|text| !words.contains(text)));
            }
        }
        self.carry_out_effects();
    }

    /// A new tab gets its runner here, and that of a tab that has gone ends.
    fn carry_out_effects(&mut self) {
        self.runners.retain(|&id, _| self.app.tabs.iter().any(|tab| tab.id == id));
        for tab in self.app.tabs.iter_mut() {
            let (id, post) = (tab.id, self.post.clone());
            let post = move |message| post(Message::Tab(id, message));
            let TabRunner { runner, .. } = self.runners.entry(id).or_insert_with(|| {
                let post = post.clone();
                let runner = Runner::spawn(self.options.clone(), move |event| {
                    post(TabMessage::Board(event))
                });
                TabRunner { runner, early_frame: None, events_heard: 0 }
            });
            for effect in tab.outbox.take_effects() {
                match effect {
                    Effect::Command(command) => runner.send(command),
                    Effect::Request(request) => {
                        self.unanswered.insert(request.id(), request.is_durable());
                        let post = post.clone();
                        self.jobs.start(
                            request,
                            runner,
                            Arc::new(move |it| post(TabMessage::Answer(it))),
                        );
                    }
                    Effect::Terminal(effect) => self.terminal_effects.push(effect),
                }
            }
        }
    }

    pub fn take_terminal_effects(&mut self) -> Vec<TerminalEffect> {
        std::mem::take(&mut self.terminal_effects)
    }

    /// Whether nothing more will come without new input, other than by running.
    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.unanswered.is_empty()
            && (self.exit_messages.is_some()
                || self.app.tabs.iter().all(|tab| tab.is_frame_current()))
    }

    /// The board as the runner has it, once it has obeyed every command so far.
    #[cfg(test)]
    pub fn board(&self) -> crate::pattern::Pattern {
        let (sender, receiver) = std::sync::mpsc::channel();
        let read = move |universe: &crate::Universe| sender.send(universe.to_pattern()).unwrap();
        self.runners[&self.app.tab().id]
            .runner
            .send(Command::Inspect(super::runner::Timing::OnArrival, Box::new(read)));
        receiver.recv().unwrap()
    }

    /// Writes out the last edit now, without waiting for its time.
    pub fn keep_drawing(&mut self) {
        self.app.keep_drawings();
        self.carry_out_effects();
    }

    pub fn has_kept_everything(&self) -> bool {
        self.jobs.has_kept_everything()
    }

    /// Starts keeping the board. Messages must go on coming while it awaits anything.
    pub fn begin_quitting(&mut self) {
        self.exit_messages = Some(Vec::new());
        self.app.begin_quitting();
        self.carry_out_effects();
    }

    /// Whether quitting still waits for the runner to hand over the board.
    pub fn awaits_board(&self) -> bool {
        self.app.awaits_board()
    }

    /// Breaks off the step or edit that the runner is in, so that it hands over what it has.
    pub fn hurry(&self) {
        self.runners.values().for_each(|it| it.runner.send(Command::Cancel));
    }

    /// If the runner has not answered by now, only the last edit can be kept.
    pub fn do_without_board(&mut self) {
        self.app.quit_without_boards();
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

    pub fn exit_messages(self) -> Vec<String> {
        let mut words = self.exit_messages.unwrap_or_default();
        if self.app.tabs.has_kept_cells() {
            words.push("your drawing is kept; `lifelab --resume` opens it".to_owned());
        }
        words
    }
}

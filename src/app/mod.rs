//! The state of the interface, and how each message changes it. There is no I/O here.
//!
//! ```text
//! key -> keymap -> Action -> App::update -> Effect -> runner, chores
//!                            ui::draw(&App)  <- Message <-
//! ```

mod action;
mod chord;
mod dialog;
mod document;
mod editing;
mod effect;
mod explain;
mod hints;
mod insight;
mod keeping;
mod keymap;
mod layout;
mod menu;
mod mouse;
mod navigate;
mod pages;
mod perform;
mod picker;
mod prompt;
mod saving;
mod screensaver;
mod tool;
mod waiting;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Rect as Area;

pub(crate) use action::Action;
#[cfg(test)]
pub(crate) use chord::Chord;
pub(crate) use dialog::Dialog;
pub(crate) use document::Resumed;
pub(crate) use effect::{Chore, Done, Effect, Intent, Message, Request, Saving};
pub(crate) use explain::{Fate, Lesson};
pub(crate) use keymap::Keymap;
pub(crate) use layout::{Layout, MenuLayout, Panels, centred};
pub(crate) use menu::Menu;
pub(crate) use pages::{Entry, HELP_COLUMN_WIDTH, Page, facts};
pub(crate) use picker::{Choice, Picker, Tab};
pub(crate) use prompt::Prompt;
pub(crate) use tool::{Mirror, Shape, Tool};

use crate::files::Source;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::random::Random;
use crate::runner::{Command, Frame, Motion, Purpose, Report, Speed};
use crate::view::{Camera, Colours, Rgb, Theme};
use document::Documents;
use insight::Insight;
use keeping::Keeper;
use screensaver::Screensaver;
use waiting::{Reply, Wait};

/// How the app is to start.
pub(crate) struct Launch {
    pub start: Start,
    pub paused: bool,
    pub speed: Option<Speed>,
    pub stop_at: Option<u128>,
    pub theme: &'static Theme,
    pub background: Rgb,
    pub keymap: Keymap,
    /// The working folder.
    pub folder: PathBuf,
    /// For soups and random fills.
    pub seed: u64,
    /// A number that no other run of the program has.
    pub run: u64,
}

pub(crate) enum Start {
    Pattern(Box<Source>),
    Resumed(Box<Resumed>),
    Blank(crate::rule::Rule),
    Screensaver,
}

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    expires: Instant,
}

pub(crate) struct App {
    pub screen: Area,
    /// The newest picture from the runner.
    pub frame: Frame,
    pub cursor: Point,
    pub motion: Motion,
    pub speed: Speed,
    pub follows: bool,
    pub tool: Tool,
    pub mirror: Option<Mirror>,
    pub dialog: Option<Dialog>,
    pub panels: Panels,
    pub notice: Option<Notice>,
    pub theme: &'static Theme,
    pub background: Rgb,
    pub keymap: Keymap,
    pub documents: Documents,
    pub insight: Insight,
    pub screensaver: Option<Screensaver>,
    /// Where the next frame will look from.
    camera: Camera,
    /// How many commands have been sent, and how many had been when the camera was last moved.
    commands_sent: u64,
    looked_at: u64,
    /// The generation that scrubbing last asked for, until a frame shows it.
    scrubbed_to: Option<(u128, u64)>,
    keeper: Keeper,
    /// What was last selected or put down.
    last_selection: Option<Rect>,
    clipboard: Option<Cells>,
    drag: Option<mouse::Drag>,
    /// The working folder, and the one that the file browser was last in.
    home: PathBuf,
    folder: PathBuf,
    random: Random,
    now: Instant,
    wait: Option<Wait>,
    backlog: VecDeque<Event>,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(launch: Launch, screen: Area, now: Instant) -> Self {
        let (camera, random) = (Camera::new(1, 1), Random::new(launch.seed));
        let mut app = Self {
            screen,
            frame: Frame::blank(camera),
            cursor: Point::default(),
            motion: Motion::Paused,
            speed: launch.speed.unwrap_or_default(),
            follows: false,
            tool: Tool::Cursor,
            mirror: None,
            dialog: None,
            panels: Panels::default(),
            notice: None,
            theme: launch.theme,
            background: launch.background,
            keymap: launch.keymap,
            documents: Documents::default(),
            keeper: Keeper::new(launch.run),
            last_selection: None,
            insight: Insight::new(),
            screensaver: None,
            camera,
            commands_sent: 0,
            looked_at: 0,
            scrubbed_to: None,
            clipboard: None,
            drag: None,
            home: launch.folder.clone(),
            folder: launch.folder,
            random,
            now,
            wait: None,
            backlog: VecDeque::new(),
            effects: Vec::new(),
        };
        let starts_paused =
            launch.paused || matches!(launch.start, Start::Blank(_) | Start::Resumed(..));
        match launch.start {
            Start::Pattern(source) => app.open(*source),
            Start::Resumed(resumed) => app.resume(*resumed),
            Start::Blank(rule) => app.open_blank(rule, true),
            Start::Screensaver => app.start_screensaver(launch.speed),
        }
        app.send(Command::SetSpeed(app.speed));
        launch.stop_at.into_iter().for_each(|generation| app.send(Command::StopAt(generation)));
        app.set_motion(if starts_paused { Motion::Paused } else { Motion::Forward });
        app
    }

    pub fn layout(&self) -> Layout {
        if self.screensaver.is_some() {
            Layout::bare(self.screen)
        } else {
            Layout::new(self.screen, self.panels)
        }
    }

    pub fn colours(&self) -> Colours {
        self.theme.on(self.background)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// When [`Message::Tick`] is next wanted. Left alone and paused, that is never.
    pub fn next_tick(&self) -> Option<Instant> {
        let timers = [
            self.notice.as_ref().map(|notice| notice.expires),
            self.wait_tick(),
            self.keeper.due,
            self.screensaver
                .as_ref()
                .filter(|_| self.motion != Motion::Paused)
                .map(Screensaver::next_tick),
            match &self.dialog {
                Some(Dialog::Picker(picker)) => picker.next_tick(),
                _ => None,
            },
        ];
        timers.into_iter().flatten().min()
    }

    /// Whether the frame shows the outcome of every command so far.
    pub fn is_frame_current(&self) -> bool {
        self.frame.commands_seen == self.commands_sent && self.frame.heading_for.is_none()
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        self.now = now;
        match message {
            Message::Input(Event::Resize(columns, rows)) => {
                self.screen = Area::new(0, 0, columns, rows);
                self.relayout();
            }
            Message::Input(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Message::Input(event) => self.backlog.push_back(event),
            Message::Frame(frame) => self.show(*frame),
            Message::Report(report) => self.hear(report),
            Message::Done(done) => self.finish(done),
            Message::Tick => {}
        }
        self.break_long_wait();
        while self.wait.is_none()
            && let Some(event) = self.backlog.pop_front()
        {
            self.handle(&event);
        }
        self.notice.take_if(|notice| now >= notice.expires);
        self.tend_dialog();
        self.tend_keeping();
        self.tend_insight();
        self.tend_screensaver();
    }

    fn handle(&mut self, event: &Event) {
        if self.screensaver.is_some() {
            return self.handle_in_screensaver(event);
        }
        if let Some(dialog) = self.dialog.take() {
            return self.handle_in_dialog(dialog, event);
        }
        match event {
            Event::Key(key) => {
                if let Some(action) = self.keymap.action_for((*key).into(), self.tool.context()) {
                    self.notice = None;
                    self.last_selection = self.tool.selection().or(self.last_selection);
                    self.perform(action);
                }
            }
            Event::Mouse(mouse) => self.handle_mouse(*mouse),
            Event::Paste(text) => {
                self.notice = None;
                self.await_chore(Chore::Parse(text.clone()), Reply::Parsed);
            }
            _ => {}
        }
    }

    fn hear(&mut self, report: Report) {
        match report {
            Report::Frame => {}
            Report::Changed { pattern, document, change } => {
                self.insight.board_changed();
                self.board_changed(pattern, document, change);
            }
            Report::Stopped(reason) => {
                // Said again, in case it crossed with a command to run.
                self.set_motion(Motion::Paused);
                self.tell(reason);
            }
            Report::Notice(text) => self.tell(text),
            Report::Snapshot(Purpose::Spot, pattern) => self.spot(pattern),
            Report::Snapshot(Purpose::Forecast, pattern) => self.forecast(pattern),
            Report::Snapshot(Purpose::Quit, pattern) => self.keep_at_quit(pattern),
            Report::Snapshot(purpose, _) if !self.end_wait(Reply::Snapshot(purpose)) => {}
            Report::Snapshot(Purpose::Copy, pattern) => self.copy(pattern),
            Report::Snapshot(Purpose::Cut, pattern) => {
                self.copy(pattern);
                self.perform(Action::Delete);
            }
            Report::Snapshot(Purpose::Lift, pattern) => self.lift(&pattern),
            Report::Snapshot(Purpose::SelectAll, pattern) => self.select_all(&pattern),
            Report::Snapshot(Purpose::Save, pattern) => self.save(pattern),
            Report::Snapshot(Purpose::SaveAs, pattern) => self.ask_where_to_save(pattern),
            Report::Snapshot(Purpose::Export, pattern) => self.ask_where_to_export(pattern),
            Report::Snapshot(Purpose::Identify, pattern) => self.identify(pattern),
        }
    }

    /// Only what bears on keeping the board matters any more.
    pub fn hear_at_quit(&mut self, report: Report) {
        if matches!(report, Report::Changed { .. } | Report::Snapshot(Purpose::Quit, _)) {
            self.hear(report);
        }
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Loaded(outcome, intent)
                if intent == Intent::Reload || self.end_wait(Reply::Loaded) =>
            {
                self.loaded(outcome, intent)
            }
            Done::Parsed(outcome) if self.end_wait(Reply::Parsed) => self.pasted(outcome),
            Done::Probed(stamp) if self.end_wait(Reply::Probed) => self.probed(stamp),
            Done::Completed(text, choices) if self.end_wait(Reply::Completed) => {
                self.completed(text, choices)
            }
            Done::Loaded(..) | Done::Parsed(_) | Done::Probed(_) | Done::Completed(..) => {}
            Done::Saved(saving, outcome) => self.saved(*saving, outcome),
            Done::Encoded(Some(text)) => {
                self.effects.push(Effect::Terminal(Request::SetClipboard(text)))
            }
            Done::Encoded(None) => {
                self.tell("Copied, but it is too large for the system clipboard")
            }
            Done::Listed(..) | Done::Surveyed { .. } | Done::Previewed(..) => {
                self.stock_picker(done)
            }
            Done::Spotted(sightings, among) => self.insight.spotted(sightings, among, self.now),
            Done::Identified(identity) => self.identified(&identity),
            Done::Settled { generation, revision } => {
                self.insight.settled(generation, revision, self.now)
            }
            Done::Forecast(outcome) => self.forecasted(outcome),
            Done::NotKept(cause) => {
                self.keeper.has_failed = true;
                self.complain(cause);
            }
            Done::Remark(Ok(text)) => self.tell(text),
            Done::Remark(Err(text)) => self.complain(text),
        }
    }

    fn send(&mut self, command: Command) {
        self.commands_sent += u64::from(command.is_shown());
        self.effects.push(Effect::Command(command));
    }

    fn start_chore(&mut self, chore: Chore) {
        self.effects.push(Effect::Chore(Box::new(chore)));
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.post(text.into(), false);
    }

    fn complain(&mut self, text: impl Into<String>) {
        self.post(text.into(), true);
    }

    fn post(&mut self, text: String, is_error: bool) {
        let reading_time = Duration::from_millis(2500 + 60 * text.len().min(200) as u64);
        self.notice = Some(Notice {
            text,
            is_error,
            expires: self.now + reading_time * (1 + u32::from(is_error)),
        });
    }
}

//! The app: its parts, and the routing of messages to them.
//!
//! The files beside this one hold the flows that involve more than one part. None of them reads
//! the board from the last frame, which may be behind the keys: they tell the runner what is meant,
//! or ask it and hold later keys back.

mod actions;
mod aside;
mod clipboard;
mod dialogs;
mod edges;
mod escape;
mod files;
mod guiding;
mod input;
mod lab;
mod looking;
mod message;
mod mouse;
mod placing;
mod quitting;
mod remarks;
mod states;

use std::time::Instant;

use ratatui::layout::Rect as Area;

use super::appearance::Appearance;
use super::dialog::{Dialog, DialogContext, Hunt};
use super::documents::Documents;
use super::editing::{Editing, Tool};
use super::guide::Guide;
use super::hints::{Hint, Situation, hints};
use super::insight::{Insight, Proposal, Region};
use super::keys::{Action, Keymap};
use super::layout::{Docked, Panels, ScreenLayout};
use super::navigation::{Navigation, Window};
use super::outbox::Outbox;
use super::playback::Playback;
use super::screensaver::Screensaver;
use super::waiting::{Hold, Waiting};
use crate::geometry::{Point, Rect};
use crate::random::Random;
use crate::tui::abilities::Abilities;
use crate::tui::jobs::{Answer, Task};
use crate::tui::runner::{Command, Frame, Motion};
use aside::Aside;
use escape::Closed;
use files::Folders;
pub(crate) use message::{Launch, Message, Start};
use mouse::Drag;

pub(crate) struct App {
    pub screen: Area,
    pub panels: Panels,
    pub keymap: Keymap,
    /// The newest picture from the runner.
    pub frame: Frame,
    pub appearance: Appearance,
    pub playback: Playback,
    pub navigation: Navigation,
    pub editing: Editing,
    pub documents: Documents,
    pub insight: Insight,
    pub guide: Guide,
    pub screensaver: Option<Screensaver>,
    pub outbox: Outbox,
    dialog: Option<Dialog>,
    waiting: Waiting<Self>,
    /// What a [`Message::MaybeEscape`] has closed, until it is known to have been Esc.
    closed: Option<Closed>,
    drag: Option<Drag>,
    before_exercises: Option<Aside>,
    before_rule_dialog: Option<Aside>,
    is_trying_rules: bool,
    /// The middle and the zoom that the open pattern's comments ask for, until the camera is there.
    scripted_view: Option<(Point, Option<f64>)>,
    last_hunt: Option<Box<Hunt>>,
    /// The generation and the place of a find, while its soup is being opened.
    pending_find: Option<(u128, Option<Point>)>,
    folders: Folders,
    random: Random,
    /// The key to quit has been pressed, and the drawings are being checked or saved.
    is_asked_to_quit: bool,
    is_quitting: bool,
}

impl App {
    pub fn new(launch: Launch, screen: Area, abilities: Abilities, now: Instant) -> Self {
        let screensaver = matches!(launch.start, Start::Screensaver).then(|| Screensaver::new(now));
        let usual_speed =
            if screensaver.is_some() { Screensaver::SPEED } else { launch.usual_speed };
        let (mut outbox, appearance) =
            (Outbox::new(now), Appearance::new(launch.preferences, abilities));
        let (size, surface) = (screen.as_size(), appearance.surface());
        let navigation = Navigation::new(Window {
            size,
            surface,
            explains: false,
            glides: false,
            magnifier: None,
        });
        let mut app = Self {
            screen,
            panels: Panels::default(),
            keymap: launch.keymap,
            frame: Frame::blank(*navigation.camera()),
            playback: Playback::new(launch.speed.unwrap_or(usual_speed), &mut outbox),
            navigation,
            editing: Editing::default(),
            documents: Documents::new(launch.run),
            insight: Insight::default(),
            guide: Guide::new(launch.progress),
            screensaver,
            outbox,
            appearance,
            dialog: None,
            waiting: Waiting::new(),
            closed: None,
            drag: None,
            before_exercises: None,
            before_rule_dialog: None,
            is_trying_rules: false,
            scripted_view: None,
            last_hunt: None,
            pending_find: None,
            folders: Folders::new(launch.folder),
            random: Random::new(launch.seed),
            is_asked_to_quit: false,
            is_quitting: false,
        };
        app.relayout();
        let runs = !launch.paused && matches!(launch.start, Start::Pattern(_) | Start::Screensaver);
        app.start(launch.start);
        if !launch.warnings.is_empty() {
            app.outbox.complain(launch.warnings.join("; "));
        }
        // Flags win over what the pattern asks for.
        if let Some(speed) = launch.speed {
            app.playback.set_speed(speed, &mut app.outbox);
        }
        if let Some(step) = launch.step {
            app.playback.set_step(step, &mut app.outbox);
        }
        if let Some(generation) = launch.stop_at {
            app.outbox.send(Command::StopAt(generation));
        }
        if runs {
            app.playback.set_motion(Motion::Forward, &mut app.outbox);
        }
        if launch.takes_tour {
            app.perform(Action::Tour);
        }
        app
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        self.outbox.set_time(now);
        match message {
            Message::Input(event) => self.take_input(event),
            Message::MaybeEscape => self.close_for_now(),
            Message::NotEscape => self.reopen(),
            Message::Background(colour) => self.appearance.set_background(colour),
            Message::Abilities(abilities) => {
                self.appearance.set_abilities(abilities);
                self.relayout();
            }
            Message::PixelsTooSlow => {
                self.appearance.fall_back_to_text();
                self.relayout();
                let key = self.keymap.way_to(Action::NextGraphics);
                self.outbox
                    .tell(format!("Pixels were too slow here, so this is text; {key} changes it"));
            }
            Message::Frame(frame) => self.show(*frame),
            Message::Board(event) => self.hear(event),
            Message::Answer(answer) => self.receive(answer),
            Message::WatchedFileChanged => self.folders.watched_file_changed(),
            Message::CannotSuspend => self.outbox.tell("There is no shell here to suspend to"),
            Message::Tick => {}
        }
        self.tend_scripted_view();
        self.tend_find();
        self.handle_backlog();
        self.tend();
        let is_runner_late =
            !self.outbox.is_seen_by(&self.frame) && self.frame.heading_for.is_none();
        self.waiting.set_stalled(self.holds_input() || is_runner_late, now);
    }

    fn show(&mut self, frame: Frame) {
        self.navigation.receive(&frame);
        self.frame = frame;
        if !self.holds_input() {
            self.waiting.set_stalled(false, self.outbox.now());
        }
    }

    /// Asks for `task`, and does `then` with its answer.
    fn ask<T: Send + 'static>(
        &mut self,
        task: Task<T>,
        hold: Hold,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.waiting.ask(task, hold, &mut self.outbox, then);
    }

    /// Gives an answer to whoever holds its ticket. If nobody does any more, it is dropped.
    fn receive(&mut self, mut answer: Answer) {
        if let Some(sequel) = self.waiting.take_sequel(&answer) {
            return sequel(self, &mut answer);
        }
        self.documents.receive(&mut answer, &mut self.outbox);
        self.insight.receive(&mut answer, &mut self.outbox);
        self.guide.receive(&mut answer, &mut self.outbox);
        if let Some(dialog) = &mut self.dialog {
            let response = dialog.receive(&mut answer, &mut self.outbox);
            self.obey_dialog(response);
        }
    }

    /// Does whatever has become due.
    fn tend(&mut self) {
        if let Some(dialog) = &mut self.dialog {
            dialog.tend(self.outbox.now());
        }
        self.documents.tend(&mut self.outbox);
        self.tend_watched_file();
        if self.editing.ghost().is_none() {
            self.insight.forecast.close();
        }
        if self.window() != self.navigation.window() {
            self.relayout();
        }
        self.tend_outcomes();
        self.navigation.tend_magnifier(&mut self.outbox);
        if self.is_frame_current() && self.before_rule_dialog.is_none() {
            self.tend_insight();
            self.tend_screensaver();
            self.tend_guide();
            if self.drag.is_none() && matches!(self.editing.tool(), Tool::Cursor) {
                self.navigation.tend_escort(self.frame.generation, &mut self.outbox);
            }
        }
    }

    fn tend_insight(&mut self) {
        let (generation, is_paused) = (self.frame.generation, self.playback.is_paused());
        let (cursor, region) = (self.navigation.cursor(), self.region_of_interest());
        let Self { insight, editing, documents, outbox, .. } = self;
        if let Some(region) = region {
            insight.objects.tend(region, generation, is_paused, outbox);
        }
        insight.settling.tend(documents.last_edit(), generation, is_paused, outbox);
        if let Some(placement) = editing.placement(cursor) {
            let proposal = Proposal { generation, cursor, ghost_revision: editing.revision() };
            insight.forecast.tend(proposal, placement, outbox);
        }
    }

    /// Where the screen shows the names of objects.
    fn region_of_interest(&self) -> Option<Region> {
        let camera = self.navigation.camera();
        match camera.is_close() {
            _ if self.screensaver.is_some() => None,
            _ if self.panels.census => Some(Region::WholeBoard),
            _ if self.panels.labels && camera.can_label() => Some(Region::Area(camera.area())),
            true => Some(Region::Area(Rect::square(self.navigation.cursor(), 1))),
            false => None,
        }
    }

    fn tend_screensaver(&mut self) {
        let (now, is_running) = (self.outbox.now(), !self.playback.is_paused());
        let Some(show) = self.screensaver.as_mut().filter(|_| is_running) else { return };
        if self.insight.settling.is_at_rest(self.frame.generation) {
            show.shorten_scene(
                now,
                self.insight.settling.settled_at(self.frame.generation).is_some(),
            );
        }
        if now >= show.next_tick() {
            self.next_scene();
        }
    }

    /// When [`Message::Tick`] is next wanted. Left alone and paused, that is never.
    pub fn next_tick(&self) -> Option<Instant> {
        let is_showing = !self.playback.is_paused() && self.is_frame_current();
        let timers = [
            self.outbox.next_tick(),
            self.waiting.next_tick(self.outbox.now()),
            self.documents.next_tick(),
            self.screensaver.as_ref().filter(|_| is_showing).map(Screensaver::next_tick),
            self.dialog.as_ref().and_then(Dialog::next_tick),
        ];
        timers.into_iter().flatten().min()
    }

    fn window(&self) -> Window {
        let layout = self.layout();
        Window {
            size: layout.board.as_size(),
            surface: self.appearance.surface(),
            explains: self.panels.explain,
            glides: self.appearance.glides(),
            magnifier: layout.magnifier().filter(|_| self.panels.magnifier).map(Area::as_size),
        }
    }

    /// Tells the camera of a new layout now. Otherwise that waits until the message is dealt with.
    fn relayout(&mut self) {
        self.navigation.set_window(self.window(), &mut self.outbox);
    }

    pub fn layout(&self) -> ScreenLayout {
        let docked = Docked {
            tour_offer: self.guide.offers_tour(),
            exercise: self.guide.attempt().is_some(),
            list: matches!(self.dialog(), Some(Dialog::Rules(_) | Dialog::Outcomes(_))),
        };
        match self.screensaver {
            Some(_) => ScreenLayout::bare(self.screen, self.appearance.surface().graphics),
            None => ScreenLayout::new(self.screen, self.panels, docked),
        }
    }

    /// Whether the frame shows the outcome of every command so far.
    pub fn is_frame_current(&self) -> bool {
        self.outbox.is_seen_by(&self.frame) && self.frame.heading_for.is_none()
    }

    /// Whether the person has been kept waiting for long enough to be told.
    pub fn is_busy(&self) -> bool {
        self.waiting.is_long(self.outbox.now())
    }

    /// The dialog that is to be seen.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref().filter(|_| !matches!(self.closed, Some(Closed::Dialog)))
    }

    pub fn dialog_context(&self) -> DialogContext<'_> {
        let Self { screen, keymap, documents, frame, .. } = self;
        let aside = self.before_exercises.as_ref().map(|it| it.version);
        DialogContext { screen: *screen, keymap, documents, frame, aside }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let situation = Situation {
            tool: self.editing.tool(),
            panels: self.panels,
            is_paused: self.playback.is_paused(),
            is_drawing: self.navigation.is_cursor_placed(),
            is_empty: self.frame.population == 0,
            has_states: self.frame.rule.states() > 2,
            is_magnified: self.navigation.magnifier().is_some(),
            is_far_out: !self.navigation.camera().can_label(),
            can_stop: self.frame.heading_for.is_some() || self.is_busy(),
        };
        hints(&situation, &self.keymap, self.screen.width)
    }
}

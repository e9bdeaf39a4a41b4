//! A tab: one board, with its history, its camera and its file.
//!
//! The board itself is with the tab's runner. The files beside this one hold the flows that involve
//! more than one of the tab's parts. None of them reads the board from the last frame, which may be
//! behind the keys: they tell the runner what is meant, or ask it and hold later keys back.
//!
//! A tab cannot reach the app or another tab. It says what it needs in a [`TabEvent`].

mod actions;
mod clipboard;
mod edges;
mod escape;
mod event;
mod exercise;
mod files;
mod lab;
mod leaving;
mod looking;
mod making;
mod marks;
mod mouse;
mod news;
mod panels;
mod past;
mod piping;
mod placing;
mod saving;
mod searching;
mod states;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use crossterm::event::Event;
pub(super) use escape::Closed;
pub(crate) use event::TabMessage;
pub(super) use event::{Destination, Loaded, TabEvent};
use mouse::Drag;
use ratatui::layout::Rect as Area;

use super::dialog::{Dialog, DialogContext, Response};
use super::documents::Documents;
use super::editing::{Editing, Tool};
use super::finds::Finds;
use super::insight::{Insight, Proposal, Region};
use super::keys::{Action, Keymap};
use super::layout::{Docked, Panels, ScreenLayout, Topic};
use super::navigation::{Navigation, Window};
use super::outbox::Outbox;
use super::playback::Playback;
use super::tab_id::TabId;
use super::waiting::{Hold, Waiting};
use crate::analysis::Anatomy;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::random::Random;
use crate::render::Surface;
use crate::store::DrawingId;
use crate::tui::jobs::{Answer, Task, tasks};
use crate::tui::runner::{Command, Frame, Speed};

/// On a board of more cells than this, only the objects in view are named and counted.
const MOST_COUNTED_CELLS: u64 = 200_000;

/// What a tab is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// One of the user's own boards.
    User,
    /// A step of the tour, or a puzzle.
    Exercise,
    /// A copy of a board, on which the rule dialog tries rules.
    Trial,
    /// It is out of sight, and goes once its drawing is on disk.
    Closing,
}

/// What the app decides about the screen that a tab is shown on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TabScreen {
    pub area: Area,
    pub surface: Surface,
    pub glides: bool,
    /// If the mouse is reported in pixels, what to add to its coordinates.
    pub pixel_mouse: Option<u16>,
    pub has_offer: bool,
    pub shows_hint: bool,
    /// Whether a dialog has its list under the board.
    pub has_docked_list: bool,
    /// Whether the board has the whole screen.
    pub is_bare: bool,
    pub is_screensaver: bool,
}

/// What every tab of one run starts from.
pub(super) struct TabSettings {
    pub keymap: Keymap,
    /// The speed where neither a flag nor the pattern gives one.
    pub speed: Speed,
    pub working_folder: PathBuf,
    /// For soups and random fills.
    pub seed: u64,
    /// A number that no other run of the program has.
    pub run: u64,
}

pub(crate) struct Tab {
    pub id: TabId,
    pub(super) role: Role,
    /// The newest picture from the runner.
    pub frame: Frame,
    pub playback: Playback,
    pub navigation: Navigation,
    pub editing: Editing,
    pub documents: Documents,
    pub insight: Insight,
    pub panels: Panels,
    pub outbox: Outbox,
    /// Whether drawing pauses the board. A running board would kill an answer as fast as it was drawn.
    pub(super) pauses_for_edits: bool,
    pub(super) waiting: Waiting<Self>,
    pub(super) finds: Finds,
    events: Vec<TabEvent>,
    settings: Rc<TabSettings>,
    screen: TabScreen,
    drag: Option<Drag>,
    /// Where to go once a newly opened pattern has been fitted.
    destination: Option<Destination>,
    view_before_explaining: Option<Navigation>,
    random: Random,
}

impl Tab {
    /// A tab that has yet to be given its pattern.
    pub(super) fn new(
        id: TabId,
        role: Role,
        settings: Rc<TabSettings>,
        screen: TabScreen,
        now: Instant,
    ) -> Self {
        let mut outbox = Outbox::new(now);
        let navigation = Navigation::new(Window {
            size: screen.area.as_size(),
            surface: screen.surface,
            explains: false,
            glides: false,
            magnifier: None,
        });
        let mut tab = Self {
            id,
            role,
            frame: Frame::blank(*navigation.camera()),
            playback: Playback::new(settings.speed, &mut outbox),
            navigation,
            editing: Editing::default(),
            documents: Documents::new(Random::new(settings.run ^ id.0).word()),
            insight: Insight::default(),
            panels: Panels::default(),
            outbox,
            pauses_for_edits: false,
            waiting: Waiting::new(),
            finds: Finds::default(),
            events: Vec::new(),
            random: Random::new(settings.seed.wrapping_add(id.0)),
            settings,
            screen,
            drag: None,
            destination: None,
            view_before_explaining: None,
        };
        tab.relayout();
        tab
    }

    pub(super) fn show(&mut self, frame: Frame) {
        self.navigation.receive(&frame);
        self.documents.show_generation(frame.generation);
        self.frame = frame;
        if let Some(destination) = self.destination.take_if(|_| !self.navigation.is_fitting()) {
            self.arrive(destination);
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

    /// Lets a dialog handle an event, with what it may read of this tab. `drawings` are those of
    /// all tabs.
    pub(super) fn pass_to_dialog(
        &mut self,
        dialog: &mut Dialog,
        event: &Event,
        drawings: &[DrawingId],
    ) -> Response {
        let context = DialogContext {
            screen: self.screen.area,
            keymap: &self.settings.keymap,
            documents: &self.documents,
            frame: &self.frame,
            is_in_use: &|path| drawings.iter().any(|drawing| drawing.owns(path)),
        };
        dialog.handle(event, context, &mut self.outbox)
    }

    /// Raises `event` once the runner has obeyed every command so far.
    pub(super) fn once_caught_up(&mut self, event: TabEvent) {
        self.ask(tasks::caught_up(), Hold::Keys, |tab, ()| tab.raise(event));
    }

    /// Raises the event that `make` makes of the board.
    pub(super) fn hand_over_board(
        &mut self,
        hold: Hold,
        make: impl FnOnce(Pattern) -> TabEvent + 'static,
    ) {
        self.ask(tasks::cells(None), hold, |tab, board| {
            tab.raise(make(tab.documents.with_notes(board)))
        });
    }

    /// Takes an answer, if one of this tab's tickets claims it.
    pub(super) fn receive(&mut self, answer: &mut Answer) {
        if let Some(on_answer) = self.waiting.take_handler(answer) {
            return on_answer(self, answer);
        }
        self.documents.receive(answer, &mut self.outbox);
        let is_identity = self.insight.receive(answer, &mut self.outbox);
        // A window may be too narrow for the panel.
        if is_identity
            && self.layout().about.is_empty()
            && let Some((verdict, details)) = self.insight.identity.in_words()
        {
            self.outbox.tell_until_a_key([vec![verdict], details].concat().join("; "));
        }
    }

    fn raise(&mut self, event: TabEvent) {
        self.events.push(event);
    }

    fn open_dialog(&mut self, dialog: Dialog) {
        self.raise(TabEvent::OpenDialog(dialog));
    }

    pub(super) fn take_event(&mut self) -> Option<TabEvent> {
        (!self.events.is_empty()).then(|| self.events.remove(0))
    }

    /// How to do an action, as a key or by the palette, for the wording of a notice.
    fn way_to(&self, action: Action) -> String {
        self.settings.keymap.way_to(action)
    }

    /// Keeps the views and the background questions in step with what the tab in front now shows.
    pub(super) fn refresh(&mut self) {
        if self.editing.ghost().is_none() {
            self.insight.forecast.close();
        }
        self.navigation.move_magnifier(&mut self.outbox);
        if !self.is_frame_current() || self.role == Role::Trial {
            return;
        }
        let (generation, is_paused) = (self.frame.generation, self.playback.is_paused());
        let (cursor, region) = (self.navigation.cursor(), self.region_of_interest());
        let Self { insight, editing, documents, outbox, panels, .. } = self;
        match panels.about {
            Some(topic) => {
                insight.identity.refresh(editing.selection(), topic == Topic::Identity, outbox)
            }
            None => insight.forget_identity(),
        }
        if let Some(region) = region {
            insight.objects.refresh(region, generation, is_paused, outbox);
        }
        insight.settling.refresh(documents.last_edit(), generation, is_paused, outbox);
        if let Some(placement) = editing.placement(cursor) {
            let proposal = Proposal { generation, cursor, ghost_revision: editing.revision() };
            insight.forecast.refresh(proposal, placement, outbox);
        }
        if self.drag.is_none() && matches!(self.editing.tool(), Tool::Cursor) {
            self.navigation.keep_drawing_in_view(generation, &mut self.outbox);
        }
    }

    /// Where the screen shows the names of objects.
    fn region_of_interest(&self) -> Option<Region> {
        let camera = self.navigation.camera();
        match camera.is_close() {
            _ if self.screen.is_bare => None,
            _ if self.panels.about.is_some()
                && self.frame.population <= MOST_COUNTED_CELLS.into() =>
            {
                Some(Region::WholeBoard)
            }
            _ if self.panels.about.is_some() && camera.can_label() => {
                Some(Region::Area(camera.area()))
            }
            _ if self.panels.about.is_some() => Some(Region::WholeBoard),
            true if self.shows_cursor() => {
                Some(Region::Area(Rect::square(self.navigation.cursor(), 1)))
            }
            _ => None,
        }
    }

    /// The cursor is hidden until it is used, except where using it is the next thing to do.
    pub fn shows_cursor(&self) -> bool {
        let has_tool =
            !matches!(self.editing.tool(), Tool::Cursor) || self.editing.mirror().is_some();
        let invites_drawing =
            self.role == Role::Exercise || self.documents.last_edit().cells.is_empty();
        self.navigation.is_cursor_placed() || has_tool || invites_drawing || self.panels.magnifier
    }

    /// The rotor and the stator of an oscillator that the user has asked to have identified.
    pub fn anatomy(&self) -> Option<&Anatomy> {
        self.insight.identity.anatomy().filter(|_| self.panels.about == Some(Topic::Identity))
    }

    pub(super) fn set_screen(&mut self, screen: TabScreen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.relayout();
        }
    }

    /// Tells the camera of the room that the layout now gives it.
    fn relayout(&mut self) {
        let layout = self.layout();
        let window = Window {
            size: layout.board.as_size(),
            surface: self.screen.surface,
            explains: self.panels.explain,
            glides: self.screen.glides,
            magnifier: layout.magnifier().filter(|_| self.panels.magnifier).map(Area::as_size),
        };
        if window != self.navigation.window() {
            self.navigation.set_window(window, &mut self.outbox);
        }
    }

    pub fn layout(&self) -> ScreenLayout {
        if self.screen.is_bare {
            return ScreenLayout::bare(self.screen.area, self.screen.surface.graphics);
        }
        let docked = Docked {
            offer: self.screen.has_offer,
            hint: self.screen.shows_hint,
            exercise: self.role == Role::Exercise,
            list: self.screen.has_docked_list,
        };
        ScreenLayout::new(self.screen.area, self.panels, docked)
    }

    /// Whether the frame shows the outcome of every command so far.
    pub fn is_frame_current(&self) -> bool {
        self.outbox.is_seen_by(&self.frame) && self.frame.heading_for.is_none()
    }

    /// Whether keys have to wait, so that they act on the result of what came before.
    pub(super) fn holds_input(&self) -> bool {
        self.waiting.holds_input() || self.navigation.is_fitting()
    }

    /// Stops whatever keys are waiting for. A save is stopped only if `stops_writes`.
    pub(super) fn stop_waiting(&mut self, stops_writes: bool) {
        if stops_writes {
            self.waiting.cancel_held_writes();
        }
        self.waiting.give_up();
        self.navigation.stop_waiting();
        self.outbox.send(Command::Cancel);
    }

    /// The tab has gone behind another. It keeps its motion for when it comes back.
    pub(super) fn sleep(&mut self) {
        self.drag = None;
        self.insight.forget_identity();
        self.documents.keep_now(&mut self.outbox);
        self.outbox.send(Command::Sleep);
    }

    pub(super) fn wake(&mut self) {
        if !self.playback.is_paused() {
            self.playback.set_motion(self.playback.motion(), &mut self.outbox);
        }
        self.outbox.send(Command::Wake);
    }
}

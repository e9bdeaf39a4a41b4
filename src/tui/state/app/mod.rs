//! The app: its parts, and the routing of messages and of the tabs' events to them.
//!
//! [`input`] routes the keys and the mouse, and [`view`] answers what drawing asks.

mod input;
mod message;
mod view;

use std::time::Instant;

pub(crate) use message::{Launch, Message, Start};
use ratatui::layout::Rect as Area;

use super::appearance::Appearance;
use super::dialog::Dialog;
use super::dialog_slot::DialogSlot;
use super::guide::Guide;
use super::input_queue::InputQueue;
use super::keys::Action;
use super::quitting::Quitting;
use super::screensaver::Screensaver;
use super::tab::{Loaded, Role, TabEvent, TabMessage, TabScreen, TabSettings};
use super::tab_id::TabId;
use super::tabs::Tabs;
use crate::pattern::Pattern;
use crate::tui::abilities::Abilities;
use crate::tui::jobs::Answer;
use crate::tui::runner::BoardEvent;

pub(crate) struct App {
    pub screen: Area,
    pub appearance: Appearance,
    pub tabs: Tabs,
    pub guide: Guide,
    pub screensaver: Option<Screensaver>,
    dialog: DialogSlot,
    clipboard: Option<Pattern>,
    input: InputQueue,
    quitting: Quitting,
}

impl App {
    pub fn new(launch: Launch, screen: Area, abilities: Abilities, now: Instant) -> Self {
        let is_show = matches!(launch.starts[..], [Start::Screensaver]);
        let (appearance, guide) = (
            Appearance::new(launch.preferences, abilities),
            Guide::new(launch.progress, launch.drawing),
        );
        let dialog = DialogSlot::new(launch.folder.clone());
        let settings = TabSettings {
            keymap: launch.keymap,
            speed: launch.speed.unwrap_or(if is_show {
                Screensaver::SPEED
            } else {
                launch.usual_speed
            }),
            working_folder: launch.folder,
            seed: launch.seed,
            run: launch.run,
        };
        let mut app = Self {
            tabs: Tabs::new(
                settings,
                tab_screen(screen, &appearance, &guide, &dialog, is_show),
                now,
            ),
            screensaver: is_show.then(|| Screensaver::new(launch.seed, now)),
            screen,
            appearance,
            guide,
            dialog,
            clipboard: None,
            input: InputQueue::default(),
            quitting: Quitting::No,
        };
        let mut front = TabId::FIRST;
        for (index, start) in launch.starts.into_iter().enumerate() {
            let tab = if index == 0 { app.tabs.front_mut() } else { app.tabs.add(Role::User) };
            if matches!(&start, Start::Resumed(it) if it.view.as_ref().is_some_and(|view| view.is_front))
            {
                front = tab.id;
            }
            let runs = match &start {
                Start::Pattern(source) => !launch.paused && !source.opens_paused(),
                Start::Screensaver => !launch.paused,
                Start::Resumed(_) | Start::Blank(_) => false,
            };
            match start {
                Start::Pattern(source) => tab.open(*source),
                Start::Resumed(resumed) => tab.resume(*resumed),
                Start::Blank(rule) => tab.open_blank(rule),
                Start::Screensaver => {
                    if let Some(show) = &mut app.screensaver {
                        show.next_scene(tab);
                    }
                }
            }
            tab.obey_flags(launch.speed, launch.step, launch.stop_at, runs);
        }
        app.tabs.switch_to(front);
        if !launch.warnings.is_empty() {
            app.tabs.front_mut().outbox.complain(launch.warnings.join("; "));
        }
        if launch.takes_tour {
            app.perform(Action::Tour);
        }
        app
    }

    pub fn update(&mut self, message: Message, now: Instant) {
        self.tabs.iter_mut().for_each(|tab| tab.outbox.set_time(now));
        if self.quitting.is_leaving() {
            // Only what bears on files matters any more.
            if let Message::Tab(
                id,
                news @ (TabMessage::Answer(_) | TabMessage::Board(BoardEvent::Changed { .. })),
            ) = message
            {
                self.pass_to_tab(id, news);
                self.route_events();
            }
            return;
        }
        match message {
            Message::Input(event) => self.take_input(event),
            Message::MaybeEscape => self.preview_escape(),
            Message::NotEscape => self.undo_escape(),
            Message::Background(colour) => self.appearance.set_background(colour),
            Message::Abilities(abilities) => self.appearance.set_abilities(abilities),
            Message::PixelsTooSlow => {
                self.appearance.fall_back_to_text();
                let key = self.keymap().way_to(Action::NextGraphics);
                self.tabs
                    .tell(format!("Pixels were too slow here, so this is text; {key} changes it"));
            }
            Message::Tab(id, news) => self.pass_to_tab(id, news),
            Message::CannotSuspend => self.tabs.tell("There is no shell here to suspend to"),
            Message::Tick => {
                self.tabs.iter_mut().for_each(|tab| tab.documents.tick(&mut tab.outbox));
                if let Some(dialog) = self.dialog.get_mut() {
                    dialog.tick(now);
                }
            }
        }
        self.route_events();
        self.handle_queued_input();
        self.refresh(now);
    }

    fn pass_to_tab(&mut self, id: TabId, message: TabMessage) {
        match (message, self.tabs.get_mut(id)) {
            (TabMessage::Answer(answer), _) => self.pass_answer(id, answer),
            (TabMessage::Frame(frame), Some(tab)) => tab.show(*frame),
            (TabMessage::Board(event), Some(tab)) => tab.hear(event),
            (TabMessage::WatchedFileChanged, Some(tab)) => tab.documents.is_reload_due = true,
            (_, None) => {}
        }
    }

    /// Offers an answer to each holder of tickets. The guide and the dialog ask through a tab too.
    fn pass_answer(&mut self, id: TabId, mut answer: Answer) {
        if let Some(tab) = self.tabs.get_mut(id) {
            tab.receive(&mut answer);
        }
        let outbox = &mut self.tabs.front_mut().outbox;
        self.guide.receive(&mut answer, outbox);
        if let Some(dialog) = self.dialog.get_mut() {
            let response = dialog.receive(&mut answer, outbox);
            self.obey_dialog(response);
        }
    }

    /// Deals with what the tabs have asked for, and then tells them of any change to the screen.
    fn route_events(&mut self) {
        while let Some((id, event)) = self.tabs.next_event() {
            self.route_event(id, event);
        }
        let is_show = self.screensaver.is_some();
        self.tabs.set_screen(tab_screen(
            self.screen,
            &self.appearance,
            &self.guide,
            &self.dialog,
            is_show,
        ));
    }

    fn route_event(&mut self, id: TabId, event: TabEvent) {
        let Self { tabs, dialog, guide, quitting, .. } = self;
        match event {
            TabEvent::ResumeEntry(kept) => quitting.note(id, *kept, tabs),
            _ if quitting.is_leaving() => {}
            TabEvent::OpenDialog(new) if dialog.get().is_none() && id == tabs.front().id => {
                dialog.open(new, tabs)
            }
            TabEvent::OpenDialog(_) => {}
            TabEvent::Copied(cells) => self.clipboard = Some(cells),
            TabEvent::Changed(change) => {
                if let Some(tab) = tabs.get_mut(id) {
                    guide.hear(change, tab);
                }
            }
            TabEvent::Loaded(loaded) => {
                let Loaded { source, is_for_new_tab, destination } = *loaded;
                if !is_for_new_tab {
                    guide.make_way_for_pattern(tabs);
                }
                let tab = if is_for_new_tab { tabs.add(Role::User) } else { tabs.front_mut() };
                tab.open_and_run(source, destination);
            }
            TabEvent::BoardForTrials(board) => dialog.open_rules(board, tabs),
            TabEvent::BoardToDuplicate(board) => _ = tabs.add_copy(Role::User, board),
            TabEvent::BoardToCompare(board) => tabs.compare(id, &board),
            TabEvent::Hunt { rule, root, symmetry } => {
                dialog.open_hunt(rule, &root, symmetry, tabs)
            }
            TabEvent::Guide(step) => {
                if let Some(action) = guide.take_step(step, tabs) {
                    self.perform(action);
                }
            }
            TabEvent::AutosaveFinished if quitting.has_checked(tabs) => {
                // What was typed after the key that quits is meant for neither the board nor the
                // dialog.
                self.input.events.clear();
                if let Some(rescue) = Quitting::quit_or_offer_to_save(tabs) {
                    dialog.open(rescue, tabs);
                }
            }
            TabEvent::AutosaveFinished => {}
            TabEvent::Asleep(bytes) => tabs.fell_asleep(id, bytes),
        }
    }

    /// Lets each part that follows the tab in front catch up with it. None depends on another.
    fn refresh(&mut self, now: Instant) {
        self.tabs.pass_on_errors();
        self.tabs.finish_closing();
        self.guide.watch(&mut self.tabs);
        let (is_free, tab) = (!self.holds_input(), self.tabs.front_mut());
        match self.dialog.get() {
            Some(Dialog::Outcomes(outcomes)) => {
                tab.keep_in_view(outcomes.menu().selected().map(|it| &it.value))
            }
            Some(Dialog::Save(_)) => {}
            _ if is_free => tab.reload_if_due(),
            _ => {}
        }
        tab.refresh();
        if let Some(show) = &mut self.screensaver {
            show.watch(tab);
        }
        let is_runner_late = !tab.outbox.is_seen_by(&tab.frame) && tab.frame.heading_for.is_none();
        self.input.set_stalled(self.holds_input() || is_runner_late, now);
    }

    /// Starts keeping every board. Messages must go on coming until the writes are answered.
    pub fn begin_quitting(&mut self) {
        self.escape_dialog();
        self.guide.end_exercises(&mut self.tabs);
        self.quitting.leave(&mut self.tabs);
    }

    /// Stops waiting for the runners, and keeps each tab's last edit.
    pub fn quit_without_boards(&mut self) {
        let front = self.tab().id;
        self.tabs.iter_mut().for_each(|tab| tab.quit_without_board(tab.id == front));
    }

    /// Writes out every last edit now, without waiting for its time.
    pub fn keep_drawings(&mut self) {
        self.tabs.iter_mut().for_each(|tab| tab.documents.keep_now(&mut tab.outbox));
    }
}

fn tab_screen(
    area: Area,
    appearance: &Appearance,
    guide: &Guide,
    dialog: &DialogSlot,
    is_screensaver: bool,
) -> TabScreen {
    TabScreen {
        area,
        surface: appearance.surface(),
        glides: appearance.glides(),
        pixel_mouse: appearance.pixel_mouse(),
        has_offer: guide.offer().is_some(),
        shows_hint: guide.attempt().is_some_and(|attempt| attempt.shows_hint),
        has_docked_list: dialog.has_docked_list(),
        is_bare: is_screensaver || appearance.is_board_only(),
        is_screensaver,
    }
}

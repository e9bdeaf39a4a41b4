//! Opening boards, and reloading them.

use std::path::Path;

use super::Tab;
use super::event::{Destination, Loaded, TabEvent};
use crate::files::{Origin, Source};
use crate::format::PictureSize;
use crate::geometry::Rect;
use crate::pattern::{Pattern, Script, Soup};
use crate::render::Zoom;
use crate::rule::Rule;
use crate::store::{Resumable, Resumed};
use crate::tui::jobs::tasks;
use crate::tui::runner::{Aim, Command, Motion, Speed, Target};
use crate::tui::state::keys::Action;
use crate::tui::state::navigation::Navigation;
use crate::tui::state::playback::Playback;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(in crate::tui::state) fn resume(&mut self, resumed: Resumed) {
        if let Some(view) = &resumed.view {
            self.destination =
                Some(Destination::View { centre: view.centre, zoom: Some(Zoom(view.zoom)) });
            self.playback.set_step(view.step, &mut self.outbox);
        }
        self.documents.resume(resumed, &mut self.outbox);
        self.navigation.frame_new_board(Aim::Fit { then_follow: false }, &mut self.outbox);
    }

    /// Reads a drawing from an earlier run, and opens it.
    pub(in crate::tui::state) fn resume_drawing(&mut self, drawing: Resumable) {
        self.ask(tasks::resume(drawing), Hold::Keys, |tab, outcome| match outcome {
            Ok(resumed) => {
                tab.playback.pause(&mut tab.outbox);
                tab.editing.start_afresh();
                tab.outbox.take_notice();
                tab.resume(resumed);
            }
            Err(cause) => tab.outbox.complain(cause),
        });
    }

    pub(in crate::tui::state) fn open_blank(&mut self, rule: Rule) {
        self.empty_board(rule);
        self.navigation.frame_new_board(Aim::Fit { then_follow: false }, &mut self.outbox);
    }

    /// Opens a copy of another tab's board, with that tab's view and pace.
    pub(in crate::tui::state) fn open_copy(
        &mut self,
        title: String,
        board: Pattern,
        view: &Navigation,
        pace: &Playback,
    ) {
        self.documents.open_without_file(title, board, &mut self.outbox);
        self.navigation.take_after(view, &mut self.outbox);
        self.playback.take_after(pace, &mut self.outbox);
    }

    /// Runs another board under the same title and camera.
    pub(in crate::tui::state) fn run_instead(&mut self, board: Pattern) {
        self.documents.open_without_file(
            self.documents.title().to_owned(),
            board,
            &mut self.outbox,
        );
        self.playback.set_motion(Motion::Forward, &mut self.outbox);
    }

    /// Flags win over what the pattern asks for.
    pub(in crate::tui::state) fn obey_flags(
        &mut self,
        speed: Option<Speed>,
        step: Option<u128>,
        stop_at: Option<u128>,
        runs: bool,
    ) {
        if let Some(speed) = speed {
            self.playback.set_speed(speed, &mut self.outbox);
        }
        if let Some(step) = step {
            self.playback.set_step(step, &mut self.outbox);
        }
        if let Some(generation) = stop_at {
            self.outbox.send(Command::StopAt(generation));
        }
        if runs {
            self.playback.set_motion(Motion::Forward, &mut self.outbox);
        }
    }

    pub(in crate::tui::state) fn open_and_run(
        &mut self,
        source: Source,
        destination: Option<Destination>,
    ) {
        let motion = if source.opens_paused() { Motion::Paused } else { Motion::Forward };
        self.open(source);
        self.destination = destination.or(self.destination);
        self.playback.set_motion(motion, &mut self.outbox);
    }

    pub(in crate::tui::state) fn open(&mut self, source: Source) {
        // What stays put is better seen up close than with all that it has fired.
        let stays_put = matches!(source.origin, Origin::Preset(preset) if matches!(
            preset.category(),
            "guns" | "circuits" | "eaters and reflectors" | "oscillators" | "still lifes"
        ));
        let follows = !stays_put && source.reading.pattern.rule.grid.is_none();
        match &source.origin {
            Origin::Preset(preset) => self.outbox.tell(preset.description()),
            Origin::File(path) => self.remember(path),
            _ => {}
        }

        if source.reading.pattern.layout.is_artwork {
            self.outbox
                .tell(format!("Press {} to bring it to life", self.way_to(Action::TogglePause)));
        }
        self.editing.start_afresh();
        self.view_before_explaining = None;
        self.finds.stop();
        let script = Script::of(&source.reading.pattern);
        self.documents.open(source, &mut self.outbox);
        self.playback.take_pace_of(&script, &mut self.outbox);
        let aim = if follows { Aim::Fit { then_follow: true } } else { Aim::Compose };
        self.navigation.frame_new_board(aim, &mut self.outbox);
        let zoom = script.pixels_a_cell.map(super::marks::zoom_for);
        self.destination = script.centre.map(|centre| Destination::View { centre, zoom });
    }

    pub(super) fn arrive(&mut self, destination: Destination) {
        match destination {
            Destination::View { centre, zoom } => {
                self.navigation.open_at(centre, zoom, &mut self.outbox)
            }
            Destination::Find { generation, place } => {
                self.playback.go_to(Target::Generation(generation), &mut self.outbox);
                if let Some(place) = place {
                    self.navigation.inspect(place, &mut self.outbox);
                }
                let (back, again) = (self.way_to(Action::Reset), self.way_to(Action::Hunt));
                self.outbox.tell(format!("{back} goes back to the soup; {again} goes on hunting"));
            }
        }
    }

    /// Adds to the recent files. Nothing is said if that fails, since nothing is lost.
    pub(super) fn remember(&mut self, path: &Path) {
        drop(self.outbox.ask(tasks::remember_file(path.to_owned())));
    }

    fn empty_board(&mut self, rule: Rule) {
        let board = Pattern { rule, ..Pattern::default() };
        self.editing.start_afresh();
        self.documents.open_blank(board, &mut self.outbox);
    }

    /// Reads a pattern to open and run, under `rule` if one is given.
    pub(super) fn load(
        &mut self,
        origin: Origin,
        rule: Option<Rule>,
        is_for_new_tab: bool,
        destination: Option<Destination>,
    ) {
        self.ask(tasks::load(origin, self.picture_size()), Hold::Keys, move |tab, outcome| {
            match outcome {
                Ok(mut source) => {
                    if let Some(rule) = rule {
                        source.reading.pattern.adopt_rule(rule);
                    }
                    tab.raise(TabEvent::Loaded(Box::new(Loaded {
                        source,
                        is_for_new_tab,
                        destination,
                    })));
                }
                Err(cause) => tab.outbox.complain(cause),
            }
        });
    }

    pub(super) fn clear(&mut self) {
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.navigation.stop_following(&mut self.outbox);
        self.ask(tasks::rule(), Hold::Keys, |tab, rule| {
            tab.empty_board(rule);
            if tab.navigation.camera().zoom > Zoom::EXACT.crisp(tab.screen.surface) {
                tab.navigation.fit(false, &mut tab.outbox);
            }
            tab.outbox.tell(format!("Cleared; {} brings it back", tab.way_to(Action::Undo)));
        });
    }

    pub(super) fn new_soup(&mut self) {
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.ask(tasks::rule(), Hold::Keys, |tab, rule| {
            let soup = tab.soup_for_window(rule.grid.and_then(|grid| grid.finite_area()));
            tab.load(Origin::Soup(soup), Some(rule), false, None);
        });
    }

    /// A new soup that fills a bounded `grid`, or else most of the window.
    pub(in crate::tui::state) fn soup_for_window(&mut self, grid: Option<Rect>) -> Soup {
        let window = self.soup_window();
        let (width, height) = match grid.filter(|area| area.width.max(area.height) <= 4096) {
            Some(area) => (area.width, area.height),
            None => (window.width * 2 / 3, window.height * 2 / 3),
        };
        Soup::new(width.max(8), height.max(8)).seed(self.random.word() % 1_000_000)
    }

    /// What a photo has to fit in. A character of Braille holds two cells by four.
    pub(super) fn picture_size(&self) -> PictureSize {
        let board = self.layout().board;
        PictureSize::Within(
            2 * u32::from(board.width.max(2) - 1),
            4 * u32::from(board.height.max(2) - 1),
        )
    }

    /// The cells in view at a zoom that suits a soup: small, but each one still to be seen.
    pub(in crate::tui::state) fn soup_window(&self) -> Rect {
        let camera = self.navigation.camera();
        let zoom = if camera.surface.has_pixels() { Zoom(1.6) } else { Zoom::HALF_BLOCKS };
        camera.with_zoom(zoom).area()
    }

    pub(in crate::tui::state) fn reload_if_due(&mut self) {
        if !std::mem::take(&mut self.documents.is_reload_due) {
            return;
        }
        self.ask(tasks::reload(), Hold::Keys, |tab, outcome| match outcome {
            // The app's own save changes the file too.
            Ok(source)
                if tab.documents.file().is_some_and(|file| {
                    file.stamp == source.stamp && file.rule == source.reading.pattern.rule
                }) => {}
            Ok(source) => {
                tab.outbox.tell(format!("Reloaded {}", source.origin.name()));
                tab.editing.start_afresh();
                tab.documents.open(source, &mut tab.outbox);
            }
            Err(cause) => tab.outbox.complain(cause),
        });
    }
}

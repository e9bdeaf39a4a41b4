//! Opening boards, reloading them, saving and exporting.

use std::path::{Path, PathBuf};

use super::{App, Start};
use crate::format::{Loss, obstacle_in_golly};
use crate::geometry::Rect;
use crate::pattern::{Pattern, Script, Symmetry};
use crate::picture::Zoom;
use crate::rule::Rule;
use crate::store::{Origin, SoupRecipe, Source, shown_name};
use crate::text::listed;
use crate::tui::jobs::tasks;
use crate::tui::runner::{Aim, Motion};
use crate::tui::state::dialog::{Dialog, Picker, SaveDialog, Saving, Tab};
use crate::tui::state::documents::{SavedFile, Version};
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

/// Where the app is among the files.
pub(super) struct Folders {
    working: PathBuf,
    /// Where the file browser was last.
    pub browsed: PathBuf,
    is_reload_due: bool,
}

impl Folders {
    pub fn new(working: PathBuf) -> Self {
        Self { browsed: working.clone(), working, is_reload_due: false }
    }

    pub fn working(&self) -> &Path {
        &self.working
    }

    pub fn watched_file_changed(&mut self) {
        self.is_reload_due = true;
    }
}

impl App {
    pub(super) fn start(&mut self, start: Start) {
        match start {
            Start::Pattern(source) => self.open(*source),
            Start::Screensaver => self.next_scene(),
            Start::Resumed(resumed) => {
                self.documents.resume(*resumed, &mut self.outbox);
                self.navigation.frame_new_board(Aim::Fit { then_follow: false }, &mut self.outbox);
            }
            Start::Blank(rule) => {
                self.open_blank(rule);
                self.navigation.frame_new_board(Aim::Fit { then_follow: false }, &mut self.outbox);
            }
        }
    }

    fn open(&mut self, source: Source) {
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
        self.make_way_for_pattern();
        self.editing.start_afresh();
        let script = Script::of(&source.reading.pattern);
        self.documents.open(source, &mut self.outbox);
        self.playback.take_pace_of(&script, &mut self.outbox);
        let aim = if follows { Aim::Fit { then_follow: true } } else { Aim::Compose };
        self.navigation.frame_new_board(aim, &mut self.outbox);
        self.scripted_view = script.centre.map(|centre| (centre, script.pixels_a_cell));
    }

    /// Goes to the view that a pattern's comments ask for, once the pattern has been fitted.
    pub(super) fn tend_scripted_view(&mut self) {
        if let Some((centre, pixels_a_cell)) =
            self.scripted_view.take_if(|_| !self.navigation.is_fitting())
        {
            self.navigation.open_at(centre, pixels_a_cell, &mut self.outbox);
        }
    }

    /// Adds to the recent files. Nothing is said if that fails, since nothing is lost.
    fn remember(&mut self, path: &Path) {
        drop(self.outbox.ask(tasks::remember_file(path.to_owned())));
    }

    fn open_blank(&mut self, rule: Rule) {
        let board = Pattern { rule, ..Pattern::default() };
        self.editing.start_afresh();
        self.documents.open_blank(board, &mut self.outbox);
    }

    pub(super) fn next_scene(&mut self) {
        let (window, random, now) = (self.soup_window(), &mut self.random, self.outbox.now());
        if let Some(scene) =
            self.screensaver.as_mut().and_then(|show| show.next_scene(window, random, now))
        {
            self.open(scene);
        }
    }

    pub(super) fn open_picker(&mut self, tab: Tab) {
        let picker = Picker::new(tab, self.folders.browsed.clone(), &mut self.outbox);
        self.dialog = Some(Dialog::Picker(Box::new(picker)));
    }

    pub(super) fn load_and_open(&mut self, origin: Origin) {
        self.load_and_run(origin, None);
    }

    /// Opens a pattern and runs it, under `rule` if one is given.
    pub(super) fn load_and_run(&mut self, origin: Origin, rule: Option<Rule>) {
        self.ask(tasks::load(origin), Hold::Keys, |app, outcome| match outcome {
            Ok(mut source) => {
                if let Some(rule) = rule {
                    source.reading.pattern.adopt_rule(rule);
                }
                app.open(source);
                app.playback.set_motion(Motion::Forward, &mut app.outbox);
            }
            Err(cause) => app.outbox.complain(cause),
        });
    }

    pub(super) fn clear(&mut self) {
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.navigation.stop_following(&mut self.outbox);
        self.ask(tasks::rule(), Hold::Keys, |app, rule| {
            app.open_blank(rule);
            if app.navigation.camera().zoom > Zoom::EXACT.crisp(app.appearance.surface()) {
                app.navigation.fit(false, &mut app.outbox);
            }
            app.outbox.tell(format!("Cleared; {} brings it back", app.keymap.way_to(Action::Undo)));
        });
    }

    /// A soup that fills a bounded grid, or else most of the window.
    pub(super) fn new_soup(&mut self) {
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.ask(tasks::rule(), Hold::Keys, |app, rule| {
            let window = app.soup_window();
            let grid = rule.grid.and_then(|grid| grid.finite_area());
            let (width, height) = match grid.filter(|area| area.width.max(area.height) <= 4096) {
                Some(area) => (area.width, area.height),
                None => (window.width * 2 / 3, window.height * 2 / 3),
            };
            let (width, height, seed) =
                (width.max(8), height.max(8), app.random.word() % 1_000_000);
            let recipe = SoupRecipe { width, height, density: 0.5, seed, symmetry: Symmetry::NONE };
            app.load_and_run(Origin::Soup(recipe), Some(rule));
        });
    }

    /// The cells in view at a zoom that suits a soup: small, but each one still to be seen.
    fn soup_window(&self) -> Rect {
        let camera = self.navigation.camera();
        let zoom = if camera.surface.has_pixels() { Zoom(1.6) } else { Zoom::HALF_BLOCKS };
        camera.with_zoom(zoom).area()
    }

    /// Reloads the watched file once no dialog or key is counting on the board as it is.
    pub(super) fn tend_watched_file(&mut self) {
        let is_in_use = matches!(self.dialog, Some(Dialog::Save(_) | Dialog::Rules(_)))
            || self.guide.attempt().is_some();
        if !self.folders.is_reload_due || is_in_use || self.holds_input() {
            return;
        }
        self.folders.is_reload_due = false;
        self.ask(tasks::reload(), Hold::Keys, |app, outcome| match outcome {
            // The app's own save changes the file too.
            Ok(source)
                if app.documents.file().is_some_and(|file| {
                    file.stamp == source.stamp && file.rule == source.reading.pattern.rule
                }) => {}
            Ok(source) => {
                app.outbox.tell(format!("Reloaded {}", source.origin.name()));
                app.editing.start_afresh();
                app.documents.open(source, &mut app.outbox);
            }
            Err(cause) => app.outbox.complain(cause),
        });
    }

    pub(super) fn ask_where_to_write(&mut self, action: Action) {
        let area = self.editing.selection().filter(|_| action == Action::Export);
        self.ask(tasks::cells(area), Hold::Text, move |app, board| {
            let (documents, folder) = (&app.documents, &app.folders.working);
            app.dialog = Some(Dialog::Save(Box::new(match action {
                Action::Save => SaveDialog::save(board, documents, folder, &mut app.outbox),
                Action::SaveAs => SaveDialog::save_as(board, documents, folder),
                _ => SaveDialog::export(board, documents, folder),
            })));
        });
    }

    pub(super) fn save(
        &mut self,
        Saving { pattern, version, path, format, losses, rescues }: Saving,
    ) {
        let (generation, obstacle) =
            (pattern.generation, obstacle_in_golly(&pattern, format, &path));
        let rule = if losses.iter().any(|it| matches!(it, Loss::Rule(_))) {
            Rule::life()
        } else {
            pattern.rule.clone()
        };
        let task = tasks::save(pattern, path.clone(), format);
        // The dialog rides along, to be shown again if the write fails.
        let dialog = self.dialog.take();
        self.ask(task, Hold::Keys, move |app, outcome| match (outcome, dialog) {
            (Err(cause), Some(Dialog::Save(mut dialog))) if app.is_as_it_was(version) => {
                dialog.fail(cause);
                app.dialog = Some(Dialog::Save(dialog));
            }
            (Err(cause), _) => app.outbox.complain(cause),
            (Ok(_), _) if let Some(edit) = &rescues => {
                app.documents.rescued(edit);
                app.quit_or_offer_to_save();
            }
            (Ok(stamp), _) => {
                app.remember(&path);
                let name = shown_name(&path);
                let file = SavedFile { path, format, generation, rule, stamp, is_source: false };
                app.documents.saved(version, file, &losses, &mut app.outbox);
                let without =
                    (!losses.is_empty()).then(|| format!(", without {}", listed(&losses, "and")));
                match without
                    .into_iter()
                    .chain(obstacle.map(|it| format!(". {it}")))
                    .collect::<String>()
                {
                    caveats if caveats.is_empty() => app.outbox.tell(format!("Saved {name}")),
                    caveats => app.outbox.complain(format!("Saved {name}{caveats}")),
                }
            }
        });
    }

    /// Whether the person is still where they were when they asked to save `version`.
    fn is_as_it_was(&self, version: Version) -> bool {
        version == self.documents.version() && self.dialog.is_none() && !self.is_quitting
    }

    pub(super) fn export(&mut self, pattern: Pattern, path: PathBuf) {
        let name = shown_name(&path);
        self.outbox.tell(format!("Drawing {name}…"));
        let task =
            tasks::export(pattern, path, self.appearance.colours(), self.appearance.has_trails());
        self.ask(task, Hold::Nothing, move |app, outcome| match outcome {
            Ok(()) => app.outbox.tell(format!("Exported {name}")),
            Err(cause) => app.outbox.complain(cause),
        });
    }
}

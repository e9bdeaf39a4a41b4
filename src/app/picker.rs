//! The pattern picker: presets, the user's folders, kept boards, and a file browser.

use std::path::{Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use super::effect::Chore;
use super::menu::{Item, Menu};
use crate::files::{Listed, expand_home};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::presets::{self, Preset};
use crate::universe::{Engine, Options, Universe, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    All,
    Category(&'static str),
    /// The files in the configured folders.
    Library,
    Kept,
    Files,
}

impl Tab {
    pub fn title(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Category(name) => name,
            Self::Library => "my folders",
            Self::Kept => "kept",
            Self::Files => "files",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Preset(&'static Preset),
    File(PathBuf),
    Folder(PathBuf),
}

/// The selected pattern, running in a corner of the picker.
pub(crate) struct Preview {
    pub pattern: Pattern,
    pub universe: Universe,
    /// What the picture shows. It only grows, so that it does not jitter.
    pub area: Option<Rect>,
    next_step_at: Instant,
}

impl Preview {
    const STEP_TIME: Duration = Duration::from_millis(60);
    const LOOP_GENERATIONS: u128 = 480;
    /// Larger patterns are shown still, since this runs on the interface's own thread.
    const MAX_MOVING_BLOCKS: u64 = 600;

    fn new(pattern: Pattern, now: Instant) -> Self {
        let universe = Universe::with_options(
            &pattern,
            Options::new().engine(Engine::Tile).threads(1).memory(8 << 20),
        );
        Self { area: pattern.bounds(), pattern, universe, next_step_at: now + 4 * Self::STEP_TIME }
    }

    fn step(&mut self, now: Instant) {
        self.next_step_at = now + Self::STEP_TIME;
        let age = self.universe.generation() - self.pattern.generation;
        if age >= Self::LOOP_GENERATIONS
            || self.universe.advance_watched(1, Watch::default(), &mut |_| {}).is_err()
        {
            *self = Self::new(self.pattern.clone(), now);
        }
        // A spaceship takes its frame along. Anything else leaves it where it is.
        let (Some(area), Some(bounds)) = (self.area, self.universe.bounds()) else { return };
        let (width, height) = (area.width.max(bounds.width), area.height.max(bounds.height));
        let left = area.left.clamp(bounds.right() - width, bounds.left);
        self.area = Some(Rect {
            left,
            top: area.top.clamp(bounds.bottom() - height, bounds.top),
            width,
            height,
        });
    }
}

pub(crate) struct Picker {
    pub menu: Menu<(Tab, Choice)>,
    pub tabs: Vec<Tab>,
    pub tab: Tab,
    /// The folder that the file browser is in, and the one last listed for it.
    pub folder: PathBuf,
    listed: (PathBuf, Vec<Listed>),
    kept: Vec<Listed>,
    library: Vec<Listed>,
    /// `None` while a file loads, and an error if it cannot be read.
    pub preview: Option<Result<Preview, String>>,
    previewed: Option<String>,
}

impl Picker {
    pub fn new(tab: Tab, folder: PathBuf) -> Self {
        let mut picker = Self {
            menu: Menu::new(Vec::new()),
            tabs: Vec::new(),
            tab,
            folder,
            listed: Default::default(),
            kept: Vec::new(),
            library: Vec::new(),
            preview: None,
            previewed: None,
        };
        picker.restock();
        picker
    }

    pub fn set_surveyed(&mut self, kept: Vec<Listed>, library: Vec<Listed>) {
        (self.kept, self.library) = (kept, library);
        // This arrives unasked, so it must not move the selection.
        let position = self.menu.position();
        self.restock();
        self.menu.select(position);
    }

    pub fn set_listed(&mut self, folder: PathBuf, entries: Vec<Listed>) {
        self.listed = (folder, entries);
        self.restock();
    }

    fn restock(&mut self) {
        let preset = |preset: &'static Preset| {
            let words: Vec<_> = preset
                .aliases()
                .chain([preset.category(), preset.author().unwrap_or_default()])
                .collect();
            let value = (Tab::Category(preset.category()), Choice::Preset(preset));
            Item {
                label: preset.name().to_owned(),
                detail: String::new(),
                keywords: words.join(",").to_lowercase(),
                value,
            }
        };
        let file = |tab: Tab, Listed { path, label, is_folder }: Listed| {
            let (label, choice) = if is_folder {
                (label + "/", Choice::Folder(path))
            } else {
                (label, Choice::File(path))
            };
            Item { label, detail: String::new(), keywords: String::new(), value: (tab, choice) }
        };
        let above = self.listed.0.parent().map(|path| Listed {
            path: path.to_owned(),
            label: "..".into(),
            is_folder: true,
        });
        let mut items: Vec<_> = presets::all().iter().map(preset).collect();
        items.extend(self.library.iter().map(|entry| file(Tab::Library, entry.clone())));
        items.extend(self.kept.iter().map(|entry| file(Tab::Kept, entry.clone())));
        items.extend(
            self.listed.1.iter().cloned().chain(above).map(|entry| file(Tab::Files, entry)),
        );
        self.tabs = [Tab::All]
            .into_iter()
            .chain(items.iter().map(|item| item.value.0))
            .chain([Tab::Files])
            .collect();
        self.tabs.dedup();
        self.menu.set_items(items);
        self.search();
    }

    /// In the browser, a query may start with a path. Returns that folder and the rest.
    fn split_query(&self) -> (PathBuf, &str) {
        let query = self.menu.field.value();
        match query.rfind(is_separator).filter(|_| self.tab == Tab::Files) {
            Some(at) => (self.folder.join(expand_home(&query[..=at])), &query[at + 1..]),
            None => (self.folder.clone(), query),
        }
    }

    pub fn search(&mut self) {
        if self.menu.field.value().starts_with(['/', '~', '.']) {
            self.tab = Tab::Files;
        }
        let (tab, query) = (self.tab, self.split_query().1.to_owned());
        self.menu.search(&query, |&(home, _)| {
            home == tab || (tab == Tab::All && home != Tab::Files && home != Tab::Kept)
        });
    }

    pub fn turn_tab(&mut self, by: isize) {
        let index = self.tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
        self.show_tab(
            self.tabs[(index as isize + by).rem_euclid(self.tabs.len() as isize) as usize],
        );
    }

    pub fn show_tab(&mut self, tab: Tab) {
        if self.tab == Tab::Files {
            self.menu.field.reset();
        }
        self.tab = tab;
        self.search();
    }

    pub fn enter_folder(&mut self, folder: PathBuf) {
        self.folder = folder;
        self.menu.field.reset();
    }

    /// The folder that the browser needs listed, if it has not got it.
    pub fn missing_folder(&self) -> Option<PathBuf> {
        Some(self.split_query().0)
            .filter(|wanted| self.tab == Tab::Files && *wanted != self.listed.0)
    }

    /// Starts a preview of a new selection. A file has to be loaded first, by the returned chore.
    pub fn refresh_preview(&mut self, now: Instant) -> Option<Chore> {
        let choice = self.menu.selected().map(|item| &item.value.1);
        let key = choice.map(|choice| match choice {
            Choice::Preset(preset) => preset.slug().to_owned(),
            Choice::File(path) | Choice::Folder(path) => path.to_string_lossy().into_owned(),
        });
        if std::mem::replace(&mut self.previewed, key) == self.previewed {
            return None;
        }
        self.preview = None;
        match choice? {
            Choice::Preset(preset) => self.preview = Some(Ok(Preview::new(preset.pattern(), now))),
            Choice::File(path) => return Some(Chore::Preview(path.clone())),
            Choice::Folder(_) => {}
        }
        None
    }

    pub fn set_previewed(&mut self, path: &Path, pattern: Result<Pattern, String>, now: Instant) {
        if self.previewed.as_deref() == Some(&*path.to_string_lossy()) {
            self.preview = Some(pattern.map(|pattern| Preview::new(pattern, now)));
        }
    }

    pub fn next_tick(&self) -> Option<Instant> {
        let preview = self.preview.as_ref()?.as_ref().ok()?;
        (preview.pattern.cells.block_count() <= Preview::MAX_MOVING_BLOCKS)
            .then_some(preview.next_step_at)
    }

    pub fn tick(&mut self, now: Instant) {
        if self.next_tick().is_some_and(|due| now >= due)
            && let Some(Ok(preview)) = &mut self.preview
        {
            preview.step(now);
        }
    }

    /// The tabs that fit in `width`, around the current one, each with the column it starts at.
    pub fn shown_tabs(&self, width: u16) -> Vec<(Tab, u16)> {
        let span = |tab: &Tab| tab.title().len() as u16 + 2;
        let current = self.tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
        let last = (current + 1).min(self.tabs.len() - 1);
        let fits = |first: &usize| self.tabs[*first..=last].iter().map(span).sum::<u16>() < width;
        let first = (0..current).find(fits).unwrap_or(current);
        let placed = self.tabs[first..]
            .iter()
            .scan(0, |x, tab| Some((*tab, std::mem::replace(x, *x + span(tab)))));
        placed.take_while(|(tab, x)| x + span(tab) < width).collect()
    }
}

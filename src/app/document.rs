//! What is open: its name, its notes and its file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::action::Action;
use super::keeping::Drawing;
use super::{App, Intent, Tool};
use crate::files::{DrawingId, Origin, SoupRecipe, Source, Stage, Stamp};
use crate::format::Format;
use crate::pattern::{Notes, Pattern};
use crate::rule::Rule;
use crate::runner::{Command, Motion, Opening};
use crate::view::{Camera, Zoom};

/// Enough for every board that undo can bring back.
const MAX_DOCUMENTS: usize = 1100;

#[derive(Default)]
pub(crate) struct Document {
    pub title: String,
    pub notes: Notes,
    pub file: Option<SavedFile>,
    /// The kept copy of what was drawn. There is one exactly while there are unsaved changes.
    pub drawing: Option<Drawing>,
}

pub(crate) struct SavedFile {
    pub path: PathBuf,
    pub format: Format,
    /// The generation that the file holds.
    pub generation: u128,
    /// Its state when it was read or written, or `None` if it holds more than was read.
    pub stamp: Option<Stamp>,
}

/// A kept board.
pub(crate) struct Resumed {
    pub board: Pattern,
    /// The drawing that it belongs to, as of its last edit.
    pub drawing: Option<(DrawingId, Stage, Pattern)>,
}

pub(crate) struct Documents {
    all: BTreeMap<u64, Document>,
    current: u64,
}

impl Default for Documents {
    fn default() -> Self {
        Self { all: BTreeMap::from([(0, Document::default())]), current: 0 }
    }
}

impl Documents {
    pub fn current(&self) -> &Document {
        &self.all[&self.current]
    }

    pub(super) fn current_mut(&mut self) -> &mut Document {
        self.all.entry(self.current).or_default()
    }

    pub(super) fn current_number(&self) -> u64 {
        self.current
    }

    pub(super) fn switch_to(&mut self, number: u64) {
        self.current = number;
        self.current_mut();
    }
}

impl App {
    fn open_document(&mut self, pattern: Pattern, present: Option<Pattern>, document: Document) {
        let documents = &mut self.documents;
        let number = documents.all.last_key_value().map_or(0, |(last, _)| last + 1);
        documents.all.insert(number, Document { notes: pattern.notes.clone(), ..document });
        if documents.all.len() > MAX_DOCUMENTS {
            documents.all.retain(|&kept, _| {
                kept == documents.current || kept + MAX_DOCUMENTS as u64 > number
            });
        }
        self.send(Command::Open(Box::new(Opening { pattern, present, document: number })));
        (self.tool, self.mirror, self.last_selection) = (Tool::Cursor, None, None);
    }

    fn open_source(&mut self, Source { origin, reading, stamp }: Source) {
        if let Some(warning) = reading.warnings.first() {
            self.complain(format!("{}: {warning}", origin.name()));
        }
        let title = reading.pattern.name().map_or_else(|| origin.name(), str::to_owned);
        let stamp = stamp.filter(|_| reading.warnings.is_empty() && !reading.was_marked);
        let file = match (origin, reading.format) {
            (Origin::File(path), Some(format)) => {
                Some(SavedFile { path, format, generation: reading.pattern.generation, stamp })
            }
            _ => None,
        };
        self.open_document(reading.pattern, None, Document { title, file, ..Document::default() });
    }

    pub(super) fn open(&mut self, source: Source) {
        // What stays put is better seen up close than with all that it has fired.
        let stays = |category| {
            matches!(category, "guns" | "eaters and reflectors" | "oscillators" | "still lifes")
        };
        let follows = match source.origin {
            Origin::Preset(preset) => !stays(preset.category()),
            _ => true,
        };
        let is_bounded = source.reading.pattern.rule.grid.is_some();
        self.open_source(source);
        self.fit(follows && !is_bounded);
    }

    /// A board that ran on from a drawing gets that drawing back as its past.
    pub(super) fn resume(&mut self, Resumed { board, drawing }: Resumed) {
        let title = board.name().unwrap_or("Untitled").to_owned();
        match drawing
            .filter(|(.., seed)| seed.generation <= board.generation && seed.rule == board.rule)
        {
            Some((id, stage, seed)) => {
                let drawing = Some(Drawing { id, stage, is_inherited: true });
                self.open_document(
                    seed,
                    Some(board),
                    Document { title, drawing, ..Document::default() },
                );
            }
            None => self.open_document(board, None, Document { title, ..Document::default() }),
        }
        self.fit(false);
    }

    pub(super) fn open_blank(&mut self, rule: Rule, fits: bool) {
        let blank = Pattern { rule, ..Pattern::default() };
        self.open_document(
            blank,
            None,
            Document { title: "Untitled".to_owned(), ..Document::default() },
        );
        if fits {
            self.fit(false);
        }
    }

    pub(super) fn clear(&mut self) {
        self.set_motion(Motion::Paused);
        self.stop_following();
        self.open_blank(self.frame.rule.clone(), self.camera.zoom > Zoom::EXACT);
        self.tell(format!("Cleared; {} brings it back", self.keymap.key_for(Action::Undo)));
    }

    /// A soup that fills a bounded grid, or else most of the window at one cell a half block.
    pub(super) fn new_soup(&mut self) {
        let rule = self.frame.rule.clone();
        let window = Camera { zoom: Zoom::HALF_BLOCKS, ..self.camera }.area();
        let grid = rule
            .grid
            .and_then(|grid| grid.finite_area())
            .filter(|area| area.width.max(area.height) <= 4096);
        let (width, height) = grid.map_or((window.width * 2 / 3, window.height * 2 / 3), |area| {
            (area.width, area.height)
        });
        let seed = self.random.word() % 1_000_000;
        let recipe = SoupRecipe { width: width.max(8), height: height.max(8), density: 0.5, seed };
        match Origin::Soup(recipe).load() {
            Ok(mut source) => {
                source.reading.pattern.settle_on(rule);
                self.loaded(Ok(Box::new(source)), Intent::Open);
            }
            Err(error) => self.complain(error.to_string()),
        }
    }

    pub(super) fn loaded(&mut self, outcome: Result<Box<Source>, String>, intent: Intent) {
        match (outcome, intent) {
            (Err(cause), _) => self.complain(cause),
            (Ok(source), Intent::Open) => {
                self.open(*source);
                self.set_motion(Motion::Forward);
            }
            (Ok(source), Intent::Place) => {
                let pattern = &source.reading.pattern;
                self.hold_pattern(
                    pattern.name().map_or_else(|| source.origin.name(), str::to_owned),
                    pattern,
                );
            }
            // The app's own save changes the file too.
            (Ok(source), Intent::Reload)
                if source.stamp
                    == self.documents.current().file.as_ref().and_then(|file| file.stamp) => {}
            (Ok(source), Intent::Reload) => {
                self.tell(format!("Reloaded {}", source.origin.name()));
                self.open_source(*source);
            }
        }
    }

    pub(super) fn with_notes(&self, pattern: Pattern) -> Pattern {
        Pattern { notes: self.documents.current().notes.clone(), ..pattern }
    }
}

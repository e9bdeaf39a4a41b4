//! What is open: its name and notes, its file, and keeping what has been drawn on it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::action::Action;
use super::{App, Chore, Intent, Tool};
use crate::files::{DrawingId, Origin, SoupRecipe, Source};
use crate::format::Format;
use crate::pattern::{Notes, Pattern};
use crate::rule::Rule;
use crate::runner::{Change, Command, Motion, Opening};
use crate::view::{Camera, Zoom};

/// A kill loses at most this much drawing.
const KEEP_DELAY: Duration = Duration::from_secs(1);
/// Enough for every board that undo can bring back.
const MAX_DOCUMENTS: usize = 1100;

#[derive(Default)]
pub(crate) struct Document {
    pub title: String,
    pub notes: Notes,
    pub file: Option<SavedFile>,
    /// The kept copy of what was drawn. There is one exactly while there are unsaved changes.
    pub drawing: Option<DrawingId>,
    /// The kept copy is an earlier run's, and is not to be written over.
    is_inherited: bool,
}

pub(crate) struct SavedFile {
    pub path: PathBuf,
    pub format: Format,
    /// The generation that the file holds.
    pub generation: u128,
}

pub(crate) struct Documents {
    all: BTreeMap<u64, Document>,
    current: u64,
    /// Tells this run's drawings from those of any other.
    run: u64,
    drawings: u64,
    /// An edit that has not been written to the state folder yet, and when it will be.
    unkept: Option<(Pattern, Instant)>,
}

impl Documents {
    pub(super) fn new(run: u64) -> Self {
        Self {
            all: BTreeMap::from([(0, Document::default())]),
            current: 0,
            run,
            drawings: 0,
            unkept: None,
        }
    }

    pub fn current(&self) -> &Document {
        &self.all[&self.current]
    }

    pub(super) fn current_mut(&mut self) -> &mut Document {
        self.all.entry(self.current).or_default()
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        self.unkept.as_ref().map(|&(_, due)| due)
    }

    /// The board has been saved whole. Returns the kept copy that is no longer needed.
    pub(super) fn mark_saved(&mut self) -> Option<DrawingId> {
        self.unkept = None;
        self.current_mut().drawing.take()
    }
}

impl App {
    fn open_document(&mut self, pattern: Pattern, document: Document) {
        let documents = &mut self.documents;
        let number = documents.all.last_key_value().map_or(0, |(last, _)| last + 1);
        documents.all.insert(number, Document { notes: pattern.notes.clone(), ..document });
        if documents.all.len() > MAX_DOCUMENTS {
            documents.all.retain(|&kept, _| {
                kept == documents.current || kept + MAX_DOCUMENTS as u64 > number
            });
        }
        self.send(Command::Open(Box::new(Opening { pattern, document: number })));
        (self.tool, self.mirror) = (Tool::Cursor, None);
    }

    fn open_source(&mut self, Source { origin, reading }: Source) {
        if let Some(warning) = reading.warnings.first() {
            self.complain(format!("{}: {warning}", origin.name()));
        }
        let title = reading.pattern.name().map_or_else(|| origin.name(), str::to_owned);
        let file = match (origin, reading.format) {
            (Origin::File(path), Some(format)) => {
                Some(SavedFile { path, format, generation: reading.pattern.generation })
            }
            _ => None,
        };
        self.open_document(reading.pattern, Document { title, file, ..Document::default() });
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

    pub(super) fn resume(&mut self, source: Source, drawing: Option<DrawingId>) {
        let pattern = source.reading.pattern;
        let title = pattern.name().unwrap_or("Untitled").to_owned();
        self.open_document(
            pattern,
            Document { title, is_inherited: drawing.is_some(), drawing, ..Document::default() },
        );
        self.fit(false);
    }

    pub(super) fn open_blank(&mut self, rule: Rule, fits: bool) {
        let blank = Pattern { rule, ..Pattern::default() };
        self.open_document(blank, Document { title: "Untitled".to_owned(), ..Document::default() });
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
            (Ok(source), Intent::Reload) => {
                self.tell(format!("Reloaded {}", source.origin.name()));
                self.open_source(*source);
            }
        }
    }

    pub(super) fn board_changed(&mut self, pattern: Pattern, document: u64, change: Change) {
        if document != self.documents.current {
            self.keep_drawing();
            self.documents.current = document;
        }
        let documents = &mut self.documents;
        let has_drawing = documents.current_mut().drawing.is_some();
        let is_inherited = documents.current().is_inherited;
        match change {
            Change::Opened => {}
            // Going back to what was opened leaves nothing of this run's to keep.
            Change::Restored { drawn: false } if is_inherited => {}
            Change::Restored { drawn: false } => {
                documents.mark_saved();
            }
            Change::Edited | Change::Restored { drawn: true } => {
                if !has_drawing || is_inherited {
                    documents.drawings += 1;
                    let id = DrawingId::new(documents.run, documents.drawings);
                    (documents.current_mut().drawing, documents.current_mut().is_inherited) =
                        (Some(id), false);
                }
                let due = documents.next_tick().unwrap_or(self.now + KEEP_DELAY);
                documents.unkept = Some((pattern, due));
            }
        }
    }

    pub(super) fn tend_documents(&mut self) {
        if self.documents.next_tick().is_some_and(|due| self.now >= due) {
            self.keep_drawing();
        }
    }

    /// Writes out the last edit now, if it has not been.
    pub fn keep_drawing(&mut self) {
        if let (Some((pattern, _)), Some(id)) =
            (self.documents.unkept.take(), &self.documents.current().drawing)
        {
            self.start_chore(Chore::KeepDrawing(id.clone(), self.with_notes(pattern)));
        }
    }

    pub(super) fn keep_at_quit(&mut self, board: Pattern) {
        self.keep_drawing();
        let drawing = self.documents.current().drawing.clone();
        let is_kept_already =
            drawing.is_some() && self.insight.last_edit().generation == board.generation;
        if self.screensaver.is_none() && !is_kept_already {
            self.start_chore(Chore::KeepBoard(drawing, self.with_notes(board)));
        }
    }

    pub(super) fn with_notes(&self, pattern: Pattern) -> Pattern {
        Pattern { notes: self.documents.current().notes.clone(), ..pattern }
    }
}

//! What is open: its name, its notes, its file, and the kept copy of its unsaved changes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use super::keeping::{Autosaver, Drawing, KeepAs, KeptEdit, keep_as};
use super::outbox::Outbox;
use crate::board::{Drifts, PatternToOpen};
use crate::files::{Origin, Source, Stamp, shown_name};
use crate::format::{Format, Loss};
use crate::geometry::Point;
use crate::pattern::{Anchor, Bookmark, Cells, Label, Layout, Notes, Pattern, Script};
use crate::rule::Rule;
use crate::store::{DrawingId, Resumed};
use crate::tui::exercises::Exercise;
use crate::tui::jobs::tasks::{self, TaskResult};
use crate::tui::jobs::{Answer, Task};
use crate::tui::runner::{Change, Command};

/// Enough for every board that undo can bring back.
const MAX_DOCUMENTS: u64 = 2100;

#[derive(Default)]
struct Document {
    /// What to call it if its notes have no name.
    title: String,
    notes: Notes,
    /// What the positions in its notes count from.
    anchor: Anchor,
    /// What its source had and the board does not.
    left_behind: Vec<Loss>,
    /// The frame and spacing of the picture that it came from.
    layout: Layout,
    file: Option<SavedFile>,
    /// There is one exactly while there are unsaved changes.
    drawing: Option<Drawing>,
    /// The exercise whose board this is, and the cells that it began with.
    exercise: Option<(&'static Exercise, Cells)>,
    /// Its last edit has been saved somewhere other than the state folder, which would not take it.
    is_rescued: bool,
}

impl Document {
    /// Whether `board` is an answer to this document's exercise, with nothing of the person's own.
    fn is_only_an_attempt(&self, board: &Pattern) -> bool {
        self.exercise.as_ref().is_some_and(|(exercise, given)| {
            let is_as_given = board.generation == 0 || given.is_empty();
            is_as_given && !exercise.is_exceeded_by(&given.differences(board.cells.live()))
        })
    }
}

#[derive(Clone)]
pub(crate) struct SavedFile {
    pub path: PathBuf,
    pub format: Format,
    /// The generation and the rule that the file holds.
    pub generation: u128,
    pub rule: Rule,
    /// Its state when it was read or written.
    pub stamp: Option<Stamp>,
    /// Whether it is still the file that the board was read from, and not one that lifelab wrote.
    pub is_source: bool,
}

/// A document as it stood at one time. Any edit, undo or opening makes another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    document: u64,
    changes: u64,
}

/// The open document, and those that undo can bring back. The runner says which is open.
pub(crate) struct Documents {
    all: BTreeMap<u64, Document>,
    /// Each edit of a document's notes has a number of its own, which undo can bring back as it does
    /// a document's. This holds the document that it belongs to, and the notes.
    edited_notes: BTreeMap<u64, (u64, Notes)>,
    /// The number that the runner last gave, and the last that was handed out.
    open_number: u64,
    last_number: u64,
    /// The number of the last edit of the notes, until the runner has given it back.
    unheard_notes: Option<u64>,
    version: Version,
    /// The board as it stood when it was last opened or edited.
    last_edit: Pattern,
    autosaver: Autosaver,
    /// Labels and bookmarks move with the cells. This is how far those have been moved, in each
    /// generation and in the one on the screen.
    drifts: Drifts,
    shown_drift: Point,
    /// What the open document's notes ask for.
    script: Script,
    /// The watched file has changed, and has yet to be read again.
    pub(super) is_reload_due: bool,
}

impl Documents {
    /// `run` is a number that no other run of the program has.
    pub(super) fn new(run: u64) -> Self {
        Self {
            all: BTreeMap::from([(0, Document::default())]),
            edited_notes: BTreeMap::new(),
            open_number: 0,
            last_number: 0,
            unheard_notes: None,
            version: Version { document: 0, changes: 0 },
            last_edit: Pattern::default(),
            autosaver: Autosaver::new(run),
            drifts: Drifts::default(),
            shown_drift: Point::default(),
            script: Script::default(),
            is_reload_due: false,
        }
    }

    fn current(&self) -> &Document {
        &self.all[&self.version.document]
    }

    fn current_mut(&mut self) -> &mut Document {
        self.all.entry(self.version.document).or_default()
    }

    pub fn title(&self) -> &str {
        self.notes().name().unwrap_or(&self.current().title)
    }

    pub(super) fn notes(&self) -> &Notes {
        self.edited_notes.get(&self.open_number).map_or(&self.current().notes, |(_, notes)| notes)
    }

    /// The notes as they will be once the runner has caught up. A further edit starts from these.
    pub(super) fn latest_notes(&self) -> &Notes {
        let unheard = self.unheard_notes.and_then(|number| self.edited_notes.get(&number));
        unheard.map_or(self.notes(), |(_, notes)| notes)
    }

    pub fn labels(&self) -> &[Label] {
        &self.script.labels
    }

    pub(super) fn bookmarks(&self) -> &[Bookmark] {
        &self.script.bookmarks
    }

    /// What the positions in the notes count from, in the generation on the screen.
    pub(super) fn anchor(&self) -> Anchor {
        self.current().anchor.translated(self.shown_drift)
    }

    pub(super) fn show_generation(&mut self, generation: u128) {
        let drift = self.drifts.at(generation);
        if drift != self.shown_drift {
            self.shown_drift = drift;
            self.script = Script::of_notes(self.notes(), self.anchor());
        }
    }

    pub(super) fn left_behind(&self) -> &[Loss] {
        &self.current().left_behind
    }

    pub(super) fn layout(&self) -> Layout {
        self.current().layout
    }

    /// The runner records the change, so that it takes its place among the edits that undo knows.
    pub(super) fn set_notes(&mut self, notes: Notes, outbox: &mut Outbox) {
        if notes != *self.latest_notes() {
            self.last_number += 1;
            self.edited_notes.insert(self.last_number, (self.version.document, notes));
            self.unheard_notes = Some(self.last_number);
            outbox.send(Command::SetDocument(self.last_number));
        }
    }

    pub(super) fn file(&self) -> Option<&SavedFile> {
        self.current().file.as_ref()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.current().drawing.is_some()
    }

    /// Whether the state folder holds cells that are saved nowhere else.
    pub fn has_kept_cells(&self) -> bool {
        let is_blank =
            |&number: &u64| number == self.version.document && self.last_edit.cells.is_empty();
        let is_kept = |(number, it): (&u64, &Document)| {
            it.drawing.is_some() && !it.is_rescued && !is_blank(number)
        };
        self.autosaver.refused().is_empty() && self.all.iter().any(is_kept)
    }

    /// The drawing whose files hold the unsaved changes just now. It may still be another run's.
    pub(super) fn kept_as(&self) -> Option<&DrawingId> {
        let drawing = self.current().drawing.as_ref()?;
        Some(drawing.resumed_files.as_ref().map_or(&drawing.id, |from| &from.id))
    }

    /// The drawing that will hold the unsaved changes after quitting.
    pub(super) fn drawing_id(&self) -> Option<&DrawingId> {
        self.current().drawing.as_ref().map(|drawing| &drawing.id)
    }

    /// Writes something else to the state folder, and complains if that fails.
    pub(super) fn write(&mut self, task: Task<TaskResult<()>>, outbox: &mut Outbox) {
        self.autosaver.write(task, outbox);
    }

    /// Opens a board that has no file, under this title.
    pub(super) fn open_without_file(&mut self, title: String, board: Pattern, outbox: &mut Outbox) {
        self.add(Document { title, ..Document::default() }, board, None, outbox);
    }

    pub(super) fn version(&self) -> Version {
        self.version
    }

    pub fn last_edit(&self) -> &Pattern {
        &self.last_edit
    }

    pub(super) fn with_notes(&self, pattern: Pattern) -> Pattern {
        let anchor = self.current().anchor.translated(self.drifts.at(pattern.generation));
        Pattern { notes: self.notes().anchored(anchor, Anchor::of(&pattern)), ..pattern }
    }

    /// Gives a document its number, and has the runner open it.
    fn add(
        &mut self,
        document: Document,
        pattern: Pattern,
        present: Option<Pattern>,
        outbox: &mut Outbox,
    ) {
        self.last_number += 1;
        let number = self.last_number;
        self.all.insert(
            number,
            Document { notes: pattern.notes.clone(), anchor: Anchor::of(&pattern), ..document },
        );
        self.all.retain(|&kept, _| kept == self.version.document || kept + MAX_DOCUMENTS > number);
        outbox.send(Command::Open(Box::new(PatternToOpen { pattern, present, document: number })));
    }
    pub(super) fn open_exercise(
        &mut self,
        exercise: &'static Exercise,
        cells: Cells,
        outbox: &mut Outbox,
    ) {
        let document = Document {
            title: exercise.title.clone(),
            exercise: Some((exercise, cells.clone())),
            ..Document::default()
        };
        let pattern = Pattern { cells: cells.into(), ..Pattern::default() };
        self.add(document, pattern, None, outbox);
    }

    /// Opens an empty `board`. Clearing an exercise's board gives another attempt at it.
    pub(super) fn open_blank(&mut self, board: Pattern, outbox: &mut Outbox) {
        let exercise = self.current().exercise.as_ref().map(|&(it, _)| (it, Cells::default()));
        let document = Document { title: "Untitled".to_owned(), exercise, ..Document::default() };
        self.add(document, board, None, outbox);
    }

    pub(super) fn open(&mut self, Source { origin, reading, stamp }: Source, outbox: &mut Outbox) {
        if let Some(warning) = reading.warnings.first() {
            outbox.complain(format!("{}: {warning}", origin.name()));
        }
        let (title, generation) = (origin.name(), reading.pattern.generation);
        let file = match (origin, reading.format) {
            (Origin::File(path), Some(format)) => {
                let rule = reading.pattern.rule.clone();
                Some(SavedFile { path, format, generation, rule, stamp, is_source: true })
            }
            _ => None,
        };
        let (left_behind, layout) = (reading.left_behind, reading.pattern.layout);
        let document = Document { title, file, left_behind, layout, ..Document::default() };
        self.add(document, reading.pattern, None, outbox);
    }

    /// Opens a board that has no file. One that ran on from a drawing gets that back as its past.
    pub(super) fn resume(
        &mut self,
        Resumed { board, drawing, view, warnings }: Resumed,
        outbox: &mut Outbox,
    ) {
        if !warnings.is_empty() {
            outbox.complain(warnings.join("; "));
        }
        let title = view.map_or("Untitled".to_owned(), |view| view.title);
        let document = Document { title, ..Document::default() };
        let leads_here =
            |seed: &Pattern| seed.generation <= board.generation && seed.rule == board.rule;
        match drawing.filter(|(.., seed)| leads_here(seed)) {
            Some((resumed_files, stage, seed)) => {
                let drawing = Some(Drawing {
                    stage,
                    resumed_files: Some(resumed_files),
                    ..self.autosaver.new_drawing()
                });
                self.add(Document { drawing, ..document }, seed, Some(board), outbox);
            }
            None => self.add(document, board, None, outbox),
        }
    }

    /// The runner has opened, edited or restored what has this `number`, whose last edit is now
    /// `pattern`.
    pub(super) fn board_changed(
        &mut self,
        pattern: Pattern,
        drifts: Drifts,
        number: u64,
        mut change: Change,
        outbox: &mut Outbox,
    ) {
        self.unheard_notes.take_if(|unheard| *unheard <= number);
        let edited_notes = self.edited_notes.get(&number);
        let document = edited_notes.map_or(number, |&(document, _)| document);
        if let Change::Restored { drawn } = &mut change {
            *drawn |= edited_notes.is_some();
        }
        if change != Change::Opened
            && edited_notes.is_none()
            && self.all.get(&document).is_some_and(|it| it.is_only_an_attempt(&pattern))
        {
            change = Change::Restored { drawn: false };
        }
        let has_other_notes = std::mem::replace(&mut self.open_number, number) != number;
        let own = self.own_drawing().filter(|_| document == self.version.document);
        let is_same_generation = pattern.generation == self.last_edit.generation;
        let keep = keep_as(own.as_ref().map(|drawing| drawing.stage), change, is_same_generation);
        self.version = Version { document, changes: self.version.changes + 1 };
        (self.last_edit, self.drifts) = (pattern, drifts);
        self.show_generation(self.last_edit.generation);
        if has_other_notes {
            self.script = Script::of_notes(self.notes(), self.anchor());
        }
        self.current_mut().is_rescued = false;
        let is_undone =
            |drawing: &mut Drawing| keep == KeepAs::Undrawn && drawing.resumed_files.is_none();
        // What was wholly undone stays among the kept boards, but is no longer the one to resume.
        if let Some(drawing) = self.current_mut().drawing.take_if(is_undone) {
            self.autosaver.retire(drawing, None, outbox);
        }
        let drawing = match keep {
            KeepAs::Opened | KeepAs::Undrawn => None,
            KeepAs::DrawingStage(stage) => own.map(|drawing| Drawing { stage, ..drawing }),
            KeepAs::NewDrawing => Some(self.autosaver.new_drawing()),
        };
        match drawing {
            Some(drawing) => {
                self.current_mut().drawing = Some(drawing.clone());
                self.autosaver.keep_soon(self.last_edit_in(drawing), outbox);
            }
            None => self.autosaver.flush(outbox),
        }
    }

    /// The open document's drawing, if it is this run's to write.
    fn own_drawing(&self) -> Option<Drawing> {
        self.current().drawing.clone().filter(|drawing| drawing.resumed_files.is_none())
    }

    fn last_edit_in(&self, Drawing { id, stage, .. }: Drawing) -> KeptEdit {
        KeptEdit { id, stage, pattern: self.with_notes(self.last_edit.clone()) }
    }

    /// `version` has been written to `file`. If nothing has changed since, and the file has the
    /// rule and the notes, there is no drawing to keep any more.
    pub(super) fn saved(
        &mut self,
        version: Version,
        file: SavedFile,
        losses: &[Loss],
        outbox: &mut Outbox,
    ) {
        let is_whole = !losses.iter().any(|loss| matches!(loss, Loss::Rule(_) | Loss::Notes));
        if version == self.version && is_whole {
            self.retire_drawing(file.generation, outbox);
        }
        if let Some(document) = self.all.get_mut(&version.document) {
            document.title = shown_name(&file.path);
            document.left_behind.clear();
            document.file = Some(file);
        }
    }

    fn retire_drawing(&mut self, saved_generation: u128, outbox: &mut Outbox) {
        let is_last_edit = saved_generation == self.last_edit.generation;
        if let Some(drawing) = self.current_mut().drawing.take() {
            let saved = is_last_edit.then_some(drawing.stage);
            self.autosaver.retire(drawing, saved, outbox);
        }
    }

    /// Makes sure now that every edit is on disk.
    pub(super) fn keep_now(&mut self, outbox: &mut Outbox) {
        let open = self.own_drawing().filter(|_| !self.current().is_rescued);
        self.autosaver.keep_everything(open.map(|drawing| self.last_edit_in(drawing)), outbox);
    }

    /// Keeps the last edit, and the board too if it has moved on from there.
    pub(super) fn keep_at_quit(
        &mut self,
        board: Option<Pattern>,
        is_front: bool,
        outbox: &mut Outbox,
    ) {
        self.keep_now(outbox);
        let Some(board) = board.filter(|_| !self.current().is_rescued) else { return };

        let task = match self.current().drawing.clone() {
            None if is_front => tasks::keep_last_board(board),
            // An earlier run's `.later` has to give way even to the drawing's own generation.
            Some(Drawing { id, resumed_files, .. })
                if resumed_files.is_some() || board.generation != self.last_edit.generation =>
            {
                tasks::keep_later(id, resumed_files, board, is_front)
            }
            _ => return,
        };
        self.autosaver.write(task, outbox);
    }

    /// Whether any write to the state folder has yet to be answered.
    pub(super) fn is_being_kept(&self) -> bool {
        self.autosaver.is_busy()
    }

    /// The edits that the state folder would not take, each with the cause.
    pub(super) fn refused(&self) -> &[(KeptEdit, String)] {
        self.autosaver.refused()
    }

    /// One of those has been saved somewhere else.
    pub(super) fn rescued(&mut self, edit: &KeptEdit) {
        self.autosaver.forget(edit);
        for document in self.all.values_mut() {
            document.is_rescued |= document
                .drawing
                .as_ref()
                .is_some_and(|it| (&it.id, it.stage) == (&edit.id, edit.stage));
        }
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        self.autosaver.receive(answer, outbox);
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        self.autosaver.next_tick()
    }

    pub(super) fn tick(&mut self, outbox: &mut Outbox) {
        self.autosaver.tick(outbox);
    }
}

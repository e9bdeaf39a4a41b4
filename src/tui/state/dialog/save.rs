//! Asking where to save or export, and asking before a file is replaced.

use std::path::{Path, PathBuf, is_separator};

use crossterm::event::{Event, KeyCode, KeyModifiers};
use tui_input::Input;

use super::response::{Choice, Export, Response, Saving};
use super::selectors::Selectors;
use super::typing::type_into;
use crate::files::{Stamp, expand_home, format_for};
use crate::format::{Format, Loss};
use crate::geometry::Rect;
use crate::pattern::{Layout, Pattern};
use crate::render::{FrameNames, Framing, ImageFormat};
use crate::text::{brief, listed, shown};
use crate::tui::jobs::{Answer, Ticket, tasks};
use crate::tui::state::documents::{Documents, SavedFile, Version};
use crate::tui::state::keeping::KeptEdit;
use crate::tui::state::outbox::Outbox;

/// The labels of the rows of choices.
const MOMENT: &str = "Cells";
const FRAMING: &str = "Camera";
const DIRECTION: &str = "Time";

pub(crate) struct SaveDialog {
    /// The board as it stood when the dialog opened, and then, if it has run since, as last edited.
    moments: Vec<Pattern>,
    selectors: Selectors,
    version: Version,
    is_export: bool,
    /// The cells that the screen shows.
    view: Option<Rect>,
    rescues: Option<KeptEdit>,
    /// The working folder, and the file that the board came from.
    folder: PathBuf,
    own_file: Option<SavedFile>,
    own_layout: Layout,
    left_behind: Vec<Loss>,
    field: Input,
    /// The field still holds the suggested name, which typing replaces.
    is_suggestion: bool,
    /// The suggestion has been taken without asking. The dialog shows only if that goes wrong.
    is_hidden: bool,
    completions: Vec<String>,
    error: Option<String>,
    /// Why the named file should not be written lightly. The answer now wanted is yes or no.
    warning: Option<String>,
    completing: Option<Ticket<(String, Vec<String>)>>,
    probing: Option<Ticket<Option<Stamp>>>,
}

impl SaveDialog {
    fn new(pattern: Pattern, is_export: bool, documents: &Documents, folder: &Path) -> Self {
        let own_file = documents.file().filter(|_| !is_export).cloned();
        let suggestion = match &own_file {
            Some(file) => shown_from(folder, &file.path),
            None if is_export => file_stem(documents.title()) + ".gif",
            None if pattern.cells.block_count() > 100_000 => file_stem(documents.title()) + ".mc",
            None => file_stem(documents.title()) + ".rle",
        };
        Self {
            moments: vec![pattern],
            selectors: Selectors::default(),
            view: None,
            version: documents.version(),
            is_export,
            rescues: None,
            folder: folder.to_owned(),
            own_file,
            own_layout: documents.layout(),
            left_behind: documents.left_behind().to_vec(),
            field: Input::new(suggestion),
            is_suggestion: true,
            is_hidden: false,
            completions: Vec::new(),
            error: None,
            warning: None,
            completing: None,
            probing: None,
        }
    }

    /// Offers the board as it was last edited too, if it has run since.
    fn offering_last_edit(mut self, documents: &Documents) -> Self {
        let (now, last_edit) = (self.moments[0].generation, documents.last_edit());
        if now != last_edit.generation {
            let earlier =
                if documents.has_unsaved_changes() { "as you drew them" } else { "as they began" };
            self.selectors.add(MOMENT, &[&format!("at generation {}", brief(now)), earlier]);
            self.moments.push(documents.with_notes(last_edit.clone()));
        }
        self
    }

    pub fn save_as(board: Pattern, documents: &Documents, folder: &Path) -> Self {
        Self::new(documents.with_notes(board), false, documents, folder)
            .offering_last_edit(documents)
    }

    /// Saves without a question, unless that would replace the file with some other generation.
    pub fn save(board: Pattern, documents: &Documents, folder: &Path, outbox: &mut Outbox) -> Self {
        let is_routine = documents.file().is_some_and(|file| file.generation == board.generation);
        let mut dialog = Self::save_as(board, documents, folder);
        if is_routine {
            dialog.is_hidden = true;
            dialog.probe(outbox);
        }
        dialog
    }

    /// For an edit that the state folder would not take, for this `cause`.
    pub fn rescue(edit: KeptEdit, cause: &str, documents: &Documents, folder: &Path) -> Self {
        let name = file_stem(edit.pattern.name().unwrap_or("drawing")) + ".rle";
        Self {
            field: Input::new(name),
            own_file: None,
            left_behind: Vec::new(),
            error: Some(cause.to_owned()),
            rescues: Some(edit.clone()),
            ..Self::new(edit.pattern, false, documents, folder)
        }
    }

    pub fn export(
        cells: Pattern,
        is_selection: bool,
        view: Rect,
        documents: &Documents,
        folder: &Path,
    ) -> Self {
        let mut dialog = match is_selection {
            true => Self::new(cells, true, documents, folder),
            false => Self::new(documents.with_notes(cells), true, documents, folder)
                .offering_last_edit(documents),
        };
        dialog.selectors.add(FRAMING, &["follows", "shows it all", "keeps this view"]);
        dialog.selectors.add(DIRECTION, &["forwards", "backwards"]);
        Self { view: Some(view), ..dialog }
    }

    pub fn selectors(&self) -> &Selectors {
        &self.selectors
    }

    fn pattern(&self) -> Pattern {
        self.moments[self.selectors.chosen(MOMENT)].clone()
    }

    /// A title, and a line of advice.
    pub fn wording(&self) -> (&'static str, &'static str) {
        if self.is_export {
            ("Export", ".gif for a film; .png or .svg for a still; %04d.png for frames")
        } else if self.rescues.is_some() {
            (
                "Save your drawing before quitting",
                "enter saves and quits; esc goes back to the board",
            )
        } else {
            ("Save as", ".rle, .mc, .cells, .txt, .lif or .l106; add .gz to compress")
        }
    }

    pub fn field(&self) -> &Input {
        &self.field
    }

    pub fn is_suggestion(&self) -> bool {
        self.is_suggestion
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    pub fn completions(&self) -> &[String] {
        &self.completions
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn fail(&mut self, cause: String) {
        (self.error, self.is_hidden) = (Some(cause), false);
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.completing.is_some() || self.probing.is_some()
    }

    pub(super) fn handle(&mut self, event: &Event, outbox: &mut Outbox) -> Response {
        let code = event.as_key_event().map(|key| key.code);
        match code {
            Some(KeyCode::Char('y' | 'Y')) if self.warning.is_some() => return self.write(),
            Some(KeyCode::Char('n' | 'N') | KeyCode::Backspace) if self.warning.is_some() => {
                self.warning = None;
            }
            _ if self.warning.is_some() || event.is_mouse() => {}
            Some(KeyCode::Enter) => self.probe(outbox),
            Some(code) if self.selectors.handle(code) => {}
            Some(KeyCode::Tab) => {
                let typed = self.field.value().to_owned();
                self.completing = Some(outbox.ask(tasks::complete_path(typed)));
            }
            _ => self.type_name(event),
        }
        Response::Stay
    }

    fn type_name(&mut self, event: &Event) {
        let is_text = event.as_key_event().is_none_or(|key| {
            key.code.as_char().is_some() && (key.modifiers - KeyModifiers::SHIFT).is_empty()
        });
        if self.is_suggestion && is_text {
            self.field.reset();
        }
        self.is_suggestion = false;
        if type_into(&mut self.field, event) {
            (self.error, self.completions) = (None, Vec::new());
        }
    }

    pub(super) fn receive(&mut self, answer: &mut Answer) -> Response {
        if let Some((text, choices)) = answer.claim(&mut self.completing) {
            (self.field, self.is_suggestion) = (Input::new(text), false);
            self.completions = if choices.len() > 1 { choices } else { Vec::new() };
        }
        if let Some(existing) = answer.claim(&mut self.probing) {
            self.warning = self.objection(existing);
            if self.warning.is_none() {
                return self.write();
            }
            self.is_hidden = false;
        }
        Response::Stay
    }

    /// The open document's own file, if `path` names it.
    fn own_file_at(&self, path: &Path) -> Option<&SavedFile> {
        self.own_file.as_ref().filter(|file| self.folder.join(&file.path) == path)
    }

    /// The file that the field names, and unless it is a picture, its format.
    fn target(&self) -> Result<(PathBuf, Option<Format>), &'static str> {
        // The name as shown may lack characters that the file's has.
        if let Some(file) = &self.own_file
            && self.field.value() == shown_from(&self.folder, &file.path)
        {
            return Ok((self.folder.join(&file.path), Some(file.format)));
        }
        let text = self.field.value().trim();
        if text.is_empty() || text.ends_with(is_separator) {
            return Err("type a name for the file");
        }
        let mut path = self.folder.join(expand_home(text));
        if let Some(file) = self.own_file_at(&path) {
            return Ok((path, Some(file.format)));
        }
        if path.extension().is_none() {
            path.set_extension(if self.is_export { "gif" } else { "rle" });
        }
        if self.is_export {
            ImageFormat::of(&path).map_err(|_| "end the name in .gif, .png or .svg")?;
            return Ok((path, None));
        }
        let format = format_for(&path, self.own_file.as_ref().map(|file| file.format));
        Ok((path, Some(format.ok_or("end the name in .rle, .mc, .cells, .txt, .lif or .l106")?)))
    }

    fn probe(&mut self, outbox: &mut Outbox) {
        match self.target() {
            Ok((path, _)) => {
                let first_frame =
                    FrameNames::of(&path).filter(|_| self.is_export).map(|names| names.path(0));
                self.probing = Some(outbox.ask(tasks::probe(first_frame.unwrap_or(path))));
            }
            Err(advice) => self.fail(advice.to_owned()),
        }
    }

    /// What is to be written at `path`. A picture that goes back in its own format keeps its frame.
    fn saving(&self, path: PathBuf, format: Format) -> Saving {
        let mut pattern = self.pattern();
        if self.own_file.as_ref().is_some_and(|file| file.format == format) {
            pattern.layout = self.own_layout;
        }
        let replaces_source = self.own_file_at(&path).is_some_and(|file| file.is_source);
        let losses = Loss::all(&self.left_behind, replaces_source, &pattern, format);
        Saving {
            pattern,
            version: self.version,
            path,
            format,
            losses,
            rescues: self.rescues.clone(),
        }
    }

    /// The question to ask before replacing the `existing` file, if one is needed.
    fn objection(&self, existing: Option<Stamp>) -> Option<String> {
        let (path, format) = self.target().ok().filter(|_| existing.is_some())?;
        let mut reasons = Vec::from_iter(match self.own_file_at(&path) {
            None => Some("That file exists.".to_owned()),
            Some(file) if file.stamp != existing => {
                Some("That file has changed since it was read.".to_owned())
            }
            Some(_) => None,
        });
        let mut losses = format.map(|format| self.saving(path, format).losses).unwrap_or_default();
        // A picture never had a position, and any cell drawn above or left of it would give it one.
        losses.retain(|loss| !matches!(loss, Loss::Position(_)));
        if !losses.is_empty() {
            reasons.push(format!("Saving would lose {}.", listed(&losses, "and")));
        }
        (!reasons.is_empty()).then(|| format!("{} Overwrite it?", reasons.join(" ")))
    }

    fn write(&mut self) -> Response {
        self.warning = None;
        match self.target() {
            Ok((path, Some(format))) => Response::Save(Box::new(self.saving(path, format))),
            Ok((path, None)) => {
                let framing = match (self.selectors.chosen(FRAMING), self.view) {
                    (0, _) => Framing::Follow,
                    (2, Some(view)) => Framing::Crop(view),
                    _ => Framing::Whole,
                };
                let is_reversed = self.selectors.chosen(DIRECTION) == 1;
                Response::Choose(Choice::Export(Box::new(Export {
                    pattern: self.pattern(),
                    path,
                    framing,
                    is_reversed,
                })))
            }
            Err(_) => Response::Stay,
        }
    }
}

fn shown_from(folder: &Path, path: &Path) -> String {
    shown(path.strip_prefix(folder).unwrap_or(path))
}

/// A title as the start of a file's name.
fn file_stem(title: &str) -> String {
    let title = title.to_lowercase();
    let is_file_name = format_for(title.as_ref(), None).is_some();
    let name = title.rsplit_once('.').filter(|_| is_file_name).map_or(&*title, |(name, _)| name);
    let words = name.split(|c: char| !c.is_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).take(6).collect::<Vec<_>>().join("-");
    if stem.is_empty() { "pattern".to_owned() } else { stem }
}

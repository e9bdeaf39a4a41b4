//! Saving and exporting: asking where, asking before overwriting, and saying how it went.

use std::path::PathBuf;

use super::document::SavedFile;
use super::prompt::Question;
use super::{App, Chore, Dialog, Prompt, Saving};
use crate::export::ImageKind;
use crate::files::{expand_home, format_for, shown, shown_name};
use crate::format::Format;
use crate::pattern::Pattern;

impl App {
    /// Saves without a question, unless that would replace the file with some other generation.
    pub(super) fn save(&mut self, board: Pattern) {
        match &self.documents.current().file {
            Some(SavedFile { path, format, generation }) if *generation == board.generation => {
                let saving =
                    Saving { path: path.clone(), format: *format, pattern: self.with_notes(board) };
                self.await_chore(Chore::Save(saving));
            }
            _ => self.ask_where_to_save(board),
        }
    }

    pub(super) fn ask_where_to_save(&mut self, board: Pattern) {
        let suggestion = match &self.documents.current().file {
            Some(file) => shown(file.path.strip_prefix(&self.home).unwrap_or(&file.path)),
            None if board.cells.block_count() > 100_000 => self.file_stem() + ".mc",
            None => self.file_stem() + ".rle",
        };
        self.ask(Question::Save(self.with_notes(board)), &suggestion);
    }

    pub(super) fn ask_where_to_export(&mut self, board: Pattern) {
        self.ask(Question::Export(board), &(self.file_stem() + ".gif"));
    }

    fn file_stem(&self) -> String {
        let title = self.documents.current().title.to_lowercase();
        let words = title.trim_end_matches(".rle").split(|c: char| !c.is_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).take(6).collect::<Vec<_>>().join("-");
        if stem.is_empty() { "pattern".to_owned() } else { stem }
    }

    /// The file that the prompt names, and for a pattern its format.
    fn target(&self, prompt: &Prompt) -> Result<(PathBuf, Option<Format>), String> {
        let text = prompt.field.value().trim();
        if text.is_empty() || text.ends_with(std::path::is_separator) {
            return Err("type a name for the file".to_owned());
        }
        let mut path = self.home.join(expand_home(text));
        let is_export = matches!(prompt.question, Question::Export(_));
        let own = self.documents.current().file.as_ref();
        if let Some(file) = own.filter(|file| !is_export && self.home.join(&file.path) == path) {
            return Ok((path, Some(file.format)));
        }
        if path.extension().is_none() {
            path.set_extension(if is_export { "gif" } else { "rle" });
        }
        if is_export {
            return ImageKind::of(&path)
                .map(|_| (path.clone(), None))
                .map_err(|_| "end the name in .gif or .png".to_owned());
        }
        match format_for(&path, own.map(|file| file.format)) {
            None => Err("end the name in .rle, .mc, .cells, .txt, .lif or .l106".to_owned()),
            format => Ok((path, format)),
        }
    }

    pub(super) fn choose_file(&mut self, mut prompt: Box<Prompt>) -> Option<Box<Prompt>> {
        let own = self.documents.current().file.as_ref().map(|file| self.home.join(&file.path));
        match self.target(&prompt) {
            Ok((path, _)) if Some(&path) == own.as_ref() => return self.write_file(prompt),
            Ok((path, _)) => self.await_chore(Chore::Probe(path)),
            Err(advice) => prompt.error = Some(advice),
        }
        Some(prompt)
    }

    pub(super) fn probed(&mut self, exists: bool) {
        let Some(Dialog::Prompt(mut prompt)) = self.dialog.take() else { return };
        prompt.is_confirming = exists;
        self.dialog =
            if exists { Some(prompt) } else { self.write_file(prompt) }.map(Dialog::Prompt);
    }

    /// The prompt stays open through a save, so that after a failure the name can be corrected.
    pub(super) fn write_file(&mut self, mut prompt: Box<Prompt>) -> Option<Box<Prompt>> {
        prompt.is_confirming = false;
        match (self.target(&prompt).ok()?, &prompt.question) {
            ((path, Some(format)), Question::Save(pattern)) => {
                self.await_chore(Chore::Save(Saving { pattern: pattern.clone(), path, format }));
                Some(prompt)
            }
            ((path, _), Question::Export(pattern)) => {
                self.tell(format!("Drawing {}…", shown_name(&path)));
                self.start_chore(Chore::Export(pattern.clone(), path, self.colours()));
                None
            }
            _ => None,
        }
    }

    pub(super) fn saved(
        &mut self,
        Saving { pattern, path, format }: Saving,
        outcome: Result<(), String>,
    ) {
        // After Esc, the board may have moved on from what was written.
        let is_current = self.end_wait();
        match (outcome, &mut self.dialog) {
            (Err(cause), Some(Dialog::Prompt(prompt))) if is_current => {
                return prompt.error = Some(cause);
            }
            (Err(cause), _) => return self.complain(cause),
            (Ok(()), _) => {}
        }
        let (name, losses) = (shown_name(&path), format.losses(&pattern));
        if losses.is_empty() {
            self.tell(format!("Saved {name}"));
        } else {
            self.complain(format!("Saved {name}, without {}", losses.join(" or ")));
        }
        if !is_current {
            return;
        }
        self.dialog = None;
        let is_whole = !losses.iter().any(|loss| loss.contains("rule"));
        // A later generation is not the drawing that it grew from, so that stays kept.
        let is_the_drawing = pattern.generation == self.insight.last_edit().generation;
        if !is_the_drawing {
            self.keep_drawing();
        }
        if let Some(id) =
            is_whole.then(|| self.documents.mark_saved()).flatten().filter(|_| is_the_drawing)
        {
            self.start_chore(Chore::ForgetDrawing(id));
        }
        let document = self.documents.current_mut();
        if document.notes.name().is_none() {
            document.title = name;
        }
        document.file = Some(SavedFile { path, format, generation: pattern.generation });
    }
}

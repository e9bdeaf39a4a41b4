//! Saving and exporting: asking where, asking before overwriting, and saying how it went.

use std::path::PathBuf;

use super::document::SavedFile;
use super::prompt::Question;
use super::{App, Chore, Dialog, Prompt, Reply, Saving};
use crate::export::ImageKind;
use crate::files::{Stamp, expand_home, format_for, shown, shown_name};
use crate::format::Format;
use crate::pattern::Pattern;

impl App {
    /// Saves without a question, unless that would replace the file with some other generation.
    pub(super) fn save(&mut self, board: Pattern) {
        let file = self.documents.current().file.as_ref();
        let is_routine = file.is_some_and(|file| file.generation == board.generation);
        self.ask_where_to_save(board);
        if let Some(Dialog::Prompt(mut prompt)) = self.dialog.take_if(|_| is_routine) {
            prompt.is_implied = true;
            self.dialog = self.choose_file(prompt).map(Dialog::Prompt);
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
        match self.target(&prompt) {
            Ok((path, _)) => self.await_chore(Chore::Probe(path), Reply::Probed),
            Err(advice) => (prompt.error, prompt.is_implied) = (Some(advice), false),
        }
        Some(prompt)
    }

    pub(super) fn probed(&mut self, found: Option<Stamp>) {
        let Some(Dialog::Prompt(mut prompt)) = self.dialog.take() else { return };
        let path = self.target(&prompt).ok().map(|(path, _)| path);
        let own = self
            .documents
            .current()
            .file
            .as_ref()
            .filter(|file| Some(self.home.join(&file.path)) == path);
        prompt.warning = match own.map(|file| file.stamp) {
            _ if found.is_none() => None,
            None => Some("That file exists. Overwrite it?"),
            Some(None) => Some("That file holds more than was read from it. Overwrite it?"),
            Some(known) => {
                (known != found).then_some("That file has changed since it was read. Overwrite it?")
            }
        };
        prompt.is_implied &= prompt.warning.is_none();
        self.dialog = if prompt.warning.is_some() { Some(prompt) } else { self.write_file(prompt) }
            .map(Dialog::Prompt);
    }

    /// The prompt stays open through a save, so that after a failure the name can be corrected.
    pub(super) fn write_file(&mut self, mut prompt: Box<Prompt>) -> Option<Box<Prompt>> {
        prompt.warning = None;
        match (self.target(&prompt).ok()?, &prompt.question) {
            ((path, Some(format)), Question::Save(pattern)) => {
                self.await_chore(
                    Chore::Save(Saving { pattern: pattern.clone(), path, format }),
                    Reply::Saved,
                );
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
        outcome: Result<Option<Stamp>, String>,
    ) {
        // After Esc, the board may have moved on from what was written.
        let is_current = self.end_wait(Reply::Saved);
        let stamp = match (outcome, &mut self.dialog) {
            (Err(cause), Some(Dialog::Prompt(prompt))) if is_current => {
                (prompt.error, prompt.is_implied) = (Some(cause), false);
                return;
            }
            (Err(cause), _) => return self.complain(cause),
            (Ok(stamp), _) => stamp,
        };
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
        if format.can_hold(&pattern.rule) {
            self.retire_drawing(pattern.generation);
        }
        let document = self.documents.current_mut();
        if document.notes.name().is_none() {
            document.title = name;
        }
        document.file = Some(SavedFile { path, format, generation: pattern.generation, stamp });
    }
}

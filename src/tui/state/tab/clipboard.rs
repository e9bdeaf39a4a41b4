//! Copying and pasting.

use super::Tab;
use super::event::TabEvent;
use crate::files::shown_from_home;
use crate::pattern::Pattern;
use crate::text::counted;
use crate::tui::jobs::tasks::{self, Copied};
use crate::tui::state::keys::Action;
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::waiting::Hold;

/// tmux drops a clipboard message past 1 MiB, and base64 adds a third.
const MAX_TERMINAL_COPY_BYTES: usize = 750_000;

impl Tab {
    pub(super) fn copy(&mut self) {
        let area = self.editing.selection();
        let is_whole =
            area.is_none_or(|area| self.frame.bounds.is_some_and(|all| area.encloses(all)));
        self.ask(tasks::cells(area), Hold::Keys, move |tab, pattern| {
            if pattern.cells.is_empty() {
                return tab.outbox.tell("There are no cells to copy");
            }
            let (count, key) = (counted(pattern.population(), "cell"), tab.way_to(Action::Paste));
            let copied = format!("Copied {count}; {key} pastes");

            let pattern = if is_whole { tab.documents.with_notes(pattern) } else { pattern };
            tab.raise(TabEvent::Copied(pattern.clone()));
            tab.ask(tasks::copy(pattern), Hold::Keys, move |tab, text| tab.copied(&copied, text));
        });
    }

    /// No terminal says whether it took a copy, so only the desktop's clipboard is vouched for.
    fn copied(&mut self, done: &str, as_text: Option<Copied>) {
        let Some(Copied { text, is_on_desktop, file }) = as_text else {
            return self.outbox.tell(format!("{done}. They are too many to copy as text"));
        };
        let is_offered = text.len() <= MAX_TERMINAL_COPY_BYTES;
        let whereabouts = match (is_offered, file.as_deref().map(shown_from_home)) {
            _ if is_on_desktop => "The RLE is on the clipboard".to_owned(),
            (true, Some(file)) => {
                format!("The RLE is in {file}, and on the clipboard if your terminal allows it")
            }
            (true, None) => "The RLE is on the clipboard if your terminal allows it".to_owned(),
            (false, Some(file)) => {
                format!("The RLE is too long for the clipboard, but is in {file}")
            }
            (false, None) => "The RLE is too long for the clipboard".to_owned(),
        };
        self.outbox.tell(format!("{done}. {whereabouts}"));
        if is_offered {
            self.outbox.ask_terminal(TerminalEffect::SetClipboard(text));
        }
    }

    pub(in crate::tui::state) fn paste(&mut self, clipboard: Option<Pattern>) {
        let Some(cells) = clipboard else {
            let advice = "Nothing has been copied here; your terminal's own paste brings in text";
            return self.outbox.tell(advice);
        };
        self.ask(tasks::summary(), Hold::Keys, |tab, board| {
            tab.float("the copy".to_owned(), cells, &board);
        });
    }

    pub(in crate::tui::state) fn paste_text(&mut self, text: String) {
        self.outbox.take_notice();
        self.ask(tasks::parse(text), Hold::Keys, |tab, outcome| match outcome {
            Ok(pattern) => tab.hold_pattern("the pasted text".to_owned(), pattern),
            Err(cause) => tab.outbox.complain(format!("Cannot paste that: {cause}")),
        });
    }
}

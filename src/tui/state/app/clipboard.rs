//! Copying and pasting.

use super::App;
use crate::store::shown_from_home;
use crate::text::counted;
use crate::tui::jobs::tasks::{self, Copied};
use crate::tui::state::keys::Action;
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::waiting::Hold;

/// tmux drops a clipboard message past 1 MiB, and base64 adds a third.
const MAX_TERMINAL_COPY_BYTES: usize = 750_000;

impl App {
    pub(super) fn copy(&mut self) {
        self.ask(tasks::cells(self.editing.selection()), Hold::Keys, |app, pattern| {
            if pattern.cells.is_empty() {
                return app.outbox.tell("There are no cells to copy");
            }
            let (count, key) =
                (counted(pattern.population(), "cell"), app.keymap.way_to(Action::Paste));
            let copied = format!("Copied {count}; {key} pastes");
            app.editing.set_clipboard(pattern.clone());
            app.ask(tasks::copy(pattern), Hold::Keys, move |app, text| app.copied(&copied, text));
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

    pub(super) fn paste(&mut self) {
        if self.take_piece() {
            return;
        }
        let Some(cells) = self.editing.clipboard().cloned() else {
            let advice = "Nothing has been copied here; your terminal's own paste brings in text";
            return self.outbox.tell(advice);
        };
        self.ask(tasks::summary(), Hold::Keys, |app, board| {
            app.float("the copy".to_owned(), cells, &board);
        });
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.ask(tasks::parse(text), Hold::Keys, |app, outcome| match outcome {
            Ok(pattern) => app.hold_pattern("the pasted text".to_owned(), pattern),
            Err(cause) => app.outbox.complain(format!("Cannot paste that: {cause}")),
        });
    }
}

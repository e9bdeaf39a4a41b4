//! What dialogs may read of the rest of the app.

use std::path::Path;

use ratatui::layout::Rect;

use super::notes;
use super::page::Page;
use crate::tui::runner::Frame;
use crate::tui::state::documents::Documents;
use crate::tui::state::keys::Keymap;

#[derive(Clone, Copy)]
pub(crate) struct DialogContext<'a> {
    pub screen: Rect,
    pub keymap: &'a Keymap,
    pub documents: &'a Documents,
    pub frame: &'a Frame,
    /// Whether a kept file holds the unsaved changes of some tab.
    pub is_in_use: &'a dyn Fn(&Path) -> bool,
}

impl DialogContext<'_> {
    pub fn notes_page(&self) -> Page {
        notes::page(self.documents, self.frame, self.screen)
    }
}

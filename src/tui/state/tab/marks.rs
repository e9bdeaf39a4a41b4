//! Labels and bookmarks, which are kept in the pattern's comments as LifeViewer has them.

use super::Tab;
use crate::pattern::Bookmark;
use crate::render::Zoom;
use crate::tui::state::dialog::{Dialog, List};
use crate::tui::state::keys::Action;

/// A script's zoom is for real pixels. In text, a column stands for about eight.
const PIXELS_A_COLUMN: f64 = 8.0;

pub(super) fn zoom_for(pixels_a_cell: f64) -> Zoom {
    Zoom(PIXELS_A_COLUMN / pixels_a_cell.min(32.0))
}

impl Tab {
    fn pixels_a_cell(&self) -> f64 {
        PIXELS_A_COLUMN / self.navigation.camera().zoom.0
    }

    pub(super) fn add_label(&mut self, text: &str) {
        let mut notes = self.documents.latest_notes().clone();
        notes.add_label(
            self.navigation.cursor(),
            self.pixels_a_cell(),
            text,
            self.documents.anchor(),
        );
        self.documents.set_notes(notes, &mut self.outbox);
    }

    pub(super) fn add_bookmark(&mut self, name: &str) {
        let mut notes = self.documents.latest_notes().clone();
        notes.add_bookmark(
            self.navigation.camera().centre(),
            self.pixels_a_cell(),
            name,
            self.documents.anchor(),
        );
        self.documents.set_notes(notes, &mut self.outbox);
        self.outbox.tell(format!("{} comes back here", self.way_to(Action::Bookmarks)));
    }

    pub(super) fn offer_bookmarks(&mut self) {
        match self.documents.bookmarks() {
            [] => self.outbox.tell(format!(
                "There are none yet; {} makes one",
                self.way_to(Action::AddBookmark)
            )),
            bookmarks => self.open_dialog(Dialog::List(List::of_bookmarks(bookmarks))),
        }
    }

    pub(super) fn go_to_bookmark(&mut self, bookmark: &Bookmark) {
        self.navigation.open_at(
            bookmark.centre,
            bookmark.pixels_a_cell.map(zoom_for),
            &mut self.outbox,
        );
    }
}

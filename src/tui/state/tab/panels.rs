//! Opening and closing the panels. The explain view borrows the camera, and gives it back.

use super::Tab;
use crate::geometry::{Point, Rect};
use crate::render::Zoom;
use crate::tui::jobs::tasks;
use crate::tui::state::layout::Panels;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn change_panels(&mut self, change: impl FnOnce(&mut Panels)) {
        change(&mut self.panels);
        self.relayout();
        if let Some(view) = self.view_before_explaining.take_if(|_| !self.panels.explain) {
            self.navigation.take_after(&view, &mut self.outbox);
        }
    }

    /// The view opens on the user's own cell if that has a live neighbour, and else on one about to
    /// die.
    pub(super) fn toggle_explaining(&mut self) {
        if self.panels.explain {
            return self.change_panels(|panels| panels.explain = false);
        }
        self.playback.pause(&mut self.outbox);
        self.view_before_explaining = Some(self.navigation.clone());
        let (cursor, is_placed) = (self.navigation.cursor(), self.navigation.is_cursor_placed());
        self.ask(
            tasks::cells(Some(Rect::square(cursor, 1).grown(1))),
            Hold::Keys,
            move |tab, near| {
                if is_placed && near.population() != 0 {
                    return tab.explain_at(cursor);
                }
                tab.ask(tasks::doomed_cell(cursor), Hold::Keys, move |tab, cell| {
                    tab.explain_at(cell.unwrap_or(cursor))
                });
            },
        );
    }

    fn explain_at(&mut self, cell: Point) {
        self.change_panels(|panels| panels.explain = true);
        self.navigation.close_in_on(cell, Zoom::LARGE, &mut self.outbox);
    }
}

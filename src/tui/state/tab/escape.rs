//! What Esc closes. A lone ESC may be the start of another key, so that can be taken back.

use super::Tab;
use crate::board::Mirror;
use crate::tui::state::editing::Tool;
use crate::tui::state::insight::Comparison;
use crate::tui::state::layout::Panels;
use crate::tui::state::navigation::Navigation;

/// What Esc has closed, with all that it takes to open it again.
pub(in crate::tui::state) enum Closed {
    Forecast,
    Comparison(Comparison),
    Tool(Tool),
    Mirror(Mirror),
    /// The panels, and the view that they had.
    Panels(Panels, Box<Navigation>),
}

impl Tab {
    pub(in crate::tui::state) fn reopen(&mut self, closed: Closed) {
        match closed {
            Closed::Forecast => self.insight.forecast.open(self.insight.forecast.distance()),
            Closed::Tool(tool) => _ = self.editing.take_up(tool),
            Closed::Mirror(mirror) => self.editing.set_mirror(Some(mirror)),
            Closed::Comparison(comparison) => self.insight.comparison = Some(comparison),
            Closed::Panels(panels, view) => {
                self.view_before_explaining = panels.explain.then(|| self.navigation.clone());
                self.change_panels(|open| *open = panels);
                self.navigation.take_after(&view, &mut self.outbox);
            }
        }
    }

    pub(in crate::tui::state) fn has_something_to_close(&self) -> bool {
        let has_tool =
            !matches!(self.editing.tool(), Tool::Cursor) || self.editing.mirror().is_some();
        has_tool || self.insight.comparison.is_some() || self.panels != Panels::default()
    }

    /// Closes the first of these that is open: the preview, the tool, the mirror, the other tab's
    /// cells, or all the panels.
    pub(in crate::tui::state) fn close_one_thing(&mut self) -> Option<Closed> {
        if self.insight.forecast.is_on() {
            self.insight.forecast.close();
            Some(Closed::Forecast)
        } else if !matches!(self.editing.tool(), Tool::Cursor) {
            Some(Closed::Tool(self.editing.take_up(Tool::Cursor)))
        } else if let Some(mirror) = self.editing.mirror() {
            self.editing.set_mirror(None);
            Some(Closed::Mirror(mirror))
        } else if let Some(comparison) = self.insight.comparison.take() {
            Some(Closed::Comparison(comparison))
        } else if self.panels != Panels::default() {
            let closed = Closed::Panels(self.panels, Box::new(self.navigation.clone()));
            self.change_panels(|panels| *panels = Panels::default());
            Some(closed)
        } else {
            None
        }
    }
}

//! Finding one's way about the board.

use super::Tab;
use crate::geometry::Point;
use crate::text::counted;
use crate::tui::jobs::tasks;
use crate::tui::state::insight::Comparison;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn zoom_in(&mut self) {
        if !self.navigation.zoom_should_home() {
            return self.navigation.zoom_in_near(None, &mut self.outbox);
        }
        self.ask(tasks::nearest(self.navigation.cursor()), Hold::Keys, |tab, nearest| {
            tab.navigation.zoom_in_near(nearest, &mut tab.outbox);
        });
    }

    pub(super) fn follow_ship(&mut self) {
        let task = tasks::ship_near(self.navigation.cursor(), self.editing.selection());
        self.ask(task, Hold::Keys, |tab, ship| match ship {
            Some(tasks::Ship { name, course }) => {
                tab.outbox.tell(format!("Following the {name}"));
                tab.editing.drop_selection();
                tab.navigation.track(course, &mut tab.outbox);
            }
            None => {
                tab.outbox.tell("The nearest object is no spaceship. Move to one, or select it")
            }
        });
    }

    /// Goes to the busiest place, or from one of the busy places to the next.
    pub(super) fn find_activity(&mut self) {
        self.ask(tasks::busy_places(self.navigation.camera().area()), Hold::Keys, |tab, places| {
            match places {
                Ok(places) => tab.visit_next(&places),
                Err(cause) => tab.outbox.complain(format!("Cannot look for activity: {cause}")),
            }
        });
    }

    fn visit_next(&mut self, places: &[Point]) {
        let camera = self.navigation.camera();
        let here = places.iter().rposition(|&place| camera.can_label() && camera.shows(place));
        let next = here.map_or(0, |index| (index + 1) % places.len());
        let Some(&place) = places.get(next) else { return self.outbox.tell("Nothing is changing") };
        self.navigation.visit(place, &mut self.outbox);
        let [again, fit] = [Action::FindActivity, Action::Fit].map(|it| self.way_to(it));
        self.outbox.tell(match places.len() {
            1 => format!("This is where things are changing; {fit} shows the whole"),
            count => format!(
                "Busy place {} of {count}; {again} goes on, {fit} shows the whole",
                next + 1
            ),
        });
    }

    /// Lays another tab's cells over the board, and says how many differ.
    pub(in crate::tui::state) fn compare(&mut self, comparison: Comparison) {
        let (task, title) =
            (tasks::differences(comparison.cells.clone()), comparison.title.clone());
        self.insight.comparison = Some(comparison);
        self.ask(task, Hold::Nothing, move |tab, count| match count {
            Ok(count) if count == 0 => {
                tab.outbox.tell(format!("The cells are the same as in {title}"))
            }
            Ok(count) => {
                tab.outbox.tell(format!("It differs from {title} in {}", counted(count, "cell")))
            }
            Err(cause) => tab.outbox.complain(format!("Cannot count the differences: {cause}")),
        });
    }

    pub(super) fn toggle_minimap(&mut self) {
        let is_allowed =
            self.navigation.toggle_minimap(self.frame.minimap.is_some(), &mut self.outbox);
        self.outbox.tell(match is_allowed {
            true => "The minimap shows while most of the pattern is out of view",
            false => "The minimap is off",
        });
    }
}

//! Finding one's way about the board.

use super::App;
use crate::geometry::Point;
use crate::tui::jobs::tasks;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl App {
    pub(super) fn zoom_in(&mut self) {
        if !self.navigation.zoom_should_home() {
            return self.navigation.zoom_in_near(None, &mut self.outbox);
        }
        self.ask(tasks::nearest(self.navigation.cursor()), Hold::Keys, |app, nearest| {
            app.navigation.zoom_in_near(nearest, &mut app.outbox);
        });
    }

    pub(super) fn follow_ship(&mut self) {
        let task = tasks::ship_near(self.navigation.cursor(), self.editing.selection());
        self.ask(task, Hold::Keys, |app, ship| match ship {
            Some(tasks::Ship { name, course }) => {
                app.outbox.tell(format!("Following the {name}"));
                app.editing.drop_selection();
                app.navigation.track(course, &mut app.outbox);
            }
            None => {
                app.outbox.tell("The nearest object is no spaceship. Move to one, or select it")
            }
        });
    }

    /// Goes to the busiest place, or from one of the busy places to the next.
    pub(super) fn find_activity(&mut self) {
        self.ask(tasks::busy_places(self.navigation.camera().area()), Hold::Keys, |app, places| {
            match places {
                Ok(places) => app.visit_next(&places),
                Err(cause) => app.outbox.complain(format!("Cannot look for activity: {cause}")),
            }
        });
    }

    fn visit_next(&mut self, places: &[Point]) {
        let camera = self.navigation.camera();
        let here = places.iter().rposition(|&place| camera.can_label() && camera.shows(place));
        let next = here.map_or(0, |index| (index + 1) % places.len());
        let Some(&place) = places.get(next) else { return self.outbox.tell("Nothing is changing") };
        self.navigation.visit(place, &mut self.outbox);
        let [again, fit] = [Action::FindActivity, Action::Fit].map(|it| self.keymap.way_to(it));
        self.outbox.tell(match places.len() {
            1 => format!("This is where things are changing; {fit} shows the whole"),
            count => format!(
                "Busy place {} of {count}; {again} goes on, {fit} shows the whole",
                next + 1
            ),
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

//! The searches: for a ghost's placement, in soups, and for an object of the census.

use super::App;
use crate::analysis::{Placing, Soups};
use crate::geometry::Point;
use crate::pattern::Symmetry;
use crate::store::{Origin, SoupRecipe};
use crate::tui::jobs::tasks;
use crate::tui::runner::{Edit, Motion, Placement, Target};
use crate::tui::state::dialog::{Dialog, Hunt, Outcomes};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl App {
    pub(super) fn search_placements(&mut self) {
        let Some(placement) = self.editing.placement(self.navigation.cursor()) else { return };
        self.playback.pause(&mut self.outbox);
        self.insight.forecast.close();
        let task = tasks::placement_search(Placement { mirror: None, ..placement });
        self.ask(task, Hold::Text, |app, outcome| match outcome {
            Ok(search) => {
                app.dialog =
                    Some(Dialog::Outcomes(Box::new(Outcomes::new(search, &mut app.outbox))))
            }
            Err(cause) => app.outbox.complain(format!("Cannot search: {cause}")),
        });
    }

    /// Keeps the placement that is chosen in the list in view.
    pub(super) fn tend_outcomes(&mut self) {
        if let Some(Dialog::Outcomes(outcomes)) = &self.dialog
            && let Some(piece) = outcomes.menu().selected().and_then(|it| it.value.cells.bounds())
        {
            self.navigation.keep_in_view(piece, self.frame.bounds, &mut self.outbox);
        }
    }

    /// Puts the ghost down as the search found it, and runs the board.
    pub(super) fn play_placing(&mut self, Placing { cells, displaced, .. }: Placing) {
        let Some(held) = self.editing.placement(self.navigation.cursor()) else { return };
        let Some(bounds) = cells.bounds() else { return };
        self.edit(Edit::Place(Box::new(Placement {
            cells: cells.into(),
            offset: Point::default(),
            mirror: None,
            displaced,
            ..held
        })));
        self.editing.select(bounds);
        self.editing.take_up(Tool::Cursor);
        self.playback.set_motion(Motion::Forward, &mut self.outbox);
        self.outbox.tell(format!("Placed; {} takes it back", self.keymap.way_to(Action::Undo)));
    }

    /// Goes on with the last hunt, unless the rule has changed since.
    pub(super) fn hunt(&mut self) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::rule(), Hold::Text, |app, rule| {
            let Some(table) = rule.family.base().filter(|_| rule.family.is_like_life()) else {
                return app.outbox.tell(tasks::NO_OBJECTS);
            };
            let first_seed = app.random.word() % 1_000_000_000;
            let soups = Soups {
                width: 16,
                height: 16,
                density: 0.5,
                symmetry: Symmetry::NONE,
                table,
                grid: None,
                first_seed,
                count: 0,
            };
            let earlier = app.last_hunt.take().filter(|hunt| hunt.soups().table == table);
            let mut hunt = earlier.unwrap_or_else(|| Box::new(Hunt::new(soups)));
            hunt.go_on(&mut app.outbox);
            app.dialog = Some(Dialog::Hunt(hunt));
        });
    }

    /// Opens a soup of the hunt: where it has settled and at the object, or else running from its start.
    pub(super) fn open_find(&mut self, recipe: SoupRecipe, apgcode: Option<String>) {
        let Some(rule) = self.last_hunt.as_ref().map(|hunt| hunt.soups().rule()) else { return };
        self.load_and_run(Origin::Soup(recipe), Some(rule.clone()));
        let Some((apgcode, soup)) = apgcode.zip(recipe.pattern().ok()) else { return };
        self.ask(tasks::locate(soup.with_rule(rule), apgcode), Hold::Keys, |app, found| {
            app.pending_find = found;
        });
    }

    /// Goes to a find once its soup is open and fitted.
    pub(super) fn tend_find(&mut self) {
        let is_ready = !self.holds_input();
        let Some((generation, place)) = self.pending_find.take_if(|_| is_ready) else { return };
        self.playback.go_to(Target::Generation(generation), &mut self.outbox);
        if let Some(place) = place {
            self.navigation.inspect(place, &mut self.outbox);
        }
        let (back, again) = (self.keymap.way_to(Action::Reset), self.keymap.way_to(Action::Hunt));
        self.outbox.tell(format!("{back} goes back to the soup; {again} goes on hunting"));
    }

    pub(super) fn offer_objects(&mut self) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::spot(None), Hold::Text, |app, spotted| {
            app.insight.objects.take(spotted);
            match (app.insight.objects.obstacle(), app.insight.objects.census()) {
                (Some(obstacle), _) => app.outbox.tell(obstacle),
                (_, []) => app.outbox.tell("There is no object to go to"),
                (_, census) => app.dialog = Some(Dialog::objects(census)),
            }
        });
    }

    /// Each time, it goes to the next of its kind.
    pub(super) fn fly_to_object(&mut self, apgcode: &str) {
        self.playback.pause(&mut self.outbox);
        if let Some(place) = self.insight.objects.next_place(apgcode, self.navigation.cursor()) {
            self.navigation.inspect(place, &mut self.outbox);
        }
    }
}

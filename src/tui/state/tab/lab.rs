//! The searches: for a ghost's placement, in soups, and for an object of the census.

use super::Tab;
use super::event::{Destination, TabEvent};
use crate::analysis::Candidate;
use crate::board::{EditKind, Placement};
use crate::files::Origin;
use crate::geometry::Point;
use crate::pattern::HashSoup;
use crate::rule::Rule;
use crate::tui::jobs::tasks;
use crate::tui::runner::Motion;
use crate::tui::state::dialog::{Dialog, Outcomes};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn search_placements(&mut self) {
        let Some(placement) = self.editing.placement(self.navigation.cursor()) else { return };
        self.playback.pause(&mut self.outbox);
        self.insight.forecast.close();
        let task = tasks::placement_search(Placement { mirror: None, ..placement });
        self.ask(task, Hold::Text, |tab, outcome| match outcome {
            Ok(search) => {
                let outcomes = Outcomes::new(search, &mut tab.outbox);
                tab.open_dialog(Dialog::Outcomes(Box::new(outcomes)));
            }
            Err(cause) => tab.outbox.complain(format!("Cannot search: {cause}")),
        });
    }

    /// Keeps the placement that is chosen in the list in view.
    pub(in crate::tui::state) fn keep_in_view(&mut self, chosen: Option<&Candidate>) {
        if let Some(piece) = chosen.and_then(|it| it.cells.bounds()) {
            self.navigation.keep_in_view(piece, self.frame.bounds, &mut self.outbox);
        }
    }

    /// Puts the ghost down as the search found it, and runs the board.
    pub(super) fn play_candidate(&mut self, Candidate { cells, displaced, .. }: Candidate) {
        let Some(held) = self.editing.placement(self.navigation.cursor()) else { return };
        let Some(bounds) = cells.bounds() else { return };
        self.edit(EditKind::Place(Box::new(Placement {
            cells: cells.into(),
            offset: Point::default(),
            mirror: None,
            displaced,
            ..held
        })));
        self.editing.select(bounds);
        self.editing.take_up(Tool::Cursor);
        self.playback.set_motion(Motion::Forward, &mut self.outbox);
        self.outbox.tell(format!("Placed; {} takes it back", self.way_to(Action::Undo)));
    }

    pub(super) fn hunt(&mut self) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::rule(), Hold::Text, |tab, rule| {
            let Some(table) = rule.family.base().filter(|_| rule.family.is_like_life()) else {
                return tab.outbox.tell(tasks::NO_OBJECTS);
            };
            // As on Catagolue, a root that nobody else has used gives soups that nobody has seen.
            let root = format!("k_{:012x}", tab.random.word() >> 16);
            tab.raise(TabEvent::Hunt {
                rule: Rule::of_table(table),
                root,
                symmetry: tab.documents.layout().symmetry,
            });
        });
    }

    /// Opens a soup of the hunt: where it has settled and at the object, or else running from its
    /// start.
    pub(super) fn open_find(&mut self, soup: HashSoup, rule: Rule, apgcode: Option<String>) {
        let Some(apgcode) = apgcode else {
            return self.load(Origin::HashSoup(soup), Some(rule), false, None);
        };
        self.ask(
            tasks::locate(soup.pattern().with_rule(rule.clone()), apgcode),
            Hold::Keys,
            |tab, found| {
                let destination =
                    found.map(|(generation, place)| Destination::Find { generation, place });
                tab.load(Origin::HashSoup(soup), Some(rule), false, destination);
            },
        );
    }

    pub(super) fn offer_objects(&mut self) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::find_objects(None), Hold::Text, |tab, found| {
            tab.insight.objects.take(found);
            match (tab.insight.objects.obstacle(), tab.insight.objects.census()) {
                (Some(obstacle), _) => tab.outbox.tell(obstacle),
                (_, []) => tab.outbox.tell("There is no object to go to"),
                (_, census) => tab.open_dialog(Dialog::objects(census)),
            }
        });
    }

    /// Goes to an object and selects it. Each time, that is the next of its kind.
    pub(super) fn fly_to_object(&mut self, apgcode: &str) {
        self.playback.pause(&mut self.outbox);
        if let Some(place) = self.insight.objects.next_place(apgcode, self.navigation.cursor()) {
            self.navigation.inspect(place.centre(), &mut self.outbox);
            self.editing.select(place);
        }
    }
}

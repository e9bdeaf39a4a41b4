//! The distinct outcomes of putting a ghost down nearby, listed as the search finds them.

use std::sync::Arc;

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::menu::{Menu, MenuItem};
use super::response::{Choice, Response};
use crate::analysis::{Candidate, PlacementSearch, in_words};
use crate::tui::jobs::{Answer, Ticket, tasks};
use crate::tui::state::menu_layout::MenuLayout;
use crate::tui::state::outbox::Outbox;

const BATCH: usize = 256;

pub(crate) struct Outcomes {
    search: Arc<PlacementSearch>,
    /// Each has the nearest placement that gives it.
    menu: Menu<Candidate>,
    tried: usize,
    has_clean_one: bool,
    batch: Option<Ticket<Vec<Candidate>>>,
}

impl Outcomes {
    pub fn new(search: Arc<PlacementSearch>, outbox: &mut Outbox) -> Self {
        let mut outcomes = Self {
            search,
            menu: Menu::new(Vec::new()),
            tried: 0,
            has_clean_one: false,
            batch: None,
        };
        outcomes.ask_for_more(outbox);
        outcomes
    }

    pub fn menu(&self) -> &Menu<Candidate> {
        &self.menu
    }

    /// How many placements have been tried, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.tried, self.search.len())
    }

    pub fn has_clean_one(&self) -> bool {
        self.has_clean_one
    }

    fn ask_for_more(&mut self, outbox: &mut Outbox) {
        let which = self.tried..(self.tried + BATCH).min(self.search.len());
        self.batch = (!which.is_empty())
            .then(|| outbox.ask(tasks::try_placements(self.search.clone(), which)));
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        let Some(found) = answer.claim(&mut self.batch) else { return };
        self.has_clean_one |= found.iter().any(|placing| placing.reaction.is_clean());
        self.menu.update(|items| {
            for placing in found {
                let label = placing.reaction.to_string();
                if items.iter().all(|item| item.label != label) {
                    items.push(MenuItem {
                        label,
                        detail: match &placing.displaced_ships[..] {
                            [] => String::new(),
                            ships => format!("in place of {}", in_words(ships)),
                        },
                        keywords: String::new(),
                        value: placing,
                    });
                }
            }
            items.sort_by_key(|item| item.value.reaction.rank());
        });
        self.tried = (self.tried + BATCH).min(self.search.len());
        self.ask_for_more(outbox);
    }

    pub(super) fn handle(&mut self, event: &Event, screen: Rect) -> Response {
        self.menu.respond(event, MenuLayout::outcomes(screen), |it| {
            Choice::Candidate(Box::new(it.clone()))
        })
    }
}

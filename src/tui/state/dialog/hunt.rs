//! A live hunt in soups: the tally grows, with the rarest finds first.

use std::collections::VecDeque;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;

use super::menu::{Menu, MenuItem};
use super::response::{Choice, Response};
use crate::analysis::{Soups, Survey};
use crate::pattern::Symmetry;
use crate::store::SoupRecipe;
use crate::text::{brief, counted};
use crate::tui::jobs::{Answer, Ticket, tasks};
use crate::tui::state::menu_layout::MenuLayout;
use crate::tui::state::outbox::Outbox;

/// Batches start small, since in some rules each soup takes seconds.
const FIRST_BATCH: u64 = 8;
const LARGEST_BATCH: u64 = 2048;
/// A find is rare if it takes this many soups to make one.
const RARE: u64 = 500;

pub(crate) struct Find {
    recipe: SoupRecipe,
    /// `None` if it is the soup as a whole that is of interest.
    apgcode: Option<String>,
    pub stands_out: bool,
}

/// The hunt in one symmetry.
struct Series {
    /// The batch in hand.
    soups: Soups,
    searched: u64,
    found: Survey,
}

pub(crate) struct Hunt {
    /// One for each symmetry that fits the soups. The first is the one being searched.
    series: VecDeque<Series>,
    menu: Menu<Find>,
    batch: Option<Ticket<Survey>>,
}

impl Hunt {
    /// A hunt in soups like these, starting with no symmetry.
    pub fn new(soups: Soups) -> Self {
        let fitting =
            Symmetry::ALL.into_iter().filter(|it| it.check_size(soups.width, soups.height).is_ok());
        let series = fitting.map(|symmetry| Series {
            soups: Soups { count: FIRST_BATCH, symmetry, ..soups.clone() },
            searched: 0,
            found: Survey::default(),
        });
        Self { series: series.collect(), menu: Menu::new(Vec::new()), batch: None }
    }

    /// Starts, or goes on from where it was left.
    pub fn go_on(&mut self, outbox: &mut Outbox) {
        self.batch = Some(outbox.ask(tasks::hunt(self.soups().clone())));
    }

    pub fn stop(&mut self) {
        self.batch = None;
    }

    pub fn soups(&self) -> &Soups {
        &self.series[0].soups
    }

    pub fn menu(&self) -> &Menu<Find> {
        &self.menu
    }

    /// How many soups have been searched, and how many of them did not settle.
    pub fn progress(&self) -> (u64, usize) {
        (self.series[0].searched, self.series[0].found.unsettled.len())
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        let Some(survey) = answer.claim(&mut self.batch) else { return };
        self.series[0].add(survey);
        let rows = self.series[0].rows();
        self.menu.update(|items| *items = rows);
        self.go_on(outbox);
    }

    /// Tab and Shift-Tab go to another symmetry. Each keeps its own tally.
    pub(super) fn handle(&mut self, event: &Event, screen: Rect, outbox: &mut Outbox) -> Response {
        match event.as_key_event().map(|key| key.code) {
            Some(KeyCode::Tab) => self.series.rotate_left(1),
            Some(KeyCode::BackTab) => self.series.rotate_right(1),
            _ => {
                let choice = |find: &Find| Choice::Find {
                    recipe: find.recipe,
                    apgcode: find.apgcode.clone(),
                };
                return self.menu.respond(event, MenuLayout::wide(screen), choice);
            }
        }
        self.menu = Menu::new(self.series[0].rows());
        self.go_on(outbox);
        Response::Stay
    }
}

impl Series {
    /// Takes in the results of the batch in hand, and moves on to the next.
    fn add(&mut self, survey: Survey) {
        self.found.extend(survey);
        self.searched += self.soups.count;
        self.soups.first_seed = self.soups.first_seed.wrapping_add(self.soups.count);
        self.soups.count = (2 * self.soups.count).min(LARGEST_BATCH);
    }

    fn rows(&self) -> Vec<MenuItem<Find>> {
        let Soups { width, height, density, symmetry, .. } = self.soups;
        let recipe = |seed| SoupRecipe { width, height, density, seed, symmetry };
        let longest = self.found.longest.map(|(lifespan, seed)| MenuItem {
            label: "the longest life".to_owned(),
            detail: counted(lifespan, "generation"),
            keywords: "methuselah".to_owned(),
            value: Find { recipe: recipe(seed), apgcode: None, stands_out: true },
        });
        let objects = self.found.objects.iter().rev().map(|(tally, seed)| MenuItem {
            label: tally.label().to_owned(),
            detail: brief(tally.count),
            keywords: tally.apgcode.clone(),
            value: Find {
                recipe: recipe(*seed),
                apgcode: Some(tally.apgcode.clone()),
                stands_out: tally.count * RARE <= self.searched,
            },
        });
        let unsettled = self.found.unsettled.iter().take(3).map(|&seed| MenuItem {
            label: format!("one that did not settle, seed {seed}"),
            detail: String::new(),
            keywords: "unsettled".to_owned(),
            value: Find { recipe: recipe(seed), apgcode: None, stands_out: true },
        });
        longest.into_iter().chain(unsettled).chain(objects).collect()
    }
}

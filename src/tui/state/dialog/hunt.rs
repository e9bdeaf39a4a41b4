//! A live hunt in Catagolue's soups: the tally grows, with ships and oscillators first, and the
//! rarest first among those.

use std::collections::VecDeque;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;

use super::menu::{Menu, MenuItem};
use super::response::{Choice, Response};
use crate::analysis::{self, Kind, Methuselah, SoupSeries, Survey};
use crate::pattern::{HashSoup, Symmetry};
use crate::rule::Rule;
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
    soup: HashSoup,
    /// `None` if it is the soup as a whole that is of interest.
    apgcode: Option<String>,
    pub stands_out: bool,
}

/// The hunt in one symmetry.
struct Series {
    /// The soups from the batch in hand on, and how many that has.
    next: SoupSeries,
    batch_size: u64,
    found: Survey,
}

pub(crate) struct Hunt {
    /// One for each symmetry. The first is the one being searched.
    series: VecDeque<Series>,
    rule: Rule,
    menu: Menu<Find>,
    batch: Option<Ticket<Survey>>,
}

impl Hunt {
    /// A hunt in the soups of this root, starting with no symmetry.
    pub fn new(rule: Rule, root: &str) -> Self {
        let series = Symmetry::all().map(|symmetry| Series {
            next: SoupSeries::hashed(root, symmetry),
            batch_size: FIRST_BATCH,
            found: Survey::default(),
        });
        Self { series: series.collect(), rule, menu: Menu::new(Vec::new()), batch: None }
    }

    /// Starts, or goes on from where it was left.
    pub fn go_on(&mut self, outbox: &mut Outbox) {
        let Series { next, batch_size, .. } = &self.series[0];
        self.batch = Some(outbox.ask(tasks::hunt(next.clone(), self.rule.clone(), *batch_size)));
    }

    pub fn stop(&mut self) {
        self.batch = None;
    }

    pub fn symmetry(&self) -> Symmetry {
        self.series[0].next.symmetry()
    }

    pub fn turn_to(&mut self, symmetry: Symmetry) {
        self.series.rotate_left(
            self.series.iter().position(|it| it.next.symmetry() == symmetry).unwrap_or(0),
        );
        self.menu = Menu::new(self.series[0].rows());
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn menu(&self) -> &Menu<Find> {
        &self.menu
    }

    /// How many soups have been searched, and how many of them did not settle.
    pub fn progress(&self) -> (u64, usize) {
        (self.series[0].found.soups, self.series[0].found.unsettled.len())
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
                    soup: find.soup.clone(),
                    rule: self.rule.clone(),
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
        self.next.first += survey.soups;
        self.found.append(survey);
        self.batch_size = (2 * self.batch_size).min(LARGEST_BATCH);
    }

    fn rows(&self) -> Vec<MenuItem<Find>> {
        let soup = |seed| self.next.hash_soup(seed).expect("the hunt's soups are Catagolue's");
        let longest = self.found.longest.map(|Methuselah { lifespan, seed }| MenuItem {
            label: "the longest life".to_owned(),
            detail: counted(lifespan, "generation"),
            keywords: "methuselah".to_owned(),
            value: Find { soup: soup(seed), apgcode: None, stands_out: true },
        });
        let mut finds = Vec::from_iter(self.found.objects.iter().rev());
        finds.sort_by_key(|find| find.tally.kind() == Kind::StillLife);
        let objects = finds.into_iter().map(|analysis::Find { tally, seed }| MenuItem {
            label: tally.label().to_owned(),
            detail: format!("{}  {:>9}", tally.motion_in_brief(), brief(tally.count)),
            keywords: format!("{},{},p{}", tally.apgcode, tally.kind(), tally.period()),
            value: Find {
                soup: soup(*seed),
                apgcode: Some(tally.apgcode.clone()),
                stands_out: tally.count * RARE <= self.found.soups,
            },
        });
        let unsettled = self.found.unsettled.iter().take(3).map(|&seed| MenuItem {
            label: format!("one that did not settle, {}", soup(seed).seed),
            detail: String::new(),
            keywords: "unsettled".to_owned(),
            value: Find { soup: soup(seed), apgcode: None, stands_out: true },
        });
        longest.into_iter().chain(unsettled).chain(objects).collect()
    }
}

//! Short lists to choose one thing from: what to search for, a way to paste, or a bookmark.

use ratatui::layout::Rect;

use super::menu::{Menu, MenuItem};
use super::response::{Choice, Response};
use crate::board::PasteMode;
use crate::geometry::Point;
use crate::pattern::Bookmark;
use crate::tui::state::menu_layout::MenuLayout;

/// A periodic object to search for.
#[derive(Clone)]
pub(crate) struct Wanted {
    pub name: String,
    pub period: u32,
    pub shift: Point,
}

#[derive(Clone)]
pub(crate) enum Pick {
    Search(Wanted),
    PasteMode(PasteMode),
    Bookmark(Bookmark),
}

pub(crate) struct List {
    pub title: &'static str,
    pub menu: Menu<Pick>,
}

/// The period of each ship on offer, and how far it goes forward and sideways in that time.
const SPEEDS: [(u32, i128, i128); 11] = [
    (4, 1, 1),
    (4, 2, 0),
    (2, 1, 0),
    (3, 1, 0),
    (4, 1, 0),
    (5, 2, 0),
    (5, 1, 0),
    (1, 1, 0),
    (3, 1, 1),
    (5, 1, 1),
    (6, 2, 1),
];

fn item(label: &str, detail: &str, value: Pick) -> MenuItem<Pick> {
    MenuItem {
        label: label.to_owned(),
        detail: detail.to_owned(),
        keywords: detail.to_lowercase(),
        value,
    }
}

impl List {
    pub fn of_searches() -> Self {
        let wanted = |name: String, detail: &str, period, shift| {
            item(&name, detail, Pick::Search(Wanted { name: name.clone(), period, shift }))
        };
        let still = wanted("Still life".to_owned(), "", 1, Point::default());
        let oscillator = |period| {
            wanted(
                format!("Oscillator, period {period}"),
                &format!("p{period}"),
                period,
                Point::default(),
            )
        };
        let ships = SPEEDS.into_iter().flat_map(|(period, forward, sideways)| {
            let speed = format!(
                "{}c/{period}",
                if sideways > 0 && sideways != forward {
                    format!("({forward},{sideways})")
                } else if forward > 1 {
                    forward.to_string()
                } else {
                    String::new()
                }
            );
            let up = wanted(
                format!("Spaceship, {speed} {}", if sideways == 0 { "up" } else { "up and left" }),
                &speed,
                period,
                Point::new(-sideways, -forward),
            );
            let left = (sideways == 0).then(|| {
                wanted(format!("Spaceship, {speed} left"), &speed, period, Point::new(-forward, 0))
            });
            [up].into_iter().chain(left)
        });
        let items = [still]
            .into_iter()
            .chain((2..=6).map(oscillator))
            .chain(ships)
            .chain((7..=16).map(oscillator));
        Self { title: "Search the selection for", menu: Menu::new(items.collect()) }
    }

    pub fn of_paste_modes() -> Self {
        let modes = [
            ("Or", "adds its cells", PasteMode::Or),
            ("Xor", "flips the cells under it", PasteMode::Xor),
            ("And", "keeps what both have", PasteMode::And),
            ("Copy", "replaces all in its box", PasteMode::Copy),
        ];
        Self {
            title: "Paste mode",
            menu: Menu::new(
                modes
                    .map(|(label, detail, mode)| item(label, detail, Pick::PasteMode(mode)))
                    .into(),
            ),
        }
    }

    pub fn of_bookmarks(bookmarks: &[Bookmark]) -> Self {
        let items = bookmarks.iter().map(|it| {
            item(&it.name, &format!("{},{}", it.centre.x, it.centre.y), Pick::Bookmark(it.clone()))
        });
        Self { title: "Bookmarks", menu: Menu::new(items.collect()) }
    }

    pub(super) fn handle(&mut self, event: &crossterm::event::Event, screen: Rect) -> Response {
        self.menu.respond(event, MenuLayout::narrow(screen), |pick| Choice::Pick(pick.clone()))
    }
}

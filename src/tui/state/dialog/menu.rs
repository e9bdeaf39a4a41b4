//! A list that narrows as one types.

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::layout::Position;
use tui_input::Input;

use super::response::{Choice, Response};
use super::typing::{scroll_of, type_into};
use crate::text::name_key;
use crate::tui::state::menu_layout::MenuLayout;

pub(crate) struct MenuItem<T> {
    pub label: String,
    /// Shown beside the label.
    pub detail: String,
    /// More words to be found by, set apart by commas. The first counts as much as the label.
    pub keywords: String,
    pub value: T,
}

/// What an event did to a menu.
pub(super) enum MenuEvent {
    Typed,
    Chosen,
    Dismissed,
    Other,
}

/// How well an item matches a search, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    /// Its name has the letters, in order.
    Letters,
    PartOfKeywords,
    PartOfName,
    Keyword,
    OtherName,
    Name,
}

pub(crate) struct Menu<T> {
    field: Input,
    items: Vec<MenuItem<T>>,
    /// Indices of the items that match, best first.
    matches: Vec<usize>,
    selected: usize,
}

impl<T> Menu<T> {
    pub fn new(items: Vec<MenuItem<T>>) -> Self {
        Self { field: Input::default(), matches: (0..items.len()).collect(), items, selected: 0 }
    }

    pub fn field(&self) -> &Input {
        &self.field
    }

    pub(super) fn set_field(&mut self, text: String) {
        self.field = Input::new(text);
    }

    pub(super) fn clear_field(&mut self) {
        self.field.reset();
    }

    /// A click selects a row, and a second click on it chooses it.
    pub(super) fn handle(&mut self, event: &Event, layout: MenuLayout) -> MenuEvent {
        let by = match event {
            Event::Key(key) if key.code == KeyCode::Enter => return MenuEvent::Chosen,
            Event::Key(key) if let Some(by) = scroll_of(*key, layout.list.height) => by,
            Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
                (MouseEventKind::ScrollUp, _) => -1,
                (MouseEventKind::ScrollDown, _) => 1,
                (MouseEventKind::Down(MouseButton::Left), at) if layout.list.contains(at) => {
                    let row =
                        self.first_shown(layout.list.height) + usize::from(at.y - layout.list.y);
                    if row == self.selected {
                        return MenuEvent::Chosen;
                    }
                    row as isize - self.selected as isize
                }
                (MouseEventKind::Down(_), at) if !layout.outline.contains(at) => {
                    return MenuEvent::Dismissed;
                }
                _ => 0,
            },
            _ if type_into(&mut self.field, event) => return MenuEvent::Typed,
            _ => 0,
        };
        self.select(self.selected.saturating_add_signed(by));
        MenuEvent::Other
    }

    /// All the handling that a dialog needs if it is this menu and nothing more.
    pub(super) fn respond(
        &mut self,
        event: &Event,
        layout: MenuLayout,
        choice: impl Fn(&T) -> Choice,
    ) -> Response {
        match (self.handle(event, layout), self.selected()) {
            (MenuEvent::Dismissed, _) => return Response::Close,
            (MenuEvent::Chosen, Some(item)) => return Response::Choose(choice(&item.value)),
            (MenuEvent::Typed, _) => self.search(&String::from(self.field.value()), |_| true),
            _ => {}
        }
        Response::Stay
    }

    pub fn set_items(&mut self, items: Vec<MenuItem<T>>) {
        self.items = items;
    }

    /// Changes the items while the list is in use. A selection that has left the top stays on its item.
    pub(super) fn update(&mut self, change: impl FnOnce(&mut Vec<MenuItem<T>>)) {
        let held = self.selected().filter(|_| self.selected > 0).map(|item| item.label.clone());
        change(&mut self.items);
        self.search(&String::from(self.field.value()), |_| true);
        let is_held = |&index: &usize| Some(&self.items[index].label) == held.as_ref();
        self.selected = self.matches.iter().position(is_held).unwrap_or(0);
    }

    /// Keeps the items that `is_offered` and that match `query`.
    pub fn search(&mut self, query: &str, is_offered: impl Fn(&T) -> bool) {
        let pattern =
            Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        let (key, lower) = (name_key(query), query.to_lowercase());
        let mut score = |item: &MenuItem<T>| {
            if query.trim().is_empty() {
                return Some((Closeness::Name, None));
            }
            let fuzzy = pattern.score(Utf32Str::new(&item.label, &mut buffer), &mut matcher);
            let closeness = match fuzzy {
                Some(_) if name_key(&item.label) == key => Closeness::Name,
                _ if item
                    .keywords
                    .split(',')
                    .next()
                    .is_some_and(|first| name_key(first) == key && !key.is_empty()) =>
                {
                    Closeness::OtherName
                }
                _ if item.keywords.split(',').any(|word| word == lower.trim()) => {
                    Closeness::Keyword
                }
                Some(_) if starts_words(&item.label.to_lowercase(), &lower) => {
                    Closeness::PartOfName
                }
                _ if starts_words(&item.keywords, &lower) => Closeness::PartOfKeywords,
                _ => fuzzy.map(|_| Closeness::Letters)?,
            };
            Some((closeness, fuzzy.filter(|_| closeness < Closeness::Keyword)))
        };
        let offered = self.items.iter().enumerate().filter(|(_, item)| is_offered(&item.value));
        let mut scored: Vec<_> =
            offered.filter_map(|(index, item)| Some((score(item)?, index))).collect();
        scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        (self.matches, self.selected) = (scored.into_iter().map(|(_, index)| index).collect(), 0);
    }

    pub fn len(&self) -> usize {
        self.matches.len()
    }

    pub fn position(&self) -> usize {
        self.selected
    }

    pub fn selected(&self) -> Option<&MenuItem<T>> {
        self.matches.get(self.selected).map(|&index| &self.items[index])
    }

    pub fn select(&mut self, position: usize) {
        self.selected = position.min(self.len().saturating_sub(1));
    }

    /// Selects the first match that is wanted, and returns whether there is one.
    pub fn select_where(&mut self, is_wanted: impl Fn(&T) -> bool) -> bool {
        let found = self.matches.iter().position(|&index| is_wanted(&self.items[index].value));
        self.selected = found.unwrap_or(0);
        found.is_some()
    }

    /// The position of the first row shown in a list this tall. It turns a page at a time, so
    /// that rows stay put under the mouse.
    pub fn first_shown(&self, height: u16) -> usize {
        self.selected - self.selected % usize::from(height.max(1))
    }

    /// The rows to show, each with whether it is selected.
    pub fn shown(&self, height: u16) -> impl Iterator<Item = (&MenuItem<T>, bool)> {
        let rows =
            self.matches.iter().enumerate().skip(self.first_shown(height)).take(height.into());
        rows.map(|(position, &index)| (&self.items[index], position == self.selected))
    }
}

/// Whether each word of `query` is how some word of `text` starts.
pub(super) fn starts_words(text: &str, query: &str) -> bool {
    let is_start = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    query.split_whitespace().all(|word| text.match_indices(word).any(|(at, _)| is_start(at)))
}

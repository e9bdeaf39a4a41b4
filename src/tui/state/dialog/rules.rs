//! Choosing a rule, by name or spelled out.

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::menu::{Menu, MenuEvent, MenuItem};
use super::response::{Choice, Response};
use crate::geometry::Point;
use crate::rule::{NamedRule, Rule, named_rules};
use crate::tui::runner::Edit;
use crate::tui::state::layout::MenuLayout;

pub(crate) struct RuleChooser {
    /// The named rules, by their spellings.
    menu: Menu<&'static str>,
    error: Option<String>,
}

impl RuleChooser {
    pub fn new(current: &Rule) -> Self {
        let item = |rule: NamedRule| MenuItem {
            label: rule.name.to_owned(),
            detail: rule.character.to_owned(),
            keywords: rule.spelling.to_lowercase(),
            value: rule.spelling,
        };
        let mut menu = Menu::new(named_rules().map(item).collect());
        menu.select_where(|spelling| spelling.parse() == Ok(current.on_grid(None)));
        Self { menu, error: None }
    }

    pub fn menu(&self) -> &Menu<&'static str> {
        &self.menu
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(super) fn handle(&mut self, event: &Event, screen: Rect) -> Response {
        match self.menu.handle(event, MenuLayout::plain(screen)) {
            MenuEvent::Dismissed => return Response::Close,
            MenuEvent::Chosen => match self.chosen() {
                Ok(edit) => return Response::Choose(Choice::Edit(edit)),
                Err(error) => self.error = Some(error),
            },
            MenuEvent::Typed => self.search(),
            MenuEvent::Other => {}
        }
        Response::Stay
    }

    /// Text that is a rule or its name means that rule, and not some other that it resembles.
    fn search(&mut self) {
        let typed = self.menu.field().value().to_owned();
        let (rule, is_spelled) = (typed.parse::<Rule>().ok(), typed.contains(['/', ':']));
        let is_it = |spelling: &&str| spelling.parse().ok() == rule;
        self.menu.search(&typed, |_| !(is_spelled && rule.is_some()));
        if rule.is_some() && !self.menu.select_where(is_it) {
            self.menu.search("", is_it);
        }
        self.error = None;
    }

    fn chosen(&self) -> Result<Edit, String> {
        let typed = self.menu.field().value();
        let names_grid = typed.contains(':');
        let text = self.menu.selected().filter(|_| !names_grid).map_or(typed, |item| item.value);
        match text.parse::<Rule>() {
            Ok(rule) if names_grid => Ok(Edit::SetRuleAndGrid { rule, shift: Point::default() }),
            Ok(rule) => Ok(Edit::SetRule(rule)),
            Err(error) => Err(error.to_string()),
        }
    }
}

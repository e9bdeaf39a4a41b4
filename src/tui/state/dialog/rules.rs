//! Choosing a rule, by name or spelled out.

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::menu::{Menu, MenuEvent, MenuItem};
use super::response::{Choice, Response};
use crate::geometry::Point;
use crate::rule::{NAMED_RULES, NamedRule, Rule};
use crate::tui::runner::Edit;
use crate::tui::state::layout::MenuLayout;

pub(crate) struct RuleChooser {
    /// The named rules, by their spellings.
    menu: Menu<&'static str>,
    error: Option<String>,
}

impl RuleChooser {
    pub fn new(current: &Rule) -> Self {
        let item = |rule: &NamedRule| MenuItem {
            label: rule.name.to_owned(),
            detail: rule.character.to_owned(),
            keywords: rule.spelling.to_lowercase(),
            value: rule.spelling,
        };
        let mut menu = Menu::new(NAMED_RULES.iter().map(item).collect());
        let current = current.on_grid(None).to_string();
        menu.select_where(|spelling| *spelling == current);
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

    /// A rule spelled out means itself, and not some longer rule that contains it.
    fn search(&mut self) {
        let typed = self.menu.field().value().to_owned();
        let is_spelled = typed.contains(|c: char| c.is_ascii_digit());
        let spelled = typed.parse::<Rule>().ok().filter(|_| is_spelled).map(|it| it.to_string());
        self.menu.search(&typed, |spelling| spelled.as_ref().is_none_or(|rule| rule == spelling));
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

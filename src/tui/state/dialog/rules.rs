//! Choosing a rule: by name, spelled out, or a switch at a time. The board tries each as it comes.

use crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::menu::{Menu, MenuEvent, MenuItem};
use super::response::{Choice, Response};
use super::switches::{Switch, Switches};
use crate::geometry::Point;
use crate::rule::{NamedRule, Rule, named_rules};
use crate::tui::runner::Edit;
use crate::tui::state::layout::MenuLayout;

pub(crate) struct RuleChooser {
    /// The named rules, by their spellings.
    menu: Menu<&'static str>,
    switches: Switches,
    /// The switches hold a rule that has no name, so the list's selection does not count.
    is_unlisted: bool,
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
        let (menu, switches) =
            (Menu::new(named_rules().map(item).collect()), Switches::new(current.table));
        let mut chooser = Self { menu, switches, is_unlisted: false, error: None };
        chooser.select_switched_rule();
        chooser
    }

    pub fn menu(&self) -> &Menu<&'static str> {
        &self.menu
    }

    pub fn switches(&self) -> &Switches {
        &self.switches
    }

    pub fn is_unlisted(&self) -> bool {
        self.is_unlisted
    }

    /// Whether the keys for the switches are free, and not needed for text.
    pub fn can_switch(&self) -> bool {
        self.menu.field().value().is_empty()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    fn switched_rule(&self) -> Rule {
        Rule { table: self.switches.table(), grid: None }
    }

    pub(super) fn handle(&mut self, event: &Event, screen: Rect) -> Response {
        let (layout, before) = (MenuLayout::rules(screen), self.switches.table());
        let click = event.as_mouse_event().filter(|it| matches!(it.kind, MouseEventKind::Down(_)));
        let clicked = click.and_then(|it| layout.switch_at(Position::new(it.column, it.row)));
        match event.as_key_event().map(|key| key.code).filter(|_| self.can_switch()) {
            Some(KeyCode::Left) => self.switches.move_focus(-1),
            Some(KeyCode::Right) => self.switches.move_focus(1),
            Some(KeyCode::Tab) => self.switches.change_row(),
            Some(KeyCode::Char(' ')) => self.flip(self.switches.focus()),
            _ if let Some((row, count)) = clicked => {
                self.flip(Switch { is_survival: row > 0, count: count.into() });
            }
            _ if let Some(response) = self.handle_in_menu(event, layout) => return response,
            _ => {}
        }
        match self.switches.table() == before {
            true => Response::Stay,
            false => Response::TryRule(self.switched_rule()),
        }
    }

    /// Returns a response if the event ends the dialog.
    fn handle_in_menu(&mut self, event: &Event, layout: MenuLayout) -> Option<Response> {
        let position = self.menu.position();
        match self.menu.handle(event, layout) {
            MenuEvent::Dismissed => return Some(Response::Close),
            MenuEvent::Chosen => match self.chosen() {
                Ok(edit) => return Some(Response::Choose(Choice::Edit(edit))),
                Err(error) => self.error = Some(error),
            },
            MenuEvent::Typed => self.search(),
            MenuEvent::Other if self.menu.position() == position => return None,
            MenuEvent::Other => {}
        }
        self.is_unlisted = false;
        if let Ok(Edit::SetRule(rule) | Edit::SetRuleAndGrid { rule, .. }) = self.chosen() {
            self.switches.set_table(rule.table);
        }
        None
    }

    fn flip(&mut self, switch: Switch) {
        self.switches.flip(switch);
        self.menu.clear_field();
        self.search();
        self.select_switched_rule();
    }

    fn select_switched_rule(&mut self) {
        let rule = self.switched_rule();
        self.is_unlisted = !self.menu.select_where(|spelling| spelling.parse() == Ok(rule.clone()));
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
        if self.is_unlisted {
            return Ok(Edit::SetRule(self.switched_rule()));
        }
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

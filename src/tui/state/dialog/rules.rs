//! Choosing a rule: by name, spelled out, or a switch at a time. The board tries each as it comes.

use std::path::PathBuf;

use crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::menu::{Menu, MenuEvent, MenuItem};
use super::response::{Choice, Response};
use super::switches::{Switch, Switches};
use crate::analysis::RuleRange;
use crate::board::EditKind;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::{NamedRule, Rule, Table, named_rules};
use crate::tui::jobs::tasks::{self, TaskResult};
use crate::tui::jobs::{Answer, Ticket};
use crate::tui::state::menu_layout::MenuLayout;
use crate::tui::state::outbox::Outbox;

pub(crate) struct RuleChooser {
    /// The named rules, by their spellings.
    menu: Menu<&'static str>,
    /// The rule that is being tried, without its grid.
    rule: Rule,
    /// The board's own rule likewise, and its file.
    own: Rule,
    file: Option<PathBuf>,
    switches: Switches,
    /// The switches hold a rule that has no name, so the list's selection does not count.
    is_unlisted: bool,
    has_been_typed_in: bool,
    error: Option<String>,
    /// The search for a rule file of the typed name.
    lookup: Option<Ticket<TaskResult<Rule>>>,
    /// The squares that come up as the board runs, once they are known.
    needed: Option<Table>,
    finding_needed: Option<Ticket<Option<RuleRange>>>,
}

impl RuleChooser {
    pub fn new(board: &Pattern, file: Option<PathBuf>, outbox: &mut Outbox) -> Self {
        let item = |rule: NamedRule| MenuItem {
            label: rule.name.to_owned(),
            detail: rule.character.to_owned(),
            keywords: rule.spelling.to_lowercase(),
            value: rule.spelling,
        };
        let (menu, rule) = (Menu::new(named_rules().map(item).collect()), board.rule.on_grid(None));
        let switches = Switches::new(rule.family.base().unwrap_or(Table::from_fn(|_| false)));
        let mut chooser = Self {
            menu,
            own: rule.clone(),
            file,
            rule,
            switches,
            is_unlisted: false,
            has_been_typed_in: false,
            error: None,
            lookup: None,
            needed: None,
            finding_needed: (!board.cells.is_empty())
                .then(|| outbox.ask(tasks::needed_transitions(board.clone()))),
        };
        chooser.select_switched_rule();
        chooser
    }

    pub fn menu(&self) -> &Menu<&'static str> {
        &self.menu
    }

    /// `None` for a rule that is built on no two-state table.
    pub fn switches(&self) -> Option<&Switches> {
        self.rule.family.base().map(|_| &self.switches)
    }

    /// The rule that is being tried.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether the board would run differently with this switch the other way, if that is known.
    pub fn is_needed(&self, switch: Switch) -> Option<bool> {
        Some(self.switches.governs_any(switch, self.needed?))
    }

    pub fn is_unlisted(&self) -> bool {
        self.is_unlisted
    }

    /// Whether the keys for the switches are free, and not needed for text.
    pub fn can_switch(&self) -> bool {
        self.menu.field().value().is_empty() && self.switches().is_some()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.lookup.is_some()
    }

    pub(super) fn receive(&mut self, answer: &mut Answer) -> Response {
        if let Some(range) = answer.claim(&mut self.finding_needed).flatten() {
            self.needed = range.min.table().zip(range.max.table()).map(|(min, max)| min | !max);
        }
        match answer.claim(&mut self.lookup) {
            Some(Ok(rule)) => return Response::Choose(Choice::Edit(self.change_to(rule))),
            Some(Err(cause)) => self.error = Some(cause),
            None => {}
        }
        Response::Stay
    }

    pub(super) fn handle(&mut self, event: &Event, screen: Rect, outbox: &mut Outbox) -> Response {
        let (layout, before) = (MenuLayout::rules(screen), self.rule.clone());
        let click = event.as_mouse_event().filter(|it| matches!(it.kind, MouseEventKind::Down(_)));
        let clicked = click.and_then(|it| layout.switch_at(Position::new(it.column, it.row)));
        let code = event.as_key_event().map(|key| key.code);
        if matches!(code, Some(KeyCode::Backspace | KeyCode::End))
            && self.menu.field().value().is_empty()
            && !self.has_been_typed_in
        {
            // The rule that the field shows is taken up, to be edited as text.
            self.has_been_typed_in = true;
            self.menu.set_field(self.rule.to_string());
            self.search();
            return Response::Stay;
        }
        self.has_been_typed_in |= !self.menu.field().value().is_empty();
        match code.filter(|_| self.can_switch()) {
            Some(KeyCode::Char('[')) => self.switches.move_among_letters(-1),
            Some(KeyCode::Char(']')) => self.switches.move_among_letters(1),
            Some(KeyCode::Left) => self.switches.move_focus(-1),
            Some(KeyCode::Right) => self.switches.move_focus(1),
            Some(KeyCode::Tab) => self.switches.change_row(),
            Some(KeyCode::Char(' ')) => self.flip(self.switches.focus()),
            _ if let Some((row, count)) = clicked => {
                self.flip(Switch { is_survival: row > 0, count: count.into(), letter: None });
            }
            _ if let Some(response) = self.handle_in_menu(event, layout, outbox) => {
                return response;
            }
            _ => {}
        }
        match self.rule == before {
            true => Response::Stay,
            false => Response::TryRule(self.rule.clone()),
        }
    }

    /// Returns a response if the event ends the dialog.
    fn handle_in_menu(
        &mut self,
        event: &Event,
        layout: MenuLayout,
        outbox: &mut Outbox,
    ) -> Option<Response> {
        let position = self.menu.position();
        match self.menu.handle(event, layout) {
            MenuEvent::Dismissed => return Some(Response::Close),
            MenuEvent::Chosen => match self.chosen() {
                Some(rule) => {
                    return Some(Response::Choose(Choice::Edit(self.change_to(rule))));
                }
                None => {
                    self.lookup = Some(outbox.ask(tasks::find_rule(
                        self.menu.field().value().to_owned(),
                        self.own.clone(),
                        self.file.clone(),
                    )))
                }
            },
            MenuEvent::Typed => self.search(),
            MenuEvent::Other if self.menu.position() == position => return None,
            MenuEvent::Other => {}
        }
        self.is_unlisted = false;
        self.set_rule(self.chosen().map_or(self.own.clone(), |rule| rule.on_grid(None)));
        None
    }

    fn set_rule(&mut self, rule: Rule) {
        if let Some(table) = rule.family.base() {
            self.switches.set_table(table);
        }
        self.rule = rule;
    }

    /// A switch that this kind of rule does not allow springs back.
    fn flip(&mut self, switch: Switch) {
        self.switches.flip(switch);
        match self.rule.with_base(self.switches.table()) {
            Some(rule) => self.rule = rule,
            None => self.set_rule(self.rule.clone()),
        }
        self.menu.clear_field();
        self.search();
        self.select_switched_rule();
    }

    fn select_switched_rule(&mut self) {
        let rule = &self.rule;
        self.is_unlisted =
            !self.menu.select_where(|spelling| spelling.parse().as_ref() == Ok(rule));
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

    fn names_grid(&self) -> bool {
        self.menu.field().value().contains(':')
    }

    /// `None` if the typed text is no rule, unless there is a file of that name.
    fn chosen(&self) -> Option<Rule> {
        if self.is_unlisted {
            return Some(self.rule.clone());
        }
        let listed = self.menu.selected().filter(|_| !self.names_grid());
        listed.map_or(self.menu.field().value(), |item| item.value).parse().ok()
    }

    fn change_to(&self, rule: Rule) -> EditKind {
        match self.names_grid() {
            true => EditKind::SetRuleAndGrid { rule, shift: Point::default() },
            false => EditKind::SetRule(rule),
        }
    }
}

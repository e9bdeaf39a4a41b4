//! The command palette, which finds any action by name.

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::menu::{Menu, MenuEvent, MenuItem};
use super::response::{Choice, Response};
use crate::tui::state::keys::{Action, Binding, Keymap};
use crate::tui::state::layout::MenuLayout;

pub(super) fn menu(keymap: &Keymap) -> Menu<Action> {
    let item = |binding: &Binding| MenuItem {
        label: binding.row.name.replace('-', " "),
        detail: binding.row.description.to_owned(),
        keywords: binding.row.description.to_lowercase(),
        value: binding.row.action,
    };
    Menu::new(keymap.bindings().iter().map(item).collect())
}

pub(super) fn handle(menu: &mut Menu<Action>, event: &Event, screen: Rect) -> Response {
    match (menu.handle(event, MenuLayout::plain(screen)), menu.selected()) {
        (MenuEvent::Dismissed, _) => return Response::Close,
        (MenuEvent::Chosen, Some(item)) => return Response::Choose(Choice::Action(item.value)),
        (MenuEvent::Typed, _) => {
            let query = menu.field().value().to_owned();
            menu.search(&query, |_| true);
        }
        _ => {}
    }
    Response::Stay
}

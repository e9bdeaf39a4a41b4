//! The command palette, which finds any action by name.

use super::menu::{Menu, MenuItem};
use super::response::Choice;
use crate::tui::state::keys::{Action, Binding, Keymap};

pub(super) fn menu(keymap: &Keymap) -> Menu<Action> {
    let item = |binding: &Binding| MenuItem {
        label: binding.row.name.replace('-', " "),
        detail: binding.row.description.to_owned(),
        keywords: binding.keywords(),
        value: binding.row.action,
    };
    Menu::new(keymap.bindings().iter().map(item).collect())
}

pub(super) fn choice(&action: &Action) -> Choice {
    Choice::Action(action)
}

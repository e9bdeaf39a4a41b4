//! The command palette, which finds any action by name.

use super::menu::{Menu, MenuItem};
use super::response::Choice;
use crate::tui::state::keys::{Action, Binding, Context, Keymap};

/// An action that does not apply in this `context` is marked, and so is never the exact match.
pub(super) fn menu(keymap: &Keymap, context: Context) -> Menu<Action> {
    let applies =
        |it: &Binding| it.group.context == Context::Always || it.group.context.overlaps(context);
    let item = |binding: &Binding| MenuItem {
        label: binding.row.name.replace('-', " ")
            + if applies(binding) { "" } else { " (not now)" },
        detail: binding.row.description.to_owned(),
        keywords: binding.keywords(),
        value: binding.row.action,
    };
    Menu::new(keymap.bindings().iter().map(item).collect())
}

pub(super) fn choice(&action: &Action) -> Choice {
    Choice::Action(action)
}

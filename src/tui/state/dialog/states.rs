//! The list of a rule's states, for choosing one to draw in.

use super::menu::{Menu, MenuItem};
use super::response::Choice;
use crate::rule::Rule;

pub(super) fn menu(rule: &Rule, current: u8) -> Menu<u8> {
    let item = |state: usize| MenuItem {
        label: rule.state_name(state as u8),
        detail: String::new(),
        keywords: state.to_string(),
        value: state as u8,
    };
    let mut menu = Menu::new((0..rule.states()).map(item).collect());
    menu.select(current.into());
    menu
}

pub(super) fn choice(&state: &u8) -> Choice {
    Choice::State(state)
}

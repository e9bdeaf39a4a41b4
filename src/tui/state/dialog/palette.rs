//! The command palette: what can be done now, with the likeliest first.

use super::menu::{Menu, MenuItem};
use super::response::Choice;
use crate::tui::state::keys::Action::{self, *};
use crate::tui::state::keys::{Binding, Context, Keymap};

/// These come first, after any that are for the selection or the piece in hand.
const LIKELY: [Action; 14] = [
    Patterns, NewSoup, Words, Labels, Export, Save, OpenFile, Rules, Clear, NextTheme, BoardOnly,
    Tour, Puzzles, Help,
];

/// The actions that open the same panel as [`Labels`]. Their names lead to its row.
const SAME_PANEL: [Action; 4] = [Census, GoToObject, Identify, Notes];

/// What decides whether an action can be done now.
pub(crate) struct PaletteSituation {
    pub context: Context,
    pub has_states: bool,
    pub has_other_tabs: bool,
    pub has_tiny_cells: bool,
    pub is_in_exercise: bool,
    pub has_find: bool,
    pub has_bookmarks: bool,
}

impl PaletteSituation {
    fn offers(&self, binding: &Binding) -> bool {
        match binding.row.action {
            Move(_) | Jump(_) | Pan(_) | Palette | Cancel => false,
            action if SAME_PANEL.contains(&action) => false,
            ChooseState | TakeState => self.has_states,
            CloseTab | NextTab | PreviousTab | CompareTabs => self.has_other_tabs,
            Magnifier => self.has_tiny_cells,
            GoOn | Hint => self.is_in_exercise,
            Search => self.context != Context::Placing,
            SearchAgain => self.has_find,
            Bookmarks => self.has_bookmarks,
            _ => {
                binding.group.context == Context::Always
                    || binding.group.context.overlaps(self.context)
            }
        }
    }
}

pub(super) fn menu(keymap: &Keymap, situation: &PaletteSituation) -> Menu<Action> {
    let mut offered = Vec::from_iter(keymap.bindings().iter().filter(|it| situation.offers(it)));
    offered.sort_by_key(|it| {
        let rank = LIKELY.iter().position(|&action| action == it.row.action);
        (
            it.group.context == Context::Always || !it.group.context.overlaps(situation.context),
            rank.unwrap_or(LIKELY.len()),
        )
    });
    let item = |binding: &Binding| {
        let is_merged = |other: &&Binding| {
            binding.row.action == Labels && SAME_PANEL.contains(&other.row.action)
        };
        let all = [binding].into_iter().chain(keymap.bindings().iter().filter(is_merged));
        MenuItem {
            label: binding.row.description.to_owned(),
            detail: keymap.key_for(binding.row.action),
            keywords: Vec::from_iter(all.map(Binding::keywords)).join(","),
            value: binding.row.action,
        }
    };
    Menu::new(offered.into_iter().map(item).collect())
}

pub(super) fn choice(&action: &Action) -> Choice {
    Choice::Action(action)
}

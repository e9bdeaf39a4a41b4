//! The list of puzzles.

use super::menu::{Menu, MenuItem};
use super::response::Choice;
use crate::tui::exercises::{Exercise, Series};
use crate::tui::state::guide::Guide;

/// It opens on the first that has not been solved.
pub(super) fn menu(guide: &Guide) -> Menu<usize> {
    let puzzles = Series::Puzzles.exercises();
    let item = |(index, puzzle): (usize, &Exercise)| MenuItem {
        label: puzzle.title.clone(),
        detail: if guide.has_solved(puzzle) { "solved" } else { "" }.to_owned(),
        keywords: format!("{},{}", index + 1, puzzle.task.to_lowercase()),
        value: index,
    };
    let mut menu = Menu::new(puzzles.iter().enumerate().map(item).collect());
    menu.select_where(|&index| !guide.has_solved(&puzzles[index]));
    menu
}

pub(super) fn choice(&index: &usize) -> Choice {
    Choice::Puzzle(index)
}

//! Searching the selection for a still life, an oscillator or a spaceship.

use super::Tab;
use crate::geometry::Rect;
use crate::search::{Answer, Search};
use crate::tui::jobs::tasks::{self};
use crate::tui::state::dialog::Wanted;
use crate::tui::state::finds::SelectionSearch;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn search_in_selection(&mut self, Wanted { name, period, shift }: Wanted) {
        self.with_selection(|tab, area| {
            tab.ask(tasks::cells(Some(area)), Hold::Keys, move |tab, drawn| {
                let search = Search::ship(&drawn.rule.on_grid(None), period, shift, (1, 1))
                    .within(area)
                    .keeping(&drawn);
                tab.search(SelectionSearch {
                    search,
                    area,
                    name,
                    rule: drawn.rule,
                    has_found: false,
                });
            });
        });
    }

    pub(super) fn search_again(&mut self) {
        match self.finds.last_search.clone().filter(|last| last.rule == self.frame.rule) {
            Some(last) => self.search(last),
            None => self.outbox.tell("Nothing has been found yet in this rule"),
        }
    }

    fn search(&mut self, asked: SelectionSearch) {
        let (version, task) = (self.documents.version(), tasks::search(asked.search.clone()));
        self.work_on(format!("searching: {}", asked.name), task, move |tab, answer| match answer {
            Answer::Found(find) => {
                let (area, search) = (asked.area, asked.search.other_than(&find));
                tab.finds.last_search = Some(SelectionSearch { search, has_found: true, ..asked });
                // What has been drawn meanwhile is not for the find to replace.
                if tab.documents.version() != version {
                    return tab.hold_pattern("the find".to_owned(), find);
                }
                tab.replace(Some(area), find, "the find");
                let [again, undo] = [Action::SearchAgain, Action::Undo].map(|it| tab.way_to(it));
                tab.outbox.tell_until_a_key(format!(
                    "Found one. {again} gives a different one; {undo} takes it back"
                ));
            }
            Answer::None { .. } => {
                let what = if asked.has_found { "no other, but for variants," } else { "none" };
                let Rect { width, height, .. } = asked.area;
                tab.outbox.tell_until_a_key(format!(
                    "There is {what} in {width} × {height}; that is proved"
                ));
            }
            Answer::Unknown => {}
        });
    }
}

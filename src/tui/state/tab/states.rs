//! Rules of many states: choosing the state to draw in, and the envelope.

use super::Tab;
use crate::board::EditKind;
use crate::geometry::Rect;
use crate::rule::Rule;
use crate::tui::jobs::tasks;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    /// Whether `rule` has states to choose among. If not, it says so.
    fn check_for_states(&mut self, rule: &Rule) -> bool {
        if rule.states() == 2 {
            let key = self.way_to(Action::Rules);
            self.outbox
                .tell(format!("Here a cell is only alive or dead; {key} has rules of more states"));
        }
        rule.states() > 2
    }

    pub(super) fn offer_states(&mut self) {
        self.ask(tasks::rule(), Hold::Text, |tab, rule| {
            if tab.check_for_states(&rule) {
                tab.open_dialog(Dialog::states(&rule, rule.state_to_draw(tab.editing.state)));
            }
        });
    }

    pub(super) fn take_state_at_cursor(&mut self) {
        let cursor = self.navigation.cursor();
        self.ask(tasks::cells(Some(Rect::square(cursor, 1))), Hold::Keys, move |tab, cell| {
            if tab.check_for_states(&cell.rule) {
                tab.editing.state = Some(cell.state(cursor));
            }
        });
    }

    pub(super) fn toggle_envelope(&mut self) {
        self.ask(tasks::rule(), Hold::Keys, |tab, rule| {
            let Some(switched) = rule.with_history_switched() else {
                return tab
                    .outbox
                    .tell("Only a two-state rule like Life can mark where cells have lived");
            };
            tab.outbox.tell(match switched.table() {
                None => "Cells now leave a mark wherever they have lived".to_owned(),
                Some(_) => {
                    format!("All the marks are gone; {} brings them back", tab.way_to(Action::Undo))
                }
            });
            tab.edit(EditKind::SetRule(switched));
        });
    }
}

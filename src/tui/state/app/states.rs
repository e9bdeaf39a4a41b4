//! Rules of many states: choosing the state to draw in, and the envelope.

use super::App;
use crate::geometry::Rect;
use crate::rule::Rule;
use crate::tui::jobs::tasks;
use crate::tui::runner::Edit;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl App {
    /// Whether `rule` has states to choose among. If not, it says so.
    fn check_for_states(&mut self, rule: &Rule) -> bool {
        if rule.states() == 2 {
            let key = self.keymap.way_to(Action::Rules);
            self.outbox
                .tell(format!("Here a cell is only alive or dead; {key} has rules of more states"));
        }
        rule.states() > 2
    }

    pub(super) fn offer_states(&mut self) {
        self.ask(tasks::rule(), Hold::Text, |app, rule| {
            if app.check_for_states(&rule) {
                app.dialog = Some(Dialog::states(&rule, rule.state_to_draw(app.editing.state)));
            }
        });
    }

    pub(super) fn take_state_at_cursor(&mut self) {
        let cursor = self.navigation.cursor();
        self.ask(tasks::cells(Some(Rect::square(cursor, 1))), Hold::Keys, move |app, cell| {
            if app.check_for_states(&cell.rule) {
                app.editing.state = Some(cell.state(cursor));
            }
        });
    }

    pub(super) fn toggle_envelope(&mut self) {
        self.ask(tasks::rule(), Hold::Keys, |app, rule| {
            let Some(switched) = rule.with_history_switched() else {
                return app.outbox.tell("Only a two-state rule like Life can keep an envelope");
            };
            app.outbox.tell(match switched.table() {
                None => {
                    "The envelope is on: cells leave a mark wherever they have lived".to_owned()
                }
                Some(_) => format!(
                    "The envelope and all marks are gone; {} brings them back",
                    app.keymap.way_to(Action::Undo)
                ),
            });
            app.edit(Edit::SetRule(switched));
        });
    }
}

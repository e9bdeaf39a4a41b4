//! Sending the cells through a command that the person types.

use super::Tab;
use crate::board::EditKind;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::text::counted;
use crate::tui::jobs::tasks::{self};
use crate::tui::state::dialog::{Dialog, Prompt, Question};
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn ask_for_command(&mut self) {
        self.open_dialog(Dialog::Prompt(Prompt::with_text(
            Question::Command,
            &self.finds.last_command,
        )));
    }

    fn replace_by_output(&mut self, area: Option<Rect>, printed: Pattern) {
        let (count, undo) = (counted(printed.population(), "cell"), self.way_to(Action::Undo));
        self.outbox.tell(format!("It printed {count}; {undo} takes that back"));
        let changes_rule = area.is_none() && printed.rule != self.frame.rule.on_grid(None);
        if changes_rule {
            self.edit(EditKind::SetRule(printed.rule.clone()));
        }
        self.send_edit(
            EditKind::Replace { area, with: Box::new(printed), name: "the command" },
            changes_rule,
        );
    }

    pub(super) fn send_through(&mut self, command: String) {
        let area = self.editing.selection();
        self.finds.last_command.clone_from(&command);
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::cells(area), Hold::Keys, move |tab, cells| {
            let (version, generation) = (tab.documents.version(), cells.generation);
            let cells = if area.is_some() { cells } else { tab.documents.with_notes(cells) };
            tab.work_on(
                "running the command".to_owned(),
                tasks::filtered(cells, command),
                move |tab, output| {
                    if (tab.documents.version(), tab.frame.generation) == (version, generation) {
                        tab.replace_by_output(area, output.pattern);
                    } else {
                        tab.hold_pattern("what it printed".to_owned(), output.pattern);
                    }
                    if let Some(warning) = output.warnings.first() {
                        tab.outbox.complain(format!("In what it printed: {warning}"));
                    }
                },
            );
        });
    }
}

//! Sending the cells through a command that the person types.

use super::Tab;
use crate::board::EditKind;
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
                move |tab, printed| {
                    if (tab.documents.version(), tab.frame.generation) != (version, generation) {
                        return tab.hold_pattern("what it printed".to_owned(), printed);
                    }
                    tab.outbox.tell(format!(
                        "It printed {}; {} takes that back",
                        counted(printed.population(), "cell"),
                        tab.way_to(Action::Undo)
                    ));
                    let rule = Some(printed.rule.clone())
                        .filter(|rule| area.is_none() && *rule != tab.frame.rule.on_grid(None));
                    if let Some(rule) = &rule {
                        tab.edit(EditKind::SetRule(rule.clone()));
                    }
                    tab.send_edit(
                        EditKind::Replace { area, with: Box::new(printed), name: "the command" },
                        rule.is_some(),
                    );
                },
            );
        });
    }
}

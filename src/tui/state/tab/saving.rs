//! Saving the board, and exporting pictures of it.

use super::Tab;
use super::event::TabEvent;
use crate::files::shown_name;
use crate::format::{Loss, obstacle_in_golly};
use crate::render::{Rendered, Renderer};
use crate::rule::Rule;
use crate::text::{brief, listed};
use crate::tui::jobs::tasks;
use crate::tui::state::dialog::{Dialog, Export, SaveDialog, Saving};
use crate::tui::state::documents::SavedFile;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(super) fn ask_where_to_write(&mut self, action: Action) {
        let area = self.editing.selection().filter(|_| action == Action::Export);
        self.ask(tasks::cells(area), Hold::Text, move |tab, board| {
            let (documents, folder) = (&tab.documents, &tab.settings.working_folder);
            let dialog = match action {
                Action::Save => SaveDialog::save(board, documents, folder, &mut tab.outbox),
                Action::SaveAs => SaveDialog::save_as(board, documents, folder),
                _ => SaveDialog::export(
                    board,
                    area.is_some(),
                    tab.navigation.camera().area(),
                    documents,
                    folder,
                ),
            };
            tab.open_dialog(Dialog::Save(Box::new(dialog)));
        });
    }

    pub(in crate::tui::state) fn save(
        &mut self,
        Saving { pattern, version, path, format, losses, rescues }: Saving,
        dialog: Option<Dialog>,
    ) {
        let (generation, obstacle) =
            (pattern.generation, obstacle_in_golly(&pattern, format, &path));
        let rule = if losses.iter().any(|it| matches!(it, Loss::Rule(_))) {
            Rule::life()
        } else {
            pattern.rule.clone()
        };
        let task = tasks::save(pattern, path.clone(), format);
        // The dialog comes back if the write fails, so that another name can be tried.
        self.ask(task, Hold::Keys, move |tab, outcome| match (outcome, dialog) {
            (Err(cause), Some(Dialog::Save(mut dialog))) if version == tab.documents.version() => {
                tab.outbox.complain(cause.clone());
                dialog.fail(cause);
                tab.open_dialog(Dialog::Save(dialog));
            }
            (Err(cause), _) => tab.outbox.complain(cause),
            (Ok(_), _) if let Some(edit) = &rescues => {
                tab.documents.rescued(edit);
                tab.raise(TabEvent::AutosaveFinished);
            }
            (Ok(stamp), _) => {
                tab.remember(&path);
                let name = match generation {
                    0 => shown_name(&path),
                    _ => format!("generation {} in {}", brief(generation), shown_name(&path)),
                };
                let file = SavedFile { path, format, generation, rule, stamp, is_source: false };
                tab.documents.saved(version, file, &losses, &mut tab.outbox);
                let without =
                    (!losses.is_empty()).then(|| format!(", without {}", listed(&losses, "and")));
                match without
                    .into_iter()
                    .chain(obstacle.map(|it| format!(". {it}")))
                    .collect::<String>()
                {
                    caveats if caveats.is_empty() => tab.outbox.tell(format!("Saved {name}")),
                    caveats => tab.outbox.complain(format!("Saved {name}{caveats}")),
                }
            }
        });
    }

    pub(super) fn export(
        &mut self,
        Export { pattern, path, framing, is_reversed }: Export,
        renderer: Renderer,
    ) {
        let (name, renderer) =
            (shown_name(&path), renderer.framing(framing).reverse(is_reversed).linger(true));
        self.outbox.tell(format!("Drawing {name}…"));
        let task = tasks::export(pattern, path, renderer);
        self.ask(task, Hold::Nothing, move |tab, outcome| match outcome {
            Ok(Rendered { warnings, .. }) if !warnings.is_empty() => {
                tab.outbox.complain(format!("Exported {name}, but {}", warnings.join("; ")));
            }
            Ok(_) => tab.outbox.tell(format!("Exported {name}")),
            Err(cause) => tab.outbox.complain(cause),
        });
    }
}

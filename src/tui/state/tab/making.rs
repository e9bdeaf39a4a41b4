//! What is common to work that makes cells beside a live board, such as a search or a command.
//!
//! Its result arrives as one edit, which can be undone.

use super::Tab;
use crate::board::EditKind;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::tui::jobs::Task;
use crate::tui::jobs::tasks::TaskResult;
use crate::tui::state::finds::Work;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

impl Tab {
    /// What is being searched for or waited for, and for how long it has been.
    pub fn work_in_hand(&self) -> Option<String> {
        let Work { doing, began, .. } = self.finds.work.as_ref()?;
        Some(format!(
            "{doing}… {} s; {} stops",
            (self.outbox.now() - *began).as_secs(),
            self.way_to(Action::Cancel)
        ))
    }

    /// Starts `task` in place of any other such work. The board stays live meanwhile.
    pub(super) fn work_on<T: Send + 'static>(
        &mut self,
        doing: String,
        task: Task<TaskResult<T>>,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.finds.stop();
        let began = self.outbox.now();
        let cancel = self.waiting.ask(
            task,
            Hold::Nothing,
            &mut self.outbox,
            move |tab: &mut Self, outcome| {
                tab.finds.work = None;
                match outcome {
                    Ok(value) => then(tab, value),
                    Err(cause) => tab.outbox.complain(format!("Nothing was changed: {cause}")),
                }
            },
        );
        self.finds.work = Some(Work { doing, began, cancel });
    }

    pub(super) fn replace(&mut self, area: Option<Rect>, with: Pattern, name: &'static str) {
        let extent = with.extent();
        self.edit(EditKind::Replace { area, with: Box::new(with), name });
        if let Some(extent) = extent {
            self.navigation.keep_in_view(extent, None, &mut self.outbox);
        }
    }
}

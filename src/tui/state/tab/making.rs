//! Cells that the program makes for the board: an earlier generation, a search's find, or a command's output.
//!
//! Each arrives as one edit, which can be undone.

use super::Tab;
use crate::board::EditKind;
use crate::geometry::Rect;
use crate::pattern::{Pattern, Script};
use crate::search::{Answer, Search};
use crate::text::counted;
use crate::tui::jobs::Task;
use crate::tui::jobs::tasks::{self, TaskResult};
use crate::tui::runner::{Command, Target};
use crate::tui::state::dialog::{Dialog, Prompt, Question, Wanted};
use crate::tui::state::finds::{Past, Work};
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

/// Generations a second at which a past is played, so that the pattern can be seen to gather.
const PAST_RATE: u128 = 2;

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
    fn work_on<T: Send + 'static>(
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

    fn replace(&mut self, area: Option<Rect>, with: Pattern, name: &'static str) {
        let extent = with.extent();
        self.edit(EditKind::Replace { area, with: Box::new(with), name });
        extent
            .into_iter()
            .for_each(|extent| self.navigation.keep_in_view(extent, None, &mut self.outbox));
    }

    /// With something in hand, a jump that counts from here steps that. Otherwise it is the board's.
    pub(super) fn go_to(&mut self, target: Target) {
        let count = |count: u128| count.min(1 << 30) as i32;
        match (target, self.editing.selection()) {
            (Target::Behind(generations), Some(area)) => self.rewind(Some(area), generations),
            (Target::Behind(generations), _) if self.editing.ghost().is_some() => {
                self.shift_phase(-count(generations))
            }
            (Target::Ahead(generations), _) if self.editing.ghost().is_some() => {
                self.shift_phase(count(generations))
            }
            _ => self.playback.go_to(target, &mut self.outbox),
        }
    }

    /// Takes the objects in `area`, or all, back in time.
    pub(super) fn rewind(&mut self, area: Option<Rect>, generations: u128) {
        self.playback.pause(&mut self.outbox);
        self.ask(tasks::cells(area), Hold::Keys, move |tab, cells| {
            tab.ask(tasks::rewound(cells, generations), Hold::Keys, move |tab, outcome| {
                match outcome {
                    Ok(earlier) => {
                        if let Some(extent) = earlier.extent().filter(|_| area.is_some()) {
                            tab.editing.select(extent);
                        }
                        tab.replace(area, earlier, "the rewind");
                        tab.outbox
                            .tell(format!("Taken back {}", counted(generations, "generation")));
                    }
                    Err(cause) if area.is_some() => {
                        tab.outbox.complain(format!("Cannot take that back: {cause}"))
                    }
                    Err(cause) => tab.outbox.tell(format!(
                        "This is the start: {cause}. {} searches for a past",
                        tab.way_to(Action::StepBack)
                    )),
                }
            });
        });
    }

    /// The first step back from the start offers to find a past, and each one after that goes a generation further.
    pub(super) fn step_before_start(&mut self) {
        let is_held = self.finds.is_key_held(self.outbox.now());
        self.ask(tasks::cells(None), Hold::Keys, move |tab, board| {
            let past = tab.finds.past.clone().filter(|past| past.earliest == board);
            if board.cells.is_empty() || board.as_two_states().is_none() || board.rule.grid.is_some() {
                tab.outbox.tell("This is the start");
            } else if is_held || !(tab.finds.has_offered_past || past.is_some()) {
                tab.finds.has_offered_past = true;
                tab.outbox.tell(format!("This is the start. Press {} again to search for a past: cells that become these", tab.way_to(Action::StepBack)));
            } else if tab.finds.work.is_none() {
                tab.find_past(past.unwrap_or(Past { present: board.clone(), earliest: board, depth: 0 }));
            }
        });
    }

    fn find_past(&mut self, Past { present, earliest, depth }: Past) {
        let (depth, version) = (depth + 1, self.documents.version());
        let doing = format!("searching {} back", counted(depth, "generation"));
        self.work_on(doing, tasks::ancestor(present.clone(), earliest, depth), move |tab, answer| match answer {
            _ if tab.documents.version() != version => tab.outbox.tell("The board has changed, so its past is no longer wanted"),
            Answer::Found(earliest) => {
                tab.playback.go_to(Target::Start, &mut tab.outbox);
                tab.replace(None, earliest.clone(), "the past");
                tab.outbox.send(Command::StopAt(present.generation + u128::from(depth)));
                tab.playback.take_pace_of(&Script { rate: Some(PAST_RATE), ..Script::default() }, &mut tab.outbox);
                let [run, back] = [Action::TogglePause, Action::StepBack].map(|it| tab.way_to(it));
                tab.outbox.tell_until_a_key(format!("In {} this becomes what you had. {run} shows it; {back} goes further back", counted(depth, "generation")));
                tab.finds.past = Some(Past { present, earliest, depth });
            }
            Answer::None { is_garden_of_eden: true } => tab.outbox.tell_until_a_key("A Garden of Eden! Nothing of any size becomes this, so it can only be the beginning. Few are known"),
            _ => tab.outbox.tell_until_a_key(format!("It has no past of {} within {} cells of itself; that is proved", counted(depth, "generation"), depth + 2)),
        });
    }

    pub(super) fn search_in_selection(&mut self, Wanted { name, period, shift }: Wanted) {
        self.with_selection(|tab, area| {
            tab.ask(tasks::cells(Some(area)), Hold::Keys, move |tab, drawn| {
                let search = Search::ship(&drawn.rule.on_grid(None), period, shift, (1, 1))
                    .within(area)
                    .keeping(&drawn);
                tab.search(search, area, name);
            });
        });
    }

    pub(super) fn search_again(&mut self) {
        match self.finds.last_search.clone() {
            Some((search, area, name)) => self.search(search, area, name),
            None => self.outbox.tell("Nothing has been found yet"),
        }
    }

    fn search(&mut self, search: Search, area: Rect, name: String) {
        let is_first = self
            .finds
            .last_search
            .as_ref()
            .is_none_or(|(_, last_area, last_name)| (*last_area, last_name) != (area, &name));
        self.work_on(
            format!("searching: {name}"),
            tasks::search(search.clone()),
            move |tab, answer| match answer {
                Answer::Found(find) => {
                    tab.finds.last_search = Some((search.other_than(&find), area, name));
                    tab.replace(Some(area), find, "the find");
                    let [again, undo] =
                        [Action::SearchAgain, Action::Undo].map(|it| tab.way_to(it));
                    tab.outbox.tell_until_a_key(format!(
                        "Found one. {again} gives a different one; {undo} takes it back"
                    ));
                }
                _ => tab.outbox.tell_until_a_key(format!(
                    "There is {} in {} × {}; that is proved",
                    if is_first { "none" } else { "no other" },
                    area.width,
                    area.height
                )),
            },
        );
    }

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

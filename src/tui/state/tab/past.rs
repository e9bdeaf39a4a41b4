//! Going back past the start: exactly, for periodic objects, or else by a search.

use super::Tab;
use crate::geometry::Rect;
use crate::pattern::Script;
use crate::search::Answer;
use crate::text::counted;
use crate::tui::jobs::tasks::{self};
use crate::tui::runner::{Command, Target};
use crate::tui::state::finds::Past;
use crate::tui::state::keys::Action;
use crate::tui::state::waiting::Hold;

/// Generations a second at which a past is played, so that the pattern can be seen to gather.
const PAST_RATE: u128 = 2;

const GARDEN_OF_EDEN: &str = "A Garden of Eden! Nothing of any size becomes this, \
    so it can only be the beginning. Few are known";

impl Tab {
    /// A relative jump rewinds the selection or steps the held piece. Any other moves the board.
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

    /// The first step back from the start offers to find a past, and each one after that goes a
    /// generation further.
    pub(super) fn step_before_start(&mut self) {
        let is_held = self.finds.is_key_held(self.outbox.now());
        self.ask(tasks::cells(None), Hold::Keys, move |tab, board| {
            let past = tab.finds.past.clone().filter(|past| past.earliest == board);
            if board.cells.is_empty()
                || board.as_two_states().is_none()
                || board.rule.grid.is_some()
            {
                tab.outbox.tell("This is the start");
            } else if is_held || !(tab.finds.has_offered_past || past.is_some()) {
                tab.finds.has_offered_past = true;
                let back = tab.way_to(Action::StepBack);
                tab.outbox.tell(format!(
                    "This is the start. Press {back} again to search for a past: \
                     cells that become these"
                ));
            } else if tab.finds.work.is_none() {
                tab.find_past(past.unwrap_or(Past {
                    present: board.clone(),
                    earliest: board,
                    depth: 0,
                }));
            }
        });
    }

    fn find_past(&mut self, Past { present, earliest, depth }: Past) {
        let (depth, version) = (depth + 1, self.documents.version());
        let time = counted(depth, "generation");
        let task = tasks::ancestor(present.clone(), earliest, depth);
        self.work_on(format!("searching {time} back"), task, move |tab, answer| match answer {
            _ if tab.documents.version() != version => {
                tab.outbox.tell("The board has changed, so its past is no longer wanted")
            }
            Answer::Found(earliest) => tab.show_past(Past { present, earliest, depth }),
            Answer::None { is_garden_of_eden: true } => tab.outbox.tell_until_a_key(GARDEN_OF_EDEN),
            Answer::None { .. } => {
                let margin = depth + 2;
                tab.outbox.tell_until_a_key(format!(
                    "It has no past of {time} within {margin} cells of itself; that is proved"
                ));
            }
            Answer::Unknown => {}
        });
    }

    fn show_past(&mut self, past: Past) {
        self.playback.go_to(Target::Start, &mut self.outbox);
        self.replace(None, past.earliest.clone(), "the past");
        self.outbox.send(Command::StopAt(past.present.generation + u128::from(past.depth)));
        self.playback
            .take_pace_of(&Script { rate: Some(PAST_RATE), ..Script::default() }, &mut self.outbox);
        let [run, back] = [Action::TogglePause, Action::StepBack].map(|it| self.way_to(it));
        let time = counted(past.depth, "generation");
        self.outbox.tell_until_a_key(format!(
            "In {time} this becomes what you had. {run} shows it; {back} goes further back"
        ));
        self.finds.past = Some(past);
    }
}

//! How the guide opens a tab for the tour or a puzzle, and goes from one exercise to the next.

use super::guide::{Attempt, Guide, GuideStep, Observation};
use super::keys::Action;
use super::tab::{Role, Tab};
use super::tabs::Tabs;
use crate::pattern::Cells;
use crate::tui::exercises::{Exercise, RequiredAction, Series};
use crate::tui::runner::{Change, Motion, Target};

impl Guide {
    /// The attempt in hand, if its tab is in front.
    pub(super) fn attempt_in_front(&self, tabs: &Tabs) -> Option<&Attempt> {
        self.attempt().filter(|_| tabs.front().role == Role::Exercise)
    }

    pub(super) fn take_step(&mut self, step: GuideStep, tabs: &mut Tabs) -> Option<Action> {
        match step {
            GuideStep::Start(series, index) => self.start(series, index, tabs),
            GuideStep::GoOn => return self.go_on(tabs),
            GuideStep::Hint => self.give_hint(tabs),
        }
        None
    }

    fn start(&mut self, series: Series, index: usize, tabs: &mut Tabs) {
        let is_going_on = self
            .attempt_in_front(tabs)
            .is_some_and(|it| (it.series, it.index + 1) == (series, index));
        self.begin(series, index, &mut tabs.front_mut().outbox);
        let exercise = &series.exercises()[index];
        // A step with no board of its own goes on from what the last such step made.
        let made =
            series.exercises()[..index].iter().rev().find_map(|it| Some((it, it.solved_board()?)));
        if let Some(board) = &exercise.board {
            set_board(exercise, board.clone(), tabs);
            tabs.front_mut().take_piece(exercise);
        } else if let Some((maker, board)) = made.filter(|_| !is_going_on) {
            set_board(maker, board, tabs);
        }
        let tab = tabs.front_mut();
        tab.pauses_for_edits = self.awaits_answer();
        // There is no past to wind back if the steps that ran the board were skipped.
        if let Some(RequiredAction::Rewind(generations)) = exercise.does
            && tab.frame.generation < u128::from(generations)
        {
            tab.playback.go_to(Target::Generation(generations.into()), &mut tab.outbox);
        }
    }

    /// Takes up the offer of the tour, or leaves this exercise for the next, done or not. Returns the
    /// action that is to follow, if any.
    fn go_on(&mut self, tabs: &mut Tabs) -> Option<Action> {
        let Some(attempt) = self.attempt_in_front(tabs) else {
            match (self.take_drawing(), self.offer()) {
                (Some(drawing), _) => tabs.front_mut().resume_drawing(drawing),
                (_, Some(_)) => return Some(Action::Tour),
                _ => tell_way_to("tour", tabs),
            }
            return None;
        };
        let (series, index, exercise) = (attempt.series, attempt.index, attempt.exercise());
        let Some(next) = attempt.next() else {
            if series == Series::Tour {
                self.resume_tour_at(0, &mut tabs.front_mut().outbox);
                self.end_exercises(tabs);
            }
            return Some(Action::Puzzles);
        };
        // The next step may go on from what this one was to make.
        let is_needed = next.board.is_none() && !attempt.is_done();
        if let Some(solved) = exercise.solved_board().filter(|_| is_needed) {
            set_board(exercise, solved, tabs);
        }
        self.start(series, index + 1, tabs);
        None
    }

    /// The first time gives the hint, and the second the solution.
    fn give_hint(&mut self, tabs: &mut Tabs) {
        let attempt = self.attempt_in_front(tabs).filter(|it| it.exercise().hint.is_some());
        let Some(attempt) = attempt else { return tabs.tell("Hints are for puzzles") };
        let exercise = attempt.exercise();
        if attempt.is_done() {
            return tabs.tell("You have solved this one");
        }
        match exercise.solved_board().filter(|_| attempt.shows_hint) {
            Some(solved) => {
                set_board(exercise, solved, tabs);
                self.solution_shown();
            }
            None => self.show_hint(),
        }
    }

    /// What Esc does when nothing else is open.
    pub(super) fn dismiss(&mut self, tabs: &mut Tabs) {
        let name = match self.attempt_in_front(tabs).map(|attempt| attempt.series) {
            Some(Series::Puzzles) => "puzzles",
            Some(Series::Tour) => "tour",
            None if self.take_drawing().is_some() => {
                return tabs.tell(format!(
                    "It stays under 'yours', which {} opens",
                    tabs.keymap().way_to(Action::OpenFile)
                ));
            }
            None if self.offer().is_some() => "tour",
            None => return,
        };
        self.withdraw_offer(&mut tabs.front_mut().outbox);
        let has_drawing =
            tabs.front().role == Role::Exercise && tabs.front().documents.has_unsaved_changes();
        self.end_exercises(tabs);
        if !has_drawing {
            tell_way_to(name, tabs);
        }
    }

    pub(super) fn end_exercises(&mut self, tabs: &mut Tabs) {
        self.leave();
        if let Some(id) = tabs.with_role(Role::Exercise) {
            tabs.close(id);
        }
    }

    /// A pattern is about to be opened in the tab in front. Unless the exercise asks for that, it ends,
    /// and the pattern goes in the person's own tab.
    pub(super) fn make_way_for_pattern(&mut self, tabs: &mut Tabs) {
        self.take_drawing();
        if self.attempt_in_front(tabs).is_some() {
            self.pattern_opened(&mut tabs.front_mut().outbox);
            if self.attempt().is_none() {
                self.end_exercises(tabs);
            }
        }
    }

    /// Hears that the cells of `tab` have changed other than by stepping.
    pub(super) fn hear(&mut self, change: Change, tab: &mut Tab) {
        if tab.role != Role::Exercise || change == Change::Opened {
            return;
        }
        let is_drawn = matches!(change, Change::Edited | Change::Restored { drawn: true });
        self.board_edited(is_drawn.then(|| tab.documents.last_edit()), &mut tab.outbox);
        if let Some(attempt) = self.attempt().filter(|_| !is_drawn && self.awaits_answer()) {
            tab.try_piece_again(attempt.exercise());
        }
    }

    /// Notices what has been done. A step that needs no new board follows without a key.
    pub(super) fn watch(&mut self, tabs: &mut Tabs) {
        let tab = tabs.front_mut();
        tab.pauses_for_edits = tab.role == Role::Exercise && self.awaits_answer();
        if tab.role != Role::Exercise || !tab.is_frame_current() {
            return;
        }
        if self.take_win() {
            tab.playback.set_motion(Motion::Forward, &mut tab.outbox);
        }
        let now = Observation {
            generation: tab.frame.generation,
            speed: tab.playback.speed(),
            cursor: tab.navigation.cursor(),
            explains: tab.panels.explain,
        };
        self.observe(now, &mut tab.outbox);
        let flows_on =
            |it: &&Attempt| it.is_done() && it.next().is_some_and(|it| it.board.is_none());
        if let Some(&Attempt { series, index, .. }) = self.attempt().filter(flows_on) {
            self.start(series, index + 1, tabs);
            self.observe(now, &mut tabs.front_mut().outbox);
        }
    }
}

/// Opens a tab with these cells, in place of the last exercise's.
fn set_board(exercise: &'static Exercise, cells: Cells, tabs: &mut Tabs) {
    let last = tabs.with_role(Role::Exercise);
    tabs.add(Role::Exercise).open_exercise(exercise, cells);
    if let Some(id) = last {
        tabs.close(id);
    }
}

fn tell_way_to(name: &str, tabs: &mut Tabs) {
    let palette = tabs.keymap().way_to(Action::Palette);
    tabs.tell(format!("For the {name}, at any time, type {palette} and then '{name}'"));
}

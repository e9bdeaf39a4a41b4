//! Starting the tour or a puzzle, setting its board, and going on to the next.

use super::App;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::pattern::Pattern;
use crate::picture::Zoom;
use crate::tui::exercises::{Exercise, Series};
use crate::tui::jobs::tasks;
use crate::tui::runner::{Change, Command, Motion, Speed};
use crate::tui::state::ghost::Ghost;
use crate::tui::state::guide::{Attempt, Observation};
use crate::tui::state::keys::Action;
use crate::tui::state::layout::Panels;
use crate::tui::state::waiting::Hold;

impl App {
    pub(super) fn start_exercise(&mut self, series: Series, index: usize) {
        self.ask(tasks::caught_up(), Hold::Keys, move |app, ()| app.begin(series, index));
    }

    fn begin(&mut self, series: Series, index: usize) {
        if self.before_exercises.is_none() {
            self.before_exercises = Some(self.remember_view());
            self.outbox.send(Command::SetAside);
        }
        self.guide.begin(series, index, &mut self.outbox);
        let exercise = &series.exercises()[index];
        if let Some(board) = &exercise.board {
            let speed = exercise.speed.map_or(Speed::default(), |rate| Speed::Rate(rate.into()));
            self.playback.set_speed(speed, &mut self.outbox);
            self.playback.set_step(1, &mut self.outbox);
            self.set_board(exercise, board.clone());
            self.take_piece();
        }
    }

    fn set_board(&mut self, exercise: &'static Exercise, cells: Cells) {
        let (given, kept) = (cells.bounds(), self.words_on_what_is_kept());
        self.playback.set_motion(Motion::Paused, &mut self.outbox);
        self.editing.start_afresh();
        self.documents.open_exercise(exercise, cells, &mut self.outbox);
        self.outbox.take_notice();
        kept.into_iter().for_each(|words| self.outbox.tell(words));
        self.panels = Panels::default();
        self.relayout();

        self.frame_exercise(exercise);
        self.navigation.record_drawing(0, given);
    }

    fn frame_exercise(&mut self, exercise: &Exercise) {
        let cursor =
            exercise.cursor.map_or(Point::default(), |(x, y)| Point::new(x.into(), y.into()));
        let in_hand = Rect::square(cursor, 1).grown(if exercise.piece.is_some() { 2 } else { 0 });
        let cells = exercise.board.iter().chain(&exercise.solution);
        let all = cells.filter_map(Cells::bounds).fold(in_hand, Rect::union);
        // Placing a piece takes more room than drawing does.
        let closest = if exercise.piece.is_some() { Zoom::EXACT } else { Zoom::LARGE };
        self.navigation.frame_area(all.grown(1), closest, cursor, &mut self.outbox);
    }

    /// Puts the exercise's piece in hand, and returns whether it has one.
    pub(super) fn take_piece(&mut self) -> bool {
        let piece = self.guide.attempt().and_then(|attempt| attempt.exercise().piece.clone());
        let piece = piece.map(|cells| Pattern { cells: cells.into(), ..Pattern::default() });
        piece.map(|it| self.take_ghost(Ghost::centred("the piece".to_owned(), it))).is_some()
    }

    /// Takes up the offer of the tour, or leaves this exercise for the next, done or not.
    pub(super) fn go_on(&mut self) {
        let Some(attempt) = self.guide.attempt() else {
            if self.guide.offers_tour() {
                self.perform(Action::Tour);
            } else {
                self.tell_way_to("tour");
            }
            return;
        };
        let (series, index, exercise) = (attempt.series, attempt.index, attempt.exercise());
        match attempt.next() {
            None => {
                if series == Series::Tour {
                    self.end_exercises();
                }
                self.perform(Action::Puzzles);
            }
            Some(next) => {
                // The next step may go on from what this one was to make.
                let is_needed = next.board.is_none() && !attempt.is_done();
                if let Some(solved) = exercise.solved_board().filter(|_| is_needed) {
                    self.set_board(exercise, solved);
                }
                self.begin(series, index + 1);
            }
        }
    }

    /// The first time gives the hint, and the second the solution.
    pub(super) fn give_hint(&mut self) {
        let Some(attempt) = self.guide.attempt().filter(|it| it.exercise().hint.is_some()) else {
            return self.outbox.tell("Hints are for puzzles");
        };
        let exercise = attempt.exercise();
        if attempt.is_done() {
            return self.outbox.tell("You have solved this one");
        }
        match exercise.solved_board().filter(|_| attempt.shows_hint) {
            Some(solved) => {
                self.set_board(exercise, solved);
                self.guide.solution_shown();
            }
            None => self.guide.show_hint(),
        }
    }

    /// What Esc does when nothing else is open.
    pub(super) fn leave_guide(&mut self) {
        let name = match self.guide.attempt().map(|attempt| attempt.series) {
            Some(Series::Puzzles) => "puzzles",
            Some(Series::Tour) => "tour",
            None if self.guide.offers_tour() => "tour",
            None => return,
        };
        self.guide.withdraw_offer(&mut self.outbox);
        self.tell_way_to(name);
        self.end_exercises();
    }

    /// What to say on leaving an exercise's board on which the person has drawn something of their own.
    fn words_on_what_is_kept(&self) -> Option<String> {
        let is_set_aside =
            self.before_exercises.as_ref().is_some_and(|it| it.version != self.documents.version());
        let way = self.keymap.way_to(Action::OpenKept);
        (is_set_aside && self.documents.has_unsaved_changes())
            .then(|| format!("What you drew is kept; {way} opens it"))
    }

    fn tell_way_to(&mut self, name: &str) {
        let palette = self.keymap.way_to(Action::Palette);
        self.outbox.tell(format!("For the {name}, at any time, type {palette} and then '{name}'"));
    }

    /// Closes the card, and brings back the person's own board.
    pub(super) fn end_exercises(&mut self) {
        self.guide.leave();
        self.take_own_board();
    }

    fn take_own_board(&mut self) {
        if let Some(words) = self.words_on_what_is_kept() {
            self.outbox.tell(words);
        }
        if let Some(aside) = self.before_exercises.take() {
            self.editing.start_afresh();
            self.bring_back(aside);
        }
    }

    /// A pattern is about to be opened. It goes on the person's own board, where undo can reach what
    /// was there, and that ends the exercise. The one that asks for a pattern gets it on its own board.
    pub(super) fn make_way_for_pattern(&mut self) {
        self.guide.pattern_opened(&mut self.outbox);
        if self.guide.attempt().is_none() {
            self.take_own_board();
        }
    }

    pub(super) fn guide_hears(&mut self, change: Change) {
        let is_drawn = matches!(change, Change::Edited | Change::Restored { drawn: true });
        if change != Change::Opened {
            let drawn = is_drawn.then(|| self.documents.last_edit());
            self.guide.board_edited(drawn, &mut self.outbox);
        }
        // Taking back a wrong placement sets all up for another try, wherever the view has gone.
        let is_undone = change == (Change::Restored { drawn: false }) && self.guide.awaits_answer();
        if is_undone
            && self.editing.ghost().is_none()
            && self.take_piece()
            && let Some(exercise) = self.guide.attempt().map(Attempt::exercise)
        {
            // The cursor stays, since the right place is often a step from the last.
            let cursor = self.navigation.cursor();
            self.frame_exercise(exercise);
            if self.navigation.camera().shows(cursor) {
                self.navigation.point_at(cursor);
            }
        }
    }

    /// Notices what has been done. A step that needs no new board follows without a key.
    pub(super) fn tend_guide(&mut self) {
        let now = Observation {
            generation: self.frame.generation,
            speed: self.playback.speed(),
            cursor: self.navigation.cursor(),
            explains: self.panels.explain,
        };
        self.guide.observe(now, &mut self.outbox);
        let flows_on =
            |it: &&Attempt| it.is_done() && it.next().is_some_and(|it| it.board.is_none());
        if let Some(&Attempt { series, index, .. }) = self.guide.attempt().filter(flows_on) {
            self.begin(series, index + 1);
            self.guide.observe(now, &mut self.outbox);
        }
    }
}

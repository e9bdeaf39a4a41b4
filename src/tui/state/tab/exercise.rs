//! Setting up a tab for a step of the tour or a puzzle.

use super::Tab;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::render::Zoom;
use crate::tui::exercises::Exercise;
use crate::tui::runner::Speed;
use crate::tui::state::ghost::Ghost;

impl Tab {
    pub(in crate::tui::state) fn open_exercise(
        &mut self,
        exercise: &'static Exercise,
        cells: Cells,
    ) {
        let speed = exercise.speed.map_or(Speed::default(), |rate| Speed::Rate(rate.into()));
        self.playback.set_speed(speed, &mut self.outbox);
        let given = cells.bounds();
        self.documents.open_exercise(exercise, cells, &mut self.outbox);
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
    pub(in crate::tui::state) fn take_piece(&mut self, exercise: &Exercise) -> bool {
        let piece = exercise.piece.clone().map(|cells| Pattern::default().with_cells(cells.into()));
        piece.map(|it| self.take_ghost(Ghost::centred("the piece".to_owned(), it))).is_some()
    }

    /// Sets all up for another try at placing the piece, wherever the view has gone.
    pub(in crate::tui::state) fn try_piece_again(&mut self, exercise: &Exercise) {
        if self.editing.ghost().is_none() && self.take_piece(exercise) {
            // The cursor stays, since the right place is often a step from the last.
            let cursor = self.navigation.cursor();
            self.frame_exercise(exercise);
            if self.navigation.camera().shows(cursor) {
                self.navigation.point_at(cursor);
            }
        }
    }
}

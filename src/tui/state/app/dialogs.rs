//! Obeying the open dialog.

use super::App;
use crate::tui::exercises::Series;
use crate::tui::state::dialog::{Choice, Dialog, Response};

impl App {
    pub(super) fn escape_dialog(&mut self) {
        self.obey_dialog(self.dialog.as_ref().map_or(Response::Stay, Dialog::escape));
    }

    pub(super) fn close_dialog(&mut self) {
        self.is_asked_to_quit = false;
        match self.dialog.take() {
            Some(Dialog::Picker(picker)) => self.folders.browsed = picker.folder().to_owned(),
            Some(Dialog::Hunt(hunt)) => self.last_hunt.insert(hunt).stop(),
            _ => {}
        }
        self.end_trials();
    }

    pub(super) fn obey_dialog(&mut self, response: Response) {
        match response {
            Response::Stay => {}
            Response::Close | Response::PassOn => self.close_dialog(),
            Response::TryRule(rule) => self.try_rule(rule),
            Response::Save(saving) => self.save(*saving),
            Response::Choose(choice) => {
                self.close_dialog();
                self.obey_choice(choice);
            }
        }
    }

    fn obey_choice(&mut self, choice: Choice) {
        match choice {
            Choice::Action(action) => self.perform(action),
            Choice::Puzzle(index) => self.start_exercise(Series::Puzzles, index),
            Choice::Open(origin) => self.load_and_open(origin),
            Choice::Place(origin) => self.load_and_hold(origin),
            Choice::State(state) => self.editing.state = Some(state),
            Choice::Placing(placing) => self.play_placing(*placing),
            Choice::Find { recipe, apgcode } => self.open_find(recipe, apgcode),
            Choice::Object(apgcode) => self.fly_to_object(&apgcode),
            Choice::Edit(edit) => self.edit(edit),
            Choice::Generation(target) => self.playback.go_to(target, &mut self.outbox),
            Choice::Cell(cell) => {
                self.editing.move_head(|_| cell);
                self.navigation.go_to_cell(cell, &mut self.outbox);
            }
            Choice::ForecastDistance(generations) => self.open_forecast(generations),
            Choice::StepSize(step) => self.playback.set_step(step, &mut self.outbox),
            Choice::Notes(notes) => self.documents.set_notes(notes, &mut self.outbox),
            Choice::Export(pattern, path) => self.export(*pattern, path),
        }
    }
}

//! What each action, and each choice made in a dialog, does to a tab.

use super::Tab;
use super::event::TabEvent;
use crate::board::{EditKind, Mirror, Shape};
use crate::geometry::Orientation;
use crate::tui::jobs::tasks;
use crate::tui::runner::{Command, Motion, Speed, Target};
use crate::tui::state::appearance::Appearance;
use crate::tui::state::dialog::{
    Choice, Dialog, List, NotesEditor, Pick, Prompt, Question, WordsField,
};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::{Action, Direction};
use crate::tui::state::layout::Topic;
use crate::tui::state::waiting::Hold;

impl Tab {
    pub(in crate::tui::state) fn perform(&mut self, action: Action) {
        let Self { playback, navigation, editing, outbox, .. } = self;
        let cursor = navigation.cursor();
        match action {
            Action::TogglePause => playback.toggle(&self.frame, outbox),
            Action::PlayBackwards => playback.toggle_backwards(outbox),
            Action::Step => playback.pause_and(Command::StepForward, outbox),
            Action::StepBack => {
                if self.frame.generation > self.frame.span().0 {
                    self.finds.stepped_back_at = Some(outbox.now());
                }
                playback.pause_and(Command::StepBack, outbox);
            }
            Action::Rewind => self.prompt(Question::Rewind),
            Action::StartHere => {
                playback.pause_and(Command::StartHere, outbox);
                self.outbox.tell(format!(
                    "This is now the start; {} comes back to it",
                    self.way_to(Action::Reset)
                ));
            }
            Action::AddLabel => self.prompt(Question::Label),
            Action::AddBookmark => self.prompt(Question::Bookmark),
            Action::Bookmarks => self.offer_bookmarks(),
            Action::SelectObject => self.select_object(),
            Action::Search => {
                self.with_selection(|tab, _| tab.open_dialog(Dialog::List(List::of_searches())))
            }
            Action::SearchAgain => self.search_again(),
            Action::SendThrough => self.ask_for_command(),
            Action::Faster => playback.change_speed(Speed::faster, outbox),
            Action::Slower => playback.change_speed(Speed::slower, outbox),
            Action::FlatOut => playback.change_speed(Speed::flat_out_or_normal, outbox),
            Action::Reset => {
                playback.pause_and(Command::Reset, outbox);
                if navigation.was_told_to_follow() {
                    navigation.fit(true, outbox);
                }
            }
            Action::GoToGeneration => self.prompt(Question::Generation),
            Action::StepSize => self.prompt(Question::StepSize),
            Action::Timeline => self.change_panels(|panels| panels.timeline ^= true),
            Action::ScrubBack => self.scrub(Target::PreviousNotch),
            Action::ScrubForward => self.scrub(Target::NextNotch),
            Action::ToStart => playback.go_to(Target::Start, outbox),
            Action::ToLatest => playback.go_to(Target::Latest, outbox),

            Action::Move(direction) => self.move_cursor(direction, 1),
            Action::Jump(direction) => self.move_cursor(direction, 8),
            Action::Pan(direction) => navigation.pan(direction, outbox),
            Action::ZoomIn => self.zoom_in(),
            Action::ZoomOut => navigation.zoom(navigation.next_zoom(false), cursor, outbox),
            Action::Fit => navigation.fit(false, outbox),
            Action::Follow => navigation.toggle_following(outbox),
            Action::FollowShip => self.follow_ship(),
            Action::FindActivity => self.find_activity(),
            Action::Minimap => self.toggle_minimap(),
            Action::GoToCell => self.prompt(Question::Cell),
            Action::Envelope => self.toggle_envelope(),

            Action::Toggle => {
                // A cell that is too small to see is shown large.
                if navigation.camera().has_tiny_cells() && matches!(editing.tool(), Tool::Cursor) {
                    self.change_panels(|panels| panels.magnifier = true);
                }
                self.use_tool(|editing| editing.press(cursor));
            }
            Action::Flood => self.edit(EditKind::Flood(cursor, self.editing.state)),
            Action::ChooseState => self.offer_states(),
            Action::TakeState => self.take_state_at_cursor(),
            Action::Magnifier if !navigation.camera().has_tiny_cells() => {
                outbox.tell("The magnifier is for drawing when zoomed far out");
            }
            Action::Magnifier => {
                navigation.stop_following(outbox);
                self.change_panels(|panels| panels.magnifier ^= true);
            }
            Action::Pen => self.use_tool(|editing| editing.toggle_pen(false, cursor)),
            Action::Eraser => self.use_tool(|editing| editing.toggle_pen(true, cursor)),
            Action::Line => self.use_tool(|editing| editing.toggle_shape(Shape::Line, cursor)),
            Action::Rectangle => {
                self.use_tool(|editing| editing.toggle_shape(Shape::Rectangle, cursor));
            }
            Action::Mirror => editing.set_mirror(Mirror::next(editing.mirror(), cursor)),
            Action::MirrorAxis => editing.toggle_mirror_axis(cursor),
            Action::Select => {
                navigation.stop_following(outbox);
                editing.toggle_selection(cursor);
            }
            Action::Reselect => {
                let area = editing.last_selection();
                self.select(area, "Nothing has been selected or put down yet");
            }
            Action::SelectAll => self.ask(tasks::summary(), Hold::Keys, |tab, board| {
                tab.select(board.bounds, "The board is empty");
            }),
            Action::Copy => self.copy(),

            Action::Undo => playback.pause_and(Command::Undo, outbox),
            Action::Redo => playback.pause_and(Command::Redo, outbox),
            Action::Clear => self.clear(),
            Action::NewSoup => self.new_soup(),

            Action::Lift => self.with_selection(Self::lift),
            Action::Cut => self.with_selection(|tab, area| {
                tab.copy();
                tab.finish_selection(EditKind::Erase(area));
            }),
            Action::Delete => {
                self.with_selection(|tab, area| tab.finish_selection(EditKind::Erase(area)));
            }
            Action::Crop => {
                self.with_selection(|tab, area| tab.finish_selection(EditKind::Crop(area)))
            }
            Action::Scatter => self.with_selection(|tab, area| {
                let seed = tab.random.word();
                tab.edit(EditKind::Scatter { area, seed });
            }),
            Action::RotateRight => self.turn(Orientation::new(true, true, false)),
            Action::RotateLeft => self.turn(Orientation::new(true, false, true)),
            Action::FlipX => self.turn(Orientation::new(false, true, false)),
            Action::FlipY => self.turn(Orientation::new(false, false, true)),

            Action::Stamp
            | Action::PhaseOn
            | Action::PhaseBack
            | Action::Forecast
            | Action::ForecastDistance
            | Action::PasteMode
            | Action::FindPlacement
                if editing.ghost().is_none() =>
            {
                outbox.tell("Nothing is being placed");
            }
            Action::Stamp => self.use_tool(|editing| editing.stamp(cursor)),
            Action::PasteMode => self.open_dialog(Dialog::List(List::of_paste_modes())),
            Action::PhaseOn => self.shift_phase(1),
            Action::PhaseBack => self.shift_phase(-1),
            Action::Forecast if self.insight.forecast.is_on() => self.insight.forecast.close(),
            Action::Forecast => self.open_forecast(self.insight.forecast.distance()),
            Action::ForecastDistance => self.prompt(Question::ForecastDistance),

            Action::FindPlacement => self.search_placements(),

            Action::Edges => self.ask(tasks::summary(), Hold::Keys, Self::next_edges),
            Action::Rules => self.hand_over_board(Hold::Text, TabEvent::BoardForTrials),
            Action::Save | Action::SaveAs | Action::Export => self.ask_where_to_write(action),

            Action::Words => self.open_dialog(Dialog::Words(WordsField::default())),
            Action::Notes if self.panels.about == Some(Topic::Notes) => {
                self.open_dialog(Dialog::Notes { scroll: 0 })
            }
            Action::Notes => {
                self.change_panels(|panels| panels.about = Some(Topic::Notes));
                if self.layout().about.is_empty() {
                    self.change_panels(|panels| panels.about = None);
                    self.open_dialog(Dialog::Notes { scroll: 0 });
                }
            }
            Action::EditNotes => self.ask(tasks::caught_up(), Hold::Text, |tab, ()| {
                tab.open_dialog(Dialog::NotesEditor(NotesEditor::new(tab.documents.notes())));
            }),
            Action::Identify => {
                self.insight.forget_identity();
                self.change_panels(|panels| panels.about = Some(Topic::Identity));
            }
            Action::Census => self.change_panels(|panels| panels.about = Some(Topic::Objects)),
            Action::Labels => {
                self.change_panels(|panels| panels.about = panels.about.xor(Some(Topic::Objects)));
            }
            Action::GoToObject => {
                self.change_panels(|panels| panels.about = Some(Topic::Objects));
                self.offer_objects();
            }
            Action::Hunt => self.hunt(),
            Action::Explain => self.toggle_explaining(),

            // These concern more than one tab, and never get past the app.
            Action::NextTheme
            | Action::BoardOnly
            | Action::Trails
            | Action::Glide
            | Action::NextGraphics
            | Action::Paste
            | Action::NewTab
            | Action::CloseTab
            | Action::NextTab
            | Action::PreviousTab
            | Action::DuplicateTab
            | Action::CompareTabs
            | Action::Patterns
            | Action::OpenKept
            | Action::OpenFile
            | Action::Tour
            | Action::Puzzles
            | Action::GoOn
            | Action::Hint
            | Action::Palette
            | Action::Help
            | Action::Cancel
            | Action::Suspend
            | Action::Quit => {}
        }
    }

    pub(in crate::tui::state) fn obey(&mut self, choice: Choice, appearance: &Appearance) {
        match choice {
            Choice::Open(origin) => self.load(origin, None, false, None),
            Choice::OpenInNewTab(origin) => self.load(origin, None, true, None),
            Choice::Place(origin) => self.load_and_hold(origin),
            Choice::State(state) => self.editing.state = Some(state),
            Choice::Candidate(candidate) => self.play_candidate(*candidate),
            Choice::Find { soup, rule, apgcode } => self.open_find(soup, rule, apgcode),
            Choice::Object(apgcode) => self.fly_to_object(&apgcode),
            Choice::Edit(edit) => self.edit(edit),
            Choice::Generation(target) => self.go_to(target),
            Choice::Pick(Pick::Search(wanted)) => self.search_in_selection(wanted),
            Choice::Pick(Pick::PasteMode(mode)) => {
                self.editing.change_ghost(|ghost| ghost.mode = mode)
            }
            Choice::Pick(Pick::Bookmark(bookmark)) => self.go_to_bookmark(&bookmark),
            Choice::Label(text) => self.add_label(&text),
            Choice::Bookmark(name) => self.add_bookmark(&name),
            Choice::Command(command) => self.send_through(command),
            Choice::Cell(cell) => {
                self.editing.move_head(|_| cell);
                self.navigation.go_to_cell(cell, &mut self.outbox);
            }
            Choice::ForecastDistance(generations) => self.open_forecast(generations),
            Choice::StepSize(step) => self.playback.set_step(step, &mut self.outbox),
            Choice::Notes(notes) => self.documents.set_notes(notes, &mut self.outbox),
            Choice::Export(export) => self.export(*export, appearance.renderer()),
            Choice::Words(words) => self.hold_words(words.map(|it| *it)),
            Choice::Action(_) | Choice::Puzzle(_) => {}
        }
    }

    fn prompt(&mut self, question: Question) {
        self.open_dialog(Dialog::Prompt(Prompt::new(question)));
    }

    fn scrub(&mut self, target: Target) {
        if !self.panels.timeline {
            self.change_panels(|panels| panels.timeline = true);
        }
        self.playback.go_to(target, &mut self.outbox);
    }

    fn move_cursor(&mut self, direction: Direction, steps: i128) {
        let (from, stride) = (self.navigation.cursor(), self.navigation.stride(direction, steps));
        // After "select all" the cursor is not at the corner, which must not jump to it.
        self.editing.move_head(|head| head + stride);
        let carried = self.editing.ghost().and_then(|ghost| ghost.bounds(Default::default()));
        self.navigation.put_cursor(from + stride, carried, &mut self.outbox);
        if let Some(edit) = self.editing.pen_stroke(from, self.navigation.cursor()) {
            self.send_edit(edit, true);
        }
    }

    pub(super) fn edit(&mut self, edit: EditKind) {
        self.send_edit(edit, false);
    }

    /// An edit that `continues` the last one is undone together with it.
    pub(super) fn send_edit(&mut self, edit: EditKind, continues: bool) {
        self.navigation.stop_following(&mut self.outbox);
        if self.playback.motion() == Motion::Backward || self.pauses_for_edits {
            self.playback.pause(&mut self.outbox);
        }
        self.outbox.send(Command::Edit { edit, continues });
    }
}

//! What each action does.

use super::App;
use crate::geometry::Orientation;
use crate::picture::Zoom;
use crate::tui::exercises::Series;
use crate::tui::jobs::tasks;
use crate::tui::runner::{Command, Edit, Mirror, Motion, Shape, Speed, Target};
use crate::tui::state::dialog::{
    Dialog, HelpDialog, NotesEditor, Prompt, Question, RuleChooser, Tab,
};
use crate::tui::state::editing::Tool;
use crate::tui::state::keys::{Action, Direction};
use crate::tui::state::layout::Panels;
use crate::tui::state::outbox::TerminalEffect;
use crate::tui::state::waiting::Hold;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        let Self { playback, navigation, editing, outbox, .. } = self;
        let (cursor, zoom) = (navigation.cursor(), navigation.camera().zoom);
        match action {
            Action::TogglePause => playback.toggle(&self.frame, outbox),
            Action::PlayBackwards => playback.toggle_backwards(outbox),
            Action::Step => playback.pause_and(Command::StepForward, outbox),
            Action::StepBack => playback.pause_and(Command::StepBack, outbox),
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
            Action::NextTheme => outbox.tell(self.appearance.next_theme()),
            Action::Trails => outbox.tell(self.appearance.toggle_trails()),
            Action::Envelope => self.toggle_envelope(),
            Action::Glide => {
                outbox.tell(self.appearance.toggle_gliding());
                self.relayout();
            }
            Action::NextGraphics => {
                outbox.tell(self.appearance.next_graphics());
                self.relayout();
            }

            Action::Toggle => {
                // A cell that is too small to see is shown large.
                if navigation.camera().has_tiny_cells() && matches!(editing.tool(), Tool::Cursor) {
                    self.change_panels(|panels| panels.magnifier = true);
                }
                self.use_tool(|editing| editing.press(cursor));
            }
            Action::Flood => self.edit(Edit::Flood(cursor, self.editing.state)),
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
            Action::SelectAll => self.ask(tasks::summary(), Hold::Keys, |app, board| {
                app.select(board.bounds, "The board is empty");
            }),
            Action::Copy => self.copy(),
            Action::Paste => self.paste(),
            Action::Undo => playback.pause_and(Command::Undo, outbox),
            Action::Redo => playback.pause_and(Command::Redo, outbox),
            Action::Clear => self.clear(),
            Action::NewSoup => self.new_soup(),

            Action::Lift => self.with_selection(Self::lift),
            Action::Cut => self.with_selection(|app, area| {
                app.copy();
                app.finish_selection(Edit::Erase(area));
            }),
            Action::Delete => {
                self.with_selection(|app, area| app.finish_selection(Edit::Erase(area)));
            }
            Action::Crop => self.with_selection(|app, area| app.finish_selection(Edit::Crop(area))),
            Action::Scatter => self.with_selection(|app, area| {
                let seed = app.random.word();
                app.edit(Edit::Scatter { area, seed });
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
            | Action::FindPlacement
                if editing.ghost().is_none() =>
            {
                outbox.tell("Nothing is being placed");
            }
            Action::Stamp => self.use_tool(|editing| editing.stamp(cursor)),
            Action::PhaseOn => self.shift_phase(1),
            Action::PhaseBack => self.shift_phase(-1),
            Action::Forecast if self.insight.forecast.is_on() => self.insight.forecast.close(),
            Action::Forecast => self.open_forecast(self.insight.forecast.distance()),
            Action::ForecastDistance => self.prompt(Question::ForecastDistance),

            Action::FindPlacement => self.search_placements(),

            Action::Patterns => self.open_picker(Tab::Start),
            Action::OpenKept => self.open_picker(Tab::Kept),
            Action::OpenFile => self.open_picker(Tab::Files),
            Action::Edges => self.ask(tasks::summary(), Hold::Keys, Self::next_edges),
            Action::Rules => self.ask(tasks::rule(), Hold::Text, |app, rule| {
                app.before_rule_dialog = Some(app.remember_view());
                let file = app.documents.file().map(|file| file.path.clone());
                app.dialog = Some(Dialog::Rules(Box::new(RuleChooser::new(&rule, file))));
            }),
            Action::Save | Action::SaveAs | Action::Export => self.ask_where_to_write(action),

            Action::Notes => self.dialog = Some(Dialog::Notes { scroll: 0 }),
            Action::EditNotes => self.ask(tasks::caught_up(), Hold::Text, |app, ()| {
                app.dialog = Some(Dialog::NotesEditor(NotesEditor::new(app.documents.notes())));
            }),
            Action::Identify => self.insight.identify(editing.selection(), outbox),
            Action::Labels => {
                self.panels.labels ^= true;
                if self.panels.labels && !self.frame.rule.family.is_like_life() {
                    outbox.tell(tasks::NO_OBJECTS);
                }
            }
            Action::Census => self.change_panels(|panels| panels.census ^= true),
            Action::GoToObject => self.offer_objects(),
            Action::Hunt => self.hunt(),
            Action::Explain => {
                self.change_panels(|panels| panels.explain ^= true);
                if self.panels.explain {
                    self.playback.pause(&mut self.outbox);
                    let large = Zoom::LARGE.crisp(self.appearance.surface());
                    self.navigation.zoom(
                        if zoom < large { zoom } else { large },
                        cursor,
                        &mut self.outbox,
                    );
                }
            }

            Action::Tour => self.start_exercise(Series::Tour, self.guide.tour_resumes_at()),
            Action::Puzzles => self.dialog = Some(Dialog::puzzles(&self.guide)),
            Action::GoOn => self.ask(tasks::caught_up(), Hold::Keys, |app, ()| app.go_on()),
            Action::Hint => self.ask(tasks::caught_up(), Hold::Keys, |app, ()| app.give_hint()),

            Action::Palette => self.dialog = Some(Dialog::palette(&self.keymap, editing.context())),
            Action::Help => self.dialog = Some(Dialog::Help(HelpDialog::default())),
            Action::Cancel => self.cancel(),
            Action::Suspend => outbox.ask_terminal(TerminalEffect::Suspend),
            Action::Quit => self.quit(),
        }
    }

    fn prompt(&mut self, question: Question) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(question)));
    }

    fn change_panels(&mut self, change: fn(&mut Panels)) {
        change(&mut self.panels);
        self.relayout();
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

    pub(super) fn edit(&mut self, edit: Edit) {
        self.send_edit(edit, false);
    }

    /// An edit that `continues` the last one is undone together with it.
    pub(super) fn send_edit(&mut self, edit: Edit, continues: bool) {
        self.navigation.stop_following(&mut self.outbox);
        // On a running board, the cells of an answer would die as fast as they were drawn.
        if self.playback.motion() == Motion::Backward || self.guide.awaits_answer() {
            self.playback.pause(&mut self.outbox);
        }
        self.outbox.send(Command::Edit { edit, continues });
    }
}

//! What each action does.

use super::action::Action;
use super::picker::Tab;
use super::prompt::Question;
use super::{App, Dialog, Effect, Mirror, Request, Shape, Tool};
use crate::geometry::Orientation;
use crate::runner::{Command, Edit, Motion, Purpose, Speed};
use crate::view::Zoom;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        let (first, last) = self.frame.span();
        match action {
            Action::TogglePause
                if self.motion == Motion::Paused && self.frame.heading_for.is_none() =>
            {
                self.set_motion(Motion::Forward);
            }
            Action::PlayBackwards if self.motion != Motion::Backward => {
                self.set_motion(Motion::Backward)
            }
            Action::TogglePause | Action::PlayBackwards => self.set_motion(Motion::Paused),
            Action::Step => self.pause_and(Command::StepForward),
            Action::StepBack => self.pause_and(Command::StepBack),
            Action::Faster => self.set_speed(self.speed.faster()),
            Action::Slower => self.set_speed(self.speed.slower()),
            Action::FlatOut => {
                self.set_speed(if self.speed == Speed::Max { Speed::default() } else { Speed::Max })
            }
            Action::Reset => self.reset(),
            Action::GoToGeneration => self.ask(Question::Generation, ""),
            Action::Timeline => self.toggle_panel(|panels| &mut panels.timeline),
            Action::ScrubBack => self.scrub(false),
            Action::ScrubForward => self.scrub(true),
            Action::ToStart => self.go_to(first),
            Action::ToLatest => self.go_to(last),

            Action::Move(direction) => self.move_cursor(direction, 1),
            Action::Jump(direction) => self.move_cursor(direction, 8),
            Action::Pan(direction) => self.pan(direction),
            Action::ZoomIn => self.zoom(self.camera.zoom.closer(), self.cursor),
            Action::ZoomOut => self.zoom(self.camera.zoom.further(), self.cursor),
            Action::Fit => self.fit(false),
            Action::Follow => {
                self.follows ^= true;
                self.look();
            }
            Action::GoToCell => self.ask(Question::Cell, ""),
            Action::NextTheme => {
                self.theme = self.theme.next();
                self.tell(format!("Theme: {}", self.theme.name));
            }

            Action::Toggle => self.press(),
            Action::Pen => self.toggle_pen(false),
            Action::Eraser => self.toggle_pen(true),
            Action::Line => self.start_shape(Shape::Line),
            Action::Rectangle => self.start_shape(Shape::Rectangle),
            Action::Mirror => self.mirror = Mirror::next(self.mirror, self.cursor),
            Action::MirrorAxis => {
                let mirror = self.mirror.or(Mirror::next(None, self.cursor));
                self.mirror = mirror.map(|mirror| Mirror { is_even: !mirror.is_even, ..mirror });
            }
            Action::Select if self.tool.selection().is_some() => self.tool = Tool::Cursor,
            Action::Select => {
                self.take_up(Tool::Selection { anchor: self.cursor, head: self.cursor })
            }
            Action::Reselect => self.reselect(),
            Action::SelectAll => self.await_snapshot(Purpose::SelectAll, None),
            Action::Copy => self.await_snapshot(Purpose::Copy, self.tool.selection()),
            Action::Paste => self.paste(),
            Action::Undo => self.pause_and(Command::Undo),
            Action::Redo => self.pause_and(Command::Redo),
            Action::Clear => self.clear(),
            Action::NewSoup => self.new_soup(),

            Action::Lift => {
                self.with_selection(|app, area| app.await_snapshot(Purpose::Lift, Some(area)))
            }
            Action::Cut => {
                self.with_selection(|app, area| app.await_snapshot(Purpose::Cut, Some(area)))
            }
            Action::Delete => {
                self.with_selection(|app, area| app.finish_selection(Edit::Erase(area)))
            }
            Action::Crop => self.with_selection(|app, area| app.finish_selection(Edit::Crop(area))),
            Action::Scatter => self.with_selection(|app, area| {
                let seed = app.random.word();
                app.edit(Edit::Scatter { area, seed }, false);
            }),
            Action::RotateRight => self.turn(Orientation::new(true, true, false)),
            Action::RotateLeft => self.turn(Orientation::new(true, false, true)),
            Action::FlipX => self.turn(Orientation::new(false, true, false)),
            Action::FlipY => self.turn(Orientation::new(false, false, true)),

            Action::Stamp => self.with_ghost(Self::stamp),
            Action::PhaseOn => self.with_ghost(|app| app.shift_phase(true)),
            Action::PhaseBack => self.with_ghost(|app| app.shift_phase(false)),
            Action::Forecast => self.with_ghost(Self::toggle_forecast),
            Action::ForecastDistance => {
                self.with_ghost(|app| app.ask(Question::ForecastDistance, ""))
            }

            Action::Patterns => self.open_picker(Tab::All),
            Action::OpenFile => self.open_picker(Tab::Files),
            Action::Edges => self.next_edges(),
            Action::Rules => self.open_rules(),
            Action::Save => self.await_snapshot(Purpose::Save, None),
            Action::SaveAs => self.await_snapshot(Purpose::SaveAs, None),
            Action::Export => self.await_snapshot(Purpose::Export, self.tool.selection()),

            Action::Notes => self.dialog = Some(Dialog::Notes { scroll: 0 }),
            Action::Identify => self.await_snapshot(Purpose::Identify, self.tool.selection()),
            Action::Labels => self.panels.labels ^= true,
            Action::Census => self.toggle_panel(|panels| &mut panels.census),
            Action::Explain => {
                self.toggle_panel(|panels| &mut panels.explain);
                if self.panels.explain {
                    self.pause();
                    self.zoom(self.camera.zoom.min(Zoom::LARGE), self.cursor);
                }
            }

            Action::Palette => self.open_palette(),
            Action::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Action::Cancel => self.cancel(),
            Action::Suspend => self.effects.push(Effect::Terminal(Request::Suspend)),
            Action::Quit => self.effects.push(Effect::Terminal(Request::Quit)),
        }
    }

    pub(super) fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
        self.send(Command::Move(motion));
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.send(Command::SetSpeed(speed));
    }

    /// Unlike Space, this lets a "go to" that is under way finish first.
    pub(super) fn pause(&mut self) {
        if self.motion != Motion::Paused {
            self.set_motion(Motion::Paused);
        }
    }

    pub(super) fn pause_and(&mut self, command: Command) {
        self.pause();
        self.send(command);
    }

    fn reset(&mut self) {
        self.pause_and(Command::Reset);
        if self.follows {
            self.fit(true);
        }
    }

    pub(super) fn go_to(&mut self, generation: u128) {
        self.pause_and(Command::GoTo(generation));
        self.scrubbed_to = Some((generation, self.commands_sent));
    }

    fn scrub(&mut self, forward: bool) {
        const NOTCHES: u128 = 50;
        if !self.panels.timeline {
            self.toggle_panel(|panels| &mut panels.timeline);
        }
        let (first, last) = self.frame.span();
        let from = self.scrubbed_to.map(|(generation, _)| generation).or(self.frame.heading_for);
        let (from, notch) =
            (from.unwrap_or(self.frame.generation), ((last - first) / NOTCHES).max(1));
        self.go_to(
            if forward { from + notch } else { from.saturating_sub(notch) }.clamp(first, last),
        );
    }

    fn toggle_panel(&mut self, panel: fn(&mut super::Panels) -> &mut bool) {
        *panel(&mut self.panels) ^= true;
        self.relayout();
    }

    /// Backs out of one thing, the most recent kind first.
    fn cancel(&mut self) {
        if self.frame.heading_for.is_some() || self.scrubbed_to.is_some() {
            self.send(Command::Cancel);
        } else if self.insight.forecast.is_some() {
            self.insight.forecast = None;
        } else if !matches!(self.tool, Tool::Cursor) {
            self.tool = Tool::Cursor;
        } else if self.mirror.take().is_none() {
            self.panels = super::Panels::default();
            self.relayout();
        }
    }
}

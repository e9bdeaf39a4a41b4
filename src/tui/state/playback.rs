//! Whether the board runs, which way, and how fast.

use super::outbox::Outbox;
use crate::pattern::Script;
use crate::tui::runner::{Command, Frame, Motion, Speed, Target};

#[derive(Clone)]
pub(crate) struct Playback {
    motion: Motion,
    speed: Speed,
    /// The generations that a step takes.
    step: u128,
    /// The count of commands sent, just after the last jump was asked for.
    jump_command: u64,
    /// The speed and the step from before a pattern's comments set their own.
    own_pace: Option<(Speed, u128)>,
}

impl Playback {
    pub(super) fn new(speed: Speed, outbox: &mut Outbox) -> Self {
        outbox.send(Command::SetSpeed(speed));
        Self { motion: Motion::Paused, speed, step: 1, jump_command: 0, own_pace: None }
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn is_paused(&self) -> bool {
        self.motion == Motion::Paused
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn step(&self) -> u128 {
        self.step
    }

    pub(super) fn set_step(&mut self, step: u128, outbox: &mut Outbox) {
        self.step = step;
        outbox.send(Command::SetStep(step));
    }

    /// A pace that a pattern asks for lasts until the next is opened.
    pub(super) fn take_pace_of(&mut self, script: &Script, outbox: &mut Outbox) {
        let has_pace = script.rate.is_some() || script.step.is_some();
        let Some((speed, step)) =
            self.own_pace.take().or(has_pace.then_some((self.speed, self.step)))
        else {
            return;
        };
        self.own_pace = has_pace.then_some((speed, step));
        self.set_speed(script.rate.map_or(speed, Speed::Rate), outbox);
        self.set_step(script.step.unwrap_or(step), outbox);
    }

    /// Takes the speed, the step and the motion of another tab.
    pub(super) fn take_after(&mut self, earlier: &Self, outbox: &mut Outbox) {
        self.set_speed(earlier.speed, outbox);
        self.set_step(earlier.step, outbox);
        self.set_motion(earlier.motion, outbox);
    }

    /// Setting [`Motion::Paused`] also ends a jump.
    pub(super) fn set_motion(&mut self, motion: Motion, outbox: &mut Outbox) {
        self.motion = motion;
        outbox.send(Command::Move(motion));
    }

    /// Space stops whatever the screen shows to be moving, and otherwise runs the board.
    pub(super) fn toggle(&mut self, shown: &Frame, outbox: &mut Outbox) {
        let is_still = self.is_paused() && shown.heading_for.is_none();
        self.set_motion(if is_still { Motion::Forward } else { Motion::Paused }, outbox);
    }

    pub(super) fn toggle_backwards(&mut self, outbox: &mut Outbox) {
        let is_backward = self.motion == Motion::Backward;
        self.set_motion(if is_backward { Motion::Paused } else { Motion::Backward }, outbox);
    }

    /// Unlike Space, this lets a jump that is under way finish first.
    pub(super) fn pause(&mut self, outbox: &mut Outbox) {
        if !self.is_paused() {
            self.set_motion(Motion::Paused, outbox);
        }
    }

    pub(super) fn pause_and(&mut self, command: Command, outbox: &mut Outbox) {
        self.pause(outbox);
        outbox.send(command);
    }

    pub(super) fn go_to(&mut self, target: Target, outbox: &mut Outbox) {
        self.pause_and(Command::GoTo(target), outbox);
        self.jump_command = outbox.commands_sent();
    }

    /// Whether a jump or a long step is under way, or has been asked for and not yet shown.
    pub(super) fn is_travelling(&self, shown: &Frame) -> bool {
        shown.heading_for.is_some() || shown.progress.commands_seen < self.jump_command
    }

    pub(super) fn change_speed(&mut self, change: fn(Speed) -> Speed, outbox: &mut Outbox) {
        self.set_speed(change(self.speed), outbox);
    }

    pub(super) fn set_speed(&mut self, speed: Speed, outbox: &mut Outbox) {
        self.speed = speed;
        outbox.send(Command::SetSpeed(speed));
    }
}

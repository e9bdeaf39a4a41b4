//! The commands that wait their turn, and the goal that they may be waiting for.
//!
//! A key typed during a step or a jump is meant for the generation at its end, so its command
//! waits. But a jump can take for ever, so a command that makes the goal pointless ends it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::aim::Aim;
use super::command::{Command, Motion, Target, Timing};

/// A goal that has lasted this long no longer holds back the commands that would end it.
const PATIENCE: Duration = Duration::from_millis(300);

/// A generation that the runner is heading for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub generation: u128,
    pub kind: GoalKind,
    pub began: Instant,
    pub is_backward: bool,
    /// The board has never been there.
    pub is_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalKind {
    Step,
    Jump,
    /// One burst of ordinary running.
    Burst,
}

impl Goal {
    fn holds_back(self, command: &Command) -> bool {
        match (self.kind, command) {
            (GoalKind::Burst, _) => false,
            (_, Command::View(_) | Command::SetSpeed(_) | Command::Inspect(Timing::Now, _)) => {
                false
            }
            (_, Command::SetOtherTabsMemory(_) | Command::Wake) => false,
            (GoalKind::Step, _) => true,
            // The next jump may count from this one, or from the end of the timeline that it makes.
            (GoalKind::Jump, Command::GoTo(_)) => self.is_new,
            (GoalKind::Jump, command) => !ends_goals(command),
        }
    }
}

fn ends_goals(command: &Command) -> bool {
    use Command::*;
    matches!(command, Move(Motion::Paused) | GoTo(_) | Reset | Open(_) | Sleep | Undo | Redo)
}

#[derive(Default)]
pub(super) struct CommandQueue {
    waiting: VecDeque<Command>,
    pub goal: Option<Goal>,
    /// The goal that the tab had when it went behind another.
    postponed: Option<Goal>,
}

impl CommandQueue {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.goal.is_none()
    }

    /// Sets the goal aside, unless it is only one burst of running forward.
    pub fn postpone_goal(&mut self) {
        let goal = self.goal.take().filter(|goal| goal.kind != GoalKind::Burst || goal.is_backward);
        self.postponed = goal.map(|goal| Goal { kind: GoalKind::Jump, ..goal }).or(self.postponed);
    }

    pub fn resume_goal(&mut self) {
        self.goal = self.postponed.take().or(self.goal);
    }

    pub fn push(&mut self, command: Command) {
        let is_view = |command: &Command| matches!(command, Command::View(_));
        match &command {
            Command::Cancel => self.abandon_goal(self.waiting.len()),
            // Steering does not depend on the board, so the view moves while other keys wait.
            Command::View(request)
                if request.aim == Aim::Fixed
                    && self.is_held()
                    && !self.waiting.iter().any(is_view) =>
            {
                return self.waiting.push_front(command);
            }
            _ => {}
        }
        self.waiting.push_back(command);
    }

    fn is_held(&self) -> bool {
        self.goal.zip(self.waiting.front()).is_some_and(|(goal, next)| goal.holds_back(next))
    }

    /// The next command that need not wait.
    pub fn pop(&mut self, now: Instant) -> Option<Command> {
        if self.is_held()
            && self.goal.is_some_and(|goal| now >= goal.began + PATIENCE)
            && let Some(position) = self.waiting.iter().position(is_a_way_out)
        {
            if matches!(self.waiting[position], Command::Sleep) {
                self.postpone_goal();
            }
            self.abandon_goal(position);
        }
        if self.is_held() { None } else { self.waiting.pop_front() }
    }

    /// Drops the goal, and the moves among the first `count` commands, which were to start from
    /// it. Edits stay, so that nothing drawn is lost.
    fn abandon_goal(&mut self, count: usize) {
        self.goal = None;
        for command in self.waiting.iter_mut().take(count) {
            if matches!(command, Command::StepForward | Command::StepBack | Command::GoTo(_)) {
                *command = Command::Cancel;
            }
        }
    }
}

/// Whether a command ends a long goal even from behind others. A jump from here does not, since
/// "here" is where those others lead.
fn is_a_way_out(command: &Command) -> bool {
    ends_goals(command) && !matches!(command, Command::GoTo(Target::Ahead(_) | Target::Behind(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_waits_for_a_jump_but_does_not_hold_up_a_pause_for_long() {
        let began = Instant::now();
        let goal = Goal {
            generation: 1 << 90,
            kind: GoalKind::Jump,
            began,
            is_backward: false,
            is_new: true,
        };
        let mut queue = CommandQueue { goal: Some(goal), ..CommandQueue::default() };
        queue.push(Command::StepForward);
        assert!(queue.pop(began + 9 * PATIENCE).is_none());
        queue.push(Command::Move(Motion::Paused));
        assert!(queue.pop(began).is_none());
        assert!(matches!(queue.pop(began + PATIENCE), Some(Command::Cancel)));
        assert!(matches!(queue.pop(began + PATIENCE), Some(Command::Move(Motion::Paused))));
        assert!(queue.is_idle());
    }
}

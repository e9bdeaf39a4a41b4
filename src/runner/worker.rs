//! The runner's loop: obey commands, step for one frame's time, publish, and sleep when it can.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::board::Board;
use super::frame::Photographer;
use super::pace::{FRAME_TIME, Pace};
use super::undo::Direction;
use super::{Change, Command, Motion, Report, Shared, Speed};
use crate::count::brief;
use crate::pattern::{GENERATION_LIMIT, Pattern};
use crate::universe::{Options, Watch};

/// Going back means recomputing from further back still. That is not shown unless it drags on.
const QUIET_REWIND: Duration = Duration::from_millis(250);

/// A generation that the worker is heading for.
#[derive(Clone, Copy)]
struct Goal {
    generation: u128,
    kind: GoalKind,
    show_from: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GoalKind {
    Step,
    Jump,
    /// One burst of ordinary running.
    Burst,
}

impl Goal {
    /// Whether a command was meant for the generation that this goal reaches, and so must wait.
    fn holds_back(self, command: &Command) -> bool {
        match (self.kind, command) {
            (GoalKind::Burst, _) | (_, Command::Look(_) | Command::SetSpeed(_)) => false,
            (GoalKind::Step, _) => true,
            // A jump can take for ever, so whatever would make it pointless ends it.
            (GoalKind::Jump, command) => !matches!(
                command,
                Command::Move(Motion::Paused)
                    | Command::GoTo(_)
                    | Command::Reset
                    | Command::Open(_)
                    | Command::Undo
                    | Command::Redo
            ),
        }
    }
}

pub(super) struct Worker {
    board: Board,
    photographer: Photographer,
    pace: Pace,
    motion: Motion,
    goal: Option<Goal>,
    stop_at: Option<u128>,
    queue: VecDeque<Command>,
    commands_seen: u64,
    /// Whether the last frame is out of date, and what making it cost.
    is_stale: bool,
    frame_cost: Duration,
    shared: Arc<Shared>,
    report: Box<dyn Fn(Report)>,
}

impl Worker {
    pub fn new(options: Options, shared: Arc<Shared>, report: Box<dyn Fn(Report)>) -> Self {
        Self {
            board: Board::new(options),
            photographer: Photographer::new(),
            pace: Pace::new(Speed::default(), Instant::now()),
            motion: Motion::Paused,
            goal: None,
            stop_at: None,
            queue: VecDeque::new(),
            commands_seen: 0,
            is_stale: false,
            frame_cost: Duration::ZERO,
            shared,
            report,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Command>) {
        while self.receive(inbox).is_some() {
            let was_told = self.obey_queue();
            // What a command changed is shown before any more stepping, unless it asked for that.
            if !was_told || self.goal.is_some_and(|goal| goal.kind != GoalKind::Burst) {
                self.work();
            }
            if self.is_stale && self.goal.is_none_or(|goal| Instant::now() >= goal.show_from) {
                self.publish();
            }
            if was_told && self.motion != Motion::Paused {
                self.work();
            }
        }
    }

    /// Waits until there is something to do. Returns `None` once the interface has gone.
    fn receive(&mut self, inbox: &Receiver<Command>) -> Option<()> {
        let patience = match self.motion {
            _ if self.goal.is_some() || !self.queue.is_empty() || self.is_stale => Duration::ZERO,
            Motion::Paused => Duration::MAX,
            _ => self.pace.next_burst_at().saturating_duration_since(Instant::now()),
        };
        let first = match inbox.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return None,
            received => received.ok(),
        };
        self.shared.interrupt.store(false, Ordering::Relaxed);
        for command in first.into_iter().chain(inbox.try_iter()) {
            if matches!(command, Command::Cancel) {
                self.goal = None;
                let is_step = |queued: &&mut Command| {
                    matches!(queued, Command::StepForward | Command::StepBack)
                };
                self.queue.iter_mut().filter(is_step).for_each(|queued| *queued = Command::Cancel);
            }
            self.queue.push_back(command);
        }
        Some(())
    }

    /// Returns whether any command changed the picture.
    fn obey_queue(&mut self) -> bool {
        let mut was_told = false;
        while let Some(command) = self
            .queue
            .pop_front_if(|command| !self.goal.is_some_and(|goal| goal.holds_back(command)))
        {
            was_told |= command.is_shown();
            self.commands_seen += u64::from(command.is_shown());
            self.obey(command);
        }
        self.is_stale |= was_told;
        was_told
    }

    fn obey(&mut self, command: Command) {
        let now = self.board.generation();
        match command {
            Command::Look(look) => self.photographer.look = look,
            Command::Move(motion) => self.set_motion(motion),
            Command::SetSpeed(speed) => {
                self.pace.set_speed(speed, Instant::now());
                self.drop_burst();
            }
            Command::StopAt(generation) => self.stop_at = Some(generation),
            Command::StepForward => self.head_for(now + 1, GoalKind::Step),
            Command::StepBack if now <= self.board.timeline.start() => {
                self.notice("This is the start".to_owned())
            }
            Command::StepBack => self.head_for(now - 1, GoalKind::Step),
            Command::GoTo(generation) => {
                self.head_for(generation.max(self.board.timeline.start()), GoalKind::Jump)
            }
            Command::Cancel => {}
            Command::Reset if self.board.reset() => self.restored(),
            Command::Reset => {
                self.goal = None;
                self.pace.forget_ceiling();
                self.photographer.forget();
            }
            Command::Edit { edit, continues } => {
                self.drop_burst();
                let (changed, remark) = self.board.edit(edit, continues);
                remark.into_iter().for_each(|remark| self.notice(remark));
                if changed {
                    self.announce(Change::Edited);
                }
            }
            Command::Open(opening) => {
                self.board.open(*opening);
                self.stop_at = None;
                self.replaced(Change::Opened);
            }
            Command::Undo => self.travel(Direction::Undo, "Undid", "Nothing to undo"),
            Command::Redo => self.travel(Direction::Redo, "Redid", "Nothing to redo"),
            Command::Snapshot(purpose, area) => {
                let universe = &self.board.universe;
                let cells = area.map_or_else(|| universe.cells(), |area| universe.cells_in(area));
                let pattern = Pattern {
                    cells,
                    rule: universe.rule().clone(),
                    generation: now,
                    ..Pattern::default()
                };
                (self.report)(Report::Snapshot(purpose, pattern));
            }
        }
    }

    fn set_motion(&mut self, motion: Motion) {
        // A rewind left halfway would strand the board at whatever keyframe it had started from.
        let is_rewinding = self.motion == Motion::Backward;
        self.goal =
            self.goal.filter(|_| is_rewinding).map(|goal| Goal { kind: GoalKind::Step, ..goal });
        self.motion = motion;
        self.photographer.restart_rate(self.board.generation());
    }

    fn drop_burst(&mut self) {
        self.goal.take_if(|goal| goal.kind == GoalKind::Burst && self.motion == Motion::Forward);
    }

    fn travel(&mut self, direction: Direction, done: &str, nothing: &str) {
        let Some(name) = self.board.travel(direction) else {
            return self.notice(nothing.to_owned());
        };
        self.notice(format!("{done} {name}"));
        self.restored();
    }

    fn restored(&mut self) {
        let drawn = self.board.timeline.edit_for(self.board.generation()).is_drawn;
        self.replaced(Change::Restored { drawn });
    }

    fn replaced(&mut self, change: Change) {
        self.goal = None;
        self.photographer.forget();
        self.announce(change);
    }

    fn announce(&mut self, change: Change) {
        self.pace.forget_ceiling();
        self.photographer.restart_rate(self.board.generation());
        let pattern = self.board.timeline.edit_for(self.board.generation()).pattern.clone();
        (self.report)(Report::Changed {
            pattern,
            document: self.board.document.unwrap_or_default(),
            change,
        });
    }

    fn notice(&self, text: String) {
        (self.report)(Report::Notice(text));
    }

    fn stop(&mut self, reason: String) {
        (self.motion, self.goal, self.is_stale) = (Motion::Paused, None, true);
        (self.report)(Report::Stopped(reason));
    }

    fn head_for(&mut self, generation: u128, kind: GoalKind) {
        let quiet =
            if generation < self.board.generation() { QUIET_REWIND } else { Duration::ZERO };
        self.goal = Some(Goal { generation, kind, show_from: Instant::now() + quiet });
    }

    fn start_burst(&mut self) {
        let (now, start) = (self.board.generation(), self.board.timeline.start());
        match self.motion {
            Motion::Forward if self.stop_at.take_if(|stop| *stop <= now).is_some() => {
                self.stop(format!("Reached generation {}", brief(now)));
            }
            Motion::Backward if now <= start => self.stop("This is the start".to_owned()),
            Motion::Paused => {}
            motion => {
                let Some(size) = self.pace.start_burst(Instant::now()) else { return };
                // Reaching the limit is fine. Only the step after it is refused.
                let last = self.stop_at.unwrap_or(GENERATION_LIMIT.max(now + 1));
                let target = if motion == Motion::Forward {
                    (now + size).min(last)
                } else {
                    now.saturating_sub(size).max(start)
                };
                self.head_for(target, GoalKind::Burst);
            }
        }
    }

    /// Steps for about one frame's time, or longer where frames themselves are costly.
    fn work(&mut self) {
        if self.goal.is_none() {
            self.start_burst();
        }
        let Some(goal) = self.goal else { return };
        let slice = FRAME_TIME.saturating_sub(self.frame_cost).max(4 * self.frame_cost);
        let watch = Watch {
            deadline: Some(Instant::now() + slice),
            interrupt: Some(&self.shared.interrupt),
        };
        self.is_stale = true;
        if let Err(error) = self.board.approach(goal.generation, watch) {
            self.stop(format!("Stopped: {error}"));
        } else if self.board.generation() == goal.generation {
            self.goal = None;
            self.pace.finish_burst(Instant::now());
            if self.stop_at == Some(goal.generation) {
                self.start_burst();
            }
        } else if goal.kind == GoalKind::Burst && self.pace.abandon_if_slow(Instant::now()) {
            self.drop_burst();
        }
    }

    fn publish(&mut self) {
        let started = Instant::now();
        let heading_for =
            self.goal.filter(|goal| goal.kind != GoalKind::Burst).map(|goal| goal.generation);
        let frame = self.photographer.shoot(&mut self.board, self.commands_seen, heading_for);
        (self.is_stale, self.frame_cost) = (false, started.elapsed());
        if self.shared.swap_frame(Some(frame)).is_none() {
            (self.report)(Report::Frame);
        }
    }
}

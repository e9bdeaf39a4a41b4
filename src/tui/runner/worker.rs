//! The runner's loop: obey commands, step for one frame's time, publish, and sleep when it can.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::board::{Board, Edited};
use super::command::{BoardEvent, Change, Command, Motion, Remark, Target};
use super::edit::Edit;
use super::frame::{Frame, FrameMaker};
use super::pace::{FRAME_TIME, Pace, Speed};
use super::queue::{CommandQueue, Goal, GoalKind};
use crate::pattern::GENERATION_LIMIT;
use crate::universe::{Options, Watch};

/// Going back means recomputing from further back still. That is not shown unless it drags on.
const QUIET_REWIND: Duration = Duration::from_millis(250);
const TIMELINE_NOTCHES: u128 = 50;

/// What the runner's thread shares with its handle.
#[derive(Default)]
pub(super) struct Mailbox {
    frame: Mutex<Option<Frame>>,
    /// Set with each command, so that even a long step breaks off to look at it.
    pub interrupt: AtomicBool,
    /// Set with [`Command::Cancel`], which is the only thing that breaks off an edit.
    pub cancel: AtomicBool,
}

impl Mailbox {
    pub fn swap_frame(&self, frame: Option<Frame>) -> Option<Frame> {
        let mut slot = self.frame.lock().expect("nothing panics while holding the slot");
        std::mem::replace(&mut slot, frame)
    }
}

pub(super) struct Worker {
    board: Board,
    frames: FrameMaker,
    pace: Pace,
    motion: Motion,
    stop_at: Option<u128>,
    queue: CommandQueue,
    commands_seen: u64,
    events_told: u64,
    /// Whether the last frame is out of date, and what making it cost.
    is_stale: bool,
    frame_cost: Duration,
    mailbox: Arc<Mailbox>,
    announce: Box<dyn Fn(BoardEvent)>,
}

impl Worker {
    pub fn new(options: Options, mailbox: Arc<Mailbox>, announce: Box<dyn Fn(BoardEvent)>) -> Self {
        Self {
            board: Board::new(options),
            frames: FrameMaker::new(),
            pace: Pace::new(Speed::default(), Instant::now()),
            motion: Motion::Paused,
            stop_at: None,
            queue: CommandQueue::default(),
            commands_seen: 0,
            events_told: 0,
            is_stale: false,
            frame_cost: Duration::ZERO,
            mailbox,
            announce,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Command>) {
        while self.receive(inbox).is_some() {
            let was_told = self.obey_queue();
            // What a command changed is shown before any more stepping, unless it asked for that.
            if !was_told || self.journey().is_some() {
                self.work();
            }
            let is_quiet = |goal: Goal| goal.is_backward && goal.began.elapsed() < QUIET_REWIND;
            if self.is_stale && !self.queue.goal.is_some_and(is_quiet) {
                self.publish();
            }
            if was_told && self.motion != Motion::Paused {
                self.work();
            }
        }
    }

    /// The generation that a step or a jump is heading for.
    fn journey(&self) -> Option<u128> {
        self.queue.goal.filter(|goal| goal.kind != GoalKind::Burst).map(|goal| goal.generation)
    }

    /// Waits until there is something to do. Returns `None` once the interface has gone.
    fn receive(&mut self, inbox: &Receiver<Command>) -> Option<()> {
        let patience = match self.motion {
            _ if !self.queue.is_idle() || self.is_stale => Duration::ZERO,
            Motion::Paused => Duration::MAX,
            _ => self.pace.next_burst_at().saturating_duration_since(Instant::now()),
        };
        let first = match inbox.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return None,
            received => received.ok(),
        };
        self.mailbox.interrupt.store(false, Ordering::Relaxed);
        for command in first.into_iter().chain(inbox.try_iter()) {
            if matches!(command, Command::Cancel) {
                self.mailbox.cancel.store(false, Ordering::Relaxed);
            }
            self.queue.push(command);
        }
        Some(())
    }

    /// Returns whether any command changed the picture.
    fn obey_queue(&mut self) -> bool {
        let seen_before = self.commands_seen;
        while let Some(command) = self.queue.pop(Instant::now()) {
            self.commands_seen += u64::from(command.is_shown());
            self.obey(command);
        }
        self.is_stale |= self.commands_seen > seen_before;
        self.commands_seen > seen_before
    }

    fn obey(&mut self, command: Command) {
        let now = self.board.generation();
        match command {
            Command::Look(look) => self.frames.look = look,
            Command::Move(motion) => self.set_motion(motion),
            Command::SetSpeed(speed) => {
                self.pace.set_speed(speed, Instant::now());
                self.drop_burst();
            }
            Command::StopAt(generation) => self.stop_at = Some(generation),
            Command::StepForward => self.head_for(now + 1, GoalKind::Step),
            Command::StepBack if now <= self.board.timeline.start() => self.remark(Remark::AtStart),
            Command::StepBack => self.head_for(now - 1, GoalKind::Step),
            Command::GoTo(target) => self.go_to(target),
            Command::Cancel => {}
            Command::Reset => self.reset(),
            Command::Edit { edit, continues } => self.edit(edit, continues),
            Command::Open(opening) => {
                self.board.open(*opening);
                self.stop_at = None;
                self.forget_old_board();
                self.announce_change(Change::Opened);
            }
            Command::Renumber(document) => {
                self.board.renumber(document);
                self.announce_change(Change::Edited);
            }
            Command::Undo => {
                let change = self.board.undo().inspect(|_| self.announce_restored());
                self.remark(Remark::Undid(change));
            }
            Command::Redo => {
                let change = self.board.redo().inspect(|_| self.announce_restored());
                self.remark(Remark::Redid(change));
            }
            Command::Inspect(_, inspect) => inspect(&self.board.universe),
        }
    }

    fn set_motion(&mut self, motion: Motion) {
        // A rewind left halfway would strand the board at whatever keyframe it had started from.
        let rewind = self.queue.goal.filter(|_| self.motion == Motion::Backward);
        self.queue.goal = rewind.map(|goal| Goal { kind: GoalKind::Step, ..goal });
        self.motion = motion;
        self.frames.restart_rate(self.board.generation());
    }

    fn drop_burst(&mut self) {
        let is_forward = self.motion == Motion::Forward;
        self.queue.goal.take_if(|goal| goal.kind == GoalKind::Burst && is_forward);
    }

    fn go_to(&mut self, target: Target) {
        let from = self.journey().unwrap_or(self.board.generation());
        let (first, last) = (self.board.timeline.start(), self.board.timeline.end().max(from));
        let notch = ((last - first) / TIMELINE_NOTCHES).max(1);
        let generation = match target {
            Target::Generation(generation) => generation,
            Target::Ahead(count) => from.saturating_add(count),
            Target::Behind(count) => from.saturating_sub(count),
            Target::NextNotch => (from + notch).min(last),
            Target::PreviousNotch => from.saturating_sub(notch).max(first),
            Target::Start => first,
            Target::Latest => last,
        };
        if generation < first {
            self.remark(Remark::AtStart);
        }
        self.head_for(generation.clamp(first, GENERATION_LIMIT + 1), GoalKind::Jump);
    }

    fn reset(&mut self) {
        if self.board.reset() {
            self.announce_restored();
            self.remark(Remark::ResetDroppedEdits);
        } else {
            self.forget_old_board();
        }
    }

    fn edit(&mut self, edit: Edit, continues: bool) {
        self.drop_burst();
        match self.board.edit(edit, continues, &self.mailbox.cancel) {
            Ok(Edited { changed_anything, left_off_grid }) => {
                if left_off_grid != 0 {
                    self.remark(Remark::LeftOffGrid(left_off_grid));
                }
                if changed_anything {
                    self.announce_change(Change::Edited);
                }
            }
            Err(error) => self.remark(Remark::NotEdited(error)),
        }
    }

    /// The cells have been replaced, so their goal, their pace and their trails no longer apply.
    fn forget_old_board(&mut self) {
        self.queue.goal = None;
        self.pace.forget_ceiling();
        self.frames.forget_trails();
    }

    fn announce_restored(&mut self) {
        self.forget_old_board();
        self.announce_change(Change::Restored { drawn: self.board.last_edit().is_drawn });
    }

    fn announce_change(&mut self, change: Change) {
        self.pace.forget_ceiling();
        self.frames.restart_rate(self.board.generation());
        let (pattern, document) =
            (Box::new(self.board.last_edit().pattern.clone()), self.board.document());
        self.tell(BoardEvent::Changed { pattern, document, change });
    }

    fn tell(&mut self, event: BoardEvent) {
        self.events_told += 1;
        (self.announce)(event);
    }

    fn remark(&mut self, remark: Remark) {
        self.tell(BoardEvent::Remark(remark));
    }

    fn stop(&mut self, reason: Remark) {
        (self.motion, self.queue.goal, self.is_stale) = (Motion::Paused, None, true);
        self.tell(BoardEvent::Stopped(reason));
    }

    fn head_for(&mut self, generation: u128, kind: GoalKind) {
        let is_backward = generation < self.board.generation();
        let (began, is_new) = (Instant::now(), generation > self.board.timeline.end());
        self.queue.goal = Some(Goal { generation, kind, began, is_backward, is_new });
    }

    fn start_burst(&mut self) {
        let (now, start) = (self.board.generation(), self.board.timeline.start());
        match self.motion {
            Motion::Forward if self.stop_at.take_if(|stop| *stop <= now).is_some() => {
                self.stop(Remark::Reached(now));
            }
            Motion::Backward if now <= start => self.stop(Remark::AtStart),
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
        if self.queue.goal.is_none() {
            self.start_burst();
        }
        let Some(goal) = self.queue.goal else { return };
        let slice = FRAME_TIME.saturating_sub(self.frame_cost).max(4 * self.frame_cost);
        let deadline = Some(Instant::now() + slice);
        let watch = Watch { deadline, interrupt: Some(&self.mailbox.interrupt) };
        self.is_stale = true;
        if let Err(error) = self.board.approach(goal.generation, watch) {
            self.stop(Remark::CannotStep(error));
        } else if self.board.generation() == goal.generation {
            self.queue.goal = None;
            self.pace.finish_burst(Instant::now());
            if self.stop_at == Some(goal.generation) {
                self.start_burst();
            }
        } else if goal.kind == GoalKind::Burst && self.pace.abandon_if_slow(Instant::now()) {
            self.drop_burst();
        }
    }

    fn publish(&mut self) {
        let (started, heading_for) = (Instant::now(), self.journey());
        let frame = self.frames.make(&mut self.board, self.commands_seen, heading_for);
        (self.is_stale, self.frame_cost) = (false, started.elapsed());
        if self
            .mailbox
            .swap_frame(Some(Frame { events_before: self.events_told, ..frame }))
            .is_none()
        {
            (self.announce)(BoardEvent::FrameReady);
        }
    }
}

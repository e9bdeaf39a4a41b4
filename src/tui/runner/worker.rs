//! The runner's loop: obey commands, step for one frame's time, publish, and sleep when it can.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::command::{BoardEvent, Change, Command, Motion, News, Target};
use super::frame::{Frame, RunnerProgress};
use super::frame_maker::FrameMaker;
use super::pace::{FRAME_TIME, Pace};
use super::queue::{CommandQueue, Goal, GoalKind};
use super::speed::Speed;
use crate::board::{Board, EditKind, Edited, Stepping};
use crate::pattern::GENERATION_LIMIT;
use crate::work::{CancelToken, Options};

const QUIET_STEP: Duration = Duration::from_millis(250);
const QUIET_BURST: Duration = Duration::from_secs(3);
/// A board of more blocks than this is sampled for the graph only by its frames, since going in legs
/// would slow HashLife down.
const SAMPLED_BLOCKS: u64 = 256;
/// Work that has nothing new to show goes on for up to this long between frames.
const LONGEST_SLICE: Duration = Duration::from_millis(250);
const TIMELINE_NOTCHES: u128 = 50;

/// What the runner's thread shares with its handle.
#[derive(Default)]
pub(super) struct Mailbox {
    frame: Mutex<Option<Frame>>,
    /// Set with each command, so that even a long step breaks off to look at it.
    pub interrupt: CancelToken,
    /// Set with [`Command::Cancel`], which is the only thing that breaks off an edit.
    pub cancel: CancelToken,
}

impl Mailbox {
    pub fn swap_frame(&self, frame: Option<Frame>) -> Option<Frame> {
        let mut slot = self.frame.lock().expect("nothing panics while holding the slot");
        std::mem::replace(&mut slot, frame)
    }
}

pub(super) struct Worker {
    board: Board,
    /// The memory cap that all tabs share, and this board's part of it.
    memory_cap: usize,
    memory: usize,
    frames: FrameMaker,
    pace: Pace,
    motion: Motion,
    stop_at: Option<u128>,
    queue: CommandQueue,
    progress: RunnerProgress,
    /// The generations in one step.
    step: u128,
    /// Steps are counted from this generation.
    in_step_with: u128,
    /// Whether the last frame is out of date, and what making it cost.
    is_stale: bool,
    frame_cost: Duration,
    published_at: Instant,
    /// When stepping last began, or last reached a new generation.
    progressed_at: Instant,
    mailbox: Arc<Mailbox>,
    announce: Box<dyn Fn(BoardEvent)>,
}

impl Worker {
    pub fn new(options: Options, mailbox: Arc<Mailbox>, announce: Box<dyn Fn(BoardEvent)>) -> Self {
        Self {
            board: Board::unopened(options.clone()),
            memory: options.memory_cap(),
            memory_cap: options.memory_cap(),
            frames: FrameMaker::new(),
            pace: Pace::new(Speed::default(), Instant::now()),
            motion: Motion::Paused,
            stop_at: None,
            queue: CommandQueue::default(),
            progress: RunnerProgress::default(),
            step: 1,
            in_step_with: 0,
            is_stale: false,
            frame_cost: Duration::ZERO,
            published_at: Instant::now(),
            progressed_at: Instant::now(),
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
            self.is_stale |= self.next_glide_at().is_some_and(|time| Instant::now() >= time);
            if self.is_stale && !self.is_between_frames(was_told) {
                self.publish();
            }
            if was_told && self.motion != Motion::Paused {
                self.work();
            }
        }
    }

    /// True while the board passes through generations that are not drawn: on the way up from the
    /// keyframe of a step back, or inside a long step. If that takes long, they are drawn after all.
    fn is_between_frames(&self, was_told: bool) -> bool {
        let Some(goal) = self.queue.goal else { return false };
        let is_inside_a_step = self.step > 1 && goal.kind != GoalKind::Jump;
        match goal.kind {
            GoalKind::Burst if is_inside_a_step => {
                !was_told && !self.frames.aiming.is_gliding() && goal.began.elapsed() < QUIET_BURST
            }
            _ => (goal.is_backward || is_inside_a_step) && goal.began.elapsed() < QUIET_STEP,
        }
    }

    fn next_glide_at(&self) -> Option<Instant> {
        self.frames.aiming.is_gliding().then(|| self.published_at + FRAME_TIME)
    }

    /// The generation that a step or a jump is heading for.
    fn journey(&self) -> Option<u128> {
        self.queue.goal.filter(|goal| goal.kind != GoalKind::Burst).map(|goal| goal.generation)
    }

    /// Waits until there is something to do. Returns `None` once the interface has gone.
    fn receive(&mut self, inbox: &Receiver<Command>) -> Option<()> {
        let next_burst_at = (self.motion != Motion::Paused).then(|| self.pace.next_burst_at());
        let patience = match next_burst_at.into_iter().chain(self.next_glide_at()).min() {
            _ if !self.queue.is_idle() || self.is_stale => Duration::ZERO,
            Some(time) => time.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        let first = match inbox.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return None,
            received => received.ok(),
        };
        self.mailbox.interrupt.reset();
        for command in first.into_iter().chain(inbox.try_iter()) {
            if matches!(command, Command::Cancel) {
                self.mailbox.cancel.reset();
            }
            self.queue.push(command);
        }
        Some(())
    }

    /// Returns whether any command changed the picture.
    fn obey_queue(&mut self) -> bool {
        let seen_before = self.progress.commands_seen;
        while let Some(command) = self.queue.pop(Instant::now()) {
            self.progress.commands_seen += u64::from(command.is_shown());
            self.obey(command);
        }
        self.is_stale |= self.progress.commands_seen > seen_before;
        self.progress.commands_seen > seen_before
    }

    fn obey(&mut self, command: Command) {
        let now = self.board.generation();
        match command {
            Command::View(request) => self.frames.set_view(*request),
            Command::Move(motion) => self.set_motion(motion),
            Command::SetSpeed(speed) => {
                self.pace.set_speed(speed, Instant::now());
                self.drop_burst();
            }
            Command::SetStep(step) => {
                self.drop_burst();
                (self.step, self.in_step_with) = (step, now);
            }
            Command::StopAt(generation) => self.stop_at = Some(generation),
            Command::StepForward => self.head_for(self.steps_on(1), GoalKind::Step),
            Command::StepBack if now <= self.board.timeline.start() => self.news(News::NoStepBack),
            Command::StepBack => self.head_for(self.steps_back(1), GoalKind::Step),
            Command::GoTo(target) => self.go_to(target),
            Command::Cancel => {}
            Command::Reset => self.reset(),
            Command::StartHere => {
                self.board.start_here();
                self.announce_restored();
            }
            Command::Edit { edit, continues } => self.edit(edit, continues),
            Command::Open(opening) => {
                self.board.open(*opening);
                self.stop_at = None;
                self.forget_old_board();
                self.announce_change(Change::Opened);
            }
            Command::SetDocument(document) => {
                self.board.set_document(document);
                self.announce_change(Change::Edited);
            }
            Command::Sleep => {
                self.motion = Motion::Paused;
                self.queue.postpone_goal();
                let bytes = self.board.release_memory();
                self.tell(BoardEvent::Asleep { bytes });
            }
            Command::Wake => self.queue.resume_goal(),
            Command::SetOtherTabsMemory(bytes) => self.set_other_tabs_memory(bytes),
            Command::Undo => {
                let change = self.board.undo_named().inspect(|_| self.announce_restored());
                self.news(News::Undid(change));
            }
            Command::Redo => {
                let change = self.board.redo_named().inspect(|_| self.announce_restored());
                self.news(News::Redid(change));
            }
            Command::Inspect(_, inspect) => inspect(&self.board.universe),
        }
    }

    /// Changing the board's cap costs what its engines have learnt, so a small change is not made.
    fn set_other_tabs_memory(&mut self, bytes: usize) {
        let memory = self.memory_cap.saturating_sub(bytes).max(self.memory_cap / 8);
        if memory.abs_diff(self.memory) > self.memory_cap / 64 {
            self.memory = memory;
            self.board.set_options(self.board.options().clone().memory(memory));
        }
    }

    fn set_motion(&mut self, motion: Motion) {
        // A rewind left halfway would strand the board at whatever keyframe it had started from.
        let rewind = self.queue.goal.filter(|_| self.motion == Motion::Backward);
        self.queue.goal = rewind.map(|goal| Goal { kind: GoalKind::Step, ..goal });
        if motion == Motion::Paused && self.motion == Motion::Forward && self.out_of_step() > 0 {
            self.head_for(self.steps_on(1), GoalKind::Step);
        }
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
        match target {
            Target::Behind(count) if count > from - first => {
                self.news(News::PastStart(count - (from - first)))
            }
            _ if generation < first => self.news(News::AtStart),
            _ => {}
        }
        self.in_step_with = generation.clamp(first, GENERATION_LIMIT + 1);
        self.head_for(self.in_step_with, GoalKind::Jump);
    }

    fn reset(&mut self) {
        if self.board.reset() {
            self.announce_restored();
            self.news(News::ResetDroppedEdits);
        } else {
            self.forget_old_board();
        }
    }

    fn edit(&mut self, edit: EditKind, continues: bool) {
        self.drop_burst();
        match self.board.apply(edit, continues, &self.mailbox.cancel) {
            Ok(Edited { changed_anything, left_off_grid }) => {
                if left_off_grid != 0 {
                    self.news(News::LeftOffGrid(left_off_grid));
                }
                if changed_anything {
                    self.announce_change(Change::Edited);
                }
            }
            Err(error) => self.news(News::NotEdited(error)),
        }
    }

    /// The cells have been replaced, so their goal, their pace and their trails no longer apply.
    fn forget_old_board(&mut self) {
        (self.queue.goal, self.in_step_with) = (None, self.board.generation());
        self.pace.forget_ceiling();
        self.frames.forget_trails();
    }

    fn announce_restored(&mut self) {
        self.forget_old_board();
        self.announce_change(Change::Restored { drawn: self.board.last_edit().is_drawn });
    }

    fn announce_change(&mut self, change: Change) {
        self.pace.forget_ceiling();
        self.frames.board_changed(self.board.generation());
        let (pattern, document) =
            (Box::new(self.board.last_edit().pattern.clone()), self.board.document());
        self.tell(BoardEvent::Changed { pattern, drifts: self.board.drifts(), document, change });
    }

    fn tell(&mut self, event: BoardEvent) {
        self.progress.events_told += 1;
        (self.announce)(event);
    }

    fn news(&mut self, news: News) {
        self.tell(BoardEvent::News(news));
    }

    fn stop(&mut self, reason: News) {
        (self.motion, self.queue.goal, self.is_stale) = (Motion::Paused, None, true);
        self.tell(BoardEvent::Stopped(reason));
    }

    /// How far the board is past a whole number of steps. A burst that was cut short leaves it so.
    fn out_of_step(&self) -> u128 {
        (self.board.generation() + self.step - self.in_step_with % self.step) % self.step
    }

    fn steps_on(&self, steps: u128) -> u128 {
        let length = steps.saturating_mul(self.step) - self.out_of_step();
        self.board.generation().saturating_add(length).min(GENERATION_LIMIT + 1)
    }

    fn steps_back(&self, steps: u128) -> u128 {
        let length = steps.saturating_mul(self.step) - (self.step - self.out_of_step()) % self.step;
        self.board.generation().saturating_sub(length).max(self.board.timeline.start())
    }

    fn head_for(&mut self, generation: u128, kind: GoalKind) {
        let is_backward = generation < self.board.generation();
        let (began, is_new) = (Instant::now(), generation > self.board.timeline.end());
        self.queue.goal = Some(Goal { generation, kind, began, is_backward, is_new });
        self.progressed_at = began;
    }

    fn start_burst(&mut self) {
        let (now, start) = (self.board.generation(), self.board.timeline.start());
        // A stop that a jump has passed is not a reason to stop here.
        self.stop_at.take_if(|stop| *stop < now);
        match self.motion {
            Motion::Forward if self.stop_at.take_if(|stop| *stop <= now).is_some() => {
                self.stop(News::Reached(now));
            }
            Motion::Backward if now <= start => self.stop(News::AtStart),
            Motion::Paused => {}
            // With nothing to keep pace with, the quickest way to the stop is in one run.
            Motion::Forward
                if let Some(stop) = self.stop_at.filter(|_| self.pace.is_unlimited()) =>
            {
                self.head_for(stop, GoalKind::Burst);
            }
            motion => {
                let Some(size) = self.pace.start_burst(Instant::now()) else { return };
                // Reaching the limit is fine. Only the step after it is refused.
                let last = self.stop_at.unwrap_or(GENERATION_LIMIT.max(now + 1));
                let target = if motion == Motion::Forward {
                    self.steps_on(size).min(last)
                } else {
                    self.steps_back(size)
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
        let mut slice = FRAME_TIME.saturating_sub(self.frame_cost).max(4 * self.frame_cost);
        if !self.frames.aiming.is_gliding() {
            slice = slice.max(self.progressed_at.elapsed().min(LONGEST_SLICE));
        }
        let cancel = &self.mailbox.interrupt.until(Instant::now() + slice);
        self.is_stale = true;
        let stepping = match goal.kind {
            GoalKind::Burst if self.pace.is_flat_out() => Stepping::FlatOut,
            _ if self.board.universe.block_count() <= SAMPLED_BLOCKS => Stepping::Sampling,
            _ => Stepping::Straight,
        };
        let before = self.board.generation();
        let outcome = self.board.approach(goal.generation, stepping, cancel);
        if self.board.generation() != before {
            self.progressed_at = Instant::now();
        }
        if let Err(error) = outcome {
            self.stop(News::CannotStep(error));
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
        if self.frames.aiming.give_up_on_lost_ship(&self.board.universe) {
            self.news(News::LostShip);
        }
        self.published_at = Instant::now();
        let is_at_rest = self.motion == Motion::Paused && self.queue.goal.is_none();
        let frame = self.frames.make(&mut self.board, self.step, is_at_rest);
        let frame = Frame { progress: self.progress, heading_for: self.journey(), ..frame };
        (self.is_stale, self.frame_cost) = (false, self.published_at.elapsed());
        if self.mailbox.swap_frame(Some(frame)).is_none() {
            (self.announce)(BoardEvent::FrameReady);
        }
    }
}

//! Where the person is in the tour or the puzzles, and whether they have done what it asks.

use super::outbox::Outbox;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::store::{List, Resumable};
use crate::tui::exercises::{Exercise, RequiredAction, Series};
use crate::tui::jobs::tasks::{self, TaskResult};
use crate::tui::jobs::{Answer, Ticket};
use crate::tui::runner::Speed;

/// Stands in the list of progress once the tour has been begun or declined.
const TOUR_SEEN: &str = "tour";

/// Starts the entry that names the step at which the tour was left.
const TOUR_AT: &str = "tour at ";

/// What the line above the board offers.
pub(crate) enum Offer<'a> {
    Tour,
    /// A drawing from an earlier run, by its label.
    Drawing(&'a str),
}

/// What the person has asked of the guide.
#[derive(Clone, Copy)]
pub(super) enum GuideStep {
    Start(Series, usize),
    GoOn,
    Hint,
}

/// The parts of a tab's state that an exercise can ask to see changed.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub generation: u128,
    pub speed: Speed,
    pub cursor: Point,
    pub explains: bool,
}

/// How far the person has run, rewound and moved since the exercise began.
struct ActionTotals {
    last: Observation,
    forward: u128,
    backward: u128,
    moves: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AttemptStatus {
    Untried,
    NotYet(String),
    /// The board holds the solution that was asked for, and not the person's own.
    Shown,
    Done,
}

/// One go at an exercise.
pub(crate) struct Attempt {
    pub series: Series,
    pub index: usize,
    /// The step before, if it was done just now.
    pub just_done: Option<&'static Exercise>,
    pub status: AttemptStatus,
    pub shows_hint: bool,
    /// Whether the answer has been set running, as is done once when a puzzle is won.
    has_been_run: bool,
    totals: Option<ActionTotals>,
    verdict: Option<Ticket<TaskResult<()>>>,
}

impl Attempt {
    pub fn exercise(&self) -> &'static Exercise {
        &self.series.exercises()[self.index]
    }

    pub fn next(&self) -> Option<&'static Exercise> {
        self.series.exercises().get(self.index + 1)
    }

    pub fn is_done(&self) -> bool {
        self.status == AttemptStatus::Done
    }
}

pub(crate) struct Guide {
    /// The entries of [`List::Progress`].
    progress: Vec<String>,
    attempt: Option<Attempt>,
    /// The step that the tour goes on from, which is the last one begun.
    tour_resumes_at: usize,
    /// The drawing that is on offer. A run that starts with one does not offer the tour.
    drawing: Option<(String, Resumable)>,
    offers_tour: bool,
}

impl Guide {
    pub(super) fn new(progress: Vec<String>, drawing: Option<(String, Resumable)>) -> Self {
        let left_at = progress.iter().find_map(|entry| entry.strip_prefix(TOUR_AT));
        let step =
            Series::Tour.exercises().iter().position(|step| Some(step.name.as_str()) == left_at);
        let offers_tour = drawing.is_none() && Self::would_offer_tour(&progress);
        Self { progress, attempt: None, tour_resumes_at: step.unwrap_or(0), drawing, offers_tour }
    }

    pub fn would_offer_tour(progress: &[String]) -> bool {
        !progress.iter().any(|entry| entry == TOUR_SEEN)
    }

    pub fn offer(&self) -> Option<Offer<'_>> {
        let drawing = self.drawing.as_ref().map(|(label, _)| Offer::Drawing(label));
        drawing.or(self.offers_tour.then_some(Offer::Tour))
    }

    /// Ends the offer of a drawing, and returns that drawing.
    pub(super) fn take_drawing(&mut self) -> Option<Resumable> {
        self.drawing.take().map(|(_, drawing)| drawing)
    }

    pub(super) fn resume_tour_at(&mut self, index: usize, outbox: &mut Outbox) {
        self.tour_resumes_at = index;
        let entry = format!("{TOUR_AT}{}", Series::Tour.exercises()[index].name);
        drop(outbox.ask(tasks::remember(List::Progress, entry)));
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Whether the person is to make something, and has not yet.
    pub(super) fn awaits_answer(&self) -> bool {
        self.attempt().is_some_and(|it| !it.is_done() && it.exercise().makes.is_some())
    }

    pub(super) fn tour_resumes_at(&self) -> usize {
        self.tour_resumes_at
    }

    pub(super) fn has_solved(&self, puzzle: &Exercise) -> bool {
        self.progress.contains(&puzzle.name)
    }

    fn record(&mut self, entry: &str, outbox: &mut Outbox) {
        if !self.progress.iter().any(|known| known == entry) {
            self.progress.push(entry.to_owned());
            // If this cannot be written, the only harm is to be offered the same again.
            drop(outbox.ask(tasks::remember(List::Progress, entry.to_owned())));
        }
    }

    pub(super) fn withdraw_offer(&mut self, outbox: &mut Outbox) {
        (self.offers_tour, self.drawing) = (false, None);
        self.record(TOUR_SEEN, outbox);
    }

    pub(super) fn begin(&mut self, series: Series, index: usize, outbox: &mut Outbox) {
        self.withdraw_offer(outbox);
        let has_board = series.exercises()[index].board.is_some();
        if series == Series::Tour {
            self.resume_tour_at(index, outbox);
        }
        let before = self.attempt.as_ref().filter(|it| it.is_done() && !has_board);
        self.attempt = Some(Attempt {
            series,
            index,
            just_done: before.map(Attempt::exercise),
            status: AttemptStatus::Untried,
            shows_hint: false,
            has_been_run: false,
            totals: None,
            verdict: None,
        });
    }

    /// True once for each puzzle, when it has just been won.
    pub(super) fn take_win(&mut self) -> bool {
        let won = self.attempt.as_mut().filter(|it| it.series == Series::Puzzles && it.is_done());
        won.is_some_and(|attempt| !std::mem::replace(&mut attempt.has_been_run, true))
    }

    pub(super) fn leave(&mut self) {
        self.attempt = None;
    }

    pub(super) fn show_hint(&mut self) {
        if let Some(attempt) = &mut self.attempt {
            attempt.shows_hint = true;
        }
    }

    fn open_attempt(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut().filter(|attempt| !attempt.is_done())
    }

    pub(super) fn solution_shown(&mut self) {
        if let Some(attempt) = self.open_attempt() {
            (attempt.status, attempt.verdict) = (AttemptStatus::Shown, None);
        }
    }

    fn succeed(&mut self, outbox: &mut Outbox) {
        let Some(attempt) = self.open_attempt() else { return };
        attempt.status = AttemptStatus::Done;
        let (series, exercise, is_last) =
            (attempt.series, attempt.exercise(), attempt.next().is_none());
        match series {
            Series::Puzzles => self.record(&exercise.name, outbox),
            Series::Tour if is_last => self.resume_tour_at(0, outbox),
            Series::Tour => {}
        }
    }

    /// The person has changed the board to `drawn`, or has taken back all that they drew.
    pub(super) fn board_edited(&mut self, drawn: Option<&Pattern>, outbox: &mut Outbox) {
        let Some(attempt) = self.open_attempt().filter(|it| it.exercise().makes.is_some()) else {
            return;
        };
        let drawn = drawn.filter(|pattern| !pattern.cells.is_empty());
        attempt.verdict = drawn.map(|it| outbox.ask(tasks::judge(attempt.exercise(), it.clone())));
        if drawn.is_none() {
            attempt.status = AttemptStatus::Untried;
        }
    }

    pub(super) fn pattern_opened(&mut self, outbox: &mut Outbox) {
        self.attempt.take_if(|attempt| {
            attempt.is_done() || !matches!(attempt.exercise().does, Some(RequiredAction::Open))
        });
        self.succeed(outbox);
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        let Some(attempt) = self.open_attempt() else { return };
        match answer.claim(&mut attempt.verdict) {
            Some(Ok(())) => self.succeed(outbox),
            Some(Err(objection)) => attempt.status = AttemptStatus::NotYet(objection),
            None => {}
        }
    }

    pub(super) fn observe(&mut self, now: Observation, outbox: &mut Outbox) {
        let Some(attempt) = self.open_attempt() else { return };
        let Some(required) = attempt.exercise().does else { return };
        let totals = attempt.totals.get_or_insert(ActionTotals {
            last: now,
            forward: 0,
            backward: 0,
            moves: 0,
        });
        totals.forward += now.generation.saturating_sub(totals.last.generation);
        totals.backward += totals.last.generation.saturating_sub(now.generation);
        totals.moves += u64::from(now.explains && now.cursor != totals.last.cursor);
        totals.last = now;
        let is_done = match required {
            RequiredAction::Run(generations) => totals.forward >= u128::from(generations),
            RequiredAction::Rewind(generations) => {
                totals.backward >= u128::from(generations)
                    || (totals.backward > 0 && now.generation == 0)
            }
            RequiredAction::Speed(rate) => now.speed >= Speed::Rate(rate.into()),
            RequiredAction::Visit(cells) => totals.moves >= cells,
            RequiredAction::Explain => now.explains,
            RequiredAction::Open => false,
        };
        if is_done {
            self.succeed(outbox);
        }
    }
}

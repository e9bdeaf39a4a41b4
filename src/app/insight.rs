//! What the app finds out about the board in the background: its objects, when it settles, and
//! what a placement would come to. Each inquiry waits its turn, so none takes much from the engine.

use std::time::{Duration, Instant};

use super::{App, Chore, Tool};
use crate::analysis::{self, Identity, Kind, Sighting, Tally};
use crate::count::brief;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::population::Population;
use crate::runner::{Command, Motion, Purpose};

/// Cells to look at beyond the area of interest, so that what overlaps it is seen whole.
const SPOT_MARGIN: i128 = 48;
/// While the board runs, an inquiry is followed by a rest this many times as long.
const REST_FACTOR: u32 = 15;
const MAX_SETTLING_EFFORT: u128 = 1 << 21;

/// A state of the board: its revision, which counts edits, and its generation.
type Moment = (u64, u128);

pub(crate) struct Insight {
    revision: u64,
    /// The objects last found, or `None` if there were too many cells.
    pub sightings: Option<Vec<Sighting>>,
    pub census: Vec<Tally>,
    /// How many cells they were found among.
    pub censused: Population,
    /// What was last looked at. No area means the whole board.
    spotted: Option<(Moment, Option<Rect>)>,
    spotting: Turn,
    /// The generation at which the board settles, once that is known.
    settles_at: Option<u128>,
    is_settling_told: bool,
    settling_effort: u128,
    settling: Turn,
    pub forecast: Option<Forecast>,
    pub forecast_distance: u128,
    is_forecasting: bool,
}

/// Paces one kind of inquiry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Ready,
    Busy(Instant),
    Resting(Instant),
}

impl Turn {
    fn rest(&mut self, now: Instant, least: Duration) {
        if let Self::Busy(since) = *self {
            *self = Self::Resting(now + ((now - since) * REST_FACTOR).max(least));
        }
    }

    fn is_ready(&mut self, now: Instant) -> bool {
        if matches!(*self, Self::Resting(until) if now >= until) {
            *self = Self::Ready;
        }
        *self == Self::Ready
    }
}

#[derive(Default)]
pub(crate) struct Forecast {
    pub cells: Option<Cells>,
    /// The board and the cursor that were last asked about.
    asked: Option<(Moment, Point)>,
}

impl Insight {
    pub(super) fn new() -> Self {
        Self {
            revision: 0,
            sightings: Some(Vec::new()),
            census: Vec::new(),
            censused: Population::ZERO,
            spotted: None,
            spotting: Turn::Ready,
            settles_at: None,
            is_settling_told: false,
            settling_effort: 0,
            settling: Turn::Ready,
            forecast: None,
            forecast_distance: 200,
            is_forecasting: false,
        }
    }

    pub(super) fn board_changed(&mut self) {
        self.revision += 1;
        (self.settles_at, self.is_settling_told, self.settling_effort) = (None, false, 0);
    }

    pub(super) fn ghost_changed(&mut self) {
        self.forecast.iter_mut().for_each(|forecast| forecast.asked = None);
    }

    pub(super) fn spotted(
        &mut self,
        sightings: Option<Vec<Sighting>>,
        among: Population,
        now: Instant,
    ) {
        self.census = analysis::tally(sightings.as_deref().unwrap_or_default());
        (self.sightings, self.censused) = (sightings, among);
        self.spotting.rest(now, Duration::from_millis(60));
    }

    pub(super) fn settled(&mut self, generation: Option<u128>, revision: u64, now: Instant) {
        self.settling.rest(now, Duration::from_millis(200));
        if revision == self.revision {
            self.settles_at = generation;
        }
    }
}

impl App {
    /// The generation at which the board settled, if it has by now. What never moved does not count.
    pub fn settled_at(&self) -> Option<u128> {
        let settles_at =
            self.insight.settles_at.filter(|&generation| generation <= self.frame.generation);
        settles_at.filter(|&generation| generation > self.keeper.last_edit.generation)
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.insight.settles_at.is_some_and(|generation| generation <= self.frame.generation)
    }

    /// Further out, a label would be larger than a crowd of objects.
    pub fn can_label(&self) -> bool {
        self.camera.zoom.scale() <= 2
    }

    pub fn object_at_cursor(&self) -> Option<&Sighting> {
        let sightings =
            self.insight.sightings.as_ref().filter(|_| self.camera.zoom.scale() == 0)?;
        let around = sightings.iter().filter(|sighting| sighting.bounds.contains(self.cursor));
        around.max_by_key(|sighting| sighting.cells.contains(&self.cursor))
    }

    pub(super) fn tend_insight(&mut self) {
        if !self.is_frame_current() {
            return;
        }
        let moment = (self.insight.revision, self.frame.generation);
        self.tend_spotting(moment);
        self.tend_settling();
        self.tend_forecast(moment);
    }

    fn tend_spotting(&mut self, moment: Moment) {
        let wanted = match self.camera.zoom.scale() {
            _ if self.screensaver.is_some() => return,
            _ if self.panels.census => None,
            _ if self.panels.labels && self.can_label() => Some(self.camera.area()),
            0 => Some(Rect::square(self.cursor, 1)),
            _ => return,
        };
        let covers = |seen: Option<Rect>| {
            seen.is_none_or(|seen| wanted.is_some_and(|wanted| seen.encloses(wanted)))
        };
        if self.insight.spotted.is_some_and(|(seen_at, seen)| seen_at == moment && covers(seen)) {
            return;
        }
        // Paused, there is no engine to spare.
        let is_resting = matches!(self.insight.spotting, Turn::Resting(_));
        if self.insight.spotting.is_ready(self.now) || (is_resting && self.motion == Motion::Paused)
        {
            let area = wanted.map(|area| area.grown(8));
            (self.insight.spotted, self.insight.spotting) =
                (Some((moment, area)), Turn::Busy(self.now));
            self.send(Command::Snapshot(Purpose::Spot, area.map(|area| area.grown(SPOT_MARGIN))));
        }
    }

    pub(super) fn spot(&mut self, pattern: Pattern) {
        let area = self.insight.spotted.and_then(|(_, area)| area);
        self.start_chore(Chore::Spot(pattern, area.map(|area| area.grown(SPOT_MARGIN))));
    }

    /// Looks a little further ahead than the board has run, and again each time that it catches up.
    fn tend_settling(&mut self) {
        let (settled_at, insight) = (self.settled_at(), &mut self.insight);
        if let Some(generation) =
            settled_at.filter(|_| !std::mem::replace(&mut insight.is_settling_told, true))
        {
            if self.notice.is_none() {
                self.tell(format!("Settled at generation {}", brief(generation)));
            }
            return;
        }
        let age = self.frame.generation.saturating_sub(self.keeper.last_edit.generation);
        let is_due =
            age > insight.settling_effort / 4 && insight.settling_effort < MAX_SETTLING_EFFORT;
        let is_ready = insight.settling.is_ready(self.now)
            || (matches!(insight.settling, Turn::Resting(_)) && self.motion == Motion::Paused);
        if insight.settles_at.is_none() && is_due && is_ready {
            insight.settling_effort = age.saturating_mul(8).clamp(2048, MAX_SETTLING_EFFORT);
            insight.settling = Turn::Busy(self.now);
            let (pattern, effort, revision) =
                (self.keeper.last_edit.clone(), insight.settling_effort as u64, insight.revision);
            self.start_chore(Chore::Settle { pattern, effort, revision });
        }
    }

    pub(super) fn identify(&mut self, pattern: Pattern) {
        self.tell("Identifying…");
        self.start_chore(Chore::Identify(pattern));
    }

    pub(super) fn identified(&mut self, identity: &Identity) {
        self.tell(match (identity.kind(), identity.apgcode()) {
            (Kind::Unknown, _) => {
                "Unknown: it neither repeated nor settled in the time given".to_owned()
            }
            (_, Some(code)) if code.len() <= 40 => format!("Identified: {identity} ({code})"),
            _ => format!("Identified: {identity}"),
        });
    }

    pub(super) fn toggle_forecast(&mut self) {
        if self.insight.forecast.take().is_none() {
            self.set_forecast_distance(self.insight.forecast_distance);
        }
    }

    pub(super) fn set_forecast_distance(&mut self, generations: u128) {
        self.pause();
        (self.insight.forecast, self.insight.forecast_distance) =
            (Some(Forecast::default()), generations);
    }

    fn tend_forecast(&mut self, moment: Moment) {
        if !matches!(self.tool, Tool::Ghost(_)) {
            self.insight.forecast = None;
        }
        let Some(forecast) =
            self.insight.forecast.as_mut().filter(|_| !self.insight.is_forecasting)
        else {
            return;
        };
        if forecast.asked.replace((moment, self.cursor)) != Some((moment, self.cursor)) {
            self.insight.is_forecasting = true;
            self.send(Command::Snapshot(Purpose::Forecast, None));
        }
    }

    pub(super) fn forecast(&mut self, mut board: Pattern) {
        let Some((placed, vacated)) = self.placing() else {
            return self.insight.is_forecasting = false;
        };
        board.cells =
            board.cells.without(&vacated.map(Cells::filled).unwrap_or_default()).union(&placed);
        board.settle_on(board.rule.clone());
        self.start_chore(Chore::Forecast(board, self.insight.forecast_distance));
    }

    pub(super) fn forecasted(&mut self, outcome: Result<Cells, String>) {
        self.insight.is_forecasting = false;
        match (outcome, &mut self.insight.forecast) {
            (Ok(cells), Some(forecast)) => forecast.cells = Some(cells),
            (Err(cause), Some(_)) => {
                self.insight.forecast = None;
                self.complain(format!("No preview: {cause}"));
            }
            (_, None) => {}
        }
    }
}

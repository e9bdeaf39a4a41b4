//! The preview: what the board would come to if the ghost were put down where it is.

use crate::board::Placement;
use crate::geometry::Point;
use crate::tui::jobs::tasks::{self, ForecastResult, TaskResult};
use crate::tui::jobs::{Answer, Ticket};
use crate::tui::state::outbox::Outbox;

/// All that tells one placement from another on the same board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Proposal {
    pub generation: u128,
    pub cursor: Point,
    pub ghost_revision: u64,
}

pub(crate) struct Forecast {
    is_on: bool,
    distance: u128,
    /// What was last asked about, and the answer once it has come.
    asked: Option<Proposal>,
    ticket: Option<Ticket<TaskResult<ForecastResult>>>,
    result: Option<ForecastResult>,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { is_on: false, distance: 200, asked: None, ticket: None, result: None }
    }
}

impl Forecast {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// How many generations on it looks.
    pub fn distance(&self) -> u128 {
        self.distance
    }

    /// The outcome of the very placement and distance that are shown, once it is known.
    pub fn result(&self) -> Option<&ForecastResult> {
        self.result.as_ref()
    }

    pub fn open(&mut self, distance: u128) {
        *self = Self { is_on: true, distance, ..Self::default() };
    }

    pub fn close(&mut self) {
        *self = Self { distance: self.distance, ..Self::default() };
    }

    pub(super) fn board_changed(&mut self) {
        (self.asked, self.ticket, self.result) = (None, None, None);
    }

    /// Asks about `proposal`, unless it is the one last asked about. That cancels the older one.
    pub fn refresh(&mut self, proposal: Proposal, placement: Placement, outbox: &mut Outbox) {
        if self.is_on && self.asked != Some(proposal) {
            self.ticket = Some(outbox.ask(tasks::forecast(placement, self.distance)));
            (self.asked, self.result) = (Some(proposal), None);
        }
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        match answer.claim(&mut self.ticket) {
            Some(Ok(result)) => self.result = Some(result),
            Some(Err(cause)) => {
                self.close();
                outbox.complain(format!("No preview: {cause}"));
            }
            None => {}
        }
    }
}

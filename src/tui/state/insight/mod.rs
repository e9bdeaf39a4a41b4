//! What the app finds out about the board in the background: its objects, when it settles, and
//! what a placement would come to.

mod forecast;
mod identity;
mod objects;
mod query;
mod settling;

use forecast::Forecast;
pub(super) use forecast::Proposal;
use identity::Identification;
use objects::Objects;
pub(super) use objects::Region;
use settling::Settling;

use super::outbox::Outbox;
use super::tab_id::TabId;
use crate::pattern::Cells;
use crate::tui::jobs::Answer;

/// Another tab's board, laid over this one.
pub(crate) struct Comparison {
    pub(in crate::tui::state) with: TabId,
    pub title: String,
    pub cells: Cells,
}

#[derive(Default)]
pub(crate) struct Insight {
    pub objects: Objects,
    pub settling: Settling,
    pub forecast: Forecast,
    pub identity: Identification,
    pub comparison: Option<Comparison>,
}

impl Insight {
    /// The cells have changed other than by stepping, so answers about the old ones are stale.
    pub(super) fn board_changed(&mut self) {
        self.forget_identity();
        self.objects.board_changed();
        self.settling.board_changed();
        self.forecast.board_changed();
    }

    /// Returns whether the answer was the identity.
    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) -> bool {
        self.objects.receive(answer, outbox.now());
        self.settling.receive(answer, outbox.now());
        self.forecast.receive(answer, outbox);
        self.identity.receive(answer)
    }

    /// This also cancels the search for it, which is the only one here that may have no time limit.
    pub(super) fn forget_identity(&mut self) {
        self.identity = Identification::default();
    }
}

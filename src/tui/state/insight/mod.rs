//! What the app finds out about the board in the background: its objects, when it settles, and
//! what a placement would come to.

mod forecast;
mod objects;
mod query;
mod settling;

pub(super) use forecast::Proposal;
pub(super) use objects::Region;

use super::outbox::Outbox;
use super::tab_id::TabId;
use crate::analysis::{Anatomy, Kind, Report};
use crate::geometry::Rect;
use crate::pattern::Cells;
use crate::text::with_commas;
use crate::tui::jobs::{Answer, Ticket, tasks};
use forecast::Forecast;
use objects::Objects;
use settling::Settling;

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
    identity: Option<Ticket<(u128, Report)>>,
    /// The rotor and the stator of the oscillator last identified, until Esc or an edit.
    pub anatomy: Option<Anatomy>,
    pub comparison: Option<Comparison>,
}

impl Insight {
    /// The cells have changed other than by stepping, so answers about the old ones are stale.
    pub(super) fn board_changed(&mut self) {
        (self.identity, self.anatomy) = (None, None);
        self.objects.board_changed();
        self.settling.board_changed();
        self.forecast.board_changed();
    }

    /// Finds out what the cells in `area`, or all of them, are, and then says so.
    pub(super) fn identify(&mut self, area: Option<Rect>, outbox: &mut Outbox) {
        outbox.tell_until_a_key("Identifying…");
        self.identity = Some(outbox.ask(tasks::identify(area)));
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        self.objects.receive(answer, outbox.now());
        self.settling.receive(answer, outbox.now());
        self.forecast.receive(answer, outbox);
        if let Some((generation, report)) = answer.claim(&mut self.identity) {
            let identity = &report.identity;
            let heading = match (identity.kind(), identity.apgcode()) {
                (Kind::Unknown, _) => "Unknown".to_owned(),
                _ if let Some(lifespan) = identity.lifespan().filter(|_| generation > 0) => {
                    let end = with_commas(generation + u128::from(lifespan));
                    format!("Identified: {identity}, at generation {end}")
                }
                (_, Some(code)) if code.len() <= 40 => format!("Identified: {identity} ({code})"),
                _ => format!("Identified: {identity}"),
            };
            outbox.tell_until_a_key([vec![heading], report.details()].concat().join("; "));
            let is_oscillator = identity.kind() == Kind::Oscillator;
            self.anatomy = report.measures.and_then(|it| it.anatomy).filter(|_| is_oscillator);
        }
    }

    /// Cancels the analysis that has no limit on time. The rest end by themselves.
    pub(super) fn stop_working(&mut self) {
        self.identity = None;
    }

    /// Whether a pattern is being identified, or the picture of one is up.
    pub(super) fn has_identity(&self) -> bool {
        self.identity.is_some() || self.anatomy.is_some()
    }

    pub(super) fn put_identity_away(&mut self) {
        (self.identity, self.anatomy) = (None, None);
    }
}

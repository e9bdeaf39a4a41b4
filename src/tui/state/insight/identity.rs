//! What kind of pattern the board or the selection is, for the "What is this?" panel.

use crate::analysis::{Anatomy, Kind, Report, Unsettled};
use crate::geometry::Rect;
use crate::text::with_commas;
use crate::tui::jobs::{Answer, Ticket, tasks};
use crate::tui::state::outbox::Outbox;

#[derive(Default)]
pub(crate) struct Identification {
    /// The selection that was last asked about, which is `None` for the whole board.
    asked: Option<Option<Rect>>,
    ticket: Option<Ticket<(u128, Report)>>,
    /// The generation that was examined, and what was found.
    report: Option<(u128, Report)>,
}

impl Identification {
    /// Asks about `selection`, unless that has been done. Only an `is_thorough` search has no time
    /// limit.
    pub fn refresh(&mut self, selection: Option<Rect>, is_thorough: bool, outbox: &mut Outbox) {
        if self.asked != Some(selection) {
            let ticket = Some(outbox.ask(tasks::identify(selection, is_thorough)));
            *self = Self { asked: Some(selection), ticket, report: None };
        }
    }

    /// Returns whether this was the answer.
    pub(super) fn receive(&mut self, answer: &mut Answer) -> bool {
        let report = answer.claim(&mut self.ticket);
        report.map(|report| self.report = Some(report)).is_some()
    }

    /// The verdict and its details, once they are known.
    pub fn in_words(&self) -> Option<(String, Vec<String>)> {
        let (generation, report) = self.report.as_ref()?;
        let identity = &report.identity;
        let verdict = match identity.lifespan().filter(|_| *generation > 0) {
            _ if identity.unsettled() == Some(&Unsettled::Stopped) => {
                return Some(("too much to tell quickly".to_owned(), Vec::new()));
            }
            Some(0) => "has settled".to_owned(),
            Some(lifespan) => {
                format!("settles at generation {}", with_commas(generation + u128::from(lifespan)))
            }
            None => identity.to_string(),
        };
        let code = identity.apgcode().filter(|code| code.len() <= 40).map(str::to_owned);
        Some((verdict, code.into_iter().chain(report.details()).collect()))
    }

    /// The rotor and the stator, if it is an oscillator.
    pub fn anatomy(&self) -> Option<&Anatomy> {
        let (_, report) =
            self.report.as_ref().filter(|(_, it)| it.identity.kind() == Kind::Oscillator)?;
        report.measures.as_ref()?.anatomy.as_ref()
    }
}

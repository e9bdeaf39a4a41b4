//! Cells that float at the cursor until they are put down.
//!
//! Moving or turning cells can cost any amount, so a ghost only describes that. The work is done
//! by a task, or by the runner when the ghost lands.

use crate::board::PasteMode;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Field, Pattern};
use crate::rule::Coding;

#[derive(Clone)]
pub(crate) struct Ghost {
    name: String,
    /// The cells at phase 0, and at the present phase.
    source: Field,
    cells: Field,
    /// How the rule that the cells came from codes its states.
    coding: Coding,
    phase: i32,
    pub mode: PasteMode,
    /// The one of its cells, live or dead, that is at the cursor.
    handle: Point,
    /// The area that it was picked up from, which is emptied when it lands.
    vacates: Option<Rect>,
}

impl Ghost {
    pub(super) fn centred(name: String, pattern: Pattern) -> Self {
        let (cells, coding) = (pattern.cells, pattern.rule.coding());
        let handle = cells.extent().map(Rect::centre).unwrap_or_default();
        Self {
            name,
            source: cells.clone(),
            cells,
            coding,
            phase: 0,
            mode: PasteMode::Or,
            handle,
            vacates: None,
        }
    }

    /// The cells stay on the board until they land elsewhere, so nothing can be lost on the way.
    pub(super) fn lifted(cells: Pattern, from: Rect, handle: Point) -> Self {
        Self { handle, vacates: Some(from), ..Self::centred("the selection".to_owned(), cells) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn cells(&self) -> &Field {
        &self.cells
    }

    pub fn coding(&self) -> Coding {
        self.coding
    }

    pub(super) fn source(&self) -> &Field {
        &self.source
    }

    /// How many generations it is on from its source, or if negative, back.
    pub fn phase(&self) -> i32 {
        self.phase
    }

    pub fn vacates(&self) -> Option<Rect> {
        self.vacates
    }

    /// How far its cells have to move to lie at `cursor`.
    pub fn offset(&self, cursor: Point) -> Point {
        cursor - self.handle
    }

    /// The box around it when it lies at `cursor`.
    pub fn bounds(&self, cursor: Point) -> Option<Rect> {
        Some(self.cells.extent()?.translated(self.offset(cursor)))
    }

    /// Takes its source and its cells as they are after turning.
    pub(super) fn set_turned(&mut self, orientation: Orientation, source: Field, cells: Field) {
        (self.source, self.cells, self.handle) = (source, cells, orientation.apply(self.handle));
    }

    pub(super) fn set_phase(&mut self, phase: i32, cells: Field) {
        (self.phase, self.cells) = (phase, cells);
    }

    pub(super) fn shift_vacated(&mut self, by: Point) {
        self.vacates = self.vacates.map(|area| area.translated(by));
    }

    /// It has been put down once, and from now on is a copy.
    pub(super) fn become_copy(&mut self) {
        self.vacates = None;
    }
}

//! The objects on the board, for labels, the census and the name under the cursor.

use std::time::{Duration, Instant};

use super::query::ThrottledQuery;
use crate::analysis::{Object, Tally};
use crate::geometry::{Point, Rect};
use crate::population::Population;
use crate::tui::jobs::Answer;
use crate::tui::jobs::tasks::{self, FoundObjects};
use crate::tui::state::outbox::Outbox;

/// Cells to look at beyond the area of interest, so that what overlaps it is seen whole.
const MARGIN: i128 = 48;
/// The area is made this much larger, so that a small move needs no new look.
const SLACK: i128 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Region {
    WholeBoard,
    Area(Rect),
}

#[derive(Default)]
pub(crate) struct Objects {
    objects: Vec<Object>,
    obstacle: Option<&'static str>,
    census: Vec<Tally>,
    places: Vec<(String, Rect)>,
    /// How many cells they were found among.
    among: Population,
    /// The generation and the region that were last looked at, unless edited since.
    looked_at: Option<(u128, Region)>,
    query: ThrottledQuery<FoundObjects>,
}

impl Objects {
    /// The objects last found.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Why the search for objects was skipped.
    pub fn obstacle(&self) -> Option<&'static str> {
        self.obstacle
    }

    pub fn census(&self) -> &[Tally] {
        &self.census
    }

    /// The box of the next object with this code, counting on from one at `cursor`.
    pub fn next_place(&self, apgcode: &str, cursor: Point) -> Option<Rect> {
        let mut places = self.places.iter().filter(|(code, _)| code == apgcode).map(|it| it.1);
        places.clone().skip_while(|place| place.centre() != cursor).nth(1).or(places.next())
    }

    /// How many of the cells looked at belong to no object.
    pub fn unsettled_cells(&self) -> Population {
        let in_objects: u64 = self.objects.iter().map(|found| found.cells.len() as u64).sum();
        self.among.minus(in_objects.into())
    }

    /// The object whose box holds `cell`, and rather one that has that very cell.
    pub fn at(&self, cell: Point) -> Option<&Object> {
        let around = self.objects.iter().filter(|object| object.bounds.contains(cell));
        around.max_by_key(|object| object.cells.contains(&cell))
    }

    pub(super) fn board_changed(&mut self) {
        self.looked_at = None;
    }

    /// Looks for the objects in `region`, unless they are known or it is too soon.
    pub fn refresh(
        &mut self,
        region: Region,
        generation: u128,
        is_paused: bool,
        outbox: &mut Outbox,
    ) {
        let is_known = match (self.looked_at.filter(|&(seen, _)| seen == generation), region) {
            (Some((_, Region::WholeBoard)), _) => true,
            (Some((_, Region::Area(seen))), Region::Area(wanted)) => seen.encloses(wanted),
            _ => false,
        };
        if is_known || !self.query.is_ready(outbox.now(), is_paused) {
            return;
        }
        let area = if let Region::Area(area) = region { Some(area.grown(SLACK)) } else { None };
        self.looked_at = Some((generation, area.map_or(Region::WholeBoard, Region::Area)));
        self.query.ask(tasks::find_objects(area.map(|area| area.grown(MARGIN))), outbox);
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, now: Instant) {
        if let Some(found) = self.query.claim(answer, now, Duration::from_millis(60)) {
            self.take(found);
        }
    }

    pub fn take(&mut self, found: FoundObjects) {
        self.obstacle = found.objects.as_ref().err().copied();
        (self.objects, self.among) = (found.objects.unwrap_or_default(), found.among);
        (self.census, self.places) = (found.census, found.places);
    }
}

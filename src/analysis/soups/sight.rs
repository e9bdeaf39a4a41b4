//! Counts common ash by sight: each clump is cut out of a bitmap, and looked up by its bits.
//!
//! It knows only still lifes and oscillators of period 2. Clumps are cut from both phases laid over
//! each other, so they never come within reach of one another, and each can be judged alone.

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::group::GroupingLimits;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::shape::{REACH, SparseShape};
use crate::engine::dish::Dish;
use crate::geometry::Point;
use crate::pattern::block;
use crate::work::CancelToken;

/// A clump is cut from a window of 64 columns and this many rows.
const WINDOW_ROWS: usize = 32;

const REACH_IN_ROWS: usize = REACH as usize;

/// The column of a clump's window in which its first cell lies.
const MIDDLE: usize = 32;

/// A clump with a cell in these columns may go on outside its window.
const WINDOW_EDGES: u64 = 0b11 << 62 | 0b11;

/// The memory of clumps starts afresh when it holds this many.
const CAPACITY: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Sight {
    first_phase: Canvas,
    both_phases: Canvas,
    /// `None` for a clump that is no still life or oscillator of period 2.
    known: FxHashMap<Box<[u64]>, Option<Placed>>,
}

impl Sight {
    /// The clumps in the dish, if it knows them all. They are not in their places.
    pub fn clumps(
        &mut self,
        dish: &mut Dish,
        catalog: &mut Catalog,
        cancel: &CancelToken,
    ) -> Option<Vec<Placed>> {
        self.first_phase.clear(dish.area(), WINDOW_ROWS);
        self.both_phases.clear(dish.area(), WINDOW_ROWS);
        for (corner, rows) in dish.bitmaps() {
            self.first_phase.add(corner, &rows);
            self.both_phases.add(corner, &rows);
        }
        dish.next_bitmaps().for_each(|(corner, rows)| self.both_phases.add(corner, &rows));

        let (mut clumps, mut place) = (Vec::with_capacity(64), 0);
        while let Some(first) = self.both_phases.first_from(place) {
            place = first;
            let mut window = [0; WINDOW_ROWS];
            let height = self.flood(first - MIDDLE, &mut window)?;
            for (y, row) in window[..height].iter_mut().enumerate() {
                let start = self.both_phases.below(first - MIDDLE, y);
                self.both_phases.erase(start, *row);
                *row &= self.first_phase.row(start);
            }
            clumps.push(self.look_up(&window[..height], catalog, cancel)?);
        }
        Some(clumps)
    }

    /// Fills a blank window with all that its top middle cell reaches, and gives the rows used,
    /// unless that does not fit.
    fn flood(&self, corner: usize, window: &mut [u64; WINDOW_ROWS]) -> Option<usize> {
        let (mut height, mut has_grown) = (1, true);
        window[0] = 1 << MIDDLE;
        while std::mem::take(&mut has_grown) {
            let mut y = 0;
            while y < height + REACH_IN_ROWS {
                let near = window.get(y.saturating_sub(REACH_IN_ROWS)..=y + REACH_IN_ROWS)?;
                let near = near.iter().fold(0, |all, row| all | row);
                let near = near | near << 1 | near >> 1;
                let row = (near | near << 1 | near >> 1)
                    & self.both_phases.row(self.both_phases.below(corner, y));
                has_grown |= row != window[y];
                window[y] = row;
                y += 1;
                height = if row == 0 { height } else { height.max(y) };
            }
        }
        window[..height].iter().all(|row| row & WINDOW_EDGES == 0).then_some(height)
    }

    fn look_up(
        &mut self,
        rows: &[u64],
        catalog: &mut Catalog,
        cancel: &CancelToken,
    ) -> Option<Placed> {
        if let Some(known) = self.known.get(rows) {
            return known.clone();
        }
        if self.known.len() == CAPACITY {
            self.known.clear();
        }
        let shape = SparseShape::from_iter(block::points(Point::default(), rows));
        let (placed, _) =
            catalog.look_up(&shape, 0, GroupingLimits::QUICK.trace_limit, cancel).ok()?;
        let is_common = |motion: PeriodicMotion| motion.period <= 2 && !motion.moves();
        let placed = placed.filter(|it| is_common(it.entry.orbit.motion));
        self.known.entry(rows.into()).or_insert(placed).clone()
    }
}

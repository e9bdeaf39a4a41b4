//! Takes the gliders that have escaped off the tiles, so that they cost nothing to step.
//!
//! In Life nothing advances into empty space faster than a glider: `x + y` can grow by only one in
//! two generations. That is Conway's proof that no diagonal ship is faster than c/4. So a glider
//! that is clear of everything behind it will never be caught.

use std::collections::BinaryHeap;

use super::glider::{Glider, Heading};
use super::map::TileMap;
use super::shape::{HEIGHT, WIDTH};
use crate::geometry::{Point, Rect};
use crate::pattern::Node;

/// How far a glider's foremost cell must lead the rest. It allows 4 for the glider's own length,
/// 4 for the reach of two cells, and the remainder for advancing by fits and starts.
const LEAD: i128 = 12;

/// A glider must be alone for this many cells around its foremost one. Then it cannot touch
/// another that flies beside it.
const ELBOW_ROOM: usize = 6;

/// The work to let pass between searches, in bands: a fixed part, a part for each tile, and a part
/// for each glider that the last search had to put back. Searching then costs at most a 30th.
const WAIT: u64 = 1500;
const WAIT_PER_TILE: u64 = 32;
const WAIT_PER_STRAGGLER: u64 = 1000;

/// Each search in a row that finds nothing doubles the part for the tiles, up to this many times.
/// A search runs on one thread, so on a large soup it holds up all the others.
const MOST_DOUBLINGS: u32 = 5;

#[derive(Default)]
pub(super) struct EscapedGliders {
    /// For each heading, the foremost first.
    gliders: [Vec<Glider>; 4],
    /// The most gliders to hold. It is 0 in other rules, and on a bounded grid.
    capacity: usize,
    /// The engine's count of work at which to search again.
    due_at: u64,
    /// The searches in a row that have found nothing.
    misses: u32,
}

impl EscapedGliders {
    /// For Life on the plane. In a tree each glider may take a leaf, and those must fit in a small
    /// part of `budget`.
    pub fn within(budget: usize) -> Self {
        Self { capacity: budget / 8 / Node::LEAF_BYTES, due_at: WAIT, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.gliders.iter().map(Vec::len).sum()
    }

    /// The rows of each glider that touches `area`, with the position of their bit 0.
    pub fn bitmaps(&self, area: Rect, generation: u128) -> impl Iterator<Item = (Point, [u64; 3])> {
        let abreast =
            Heading::ALL.into_iter().zip(&self.gliders).flat_map(move |(heading, gliders)| {
                let (nearest, furthest) = heading.progress_across(area.grown(LEAD));
                let beyond = |progress: i128| {
                    gliders
                        .partition_point(|it| heading.progress(it.cells(generation)[0]) > progress)
                };
                &gliders[beyond(furthest)..beyond(nearest)]
            });
        let bitmaps = abreast.map(move |glider| glider.bitmap(generation));
        bitmaps.filter(move |(corner, _)| area.intersection(Rect::square(*corner, 3)).is_some())
    }

    /// Moves the gliders that have escaped from `map` to the list, if a search is due.
    pub fn lift_if_due(&mut self, map: &mut TileMap, generation: u128, work: u64) {
        if work < self.due_at || self.len() >= self.capacity {
            return;
        }
        let (mut stragglers, before) = (0, self.len());
        for (index, heading) in Heading::ALL.into_iter().enumerate() {
            let (escaped, put_back) = lift(map, heading, generation, self.capacity - self.len());
            self.gliders[index].extend(escaped);
            stragglers += put_back as u64;
        }
        self.misses = if self.len() > before { 0 } else { MOST_DOUBLINGS.min(self.misses + 1) };
        let for_tiles = (WAIT_PER_TILE * map.len() as u64) << self.misses;
        self.due_at = work + WAIT + for_tiles + WAIT_PER_STRAGGLER * stragglers;
    }
}

#[cfg(test)]
impl EscapedGliders {
    pub fn make_due(&mut self) {
        self.due_at = 0;
    }
}

/// Lifts up to `most` gliders off the front, until something else leads. Returns those that are
/// clear of it, and how many others it had to put back.
fn lift(
    map: &mut TileMap,
    heading: Heading,
    generation: u128,
    most: usize,
) -> (Vec<Glider>, usize) {
    let mut front = Front::new(map, heading);
    let (mut lifted, mut clear, mut rear) = (Vec::new(), 0, i128::MAX);
    loop {
        let leader = front.leader(map);
        if leader.is_none_or(|cell| heading.progress(cell) + LEAD <= rear) {
            clear = lifted.len();
        }
        let Some(cell) = leader.filter(|_| lifted.len() < most) else { break };
        let corner = cell.offset(-(ELBOW_ROOM as i128), -(ELBOW_ROOM as i128));
        let around = map.square::<{ 2 * ELBOW_ROOM + 1 }>(corner);
        let Some(glider) = Glider::recognise(corner, &around, heading, generation) else { break };
        map.flip_without_waking(&glider.cells(generation));
        lifted.push(glider);
        rear = heading.progress(cell);
    }
    let stragglers = lifted.split_off(clear);
    for glider in &stragglers {
        map.flip_without_waking(&glider.cells(generation));
    }
    (lifted, stragglers.len())
}

/// The tiles, foremost first.
struct Front {
    heading: Heading,
    /// Each tile, under a progress that none of its cells exceeds.
    tiles: BinaryHeap<(i128, usize)>,
}

impl Front {
    fn new(map: &TileMap, heading: Heading) -> Self {
        let area = |tile: usize| Rect::new(map.corner(tile), WIDTH as i128, HEIGHT as i128);
        let bound = |tile: usize| (heading.progress_across(area(tile)).1, tile);
        Self { heading, tiles: (1..map.len()).map(bound).collect() }
    }

    /// The foremost live cell. A tile is looked into only when its bound puts it first.
    fn leader(&mut self, map: &TileMap) -> Option<Point> {
        loop {
            let (_, tile) = self.tiles.pop()?;
            let Some(cell) = self.foremost_in(map.bitmap(tile)) else { continue };
            let entry = (self.heading.progress(cell), tile);
            self.tiles.push(entry);
            if self.tiles.peek() == Some(&entry) {
                return Some(cell);
            }
        }
    }

    fn foremost_in(&self, (corner, rows): (Point, &[u64; HEIGHT])) -> Option<Point> {
        let (east, south) = (self.heading.0.x as i32, self.heading.0.y as i32);
        let ends = (0..)
            .zip(rows)
            .filter(|(_, row)| **row != 0)
            .map(|(y, row)| (if east > 0 { row.ilog2() } else { row.trailing_zeros() } as i32, y));
        let (x, y) = ends.max_by_key(|(x, y)| east * x + south * y)?;
        Some(corner.offset(x.into(), y.into()))
    }
}

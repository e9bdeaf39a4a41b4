//! Keeps the gliders that have been [lifted](crate::engine::lifting) off the tiles, where they cost
//! nothing to step.

use std::collections::BinaryHeap;

use super::map::TileMap;
use super::shape::{HEIGHT, WIDTH};
use crate::engine::glider::{Glider, Heading};
use crate::engine::lifting::{Front, LEAD, Square, lift};
use crate::geometry::{Point, Rect};
use crate::pattern::Node;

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
            let (escaped, put_back) = lift(
                &mut TileFront::new(map, heading),
                heading,
                generation,
                self.capacity - self.len(),
            );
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

/// The tiles, foremost first.
struct TileFront<'a> {
    map: &'a mut TileMap,
    heading: Heading,
    /// Each tile, under a progress that none of its cells exceeds.
    tiles: BinaryHeap<(i128, usize)>,
}

impl<'a> TileFront<'a> {
    fn new(map: &'a mut TileMap, heading: Heading) -> Self {
        let area = |tile: usize| Rect::new(map.corner(tile), WIDTH as i128, HEIGHT as i128);
        let bound = |tile: usize| (heading.progress_across(area(tile)).1, tile);
        Self { heading, tiles: (1..map.len()).map(bound).collect(), map }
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

impl Front for TileFront<'_> {
    /// A tile is looked into only when its bound puts it first.
    fn leader(&mut self) -> Option<Point> {
        loop {
            let (_, tile) = self.tiles.pop()?;
            let Some(cell) = self.foremost_in(self.map.bitmap(tile)) else { continue };
            let entry = (self.heading.progress(cell), tile);
            self.tiles.push(entry);
            if self.tiles.peek() == Some(&entry) {
                return Some(cell);
            }
        }
    }

    fn square(&self, corner: Point) -> Square {
        self.map.square(corner)
    }

    fn flip(&mut self, cells: &[Point]) {
        self.map.flip_without_waking(cells);
    }
}

//! Which tiles exist, who their neighbours are, and which of them are awake.

use rustc_hash::FxHashMap;

use super::job::{BAND_BITS, ChangedBands, TileJob};
use super::rim::Rim;
use super::shape::{
    BAND, BANDS, HALO, HEIGHT, OWN_COLUMNS, Tile, WIDTH, neighbour_corner, tile_corner,
};
use crate::engine::arena;
use crate::engine::schedule::SweepTimer;
use crate::geometry::Point;
use crate::pattern::{Cells, block};
use crate::rule::Grid;
use crate::work::Halt;

/// Tile 0 is always empty and stands in for every tile that does not exist.
const ABSENT: u32 = 0;

/// The search for work skips this many sleeping tiles at a time.
pub(super) const GROUP: usize = 32;

/// The frozen generation that a pass reads.
#[derive(Clone, Copy)]
pub(super) struct Tiles<'a> {
    pub cells: &'a [Tile],
    pub neighbours: &'a [[u32; 8]],
    pub rims: &'a [Option<Box<Rim>>],
    pub index: &'a FxHashMap<Point, u32>,
}

/// The tiles that exist, as parallel arrays with an entry for each tile.
pub(super) struct TileMap {
    /// This generation. `next` differs from it only in bands that are awake.
    current: Vec<Tile>,
    next: Vec<Tile>,
    corners: Vec<Point>,
    neighbours: Vec<[u32; 8]>,
    /// Present for the tiles whose halo crosses the edge of a bounded grid.
    rims: Vec<Option<Box<Rim>>>,
    /// A bit for each band that the next pass must compute.
    /// It is padded to whole groups.
    awake_bands: Vec<u16>,
    index: FxHashMap<Point, u32>,
    grid: Option<Grid>,
    budget: usize,
    sweeps: SweepTimer,
    /// The most tiles held since the arrays were last shrunk.
    peak_len: usize,
}

impl TileMap {
    /// Two buffers, and a tile's share of the other arrays, the index and the job list.
    pub const BYTES_PER_TILE: usize = 2 * size_of::<Tile>() + 200;

    pub fn new(cells: &Cells, grid: Option<Grid>, budget: usize) -> Result<Self, Halt> {
        let mut map = Self {
            current: vec![Tile::EMPTY],
            next: vec![Tile::EMPTY],
            corners: vec![Point::default()],
            neighbours: vec![[ABSENT; 8]],
            rims: vec![None],
            awake_bands: vec![0; GROUP],
            index: FxHashMap::default(),
            grid,
            budget,
            sweeps: SweepTimer::default(),
            peak_len: 0,
        };
        for (corner, rows) in cells.blocks() {
            map.load_block(corner, rows)?;
        }
        map.sweep();
        Ok(map)
    }

    fn load_block(&mut self, corner: Point, rows: &[u64]) -> Result<(), Halt> {
        let first = self.tile_holding(corner);
        let (x, y) = ((corner.x - first.x) as usize, (corner.y - first.y) as usize);
        let (upper, lower) = rows.split_at(HEIGHT - y);
        for (rows, first_row, down) in [(upper, y, 0), (lower, 0, HEIGHT)] {
            for across in (0..x + block::SIDE).step_by(WIDTH) {
                let (left, right) =
                    ((x + HALO).saturating_sub(across), across.saturating_sub(x + HALO));
                let align = |row: u64| row << left >> right & OWN_COLUMNS;
                if rows.iter().any(|&row| align(row) != 0) {
                    let tile = self.tile_at(first.offset(across as i128, down as i128))?;
                    for (target, &row) in
                        self.current[tile as usize].0[first_row..].iter_mut().zip(rows)
                    {
                        *target |= align(row);
                    }
                }
            }
        }
        Ok(())
    }

    fn tile_holding(&self, cell: Point) -> Point {
        tile_corner(cell, self.grid.map(|grid| grid.corner()).unwrap_or_default())
    }

    /// The tile that holds `cell`, and the cell's row and bit in it.
    fn locate(&self, cell: Point) -> (usize, usize, usize) {
        let corner = self.tile_holding(cell);
        let (tile, inside) = (self.index.get(&corner).unwrap_or(&ABSENT), cell - corner);
        (*tile as usize, inside.y as usize, inside.x as usize + HALO)
    }

    pub fn get(&self, cell: Point) -> bool {
        let (tile, row, bit) = self.locate(cell);
        self.current[tile].0[row] >> bit & 1 == 1
    }

    /// The rows of the square that starts at `corner`. It must be narrower than a tile.
    pub fn square<const SIDE: usize>(&self, corner: Point) -> [u64; SIDE] {
        let mut rows = [0; SIDE];
        let mut top = 0;
        while top < SIDE {
            let (west, first_row, bit) = self.locate(corner.offset(0, top as i128));
            let (east, ..) = self.locate(corner.offset(WIDTH as i128, top as i128));
            let [west, east] = [west, east].map(|tile| &self.current[tile].0[first_row..]);
            for ((row, west), east) in rows[top..].iter_mut().zip(west).zip(east) {
                let both = west >> bit | east >> HALO << (WIDTH + HALO - bit);
                *row = both & block::span(0, SIDE as u32);
            }
            top += HEIGHT - first_row;
        }
        rows
    }

    /// Flips cells without waking anything, so their surroundings must be awake already.
    pub fn flip_without_waking(&mut self, cells: &[Point]) {
        for &cell in cells {
            let (tile, row, bit) = self.locate(cell);
            self.current[tile].0[row] ^= 1 << bit;
        }
    }

    pub fn len(&self) -> usize {
        self.current.len()
    }

    /// The most generations that one pass can cover on this grid.
    pub fn longest_pass(&self) -> usize {
        self.grid.as_ref().map_or(HALO, Rim::depth)
    }

    /// A tile's top left cell.
    pub fn corner(&self, tile: usize) -> Point {
        self.corners[tile]
    }

    /// A tile's rows, with the position of their bit 0.
    #[inline(always)]
    pub fn bitmap(&self, tile: usize) -> (Point, &[u64; HEIGHT]) {
        (self.corners[tile].offset(-(HALO as i128), 0), &self.current[tile].0)
    }

    #[inline(always)]
    pub fn bitmaps(&self) -> impl Iterator<Item = (Point, &[u64; HEIGHT])> {
        (1..self.len()).map(|tile| self.bitmap(tile))
    }

    /// Frees the buffer that passes write to. No pass may run afterwards.
    pub fn drop_spare_buffer(&mut self) {
        self.next = Vec::new();
    }

    /// What a pass reads, and what it writes.
    pub fn split(&mut self) -> (Tiles<'_>, &mut [Tile]) {
        let tiles = Tiles {
            cells: &self.current,
            neighbours: &self.neighbours,
            rims: &self.rims,
            index: &self.index,
        };
        (tiles, &mut self.next)
    }

    /// Lists the tiles that are awake, in order, and puts them to sleep. Returns how many bands.
    pub fn take_jobs(&mut self, jobs: &mut Vec<TileJob>) -> usize {
        jobs.clear();
        let mut total = 0;
        for (group, masks) in self.awake_bands.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            if masks.iter().fold(0, |any, bands| any | bands) == 0 {
                continue;
            }
            let awake =
                (0..GROUP).fold(0, |awake, index| awake | u64::from(masks[index] != 0) << index);
            for index in block::ones(awake) {
                let (tile, bands) = ((GROUP * group + index) as u32, masks[index % GROUP].into());
                jobs.push(TileJob { tile, bands, first_row: 0, change: ChangedBands::default() });
            }
            total += masks.iter().map(|bands| bands.count_ones() as u16).sum::<u16>() as usize;
            *masks = [0; GROUP];
        }
        self.sweeps.jobs_since_last += jobs.len();
        // Free the empty tiles now: with nothing awake, there may be no later pass to do it.
        if jobs.is_empty() && self.sweeps.jobs_since_last > 0 {
            self.sweep();
        }
        total
    }

    /// Makes a pass's results current, and wakes whatever they may affect.
    ///
    /// If memory runs out, the cells are whole but [`Self::wake_everything`] must come next.
    pub fn finish(&mut self, jobs: &[TileJob]) -> Result<(), Halt> {
        std::mem::swap(&mut self.current, &mut self.next);
        jobs.iter().try_for_each(|job| self.wake_around(job.tile, job.change))
    }

    /// Forgets what was known to be asleep, as if every live cell had just appeared.
    pub fn wake_everything(&mut self) -> Result<(), Halt> {
        for tile in 1..self.len() {
            let mut bytes = [0; 2];
            for (band, bits) in BAND_BITS.iter().enumerate() {
                let rows = BAND * band..BAND * (band + 1);
                let both =
                    self.current[tile].0[rows.clone()].iter().chain(&self.next[tile].0[rows]);
                let live = both.fold(0, |all, row| all | row).to_le_bytes();
                let marked = u64::from_le_bytes(live.map(|byte| if byte == 0 { 0 } else { !0 }));
                bytes = [bytes[0] | marked & bits[0], bytes[1] | marked & bits[1]];
            }
            self.wake_around(tile as u32, ChangedBands::from_bytes(bytes))?;
        }
        Ok(())
    }

    /// Wakes the bands that a tile's changes can reach, in it and in its neighbours.
    ///
    /// It writes to all eight neighbours, even where there is nothing to wake, because a branch on
    /// that would be unpredictable. Writes to missing tiles go to [`ABSENT`].
    #[inline(always)]
    fn wake_around(&mut self, tile: u32, change: ChangedBands) -> Result<(), Halt> {
        let (awake_bands, to_wake) = (&mut self.awake_bands[..], bands_to_wake(change));
        awake_bands[tile as usize] |= beside(change.anywhere);

        for (neighbour, bands) in self.neighbours[tile as usize].into_iter().zip(to_wake) {
            awake_bands[neighbour as usize] |= bands;
        }
        let reaches_absent = awake_bands[ABSENT as usize] != 0;
        let is_at_seam = self.grid.is_some() && self.rims[tile as usize].is_some();
        if reaches_absent || is_at_seam { self.wake_beyond(tile, change) } else { Ok(()) }
    }

    /// Creates the missing neighbours that a change reaches, and wakes the tiles across a seam.
    #[inline(never)]
    fn wake_beyond(&mut self, tile: u32, change: ChangedBands) -> Result<(), Halt> {
        let rim = self.rims[tile as usize].take();
        let mut wake = || {
            for (direction, bands) in bands_to_wake(change).into_iter().enumerate() {
                let is_missing = bands != 0 && self.neighbours[tile as usize][direction] == ABSENT;
                if is_missing && rim.as_ref().is_none_or(|rim| rim.has_neighbour(direction)) {
                    let made =
                        self.tile_at(neighbour_corner(self.corners[tile as usize], direction))?;
                    self.awake_bands[made as usize] |= bands;
                }
            }
            for &corner in
                rim.iter().flat_map(|rim| rim.partners()).filter(|_| change.anywhere != 0)
            {
                let partner = self.tile_at(corner)?;
                self.awake_bands[partner as usize] = !0;
            }
            Ok(())
        };
        let outcome = wake();
        self.rims[tile as usize] = rim;
        self.awake_bands[ABSENT as usize] = 0;
        outcome
    }

    /// The tile that starts at `corner`, made if need be.
    #[inline(never)]
    fn tile_at(&mut self, corner: Point) -> Result<u32, Halt> {
        if let Some(&tile) = self.index.get(&corner) {
            return Ok(tile);
        }
        if self.len() >= (self.budget / Self::BYTES_PER_TILE).min(u32::MAX as usize) {
            return Err(Halt::OutOfMemory);
        }
        arena::reserve(&mut self.current, 1, self.budget / 2)?;
        arena::reserve(&mut self.next, 1, self.budget / 2)?;
        let tile = self.len() as u32;
        let neighbours = std::array::from_fn(|direction| {
            let Some(&neighbour) = self.index.get(&neighbour_corner(corner, direction)) else {
                return ABSENT;
            };
            self.neighbours[neighbour as usize][7 - direction] = tile;
            neighbour
        });
        self.current.push(Tile::EMPTY);
        self.next.push(Tile::EMPTY);
        self.corners.push(corner);
        self.neighbours.push(neighbours);
        self.rims.push(self.grid.and_then(|grid| Rim::of_tile(corner, &grid)).map(Box::new));
        self.awake_bands.resize(self.len().next_multiple_of(GROUP), 0);
        self.index.insert(corner, tile);
        Ok(tile)
    }

    /// Frees the empty tiles, if enough tiles or work have been added to justify scanning them all.
    pub fn sweep_if_due(&mut self) {
        if self.sweeps.is_due(self.len()) {
            self.sweep();
        }
    }

    /// Removes the tiles that are empty and asleep, and puts the rest in order, column by column. A
    /// pass then meets each tile just after the one above it.
    fn sweep(&mut self) {
        self.peak_len = self.peak_len.max(self.len());
        let is_needed =
            |&tile: &usize| self.awake_bands[tile] != 0 || self.current[tile].0 != block::EMPTY;
        let (mut order, unneeded): (Vec<_>, Vec<_>) = (1..self.len()).partition(is_needed);
        order.sort_by_key(|&tile| (self.corners[tile].x, self.corners[tile].y));
        for &tile in &unneeded {
            self.index.remove(&self.corners[tile]);
        }
        let mut moved_to = vec![ABSENT; self.len()];
        for (place, &tile) in (1..).zip(&order) {
            moved_to[tile] = place;
        }
        self.rearrange(moved_to.clone());
        let kept = order.len() + 1;
        self.truncate(kept);
        let links = self.neighbours.iter_mut().flatten().chain(self.index.values_mut());
        links.for_each(|tile| *tile = moved_to[*tile as usize]);
        self.awake_bands.resize(kept.next_multiple_of(GROUP), 0);
        self.sweeps = SweepTimer::starting_at(kept);
    }

    /// Moves each tile to its new place, if it has one. It swaps them, so as to need no more memory.
    fn rearrange(&mut self, mut places: Vec<u32>) {
        for tile in 1..self.len() {
            while places[tile] != ABSENT && places[tile] as usize != tile {
                let place = places[tile] as usize;
                places.swap(tile, place);
                self.current.swap(tile, place);
                self.next.swap(tile, place);
                self.corners.swap(tile, place);
                self.neighbours.swap(tile, place);
                self.rims.swap(tile, place);
                self.awake_bands.swap(tile, place);
            }
        }
    }

    fn truncate(&mut self, len: usize) {
        fn cut<T>(items: &mut Vec<T>, len: usize, give_back: bool) {
            items.truncate(len);
            if give_back {
                items.shrink_to_fit();
            }
        }
        let give_back = 4 * len < self.peak_len;
        cut(&mut self.current, len, give_back);
        cut(&mut self.next, len, give_back);
        cut(&mut self.corners, len, give_back);
        cut(&mut self.neighbours, len, give_back);
        cut(&mut self.rims, len, give_back);
        cut(&mut self.awake_bands, len, give_back);
        if give_back {
            self.index.shrink_to_fit();
            self.peak_len = len;
        }
    }
}

/// The bands that changes in these can reach, in a tile of the same row.
#[inline(always)]
fn beside(bands: u16) -> u16 {
    bands | bands << 1 | bands >> 1
}

/// The bands of each neighbour that a change can reach.
#[inline(always)]
fn bands_to_wake(ChangedBands { anywhere, west, east }: ChangedBands) -> [u16; 8] {
    let (above, below) = (|bands: u16| bands << (BANDS - 1), |bands: u16| bands >> (BANDS - 1));
    [
        above(west),
        above(anywhere),
        above(east),
        beside(west),
        beside(east),
        below(west),
        below(anywhere),
        below(east),
    ]
}

//! Tiles at the edge of a bounded grid.
//!
//! A tile's *window* is the tile with its halo. Where a window reaches outside the grid, those
//! cells are either dead or copies of cells from across the seam. The copies are worked out once,
//! from [`Grid::resolve`], as a list of rectangles.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::shape::{HALO, HEIGHT, Tile, WIDTH, neighbour_corner, tile_corner};
use crate::geometry::{Point, Rect};
use crate::pattern::block;
use crate::rule::Grid;

const WINDOW_HEIGHT: usize = HEIGHT + 2 * HALO;

pub(super) struct Rim {
    /// The part of the window that lies inside the grid.
    columns: u64,
    rows: Range<usize>,
    dead_outside: bool,
    /// For each direction, whether the tile there lies inside the grid.
    neighbours: [bool; 8],
    /// The tiles across the seam. Those that this tile reads also read it.
    partners: Vec<Point>,
    /// What to copy from each partner.
    patches: Vec<Vec<Patch>>,
}

struct Patch {
    from_rows: Range<usize>,
    from_columns: u64,
    to_row: usize,
    /// How far the bits move left, modulo 64.
    rotation: u32,
}

impl Rim {
    /// How deep outside `grid` its mapping holds, and so how long a pass can be.
    pub fn depth(grid: &Grid) -> usize {
        if grid.is_flat() { HALO } else { 1 }
    }

    /// The rim of the tile that starts at `corner`, unless its whole window is inside the grid.
    pub fn of_tile(corner: Point, grid: &Grid) -> Option<Self> {
        let tile = Rect::new(corner, WIDTH as i128, HEIGHT as i128);
        let window = tile.grown(HALO as i128);
        let inside = window.intersection(grid.area()).filter(|&inside| inside != window)?;
        let local = inside.translated(Point::default() - window.corner());
        let mut rim = Self {
            columns: block::span(local.left as u32, local.right() as u32),
            rows: local.top as usize..local.bottom() as usize,
            dead_outside: grid.has_dead_edges(),
            neighbours: std::array::from_fn(|direction| {
                grid.area().contains(neighbour_corner(corner, direction))
            }),
            partners: Vec::new(),
            patches: Vec::new(),
        };
        let mut pending = vec![tile.intersection(inside)?.grown(Self::depth(grid) as i128)];
        while let Some(area) = pending.pop().filter(|_| !rim.dead_outside) {
            let (width, height) = rim.patch_corner(area, window.corner(), grid)?;
            pending.extend(area.rest_after_corner(width, height));
        }
        Some(rim)
    }

    /// Covers as much of `area` as one patch can, from its corner, and returns that size.
    fn patch_corner(&mut self, area: Rect, window: Point, grid: &Grid) -> Option<(i128, i128)> {
        let source = grid.resolve(area.corner())?;
        let partner = tile_corner(source, grid.corner());
        let available =
            Rect::new(partner, WIDTH as i128, HEIGHT as i128).intersection(grid.area())?;
        let whole = Rect::new(source, area.width, area.height).intersection(available)?;
        if source == area.corner() {
            return Some((whole.width, whole.height));
        }
        let (width, height) = if grid.is_flat() { (whole.width, whole.height) } else { (1, 1) };
        let (from, to) = (source.offset(HALO as i128, 0) - partner, area.corner() - window);
        let known = self.partners.iter().position(|&known| known == partner).unwrap_or_else(|| {
            self.partners.push(partner);
            self.patches.push(Vec::new());
            self.partners.len() - 1
        });
        self.patches[known].push(Patch {
            from_rows: from.y as usize..(from.y + height) as usize,
            from_columns: block::span(from.x as u32, (from.x + width) as u32),
            to_row: to.y as usize,
            rotation: (to.x - from.x).rem_euclid(64) as u32,
        });
        Some((width, height))
    }

    pub fn has_neighbour(&self, direction: usize) -> bool {
        self.neighbours[direction]
    }

    pub fn partners(&self) -> &[Point] {
        &self.partners
    }

    pub fn is_dead_outside(&self) -> bool {
        self.dead_outside
    }

    /// Adds the cells from across the seam to a freshly gathered window.
    #[inline(always)]
    pub fn fill_halo(&self, window: &mut [u64], tiles: &[Tile], index: &FxHashMap<Point, u32>) {
        for (partner, patches) in self.partners.iter().zip(&self.patches) {
            let Some(&tile) = index.get(partner) else { continue };
            for patch in patches {
                let source = &tiles[tile as usize].0[patch.from_rows.clone()];
                for (target, row) in window[patch.to_row..].iter_mut().zip(source) {
                    *target |= (row & patch.from_columns).rotate_left(patch.rotation);
                }
            }
        }
    }

    /// Kills what lies outside the grid, in a window that the kernel has stepped `done` times.
    #[inline(always)]
    pub fn clear_outside(&self, window: &mut [u64], done: usize) {
        let window = &mut window[..WINDOW_HEIGHT - 2 * done];
        let top = self.rows.start.saturating_sub(done);
        let bottom = (self.rows.end - done).min(window.len());
        window[..top].fill(0);
        window[top..bottom].iter_mut().for_each(|row| *row &= self.columns);
        window[bottom..].fill(0);
    }
}

//! How many live cells each dot of a [`Viewport`] holds.

use std::ops::Range;

use super::block;
use super::cells::{Cells, tree_corner};
use super::node::Node;
use super::viewport::Viewport;
use crate::geometry::Point;
use crate::rule::Coding;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Raster {
    pub view: Viewport,
    pub densities: Densities,
    /// For a rule of more than two states, the one state that stands for each dot. Otherwise empty.
    pub states: Vec<u8>,
    /// What those states mean, if there are any.
    pub coding: Option<Coding>,
}

/// How full each dot is, in reading order. It is zero only where no cell lives.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Densities {
    /// Numbers of cells, for dots of up to 8 by 8. A busy window has millions of such dots, and
    /// at more than a byte each they could not be gone through 60 times a second.
    Counts(Vec<u8>),
    /// Shares of a larger dot's cells. Their number might not fit in a float.
    Shares(Vec<f32>),
}

impl Default for Raster {
    fn default() -> Self {
        Self::new(Viewport::default())
    }
}

impl Raster {
    pub fn new(view: Viewport) -> Self {
        let length = view.width * view.height;
        let densities = match view.scale {
            ..=3 => Densities::Counts(vec![0; length]),
            _ => Densities::Shares(vec![0.0; length]),
        };
        Self { view, densities, states: Vec::new(), coding: None }
    }

    /// How full the dot at `index` is, in units that only this raster shares.
    pub fn density(&self, index: usize) -> f32 {
        match &self.densities {
            Densities::Counts(counts) => counts[index].into(),
            Densities::Shares(shares) => shares[index],
        }
    }

    pub fn is_lit(&self, index: usize) -> bool {
        self.density(index) > 0.0
    }

    /// The state that stands for the dot at `index`.
    pub fn state(&self, index: usize) -> u8 {
        self.states.get(index).copied().unwrap_or_else(|| self.is_lit(index).into())
    }

    pub fn is_blank(&self) -> bool {
        match &self.densities {
            Densities::Counts(counts) => counts.iter().fold(0, |any, count| any | count) == 0,
            Densities::Shares(shares) => shares.iter().all(|&share| share == 0.0),
        }
    }

    /// Adds `count` live cells to the dot at `index`.
    #[inline(always)]
    pub fn add_at(&mut self, index: usize, count: f64) {
        match &mut self.densities {
            Densities::Counts(counts) => counts[index] = counts[index].saturating_add(count as u8),
            Densities::Shares(shares) => {
                let side = (1u128 << self.view.scale) as f64;
                shares[index] += ((count / (side * side)) as f32).max(f32::MIN_POSITIVE);
            }
        }
    }

    /// Whether any of the square of side `2^level` at `corner` is in view.
    pub(super) fn overlaps(&self, corner: Point, level: u32) -> bool {
        let first = self.view.dot_of(corner);
        let last = self.view.dot_of(corner.offset((1 << level) - 1, (1 << level) - 1));
        last.x >= 0
            && last.y >= 0
            && first.x < self.view.width as i128
            && first.y < self.view.height as i128
    }

    pub(super) fn is_within_one_dot(&self, corner: Point, level: u32) -> bool {
        let last = corner.offset((1 << level) - 1, (1 << level) - 1);
        self.view.dot_of(corner) == self.view.dot_of(last)
    }

    /// Adds `count` live cells to the dot that holds `cell`.
    pub fn add_count(&mut self, cell: Point, count: f64) {
        if let Some(index) = self.view.index_of(self.view.dot_of(cell)).filter(|_| count > 0.0) {
            self.add_at(index, count);
        }
    }

    /// Adds a bitmap of at most 64 rows, whose bit 0 of row 0 is the cell at `corner`.
    #[inline(always)] // so that an engine's SIMD dispatch gives it a hardware population count
    pub fn add_bitmap(&mut self, corner: Point, rows: &[u64]) {
        if !self.overlaps(corner, block::LEVEL) {
            return;
        }
        let first = self.view.dot_of(corner);
        match self.view.scale {
            0 => return self.add_small_dots::<8>(first, corner, rows),
            1 => return self.add_small_dots::<4>(first, corner, rows),
            _ if self.is_within_one_dot(corner, block::LEVEL) => {
                return self.add_count(corner, block::count(rows) as f64);
            }
            _ => {}
        }
        for_each_dot(
            self.view,
            corner,
            rows,
            #[inline(always)]
            |index, band, columns| {
                let count: u32 = rows[band].iter().map(|row| (row & columns).count_ones()).sum();
                self.add_at(index, count.into());
            },
        );
    }

    /// The same for dots so small that eight cells of a row span `DOTS` of them. The first is at
    /// `first`. A busy board has millions, so a row is added from a table, with no branches.
    #[inline(always)]
    fn add_small_dots<const DOTS: usize>(&mut self, first: Point, corner: Point, rows: &[u64]) {
        let Densities::Counts(counts) = &mut self.densities else { return };
        let (table, side) = (&const { counts_of_bytes::<DOTS>() }, 8 / DOTS);
        let Point { x: lead_x, y: lead_y } = corner - self.view.cell_of(first);
        let (width, first_x) = (self.view.width as isize, first.x as isize);
        let dots = (64 + lead_x as usize).div_ceil(side);
        let (start, end) =
            ((-first_x).max(0) as usize, (width - first_x).clamp(0, dots as isize) as usize);
        for (index, &row) in rows.iter().enumerate().filter(|&(_, &row)| row != 0) {
            let y = first.y as isize + ((index + lead_y as usize) / side) as isize;
            if !(0..self.view.height as isize).contains(&y) || start >= end {
                continue;
            }
            let bytes = (u128::from(row) << lead_x).to_le_bytes();
            let added: [[u8; DOTS]; 9] = std::array::from_fn(|at| table[usize::from(bytes[at])]);
            let target = &mut counts[(y * width + first_x + start as isize) as usize..];
            for (count, &more) in target.iter_mut().zip(&added.as_flattened()[start..end]) {
                *count = count.saturating_add(more);
            }
        }
    }
}

/// Visits each dot of `view` that holds live cells of a bitmap, which must overlap the view. It gives
/// the dot's index, and the rows and the columns of the bitmap that lie in it.
#[inline(always)]
pub(super) fn for_each_dot(
    view: Viewport,
    corner: Point,
    rows: &[u64],
    mut visit: impl FnMut(usize, Range<usize>, u64),
) {
    let first = view.dot_of(corner);
    // How much of the bitmap falls in its first dot; later dots take a whole dot's side.
    let lead = view.cell_of(first.offset(1, 1)) - corner;
    let (lead_x, scale) = (lead.x.min(64) as u32, view.scale.min(block::LEVEL));
    let mut band = 0..(lead.y.min(64) as usize).min(rows.len());
    for y in first.y as isize..view.height as isize {
        let mut columns =
            if y < 0 { 0 } else { rows[band.clone()].iter().fold(0, |all, row| all | row) };
        while columns != 0 {
            let dots_on = (columns.trailing_zeros() + (1 << scale) - lead_x) >> scale;
            let in_dot = columns & block::span(0, (lead_x + (dots_on << scale)).min(64));
            columns &= !in_dot;
            let x = first.x as isize + dots_on as isize;
            if (0..view.width as isize).contains(&x) {
                visit(y as usize * view.width + x as usize, band.clone(), in_dot);
            }
        }
        band = band.end..(band.end + (1 << scale)).min(rows.len());
        if band.is_empty() {
            break;
        }
    }
}

/// For each row of eight cells, how many of them are alive in each of `DOTS` equal parts.
const fn counts_of_bytes<const DOTS: usize>() -> [[u8; DOTS]; 256] {
    let (mut table, mut index) = ([[0; DOTS]; 256], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit * DOTS / 8] += (byte >> bit & 1) as u8;
        index += 1;
    }
    table
}

impl Cells {
    /// Adds these cells to a picture, in time that follows the picture's size.
    pub fn draw(&self, raster: &mut Raster) {
        fn draw_node(node: &Node, level: u32, corner: Point, raster: &mut Raster) {
            if node.is_empty() || !raster.overlaps(corner, level) {
                return;
            }
            if raster.is_within_one_dot(corner, level) {
                raster.add_count(corner, node.population().to_f64());
            } else if level == block::LEVEL {
                raster.add_bitmap(corner, node.rows());
            } else {
                for (index, child) in node.children().iter().enumerate() {
                    draw_node(child, level - 1, corner.quadrant(index, level), raster);
                }
            }
        }
        draw_node(self.root(), self.level(), tree_corner(self.level()), raster);
    }
}

//! A picture of part of the plane: a grid of dots, each standing for a square of cells.

use super::block;
use super::cells::{Cells, TREE_CENTRE, tree_corner};
use super::node::Node;
use crate::geometry::{Point, Rect};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    corner: Point,
    /// A dot is `2^scale` cells wide.
    pub scale: u32,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// The viewport whose first dot holds `cell`. Dots line up with the nodes of a quadtree, so
    /// that a whole node can be drawn from its population alone.
    pub fn new(cell: Point, scale: u32, width: usize, height: usize) -> Self {
        let Point { x, y } = cell - TREE_CENTRE;
        Self {
            corner: TREE_CENTRE.offset(x >> scale << scale, y >> scale << scale),
            scale,
            width,
            height,
        }
    }

    /// The closest view of `width` by `height` dots that shows all of `area` in its middle.
    pub fn fitting(area: Rect, width: usize, height: usize) -> Self {
        let view = |scale: u32| {
            let first = Self::new(area.corner(), scale, width, height);
            let last = first.dot_of(area.last());
            let spare = Point::new(width as i128 - 1, height as i128 - 1) - last;
            let start = first.cell_of(Point::new(-spare.x.max(0) / 2, -spare.y.max(0) / 2));
            (spare.x >= 0 && spare.y >= 0, Self::new(start, scale, width, height))
        };
        let coarsest = (area.width.max(area.height) * 2).ilog2();
        (0..coarsest).map(view).find(|(fits, _)| *fits).unwrap_or_else(|| view(coarsest)).1
    }

    /// The cells in view, cut short where they would overflow.
    pub fn area(&self) -> Rect {
        let cells = |dots: usize| (dots as i128).saturating_mul(1 << self.scale).min(1 << 125);
        Rect::new(self.corner, cells(self.width), cells(self.height))
    }

    /// The dot that holds `cell`. It may be out of view.
    pub fn dot_of(&self, cell: Point) -> Point {
        let inside = cell - self.corner;
        Point::new(inside.x >> self.scale, inside.y >> self.scale)
    }

    /// The top left cell of a dot.
    pub fn cell_of(&self, dot: Point) -> Point {
        self.corner.offset(dot.x << self.scale, dot.y << self.scale)
    }

    /// Where a dot comes in reading order, if it is in view.
    pub fn index_of(&self, dot: Point) -> Option<usize> {
        let (x, y) = (usize::try_from(dot.x).ok()?, usize::try_from(dot.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Raster {
    pub view: Viewport,
    /// The live share of each dot, in reading order. It is zero only where no cell lives.
    pub density: Vec<f32>,
    share_of_one_cell: f64,
}

impl Raster {
    pub fn new(view: Viewport) -> Self {
        let share_of_one_cell = 0.25f64.powi(view.scale as i32);
        Self { view, density: vec![0.0; view.width * view.height], share_of_one_cell }
    }

    /// Whether any of the square of side `2^level` at `corner` is in view.
    pub fn overlaps(&self, corner: Point, level: u32) -> bool {
        let first = self.view.dot_of(corner);
        let last = self.view.dot_of(corner.offset((1 << level) - 1, (1 << level) - 1));
        last.x >= 0
            && last.y >= 0
            && first.x < self.view.width as i128
            && first.y < self.view.height as i128
    }

    pub fn is_within_one_dot(&self, corner: Point, level: u32) -> bool {
        let last = corner.offset((1 << level) - 1, (1 << level) - 1);
        self.view.dot_of(corner) == self.view.dot_of(last)
    }

    /// Adds `count` live cells to the dot that holds `cell`.
    pub fn add_count(&mut self, cell: Point, count: f64) {
        if let Some(index) = self.view.index_of(self.view.dot_of(cell)).filter(|_| count > 0.0) {
            self.density[index] += ((count * self.share_of_one_cell) as f32).max(f32::MIN_POSITIVE);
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
            0 => return self.add_small_dots::<1>(first, corner, rows),
            1 => return self.add_small_dots::<2>(first, corner, rows),
            _ => {}
        }
        let (first_x, first_y) = (first.x as isize, first.y as isize);
        // How much of the bitmap falls in its first dot; later dots take a whole dot's side.
        let lead = self.view.cell_of(first.offset(1, 1)) - corner;
        let side = 1 << self.view.scale.min(block::LEVEL);
        let share = (self.share_of_one_cell as f32).max(f32::MIN_POSITIVE);
        let (mut top, mut bottom) = (0, (lead.y.min(64) as usize).min(rows.len()));
        for y in first_y..self.view.height as isize {
            let band = &rows[top..bottom];
            let mut columns = if y < 0 { 0 } else { band.iter().fold(0, |all, row| all | row) };
            while columns != 0 {
                let lead_x = lead.x.min(64) as u32;
                let dots_on = (columns.trailing_zeros() + side - lead_x) / side;
                let mask = columns & block::span(0, (lead_x + dots_on * side).min(64));
                columns &= !mask;
                let x = first_x + dots_on as isize;
                if (0..self.view.width as isize).contains(&x) {
                    let count: u32 = band.iter().map(|row| (row & mask).count_ones()).sum();
                    self.density[y as usize * self.view.width + x as usize] += count as f32 * share;
                }
            }
            (top, bottom) = (bottom, (bottom + side as usize).min(rows.len()));
            if top == bottom {
                break;
            }
        }
    }

    /// The same for dots of `SIDE` by `SIDE` cells, whose first is at `first`. A busy board has
    /// millions of them, so a row is added four dots at a time from a table, with no branches.
    #[inline(always)]
    fn add_small_dots<const SIDE: usize>(&mut self, first: Point, corner: Point, rows: &[u64]) {
        let table: &[[f32; 4]] =
            if SIDE == 1 { &const { shares::<16>(1) } } else { &const { shares::<256>(2) } };
        let Point { x: lead_x, y: lead_y } = corner - self.view.cell_of(first);
        let (width, first_x) = (self.view.width as isize, first.x as isize);
        let dots = (64 + lead_x as usize).div_ceil(4 * SIDE) * 4;
        let (start, end) =
            ((-first_x).max(0) as usize, (width - first_x).clamp(0, dots as isize) as usize);
        for (index, &row) in rows.iter().enumerate().filter(|&(_, &row)| row != 0) {
            let y = first.y as isize + ((index + lead_y as usize) / SIDE) as isize;
            if !(0..self.view.height as isize).contains(&y) || start >= end {
                continue;
            }
            let (bits, mut added) = (u128::from(row) << lead_x, [[0.0; 4]; 16]);
            for (group, shares) in added.iter_mut().enumerate().take(dots / 4) {
                *shares = table[(bits >> (4 * SIDE * group)) as usize % table.len()];
            }
            let target = &mut self.density[(y * width + first_x + start as isize) as usize..];
            target
                .iter_mut()
                .zip(&added.as_flattened()[start..end])
                .for_each(|(dot, share)| *dot += share);
        }
    }
}

/// For each row of cells across four dots of this `side`, the share of each dot that it fills.
const fn shares<const ROWS: usize>(side: usize) -> [[f32; 4]; ROWS] {
    let (mut table, mut index) = ([[0.0; 4]; ROWS], 0);
    while index < 4 * ROWS {
        let (row, dot) = (index / 4, index % 4);
        let cells = (row >> (side * dot) & ((1 << side) - 1)).count_ones();
        table[row][dot] = cells as f32 / (side * side) as f32;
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

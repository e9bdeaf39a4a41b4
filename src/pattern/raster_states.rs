//! Drawing cells of many states. A dot shows one of its cells' states, and never an average.
//!
//! That is the lowest live state, or else the lowest mark. In most rules the low states are the
//! active ones: a firing cell, an electron's head.

use super::block::{self, Block};
use super::cells::tree_corner;
use super::field::{Field, Stack};
use super::raster::{Raster, for_each_dot};
use crate::geometry::Point;
use crate::rule::Coding;

impl Raster {
    fn offer_state(&mut self, index: usize, code: u16, coding: Coding) {
        let rank = |state: u8| (state == 0, !coding.is_alive(state), state);
        self.states.resize(self.view.width * self.view.height, 0);
        self.coding = Some(coding);
        self.states[index] =
            std::cmp::min_by_key(self.states[index], coding.state(code), |&it| rank(it));
    }

    /// Adds one block of each plane, whose first cell is at `corner`.
    pub fn add_planes(&mut self, corner: Point, planes: &[&Block], coding: Coding) {
        let occupied: Block =
            std::array::from_fn(|y| planes.iter().fold(0, |all, rows| all | rows[y]));
        self.add_bitmap(corner, &occupied);
        if coding.states == 2 || !self.overlaps(corner, block::LEVEL) {
            return;
        }
        for_each_dot(self.view, corner, &occupied, |index, band, columns| {
            let codes = band.filter_map(|y| first_code(planes, y, occupied[y] & columns));
            let code = codes.min_by_key(|code| (code & 1 == 0, *code));
            self.offer_state(index, code.unwrap_or_default(), coding);
        });
    }
}

/// The code of the state that stands for these `cells` of row `y`, if there are any.
fn first_code(planes: &[&Block], y: usize, mut cells: u64) -> Option<u16> {
    let mut narrow = |wanted: u64| {
        let has_any = cells & wanted != 0;
        cells &= if has_any { wanted } else { !0 };
        has_any
    };
    let is_alive = narrow(planes[0][y]);
    let upper = (1..planes.len()).rev().map(|bit| u16::from(!narrow(!planes[bit][y])) << bit);
    Some(upper.sum::<u16>() | u16::from(is_alive)).filter(|_| cells != 0)
}

impl Field {
    /// Adds these cells to a picture, in time that follows the picture's size.
    pub fn draw(&self, raster: &mut Raster, coding: Coding) {
        if coding.states == 2 {
            return self.live().draw(raster);
        }
        let (roots, level) = self.roots();
        draw_stack(Stack::of(&roots), level, tree_corner(level), raster, coding);
    }
}

fn draw_stack(stack: Stack, level: u32, corner: Point, raster: &mut Raster, coding: Coding) {
    if stack.is_empty() || !raster.overlaps(corner, level) {
        return;
    }
    let quarters = (0..4).map(|index| (stack.quarter(index), corner.quadrant(index, level)));
    if level == block::LEVEL {
        raster.add_planes(corner, &stack.blocks().0[..coding.planes()], coding);
    } else if raster.is_within_one_dot(corner, level) {
        // The fullest quarter speaks for all. The others count only towards the density.
        let size = |stack: Stack| stack.nodes().map(|node| node.population().to_f64());
        let count = |stack: Stack| size(stack).into_iter().fold(0.0, f64::max);
        let weight = |stack: Stack| (size(stack)[0], count(stack));
        let fullest = quarters
            .max_by(|a, b| weight(a.0).partial_cmp(&weight(b.0)).expect("counts are numbers"));
        if let Some((quarter, start)) = fullest {
            raster.add_count(corner, count(stack) - count(quarter));
            draw_stack(quarter, level - 1, start, raster, coding);
        }
    } else {
        quarters.for_each(|(quarter, start)| draw_stack(quarter, level - 1, start, raster, coding));
    }
}

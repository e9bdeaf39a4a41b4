//! A quick test of whether a collision might leave one given object, so that few need a census.

use crate::engine::kernel::{Kernel, SLACK, Scratch};
use crate::geometry::Point;
use crate::rule::Table;

const SIDE: usize = 64;
const INTERVAL: usize = 8;
const LOOKS: usize = 32;

pub(super) struct Sieve {
    kernel: Kernel,
    /// The population of each of the object's phases.
    populations: Vec<u32>,
}

impl Sieve {
    /// The widest start that it can judge.
    pub const WIDEST: i128 = 40;

    pub fn new(table: &Table, populations: Vec<u32>) -> Self {
        Self { kernel: Kernel::new(table), populations }
    }

    /// Runs the cells for 256 generations in a box of 64 around `middle`, and passes them if they
    /// have the object's population at three looks in a row.
    pub fn passes(
        &self,
        cells: impl Iterator<Item = Point>,
        middle: Point,
        scratch: &mut Scratch,
    ) -> bool {
        let mut rows = [0u64; SIDE + 2 * INTERVAL + SLACK];
        for Point { x, y } in cells
            .map(|cell| (cell - middle).offset(32, 32))
            .filter(|it| it.distance(Point::new(32, 32)) < 32)
        {
            rows[y as usize] |= 1 << x;
        }
        let (mut matches, mut last) = (0, [0; SIDE]);
        for _ in 0..LOOKS {
            last.copy_from_slice(&rows[..SIDE]);
            rows[..INTERVAL].fill(0);
            rows[INTERVAL..][..SIDE].copy_from_slice(&last);
            rows[INTERVAL + SIDE..].fill(0);
            self.kernel.step(&mut rows, SIDE + 2 * INTERVAL, 0..INTERVAL, scratch);
            let is_match =
                self.populations.contains(&rows[..SIDE].iter().map(|row| row.count_ones()).sum());
            matches = if is_match { matches + 1 } else { 0 };
            if matches == 3 || (rows[..SIDE] == last && !is_match) {
                return is_match;
            }
        }
        false
    }
}

//! Finds the gliders that have escaped, and takes them off the board.
//!
//! In Life nothing advances into empty space faster than a glider: `x + y` can grow by only one in
//! two generations. That is Conway's proof that no diagonal ship is faster than c/4. So a glider
//! that is clear of everything behind it will never be caught.

use super::glider::{Glider, Heading};
use crate::geometry::Point;

/// How far a glider's foremost cell must lead the rest. It allows 4 for the glider's own length,
/// 4 for the reach of two cells, and the remainder for advancing by fits and starts.
pub(super) const LEAD: i128 = 12;

/// A glider must be alone for this many cells around its foremost one. Then it cannot touch
/// another that flies beside it.
const ELBOW_ROOM: usize = 6;

pub(super) const SQUARE_SIDE: usize = 2 * ELBOW_ROOM + 1;

/// The rows of a glider's elbow room.
pub(super) type Square = [u64; SQUARE_SIDE];

/// A board, seen from one heading.
pub(super) trait Front {
    /// The foremost live cell.
    fn leader(&mut self) -> Option<Point>;

    fn square(&self, corner: Point) -> Square;

    /// Takes a glider away or puts it back. Nothing needs waking for that.
    fn flip(&mut self, cells: &[Point]);
}

/// Lifts up to `most` gliders off the front, until something else leads. Returns those that are
/// clear of it, and how many others it had to put back.
pub(super) fn lift(
    front: &mut impl Front,
    heading: Heading,
    generation: u128,
    most: usize,
) -> (Vec<Glider>, usize) {
    let (mut lifted, mut clear, mut rear) = (Vec::new(), 0, i128::MAX);
    loop {
        let leader = front.leader();
        if leader.is_none_or(|cell| heading.progress(cell) + LEAD <= rear) {
            clear = lifted.len();
        }
        let Some(cell) = leader.filter(|_| lifted.len() < most) else { break };
        let corner = cell.offset(-(ELBOW_ROOM as i128), -(ELBOW_ROOM as i128));
        let around = front.square(corner);
        let Some(glider) = Glider::recognise(corner, &around, heading, generation) else { break };
        front.flip(&glider.cells(generation));
        lifted.push(glider);
        rear = heading.progress(cell);
    }
    let stragglers = lifted.split_off(clear);
    for glider in &stragglers {
        front.flip(&glider.cells(generation));
    }
    (lifted, stragglers.len())
}

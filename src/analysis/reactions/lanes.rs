//! The lines along which the ships of a reaction travel, for drawing on the board.

use super::comparison::{react_with_solo_runs, two_state_board};
use super::reaction::Reaction;
use crate::analysis::Unsettled;
use crate::analysis::describing::finder::{Object, objects_and_rest};
use crate::analysis::objects::kind::Kind;
use crate::analysis::objects::motion::gcd;
use crate::geometry::Point;
use crate::pattern::{Cells, Pattern};
use crate::work::Options;

/// The line along which a ship travels: a cell of it, and the least step along it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub through: Point,
    pub step: Point,
}

impl Lane {
    fn of(ship: &Object) -> Self {
        let Point { x, y } = ship.shift;
        let common = i128::from(gcd(x.unsigned_abs() as u64, y.unsigned_abs() as u64));
        Self { through: ship.bounds.centre(), step: Point::new(x / common, y / common) }
    }

    /// The middle of a ship wanders a little from one phase to the next, so near is enough.
    fn is_same_as(self, other: Self) -> bool {
        let (apart, step) = (other.through - self.through, self.step);
        step == other.step && (apart.x * step.y - apart.y * step.x).abs() <= 2
    }
}

/// What [`react`](super::comparison::react) gives, and the lanes of the ships on the way.
pub(crate) fn react_with_lanes(
    board: &Pattern,
    piece: &Cells,
    generations: u64,
    options: &Options,
) -> Result<(Reaction, Vec<Lane>), Unsettled> {
    let (reaction, solo_runs) = react_with_solo_runs(board, piece, generations, options)?;
    let (_, mut catalog) = two_state_board(board)?;
    let mut lanes = Vec::<Lane>::new();
    for run in &solo_runs {
        let (objects, _) = objects_and_rest(&run.samples[0], &mut catalog, 0, &options.cancel)?;
        for lane in objects.iter().filter(|it| it.kind == Kind::Spaceship).map(Lane::of) {
            if !lanes.iter().any(|known| known.is_same_as(lane)) {
                lanes.push(lane);
            }
        }
    }
    Ok((reaction, lanes))
}

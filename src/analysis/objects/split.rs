//! Splits a periodic shape into the objects that do not need each other.
//!
//! Every cell of every phase is joined to the live cells around it a generation earlier. That
//! leaves islands, each of which keeps its own cells alive. But an island may rely on another to
//! crowd out a cell that should stay dead, as in an aircraft carrier, and then those two are joined.

use super::orbit::{Orbit, PlaneRule};
use super::partition::Partition;
use super::shape::SparseShape;
use crate::pattern::block::{ones, subsets};
use crate::rule::Table;
use crate::work::{CancelToken, Halt};

/// A square whose centre will be dead, but would be alive if some of its live cells were missing.
struct Crowd<'a> {
    table: &'a Table,
    /// Each live cell's bit in the square, and its number in the partition.
    cells: Vec<(usize, usize)>,
}

/// The objects, as they are in the orbit's first phase.
pub(crate) fn split(
    orbit: &Orbit,
    plane_rule: &PlaneRule,
    cancel: &CancelToken,
) -> Result<Vec<SparseShape>, Halt> {
    let total = orbit.phases.iter().map(SparseShape::len).sum();
    let (mut partition, mut crowds, mut first) = (Partition::new(total), Vec::new(), 0);
    for (time, phase) in orbit.phases.iter().enumerate() {
        cancel.check()?;
        let table = &plane_rule.steps[(orbit.parity + time) % 2];
        // Cells are born in reading order, and those after the last phase are the first ones again.
        let mut born = (first + phase.len()) % total;
        phase.for_each_square(|centre, square| {
            let cells = ones((square & plane_rule.neighbourhood) as u64).filter_map(|bit| {
                Some((bit, first + phase.index_of(centre + Table::offset_of(bit))?))
            });
            if table.get(square) {
                cells.for_each(|(_, parent)| partition.join(born, parent));
                born += 1;
            } else if subsets(square).any(|part| table.get(part)) {
                crowds.push(Crowd { table, cells: cells.collect() });
            }
        });
        first += phase.len();
    }
    // Joins that are forced come first, since they may make a choice between helpers needless.
    loop {
        cancel.check()?;
        let forced = crowds
            .iter()
            .filter(|crowd| crowd.join_dependent_island(&mut partition, false))
            .count();
        if forced == 0
            && !crowds.iter().any(|crowd| crowd.join_dependent_island(&mut partition, true))
        {
            break;
        }
    }
    let sets = partition.sets(orbit.phases[0].cells().iter().copied());
    Ok(sets.into_iter().map(SparseShape::from_iter).collect())
}

impl Crowd<'_> {
    /// If one island alone would bring the centre to life, joins it to another and returns true.
    /// Where there are several to choose from, it does so only if `may_choose`.
    fn join_dependent_island(&self, partition: &mut Partition, may_choose: bool) -> bool {
        let mut islands: Vec<(usize, usize)> = Vec::new();
        for &(bit, cell) in &self.cells {
            let root = partition.root(cell);
            match islands.iter_mut().find(|(known, _)| *known == root) {
                Some((_, square)) => *square |= 1 << bit,
                None => islands.push((root, 1 << bit)),
            }
        }
        let dependent = islands.iter().position(|&(_, square)| self.table.get(square));
        let Some((root, own)) = dependent.map(|index| islands.remove(index)) else { return false };
        if islands.len() > 1 && !may_choose {
            return false;
        }
        let helper = islands.iter().min_by_key(|(_, square)| self.table.get(own | square));
        helper.inspect(|(other, _)| partition.join(root, *other)).is_some()
    }
}

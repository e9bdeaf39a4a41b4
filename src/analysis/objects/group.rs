//! Cuts a board into groups of cells that are periodic on their own.
//!
//! It starts from the pieces that are out of each other's reach. A piece that does not return may
//! be part of something larger, so it is tried again with more and more of its surroundings. Only
//! some unions are tried, to save time, so a periodic group may be missed. One that is reported
//! has always been proved periodic.

use super::box_tree::BoxTree;
use super::catalog::{Catalog, Placed};
use super::meeting::meetings;
use super::orbit::TraceLimit;
use super::partition::Partition;
use super::shape::SparseShape;
use crate::work::{CancelToken, Halt};

/// Limits on the search for periodic groups.
#[derive(Clone, Copy)]
pub(crate) struct GroupingLimits {
    pub trace_limit: TraceLimit,
    /// The distances at which to try joining a piece to its surroundings.
    pub distances: &'static [i128],
    /// How many cells may be stepped in all, beyond a few steps for each cell of the board.
    pub allowance: usize,
}

impl GroupingLimits {
    /// Enough for the common ash of common rules, and cheap when it fails.
    pub const QUICK: Self = Self {
        trace_limit: TraceLimit { period: 32, cells: 4096 },
        distances: &[8],
        allowance: 4096,
    };

    /// As quick, but with no overall limit, so that every piece is tried however much chaos there is.
    pub const BRIEF: Self = Self { allowance: usize::MAX, ..Self::QUICK };

    /// For long periods and scattered pieces, among a few cells.
    pub const PATIENT: Self = Self {
        trace_limit: TraceLimit { period: 512, cells: 1 << 16 },
        distances: &[8, 16, 32],
        allowance: 1 << 18,
    };

    /// A search that grows with `effort`, up to a cap that bounds its memory.
    pub fn thorough(effort: u64) -> Self {
        let allowance = effort.saturating_mul(64).clamp(1 << 17, 1 << 22) as usize;
        Self {
            trace_limit: TraceLimit { period: 1 << 16, cells: allowance / 4 },
            distances: &[4, 8, 16, 32, 64, 256, 1024, 1 << 16],
            allowance,
        }
    }
}

const STEPS_PER_CELL: usize = 8;

struct CellGroup {
    shape: SparseShape,
    /// `None` for a *stray*: a group that is not known to be periodic.
    periodic: Option<Placed>,
}

/// A board divided into groups, which are joined and stepped until they are found periodic.
pub(crate) struct Grouping<'a> {
    catalog: &'a mut Catalog,
    parity: usize,
    cancel: &'a CancelToken,
    groups: Vec<CellGroup>,
    limits: GroupingLimits,
}

impl<'a> Grouping<'a> {
    /// The board's pieces, all strays as yet.
    pub fn new(
        board: &SparseShape,
        generation: u128,
        catalog: &'a mut Catalog,
        cancel: &'a CancelToken,
    ) -> Result<Self, Halt> {
        let pieces = board.pieces(cancel)?.into_iter();
        let groups = pieces.map(|shape| CellGroup { shape, periodic: None }).collect();
        let parity = catalog.plane_rule.parity(generation);
        Ok(Self { catalog, parity, cancel, groups, limits: GroupingLimits::QUICK })
    }

    /// The number of cells in strays.
    pub fn unexplained(&self) -> usize {
        self.groups
            .iter()
            .filter(|group| group.periodic.is_none())
            .map(|group| group.shape.len())
            .sum()
    }

    pub fn into_periodic(self) -> Vec<Placed> {
        self.groups.into_iter().filter_map(|group| group.periodic).collect()
    }

    /// Finds as many periodic groups as it can, whether or not they will stay apart.
    pub fn explain(&mut self, limits: GroupingLimits) -> Result<(), Halt> {
        let allowance = limits.allowance.saturating_add(STEPS_PER_CELL * self.unexplained());
        self.limits = GroupingLimits { allowance, ..limits };
        self.explain_strays()
    }

    /// Whether the whole board is periodic groups that never meet.
    ///
    /// Groups that will meet are joined and tried again if they have one velocity. With
    /// `joins_ships` they are joined in any case, since a glider may be part of a loop.
    pub fn separate(&mut self, joins_ships: bool) -> Result<bool, Halt> {
        while self.unexplained() == 0 {
            let shapes: Vec<_> = self.groups.iter().flat_map(|group| &group.periodic).collect();
            let pairs = meetings(&shapes, self.cancel)?;
            let motion = |index: usize| shapes[index].entry.orbit.motion;
            let go_together = |&(a, b): &(usize, usize)| motion(a).shared_with(motion(b)).is_some();
            if pairs.is_empty() || !(joins_ships || pairs.iter().all(go_together)) {
                return Ok(pairs.is_empty());
            }
            let mut partition = Partition::new(self.groups.len());
            pairs.into_iter().for_each(|(a, b)| partition.join(a, b));
            for set in partition.sets(std::mem::take(&mut self.groups)) {
                match set.len() {
                    1 => self.groups.extend(set),
                    _ => self.groups.push(CellGroup { shape: union(&set), periodic: None }),
                }
            }
            self.explain_strays()?;
        }
        Ok(false)
    }

    fn explain_strays(&mut self) -> Result<(), Halt> {
        let mut groups = std::mem::take(&mut self.groups);
        for group in groups.iter_mut().filter(|group| group.periodic.is_none()) {
            group.periodic = self.look_up(&group.shape)?;
        }
        self.groups = groups;
        for &distance in self.limits.distances {
            // Join strays to each other first: adding a periodic neighbour that is no part of the
            // object could make the union aperiodic.
            for only_strays in [true, false] {
                if self.unexplained() > 0 && self.limits.allowance > 0 {
                    self.try_unions(distance, only_strays)?;
                }
            }
        }
        Ok(())
    }

    /// Joins each stray to the groups near it, or only to other strays, wherever the result is periodic.
    fn try_unions(&mut self, distance: i128, only_strays: bool) -> Result<(), Halt> {
        let groups = std::mem::take(&mut self.groups);
        let is_stray = |index: &usize| groups[*index].periodic.is_none();
        let candidates = (0..groups.len()).filter(|index| !only_strays || is_stray(index));
        let boxes = BoxTree::new(candidates.map(|index| (index, groups[index].shape.bounds())));
        let mut partition = Partition::new(groups.len());
        for stray in (0..groups.len()).filter(is_stray) {
            self.cancel.check()?;
            let neighbours = boxes.near(groups[stray].shape.bounds(), distance);
            neighbours.for_each(|other| partition.join(stray, other));
        }
        for set in partition.sets(groups) {
            let population = set.iter().map(|group| group.shape.len()).sum();
            if set.len() > 1 && self.limits.trace_limit.admits(population) {
                let shape = union(&set);
                if let periodic @ Some(_) = self.look_up(&shape)? {
                    self.groups.push(CellGroup { shape, periodic });
                    continue;
                }
            }
            self.groups.extend(set);
        }
        Ok(())
    }

    fn look_up(&mut self, shape: &SparseShape) -> Result<Option<Placed>, Halt> {
        if self.limits.allowance == 0 {
            return Ok(None);
        }
        self.cancel.check()?;
        let (placed, work) =
            self.catalog.look_up(shape, self.parity, self.limits.trace_limit, self.cancel)?;
        self.limits.allowance = self.limits.allowance.saturating_sub(work);
        Ok(placed)
    }
}

fn union(groups: &[CellGroup]) -> SparseShape {
    groups.iter().flat_map(|group| group.shape.cells()).copied().collect()
}

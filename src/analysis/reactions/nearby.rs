//! The part of a large board that decides what happens in one place.

use crate::analysis::objects::box_tree::BoxTree;
use crate::analysis::objects::partition::Partition;
use crate::analysis::objects::shape::SparseShape;
use crate::analysis::settling::run::AnalysisContext;
use crate::analysis::unsettled::Unsettled;
use crate::geometry::Rect;
use crate::pattern::Cells;

/// Pieces that are no further apart than this are taken or left together, as the parts of a gun
/// have to be.
const GAP: i128 = 24;
/// The boards are compared this often. It is prime, so that it meets every phase of a stream.
const INTERVAL: u64 = 13;

/// The nearest clusters of `board` that alone do in `area` what all of it does, for so many
/// generations. Gives `None` if that takes over half of its cells.
pub(super) fn nearby_part(
    context: &AnalysisContext,
    board: &Cells,
    area: Rect,
    generations: u64,
) -> Result<Option<Cells>, Unsettled> {
    let pieces = SparseShape::of(board, context.cancel)?.pieces(context.cancel)?;
    let boxes = BoxTree::new(pieces.iter().map(SparseShape::bounds).enumerate());
    let mut partition = Partition::new(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        context.cancel.check()?;
        boxes.near(piece.bounds(), GAP).for_each(|other| partition.join(index, other));
    }
    let distance = |cluster: &Vec<SparseShape>| {
        cluster.iter().flat_map(SparseShape::cells).map(|cell| cell.distance(area.centre())).min()
    };
    let mut clusters = partition.sets(pieces);
    clusters.sort_by_cached_key(distance);

    let history = |cells: &Cells| {
        let mut run = context.run_cells(cells.clone().into(), 0)?;
        (0..generations / INTERVAL)
            .map(|_| run.advance(INTERVAL).map(|()| run.universe.cells_in(area)))
            .collect::<Result<Vec<_>, _>>()
    };
    let whole = history(board)?;
    for count in std::iter::successors(Some(1), |count| Some(2 * count))
        .take_while(|&count| count < clusters.len())
    {
        let part: Cells =
            clusters[..count].iter().flatten().flat_map(SparseShape::cells).copied().collect();
        if part.population() + part.population() > board.population() {
            break;
        } else if history(&part)? == whole {
            return Ok(Some(part));
        }
    }
    Ok(None)
}

//! Objects on bounded grids, where shapes may lie across a seam or lean on an edge.

use super::recurrence::{Recurrence, name_whole};
use super::run::AnalysisContext;
use crate::analysis::Unsettled;
use crate::analysis::objects::catalog::{Catalog, Part};
use crate::analysis::objects::group::{Grouping, GroupingLimits};
use crate::analysis::objects::kind::NamedObject;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::orbit::PlaneRule;
use crate::analysis::objects::shape::SparseShape;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::rule::Grid;

/// How far a torus is continued past its seams.
const MARGIN: i128 = 64;

pub(crate) fn is_torus(grid: Grid) -> bool {
    grid.is_flat() && !grid.has_dead_edges()
}

/// The board as part of the plane. On a torus, what lies across a seam appears whole on both sides.
pub(crate) fn unrolled(board: SparseShape, grid: Option<Grid>) -> SparseShape {
    let Some(grid) = grid.filter(|&grid| is_torus(grid)) else { return board };
    let area = grid.area();
    let lap = |step: Point| {
        let beyond = area.corner() + step;
        beyond - grid.resolve(beyond).unwrap_or(beyond)
    };
    let (across, down) = (lap(Point::new(area.width, 0)), lap(Point::new(0, area.height)));
    // A shifted torus needs a second lap to fill the corners.
    let laps = Rect::square(Point::default(), 1).grown(2).points();
    let offsets =
        laps.map(|Point { x, y }| Point::new(x * across.x + y * down.x, x * across.y + y * down.y));
    let (kept, bounds) = (area.grown(MARGIN), board.bounds());
    let useful = offsets.filter(|&offset| bounds.translated(offset).intersection(kept).is_some());
    useful
        .flat_map(|offset| board.moved_cells(offset))
        .filter(|&cell| kept.contains(cell))
        .collect()
}

/// Whether a part of the unrolled board starts inside the grid. Its copies beyond the seams do not,
/// so each object is counted once.
pub(crate) fn is_original(part: &Part, anchor: Point, grid: Grid) -> bool {
    grid.area().contains(part.orbit.phases[0].anchor() + anchor)
}

/// The objects of a grid that repeats as a whole.
pub(crate) fn objects(
    context: &AnalysisContext,
    recurrence: &Recurrence,
    catalog: &mut Catalog,
) -> Result<Vec<NamedObject>, Unsettled> {
    let Recurrence { motion, onset } = recurrence;
    let (cells, generation) = (onset.live_cells(), onset.generation());
    let (mut objects, taken) = objects_of_the_plane(context, recurrence, catalog)?;
    let rest = cells.without(&taken);
    if rest.is_empty() {
        return Ok(objects);
    }
    // What is left depends on the grid. It counts piece by piece, or else as one object.
    let name =
        |cells: Cells| name_on_grid(context, cells, generation, *motion, &catalog.plane_rule);
    let pieces = SparseShape::of(&rest, context.cancel)?.pieces(context.cancel)?;
    let named =
        pieces.iter().map(|piece| name(piece.cells().iter().copied().collect()).transpose());
    match named.collect::<Option<Result<Vec<_>, _>>>() {
        Some(named) => objects.extend(named?),
        None => match name(rest)? {
            Some(object) => objects.push(object),
            None => objects = name(cells)?.into_iter().collect(),
        },
    }
    Ok(objects)
}

/// The objects that go through the grid's whole period as they would on the plane, and their cells.
fn objects_of_the_plane(
    context: &AnalysisContext,
    Recurrence { motion, onset }: &Recurrence,
    catalog: &mut Catalog,
) -> Result<(Vec<NamedObject>, Cells), Unsettled> {
    let grid = onset.universe.rule().grid.expect("only bounded grids come here");
    let board = unrolled(onset.shape()?, Some(grid));
    let mut grouping = Grouping::new(&board, onset.generation(), catalog, context.cancel)?;
    grouping.explain(GroupingLimits::QUICK)?;
    grouping.explain(GroupingLimits {
        distances: &[8, 16],
        ..GroupingLimits::thorough(context.effort)
    })?;
    let shapes = grouping.into_periodic();
    let mut parts = Vec::new();
    for shape in &shapes {
        let all = shape.parts(&catalog.plane_rule, context.cancel)?.iter();
        parts.extend(
            all.filter(|part| is_original(part, shape.anchor, grid))
                .map(|part| (part, shape.anchor)),
        );
    }
    let cells_at = |(part, anchor): &(&Part, Point), time: u64| {
        let (phase, shift) = part.orbit.at(time.into());
        let on_grid = |cell| if is_torus(grid) { grid.resolve(cell).unwrap_or(cell) } else { cell };
        phase.moved_cells(*anchor + shift).map(on_grid).collect::<Vec<_>>()
    };
    let mut run = context.run_cells(onset.universe.field(), onset.generation())?;
    parts.retain(|(part, _)| motion.period.is_multiple_of(part.orbit.motion.period));
    while run.age < motion.period && !parts.is_empty() {
        run.advance(1)?;
        parts.retain(|part| {
            cells_at(part, run.age).into_iter().all(|cell| run.universe.is_alive(cell))
        });
    }
    let taken = parts.iter().flat_map(|part| cells_at(part, 0)).collect();
    Ok((parts.iter().map(|(part, _)| part.object.clone()).collect(), taken))
}

/// Names cells as one object if, alone on the grid, they return at the velocity of `whole` and with
/// a period that divides its period.
fn name_on_grid(
    context: &AnalysisContext,
    cells: Cells,
    generation: u128,
    whole: PeriodicMotion,
    plane_rule: &PlaneRule,
) -> Result<Option<NamedObject>, Unsettled> {
    let start = || context.run_cells(cells.clone().into(), generation);
    let mut run = start()?;
    for period in (plane_rule.background_period..=whole.period)
        .filter(|&period| whole.period.is_multiple_of(period))
    {
        run.advance(period - run.age)?;
        let laps = i128::from(whole.period / period);
        let motion = PeriodicMotion {
            period,
            shift: Point::new(whole.shift.x / laps, whole.shift.y / laps),
        };
        if period.is_multiple_of(plane_rule.background_period)
            && run.live_cells() == cells.translated(motion.shift)
        {
            return name_whole(start()?, motion, plane_rule).map(Some);
        }
    }
    Ok(None)
}

//! Tasks that find somewhere to look.

use super::TaskResult;
use super::board::pattern_in;
use crate::analysis::{self, Kind};
use crate::geometry::{Point, Rect};
use crate::pattern::{Field, MAX_BLOCKS, Pattern};
use crate::render::{busiest_places, nearest_cell};
use crate::tui::jobs::request::Task;
use crate::tui::runner::{Course, Timing};
use crate::universe::Universe;

pub(crate) fn nearest(point: Point) -> Task<Option<Point>> {
    Task::on_board(Timing::Now, move |universe| nearest_cell(universe, point))
}

/// A cell near `cursor` that is about to die, or else the nearest live one.
pub(crate) fn doomed_cell(cursor: Point) -> Task<Option<Point>> {
    const REACH: i128 = 48;
    Task::board_query(
        move |universe| {
            let nearest = nearest_cell(universe, cursor)?;
            Some((nearest, pattern_in(universe, Some(Rect::square(nearest, 1).grown(REACH)))))
        },
        move |found, tools, _| {
            let (nearest, around) = found?;
            let mut next = Universe::with_options(&around, tools.options.clone());
            // Cells at the edge of the cut would die of that.
            let inside = around.cropped(Rect::square(nearest, 1).grown(REACH - 1));
            let doomed = next.advance(1).ok().and_then(|()| {
                inside
                    .cells()
                    .filter(|&cell| !next.is_alive(cell))
                    .min_by_key(|&cell| (cell.distance(cursor), cell))
            });
            doomed.or(Some(nearest))
        },
    )
}

/// Where the board is busiest, best first. A vast board is searched only in `view`.
pub(crate) fn busy_places(view: Rect) -> Task<TaskResult<Vec<Point>>> {
    Task::board_query(
        |universe| pattern_in(universe, None),
        move |mut board, tools, cancel| {
            let is_vast = |cells: &Field| cells.block_count() > MAX_BLOCKS as u64;
            // Cutting a pattern makes its edge react, so that is kept out of the answer.
            let inside = is_vast(&board.cells).then_some(view);
            board.cells = board.cells.cropped(inside.map_or(Rect::EVERYWHERE, |it| it.grown(8)));
            if is_vast(&board.cells) {
                return Err("there is too much in view; zoom in first".to_owned());
            }
            let mut universe = Universe::with_options(&board, tools.options.clone());
            let mut places_after = |generations| {
                universe.advance_until(generations, cancel).map_err(|error| error.to_string())?;
                let after = universe.cells_in(inside.unwrap_or(Rect::EVERYWHERE));
                Ok(busiest_places(&board.cells, &after))
            };
            // Blinkers look unchanged after four generations, but not after five.
            places_after(4)
                .and_then(|places| if places.is_empty() { places_after(1) } else { Ok(places) })
        },
    )
}

pub(crate) struct Ship {
    pub name: String,
    pub course: Course,
}

/// The spaceship that `selection` holds, or else the one nearest to `cursor`.
pub(crate) fn ship_near(cursor: Point, selection: Option<Rect>) -> Task<Option<Ship>> {
    const REACH: i128 = 200;
    const EFFORT: u64 = 2000;
    Task::board_query(
        move |universe| {
            let seed = nearest_cell(universe, cursor).map(|cell| Rect::square(cell, 1));
            (seed, pattern_in(universe, selection.or(seed.map(|seed| seed.grown(REACH)))))
        },
        move |(seed, around), tools, cancel| {
            let as_ship = |cells: Field| {
                let (bounds, generation) = (cells.bounds()?, around.generation);
                let part = Pattern { cells, rule: around.rule.on_grid(None), ..around.clone() };
                let cancel = &tools.for_analysis(cancel);
                let identity = analysis::identify_with(&part, EFFORT, &tools.options_under(cancel));
                let (shift, period) = (identity.shift()?, identity.period()?);
                let name = identity.name().unwrap_or("spaceship").to_owned();
                let course = Course { bounds, generation, shift, period };
                (identity.kind() == Kind::Spaceship).then_some(Ship { name, course })
            };
            match selection {
                Some(_) => as_ship(around.cells.clone()),
                // The parts of a large ship stand well apart, and gliders in a stream stand close.
                None => [2, 4, 12]
                    .into_iter()
                    .find_map(|gap| as_ship(cluster(&around.cells, seed?, gap))),
            }
        },
    )
}

/// The box around the object at `cursor`, or the nearest one. Where no object is known, it is that
/// of the cluster of cells.
pub(crate) fn object_near(cursor: Point) -> Task<Option<Rect>> {
    const REACH: i128 = 200;
    Task::board_query(
        move |universe| {
            let nearest = nearest_cell(universe, cursor)?;
            Some((nearest, pattern_in(universe, Some(Rect::square(nearest, 1).grown(REACH)))))
        },
        |found, tools, cancel| {
            let (nearest, around) = found?;
            let objects =
                analysis::find_objects(&around, &tools.options_under(&tools.for_analysis(cancel)))
                    .unwrap_or_default();
            let object = objects.iter().find(|it| it.cells.contains(&nearest)).map(|it| it.bounds);
            object.or_else(|| cluster(&around.cells, Rect::square(nearest, 1), 4).bounds())
        },
    )
}

/// The cells in the smallest box around `seed` that has no other cell within `gap` of it.
fn cluster(cells: &Field, mut seed: Rect, gap: i128) -> Field {
    loop {
        let near = cells.cropped(seed.grown(gap));
        match near.bounds() {
            Some(bounds) if bounds != seed => seed = bounds,
            _ => return near,
        }
    }
}

//! One of each object of a tally, laid out as a stamp collection.

use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::orbit::TraceLimit;
use crate::analysis::objects::tally::Tally;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::CancelToken;

const GAP: i128 = 5;
const TRACE_LIMIT: TraceLimit = TraceLimit { period: 1 << 16, cells: 1 << 22 };

/// One of each of these objects, placed so that none will ever touch another.
///
/// Still lifes come first, then oscillators by their periods. Spaceships have the last row, and fly
/// down and away. An object that needs a bounded grid, or is too large to have a full apgcode, is
/// left out.
pub fn stamp_collection<'a>(objects: impl IntoIterator<Item = &'a Tally>, rule: &Rule) -> Pattern {
    let Some(table) = rule.family.base() else { return Pattern::default() };
    let mut catalog = Catalog::new(table);
    let turns = catalog.plane_rule.symmetries.clone();
    let mut stamp = |tally: &Tally| {
        let cells = tally.apgcode.parse::<Pattern>().ok()?;
        let mut turned = turns
            .iter()
            .filter_map(|turn| {
                catalog
                    .look_up(
                        &cells.cells().map(|cell| turn.apply(cell)).collect(),
                        0,
                        TRACE_LIMIT,
                        &CancelToken::new(),
                    )
                    .ok()?
                    .0
            })
            .peekable();
        let first = turned.peek()?.clone();
        Some(turned.find(|it| (0..=shift(it).y).contains(&shift(it).x)).unwrap_or(first))
    };
    let (mut ships, mut others): (Vec<Placed>, Vec<Placed>) =
        objects.into_iter().filter_map(&mut stamp).partition(|it| it.entry.orbit.motion.moves());
    others.sort_by_key(|it| (it.entry.orbit.motion.period, it.entry.orbit.phases[0].len()));
    // The more a ship veers to the right, the further right it starts, so that paths only part.
    ships.sort_by(|a, b| (shift(a).x * shift(b).y).cmp(&(shift(b).x * shift(a).y)));

    let room = others
        .iter()
        .map(|it| (it.envelope().width + GAP) * (it.envelope().height + GAP))
        .sum::<i128>();
    let (width, mut cells, mut row) =
        ((room * 2).isqrt().max(60), Vec::new(), Rect::square(Point::default(), 0));
    for (index, object) in others.iter().chain(&ships).enumerate() {
        let (size, is_ship) = (object.envelope(), index >= others.len());
        if row.width > 0 && (index == others.len() || (!is_ship && row.width + size.width > width))
        {
            row = Rect::square(Point::new(0, row.bottom() + GAP), 0);
        }
        // A ship that flies at a slant sweeps a lane as wide as its width and height together.
        let lane = if is_ship { size.height } else { 0 };
        cells.extend(
            object
                .cells_at(0)
                .map(|cell| cell - size.corner() + Point::new(row.width + lane, row.top)),
        );
        (row.width, row.height) =
            (row.width + lane + size.width + GAP, row.height.max(size.height));
    }
    Pattern::from_cells(cells).with_rule(Rule::of_table(table)).with_notes(
        Some("Stamp collection"),
        None,
        &[],
    )
}

fn shift(object: &Placed) -> Point {
    object.entry.orbit.motion.shift
}

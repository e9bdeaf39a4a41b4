//! One of each object of a tally, laid out as a stamp collection.

use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::orbit::TraceLimit;
use crate::analysis::objects::tally::Tally;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{CancelToken, Halt, Options};

const GAP: i128 = 5;
const TRACE_LIMIT: TraceLimit = TraceLimit { period: 1 << 16, cells: 1 << 22 };

/// One of each of these objects, placed so that none will ever touch another.
///
/// Still lifes come first, then oscillators by their periods. Spaceships have the last row, and fly
/// down and away. An object that needs a bounded grid, or is too large to have a full apgcode, is
/// left out.
///
/// # Errors
///
/// If it is cancelled.
pub fn stamp_collection<'a>(
    objects: impl IntoIterator<Item = &'a Tally>,
    rule: &Rule,
    options: &Options,
) -> Result<Pattern, Halt> {
    let Some(table) = rule.family.base() else { return Ok(Pattern::default()) };
    let (mut catalog, mut stamps) = (Catalog::new(table), Vec::new());
    for tally in objects {
        stamps.extend(stamp(tally, &mut catalog, &options.cancel)?);
    }
    let (mut ships, mut others): (Vec<Placed>, Vec<Placed>) =
        stamps.into_iter().partition(|it| it.entry.orbit.motion.moves());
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
    Ok(Pattern::from_cells(cells).with_rule(Rule::of_table(table)).with_name("Stamp collection"))
}

/// The object, turned if it can be so that it flies between south and south-east.
fn stamp(
    tally: &Tally,
    catalog: &mut Catalog,
    cancel: &CancelToken,
) -> Result<Option<Placed>, Halt> {
    let Ok(object) = tally.apgcode.parse::<Pattern>() else { return Ok(None) };
    let mut first = None;
    for turn in catalog.plane_rule.symmetries.clone() {
        let shape = object.cells().map(|cell| turn.apply(cell)).collect();
        match catalog.look_up(&shape, 0, TRACE_LIMIT, cancel)?.0 {
            Some(it) if (0..=shift(&it).y).contains(&shift(&it).x) => return Ok(Some(it)),
            turned => first = first.or(turned),
        }
    }
    Ok(first)
}

fn shift(object: &Placed) -> Point {
    object.entry.orbit.motion.shift
}

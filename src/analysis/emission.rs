//! What a growing pattern is, and what it makes.
//!
//! Take away the objects that can stand alone, and what is left is the *engine*. If that returns, the
//! objects gained meanwhile are what it emits.

use std::collections::BTreeMap;

use super::Unsettled;
use super::catalog::Catalog;
use super::census::Tally;
use super::motion::PeriodicMotion;
use super::run::{AnalysisContext, MeteredRun};
use super::spotter::{Sighting, objects_and_rest};
use crate::geometry::Point;
use crate::pattern::{Cells, Pattern};

/// The ages at which the engine is looked for. An early one is cheap, but its start may not have settled.
const AGES: [u64; 3] = [512, 2048, 8192];
/// The engine's period may be this many times that of the population.
const MAX_MULTIPLE: u64 = 48;
const MAX_POPULATION: u64 = 60_000;

#[derive(Clone, Debug)]
pub(crate) struct Emission {
    /// `gun`, `puffer` or `rake`.
    pub mechanism: &'static str,
    /// The engine's period, and the way and the speed that it goes.
    pub period: u64,
    pub heading: Option<&'static str>,
    pub speed: Option<String>,
    /// What each period adds, with the way that it goes.
    pub emits: Gains,
}

/// The nearest point of the compass, for what moves.
pub(super) fn heading(Point { x, y }: Point) -> Option<&'static str> {
    const WAYS: [&str; 9] = [
        "north-west",
        "north",
        "north-east",
        "west",
        "",
        "east",
        "south-west",
        "south",
        "south-east",
    ];
    let sign =
        |own: i128, other: i128| if 2 * own.abs() >= other.abs() { own.signum() + 1 } else { 1 };
    Some(WAYS[(3 * sign(y, x) + sign(x, y)) as usize]).filter(|it| !it.is_empty())
}

/// `period` is that of the population. Gives `None` if there is no single engine that returns.
pub(super) fn emission(
    context: &AnalysisContext,
    pattern: &Pattern,
    period: u64,
) -> Result<Option<Emission>, Unsettled> {
    let Some((pattern, table)) = pattern.as_two_states().filter(|_| pattern.rule.grid.is_none())
    else {
        return Ok(None);
    };
    let (mut catalog, mut run) = (Catalog::new(table), context.run(&pattern)?);
    let mut look = |run: &mut MeteredRun, age: u64| {
        run.advance(age.saturating_sub(run.age))?;
        Ok::<_, Unsettled>(objects_and_rest(
            &run.live_cells(),
            &mut catalog,
            run.generation(),
            run.cancel,
        )?)
    };
    for age in AGES {
        let (first, start) = (look(&mut run, age)?, run.age);
        for whole in (1..=MAX_MULTIPLE).map(|multiple| multiple * period) {
            if run.population > MAX_POPULATION {
                return Ok(None);
            }
            let later = look(&mut run, start + whole)?;
            let Some(found) = between(&first, &later, whole) else { continue };
            // One pulsar in the debris is enough to make the population's period longer than the engine's.
            for part in (1..whole).filter(|&part| whole.is_multiple_of(part)) {
                if let Some(sooner) = between(&later, &look(&mut run, start + whole + part)?, part)
                {
                    return Ok(Some(sooner));
                }
            }
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The objects on a board, and its engine.
type Snapshot = (Vec<Sighting>, Cells);

/// What was emitted between two looks, if the engine is the same in both.
fn between(
    (before, engine): &Snapshot,
    (after, later): &Snapshot,
    period: u64,
) -> Option<Emission> {
    let shift = later.bounds()?.corner() - engine.bounds()?.corner();
    (*later == engine.translated(shift)).then(|| classify(gains(before, after)?, period, shift))?
}

type Gains = Vec<(Tally, Option<&'static str>)>;

/// The objects gained between two looks. `None` if any kind became fewer, since the growth is then
/// not yet steady.
fn gains(before: &[Sighting], after: &[Sighting]) -> Option<Gains> {
    let mut counts = BTreeMap::new();
    for (sightings, sign) in [(before, -1), (after, 1)] {
        for it in sightings {
            *counts.entry((&it.apgcode, it.name, heading(it.shift))).or_insert(0i64) += sign;
        }
    }
    let gained =
        counts.into_iter().filter(|&(_, count)| count != 0).map(|((apgcode, name, way), count)| {
            Some((Tally { apgcode: apgcode.clone(), name, count: count.try_into().ok()? }, way))
        });
    gained.collect()
}

fn classify(mut emits: Gains, period: u64, shift: Point) -> Option<Emission> {
    emits.sort_by(|(a, _), (b, _)| a.rank(b));
    let mechanism = match (heading(shift), emits.iter().all(|(_, way)| way.is_some())) {
        _ if emits.is_empty() => return None,
        (None, true) => "gun",
        (None, false) => return None,
        (Some(_), true) => "rake",
        (Some(_), false) => "puffer",
    };
    let speed = PeriodicMotion { period, shift }.speed();
    Some(Emission { mechanism, period, heading: heading(shift), speed, emits })
}

//! What a growing pattern is, and what it makes.
//!
//! Take away the objects that can stand alone, and what is left is the *engine*. If that returns, the
//! objects gained meanwhile are what it emits.

use std::collections::BTreeMap;
use std::fmt;

use super::finder::{Object, objects_and_rest};
use crate::analysis::Unsettled;
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::tally::Tally;
use crate::analysis::settling::run::{AnalysisContext, MeteredRun};
use crate::geometry::Point;
use crate::pattern::{Cells, Pattern};

/// The ages at which the engine is looked for. An early one is cheap, but its start may not have
/// settled.
const AGES: [u64; 3] = [512, 2048, 8192];
/// The engine's period may be this many times that of the population.
const MAX_MULTIPLE: u64 = 48;
const MAX_POPULATION: u64 = 60_000;

/// What a pattern of linear growth is, and what it makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emission {
    /// What kind of engine it has.
    pub mechanism: Mechanism,
    /// The engine's period.
    pub period: u64,
    /// The way that the engine goes, unless it is a gun.
    pub heading: Option<Heading>,
    /// Its speed, such as `c/2 orthogonal`.
    pub speed: Option<String>,
    /// What each period adds, the commonest first.
    pub emits: Vec<Emitted>,
}

/// Objects of one kind that an engine makes in each period.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emitted {
    /// What they are, and how many.
    pub tally: Tally,
    /// The way that they go, if they move.
    pub heading: Option<Heading>,
}

/// A kind of engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mechanism {
    /// It stays put, and sends out spaceships.
    Gun,
    /// It moves, and leaves objects behind.
    Puffer,
    /// It moves, and sends out only spaceships.
    Rake,
}

impl fmt::Display for Mechanism {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        })
    }
}

/// One of the eight points of the compass. It prints as `north-west`, and north is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Heading {
    name: &'static str,
    step: Point,
}

impl Heading {
    /// The point nearest to the direction of `shift`, unless that is no move at all.
    pub fn of(shift: Point) -> Option<Self> {
        const NAMES: [[&str; 3]; 3] = [
            ["north-west", "north", "north-east"],
            ["west", "", "east"],
            ["south-west", "south", "south-east"],
        ];
        let sign = |own: i128, other: i128| {
            if own.unsigned_abs() >= other.unsigned_abs().div_ceil(2) { own.signum() } else { 0 }
        };
        let step = Point::new(sign(shift.x, shift.y), sign(shift.y, shift.x));
        let name = NAMES[(step.y + 1) as usize][(step.x + 1) as usize];
        (step != Point::default()).then_some(Self { name, step })
    }

    /// One cell that way: each coordinate is -1, 0 or 1.
    pub fn step(self) -> Point {
        self.step
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// `period` is that of the population. Gives `None` if there is no single engine that returns.
pub(crate) fn emission(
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
            // One pulsar in the debris is enough to make the population's period longer than the
            // engine's.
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
type Snapshot = (Vec<Object>, Cells);

/// What was emitted between two looks, if the engine is the same in both.
fn between(
    (before, engine): &Snapshot,
    (after, later): &Snapshot,
    period: u64,
) -> Option<Emission> {
    let shift = later.bounds()?.corner() - engine.bounds()?.corner();
    (*later == engine.translated(shift)).then(|| classify(gains(before, after)?, period, shift))?
}

/// The objects gained between two looks. `None` if any kind became fewer, since the growth is then
/// not yet steady.
fn gains(before: &[Object], after: &[Object]) -> Option<Vec<Emitted>> {
    let mut counts = BTreeMap::new();
    for (objects, sign) in [(before, -1), (after, 1)] {
        for it in objects {
            *counts
                .entry((&it.apgcode, it.name, Heading::of(it.shift), it.motion()))
                .or_insert(0i64) += sign;
        }
    }
    let gained = counts.into_iter().filter(|&(_, count)| count != 0).map(
        |((apgcode, name, way, motion), count)| {
            let tally = Tally::new(apgcode, name, motion, count.try_into().ok()?);
            Some(Emitted { tally, heading: way })
        },
    );
    gained.collect()
}

fn classify(mut emits: Vec<Emitted>, period: u64, shift: Point) -> Option<Emission> {
    emits.sort_by(|a, b| a.tally.rank(&b.tally));
    let mechanism = match (Heading::of(shift), emits.iter().all(|it| it.heading.is_some())) {
        _ if emits.is_empty() => return None,
        (None, true) => Mechanism::Gun,
        (None, false) => return None,
        (Some(_), true) => Mechanism::Rake,
        (Some(_), false) => Mechanism::Puffer,
    };
    let speed = PeriodicMotion { period, shift }.speed();
    Some(Emission { mechanism, period, heading: Heading::of(shift), speed, emits })
}

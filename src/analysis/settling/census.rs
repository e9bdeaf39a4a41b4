//! Counts the objects that a pattern leaves.

use super::run::AnalysisContext;
use super::settle::{Ash, SettleOutcome, follow};
use super::{bounded, recurrence};
use crate::analysis::Unsettled;
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::tally::{Tally, count};
use crate::pattern::Pattern;
use crate::population::Population;
use crate::work::Options;

/// What a pattern settles into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The generations until only still lifes, oscillators and escaping spaceships are left,
    /// counted from the pattern's own generation.
    pub lifespan: u64,
    /// The number of live cells at that moment.
    pub population: Population,
    /// The commonest first, and those equally common in order of apgcode.
    pub objects: Vec<Tally>,
}

/// Runs a pattern until only still lifes, oscillators and escaping spaceships are left, and counts
/// them.
///
/// # Errors
///
/// If it has not settled within `effort` generations, keeps growing, or is too large to follow,
/// or if its rule has more than two states or a longer range.
pub fn census(pattern: &Pattern, effort: u64) -> Result<Census, Unsettled> {
    census_with(pattern, effort, &Options::new())
}

/// [`census`] under `options`.
///
/// # Errors
///
/// Those of [`census`], and [`Unsettled::Stopped`] if it is cancelled.
pub fn census_with(pattern: &Pattern, effort: u64, options: &Options) -> Result<Census, Unsettled> {
    let (pattern, table) = &pattern.as_two_states().ok_or(Unsettled::OtherRule)?;
    let context = AnalysisContext::new(pattern, effort, options);

    take_census(&context, pattern, &mut Catalog::new(*table))
}

/// The census of a pattern in a two-state rule.
pub(crate) fn take_census(
    context: &AnalysisContext,
    pattern: &Pattern,
    catalog: &mut Catalog,
) -> Result<Census, Unsettled> {
    let (objects, settle_time) = count_objects(context, pattern, catalog)?;
    let (lifespan, population) = settle_time.lifespan(context, pattern)?;
    Ok(Census { lifespan, population: population.into(), objects })
}

/// When a pattern settled, as far as is known.
pub(crate) enum SettleTime {
    /// The exact moment.
    At { lifespan: u64, population: u64 },
    /// No later than the ash's age. Finding the exact moment takes another run.
    By(Ash),
}

impl SettleTime {
    /// The lifespan, and the population then.
    pub fn lifespan(
        &self,
        context: &AnalysisContext,
        pattern: &Pattern,
    ) -> Result<(u64, u64), Unsettled> {
        match self {
            Self::At { lifespan, population } => Ok((*lifespan, *population)),
            Self::By(ash) => ash.lifespan(context, pattern),
        }
    }
}

/// Runs a pattern until it has settled, and tallies what is left.
pub(crate) fn count_objects(
    context: &AnalysisContext,
    pattern: &Pattern,
    catalog: &mut Catalog,
) -> Result<(Vec<Tally>, SettleTime), Unsettled> {
    if pattern.rule.grid.is_some() {
        // Nothing escapes from a grid, so it has settled when the whole of it repeats.
        let recurrence = recurrence::find(context, pattern)?;
        let objects = bounded::objects(context, &recurrence, catalog)?;
        let settle_time = SettleTime::At {
            lifespan: recurrence.onset.age,
            population: recurrence.onset.population,
        };
        return Ok((
            count(objects.iter().map(|object| (&*object.apgcode, object.name, object.motion))),
            settle_time,
        ));
    }
    let outcome = follow(context, pattern, Some(catalog), |trend, run| {
        Ok(trend.holds(context, run, run.age)?.then_some(()))
    })?;
    let SettleOutcome::Settles(ash) = outcome else { return Err(Unsettled::Grows) };
    let mut parts = Vec::new();
    for shape in &ash.shapes {
        parts.extend(shape.parts(&catalog.plane_rule, context.cancel)?);
    }
    let tallies = count(
        parts.iter().map(|part| (&*part.object.apgcode, part.object.name, part.object.motion)),
    );
    Ok((tallies, SettleTime::By(ash)))
}

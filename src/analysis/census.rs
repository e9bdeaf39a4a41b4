//! Counts the objects that a pattern leaves.

use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::run::AnalysisContext;
use super::settle::{Ash, SettleOutcome, follow};
use super::{Unsettled, bounded, recurrence};
use crate::pattern::Pattern;
use crate::population::Population;
use crate::work::{CancelToken, Options};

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

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The object's canonical apgcode.
    pub apgcode: String,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// The number of copies, in any phase and orientation.
    pub count: u64,
}

/// "2 × block + glider", or "nothing".
#[cfg(feature = "app")]
pub(crate) fn in_words(objects: &[Tally]) -> String {
    let phrase = |Tally { apgcode, name, count }: &Tally| {
        // Of a long code, only the kind and the period say anything to a reader.
        let name = match (name, apgcode.split_once('_')) {
            (Some(name), _) => (*name).to_owned(),
            (_, Some((kind, cells))) if cells.len() > 24 => format!("a large {kind}"),
            _ => apgcode.clone(),
        };
        if *count == 1 { name } else { format!("{} × {name}", crate::text::with_commas(count)) }
    };
    match objects {
        [] => "nothing".to_owned(),
        _ => Vec::from_iter(objects.iter().map(phrase)).join(" + "),
    }
}

impl Tally {
    /// Its name, or else its code.
    #[cfg(feature = "app")]
    pub(crate) fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }

    pub(super) fn rank(&self, other: &Self) -> std::cmp::Ordering {
        other.count.cmp(&self.count).then_with(|| self.apgcode.cmp(&other.apgcode))
    }
}

/// Tallies objects, each given by its apgcode and name.
pub(super) fn count<'a>(
    objects: impl IntoIterator<Item = (&'a str, Option<&'static str>)>,
) -> Vec<Tally> {
    let mut counts = FxHashMap::default();
    for (apgcode, name) in objects {
        counts
            .entry(apgcode)
            .or_insert_with(|| Tally { apgcode: apgcode.to_owned(), name, count: 0 })
            .count += 1;
    }
    let mut tallies: Vec<_> = counts.into_values().collect();
    tallies.sort_unstable_by(Tally::rank);
    tallies
}

/// [`census`](super::census()), which fails with [`Unsettled::Stopped`] if `cancel` stops it.
pub(crate) fn census_watched(
    pattern: &Pattern,
    effort: u64,
    options: &Options,
    cancel: &CancelToken,
) -> Result<Census, Unsettled> {
    census_reporting(pattern, effort, options, cancel, &|_| {})
}

/// The same, telling `on_progress` now and then how many generations it has gone.
pub(crate) fn census_reporting(
    pattern: &Pattern,
    effort: u64,
    options: &Options,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Result<Census, Unsettled> {
    let (pattern, table) = &pattern.as_two_states().ok_or(Unsettled::OtherRule)?;
    let mut context = AnalysisContext::new(pattern, effort, options, cancel);
    context.on_progress = on_progress;
    take_census(&context, pattern, &mut Catalog::new(*table))
}

/// The census of a pattern in a two-state rule.
pub(super) fn take_census(
    context: &AnalysisContext,
    pattern: &Pattern,
    catalog: &mut Catalog,
) -> Result<Census, Unsettled> {
    let (objects, settle_time) = count_objects(context, pattern, catalog)?;
    let (lifespan, population) = settle_time.lifespan(context, pattern)?;
    Ok(Census { lifespan, population: population.into(), objects })
}

/// When a pattern settled, as far as is known.
pub(super) enum SettleTime {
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
pub(super) fn count_objects(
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
            count(objects.iter().map(|object| (&*object.apgcode, object.name))),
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
    let tallies = count(parts.iter().map(|part| (&*part.object.apgcode, part.object.name)));
    Ok((tallies, SettleTime::By(ash)))
}

//! Tries each explanation of a pattern in turn.

use super::identity::{Finding, Identity};
use super::recurrence::{self, Recurrence, is_free_to_move, name_whole};
use super::run::AnalysisContext;
use super::settle::{SettleOutcome, follow};
use crate::analysis::Unsettled;
use crate::analysis::objects::catalog::Catalog;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::work::Options;

/// Tells what kind of pattern this is, searching at most `effort` generations.
///
/// Periods and settling are proved by comparing cells. Linear growth is judged from populations,
/// and confirmed far beyond `effort`. Anything else, or anything too large, is
/// [`Kind::Unknown`](crate::analysis::Kind::Unknown).
pub fn identify(pattern: &Pattern, effort: u64) -> Identity {
    identify_with(pattern, effort, &Options::new())
}

/// [`identify`] under `options`. If they cancel it, the kind is unknown.
pub fn identify_with(pattern: &Pattern, effort: u64, options: &Options) -> Identity {
    if pattern.population() == 0 {
        return Identity(Finding::Empty);
    }
    let context = |pattern| AnalysisContext::new(pattern, effort, options);
    let finding = match &pattern.as_two_states() {
        Some((pattern, table)) => investigate(&context(pattern), pattern, Catalog::new(*table)),
        None => investigate_whole(&context(pattern), pattern),
    };
    Identity(finding.unwrap_or_else(Finding::Unknown))
}

/// Where the whole pattern repeats. `None` if it was not seen to, and has room to be growing.
fn repetition<'a>(
    context: &AnalysisContext<'a>,
    pattern: &Pattern,
) -> Result<Option<Recurrence<'a>>, Unsettled> {
    let has_room =
        [(1, 0), (0, 1)].into_iter().any(|way| is_free_to_move(&pattern.rule, Point::from(way)));
    match recurrence::find(context, pattern) {
        Err(Unsettled::OutOfEffort { .. } | Unsettled::TooLarge { .. }) if has_room => Ok(None),
        found => found.map(Some),
    }
}

/// For rules in which objects cannot be told apart: the pattern repeats as a whole, or it grows.
fn investigate_whole(context: &AnalysisContext, pattern: &Pattern) -> Result<Finding, Unsettled> {
    if let Some(Recurrence { motion, onset }) = repetition(context, pattern)? {
        return Ok(match onset.age {
            0 => Finding::Repeats(motion),
            lifespan => Finding::ComesToRepeat { lifespan, period: motion.period },
        });
    }
    Ok(match follow(context, pattern, None, |trend, run| trend.exact_period(context, run))? {
        SettleOutcome::Grows(period) => Finding::LinearGrowth { period },
        SettleOutcome::Settles(_) => Finding::Unknown(Unsettled::OtherRule),
    })
}

fn investigate(
    context: &AnalysisContext,
    pattern: &Pattern,
    mut catalog: Catalog,
) -> Result<Finding, Unsettled> {
    if let Some(Recurrence { motion, onset }) = repetition(context, pattern)? {
        return Ok(match onset.age {
            0 => Finding::Periodic(name_whole(onset, motion, &catalog.plane_rule)?),
            lifespan => Finding::Settles { lifespan },
        });
    }
    let ash = match follow(context, pattern, Some(&mut catalog), |trend, run| {
        trend.exact_period(context, run)
    })? {
        SettleOutcome::Grows(period) => return Ok(Finding::LinearGrowth { period }),
        SettleOutcome::Settles(ash) => ash,
    };
    let (lifespan, _) = ash.lifespan(context, pattern)?;
    // Several oscillators can have a common period far beyond the effort.
    match (lifespan == 0).then(|| ash.common_motion(catalog.plane_rule.background_period)).flatten()
    {
        Some(motion) => {
            Ok(Finding::Periodic(name_whole(context.run(pattern)?, motion, &catalog.plane_rule)?))
        }
        None => Ok(Finding::Settles { lifespan }),
    }
}

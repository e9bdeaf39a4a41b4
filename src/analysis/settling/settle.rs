//! Runs a pattern until it is proved to have settled, or is seen to keep growing.
//!
//! A proof is expensive, so it is attempted mostly when the population has become periodic. The
//! population alone never counts as proof.

use super::growth::PopulationTrend;
use super::run::{AnalysisContext, MeteredRun};
use crate::analysis::Unsettled;
use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::group::{Grouping, GroupingLimits};
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::objects::shape::SparseShape;
use crate::pattern::{CellsBuilder, Pattern};

/// Generations between samples of the population. It is a multiple of the tiles' pass, and of the
/// periods of common ash.
const INTERVAL: u64 = 24;

/// The age of the first *review*: a search of the samples for a periodic or rising trend.
const FIRST_REVIEW: u64 = 512;

/// The age from which a proof is attempted now and then even if the population shows no period,
/// as happens when the periods of the objects have a large common multiple.
const FIRST_BLIND_ATTEMPT: u64 = 1 << 15;

/// The most samples to keep, which bounds the cost of a review when the effort is huge.
const MAX_SAMPLES: usize = 1 << 15;

/// How a run ended. `G` is what the caller found out about its growth.
pub(super) enum SettleOutcome<G> {
    Settles(Ash),
    Grows(G),
}

/// Periodic shapes that never meet, as they were at some age.
pub(crate) struct Ash {
    pub shapes: Vec<Placed>,
    pub age: u64,
}

/// Runs the pattern until it settles or keeps growing. `confirm` is called with each rising trend,
/// and returns `Some` if the growth is real, which ends the run. Without a `catalog` it can find
/// only growth.
pub(crate) fn follow<G>(
    context: &AnalysisContext,
    pattern: &Pattern,
    mut catalog: Option<&mut Catalog>,
    confirm: impl Fn(&PopulationTrend, &MeteredRun) -> Result<Option<G>, Unsettled>,
) -> Result<SettleOutcome<G>, Unsettled> {
    let mut run = context.run(pattern)?;
    let mut samples = vec![run.population];
    let (mut next_quick, mut next_review, mut next_blind) = (0, FIRST_REVIEW, FIRST_BLIND_ATTEMPT);
    loop {
        let is_last = context.effort - run.age < INTERVAL;
        let mut is_promising = is_last;
        if run.age >= next_review || is_last {
            next_review = run.age + run.age / 4;
            match PopulationTrend::of(&samples[samples.len() / 2..], INTERVAL) {
                Some(trend) if !trend.rises() => is_promising = true,
                Some(trend) => {
                    if let Some(growth) = confirm(&trend, &run)? {
                        return Ok(SettleOutcome::Grows(growth));
                    }
                    next_review = 2 * run.age;
                }
                None => {}
            }
        }
        if run.age >= next_blind {
            (is_promising, next_blind) = (true, 2 * run.age);
        }
        if is_last {
            run.advance(context.effort - run.age)?;
        }
        let is_steady = matches!(samples[..], [.., a, b, c] if a == b && b == c);
        if let Some(catalog) = &mut catalog
            && (is_promising || (is_steady && run.age >= next_quick))
        {
            if let Some(shapes) = prove(context, &run, catalog, is_promising)? {
                return Ok(SettleOutcome::Settles(Ash { shapes, age: run.age }));
            }
            next_quick = run.age + 2 * INTERVAL + run.age / 16;
        }
        if is_last {
            return Err(run.out_of_effort());
        }
        run.advance(INTERVAL)?;
        if samples.len() == MAX_SAMPLES {
            samples.drain(..MAX_SAMPLES / 2);
        }
        samples.push(run.population);
    }
}

/// The run's cells as periodic shapes that never meet, if it can show them to be that.
fn prove(
    context: &AnalysisContext,
    run: &MeteredRun,
    catalog: &mut Catalog,
    thorough: bool,
) -> Result<Option<Vec<Placed>>, Unsettled> {
    if run.universe.rule().grid.is_some() {
        // Shapes are stepped as on an endless plane, so they prove nothing on a grid.
        return Ok(None);
    }
    let mut grouping = Grouping::new(&run.shape()?, run.generation(), catalog, run.cancel)?;
    grouping.explain(if thorough {
        GroupingLimits::thorough(context.effort)
    } else {
        GroupingLimits::QUICK
    })?;
    Ok(grouping.separate(thorough)?.then(|| grouping.into_periodic()))
}

impl Ash {
    /// The first age from which the pattern is always just these shapes, and its population then.
    pub fn lifespan(
        &self,
        context: &AnalysisContext,
        pattern: &Pattern,
    ) -> Result<(u64, u64), Unsettled> {
        let mut run = context.run(pattern)?.unmetered();
        // First, in long strides, find the last sampled age at which it had not settled.
        let (mut start, mut cells) = (0, pattern.cells.clone());
        while run.age < self.age {
            if !self.is_all_of(&run, run.age)? {
                (start, cells) = (run.age, run.universe.field());
            }
            run.advance((INTERVAL * (1 + run.age / 1024)).min(self.age - run.age))?;
        }
        let mut run = context.run_cells(cells, pattern.generation + u128::from(start))?.unmetered();
        // Check each generation from there: a passing ship may cause a brief spark between samples.
        let mut settled = None;
        while start + run.age < self.age {
            let age = start + run.age;
            settled = self.is_all_of(&run, age)?.then(|| settled.unwrap_or((age, run.population)));
            run.advance(1)?;
        }
        Ok(settled.unwrap_or((self.age, run.population)))
    }

    /// The motion of all the shapes as one, if they have the same velocity.
    pub fn common_motion(&self, background_period: u64) -> Option<PeriodicMotion> {
        let mut motions = self.shapes.iter().map(|shape| shape.entry.orbit.motion);
        let longest = motions.clone().map(|motion| motion.period).max()?;
        let first = motions.next()?;
        let mut motion = motions.try_fold(first, PeriodicMotion::shared_with)?;
        // The period may be shorter than the common multiple, if identical shapes swap places.
        let start = self.shape_at(0);
        for factor in 2..=longest {
            while motion.period.is_multiple_of(factor * background_period) {
                let period = motion.period / factor;
                let Some(shift) = self.shape_at(period.into()).shift_from(&start) else { break };
                motion = PeriodicMotion { period, shift };
            }
        }
        Some(motion)
    }

    fn shape_at(&self, time: i128) -> SparseShape {
        self.shapes.iter().flat_map(|shape| shape.cells_at(time)).collect()
    }

    /// Whether the run's cells are exactly the shapes, wound back to `age`.
    fn is_all_of(&self, run: &MeteredRun, age: u64) -> Result<bool, Unsettled> {
        let time = i128::from(age) - i128::from(self.age);
        let population: usize =
            self.shapes.iter().map(|shape| shape.entry.orbit.at(time).0.len()).sum();
        if population as u64 != run.population {
            return Ok(false);
        }
        let mut wound_back = CellsBuilder::default();
        for shape in &self.shapes {
            run.cancel.check()?;
            shape.cells_at(time).for_each(|cell| wound_back.add(cell));
        }
        Ok(wound_back.build() == run.live_cells())
    }
}

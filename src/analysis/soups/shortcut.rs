//! A quick way to the tally of a small soup in Life.
//!
//! In nearly all of them the gliders escape, and only still lifes and blinking things are left. So the
//! soup is run in a [`Dish`] until that is at rest, and what lies in it is counted by sight.

use fearless_simd::Level;

use super::sight::Sight;
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::tally::{Tally, count};
use crate::analysis::settling::census::{SettleTime, count_objects};
use crate::analysis::settling::run::AnalysisContext;
use crate::engine::dish::Dish;
use crate::pattern::{CellsBuilder, Pattern};
use crate::rule::Rule;

/// Generations between looks for gliders. The periods of pulsars and pentadecathlons divide it.
const INTERVAL: u64 = 60;

/// A soup that is neither at rest nor steady by this age is left to the general census.
const MAX_AGE: u64 = 12_000;

pub(super) struct Shortcut {
    dish: Dish,
    sight: Sight,
    glider: Tally,
}

impl Shortcut {
    /// `None` in any rule but Life on the plane.
    pub fn new(context: &AnalysisContext, rule: &Rule, catalog: &mut Catalog) -> Option<Self> {
        let glider = (*rule == Rule::life())
            .then(|| Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]))?;
        let glider = count_objects(context, &glider, catalog).ok()?.0.pop()?;
        Some(Self { dish: Dish::new(Level::new()), sight: Sight::default(), glider })
    }

    /// What the soup leaves, and an age by which it has settled. `None` if it has to go the long way.
    pub fn tally(
        &mut self,
        context: &AnalysisContext,
        soup: &Pattern,
        catalog: &mut Catalog,
    ) -> Option<(Vec<Tally>, u64)> {
        self.dish.fill(soup.cells.live()).ok()?;
        let (gliders, age) = self.run();
        let by_sight = self.dish.is_at_rest().then(|| self.by_sight(context, catalog)).flatten();
        let (mut tallies, later) =
            by_sight.map(|tallies| (tallies, 0)).or_else(|| self.by_proof(context, catalog))?;
        match tallies.iter_mut().find(|tally| tally.apgcode == self.glider.apgcode) {
            Some(tally) => tally.count += gliders,
            None => tallies
                .extend((gliders > 0).then(|| Tally { count: gliders, ..self.glider.clone() })),
        }
        (age + later <= context.effort).then_some((tallies, age + later))
    }

    /// Runs for as long as the dish is of use. Gives the gliders that escaped, and no less than the
    /// age reached.
    fn run(&mut self) -> (u64, u64) {
        let (mut gliders, mut age, mut steady_looks) = (0, 0, 0);
        while age < MAX_AGE && steady_looks < 3 {
            let before = self.dish.activity();
            age += INTERVAL;
            if self.dish.run(INTERVAL / 2).is_err() || self.dish.is_at_rest() {
                break;
            }
            gliders += self.dish.lift_gliders();
            steady_looks = if self.dish.activity() == before { steady_looks + 1 } else { 0 };
        }
        (gliders, age)
    }

    fn by_sight(&mut self, context: &AnalysisContext, catalog: &mut Catalog) -> Option<Vec<Tally>> {
        let clumps = self.sight.clumps(&mut self.dish, catalog, context.cancel)?;
        let mut parts = Vec::with_capacity(2 * clumps.len());
        for clump in &clumps {
            parts.extend(clump.parts(&catalog.plane_rule, context.cancel).ok()?);
        }
        Some(count(
            parts.iter().map(|part| (&*part.object.apgcode, part.object.name, part.object.motion)),
        ))
    }

    /// The general census of what is in the dish, and the further generations that it took.
    fn by_proof(
        &self,
        context: &AnalysisContext,
        catalog: &mut Catalog,
    ) -> Option<(Vec<Tally>, u64)> {
        let mut cells = CellsBuilder::default();
        self.dish.bitmaps().for_each(|(corner, rows)| cells.add_bitmap(corner, &rows));
        match count_objects(context, &Pattern::default().with_cells(cells.build().into()), catalog)
            .ok()?
        {
            (tallies, SettleTime::By(ash)) => Some((tallies, ash.age)),
            (tallies, SettleTime::At { lifespan, .. }) => Some((tallies, lifespan)),
        }
    }
}

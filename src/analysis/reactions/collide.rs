//! What two or three periodic objects leave when they meet.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::approach::{self, Pair, canonical, cells_at};
use super::sieve::Sieve;
use crate::analysis::objects::catalog::{Catalog, Placed};
use crate::analysis::objects::shape::SparseShape;
use crate::analysis::objects::tally::Tally;
use crate::analysis::settling::census::{Census, census_with, take_census};
use crate::analysis::settling::run::AnalysisContext;
use crate::analysis::unsettled::Unsettled;
use crate::engine::kernel::Scratch;
use crate::pattern::Pattern;
use crate::work::Options;

/// The most collisions of two objects, times the orientations and phases of a third.
const MAX_TRIPLES: usize = 50_000;

/// Why objects could not be collided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollideError {
    /// There are not two or three of them.
    #[error("a collision takes two or three objects")]
    Count,
    /// Their rules differ, or have more than two states, edges or B0.
    #[error("collisions need one two-state rule for all, on the plane and without B0")]
    Rule,
    /// One of them is no periodic object.
    #[error("the {} pattern is not a still life, an oscillator or a spaceship with a period of up to 512", ["first", "second", "third"][*.index])]
    #[non_exhaustive]
    NotPeriodic {
        /// Its place among the objects.
        index: usize,
    },
    /// The `yields` pattern does not settle.
    #[error("what they are to yield does not settle")]
    Yield,
    /// They have the same velocity.
    #[error("they are all still, or keep pace, so they never meet")]
    NeverMeet,
    /// There are too many collisions to try.
    #[error("they can meet in too many ways to try")]
    TooMany,
    /// The search was cancelled.
    #[error("the search was stopped")]
    Cancelled,
}

/// One way in which objects can meet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collision {
    /// The objects, shortly before they touch.
    pub start: Pattern,
    /// What they leave, or `None` if that did not settle.
    pub census: Option<Census>,
}

/// Collides two or three objects in every phase, orientation and lane.
///
/// Returns the quickest collision for each set of objects that they can leave, the simplest first, and
/// then those that do not settle within `effort` generations. With `yields`, it returns every collision
/// that leaves exactly the objects of that pattern, the quickest first.
///
/// A third object comes within 4 cells of the box around the other two, within 32 generations of their
/// touching. To yield one small object, three must do so within 256 generations and 32 cells.
///
/// ```
/// use lifelab::analysis::{DEFAULT_EFFORT, collide};
///
/// let (block, glider) = ("2o$2o!".parse()?, "bo$2bo$3o!".parse()?);
/// let collisions = collide(&[block, glider], None, DEFAULT_EFFORT, &lifelab::Options::new())?;
/// assert_eq!(collisions[0].census.as_ref().unwrap().population, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// See [`CollideError`].
pub fn collide(
    objects: &[Pattern],
    yields: Option<&Pattern>,
    effort: u64,
    options: &Options,
) -> Result<Vec<Collision>, CollideError> {
    let ([first, _] | [first, _, _]) = objects else { return Err(CollideError::Count) };
    let (blank, table) =
        first.with_cells(Default::default()).as_two_states().ok_or(CollideError::Rule)?;
    let is_in_rule = |it: &Pattern| it.as_two_states().is_some_and(|(it, _)| it.rule == blank.rule);
    if !objects.iter().all(is_in_rule) || blank.rule.grid.is_some() || blank.rule.alternates() {
        return Err(CollideError::Rule);
    }
    let mut catalog = Catalog::new(table);
    let variants = objects.iter().enumerate().map(|(index, it)| {
        approach::variants(it, &mut catalog, options)?.ok_or(CollideError::NotPeriodic { index })
    });
    let cases = cases(&variants.collect::<Result<Vec<_>, _>>()?, &catalog, options)?;
    let yields = yields.map(|it| it.clone().with_rule(blank.rule.clone()));
    let wanted = yields
        .as_ref()
        .map(|it| {
            census_with(it, effort, &options.without_progress()).map_err(|cause| match cause {
                Unsettled::Stopped => CollideError::Cancelled,
                _ => CollideError::Yield,
            })
        })
        .transpose()?;
    let sieve = yields
        .filter(|_| wanted.as_ref().is_some_and(|it| it.lifespan == 0 && object_count(it) <= 1))
        .and_then(|it| {
            let phases = approach::variants(&it, &mut catalog, options).ok()??;
            Some(Sieve::new(
                &table,
                phases.iter().map(|it| it.cells_at(0).count() as u32).collect(),
            ))
        });

    let (own, done) = (options.for_each_thread(), AtomicU64::new(0));
    let tools =
        || (AnalysisContext::new(&blank, effort, &own), Catalog::new(table), Scratch::default());
    let try_case = |(context, catalog, scratch): &mut (AnalysisContext, Catalog, Scratch),
                    index: usize| {
        let starts = if options.cancel.check().is_ok() {
            cases[index].starts(sieve.as_ref(), catalog, scratch)
        } else {
            Vec::new()
        };
        let collisions =
            starts.into_iter().take_while(|_| options.cancel.check().is_ok()).map(|start| {
                let start = Pattern::from_cells(start.cells().iter().copied())
                    .with_rule(blank.rule.clone());
                Collision { census: take_census(context, &start, catalog).ok(), start }
            });
        let kept = selected(collisions.collect(), wanted.as_ref());
        options.report((done.fetch_add(1, Ordering::Relaxed) + 1).into(), cases.len() as u128);
        kept
    };
    let all = options.workers.map(0..cases.len(), 1, tools, try_case);
    options.cancel.check().map_err(|_| CollideError::Cancelled)?;
    let (mut all, mut seen) =
        (selected(all.into_iter().flatten().collect(), wanted.as_ref()), FxHashSet::default());
    all.retain(|it| seen.insert(canonical(&it.start.cells().collect(), &catalog.plane_rule)));
    Ok(all)
}

fn object_count(census: &Census) -> u64 {
    census.objects.iter().map(|it| it.count).sum()
}

/// Those that leave what is `wanted`, or else the quickest for each outcome; the simplest first.
fn selected(mut collisions: Vec<Collision>, wanted: Option<&Census>) -> Vec<Collision> {
    collisions.sort_by_key(|it| {
        it.census.as_ref().map_or((u64::MAX, 0), |it| (object_count(it), it.lifespan))
    });
    let key =
        |objects: &[Tally]| Vec::from_iter(objects.iter().map(|it| (it.apgcode.clone(), it.count)));
    let mut seen = FxHashSet::default();
    collisions.retain(|it| match (&it.census, wanted) {
        (census, Some(wanted)) => census.as_ref().is_some_and(|it| it.objects == wanted.objects),
        (census, None) => census.as_ref().is_none_or(|it| seen.insert(key(&it.objects))),
    });
    collisions
}

/// A collision of two objects, and the orientation and phase of any third.
struct Case {
    pair: std::sync::Arc<Pair>,
    third: Option<Placed>,
}

/// Any two of three objects may be the first to touch.
fn cases(
    objects: &[Vec<Placed>],
    catalog: &Catalog,
    options: &Options,
) -> Result<Vec<Case>, CollideError> {
    let orders: &[[usize; 3]] =
        if objects.len() == 2 { &[[0, 1, 2]] } else { &[[0, 1, 2], [0, 2, 1], [1, 2, 0]] };
    let kind = |index: usize| {
        objects.get(index).and_then(|all| {
            all.iter().map(|it| canonical(&cells_at([it], 0), &catalog.plane_rule)).min()
        })
    };
    let (mut cases, mut seen) = (Vec::new(), FxHashSet::default());
    for &[a, b, third] in orders.iter().filter(|order| seen.insert(kind(order[2]))) {
        let thirds =
            objects.get(third).map_or(vec![None], |all| all.iter().cloned().map(Some).collect());
        for pair in
            approach::pairs(&objects[a][0], &objects[b], &catalog.plane_rule, &options.cancel)?
                .into_iter()
                .map(std::sync::Arc::new)
        {
            cases.extend(
                thirds.iter().map(|third| Case { pair: pair.clone(), third: third.clone() }),
            );
            if objects.len() == 3 && cases.len() > MAX_TRIPLES {
                return Err(CollideError::TooMany);
            }
        }
    }
    if cases.is_empty() { Err(CollideError::NeverMeet) } else { Ok(cases) }
}

impl Case {
    fn starts(
        &self,
        sieve: Option<&Sieve>,
        catalog: &Catalog,
        scratch: &mut Scratch,
    ) -> Vec<SparseShape> {
        let Some(third) = &self.third else { return vec![cells_at(&self.pair.objects, 0)] };
        let two = cells_at(&self.pair.objects, self.pair.contact);
        let mut might_yield = |third: &Placed| {
            let all = two.bounds().union(third.envelope());
            let sieve = sieve.filter(|_| all.width.max(all.height) <= Sieve::WIDEST);
            sieve.is_none_or(|sieve| {
                sieve.passes(
                    two.cells().iter().copied().chain(third.cells_at(0)),
                    all.centre(),
                    scratch,
                )
            })
        };
        let places = self.pair.places_for(third).filter(|third| might_yield(third));
        places.filter_map(|third| self.pair.start_with(&third, &catalog.plane_rule)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{DEFAULT_EFFORT, in_words};
    use crate::testing::pattern;

    fn all(a: &str, b: &str) -> Result<Vec<Collision>, CollideError> {
        collide(&[pattern(a), pattern(b)], None, DEFAULT_EFFORT, &Options::new())
    }

    #[test]
    fn two_gliders_make_the_known_objects_from_afar() {
        let found = all("xq4_153", "xq4_153").unwrap();
        let words: Vec<String> =
            found.iter().map(|it| in_words(&it.census.as_ref().unwrap().objects)).collect();
        for name in
            ["nothing", "block", "blinker", "beehive", "boat", "loaf", "pond", "eater 1", "glider"]
        {
            assert!(words.iter().any(|it| it == name), "{name}: {words:?}");
        }
        // Wound back any distance, the two are still whole gliders that come to the same start.
        for Collision { start, .. } in found {
            let seen = crate::analysis::find_objects(&start, &Options::new()).unwrap();
            let wound_back = seen.iter().flat_map(|it| {
                it.cells.iter().map(|cell| cell.offset(-50 * it.shift.x, -50 * it.shift.y))
            });
            let mut universe = crate::Universe::new(&Pattern::from_cells(wound_back));
            universe.advance(200).unwrap();
            assert_eq!((seen.len(), universe.field()), (2, start.cells));
        }
    }

    #[test]
    fn what_cannot_meet_is_refused() {
        assert_eq!(all("xs4_33", "xp2_7").err(), Some(CollideError::NeverMeet));
        assert_eq!(
            all("xq4_153", "b2o$2o$bo!").err(),
            Some(CollideError::NotPeriodic { index: 1 })
        );
    }

    #[test]
    fn the_phases_of_a_large_oscillator_count_against_the_memory() {
        let objects = ["glider", "60p312"].map(|name| crate::files::open(name).unwrap());
        let refusal = collide(&objects, None, 100, &Options::new().memory(32 << 20)).err();
        assert_eq!(refusal, Some(CollideError::TooMany));
    }
}

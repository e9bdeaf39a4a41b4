//! Taking spaceships and other periodic objects back in time.

use super::objects::catalog::{Catalog, Placed};
use super::objects::group::{Grouping, GroupingLimits};
use super::objects::shape::SparseShape;
use super::settling::identify::identify_with;
use crate::geometry::Orientation;
use crate::pattern::{GENERATION_LIMIT, Pattern};
use crate::rule::Table;
use crate::universe::{StepError, Universe};
use crate::work::{CancelToken, Engine, Halt, Options};

const MAX_POPULATION: u64 = 500_000;
/// The longest period of a pattern that is taken back as a whole.
const EFFORT: u64 = 10_000;

/// Why a pattern could not be taken back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewindError {
    /// Some of its cells belong to no still life, oscillator or spaceship.
    #[error(
        "only still lifes, oscillators and spaceships can be taken back, and there is something else here"
    )]
    NotPeriodic,
    /// Taken back that far, its objects would run into each other.
    #[error("its objects would have touched in that time")]
    Touched,
    /// It was cancelled, or would pass a limit.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// The pattern so many generations earlier, if it is periodic objects that did not touch in that time.
///
/// The result is checked by running it forward. Its generation goes no lower than 0.
///
/// ```
/// let glider: lifelab::Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(lifelab::analysis::rewind(&glider, 40, &lifelab::Options::new())?, glider.shifted(-10, -10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// See [`RewindError`]. [`Search::parent`](crate::search::Search::parent) finds a past for any
/// small pattern.
pub fn rewind(
    pattern: &Pattern,
    generations: u128,
    options: &Options,
) -> Result<Pattern, RewindError> {
    if generations > GENERATION_LIMIT {
        return Err(Halt::OutOfRange.into());
    }
    // Where the background alternates, odd and even generations differ.
    let least = if pattern.rule.alternates() { (pattern.generation + generations) % 2 } else { 0 };
    let generation = pattern.generation.checked_sub(generations).unwrap_or(least);
    let leads_back =
        |earlier: &Pattern| Ok::<_, Halt>(advanced(earlier, generations, options)? == *pattern);

    let objects =
        match pattern.rule.table().filter(|_| pattern.population() <= MAX_POPULATION.into()) {
            Some(table) => objects_of(pattern, table, &options.cancel)?,
            None => None,
        };
    let earlier = objects.map(|objects| {
        let cells = objects.iter().flat_map(|it| it.cells_at(-(generations as i128)));
        let on_grid = cells
            .filter_map(|cell| pattern.rule.grid.map_or(Some(cell), |grid| grid.resolve(cell)));
        pattern.with_cells(on_grid.collect()).with_generation(generation)
    });
    match earlier {
        Some(earlier) if leads_back(&earlier)? => Ok(earlier),
        _ if let Some(whole) = rewind_whole(pattern, generations, options)? => {
            Ok(whole.with_generation(generation))
        }
        Some(_) => Err(RewindError::Touched),
        None => Err(RewindError::NotPeriodic),
    }
}

/// Runs a pattern on whichever engine suits it, since that is only to check a result.
fn advanced(pattern: &Pattern, generations: u128, options: &Options) -> Result<Pattern, Halt> {
    let mut universe = Universe::with_options(pattern, options.clone().engine(Engine::Auto));
    universe.advance(generations).map(|()| universe.to_pattern()).map_err(|error| match error {
        StepError::Cancelled => Halt::Cancelled,
        StepError::PastLimit => Halt::OutOfRange,
        _ => Halt::OutOfMemory,
    })
}

/// For a pattern that is periodic as a whole, in any rule, going back is going on to the right phase.
fn rewind_whole(
    pattern: &Pattern,
    generations: u128,
    options: &Options,
) -> Result<Option<Pattern>, Halt> {
    let identity = identify_with(pattern, EFFORT, options);
    options.cancel.check()?;
    let Some(motion) = identity.motion() else { return Ok(None) };
    let time = -(generations as i128);
    let phase = advanced(pattern, time.rem_euclid(motion.period.into()) as u128, options)?;
    let earlier = phase.transformed(Orientation::IDENTITY, motion.shift_by(time), options)?;
    // Marks that it has left behind do not return, though its live cells do.
    Ok((advanced(&earlier, generations, options)? == *pattern).then_some(earlier))
}

/// The pattern as periodic objects, unless some of it is none.
fn objects_of(
    pattern: &Pattern,
    table: Table,
    cancel: &CancelToken,
) -> Result<Option<Vec<Placed>>, Halt> {
    let (mut catalog, shape) =
        (Catalog::new(table), SparseShape::of(pattern.cells.live(), cancel)?);
    let mut grouping = Grouping::new(&shape, pattern.generation, &mut catalog, cancel)?;
    grouping.explain(GroupingLimits::BRIEF)?;
    grouping.explain(GroupingLimits::PATIENT)?;
    let mut objects = grouping.into_periodic();
    // The gliders of a synthesis may be about to touch, and then look like one piece.
    let explained = objects.iter().flat_map(|it| it.cells_at(0)).collect();
    let rest: SparseShape = pattern.cells.live().without(&explained).points().collect();
    for island in rest.islands(cancel)? {
        let parity = catalog.plane_rule.parity(pattern.generation);
        let Some(object) =
            catalog.look_up(&island, parity, GroupingLimits::BRIEF.trace_limit, cancel)?.0
        else {
            return Ok(None);
        };
        objects.push(object);
    }
    Ok(Some(objects))
}

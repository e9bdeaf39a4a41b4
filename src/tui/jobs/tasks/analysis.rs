//! Tasks that find things out about the board.

use super::Outcome;
use super::board::pattern_in;
use crate::analysis::{self, Identity, Sighting, Tally, Unsettled};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::population::Population;
use crate::tui::exercises::Exercise;
use crate::tui::jobs::request::Task;
use crate::tui::runner::{Edit, Placement};
use crate::universe::Universe;

pub(crate) const NO_OBJECTS: &str =
    "Objects are told apart only in two-state rules like Life, and away from walls.";

pub(crate) struct Spotted {
    /// Or else why there was no looking for them.
    pub sightings: Result<Vec<Sighting>, &'static str>,
    /// The same, counted as the census counts them and not as people name them.
    pub census: Vec<Tally>,
    /// How many cells were looked through.
    pub among: Population,
}

/// The objects in `area`, or on the whole board, without any that the area's edge may have cut.
pub(crate) fn spot(area: Option<Rect>) -> Task<Spotted> {
    Task::board_query(
        move |universe| pattern_in(universe, area),
        move |pattern, tools, watch| {
            let watch = tools.for_analysis(watch);
            let found = tools.spotter.lock().ok().and_then(|mut s| s.spot(&pattern, watch));
            let is_whole =
                |found: &Sighting| area.is_none_or(|area| area.encloses(found.bounds.grown(4)));
            let whole: Option<Vec<_>> = found.map(|all| all.into_iter().filter(is_whole).collect());
            let census = analysis::tally(whole.as_deref().unwrap_or_default());
            let sightings = match whole {
                Some(whole) => Ok(analysis::with_constellations(&whole)),
                None if pattern.as_two_states().is_none() => Err(NO_OBJECTS),
                None => Err("There are too many cells to count objects."),
            };
            Spotted { sightings, census, among: pattern.population() }
        },
    )
}

pub(crate) fn identify(area: Option<Rect>) -> Task<Identity> {
    Task::board_query(
        move |universe| pattern_in(universe, area),
        |pattern, tools, watch| {
            let (effort, watch) = (analysis::DEFAULT_EFFORT, tools.for_analysis(watch));
            analysis::identify_watched(&pattern, effort, &tools.options, watch)
        },
    )
}

/// The generation at which `pattern` settles, if that is within `effort` more.
pub(crate) fn settling_generation(pattern: Pattern, effort: u64) -> Task<Option<u128>> {
    Task::query(move |tools, watch| {
        // This yields to the engine. Only on Linux does a priority belong to one thread.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        let watch = tools.for_analysis(watch);
        let lifespan = match analysis::census_watched(&pattern, effort, &tools.options, watch) {
            Err(Unsettled::OtherRule) => {
                let whole = analysis::identify_watched(&pattern, effort, &tools.options, watch);
                whole.lifespan().or(whole.shift().map(|_| 0))?
            }
            census => census.ok()?.lifespan,
        };
        Some(pattern.generation + u128::from(lifespan))
    })
}

/// The board as it would be, so many generations after this placement.
pub(crate) fn forecast(placement: Placement, generations: u128) -> Task<Outcome<Cells>> {
    Task::board_query(
        |universe| pattern_in(universe, None),
        move |mut board, tools, watch| {
            Edit::Place(placement)
                .apply(&mut board, &mut 1, &mut tools.edit_budget(watch))
                .map_err(|error| error.to_string())?;
            let mut universe = Universe::with_options(&board, tools.options.clone());
            let outcome = universe.advance_watched(generations, watch, &mut |_| {});
            outcome.map(|()| universe.field().live().clone()).map_err(|error| error.to_string())
        },
    )
}

/// Whether `answer` solves the exercise, and if not, why not.
pub(crate) fn judge(exercise: &'static Exercise, answer: Pattern) -> Task<Outcome<()>> {
    Task::query(move |tools, watch| {
        exercise.judge(&answer, &tools.options, tools.for_analysis(watch))
    })
}

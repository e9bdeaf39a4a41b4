//! Tasks that find things out about the board.

use super::TaskResult;
use super::board::pattern_in;
use crate::analysis::{self, Lane, Object, Reaction, Report, Tally, Unsettled};
use crate::board::{EditKind, Placement};
use crate::geometry::Rect;
use crate::pattern::{Cells, Combine, Pattern};
use crate::population::Population;
use crate::tui::exercises::Exercise;
use crate::tui::jobs::request::Task;
use crate::universe::Universe;

pub(crate) const NO_OBJECTS: &str =
    "Objects are told apart only in two-state rules like Life, and away from walls.";

pub(crate) struct FoundObjects {
    /// The objects found, or why none could be looked for.
    pub objects: Result<Vec<Object>, &'static str>,
    /// The same, counted as the census counts them and not as people name them.
    pub census: Vec<Tally>,
    /// The code and the box of each object that the census counts.
    pub places: Vec<(String, Rect)>,
    /// How many cells were looked through.
    pub among: Population,
}

/// The objects in `area`, or on the whole board, without any that the area's edge may have cut.
pub(crate) fn find_objects(area: Option<Rect>) -> Task<FoundObjects> {
    Task::board_query(
        move |universe| pattern_in(universe, area),
        move |pattern, tools, cancel| {
            let cancel = &tools.for_analysis(cancel);
            let found =
                tools.object_finder.lock().ok().and_then(|mut s| s.find(&pattern, cancel).ok());
            let is_whole =
                |found: &Object| area.is_none_or(|area| area.encloses(found.bounds.grown(4)));
            let whole: Option<Vec<_>> = found.map(|all| all.into_iter().filter(is_whole).collect());
            let mut census = analysis::tally(whole.as_deref().unwrap_or_default());
            tools.names.fill_in(&mut census, &pattern.rule);
            let places = whole.iter().flatten().map(|it| (it.apgcode.clone(), it.bounds)).collect();
            let objects = match whole {
                Some(whole) => Ok(analysis::with_constellations(&whole)),
                None if pattern.as_two_states().is_none() => Err(NO_OBJECTS),
                None => Err("There are too many cells to count objects."),
            };
            FoundObjects { objects, census, places, among: pattern.population() }
        },
    )
}

/// The board's generation, and the report on it. If it `is_thorough` it has no limit on time, so
/// that the answer is the same on any machine.
pub(crate) fn identify(area: Option<Rect>, is_thorough: bool) -> Task<(u128, Report)> {
    Task::board_query(
        move |universe| pattern_in(universe, area),
        move |pattern, tools, cancel| {
            let cancel = if is_thorough { cancel } else { &tools.for_analysis(cancel) };
            let mut report = analysis::describe(
                &pattern,
                analysis::DEFAULT_EFFORT,
                &tools.options_under(cancel),
            );
            tools.names.fill_in_report(&mut report, &pattern.rule);
            (pattern.generation, report)
        },
    )
}

/// The rules in which a board does the same for the next 256 generations.
pub(crate) fn needed_transitions(board: Pattern) -> Task<Option<analysis::RuleRange>> {
    Task::query(move |tools, cancel| {
        analysis::rule_range(&board, 256, &tools.options_under(cancel))
    })
}

/// The generation at which `pattern` settles, if that is within `effort` more.
pub(crate) fn settling_generation(pattern: Pattern, effort: u64) -> Task<Option<u128>> {
    Task::query(move |tools, cancel| {
        // This yields to the engine. Only on Linux does a priority belong to one thread.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        let cancel = &tools.for_analysis(cancel);
        let lifespan = match analysis::census_with(&pattern, effort, &tools.options_under(cancel)) {
            Err(Unsettled::OtherRule) => {
                let whole = analysis::identify_with(&pattern, effort, &tools.options_under(cancel));
                whole.lifespan().or(whole.shift().map(|_| 0))?
            }
            census => census.ok()?.lifespan,
        };
        Some(pattern.generation + u128::from(lifespan))
    })
}

pub(crate) struct ForecastResult {
    pub cells: Cells,
    /// What the piece and the board do to each other, if that could be worked out.
    pub reaction: Option<Reaction>,
    pub lanes: Vec<Lane>,
}

/// The board as it would be, so many generations after this placement.
pub(crate) fn forecast(
    placement: Placement,
    generations: u128,
) -> Task<TaskResult<ForecastResult>> {
    const LONGEST_REACTION: u128 = 20_000;
    Task::board_query(
        |universe| pattern_in(universe, None),
        move |mut board, tools, cancel| {
            let budget = &mut tools.edit_budget(cancel);
            let apart =
                placement.clone().apart(board.clone(), budget).ok().filter(|(board, _)| {
                    generations <= LONGEST_REACTION && board.population() != 0
                });
            let told = apart.and_then(|(board, piece)| {
                analysis::react_with_lanes(
                    &board,
                    &piece,
                    generations as u64,
                    &tools.options_under(cancel),
                )
                .ok()
            });
            let mut last_ink = 1; // Only strokes use it.
            EditKind::Place(Box::new(placement))
                .apply(&mut board, &mut last_ink, budget)
                .map_err(|error| error.to_string())?;
            let mut universe = Universe::with_options(&board, tools.options.clone());
            universe.advance_until(generations, cancel).map_err(|it| it.to_string())?;
            let (reaction, lanes) = told.unzip();
            Ok(ForecastResult {
                cells: universe.field().live().clone(),
                reaction,
                lanes: lanes.unwrap_or_default(),
            })
        },
    )
}

/// How many cells are alive in just one of the board and `other`.
pub(crate) fn differences(other: Cells) -> Task<TaskResult<Population>> {
    Task::board_query(
        |universe| universe.field().live().clone(),
        |own, tools, cancel| {
            let differing =
                Combine::Xor.apply(&own.into(), &other.into(), &mut tools.edit_budget(cancel));
            differing.map(|cells| cells.population()).map_err(|halt| halt.to_string())
        },
    )
}

/// Whether `answer` solves the exercise, and if not, why not.
pub(crate) fn judge(exercise: &'static Exercise, answer: Pattern) -> Task<TaskResult<()>> {
    Task::query(move |tools, cancel| {
        exercise.judge(&answer, &tools.options, &tools.for_analysis(cancel))
    })
}

//! Searches that go a batch at a time, so that their results can be shown as they come.

use std::ops::Range;
use std::sync::Arc;

use super::TaskResult;
use super::board::pattern_in;
use crate::analysis::{
    self, Candidate, DEFAULT_EFFORT, ObjectFinder, PlacementSearch, Survey, Unsettled,
};
use crate::board::Placement;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::tui::jobs::request::Task;
use crate::universe::Universe;

/// The search around where a ghost is held.
pub(crate) fn placement_search(placement: Placement) -> Task<TaskResult<Arc<PlacementSearch>>> {
    Task::board_query(
        |universe| pattern_in(universe, None),
        move |board, tools, cancel| {
            let (board, piece) = placement
                .apart(board, &mut tools.edit_budget(cancel))
                .map_err(|it| it.to_string())?;
            let search = PlacementSearch::new(
                &board,
                &piece,
                &tools.search_options.clone().cancel_token(cancel),
            );
            search.map(Arc::new).map_err(|reason| match reason {
                Unsettled::OtherRule => {
                    "it needs a two-state rule without B0, and no edges or walls".to_owned()
                }
                Unsettled::TooLarge { .. } => {
                    "the board and the piece may each have 20,000 cells".to_owned()
                }
                other => other.to_string(),
            })
        },
    )
}

pub(crate) fn try_placements(
    search: Arc<PlacementSearch>,
    which: Range<usize>,
) -> Task<Vec<Candidate>> {
    Task::query(move |_, cancel| search.try_each(which, cancel))
}

pub(crate) fn hunt(soups: analysis::SoupSeries, rule: Rule, count: u64) -> Task<Survey> {
    Task::query(move |tools, cancel| {
        let options = tools.search_options.clone().cancel_token(cancel);
        let mut survey =
            analysis::survey(soups, &rule, count, DEFAULT_EFFORT, &options).unwrap_or_default();
        tools.names.fill_in(survey.objects.iter_mut().map(|find| &mut find.tally), &rule);
        survey
    })
}

/// The generation at which a soup has settled, and where an object with this code is then.
pub(crate) fn locate(soup: Pattern, apgcode: String) -> Task<Option<(u128, Option<Point>)>> {
    Task::query(move |tools, cancel| {
        let lifespan = analysis::census_with(&soup, DEFAULT_EFFORT, &tools.options_under(cancel))
            .ok()?
            .lifespan;
        let mut universe = Universe::with_options(&soup, tools.options.clone());
        universe.advance_until(lifespan.into(), cancel).ok()?;
        let seen =
            ObjectFinder::default().find(&universe.to_pattern(), cancel).ok().unwrap_or_default();
        Some((
            lifespan.into(),
            seen.iter().find(|it| it.apgcode == apgcode).map(|it| it.bounds.centre()),
        ))
    })
}

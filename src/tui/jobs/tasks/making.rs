//! Tasks that make new cells for the board: rewinding, searching, and a command of the user's.

use std::time::Duration;

use super::TaskResult;
use crate::analysis::{self, RewindError};
use crate::files::{self, through_command};
use crate::pattern::Pattern;
use crate::search::{Answer, Search};
use crate::tui::jobs::request::Task;

/// A person will wait this long for a tidier find.
const TIDYING: Duration = Duration::from_millis(250);
/// How long to look for a parent of a parent, before looking for both afresh.
const ONE_STEP_TIME: Duration = Duration::from_millis(700);

pub(crate) fn rewound(pattern: Pattern, generations: u128) -> Task<Result<Pattern, RewindError>> {
    Task::query(move |tools, cancel| {
        analysis::rewind(&pattern, generations, &tools.options_under(cancel))
    })
}

pub(crate) fn search(search: Search) -> Task<TaskResult<Answer>> {
    Task::query(move |tools, cancel| {
        search
            .tidying(TIDYING)
            .run(&tools.solver_options(cancel))
            .map_err(|error| error.to_string())
    })
}

/// A pattern that becomes `present` in `depth` generations. `latest` is the one that takes one fewer.
///
/// Most parents have no parent themselves, so unless `latest` soon shows one, the whole line is
/// sought afresh.
pub(crate) fn ancestor(present: Pattern, latest: Pattern, depth: u32) -> Task<TaskResult<Answer>> {
    Task::query(move |tools, cancel| {
        let options = tools.solver_options(cancel);
        if depth > 1
            && let Ok(found @ Answer::Found(_)) = Search::parent(&latest, 1)
                .tidying(TIDYING)
                .run(&options.clone().time_limit(ONE_STEP_TIME))
        {
            return Ok(found);
        }
        Search::parent(&present, depth)
            .tidying(TIDYING)
            .run(&options)
            .map_err(|error| error.to_string())
    })
}

pub(crate) fn filtered(
    pattern: Pattern,
    command: String,
) -> Task<TaskResult<crate::format::Reading>> {
    Task::query(move |tools, cancel| {
        through_command(&pattern, &command, &tools.read_options(cancel))
            .map_err(|error| files::describe(&error))
    })
}

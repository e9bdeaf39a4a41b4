//! Tasks that read the board, or that work on cells taken from it.

use std::path::PathBuf;

use crate::format::{self, Format};
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Field, MAX_BLOCKS, Pattern};
use crate::population::Population;
use crate::rule::{Coding, Rule};
use crate::tui::jobs::request::Task;
use crate::tui::runner::Timing;
use crate::universe::Universe;
use crate::work::Halt;

/// The most text that is offered to a clipboard.
const MAX_COPY_BYTES: usize = 32 << 20;

/// Is answered once the app has heard what came of every command before it, such as an edit.
pub(crate) fn caught_up() -> Task<()> {
    Task::on_board(Timing::Now, |_| ())
}

/// The board's rule. This does not wait for a jump to end.
pub(crate) fn rule() -> Task<Rule> {
    Task::on_board(Timing::Now, |universe| universe.rule().clone())
}

pub(crate) struct CellFacts {
    pub rule: Rule,
    pub population: Population,
    pub bounds: Option<Rect>,
}

pub(crate) fn summary() -> Task<CellFacts> {
    Task::on_board(Timing::OnArrival, |universe| CellFacts {
        rule: universe.rule().clone(),
        population: universe.population(),
        bounds: universe.extent(),
    })
}

/// The board, or only its cells in `area`.
pub(crate) fn cells(area: Option<Rect>) -> Task<Pattern> {
    Task::on_board(Timing::OnArrival, move |universe| pattern_in(universe, area))
}

pub(super) fn pattern_in(universe: &Universe, area: Option<Rect>) -> Pattern {
    Pattern {
        cells: area.map_or_else(|| universe.field(), |area| universe.cells_in(area)),
        rule: universe.rule().clone(),
        generation: universe.generation(),
        ..Pattern::default()
    }
}

/// Both sets of cells, turned about the origin.
pub(crate) fn turned(
    [first, second]: [Field; 2],
    orientation: Orientation,
) -> Task<Result<[Field; 2], Halt>> {
    Task::query(move |tools, cancel| {
        let budget = &mut tools.edit_budget(cancel);
        let mut turn = |cells: &Field| {
            cells.try_map(|it| it.turned_within(orientation, Point::default(), budget))
        };
        let turned = turn(&first)?;
        let identities =
            |cells: &Field| Vec::from_iter(cells.planes().map(|it| it.root().identity()));
        let is_same = identities(&first) == identities(&second);
        Ok([turned.clone(), if is_same { turned } else { turn(&second)? }])
    })
}

/// These cells so many generations on or back, under the board's rule but with no edges.
pub(crate) fn stepped(
    cells: Field,
    coding: Coding,
    generations: i32,
) -> Task<super::TaskResult<Field>> {
    Task::board_query(
        |universe| universe.rule().on_grid(None),
        move |rule, tools, cancel| {
            let start =
                Pattern { cells: cells.recoded(coding, rule.coding()), rule, ..Pattern::default() };
            let (count, options) = (generations.unsigned_abs().into(), tools.options_under(cancel));
            let cells = if generations < 0 {
                crate::analysis::rewind(&start, count, &options).map_err(|it| it.to_string())?.cells
            } else {
                let mut universe = Universe::with_options(&start, options);
                universe.advance(count).map_err(|it| it.to_string())?;
                universe.field()
            };
            Ok(cells.recoded(start.rule.coding(), coding))
        },
    )
}

/// A copy as RLE text, and where that text is known to be.
pub(crate) struct Copied {
    pub text: String,
    pub is_on_desktop: bool,
    /// Where it was written, since the desktop's clipboard could not be reached.
    pub file: Option<PathBuf>,
}

/// Gives `None` if the text would be too long.
pub(crate) fn copy(pattern: Pattern) -> Task<Option<Copied>> {
    Task::query(move |tools, cancel| {
        let Pattern { mut cells, rule, generation, notes, .. } = pattern;
        let corner = cells.extent().filter(|_| cells.block_count() <= MAX_BLOCKS as u64)?.corner();
        // A forum post wants neither the position nor the generation, unless the rule needs them.
        if rule.grid.is_none() {
            let budget = &mut tools.edit_budget(cancel);
            cells =
                cells.try_map(|it| it.translated_within(Point::default() - corner, budget)).ok()?;
        }
        let generation = if rule.alternates() { generation % 2 } else { 0 };
        let text = as_rle(&Pattern { cells, rule, generation, notes, ..Pattern::default() })?;
        let is_on_desktop = tools.copy_to_desktop(&text);
        let kept = tools.kept.as_ref().filter(|_| !is_on_desktop);
        Some(Copied { file: kept.and_then(|kept| kept.keep_copy(&text).ok()), text, is_on_desktop })
    })
}

fn as_rle(pattern: &Pattern) -> Option<String> {
    let mut buffer = vec![0; MAX_COPY_BYTES];
    let mut unused = &mut buffer[..];
    format::write(pattern, Format::Rle, &mut unused).ok()?;
    let length = MAX_COPY_BYTES - unused.len();
    Some(str::from_utf8(&buffer[..length]).ok()?.to_owned())
}

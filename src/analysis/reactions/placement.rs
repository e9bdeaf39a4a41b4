//! Tries a piece in each nearby position, phase and orientation on a board.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::comparison::{Guns, SoloRun, compare, two_state_board};
use super::nearby::nearby_part;
use super::reaction::Reaction;
use super::stream::{nearest_ship, stream_ships};
use crate::analysis::Unsettled;
use crate::analysis::describing::finder::{Object, cells_of, tally};
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::kind::Kind;
use crate::analysis::objects::shape::REACH;
use crate::analysis::objects::tally::Tally;
use crate::analysis::settling::identify::identify_with;
use crate::analysis::settling::run::AnalysisContext;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::{Rule, Table};
use crate::work::{CancelToken, Options};

/// The search radius around the piece, in cells, and the most placements to try.
const RADIUS: i128 = 10;
const MAX_PLACEMENTS: usize = 30_000;
const MAX_PHASES: u64 = 120;
const MAX_GENERATIONS: i128 = 2000;

/// A place for the piece, and what comes of it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(crate) cells: Cells,
    /// The ships of a stream that have to go to make room for it: their cells, and what they are.
    pub(crate) displaced: Cells,
    pub(crate) displaced_ships: Vec<Tally>,
    pub(crate) reaction: Reaction,
    rule: Rule,
}

impl Candidate {
    /// The piece, turned and moved to this place.
    pub fn piece(&self) -> Pattern {
        self.pattern_of(&self.cells)
    }

    /// Any ships of a gun's stream that must be taken off the board to make room for the piece.
    pub fn displaced(&self) -> Pattern {
        self.pattern_of(&self.displaced)
    }

    /// What the piece and the board then do to each other.
    pub fn reaction(&self) -> &Reaction {
        &self.reaction
    }

    fn pattern_of(&self, cells: &Cells) -> Pattern {
        Pattern { cells: cells.clone().into(), rule: self.rule.clone(), ..Pattern::default() }
    }
}

/// Tries `piece` in every orientation and phase within ten cells of where it is, and returns the
/// placements that do not miss: the cleanest first, and among those the nearest.
///
/// A piece that stays put is tried on the nearest stream of ships, if there is none within reach. At
/// most the nearest 30,000 placements are tried.
///
/// # Errors
///
/// Those of [`react`](crate::analysis::react).
pub fn placements(
    board: &Pattern,
    piece: &Pattern,
    options: &Options,
) -> Result<Vec<Candidate>, Unsettled> {
    const BATCH: usize = 256;
    let search = PlacementSearch::new(board, piece.cells.live(), options)?;
    let mut found = Vec::new();
    for start in (0..search.len()).step_by(BATCH) {
        let end = search.len().min(start + BATCH);
        found.extend(search.try_each(start..end, &options.cancel));
        options.cancel.check()?;
        options.report(end as u128, search.len() as u128);
    }
    found.sort_by_key(|candidate| candidate.reaction.rank());
    Ok(found)
}

/// Some cells, with their run alone for the search's generations and for twice as many. Each run is
/// made when first needed.
struct CachedSoloRuns {
    cells: Cells,
    solo_runs: [OnceLock<Result<SoloRun, Unsettled>>; 2],
}

impl CachedSoloRuns {
    fn new(cells: Cells) -> Self {
        Self { cells, solo_runs: Default::default() }
    }
}

/// Which board a placement is tried on: the whole or its nearby part, less these spare ships.
#[derive(PartialEq, Eq, Hash)]
struct ClearedBoard {
    is_whole: bool,
    ships: Vec<usize>,
}

pub(crate) struct PlacementSearch {
    /// It has the rule, and no cells.
    blank: Pattern,
    table: Table,
    /// Idle catalogs. They are kept between batches, because the same debris recurs.
    catalogs: Mutex<Vec<Catalog>>,
    board: Cells,
    /// The part of a large board that is enough for a first look.
    nearby: Option<Cells>,
    /// The ships that may be taken off the board, each with its surroundings. A full stream has no
    /// room for an eater, and its gun makes more.
    spare_ships: Vec<(Object, Cells)>,
    /// The surroundings of the rest of the board.
    taken: Cells,
    /// The board, or only its nearby part, without some of the spare ships, by their indices.
    cleared_boards: Mutex<HashMap<ClearedBoard, Arc<CachedSoloRuns>>>,
    /// The piece in each distinct orientation and phase, around the middle of the search.
    variants: Vec<CachedSoloRuns>,
    /// The nearest first.
    offsets: Vec<Point>,
    generations: u64,
    guns: Guns,
    options: Options,
}

impl PlacementSearch {
    pub fn new(board: &Pattern, piece: &Cells, options: &Options) -> Result<Self, Unsettled> {
        let options = &options.without_progress();
        let ((board, mut catalog), cells) = (two_state_board(board)?, piece.clone().into());
        let (piece, _) = two_state_board(&Pattern { cells, generation: 0, ..board.clone() })?;
        let live = board.cells.live();
        let held = piece.bounds().unwrap_or(Rect::square(Point::default(), 1));
        let identity = identify_with(&piece, 4096, options);
        let period = identity.period().unwrap_or(1);
        let context = AnalysisContext::new(&piece, MAX_PHASES, options);
        // A piece that stays put can meet nothing unless it is in the way of a ship. A gun that is
        // held right on top of the board has not been aimed, so its stream is put in the way.
        let stays_put = identity.shift() == Some(Point::default());
        let is_on_top = board.bounds().is_some_and(|it| it.intersection(held).is_some());
        let needs_aiming = identity.kind() == Kind::LinearGrowth && is_on_top;
        let lane = (stays_put || needs_aiming)
            .then(|| nearest_ship(&context, &mut catalog, live, held.centre(), RADIUS))
            .flatten()
            .filter(|&it| it.distance(held.centre()) > RADIUS);
        let middle = lane.unwrap_or(held.centre());
        let mut variants: Vec<CachedSoloRuns> = Vec::new();
        for turn in catalog.plane_rule.symmetries.clone() {
            let turned = piece.cells.live().transformed(turn);
            let centre = turned.bounds().map_or(middle, Rect::centre);
            let own_ship = lane
                .filter(|_| needs_aiming)
                .and_then(|_| nearest_ship(&context, &mut catalog, &turned, centre, RADIUS));
            let shift = middle - own_ship.unwrap_or(centre);
            let mut run = context.run_cells(turned.translated(shift).into(), 0)?;
            for _ in 0..period.min(MAX_PHASES) {
                let cells = run.live_cells();
                let shape = cells.at_origin();
                if variants.iter().all(|it| {
                    it.cells.population() != cells.population() || it.cells.at_origin() != shape
                }) {
                    variants.push(CachedSoloRuns::new(cells));
                }
                run.advance(1)?;
            }
        }
        let mut offsets: Vec<Point> =
            Rect::square(Point::default(), 1).grown(RADIUS).points().collect();
        offsets.sort_by_key(|it| it.x * it.x + it.y * it.y);
        // A glider has to have time to cross from the nearest cells, and what it makes to settle.
        let way = board
            .cells()
            .map(|cell| cell.distance(middle))
            .min()
            .unwrap_or(0)
            .saturating_add(held.width.max(held.height));
        let searched = Rect::square(middle, 1).grown(RADIUS + REACH + held.width.max(held.height));
        let spare_ships =
            if stays_put { stream_ships(&context, &mut catalog, live, searched)? } else { vec![] };
        let generations =
            (way.saturating_mul(4).saturating_add(300).min(MAX_GENERATIONS) / 4 * 4) as u64;
        Ok(Self {
            nearby: nearby_part(&context, live, searched.grown(RADIUS), generations + 100)?,
            blank: Pattern::default().with_rule(board.rule.clone()),
            table: catalog.plane_rule.table,
            catalogs: Mutex::default(),
            board: live.clone(),
            taken: surroundings(live.without(&cells_of(&spare_ships)).points()),
            spare_ships: spare_ships
                .into_iter()
                .map(|ship| {
                    let around = surroundings(ship.cells.iter().copied());
                    (ship, around)
                })
                .collect(),
            cleared_boards: Mutex::default(),
            variants,
            offsets,
            generations,
            guns: Guns::new(&board, piece.cells.live(), options),
            options: options.clone(),
        })
    }

    /// How many placements there are to try.
    pub fn len(&self) -> usize {
        (self.variants.len() * self.offsets.len()).min(MAX_PLACEMENTS)
    }

    /// Tries these placements, and returns those that do not miss, in order.
    pub fn try_each(&self, placements: Range<usize>, cancel: &CancelToken) -> Vec<Candidate> {
        let options = self.options.for_each_thread().cancel_token(cancel);
        let context = || AnalysisContext::new(&self.blank, self.generations, &options);
        let catalogs = || self.catalogs.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = |context: &mut AnalysisContext, index| {
            let mut catalog = catalogs().pop().unwrap_or_else(|| Catalog::new(self.table));
            let placing = self.try_one(context, &mut catalog, index);
            catalogs().push(catalog);
            placing
        };
        self.options.workers.map(placements, 16, context, attempt).into_iter().flatten().collect()
    }

    fn try_one(
        &self,
        context: &AnalysisContext,
        catalog: &mut Catalog,
        index: usize,
    ) -> Option<Candidate> {
        let (variant, offset) = (
            &self.variants[index % self.variants.len()],
            self.offsets[index / self.variants.len()],
        );
        let cells = Some(variant.cells.translated(offset))
            .filter(|it| it.intersection(&self.taken).is_empty())?;
        let in_the_way: Vec<usize> = (0..self.spare_ships.len())
            .filter(|&ship| !cells.intersection(&self.spare_ships[ship].1).is_empty())
            .collect();
        let ships = Vec::from_iter(in_the_way.iter().map(|&ship| self.spare_ships[ship].0.clone()));
        let displaced = cells_of(&ships);
        let mut react = |look: usize| {
            let board = self.board_without(
                ClearedBoard {
                    is_whole: look > 0 || self.nearby.is_none(),
                    ships: in_the_way.clone(),
                },
                &displaced,
            );
            let (joint, generations) = (board.cells.union(&cells), self.generations << look);
            let [board, piece] = [&*board, variant].map(|part| {
                part.solo_runs[look]
                    .get_or_init(|| SoloRun::of(context, &part.cells, generations))
                    .as_ref()
                    .ok()
            });
            compare(context, catalog, &joint, (board?, piece?, offset), &self.guns, generations)
                .ok()
        };
        // What looks clean may only have begun, so it gets a longer look, on the whole board.
        let is_promising = |first: &Reaction| {
            first.is_clean() || (self.nearby.is_some() && first.leaves_no_debris())
        };
        let reaction =
            react(0).and_then(|first| if is_promising(&first) { react(1) } else { Some(first) })?;
        (reaction != Reaction::Misses).then(|| Candidate {
            cells,
            displaced,
            displaced_ships: tally(&ships),
            rule: self.blank.rule.clone(),
            reaction,
        })
    }

    /// Many placements displace the same ships, or none, and so share that board's future.
    fn board_without(&self, which: ClearedBoard, their_cells: &Cells) -> Arc<CachedSoloRuns> {
        let mut boards = self.cleared_boards.lock().unwrap_or_else(PoisonError::into_inner);
        let board = self.nearby.as_ref().filter(|_| !which.is_whole).unwrap_or(&self.board);
        let cleared = || Arc::new(CachedSoloRuns::new(board.without(their_cells)));
        boards.entry(which).or_insert_with(cleared).clone()
    }
}

/// The cells that a piece may not be put on, since it would touch these.
fn surroundings(cells: impl Iterator<Item = Point>) -> Cells {
    cells.flat_map(|cell| Rect::square(cell, 1).grown(REACH).points()).collect()
}

//! What comes of adding a piece to a board, which may have guns and so never settle.
//!
//! The two are run together and apart. Whatever only the joint run has was made by the reaction, and
//! whatever it lacks was used up. Ships that are used up count for nothing, since guns make more.

use std::sync::OnceLock;

use super::reaction::{Growth, Reaction};
use crate::analysis::Unsettled;
use crate::analysis::describing::emission::{Heading, Mechanism, emission};
use crate::analysis::describing::finder::{Object, objects_and_rest, tally};
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::kind::Kind;
use crate::analysis::objects::shape::SparseShape;
use crate::analysis::settling::identify::identify_with;
use crate::analysis::settling::run::{AnalysisContext, MeteredRun};
use crate::geometry::Point;
use crate::pattern::{Cells, Pattern};
use crate::work::Options;

/// A stream is eaten a ship at a time, so the runs are compared at this many moments, this far apart.
const SAMPLES: usize = 16;
const INTERVAL: u64 = 4;
/// Cells that stand still for this many samples are there to stay.
const LASTING: usize = 4;
/// Larger boards are too slow to run again and again.
const MAX_POPULATION: u64 = 20_000;

/// Whether the board and the piece are guns. Each is identified only when a reaction needs to know.
pub(crate) struct Guns {
    patterns: [Pattern; 2],
    answers: [OnceLock<bool>; 2],
    options: Options,
}

impl Guns {
    const EFFORT: u64 = 4096;

    pub fn new(board: &Pattern, piece: &Cells, options: &Options) -> Self {
        let piece = Pattern { cells: piece.clone().into(), ..board.clone() };
        Self {
            patterns: [board.clone(), piece],
            answers: Default::default(),
            options: options.for_each_thread(),
        }
    }

    fn is_gun(&self, is_the_piece: bool, context: &AnalysisContext) -> bool {
        let index = usize::from(is_the_piece);
        *self.answers[index].get_or_init(|| {
            let pattern = &self.patterns[index];
            let identity = identify_with(
                pattern,
                Self::EFFORT,
                &self.options.clone().cancel_token(context.cancel),
            );
            let period = identity.period().filter(|_| identity.kind() == Kind::LinearGrowth);
            let found = period.and_then(|period| emission(context, pattern, period).ok()?);
            found.is_some_and(|it| it.mechanism == Mechanism::Gun)
        })
    }
}

/// Some cells left alone, at each of the moments that are compared.
pub(crate) struct SoloRun {
    pub samples: Vec<Cells>,
    /// They have more cells in every sample than at the start, as any gun has.
    has_grown: bool,
}

impl SoloRun {
    pub fn of(
        context: &AnalysisContext,
        cells: &Cells,
        generations: u64,
    ) -> Result<Self, Unsettled> {
        let (mut run, mut samples) = (context.run_cells(cells.clone().into(), 0)?, Vec::new());
        for sample in 0..SAMPLES {
            run.advance(if sample == 0 { generations } else { INTERVAL })?;
            samples.push(run.live_cells());
        }
        let has_grown = samples.iter().all(|later| later.population() > cells.population());
        Ok(Self { samples, has_grown })
    }
}

/// Runs the `joint` cells, which are a board and a piece that has been moved by `offset`.
pub(crate) fn compare(
    context: &AnalysisContext,
    catalog: &mut Catalog,
    joint: &Cells,
    (board, piece, offset): (&SoloRun, &SoloRun, Point),
    guns: &Guns,
    generations: u64,
) -> Result<Reaction, Unsettled> {
    let mut run = context.run_cells(joint.clone().into(), 0)?;
    let mut samples = Vec::new();
    for sample in 0..SAMPLES {
        run.advance(if sample == 0 { generations } else { INTERVAL })?;
        let together = run.live_cells();
        let apart = board.samples[sample].union(&piece.samples[sample].translated(offset));
        if together == apart {
            return Ok(Reaction::Misses);
        }
        samples.push(Sample { together, apart });
    }
    let telling = most_telling(&samples);
    let Sample { together, apart } = &samples[telling];
    let each = [board.samples[telling].clone(), piece.samples[telling].translated(offset)];
    let mut only_in = |cells: &Cells, other: &Cells| {
        let pieces = SparseShape::of(cells, context.cancel)?.pieces(context.cancel)?;
        let differing =
            pieces.iter().filter(|piece| piece.cells().iter().any(|&it| !other.get(it)));
        let cells = differing.flat_map(|piece| piece.cells().iter().copied()).collect();
        objects_and_rest(&cells, catalog, 0, context.cancel)
    };
    let is_gun =
        |solo_run: &SoloRun, is_the_piece| solo_run.has_grown && guns.is_gun(is_the_piece, context);
    let (mut used, mut lost_ships) = (Vec::new(), Vec::new());
    // Left alone, the two pass through each other, so each is looked at on its own.
    for (alone, (solo_run, is_the_piece)) in each.iter().zip([(board, false), (piece, true)]) {
        let (objects, wrecked) = only_in(alone, together)?;
        if !wrecked.is_empty() {
            return Ok(Reaction::Disturbs { is_gun: is_gun(solo_run, is_the_piece), is_the_piece });
        }
        // An eater is broken while it eats, but mends itself.
        let mends = |it: &Object| samples.iter().any(|sample| is_among(it, &sample.together));
        lost_ships.extend(
            objects
                .iter()
                .filter(|it| it.kind == Kind::Spaceship)
                .map(|it| (it.apgcode.clone(), it.shift)),
        );
        used.extend(objects.into_iter().filter(|it| it.kind != Kind::Spaceship && !mends(it)));
    }
    let (mut made, active) = only_in(together, apart)?;
    if !active.is_empty() {
        return Ok(Reaction::StillChanging { generations });
    }
    // What was there anyway comes up too, if something new touches it.
    made.retain(|it| !is_among(it, apart));
    let growth = match (board.has_grown || piece.has_grown) && keeps_growing(&mut run, generations)?
    {
        false => Growth::None,
        true if is_gun(board, false) || is_gun(piece, true) => Growth::Stream,
        true => Growth::Unexplained,
    };
    // Two ships that meet may leave one, but it takes something that stays to be a reflector.
    let is_reflected = |it: &Object| {
        it.shift == made[0].shift
            && !lost_ships.is_empty()
            && lost_ships.iter().all(|(code, shift)| {
                *code == it.apgcode && *shift == lost_ships[0].1 && *shift != it.shift
            })
    };
    if let Some(heading) = made
        .first()
        .and_then(|it| Heading::of(it.shift))
        .filter(|_| used.is_empty() && made.iter().all(is_reflected))
    {
        return Ok(Reaction::Turns { heading, is_stream: growth != Growth::None });
    }
    Ok(Reaction::Settles { made: tally(&made), used: tally(&used), growth })
}

fn is_among(object: &Object, cells: &Cells) -> bool {
    object.cells.iter().all(|&cell| cells.get(cell))
}

/// The cells of the joint run and of the separate runs, at one moment.
struct Sample {
    together: Cells,
    apart: Cells,
}

/// The index of the first sample with lasting debris, or else of the one with the fewest extra cells.
fn most_telling(samples: &[Sample]) -> usize {
    let extra =
        |&index: &usize| samples[index].together.without(&samples[index].apart).population();
    match samples.windows(LASTING).position(has_lasting_debris) {
        Some(first) => first + LASTING - 1,
        None => (0..samples.len()).min_by_key(extra).unwrap_or(0),
    }
}

/// Whether a still life has stood through these samples of the joint run, and not of those apart.
/// What one ship builds and the next removes is debris, though at times there is none.
fn has_lasting_debris(samples: &[Sample]) -> bool {
    const SMALLEST_STILL_LIFE: u64 = 4;
    let lasting = |cells: fn(&Sample) -> &Cells| {
        samples
            .iter()
            .map(|it| cells(it).clone())
            .reduce(|a, b| a.intersection(&b))
            .unwrap_or_default()
    };
    let debris = lasting(|it| &it.together).without(&lasting(|it| &it.apart));
    debris.population() >= SMALLEST_STILL_LIFE.into()
}

/// Whether the least population much later is above the greatest now.
fn keeps_growing(run: &mut MeteredRun, generations: u64) -> Result<bool, Unsettled> {
    let mut populations = |leap: u64| {
        run.advance(leap)?;
        (0..SAMPLES)
            .map(|_| run.advance(INTERVAL).map(|()| run.population))
            .collect::<Result<Vec<_>, _>>()
    };
    let (now, later) = (populations(0)?, populations(2 * generations.max(500))?);
    Ok(later.iter().min() > now.iter().max())
}

/// The board's cells under a rule in which reactions can be told, with a catalog for that rule.
pub(crate) fn two_state_board(board: &Pattern) -> Result<(Pattern, Catalog), Unsettled> {
    let (board, table) = board
        .as_two_states()
        .filter(|(it, _)| it.rule.grid.is_none() && !it.rule.alternates())
        .ok_or(Unsettled::OtherRule)?;
    check_size(board.cells.live())?;
    Ok((board, Catalog::new(table)))
}

fn check_size(cells: &Cells) -> Result<(), Unsettled> {
    let is_small = cells.population() <= MAX_POPULATION.into();
    if is_small { Ok(()) } else { Err(Unsettled::TooLarge { generations: 0 }) }
}

/// What has come of adding `piece` to `board` after so many generations. The board may have guns.
///
/// This is judged from running the two together and apart, and is no proof.
///
/// # Errors
///
/// If it is cancelled, or there are over 20,000 cells, or the rule has more than two states, edges
/// or B0.
pub fn react(
    board: &Pattern,
    piece: &Pattern,
    generations: u64,
    options: &Options,
) -> Result<Reaction, Unsettled> {
    Ok(react_with_solo_runs(board, piece.cells.live(), generations, options)?.0)
}

/// [`react`], and the runs of the board and of the piece alone.
pub(super) fn react_with_solo_runs(
    board: &Pattern,
    piece: &Cells,
    generations: u64,
    options: &Options,
) -> Result<(Reaction, [SoloRun; 2]), Unsettled> {
    let (board, mut catalog) = two_state_board(board)?;
    check_size(piece)?;
    let joint = board.cells.live().union(piece);
    check_size(&joint)?;
    let context = AnalysisContext::new(&board, generations, options);
    let board_alone = SoloRun::of(&context, board.cells.live(), generations)?;
    let piece_alone = SoloRun::of(&context, piece, generations)?;
    let (apart, guns) =
        ((&board_alone, &piece_alone, Point::default()), Guns::new(&board, piece, options));
    let reaction = compare(&context, &mut catalog, &joint, apart, &guns, generations)?;
    Ok((reaction, [board_alone, piece_alone]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cells_of;

    #[test]
    fn each_kind_of_reaction_has_its_words() {
        let (gun, glider) = (crate::presets::find("gosper").unwrap().pattern(), "bo$2bo$3o!");
        let mut gun_text = Vec::new();
        crate::format::write(&gun, crate::format::Format::Grid, &mut gun_text).unwrap();
        let gun_text = String::from_utf8(gun_text).unwrap();
        // The first gun's left block eats this one's stream, and mends itself each time.
        let gun_fired_at_a_block = "12bo$11b2o$10b2o4b2o5bo$2o7b3o4b2o3bobo$2o8b2o4b2o2bobo$\
            11b2o6bo2bo11b2o$12bo7bobo11b2o$21bobo$23bo!";
        for (board, piece, at, words) in [
            (&gun, "2o$obo$2bo$2b2o!", (37, 23), "clean"),
            (&gun, "2o$2o!", (0, 40), "misses"),
            (&gun, gun_fired_at_a_block, (-20, 10), "no debris, but a stream goes on"),
            (&gun, glider, (-8, -6), "the gun is destroyed"),
            (&crate::testing::pattern(glider), &gun_text, (8, 6), "the new gun is destroyed"),
            (&crate::testing::pattern("2o$2o!"), glider, (-8, -8), "up block"),
            (
                &crate::presets::find("acorn").unwrap().pattern(),
                "2o$2o!",
                (10, 0),
                "the pattern is disturbed",
            ),
        ] {
            let piece = cells_of(piece).translated(at.into());
            let (reaction, _) = react_with_solo_runs(board, &piece, 600, &Options::new()).unwrap();
            assert!(reaction.to_string().ends_with(words), "{words}: {reaction}");
        }
    }
}

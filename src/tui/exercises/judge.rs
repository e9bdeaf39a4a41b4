//! Whether a board is a right answer. The real analysis decides, so any right answer wins.

use super::exercise::{Exercise, Requirements};
use crate::analysis::{self, Identity, Kind, ObjectFinder, Tally, Unsettled};
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::text::counted;
use crate::universe::Universe;
use crate::work::{CancelToken, Options};

/// How many generations an answer is followed for.
const EFFORT: u64 = 20_000;

/// Why an answer is not right, as the end of a sentence that begins "Not yet:".
type Objection = String;

fn require(holds: bool, objection: impl FnOnce() -> Objection) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(objection()) }
}

impl Exercise {
    /// Judges the board as it stood at its last edit.
    pub fn judge(
        &self,
        answer: &Pattern,
        options: &Options,
        cancel: &CancelToken,
    ) -> Result<(), Objection> {
        require(answer.rule == Rule::life(), || "this needs Conway's rule, with no edges".into())?;
        let Some(requirements) = &self.makes else { return Ok(()) };
        let given =
            Pattern { cells: self.board.clone().unwrap_or_default().into(), ..Pattern::default() };
        let judge = Judge { requirements, given, answer, options, cancel };
        let verdict = judge.start().and_then(|()| judge.identity()).and_then(|()| judge.end());
        // Someone who is copying marks wants to hear of the marks, and not what half of them does.
        verdict.map_err(|objection| self.stray_from_marks(answer.cells.live()).unwrap_or(objection))
    }

    fn stray_from_marks(&self, cells: &Cells) -> Option<Objection> {
        let marks = self.solved_board().filter(|_| self.is_marked)?;
        Some(match cells.without(&marks).is_empty() {
            _ if self.piece.is_some() => "that is off the marks".to_owned(),
            true => format!("{} to go", counted(marks.without(cells).population(), "marked cell")),
            false => "a cell is outside the marks, and {toggle} on it clears it".to_owned(),
        })
    }
}

struct Judge<'a> {
    requirements: &'a Requirements,
    given: Pattern,
    answer: &'a Pattern,
    options: &'a Options,
    cancel: &'a CancelToken,
}

impl Judge<'_> {
    /// The cells of `pattern` at `generation`, which is not before its own.
    fn at(&self, pattern: &Pattern, generation: u128) -> Result<Cells, Objection> {
        let mut universe = Universe::with_options(pattern, self.options.clone());
        universe
            .advance_until(generation - pattern.generation, self.cancel)
            .map_err(|error| error.to_string())?;
        Ok(universe.field().live().clone())
    }

    /// The requirements on the cells as they were drawn.
    fn start(&self) -> Result<(), Objection> {
        let (requirements, population) = (self.requirements, self.answer.population());
        let is_kept = self.given.cells.live().without(self.answer.cells.live()).is_empty();
        require(is_kept || !requirements.keeps_board, || {
            "it has to keep every cell that was given".into()
        })?;
        let has = || format!("this has {}", counted(population, "cell"));
        require(requirements.least_cells.is_none_or(|least| population >= least.into()), has)?;
        require(requirements.most_cells.is_none_or(|most| population <= most.into()), has)?;
        if let Some(most) = requirements.most_changes {
            let given = self.at(&self.given, self.answer.generation)?;
            let changes = given.differences(self.answer.cells.live()).population();
            require(changes <= most.into(), || {
                format!("that changes {}", counted(changes, "cell"))
            })?;
        }
        if let Some(wanted) = &requirements.starts_as {
            let found = ObjectFinder::default().find(self.answer, self.cancel).unwrap_or_default();
            let in_objects: usize = found.iter().map(|object| object.cells.len()).sum();
            let is_all = population == in_objects as u64 && are(&analysis::tally(&found), wanted);
            require(is_all, || format!("it has to start as {}, well apart", in_words(wanted)))?;
        }
        Ok(())
    }

    /// The requirements on what the whole of it is.
    fn identity(&self) -> Result<(), Objection> {
        let Some(wanted) = self.requirements.is.as_deref() else { return Ok(()) };
        let identity = analysis::identify_with(
            self.answer,
            EFFORT,
            &self.options.clone().cancel_token(self.cancel),
        );
        if identity.name() != Some(wanted) && identity.kind().to_string() != wanted {
            return Err(self.describe(&identity));
        }
        if let Some(common) = self.requirements.other_than.as_deref() {
            let found = ObjectFinder::default().find(self.answer, self.cancel).unwrap_or_default();
            let moving = Vec::from_iter(found.iter().filter(|object| object.period > 1));
            let is_all_common =
                !moving.is_empty() && moving.iter().all(|object| object.name == Some(common));
            require(!is_all_common, || {
                format!("all that repeats here is the {common}, so find another")
            })?;
        }
        let way = identity.shift().map(|it| (it.x.signum() as i64, it.y.signum() as i64));
        require(self.requirements.heading.is_none_or(|wanted| way == Some(wanted)), || {
            "that is one, but it flies another way".to_owned()
        })
    }

    fn describe(&self, identity: &Identity) -> Objection {
        match (identity.kind(), identity.name()) {
            (_, Some(name)) => {
                format!("this is {}, which {}", with_article(name), behaviour(identity))
            }
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, None) => {
                format!("this {}", behaviour(identity))
            }
            _ => match analysis::census_with(
                self.answer,
                EFFORT,
                &self.options.clone().cancel_token(self.cancel),
            ) {
                Ok(census) if are(&census.objects, self.requirements.is.as_slice()) => {
                    "this only turns into one later, and has to be one now".to_owned()
                }
                Ok(census) => outcome(&census),
                Err(reason) => unsettled(&reason),
            },
        }
    }

    /// The requirements on what it comes to.
    fn end(&self) -> Result<(), Objection> {
        let Requirements { least_lifespan, leaves, spares, .. } = self.requirements;
        if least_lifespan.is_none() && leaves.is_none() && spares.is_none() {
            return Ok(());
        }
        let census = analysis::census_with(
            self.answer,
            EFFORT,
            &self.options.clone().cancel_token(self.cancel),
        )
        .map_err(|reason| unsettled(&reason))?;
        let lasts = least_lifespan.is_none_or(|least| census.lifespan >= least);
        let leaves = leaves.as_ref().is_none_or(|wanted| are(&census.objects, wanted));
        require(lasts && leaves, || outcome(&census))?;
        let Some((width, height)) = *spares else { return Ok(()) };
        let area = Rect::new(Point::default(), width.into(), height.into());
        let end = self.answer.generation + u128::from(census.lifespan) + 100;
        let is_whole =
            self.at(self.answer, end)?.cropped(area) == self.at(&self.given, end)?.cropped(area);
        require(is_whole, || "the gun gets wrecked".to_owned())
    }
}

/// Whether these are exactly the `wanted` objects.
fn are(tallies: &[Tally], wanted: &[String]) -> bool {
    let count = |name| wanted.iter().filter(|it| Some(it.as_str()) == name).count() as u64;
    tallies.iter().all(|tally| tally.count == count(tally.name))
        && tallies.iter().map(|tally| tally.count).sum::<u64>() == wanted.len() as u64
}

fn in_words(names: &[String]) -> String {
    let groups = names.chunk_by(|a, b| a == b).map(|same| some(same.len() as u64, &same[0]));
    groups.collect::<Vec<_>>().join(" and ")
}

/// "a block", "3 blocks".
fn some(count: u64, name: &str) -> String {
    if count == 1 { with_article(name) } else { counted(count, name) }
}

fn with_article(name: &str) -> String {
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn behaviour(identity: &Identity) -> &'static str {
    match identity.kind() {
        Kind::StillLife => "never changes",
        Kind::Spaceship => "flies away",
        _ => "repeats",
    }
}

fn outcome(census: &analysis::Census) -> Objection {
    let after = counted(census.lifespan, "generation");
    let objects = match &census.objects[..] {
        [] => return format!("this dies out after {after}"),
        [Tally { name: Some(name), count, .. }] => some(*count, name),
        all => some(all.iter().map(|tally| tally.count).sum(), "object"),
    };
    match census.lifespan {
        0 => format!("this stays {objects}"),
        _ => format!("this becomes {objects} after {after}"),
    }
}

fn unsettled(reason: &Unsettled) -> Objection {
    match reason {
        Unsettled::Grows => "the board goes on growing for ever".to_owned(),
        _ => "this is still changing after thousands of generations".to_owned(),
    }
}

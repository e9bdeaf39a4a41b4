//! Running time backwards: searches for parents, still lifes, oscillators and spaceships.
//!
//! ```
//! use lifelab::search::{Answer, Search};
//! use lifelab::{Options, Pattern, Rule};
//!
//! let name = Pattern::from_words("Hi")?;
//! let Answer::Found(parent) = Search::parent(&name, 1).run(&Options::new())? else { panic!() };
//! assert_eq!(parent.advanced(1)?, name);
//!
//! let tiny = Search::oscillator(&Rule::life(), 3, (4, 4)).run(&Options::new())?;
//! assert!(matches!(tiny, Answer::None { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search works in any rule of two states on the eight neighbours, without B0 or edges. It is a
//! formula with a variable for each cell in each generation, which a SAT solver solves.

// Each module imports only those before it: `formula`, `rule_clauses`, `question`, `spacetime`,
// `encode`, `solver`, `portfolio`.
mod encode;
mod error;
mod formula;
mod portfolio;
mod question;
mod rule_clauses;
mod solver;
mod spacetime;

use std::time::Duration;

pub use error::SearchError;
use portfolio::Verdict;
use question::{Goal, Question};

use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Symmetry};
use crate::rule::Rule;
use crate::work::Options;

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(
    clippy::large_enum_variant,
    reason = "a search gives one answer, and a box would burden its callers"
)]
pub enum Answer {
    /// A pattern that does what was asked. It has been checked by running it.
    Found(Pattern),
    /// It is proved that there is none within the search's bounds.
    #[non_exhaustive]
    None {
        /// Whether it is also proved that the pattern has no parent of any size. It is false if that
        /// was disproved, or not settled.
        is_garden_of_eden: bool,
    },
    /// The search was cancelled, or its time ran out.
    Unknown,
}

/// A question, and the bounds within which to look for an answer.
#[derive(Clone, Debug)]
pub struct Search {
    goal: Goal,
    /// Holds the rule. Its cells are what a parent must become, or else those that a find must keep.
    given: Pattern,
    /// Where the cells may lie. Without one, that is the margin around the given cells.
    area: Option<Rect>,
    margin: u32,
    symmetry: Symmetry,
    excluded: Vec<Pattern>,
    tidying: Duration,
}

impl Search {
    fn new(goal: Goal, given: Pattern, area: Option<Rect>, margin: u32) -> Self {
        Self {
            goal,
            given,
            area,
            margin,
            symmetry: Symmetry::NONE,
            excluded: Vec::new(),
            tidying: Duration::from_millis(10),
        }
    }

    /// A pattern that is exactly `pattern` so many generations later. The margin is two more than
    /// that number.
    pub fn parent(pattern: &Pattern, generations: u32) -> Self {
        Self::new(
            Goal::Parent { generations },
            pattern.clone(),
            None,
            generations.saturating_add(2),
        )
    }

    /// A still life that has all the live cells of `pattern`. The margin is 4.
    pub fn still_life(pattern: &Pattern) -> Self {
        Self::new(Goal::Periodic { period: 1, shift: Point::default() }, pattern.clone(), None, 4)
    }

    /// An oscillator of exactly this period, with every phase in a box of this width and height.
    pub fn oscillator(rule: &Rule, period: u32, size: (u32, u32)) -> Self {
        Self::ship(rule, period, Point::default(), size)
    }

    /// A pattern that moves by `shift` in `period` generations, and until then lies in a box of
    /// this width and height.
    pub fn ship(
        rule: &Rule,
        period: u32,
        shift: impl Into<Point>,
        (width, height): (u32, u32),
    ) -> Self {
        let area = Rect::new(Point::default(), width.into(), height.into());
        Self::new(
            Goal::Periodic { period, shift: shift.into().clamped() },
            Pattern::default().with_rule(rule.clone()),
            Some(area),
            0,
        )
    }

    /// How far a parent or a still life may reach past the box around the pattern, in every generation.
    /// It has no effect on an oscillator or a ship, or together with [`within`](Self::within).
    #[must_use]
    pub fn margin(self, cells: u32) -> Self {
        Self { margin: cells, ..self }
    }

    /// Looks in `area`, in place of a margin or a box at the origin.
    #[must_use]
    pub fn within(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Has an oscillator or a ship start with all the live cells of `pattern`. For a still life these
    /// replace the cells that were given, and on a parent it has no effect.
    #[must_use]
    pub fn keeping(self, pattern: &Pattern) -> Self {
        match self.goal {
            Goal::Parent { .. } => self,
            Goal::Periodic { .. } => {
                Self { given: self.given.with_cells(pattern.cells.live().clone().into()), ..self }
            }
        }
    }

    /// Asks for a symmetry about the middle of the box. A mirror is turned to lie along a ship's way.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Rules out an earlier find, whatever has it as a separate part, and any oscillator with its
    /// rotor.
    #[must_use]
    pub fn other_than(mut self, find: &Pattern) -> Self {
        self.excluded.push(find.clone());
        self
    }

    /// The least time to spend on taking needless cells out of a find.
    #[must_use]
    pub(crate) fn tidying(self, time: Duration) -> Self {
        Self { tidying: time, ..self }
    }

    /// Searches, with a differently tuned solver on each thread. Progress counts their dead ends,
    /// and has no total.
    ///
    /// # Errors
    ///
    /// See [`SearchError`]. A search that is too large is refused before it starts.
    pub fn run(&self, options: &Options) -> Result<Answer, SearchError> {
        let question = self.question()?;
        Ok(match portfolio::solve(&question, self.tidying, options)? {
            Verdict::Found(cells) => {
                let find = Pattern::from_cells(cells).with_rule(question.rule.clone());
                assert!(question.is_answered_by(&find), "the formula says what the rule does");
                Answer::Found(find)
            }
            Verdict::None => Answer::None { is_garden_of_eden: false },
            Verdict::GardenOfEden => Answer::None { is_garden_of_eden: true },
            Verdict::Unknown => Answer::Unknown,
        })
    }

    /// The box in which it looks, unless it has none.
    pub fn area(&self) -> Option<Rect> {
        self.area.or_else(|| Some(self.given.bounds()?.grown(self.margin.into())))
    }

    fn question(&self) -> Result<Question, SearchError> {
        let (given, table) = self
            .given
            .as_two_states()
            .filter(|(it, table)| it.rule.grid.is_none() && !table.get(0))
            .ok_or(SearchError::Rule)?;
        let area = self.area().and_then(Rect::within_limit).ok_or(SearchError::NoCells)?;
        let question =
            Question::new(self.goal, &given, table, area, self.symmetry, &self.excluded)?;
        // A find is checked on the engines, which need room around it.
        let all = given.bounds().map_or(area, |cells| cells.union(area));
        if !Rect::EVERYWHERE.encloses(all.grown(2 * i128::from(question.generations()) + 1)) {
            return Err(SearchError::OutOfRange);
        }
        Ok(question)
    }
}

#[cfg(test)]
mod tests;

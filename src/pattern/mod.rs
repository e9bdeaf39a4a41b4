//! Patterns: cells, with their rule and their notes.

mod algebra;
mod array;
pub(crate) mod block;
mod builder;
mod cells;
mod edit;
mod field;
mod hash_soup;
mod ledger;
mod lettering;
mod node;
mod notes;
mod raster;
mod raster_states;
mod script;
mod soup;
mod symmetry;
mod turn;
mod viewport;

pub use algebra::Combine;
pub(crate) use builder::CellsBuilder;
pub(crate) use cells::{Cells, TREE_CENTRE, tree_corner};
pub(crate) use field::{Field, FieldBuilder, MAX_PLANES, Stack, planes_of};
pub use hash_soup::HashSoup;
pub(crate) use ledger::Ledger;
pub use lettering::LetteringError;
pub(crate) use lettering::lettering;
pub(crate) use node::Node;
pub(crate) use notes::Notes;
pub(crate) use raster::{Densities, Raster};
use rustc_hash::FxHashMap;
pub(crate) use script::{Anchor, Bookmark, Label, Script};
pub use soup::Soup;
pub(crate) use soup::{in_states, soup};
pub use symmetry::{SoupError, Symmetry};
pub(crate) use viewport::Viewport;

use crate::geometry::{Point, Rect};
use crate::population::Population;
use crate::rule::{Family, Marking, Rule, Table};

/// The most blocks that a file or a soup may spell out: a gibibyte of them.
pub(crate) const MAX_BLOCKS: usize = 1 << 21;

/// The last generation that a universe can reach: 10^35.
pub(crate) const GENERATION_LIMIT: u128 = 10u128.pow(35);

/// Cells at one moment, with their rule and whatever their file said about them.
///
/// A cell is alive unless it is in state 0. In History and Super rules only the odd states are alive.
///
/// Cloning is cheap at any size. To run a pattern, make a [`Universe`](crate::Universe) of it.
///
/// ```
/// use lifelab::{Orientation, Pattern};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let pair = &glider | &glider.oriented(Orientation::FLIP_X).shifted(20, 0);
/// assert_eq!(pair.population(), 10);
/// assert_eq!(&pair - &glider, &pair ^ &glider);
/// # Ok::<(), lifelab::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(crate) cells: Field,
    pub(crate) rule: Rule,
    pub(crate) generation: u128,
    pub(crate) notes: Notes,
    pub(crate) layout: Layout,
}

/// How the source laid the cells out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The source gave no position, so a bounded grid may put the cells in its middle.
    pub loose: bool,
    /// The size that an RLE header claims. It is often wrong, and matters only for placing.
    pub claimed_size: Option<(i128, i128)>,
    /// The rows and columns that a picture spelled out, dead ones included.
    pub frame: Option<Rect>,
    /// An X and - grid had no spaces between its cells.
    pub compact: bool,
    /// The cells are words or a picture, which should be seen before they run.
    pub is_artwork: bool,
    /// The cells are a soup, which has yet to be given the states of its rule.
    pub soup_seed: Option<u64>,
    /// What the states of that soup must keep to, as its live cells do.
    pub symmetry: Option<Symmetry>,
}

impl Pattern {
    /// A pattern with these live cells, under Conway's rule.
    ///
    /// Coordinates reach ±2^120; cells beyond are left out.
    pub fn from_cells<P: Into<Point>>(cells: impl IntoIterator<Item = P>) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A pattern with cells in these states. A state that the rule lacks counts as 1, and where a cell
    /// is given twice the last state holds.
    pub fn from_states<P: Into<Point>>(
        cells: impl IntoIterator<Item = (P, u8)>,
        rule: Rule,
    ) -> Self {
        let cells: FxHashMap<Point, u8> =
            cells.into_iter().map(|(cell, state)| (cell.into(), state)).collect();
        let mut builder = FieldBuilder::default();
        for (cell, state) in cells.into_iter().filter(|(cell, _)| cell.is_within_limit()) {
            builder.add_row(cell, 1, rule.code_for(state));
        }
        Self { rule, ..Self::default() }.with_cells(builder.build())
    }

    /// The same pattern under this name. An empty one takes its name away.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        let notes = Notes::of(name, self.author().unwrap_or_default(), self.notes.comments());
        Self { notes, ..self }
    }

    /// The same pattern by this author. An empty one takes its author away.
    #[must_use]
    pub fn with_author(self, author: &str) -> Self {
        let notes = Notes::of(self.name().unwrap_or_default(), author, self.notes.comments());
        Self { notes, ..self }
    }

    /// The same pattern with these comments in place of its own.
    #[must_use]
    pub fn with_comments(self, comments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let notes =
            Notes::of(self.name().unwrap_or_default(), self.author().unwrap_or_default(), comments);
        Self { notes, ..self }
    }

    /// The smallest rectangle around the cells that are not in state 0. Unlike
    /// [`bounds`](Self::bounds), it includes the marks of History and Super.
    pub fn extent(&self) -> Option<Rect> {
        self.cells.extent()
    }

    /// The same cells, counted as this generation. Generations stop at 10^35.
    #[must_use]
    pub fn with_generation(self, generation: u128) -> Self {
        Self { generation: generation.min(GENERATION_LIMIT), ..self }
    }

    /// The same pattern under another rule.
    ///
    /// On a bounded grid, a pattern whose source gave no position moves to the middle, and cells
    /// outside the grid are left out. A live cell in a state that the rule lacks goes to state 1,
    /// and the marks of History and Super last only in those rules. The cells of a [`Soup`] get random
    /// states in a rule file's rule.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.adopt_rule(rule);
        self
    }

    /// Whether the cell at `point` is alive.
    pub fn is_alive(&self, point: impl Into<Point>) -> bool {
        self.rule.coding().is_alive(self.state(point))
    }

    /// The state of the cell at `point`.
    pub fn state(&self, point: impl Into<Point>) -> u8 {
        let point = Some(point.into()).filter(|it| it.is_within_limit());
        point.map_or(0, |point| self.rule.coding().state(self.cells.code_at(point)))
    }

    /// The live cells, in no particular order. Check the [population](Self::population) first:
    /// there may be too many to list.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.cells.live().points()
    }

    /// Each cell that is not in state 0, with its state, in no particular order.
    pub fn states(&self) -> impl Iterator<Item = (Point, u8)> + '_ {
        // A cell is in several planes, and is listed with the first of them.
        self.cells.planes().enumerate().flat_map(move |(index, plane)| {
            let coded = plane.points().map(|cell| (cell, self.cells.code_at(cell)));
            let own = coded.filter(move |(_, code)| code.trailing_zeros() as usize == index);
            own.map(|(cell, code)| (cell, self.rule.coding().state(code)))
        })
    }

    /// The number of live cells.
    pub fn population(&self) -> Population {
        self.cells.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// The rule that the pattern runs under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation that these cells belong to.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The pattern's name.
    pub fn name(&self) -> Option<&str> {
        self.notes.name()
    }

    /// Who made or found the pattern, often with a year.
    pub fn author(&self) -> Option<&str> {
        self.notes.author()
    }

    /// The lines of comment.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.comments().iter().map(String::as_str)
    }

    /// A soup of this size with no position of its own, unless it is too large to hold.
    pub(crate) fn soup(width: i128, height: i128, density: f64, seed: u64) -> Option<Self> {
        let frame = Rect::new(Point::default(), width, height);
        let layout =
            Layout { loose: true, frame: Some(frame), soup_seed: Some(seed), ..Layout::default() };
        Some(Self { cells: soup(frame, density, seed)?.into(), layout, ..Self::default() })
    }

    /// A soup from [`Self::soup`], given a symmetry.
    pub(crate) fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        if let Some(frame) = self.layout.frame {
            self.cells = symmetry.apply(self.cells.live(), frame.width, frame.height).into();
            self.layout.symmetry = Some(symmetry).filter(|&it| it != Symmetry::NONE);
        }
        self
    }

    /// The same live cells under a two-state rule, with its table, if they run just the same there.
    pub(crate) fn as_two_states(&self) -> Option<(Self, Table)> {
        let wall = self.rule.coding().code(Marking::WALL);
        let table = match self.rule.family {
            Family::Marked { table, .. } if self.cells.with_code(wall).is_empty() => table,
            _ => self.rule.table()?,
        };
        let rule = Rule::of_table(table).on_grid(self.rule.grid);
        Some((Self { cells: self.cells.live().clone().into(), rule, ..self.clone() }, table))
    }

    /// The source's own rows and columns, and whatever more the live cells need.
    pub(crate) fn frame(&self) -> Option<Rect> {
        self.layout.frame.into_iter().chain(self.cells.extent()).reduce(Rect::union)
    }

    fn soup_in_states(&self, rule: &Rule, seed: u64) -> Field {
        let states = soup::in_states(self.cells.live(), rule, seed);
        if let Some((symmetry, frame)) = self.layout.symmetry.zip(self.layout.frame) {
            let at_origin = states.translated(Point::default() - frame.corner());
            let planes = at_origin.planes().map(|it| symmetry.apply(it, frame.width, frame.height));
            return Field::from_planes(planes).translated(frame.corner());
        }
        states
    }

    /// Adopts `rule`, places the cells on its grid as Golly would, and counts those left outside.
    pub(crate) fn adopt_rule(&mut self, rule: Rule) -> Population {
        self.cells = match self.layout.soup_seed.filter(|_| rule.table().is_none()) {
            Some(seed) => self.soup_in_states(&rule, seed),
            None => self.cells.recoded(self.rule.coding(), rule.coding()),
        };
        self.layout.soup_seed.take_if(|_| rule.table().is_none());
        self.rule = rule;
        let Some(grid) = self.rule.grid else { return Population::ZERO };
        let area = grid.area();
        if self.layout.loose {
            let frame_size = self.layout.frame.map(|frame| (frame.width, frame.height));
            let corner = match self.layout.claimed_size.or(frame_size) {
                Some((w, h)) if (1..=area.width).contains(&w) && (1..=area.height).contains(&h) => {
                    Point::new(-(w / 2), -(h / 2))
                }
                _ => grid.corner(),
            };
            self.move_by(corner - self.layout.frame.map(Rect::corner).unwrap_or_default());
        }
        let before = self.cells.occupied().population();
        self.cells = self.cells.cropped(area);
        self.layout.frame = self.layout.frame.and_then(|frame| frame.intersection(area));
        before.minus(self.cells.occupied().population())
    }

    /// Moves the cells and their frame, which from then on have a position.
    pub(crate) fn move_by(&mut self, offset: Point) {
        self.cells = self.cells.translated(offset);
        self.layout.frame = self.layout.frame.map(|frame| frame.translated(offset));
        self.layout.loose = false;
    }
}

#[cfg(test)]
mod tests;

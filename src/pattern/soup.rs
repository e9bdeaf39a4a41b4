//! Random rectangles of cells.

use super::symmetry::{SoupError, Symmetry};
use super::{Cells, Field, FieldBuilder, Pattern, block};
use crate::random::Random;
use crate::rule::{Family, Rule};

/// How to make a random soup. The same seed gives the same cells in every release.
///
/// ```
/// use lifelab::Soup;
///
/// let soup = Soup::new(16, 16).seed(42).symmetry("D4_+4".parse()?).pattern()?;
/// assert_eq!(soup.name(), Some("Soup 16x16, seed 42, D4_+4"));
/// # Ok::<(), lifelab::SoupError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Soup {
    pub(crate) width: i128,
    pub(crate) height: i128,
    pub(crate) density: f64,
    pub(crate) seed: u64,
    pub(crate) symmetry: Symmetry,
}

impl Soup {
    /// A soup of this size with half of its cells alive, seed 0 and no symmetry.
    pub fn new(width: i128, height: i128) -> Self {
        Self { width, height, density: 0.5, seed: 0, symmetry: Symmetry::NONE }
    }

    /// Sets the share of the cells that are alive, from 0 to 1.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes the cells, under Conway's rule and with a name that says how.
    ///
    /// # Errors
    ///
    /// If the size does not suit the symmetry or is past a limit, or the density is outside 0 to 1.
    pub fn pattern(&self) -> Result<Pattern, SoupError> {
        let Self { width, height, density, seed, symmetry } = self;
        let density = if *density == 0.5 { String::new() } else { format!(", density {density}") };
        let kind =
            if *symmetry == Symmetry::NONE { String::new() } else { format!(", {symmetry}") };
        let mut pattern = self.unnamed()?;
        pattern.notes.add_name(&format!("Soup {width}x{height}, seed {seed}{density}{kind}"));
        Ok(pattern)
    }

    /// About how much memory its cells take.
    pub(crate) fn bytes(&self) -> u128 {
        self.width.unsigned_abs().saturating_mul(self.height.unsigned_abs()) / 8
    }

    pub(crate) fn unnamed(&self) -> Result<Pattern, SoupError> {
        let Self { width, height, density, seed, symmetry } = *self;
        if width < 1 || height < 1 || !(0.0..=1.0).contains(&density) {
            return Err(SoupError(
                "a soup needs sides of at least 1, and a density from 0 to 1".into(),
            ));
        }
        symmetry.check_size(width, height)?;
        let pattern = Pattern::soup(width, height, density, seed).ok_or_else(|| {
            SoupError(format!("a soup of {width}x{height} would take more than 1 GiB of memory"))
        })?;
        Ok(pattern.with_symmetry(symmetry))
    }
}

/// Fills `area` at random, or returns `None` if it is too large to hold.
///
/// The cells for a seed are a promise: rows are drawn from the top, 64 cells at a time.
pub(crate) fn soup(area: crate::Rect, density: f64, seed: u64) -> Option<Cells> {
    let blocks = (area.width / 64 + 1).checked_mul(area.height / 64 + 1)?;
    if blocks > super::MAX_BLOCKS as i128 {
        return None;
    }
    let (mut random, mut builder) = (Random::new(seed), super::CellsBuilder::default());
    for y in area.top..area.bottom() {
        for x in (area.left..area.right()).step_by(64) {
            let columns = block::span(0, (area.right() - x).min(64) as u32);
            builder.add_row((x, y).into(), random.bits(density) & columns);
        }
    }
    Some(builder.build())
}

/// Gives a soup's cells their states. In a rule file's rule no state stands for life, so each cell gets
/// any but 0. In the other rules they are all in state 1.
pub(crate) fn in_states(cells: &Cells, rule: &Rule, seed: u64) -> Field {
    if !matches!(rule.family, Family::Custom(_)) {
        return cells.clone().into();
    }
    let (mut random, mut builder, coding) =
        (Random::new(!seed), FieldBuilder::default(), rule.coding());
    for (corner, rows) in cells.blocks() {
        let mut states = [[0; block::SIDE]; block::SIDE];
        for (row, &bits) in states.iter_mut().zip(rows) {
            block::ones(bits).for_each(|x| row[x] = 1 + random.below(coding.states - 1) as u8);
        }
        builder.add_planes(corner, &super::planes_of(states.iter().map(|row| &row[..]), coding));
    }
    builder.build()
}

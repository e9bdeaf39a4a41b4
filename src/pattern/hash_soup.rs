//! Catagolue's soups, which are made from the SHA-256 of a seed.

use sha2::{Digest, Sha256};

use super::{Layout, Pattern, Symmetry};
use crate::geometry::Point;

/// The soup that Catagolue knows by a seed and a symmetry.
///
/// ```
/// let soup = lifelab::HashSoup::new("n_GcpqZ62YqD3310086454").pattern();
/// let ash = lifelab::analysis::census(&soup, 10_000)?;
/// assert!(ash.objects.iter().any(|it| it.period() == 46));
/// # Ok::<(), lifelab::analysis::Unsettled>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HashSoup {
    pub(crate) seed: String,
    pub(crate) symmetry: Symmetry,
}

impl HashSoup {
    /// The soup of 16 by 16 cells for this seed, with no symmetry.
    pub fn new(seed: impl Into<String>) -> Self {
        Self { seed: seed.into(), symmetry: Symmetry::NONE }
    }

    /// Sets the symmetry. Most add images of the whole square, and so are 31 or 32 cells wide.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes the cells, under Conway's rule and with a name that says how.
    pub fn pattern(&self) -> Pattern {
        let mut pattern = self.unnamed();
        pattern.notes.add_name(&format!("Soup {}, {}", self.seed, self.symmetry));
        pattern
    }

    pub(crate) fn unnamed(&self) -> Pattern {
        let pattern = Pattern::from_cells(self.cells());
        let symmetry = Some(self.symmetry).filter(|&it| it != Symmetry::NONE);
        Pattern {
            layout: Layout { loose: true, frame: pattern.bounds(), symmetry, ..Layout::default() },
            ..pattern
        }
    }

    /// The live cells, some perhaps twice. The soup's box starts at the origin.
    pub(crate) fn cells(&self) -> Vec<Point> {
        let (digest, name, width) = (
            Sha256::digest(self.seed.as_bytes()),
            self.symmetry.name,
            self.symmetry.strip_width().unwrap_or(16),
        );
        let bits = (0..256).filter(|&bit| digest[bit as usize / 8] >> (7 - bit % 8) & 1 == 1);
        let square = Vec::from_iter(bits.map(|bit: i128| Point::new(bit % width, bit / width)));
        let transposed = |&Point { x, y }: &Point| Point::new(y, x);
        let doubled_half = |is_upper: bool| {
            Vec::from_iter(
                square
                    .iter()
                    .filter(|it| it.x == it.y || (it.x > it.y) == is_upper)
                    .flat_map(|it| [*it, transposed(it)]),
            )
        };
        // The quarter at the bottom right, and the one that mirror images are made of.
        let (own, mirrored) = match name {
            "D2_x" => return doubled_half(true),
            _ if self.symmetry.images.is_empty() => return square,
            "D4_x1" | "D4_x4" => (doubled_half(true), doubled_half(false)),
            "D8_1" | "D8_4" => (doubled_half(true), doubled_half(true)),
            "C2_2" if !self.seed.starts_with("l_") => {
                (square.iter().map(transposed).collect(), Vec::new())
            }
            _ => (square.clone(), square),
        };
        // Whether each axis runs between two cells, and not through one.
        let (gap_x, gap_y) = match name.as_bytes()[name.len() - 1] {
            _ if name == "D2_+2" => (0, 1),
            b'1' => (0, 0),
            b'2' => (1, 0),
            _ => (1, 1),
        };
        let turned = own.iter().map(|it| Point::new(-it.x - gap_x, -it.y - gap_y));
        let above = mirrored.iter().map(|it| Point::new(it.x, -it.y - gap_y));
        let beside = mirrored.iter().map(|it| Point::new(-it.x - gap_x, it.y));
        let quarter_turned = own
            .iter()
            .flat_map(|it| [Point::new(it.y, -it.x - gap_y), Point::new(-it.y - gap_x, it.x)]);
        let images: Vec<Point> = match &name[..2] {
            "D2" => above.collect(),
            "C2" => turned.collect(),
            "C4" => turned.chain(quarter_turned).collect(),
            _ => turned.chain(above).chain(beside).collect(),
        };
        let left = if name.starts_with("D2") { 0 } else { 15 + gap_x };
        own.iter().chain(&images).map(|cell| cell.offset(left, 15 + gap_y)).collect()
    }
}

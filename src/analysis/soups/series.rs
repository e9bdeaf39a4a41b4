//! Soups that are numbered one after another.

use crate::pattern::{HashSoup, Pattern, Soup, SoupError, Symmetry};

/// The soups of a [`survey`](crate::analysis::survey()). A [`Soup`] converts to the series that
/// starts at its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct SoupSeries {
    kind: SeriesKind,
    pub(crate) first: u64,
}

#[derive(Clone, Debug, PartialEq)]
enum SeriesKind {
    Seeded(Soup),
    Hashed { root: String, symmetry: Symmetry },
}

impl From<&Soup> for SoupSeries {
    fn from(first: &Soup) -> Self {
        Self { kind: SeriesKind::Seeded(first.clone()), first: first.seed }
    }
}

impl SoupSeries {
    /// Catagolue's soups, whose seeds are `root` with a number after it, from 0 up.
    pub fn hashed(root: impl Into<String>, symmetry: Symmetry) -> Self {
        Self { kind: SeriesKind::Hashed { root: root.into(), symmetry }, first: 0 }
    }

    /// The same soups, from the one of this number on.
    #[must_use]
    pub fn starting_at(self, number: u64) -> Self {
        Self { first: number, ..self }
    }

    /// The soup of this number, if they are Catagolue's.
    pub fn hash_soup(&self, number: u64) -> Option<HashSoup> {
        let SeriesKind::Hashed { root, symmetry } = &self.kind else { return None };
        Some(numbered(root, number, *symmetry))
    }

    pub(crate) fn symmetry(&self) -> Symmetry {
        let (SeriesKind::Seeded(Soup { symmetry, .. }) | SeriesKind::Hashed { symmetry, .. }) =
            self.kind;
        symmetry
    }

    pub(super) fn pattern(&self, number: u64) -> Result<Pattern, SoupError> {
        match &self.kind {
            SeriesKind::Seeded(soup) => soup.clone().seed(number).unnamed(),
            SeriesKind::Hashed { root, symmetry } => {
                Ok(numbered(root, number, *symmetry).unnamed())
            }
        }
    }
}

fn numbered(root: &str, number: u64, symmetry: Symmetry) -> HashSoup {
    HashSoup::new(format!("{root}{number}")).symmetry(symmetry)
}

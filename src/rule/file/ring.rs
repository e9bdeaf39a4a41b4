//! A table's neighbourhoods, and the orders in which a transition may fit each.

use crate::geometry::Point;
use crate::rule::custom::RingSymmetry;

/// A neighbourhood's name, its ring of cells, and its symmetries beside `none` and `permute`.
type Described = (&'static str, &'static [(i128, i128)], &'static [&'static str]);

const NEIGHBOURHOODS: [Described; 4] = [
    (
        "vonNeumann",
        &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        &["rotate4", "rotate4reflect", "reflect_horizontal"],
    ),
    (
        "Moore",
        &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    (
        "hexagonal",
        &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    ),
    ("oneDimensional", &[(-1, 0), (1, 0)], &["reflect"]),
];

#[derive(Clone, Copy)]
pub(super) struct Ring(Described);

impl Ring {
    pub fn named(name: &str) -> Result<Self, String> {
        let found = NEIGHBOURHOODS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name));
        let names = NEIGHBOURHOODS.map(|it| it.0).join(", ");
        found.map(Self).ok_or_else(|| format!("the neighborhood must be one of {names}"))
    }

    pub fn cells(self) -> impl ExactSizeIterator<Item = Point> {
        self.0.1.iter().copied().map(Point::from)
    }

    pub fn symmetry(self, name: &str) -> Result<RingSymmetry, String> {
        let (size, known) = (self.cells().len(), self.0.2);
        let turns = match name {
            "permute" => return Ok(RingSymmetry::AnyOrder),
            "none" => 1,
            _ if !known.contains(&name) => {
                return Err(format!(
                    "the symmetries must be one of none, permute, {}",
                    known.join(", ")
                ));
            }
            "reflect" => 2,
            _ => name.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1),
        };
        let turned = |start: usize| (0..size).map(|it| (start + it) % size).collect();
        let mirrored = |start: usize| (0..size).map(|it| (start + size - it) % size).collect();
        let starts = (0..size).step_by(size / turns);
        let reflections = starts.clone().filter(|_| name.contains("reflect")).map(mirrored);
        Ok(RingSymmetry::Orders(starts.map(turned).chain(reflections).collect()))
    }
}

//! Searches for parents, still lifes, oscillators and spaceships.

use std::time::Duration;

use lifelab::search::{self, Answer};
use pyo3::prelude::*;

use crate::convert::{Coordinate, Whole, bad_input};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::waiting::{options, run_interruptibly};

#[pyclass(frozen, module = "lifelab._native")]
pub struct Search(search::Search);

impl Search {
    fn with_margin(search: search::Search, margin: Option<Whole<u32>>) -> Self {
        Self(match margin {
            Some(Whole(cells)) => search.margin(cells),
            None => search,
        })
    }
}

#[pymethods]
impl Search {
    #[staticmethod]
    fn parent(pattern: &Pattern, generations: Whole<u32>, margin: Option<Whole<u32>>) -> Self {
        Self::with_margin(search::Search::parent(&pattern.0, generations.0), margin)
    }

    #[staticmethod]
    fn still_life(pattern: &Pattern, margin: Option<Whole<u32>>) -> Self {
        Self::with_margin(search::Search::still_life(&pattern.0), margin)
    }

    #[staticmethod]
    fn ship(
        rule: &Rule,
        period: Whole<u32>,
        shift: (Coordinate, Coordinate),
        size: (Whole<u32>, Whole<u32>),
    ) -> Self {
        Self(search::Search::ship(&rule.0, period.0, (shift.0.0, shift.1.0), (size.0.0, size.1.0)))
    }

    /// The result as the JSON names it, the find, and whether it is a Garden of Eden.
    fn run(
        &self,
        py: Python<'_>,
        symmetry: &str,
        seconds: Option<f64>,
        threads: Whole<usize>,
    ) -> PyResult<(&'static str, Option<Pattern>, bool)> {
        let search = self.0.clone().symmetry(symmetry.parse().map_err(bad_input)?);
        let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(bad_input)?;
        let options = options(threads.0).time_limit(time.unwrap_or(Duration::MAX));
        Ok(match run_interruptibly(py, options, |options| search.run(options))? {
            Answer::Found(find) => ("found", Some(Pattern(find)), false),
            Answer::None { is_garden_of_eden, .. } => ("none", None, is_garden_of_eden),
            Answer::Unknown => ("unknown", None, false),
        })
    }
}

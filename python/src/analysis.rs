//! What patterns are and what they leave. Results cross as the commands' JSON.

use lifelab::analysis::{self, SoupSeries};
use lifelab::{Soup, Symmetry};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Coordinate, Whole, bad_input, warn};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::waiting::{options, run_interruptibly};

#[pyfunction]
pub fn identify(py: Python<'_>, pattern: &Pattern, effort: Whole<u64>) -> PyResult<String> {
    run_interruptibly(py, options(0), |options| {
        serde_json::to_string(&analysis::describe(&pattern.0, effort.0, options))
    })
}

#[pyfunction]
pub fn census(py: Python<'_>, pattern: &Pattern, effort: Whole<u64>) -> PyResult<String> {
    let census = run_interruptibly(py, options(0), |options| {
        analysis::census_with(&pattern.0, effort.0, options)
    })?;
    Ok(json!(census).to_string())
}

/// The start and the census of each collision that settles.
#[pyfunction]
pub fn collide(
    py: Python<'_>,
    objects: Vec<PyRef<'_, Pattern>>,
    yields: Option<&Pattern>,
    effort: Whole<u64>,
) -> PyResult<Vec<(Pattern, String)>> {
    let objects = Vec::from_iter(objects.iter().map(|object| object.0.clone()));
    let all = run_interruptibly(py, options(0), |options| {
        analysis::collide(&objects, yields.map(|it| &it.0), effort.0, options)
    })?;
    let unsettled = all.iter().filter(|it| it.census.is_none()).count();
    if unsettled > 0 {
        warn(py, format!("{unsettled} of the collisions did not settle within the effort"))?;
    }
    let settled =
        all.into_iter().filter_map(|it| Some((Pattern(it.start), json!(it.census?).to_string())));
    Ok(settled.collect())
}

/// Which soups to survey. Python gives it as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Soups {
    count: Whole<u64>,
    seed: Whole<u64>,
    root: Option<String>,
    size: (Coordinate, Coordinate),
    density: f64,
    symmetry: String,
}

#[pyfunction]
pub fn survey(
    py: Python<'_>,
    soups: Soups,
    rule: &Rule,
    effort: Whole<u64>,
    threads: Whole<usize>,
) -> PyResult<String> {
    let symmetry: Symmetry = soups.symmetry.parse().map_err(bad_input)?;
    let series = match soups.root {
        Some(root) => SoupSeries::hashed(root, symmetry),
        None => SoupSeries::from(
            &Soup::new(soups.size.0.0, soups.size.1.0).density(soups.density).symmetry(symmetry),
        ),
    };
    let series = series.starting_at(soups.seed.0);
    let survey = run_interruptibly(py, options(threads.0), |options| {
        analysis::survey(series, &rule.0, soups.count.0, effort.0, options)
    })?;
    let objects = Vec::from_iter(survey.objects.iter().map(|find| (&find.tally, find.seed)));
    let longest = survey.longest.map(|it| (it.lifespan, it.seed));
    let (soups, unsettled) = (survey.soups, &survey.unsettled);
    let keys =
        json!({"soups": soups, "objects": objects, "longest": longest, "unsettled": unsettled});
    Ok(keys.to_string())
}

#[pyfunction]
pub fn apgcode_named(name: &str) -> Option<&'static str> {
    analysis::apgcode_named(name)
}

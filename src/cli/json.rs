//! The JSON that more than one command prints.

use anyhow::Result;
use serde::Serialize;
use serde_json::value::RawValue;

use super::output;
use crate::geometry::Rect;
use crate::population::Population;
use crate::rule::Rule;

pub(super) fn print(value: &impl Serialize) -> Result<()> {
    output::print(serde_json::to_string(value)?)
}

/// Writes a population as a plain JSON number, however long.
pub(super) fn exact<S: serde::Serializer>(
    population: &Population,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    RawValue::from_string(population.to_string())
        .map_err(serde::ser::Error::custom)?
        .serialize(serializer)
}

/// The JSON that `run` and `info` share.
#[derive(Serialize)]
pub(super) struct Summary {
    rule: String,
    states: usize,
    generation: u128,
    #[serde(serialize_with = "exact")]
    population: Population,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    left: i128,
    top: i128,
    width: i128,
    height: i128,
}

impl Summary {
    pub fn new(
        rule: &Rule,
        generation: u128,
        population: Population,
        bounds: Option<Rect>,
    ) -> Self {
        let bounds =
            bounds.map(|Rect { left, top, width, height }| Bounds { left, top, width, height });
        Self { rule: rule.to_string(), states: rule.states(), generation, population, bounds }
    }
}

/// What makes a soup: a number for lifelab's own, and a string for Catagolue's.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Seed {
    Number(u64),
    Text(String),
}

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.pad(&crate::text::printable(text)),
        }
    }
}

//! `lifelab census`

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::analysis_options::AnalysisOptions;
use super::json::{self, ObjectJson, object};
use super::output;
use super::pattern_argument::PatternArgument;
use super::progress::ProgressDisplay;
use super::progress::generation_label;
use crate::analysis::{self, Survey};
use crate::count::parse_small_count;
use crate::files::{Origin, Source, Usage};
use crate::pattern::{Soup, Symmetry};
use crate::population::Population;
use crate::rule::Grid;
use crate::text::{counted, with_commas};
use crate::work::Options;

/// Run a pattern until it settles, and count what is left
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab census r-pentomino
  lifelab census soup:16x16 --soups 10,000
  lifelab census soup:16x16 --seed 4711 --json")]
pub(super) struct CensusCommand {
    /// Tally this many soups, with consecutive seeds; PATTERN must be soup:WxH
    #[arg(long, value_name = "N", value_parser = parse_small_count::<u64>)]
    soups: Option<u64>,
    #[command(flatten)]
    pattern: PatternArgument,
    #[command(flatten)]
    search: AnalysisOptions,
}

#[derive(Serialize)]
struct OnePattern<'a> {
    lifespan: u64,
    #[serde(serialize_with = "json::exact")]
    population: Population,
    objects: Vec<ObjectJson<'a>>,
}

#[derive(Serialize)]
struct ManySoups<'a> {
    soups: u64,
    seed: u64,
    longest: Option<Longest>,
    unsettled: &'a [u64],
    objects: Vec<ObjectJson<'a>>,
}

#[derive(Serialize)]
struct Longest {
    lifespan: u64,
    seed: u64,
}

impl CensusCommand {
    pub fn execute(self) -> Result<()> {
        let (source, options) = self.search.load(self.pattern.get()?)?;
        if let Some(count) = self.soups {
            return self.survey(&source, count, &options);
        }
        let (pattern, effort) = (&source.reading.pattern, self.search.effort);
        let progress = ProgressDisplay::start();
        let census =
            analysis::census_with(pattern, effort, &progress.showing(&options, generation_label))?;
        drop(progress);
        let objects = census.objects.iter().map(|tally| object(tally, None)).collect();
        let (lifespan, population) = (census.lifespan, census.population);
        if self.search.json {
            return json::print(&OnePattern { lifespan, population, objects });
        }
        output::print(format_args!(
            "Settles at generation {} with {}.",
            with_commas(lifespan),
            counted(population, "cell")
        ))?;
        print_table(&objects)
    }

    fn survey(&self, source: &Source, count: u64, options: &Options) -> Result<()> {
        let Origin::Soup(recipe) = &source.origin else {
            return Err(Usage("--soups needs a soup, such as soup:16x16".into()).into());
        };
        let (&Soup { width, height, seed: first_seed, .. }, soup) =
            (recipe, &source.reading.pattern);
        let fits = |grid: Grid| grid.area().width >= width && grid.area().height >= height;
        if !soup.rule.grid.is_none_or(fits) {
            return Err(Usage("--soups needs a grid at least as large as the soup".into()).into());
        }
        let progress = ProgressDisplay::start();
        let options = progress.showing(options, |done| counted(done, "soup"));
        let Survey { objects, longest, unsettled, .. } =
            &analysis::survey(recipe, soup.rule(), count, self.search.effort, &options)?;
        drop(progress);

        let objects: Vec<_> = objects.iter().map(|it| object(&it.tally, Some(it.seed))).collect();
        let longest = longest.map(|it| Longest { lifespan: it.lifespan, seed: it.seed });
        if self.search.json {
            return json::print(&ManySoups {
                soups: count,
                seed: first_seed,
                longest,
                unsettled,
                objects,
            });
        }
        let symmetry = match recipe.symmetry {
            Symmetry::NONE => String::new(),
            other => format!(" with symmetry {}", other.name),
        };
        output::print(format_args!(
            "{} of {width}x{height}{symmetry}, from seed {first_seed}.",
            counted(count, "soup")
        ))?;
        if let Some(Longest { lifespan, seed }) = longest {
            output::print(format_args!(
                "The longest life is {}, with seed {seed}.",
                counted(lifespan, "generation")
            ))?;
        }
        if !unsettled.is_empty() {
            let seeds: Vec<_> = unsettled.iter().take(10).map(u64::to_string).collect();
            output::print(format_args!(
                "{} did not settle, such as seed {}.",
                with_commas(unsettled.len()),
                seeds.join(", ")
            ))?;
        }
        print_table(&objects)
    }
}

fn print_table(objects: &[ObjectJson]) -> Result<()> {
    let width = |length: fn(&ObjectJson) -> usize| objects.iter().map(length).max().unwrap_or(0);
    let count_width = width(|object| with_commas(object.count).len());
    let name_width = width(|object| object.name.map_or(0, str::len));
    let code_width = width(|object| object.apgcode.len()).min(28);
    for (index, ObjectJson { apgcode, name, count, seed }) in objects.iter().enumerate() {
        let (count, name) = (with_commas(count), name.unwrap_or_default());
        let seed = seed.map(|seed| format!("seed {seed}")).unwrap_or_default();
        let row =
            format!("  {count:>count_width$}  {name:name_width$}  {apgcode:code_width$}  {seed}");
        output::print(format_args!("{}{}", if index == 0 { "\n" } else { "" }, row.trim_end()))?;
    }
    Ok(())
}

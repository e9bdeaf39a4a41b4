//! `lifelab census --soups`

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::analysis_options::AnalysisOptions;
use super::destination::Destination;
use super::json::{self, Seed};
use super::progress::ProgressDisplay;
use super::tally_table::print_table;
use super::{interrupt, output};
use crate::analysis::{self, Kind, SoupSeries, Survey, SurveyError, stamp_collection};
use crate::files::{Origin, Source, Usage};
use crate::pattern::Symmetry;
use crate::text::{counted, with_commas};
use crate::work::Options;

#[derive(Serialize)]
struct SurveyJson<'a> {
    soups: u64,
    seed: Seed,
    longest: Option<Longest>,
    unsettled: Vec<Seed>,
    objects: Vec<FindJson<'a>>,
}

#[derive(Serialize)]
struct FindJson<'a> {
    #[serde(flatten)]
    tally: &'a analysis::Tally,
    seed: Seed,
}

#[derive(Serialize)]
struct Longest {
    lifespan: u64,
    seed: Seed,
}

/// If it is interrupted, it prints the soups that were done, and fails with the seed to go on from.
pub(super) fn execute(
    source: &Source,
    count: u64,
    arguments: &AnalysisOptions,
    stamps: Option<&Path>,
    options: &Options,
) -> Result<()> {
    let (series, kind) = match &source.origin {
        Origin::Soup(soup) => {
            (SoupSeries::from(soup), format!("of {}x{}", soup.width, soup.height))
        }
        Origin::HashSoup(soup) => (
            SoupSeries::hashed(&soup.seed, soup.symmetry)
                .starting_at(arguments.pattern_options.seed.unwrap_or(0)),
            "from Catagolue".to_owned(),
        ),
        _ => {
            return Err(
                Usage("--soups needs a soup, such as soup:16x16 or hashsoup:ROOT".into()).into()
            );
        }
    };
    let rule = source.reading.pattern.rule();
    let destination =
        stamps.map(|path| Destination::for_other_cells(Some(path), source)).transpose()?;
    let options = interrupt::stopping(options)?;
    let progress = ProgressDisplay::start();
    let mut survey = match analysis::survey(
        series.clone(),
        rule,
        count,
        arguments.effort,
        &progress.showing(&options, |done| counted(done, "soup")),
    ) {
        Err(error @ SurveyError::GridTooSmall) => {
            return Err(Usage(format!("--soups: {error}")).into());
        }
        outcome => outcome?,
    };
    drop(progress);
    arguments.names().fill_in(survey.objects.iter_mut().map(|find| &mut find.tally), rule);
    let printed = if arguments.json {
        json::print(&as_json(&survey, &series))
    } else {
        print(&survey, &series, &kind)
    };
    // The stamps are written even if the pipe has closed, or the search was stopped.
    if let Some(destination) = destination {
        let (tallies, unlimited) =
            (survey.objects.iter().map(|find| &find.tally), arguments.engine.options());
        destination.write(&stamp_collection(tallies, rule, &unlimited)?, &unlimited)?;
    }
    printed?;
    let next = series.first.wrapping_add(survey.soups);
    ensure!(
        survey.soups == count,
        "stopped after {}; to go on, give --seed {next} --soups {}",
        counted(survey.soups, "soup"),
        count - survey.soups
    );
    Ok(())
}

fn seed(series: &SoupSeries, number: u64) -> Seed {
    series.hash_soup(number).map_or(Seed::Number(number), |soup| Seed::Text(soup.seed))
}

fn as_json<'a>(survey: &'a Survey, series: &SoupSeries) -> SurveyJson<'a> {
    SurveyJson {
        soups: survey.soups,
        seed: seed(series, series.first),
        longest: survey
            .longest
            .map(|it| Longest { lifespan: it.lifespan, seed: seed(series, it.seed) }),
        unsettled: survey.unsettled.iter().map(|&number| seed(series, number)).collect(),
        objects: survey
            .objects
            .iter()
            .map(|it| FindJson { tally: &it.tally, seed: seed(series, it.seed) })
            .collect(),
    }
}

fn print(survey: &Survey, series: &SoupSeries, kind: &str) -> Result<()> {
    let symmetry = if series.symmetry() == Symmetry::NONE {
        String::new()
    } else {
        format!(" with symmetry {}", series.symmetry())
    };
    output::print(format_args!(
        "{} {kind}{symmetry}, from seed {}.",
        counted(survey.soups, "soup"),
        seed(series, series.first)
    ))?;
    if let Some(longest) = survey.longest {
        output::print(format_args!(
            "The longest life is {}, with seed {}.",
            counted(longest.lifespan, "generation"),
            seed(series, longest.seed)
        ))?;
    }
    if !survey.unsettled.is_empty() {
        let seeds = Vec::from_iter(
            survey.unsettled.iter().take(10).map(|&number| seed(series, number).to_string()),
        );
        output::print(format_args!(
            "{} did not settle, such as seed {}.",
            with_commas(survey.unsettled.len()),
            seeds.join(", ")
        ))?;
    }
    // Spaceships come last, so that they stay on the screen after a long table.
    print_table(&[Kind::StillLife, Kind::Oscillator, Kind::Spaceship].map(|kind| {
        let finds = survey.objects.iter().filter(|find| find.tally.kind() == kind);
        finds.map(|find| (&find.tally, Some(seed(series, find.seed)))).collect()
    }))
}

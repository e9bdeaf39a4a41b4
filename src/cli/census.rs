//! `lifelab census`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::analysis_options::AnalysisOptions;
use super::batch::{Patterns, RowWriter};
use super::destination::Destination;
use super::json;
use super::progress::{ProgressDisplay, generation_label};
use super::tally_table::print_table;
use super::{output, survey};
use crate::analysis::{self, in_words, stamp_collection};
use crate::count::parse_small_count;
use crate::files::Usage;
use crate::pattern::Pattern;
use crate::text::{counted, with_commas};
use crate::work::Options;

/// Run a pattern until it settles, and count what is left
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab census r-pentomino
  lifelab census soup:16x16 --seed 4711 --json
  lifelab census hashsoup:k_mine --symmetry D4_+1 --soups 10,000 -o stamps.rle")]
pub(super) struct CensusCommand {
    /// Tally this many soups, numbered from --seed; PATTERN must be soup:WxH or hashsoup:ROOT
    #[arg(long, value_name = "N", value_parser = parse_small_count::<u64>)]
    soups: Option<u64>,
    /// Also write one of each object, laid out as a stamp collection
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    patterns: Patterns,
    #[command(flatten)]
    search: AnalysisOptions,
}

impl CensusCommand {
    pub fn execute(self) -> Result<()> {
        let (search, names) = (&self.search, self.search.names());
        let census = |pattern: &Pattern, options: &Options| {
            let mut census = analysis::census_with(pattern, search.effort, options)?;
            names.fill_in(&mut census.objects, pattern.rule());
            anyhow::Ok(census)
        };
        let Some(argument) = self.patterns.single()? else {
            if self.soups.is_some() || self.output.is_some() {
                return Err(Usage("--soups and -o take one pattern".into()).into());
            }
            let row = |pattern: &Pattern, options: &Options, writer: &RowWriter| {
                let census = census(pattern, options)?;
                writer.row(&census, || {
                    format!(
                        "{}, after {}",
                        in_words(&census.objects),
                        counted(census.lifespan, "generation")
                    )
                })
            };
            return self.patterns.print_rows(
                &search.pattern_options,
                &search.engine.options(),
                search.json,
                row,
            );
        };
        let (source, options) = search.load(argument)?;
        let limited = self.patterns.limited(options.clone());
        if let Some(count) = self.soups {
            return survey::execute(&source, count, search, self.output.as_deref(), &limited);
        }
        let destination = self
            .output
            .as_deref()
            .map(|path| Destination::for_other_cells(Some(path), &source))
            .transpose()?;
        let progress = ProgressDisplay::start();
        let census =
            census(&source.reading.pattern, &progress.showing(&limited, generation_label))?;
        drop(progress);
        if let Some(destination) = destination {
            destination.write(
                &stamp_collection(&census.objects, source.reading.pattern.rule()),
                &options,
            )?;
        }
        if search.json {
            return json::print(&census);
        }
        output::print(format_args!(
            "Settles at generation {} with {}.",
            with_commas(census.lifespan),
            counted(census.population, "cell")
        ))?;
        print_table(&[Vec::from_iter(census.objects.iter().map(|tally| (tally, None)))])
    }
}

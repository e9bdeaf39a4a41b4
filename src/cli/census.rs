//! `lifelab census`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::analysis_options::AnalysisOptions;
use super::batch::{Patterns, RowWriter, with_time_advice};
use super::destination::Destination;
use super::progress::{ProgressDisplay, generation_label};
use super::tally_table::print_table;
use super::{json, output, survey};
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
    common: AnalysisOptions,
}

impl CensusCommand {
    pub fn execute(self) -> Result<()> {
        let (common, names) = (&self.common, self.common.names());
        let census = |pattern: &Pattern, options: &Options| {
            let mut census = analysis::census_with(pattern, common.effort, options)?;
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
                &common.pattern_options,
                &common.engine.options(),
                common.json,
                row,
            );
        };
        let (source, options) = common.load(argument)?;
        let limited = self.patterns.limited(options.clone());
        if let Some(count) = self.soups {
            return survey::execute(&source, count, common, self.output.as_deref(), &limited);
        }
        let destination = self
            .output
            .as_deref()
            .map(|path| Destination::for_other_cells(Some(path), &source))
            .transpose()?;
        let progress = ProgressDisplay::start();
        let census = census(&source.reading.pattern, &progress.showing(&limited, generation_label))
            .map_err(|error| with_time_advice(error, &limited))?;
        drop(progress);
        if let Some(destination) = destination {
            destination.write(
                &stamp_collection(&census.objects, source.reading.pattern.rule(), &options)?,
                &options,
            )?;
        }
        if common.json {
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

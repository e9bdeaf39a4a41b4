//! `lifelab identify`

use anyhow::Result;
use clap::Args;

use super::analysis_options::AnalysisOptions;
use super::batch::{Patterns, RowWriter};
use super::json;
use super::output;
use super::progress::ProgressDisplay;
use super::progress::generation_label;
use crate::analysis;
use crate::pattern::Pattern;
use crate::work::Options;

/// Say what a pattern is: a still life, an oscillator, a spaceship, and so on
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab identify copperhead
  lifelab identify mystery.rle --effort 1e6 --json
  lifelab identify collection/*.rle --time 5")]
pub(super) struct IdentifyCommand {
    #[command(flatten)]
    patterns: Patterns,
    #[command(flatten)]
    search: AnalysisOptions,
}

impl IdentifyCommand {
    pub fn execute(self) -> Result<()> {
        let (search, names) = (&self.search, self.search.names());
        let describe = |pattern: &Pattern, options: &Options| {
            let mut report = analysis::describe(pattern, search.effort, options);
            names.fill_in_report(&mut report, pattern.rule());
            report
        };
        let Some(argument) = self.patterns.single()? else {
            let row = |pattern: &Pattern, options: &Options, writer: &RowWriter| {
                let report = describe(pattern, options);
                writer.row(&report, || report.identity.to_string())
            };
            return self.patterns.print_rows(
                &search.pattern_options,
                &search.engine.options(),
                search.json,
                row,
            );
        };
        let (source, options) = search.load(argument)?;
        let progress = ProgressDisplay::start();
        let report = describe(
            &source.reading.pattern,
            &progress.showing(&self.patterns.limited(options), generation_label),
        );
        drop(progress);
        if search.json {
            return json::print(&report);
        }
        output::print(&report.identity)?;
        if let Some(reason) = report.reason() {
            output::tell(reason);
            return Ok(());
        }
        report.identity.apgcode().map_or(Ok(()), output::print)?;
        report.details().iter().try_for_each(|detail| output::print(format_args!("  {detail}")))
    }
}

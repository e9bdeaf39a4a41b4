//! `lifelab identify`

use anyhow::Result;
use clap::Args;

use super::analysis_options::AnalysisOptions;
use super::batch::{Patterns, RowWriter};
use super::progress::{ProgressDisplay, generation_label};
use super::{json, output};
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
    common: AnalysisOptions,
}

impl IdentifyCommand {
    pub fn execute(self) -> Result<()> {
        let (common, names) = (&self.common, self.common.names());
        let describe = |pattern: &Pattern, options: &Options| {
            let mut report = analysis::describe(pattern, common.effort, options);
            names.fill_in_report(&mut report, pattern.rule());
            report
        };
        let Some(argument) = self.patterns.single()? else {
            let row = |pattern: &Pattern, options: &Options, writer: &RowWriter| {
                let report = describe(pattern, options);
                // A report that was cut short lacks parts, and does not say so.
                options.cancel.check()?;
                writer.row(&report, || report.identity.to_string())
            };
            return self.patterns.print_rows(
                &common.pattern_options,
                &common.engine.options(),
                common.json,
                row,
            );
        };
        let (source, options) = common.load(argument)?;
        let progress = ProgressDisplay::start();
        let report = describe(
            &source.reading.pattern,
            &progress.showing(&self.patterns.limited(options), generation_label),
        );
        drop(progress);
        if common.json {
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

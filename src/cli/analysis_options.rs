//! The arguments that `identify`, `census` and `collide` share.

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::engine_options::EngineOptions;
use super::pattern_options::{PATTERN_HELP, PatternOptions};
use crate::analysis;
use crate::count::parse_small_count;
use crate::pattern::Pattern;
use crate::universe::{Options, Universe};

#[derive(Args)]
pub(super) struct AnalysisOptions {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub pattern: OsString,
    /// How many generations to try before giving up
    #[arg(long, value_name = "N", default_value_t = analysis::DEFAULT_EFFORT, value_parser = parse_small_count::<u64>)]
    pub effort: u64,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub pattern_options: PatternOptions,
    #[command(flatten)]
    pub engine: EngineOptions,
}

impl AnalysisOptions {
    /// The threads for work that is many small runs.
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.engine.threads.map_or(0, usize::from).min(Options::cores()))
            .build()?)
    }

    /// The options, once it is clear that their engine can run this pattern.
    pub fn options_for(&self, pattern: &Pattern) -> Result<Options> {
        let options = self.engine.options();
        Universe::with_options(pattern, options.clone()).check_engine()?;
        Ok(options)
    }
}

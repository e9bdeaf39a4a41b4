//! The arguments that `identify`, `census` and `collide` share.

use anyhow::Result;
use clap::Args;

use super::engine_options::EngineOptions;
use super::output;
use super::pattern_options::PatternOptions;
use crate::analysis;
use crate::count::parse_small_count;
use crate::files::Source;
use crate::universe::Universe;
use crate::work::{Engine, Options};
use std::ffi::OsStr;

use crate::store::{Config, FolderNames};

#[derive(Args)]
pub(super) struct AnalysisOptions {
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
    /// Loads the pattern, and gives the options once it is clear that their engine can run it.
    pub fn load(&self, pattern: &OsStr) -> Result<(Source, Options)> {
        let options = self.engine.options();
        let source = self.pattern_options.load(pattern, &options)?;
        Universe::with_options(&source.reading.pattern, options.clone()).check_engine()?;
        if options.engine == Engine::Hash {
            output::warn("--engine does nothing here: analysis chooses its own engines");
        }
        Ok((source, options))
    }

    /// The names that the patterns in the configured folders give to objects.
    pub fn names(&self) -> FolderNames {
        FolderNames::new(Config::load().unwrap_or_default().folders())
    }
}

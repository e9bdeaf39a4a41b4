//! The arguments that `identify`, `census` and `collide` share.

use std::ffi::OsStr;

use anyhow::Result;
use clap::Args;

use super::engine_options::EngineOptions;
use super::output;
use super::pattern_options::PatternOptions;
use crate::analysis;
use crate::count::parse_small_count;
use crate::files::Source;
use crate::store::{Config, FolderNames};
use crate::universe::Universe;
use crate::work::{Engine, Options};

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
        let (mut sources, options) = self.load_all(&[pattern])?;
        Ok((sources.remove(0), options))
    }

    /// The same for patterns that are used together. The engine is checked against the first.
    pub fn load_all(&self, patterns: &[&OsStr]) -> Result<(Vec<Source>, Options)> {
        let options = self.engine.options();
        let sources = self.pattern_options.load_all(patterns, &options)?;
        Universe::with_options(&sources[0].reading.pattern, options.clone()).check_engine()?;
        if options.engine == Engine::Hash {
            output::warn("--engine does nothing here: analysis chooses its own engines");
        }
        Ok((sources, options))
    }

    /// The names that the patterns in the configured folders give to objects.
    pub fn names(&self) -> FolderNames {
        FolderNames::new(Config::load().unwrap_or_default().folders())
    }
}

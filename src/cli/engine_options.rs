//! The options of every command that steps.

use clap::{Args, ValueEnum};

use crate::count::parse_small_count;
use crate::work::{Engine, Options};

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub(super) struct EngineOptions {
    /// The algorithm; the result is the same with any
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    #[command(flatten)]
    resources: ResourceOptions,
}

#[derive(Args)]
pub(super) struct ResourceOptions {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    memory: MemoryOption,
}

#[derive(Args)]
pub(super) struct MemoryOption {
    /// A cap on memory, for reading, running and writing [default: half of what is available]
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    memory: Option<usize>,
}

impl MemoryOption {
    pub fn options(&self) -> Options {
        self.memory.map_or_else(Options::new, |bytes| Options::new().memory(bytes))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineChoice {
    /// Whichever is making faster progress
    Auto,
    /// SIMD tiles, for chaos and bounded grids
    Tile,
    /// HashLife, for regular patterns and long runs
    Hash,
}

fn parse_megabytes(text: &str) -> Result<usize, String> {
    match parse_small_count::<usize>(text)? {
        0 => Err("expected at least 1".to_owned()),
        megabytes => Ok(megabytes.saturating_mul(1 << 20).min(isize::MAX as usize)),
    }
}

impl ResourceOptions {
    pub fn options(&self) -> Options {
        self.memory.options().threads(self.threads.map_or(0, usize::from))
    }
}

impl EngineOptions {
    pub fn options(&self) -> Options {
        self.resources.options().engine(match self.engine {
            EngineChoice::Auto => Engine::Auto,
            EngineChoice::Tile => Engine::Tile,
            EngineChoice::Hash => Engine::Hash,
        })
    }
}

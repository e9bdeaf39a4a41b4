//! `lifelab identify`

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::arguments::{EngineOptions, PATTERN_HELP, PatternOptions};
use super::output;
use crate::analysis::{self, Kind};
use crate::count::parse_small_count;
use crate::pattern::Pattern;
use crate::text::with_commas;
use crate::universe::{Options, Universe, Watch};

/// Say what a pattern is: a still life, an oscillator, a spaceship, and so on
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab identify copperhead
  lifelab identify mystery.rle --effort 1e6 --json")]
pub(super) struct IdentifyCommand {
    #[command(flatten)]
    inquiry: AnalysisOptions,
}

/// The arguments that `identify` and `census` share.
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
    /// The options, once it is clear that their engine can run this pattern.
    pub fn options_for(&self, pattern: &Pattern) -> Result<Options> {
        let options = self.engine.options();
        Universe::with_options(pattern, options.clone()).check_engine()?;
        Ok(options)
    }
}

#[derive(Serialize)]
struct IdentityJson<'a> {
    kind: String,
    period: Option<u64>,
    dx: Option<i128>,
    dy: Option<i128>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
}

impl IdentifyCommand {
    pub fn execute(self) -> Result<()> {
        let inquiry = self.inquiry;
        let pattern = inquiry.pattern_options.load(&inquiry.pattern)?.reading.pattern;
        let options = inquiry.options_for(&pattern)?;
        let identity =
            analysis::identify_watched(&pattern, inquiry.effort, &options, Watch::default());
        if inquiry.json {
            return output::print_json(&IdentityJson {
                kind: identity.kind().to_string(),
                period: identity.period(),
                dx: identity.shift().map(|shift| shift.x),
                dy: identity.shift().map(|shift| shift.y),
                speed: identity.speed(),
                apgcode: identity.apgcode(),
                name: identity.name(),
                lifespan: identity.lifespan(),
            });
        }
        output::print(&identity)?;
        if identity.kind() == Kind::Unknown {
            output::tell(format_args!(
                "nothing was proved with an --effort of {} generations",
                with_commas(inquiry.effort)
            ));
        }
        identity.apgcode().map_or(Ok(()), output::print)
    }
}

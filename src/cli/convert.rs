//! `lifelab convert`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::destination::{Destination, FormatChoice};
use super::engine_options::MemoryOption;
use super::pattern_options::{PATTERN_HELP, PatternOptions};

/// Rewrite a pattern in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab convert gun.lif gun.rle
  lifelab convert huge.rle huge.mc.gz
  lifelab convert xq4_153 - --format cells")]
pub(super) struct ConvertCommand {
    #[arg(value_name = "IN", help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// A name ending in .rle, .cells, .txt, .lif, .mc or .apgcode, perhaps with .gz; or -
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by the extension]
    #[arg(long)]
    format: Option<FormatChoice>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    pattern_options: PatternOptions,
}

impl ConvertCommand {
    pub fn execute(self) -> Result<()> {
        let options = self.memory.options();
        let source = self.pattern_options.load(&self.pattern, &options)?;
        Destination::new(Some(&self.output), self.format, &source)?
            .write(&source.reading.pattern, &options)
    }
}

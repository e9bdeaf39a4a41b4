//! `lifelab convert`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};

use super::destination::{Destination, FormatChoice};
use super::engine_options::MemoryOption;
use super::pattern_argument::{PATTERN_HELP, standard_input};
use super::pattern_options::PatternOptions;
use crate::files::Usage;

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
    /// A name ending in .rle, .cells, .txt, .lif, .mc or .apgcode, perhaps with .gz; or -. Given
    /// alone, it is written from standard input
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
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
        let (input, output) = match &self.output {
            Some(output) => (self.pattern.as_os_str(), output.as_path()),
            None if Path::new(&self.pattern).exists()
                || self.pattern.to_str().and_then(crate::presets::find).is_some() =>
            {
                let advice = "give IN and OUT; to replace a file from standard input, give - as IN";
                return Err(Usage(advice.into()).into());
            }
            None => (
                standard_input().map_err(|_| Usage("give IN and OUT".into()))?,
                Path::new(&self.pattern),
            ),
        };
        let source = self.pattern_options.load(input, &options)?;
        Destination::new(Some(output), self.format, &source)?
            .write(&source.reading.pattern, &options)
    }
}

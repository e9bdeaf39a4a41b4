//! The PATTERN argument, which may be left out when a pattern comes on standard input.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, IsTerminal};

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::files::Usage;

pub(super) const PATTERN_HELP: &str = "A file or a picture, - for standard input, a preset's name, an apgcode, soup:WxH, hashsoup:SEED or text:Words";

#[derive(Args)]
pub(super) struct PatternArgument {
    #[arg(help = format!("{PATTERN_HELP} [default: standard input]"), value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
}

impl PatternArgument {
    pub fn get(&self) -> Result<&OsStr> {
        match &self.pattern {
            Some(pattern) => Ok(pattern),
            None => standard_input(),
        }
    }
}

/// The argument that names standard input, if that has something to read.
pub(super) fn standard_input() -> Result<&'static OsStr> {
    let has_input = !io::stdin().is_terminal()
        && io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty());
    let missing = || {
        Usage(
            "give a PATTERN, such as glider or a file's name, or send one to standard input".into(),
        )
    };
    Ok(has_input.then_some(OsStr::new("-")).ok_or_else(missing)?)
}

//! Several patterns for one command: a row each, worked out on all cores.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use serde::Serialize;

use super::output;
use super::pattern_argument::{PATTERN_HELP, standard_input};
use super::pattern_options::PatternOptions;
use super::seconds::parse_seconds;
use crate::files::{self, Opener, Origin};
use crate::pattern::Pattern;
use crate::text::{counted, shown};
use crate::work::Options;

const USUAL_TIME_EACH: Duration = Duration::from_secs(60);
/// Rows are printed in order, once this many are done.
const ROWS_AT_A_TIME: usize = 64;

#[derive(Args)]
pub(super) struct Patterns {
    #[arg(help = format!("{PATTERN_HELP}; several give a row each [default: standard input]"), value_hint = ValueHint::FilePath)]
    pattern: Vec<OsString>,
    /// Give a row for each pattern of a file that holds several
    #[arg(long)]
    all: bool,
    /// The most time for each pattern [default: 60 if there are several]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
}

#[derive(Serialize)]
struct Row<'a, T> {
    source: &'a str,
    #[serde(flatten)]
    answer: T,
}

#[derive(Serialize)]
struct Failure<'a> {
    error: &'a str,
}

/// One line about the pattern of this name, either as JSON or for a person.
pub(super) struct RowWriter<'a> {
    source: &'a str,
    is_json: bool,
    width: usize,
}

impl RowWriter<'_> {
    pub fn row(&self, answer: impl Serialize, words: impl FnOnce() -> String) -> Result<String> {
        Ok(match self.is_json {
            true => serde_json::to_string(&Row { source: self.source, answer })?,
            false => format!("{:width$}  {}", self.source, words(), width = self.width),
        })
    }
}

impl Patterns {
    /// The only pattern, unless rows are wanted.
    pub fn single(&self) -> Result<Option<&OsStr>> {
        match &self.pattern[..] {
            all if self.all && (all.is_empty() || all.iter().any(|it| it == "-")) => {
                Err(files::Usage("--all needs files, and not standard input".into()).into())
            }
            [] => standard_input().map(Some),
            [only] if !self.all => Ok(Some(only)),
            _ => Ok(None),
        }
    }

    /// The same options, under any time limit that was given.
    pub fn limited(&self, options: Options) -> Options {
        options.time_limit(self.time.unwrap_or(Duration::MAX))
    }

    /// Prints what `describe` makes of each pattern. One that fails gets its cause, and the rest go on.
    pub fn print_rows(
        &self,
        pattern_options: &PatternOptions,
        options: &Options,
        is_json: bool,
        describe: impl Fn(&Pattern, &Options, &RowWriter) -> Result<String> + Sync,
    ) -> Result<()> {
        let opener = pattern_options.configured_opener();
        let origins = Vec::from_iter(
            self.pattern.iter().flat_map(|argument| self.origins(argument, &opener, options)),
        );
        pattern_options.warn_of_idle_options(&Vec::from_iter(
            origins.iter().filter_map(|(_, it)| it.clone().ok()),
        ));
        let width =
            origins.iter().map(|(source, _)| source.chars().count()).max().unwrap_or(0).min(48);
        let own = options.for_each_thread();
        let mut failures = 0;
        for chunk in origins.chunks(ROWS_AT_A_TIME) {
            let row = |(): &mut (), index: usize| {
                let (source, origin) = &chunk[index];
                let options = own.clone().time_limit(self.time.unwrap_or(USUAL_TIME_EACH));
                let answer = opener.read(origin.clone()?, &options).and_then(|read| {
                    pattern_options.report(&read, source);
                    describe(&read.reading.pattern, &options, &RowWriter { source, is_json, width })
                });
                answer.map_err(|error| files::describe(&with_time_advice(error, &options)))
            };
            for ((source, _), row) in
                chunk.iter().zip(options.workers.map(0..chunk.len(), 1, || (), row))
            {
                failures += usize::from(row.is_err());
                output::print(row.or_else(|error: String| {
                    RowWriter { source, is_json, width }
                        .row(Failure { error: &error }, || format!("error: {error}"))
                })?)?;
            }
        }
        ensure!(failures == 0, "{failures} of {} failed", counted(origins.len(), "pattern"));
        Ok(())
    }

    fn origins(
        &self,
        argument: &OsStr,
        opener: &Opener,
        options: &Options,
    ) -> Vec<(String, Result<Origin, String>)> {
        let source = shown(argument.as_ref());
        match opener.origin(argument).and_then(|origin| {
            if self.all { origin.parts(options) } else { Ok(vec![(String::new(), origin)]) }
        }) {
            Ok(parts) => parts
                .into_iter()
                .map(|(suffix, origin)| {
                    (crate::text::printable(&format!("{source}{suffix}")), Ok(origin))
                })
                .collect(),
            Err(error) => vec![(source, Err(files::describe(&error)))],
        }
    }
}

/// The same error, unless it came of the time limit.
pub(super) fn with_time_advice(error: anyhow::Error, options: &Options) -> anyhow::Error {
    let is_late = options.cancel.check().is_err() && !options.cancel.is_cancelled();
    if is_late { anyhow::anyhow!("its time ran out; see --time") } else { error }
}

//! `lifelab collide`

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::analysis_options::AnalysisOptions;
use super::json::{self, ObjectJson, object};
use super::output;
use super::pattern_argument::PATTERN_HELP;
use super::progress::ProgressDisplay;
use crate::analysis::{self, Collision, in_words};
use crate::format::{self, Format};
use crate::text::{counted, with_commas};

/// List the distinct ways in which two objects can meet, and what each leaves
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab collide glider glider
  lifelab collide block lwss --json")]
pub(super) struct CollideCommand {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    #[command(flatten)]
    search: AnalysisOptions,
    #[arg(value_name = "OTHER", help = PATTERN_HELP, help_heading = None, value_hint = ValueHint::FilePath)]
    other: OsString,
}

#[derive(Serialize)]
struct CollisionJson<'a> {
    objects: Vec<ObjectJson<'a>>,
    lifespan: u64,
    rle: String,
}

impl CollideCommand {
    pub fn execute(self) -> Result<()> {
        let search = &self.search;
        let (first, options) = search.load(&self.pattern)?;
        let other = search.pattern_options.load_another(&self.other, &options)?;
        let (a, b) = (first.reading.pattern, other.reading.pattern);
        let progress = ProgressDisplay::start();
        let options = progress.showing(&options, |done| format!("{} tried", with_commas(done)));
        let all = analysis::collide(&a, &b, search.effort, &options)?;
        drop(progress);
        let mut rows = Vec::new();
        for Collision { start, census } in &all {
            let Some(census) = census else { continue };
            let objects = census.objects.iter().map(|it| object(it, None)).collect();
            let rle = format::to_string(&start.at_origin(), Format::Rle)?;
            if !search.json {
                let body: String = rle.lines().skip(1).collect();
                let lifespan = counted(census.lifespan, "generation");
                output::print(format_args!(
                    "{}, after {lifespan}\n  {body}",
                    in_words(&census.objects)
                ))?;
            }
            rows.push(CollisionJson { objects, lifespan: census.lifespan, rle });
        }
        if rows.len() < all.len() {
            output::tell(format_args!(
                "{} did not settle within the effort",
                counted(all.len() - rows.len(), "collision")
            ));
        }
        if search.json { json::print(&rows) } else { Ok(()) }
    }
}

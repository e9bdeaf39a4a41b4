//! `lifelab collide`

use std::ffi::{OsStr, OsString};

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::analysis_options::AnalysisOptions;
use super::pattern_argument::PATTERN_HELP;
use super::progress::ProgressDisplay;
use super::{json, output};
use crate::analysis::{self, Collision, in_words};
use crate::files::Usage;
use crate::format::{self, Format};
use crate::text::{counted, with_commas};

/// List the distinct ways in which two or three objects can meet, and what each leaves
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab collide glider glider
  lifelab collide block lwss --json
  lifelab collide glider glider glider --yields tub")]
pub(super) struct CollideCommand {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath, required = true, num_args = 1.., action = clap::ArgAction::Append)]
    pattern: Vec<OsString>,
    /// List only the collisions that leave exactly this: an object's name, its apgcode, or any pattern
    #[arg(long, value_name = "OBJECT")]
    yields: Option<OsString>,
    #[command(flatten)]
    common: AnalysisOptions,
}

#[derive(Serialize)]
struct CollisionJson<'a> {
    objects: &'a [analysis::Tally],
    lifespan: u64,
    rle: String,
}

impl CollideCommand {
    pub fn execute(self) -> Result<()> {
        let common = &self.common;
        if !(2..=3).contains(&self.pattern.len()) {
            return Err(Usage("give two or three patterns to collide".into()).into());
        }
        let yields = self
            .yields
            .as_deref()
            .map(|name| name.to_str().and_then(analysis::apgcode_named).map_or(name, OsStr::new));
        let arguments = Vec::from_iter(self.pattern.iter().map(OsString::as_os_str).chain(yields));
        let (sources, options) = common.load_all(&arguments)?;
        let patterns = Vec::from_iter(sources.into_iter().map(|it| it.reading.pattern));
        let (objects, yields) = patterns.split_at(self.pattern.len());
        let progress = ProgressDisplay::start();
        let options = progress.showing(&options, |done| format!("{} tried", with_commas(done)));
        let mut all = analysis::collide(objects, yields.first(), common.effort, &options)?;
        drop(progress);
        common.names().fill_in(
            all.iter_mut().flat_map(|it| &mut it.census).flat_map(|it| &mut it.objects),
            objects[0].rule(),
        );
        if all.is_empty() {
            output::tell("no collision leaves that");
        }
        let mut rows = Vec::new();
        for Collision { start, census } in &all {
            let Some(census) = census else { continue };

            let rle = format::to_string(&start.at_origin(), Format::Rle)?;
            if !common.json {
                let body: String = rle.lines().skip(1).collect();
                let lifespan = counted(census.lifespan, "generation");
                output::print(format_args!(
                    "{}, after {lifespan}\n  {body}",
                    in_words(&census.objects)
                ))?;
            }
            rows.push(CollisionJson { objects: &census.objects, lifespan: census.lifespan, rle });
        }
        if rows.len() < all.len() {
            output::tell(format_args!(
                "{} did not settle within the effort",
                counted(all.len() - rows.len(), "collision")
            ));
        }
        if common.json { json::print(&rows) } else { Ok(()) }
    }
}

//! `lifelab collide`

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::arguments::PATTERN_HELP;
use super::census::{ObjectJson, object};
use super::identify::AnalysisOptions;
use super::output;
use super::progress::Progress;
use crate::analysis::{self, Collision, in_words};
use crate::format::{self, Format};
use crate::text::with_commas;

/// List the distinct ways in which two objects can meet, and what each leaves
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab collide glider glider
  lifelab collide block lwss --json")]
pub(super) struct CollideCommand {
    #[command(flatten)]
    inquiry: AnalysisOptions,
    #[arg(value_name = "OTHER", help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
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
        let inquiry = &self.inquiry;
        let load = |argument| anyhow::Ok(inquiry.pattern_options.load(argument)?.reading.pattern);
        let (a, b) = (load(&inquiry.pattern)?, load(&self.other)?);
        let (options, progress, done) =
            (inquiry.options_for(&a)?, Progress::start(), AtomicU64::new(0));
        let on_progress = |count: usize| {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress.set(done as f64 / count as f64, || format!("{} tried", with_commas(done)));
        };
        let all = inquiry
            .pool()?
            .install(|| analysis::collisions([&a, &b], inquiry.effort, &options, &on_progress))?;
        drop(progress);
        let mut rows = Vec::new();
        for Collision { start, census } in &all {
            let (Some(census), mut text) = (census, Vec::new()) else { continue };
            let mut start = start.clone();
            start.cells = start.cells.live().at_origin().into();
            format::write(&start, Format::Rle, &mut text)?;
            let objects = census.objects.iter().map(|it| object(it, None)).collect();
            let rle = String::from_utf8(text)?;
            if !inquiry.json {
                let body: String = rle.lines().skip(1).collect();
                let lifespan = with_commas(census.lifespan);
                output::print(format_args!(
                    "{}, after {lifespan} generations\n  {body}",
                    in_words(&census.objects)
                ))?;
            }
            rows.push(CollisionJson { objects, lifespan: census.lifespan, rle });
        }
        if rows.len() < all.len() {
            output::tell(format_args!(
                "{} more did not settle",
                with_commas(all.len() - rows.len())
            ));
        }
        if inquiry.json { output::print_json(&rows) } else { Ok(()) }
    }
}

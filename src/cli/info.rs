//! `lifelab info`

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::batch::Patterns;
use super::engine_options::MemoryOption;
use super::json::{self, Summary};
use super::output;
use super::pattern_options::PatternOptions;
use crate::pattern::Pattern;
use crate::text::{brief, counted};
use crate::tui;

/// Describe a pattern, with a small picture
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab info pulsar
  lifelab info gun.rle --json
  lifelab info *.rle")]
pub(super) struct InfoCommand {
    #[command(flatten)]
    patterns: Patterns,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    pattern_options: PatternOptions,
}

#[derive(Serialize)]
struct Description<'a> {
    #[serde(flatten)]
    summary: Summary,
    name: Option<&'a str>,
    author: Option<&'a str>,
    comments: Vec<&'a str>,
}

impl InfoCommand {
    pub fn execute(self) -> Result<()> {
        let options = self.memory.options();
        let Some(argument) = self.patterns.single()? else {
            return self.patterns.print_rows(
                &self.pattern_options,
                &options,
                self.json,
                |pattern, _, writer| writer.row(describe(pattern), || in_brief(pattern)),
            );
        };
        let source = self.pattern_options.load(argument, &self.patterns.limited(options))?;
        let pattern = &source.reading.pattern;
        if self.json {
            return json::print(&describe(pattern));
        }
        let mut lines = vec![pattern.name().map_or_else(|| source.origin.name(), str::to_owned)];
        lines.extend(pattern.author().map(str::to_owned));
        lines.push(String::new());
        let facts = tui::facts(
            pattern.rule(),
            pattern.generation(),
            pattern.population(),
            pattern.bounds(),
        );
        lines.extend(facts.into_iter().map(|(label, value)| format!("{label:<12}{value}")));
        for paragraph in [
            pattern.notes.prose().map(|comment| output::wrapped(&comment, 0)).collect(),
            tui::thumbnail(pattern, 76, 16),
        ] {
            lines.extend((!paragraph.is_empty()).then(String::new));
            lines.extend(paragraph);
        }
        output::print(lines.join("\n"))
    }
}

fn in_brief(pattern: &Pattern) -> String {
    let size = pattern.bounds().map(|it| format!("{} × {}", brief(it.width), brief(it.height)));
    let facts = [
        pattern.name().map(str::to_owned),
        Some(counted(pattern.population(), "cell")),
        size,
        Some(pattern.rule().to_string()),
    ];
    Vec::from_iter(facts.into_iter().flatten()).join(", ")
}

fn describe(pattern: &Pattern) -> Description<'_> {
    Description {
        summary: Summary::new(
            pattern.rule(),
            pattern.generation(),
            pattern.population(),
            pattern.bounds(),
        ),
        name: pattern.name(),
        author: pattern.author(),
        comments: pattern.comments().collect(),
    }
}

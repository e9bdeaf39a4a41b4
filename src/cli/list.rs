//! `lifelab list`

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{json, output};
use crate::presets::{self, Preset};
use crate::text::{excerpt, name_key};

/// List the built-in patterns
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab list
  lifelab list spaceships
  lifelab list gosper --json")]
pub(super) struct ListCommand {
    /// Words to look for in names, categories, discoverers and descriptions
    query: Vec<String>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PresetJson {
    /// What to give as PATTERN.
    name: &'static str,
    title: &'static str,
    aliases: Vec<&'static str>,
    category: &'static str,
    description: &'static str,
    author: Option<&'static str>,
    rule: String,
}

impl ListCommand {
    pub fn execute(self) -> Result<()> {
        let found: Vec<&Preset> =
            presets::all().iter().filter(|preset| self.matches(preset)).collect();
        if self.json {
            return json::print(&found.into_iter().map(row).collect::<Vec<_>>());
        }
        if found.is_empty() {
            output::tell(format_args!("no preset matches '{}'", excerpt(&self.query.join(" "))));
        }
        let width = found.iter().map(|preset| preset.slug().len()).max().unwrap_or(0);
        for (index, group) in found.chunk_by(|a, b| a.category() == b.category()).enumerate() {
            output::print(format_args!(
                "{}{}",
                if index > 0 { "\n" } else { "" },
                group[0].category()
            ))?;
            for preset in group {
                let row = format!("  {:width$}  {}", preset.slug(), preset.description());
                output::print(output::wrapped(&row, width + 4))?;
            }
        }
        Ok(())
    }

    fn matches(&self, preset: &Preset) -> bool {
        let query = name_key(&self.query.concat());
        if presets::all().iter().any(|known| name_key(known.category()) == query) {
            return name_key(preset.category()) == query;
        }
        let fields = [
            preset.slug(),
            preset.category(),
            preset.description(),
            preset.author().unwrap_or_default(),
        ];
        let keys: Vec<String> = fields.into_iter().chain(preset.aliases()).map(name_key).collect();
        let mut words = self.query.iter().flat_map(|words| words.split_whitespace()).map(name_key);
        words.all(|word| keys.iter().any(|key| key.contains(&word)))
    }
}

fn row(preset: &Preset) -> PresetJson {
    PresetJson {
        name: preset.slug(),
        title: preset.name(),
        aliases: preset.aliases().collect(),
        category: preset.category(),
        description: preset.description(),
        author: preset.author(),
        rule: preset.pattern().rule().to_string(),
    }
}

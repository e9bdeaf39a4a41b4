//! `lifelab run`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::destination::{Destination, FormatChoice};
use super::engine_options::EngineOptions;
use super::json::{self, Summary};
use super::output;
use super::pattern_argument::PatternArgument;
use super::pattern_options::PatternOptions;
use super::progress::{ProgressDisplay, generation_label};
use crate::analysis::{self, RewindError};
use crate::count::{parse_count, parse_interval};
use crate::files::Usage;
use crate::format::Format;
use crate::pattern::{GENERATION_LIMIT, Pattern};
use crate::universe::{StepError, Universe};
use crate::work::Options;

/// Advance a pattern and print the result
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab run acorn -g 5206 -o ash.rle
  lifelab run gosper -g 2^40 --json
  lifelab run synthesis.rle -g -40
  lifelab run r-pentomino -g 1200 --every 100
  printf -- '- X X X\\nX X X -\\n' | lifelab run")]
pub(super) struct RunCommand {
    #[command(flatten)]
    pattern: PatternArgument,
    /// How many generations: 1000, 1,000, 1e9, 10^9 or 2^40; -40 takes periodic objects back
    #[arg(short, long, value_name = "N", default_value = "1", allow_hyphen_values = true, value_parser = parse_generations)]
    gens: Generations,
    /// Write the cells to a file, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: the input's, or rle]
    #[arg(long)]
    format: Option<FormatChoice>,
    /// Print a summary in place of the cells
    #[arg(long)]
    json: bool,
    /// Print the population every N generations, as CSV, in place of the cells
    #[arg(long, value_name = "N", conflicts_with = "json", value_parser = parse_interval::<u128>)]
    every: Option<u128>,
    #[command(flatten)]
    pattern_options: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy)]
struct Generations {
    forward: u128,
    back: u128,
}

fn parse_generations(text: &str) -> Result<Generations, String> {
    Ok(match text.strip_prefix('-') {
        Some(count) => Generations { forward: 0, back: parse_count(count)? },
        None => Generations { forward: parse_count(text)?, back: 0 },
    })
}

fn rewound(pattern: &Pattern, generations: u128, options: &Options) -> Result<Pattern> {
    analysis::rewind(pattern, generations, options).map_err(|error| match error {
        RewindError::Halted(halt) => halt.into(),
        _ => anyhow::anyhow!("{error}; `lifelab search parent` finds a past for any small pattern"),
    })
}

impl RunCommand {
    pub fn execute(self) -> Result<()> {
        if self.gens.back > 0 && self.every.is_some() {
            return Err(Usage("--every cannot go backwards".into()).into());
        }
        let options = self.engine.options();
        let mut source = self.pattern_options.load(self.pattern.get()?, &options)?;
        let writes_cells = self.output.is_some() || !(self.json || self.every.is_some());
        if self.format.is_some() && !writes_cells {
            output::warn("--format does nothing here: no cells are written without -o");
        }
        let destination = Destination::new(self.output.as_deref(), self.format, &source)?;
        let layout = source.reading.pattern.layout;
        if self.gens.back > 0 {
            source.reading.pattern = rewound(&source.reading.pattern, self.gens.back, &options)?;
        }
        // With `--every`, the universe knows only of one leg at a time, so the bar is moved from here.
        let progress = ProgressDisplay::start();
        let stepping = if self.every.is_some() {
            options.clone()
        } else {
            progress.showing(&options, generation_label)
        };
        let mut universe = Universe::with_options(&source.reading.pattern, stepping);
        drop(source);
        self.advance(&mut universe, &destination, progress)?;
        if writes_cells {
            let mut result = universe.to_pattern();
            // Only the X and - grid keeps its frame as the cells move.
            if destination.format == Some(Format::Grid) || self.gens.forward + self.gens.back == 0 {
                result.layout = layout;
            }
            destination.write(&result, &options)?;
        }
        if self.json {
            let (population, bounds) = (universe.population(), universe.bounds());
            json::print(&Summary::new(universe.rule(), universe.generation(), population, bounds))?;
        }
        Ok(())
    }

    fn advance(
        &self,
        universe: &mut Universe,
        destination: &Destination,
        progress: ProgressDisplay,
    ) -> Result<()> {
        let end = universe
            .generation()
            .checked_add(self.gens.forward)
            .filter(|&end| end <= GENERATION_LIMIT)
            .ok_or(StepError::PastLimit)?;
        universe.check_engine()?;
        let Some(every) = self.every else { return Ok(universe.advance(self.gens.forward)?) };
        match self.print_populations(universe, every, end, progress) {
            // The file is wanted, even if nobody reads the rest of the table.
            Err(error) if destination.is_file() && output::is_closed_pipe(&error) => {
                Ok(universe.advance(end - universe.generation())?)
            }
            outcome => outcome,
        }
    }

    fn print_populations(
        &self,
        universe: &mut Universe,
        every: u128,
        end: u128,
        progress: ProgressDisplay,
    ) -> Result<()> {
        let start = universe.generation();
        output::print("generation,population")?;
        loop {
            let (generation, population) = (universe.generation(), universe.population());
            progress.suspend(|| output::print(format_args!("{generation},{population}")))?;
            if generation == end {
                return Ok(());
            }
            progress.set((generation - start) as f64 / self.gens.forward as f64, || {
                generation_label(generation)
            });
            universe.advance(every.min(end - generation))?;
        }
    }
}

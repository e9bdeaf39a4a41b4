//! The command line: one file a command.

mod analysis_options;
mod batch;
mod census;
mod collide;
mod completions;
mod convert;
mod destination;
mod engine_options;
mod identify;
mod info;
mod interrupt;
mod json;
mod list;
mod manual;
mod output;
mod pattern_argument;
mod pattern_options;
mod play;
mod progress;
mod render;
mod run;
mod search;
mod seconds;
mod survey;
mod tally_table;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files::{self, Usage};

/// Conway's Game of Life in the terminal
///
/// With no command, lifelab plays PATTERN on the screen; press ? there for the keys. The commands
/// work without a screen.
#[derive(Parser)]
#[command(name = "lifelab", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = play::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    play: play::PlayCommand,
}

#[derive(Subcommand)]
enum CliCommand {
    Run(run::RunCommand),
    Info(info::InfoCommand),
    Convert(convert::ConvertCommand),
    List(list::ListCommand),
    Identify(identify::IdentifyCommand),
    Census(census::CensusCommand),
    Collide(collide::CollideCommand),
    Search(search::SearchCommand),
    Render(render::RenderCommand),
    Completions(completions::CompletionsCommand),
    Man(manual::ManCommand),
}

/// Runs the `lifelab` program. This is for its `main`, and is no part of the library's API.
pub fn main() -> ExitCode {
    run_command(std::env::args_os().collect()).into()
}

/// Runs the program with these arguments, its own name first, and returns its exit status. This is
/// for the Python package's command.
pub fn run_command(arguments: Vec<std::ffi::OsString>) -> u8 {
    let cli = arguments
        .get(1)
        .and_then(|it| mistyped_command(&it.to_string_lossy()))
        .map_or_else(|| Cli::parse_from(&arguments), |error| error.exit());
    let outcome = match cli.command {
        None => cli.play.execute(),
        Some(CliCommand::Run(command)) => command.execute(),
        Some(CliCommand::Info(command)) => command.execute(),
        Some(CliCommand::Convert(command)) => command.execute(),
        Some(CliCommand::List(command)) => command.execute(),
        Some(CliCommand::Identify(command)) => command.execute(),
        Some(CliCommand::Census(command)) => command.execute(),
        Some(CliCommand::Collide(command)) => command.execute(),
        Some(CliCommand::Search(command)) => command.execute(),
        Some(CliCommand::Render(command)) => command.execute(),
        Some(CliCommand::Completions(command)) => command.execute(Cli::command()),
        Some(CliCommand::Man(command)) => command.execute(Cli::command()),
    };
    match outcome {
        Ok(()) => 0,
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => {
            output::tell(files::describe(&error));
            if error.is::<Usage>() { 2 } else { 1 }
        }
    }
}

/// The error for a first argument that is nearly a command. clap would take it for a PATTERN.
fn mistyped_command(typed: &str) -> Option<clap::Error> {
    let command = Cli::command();
    let name = command
        .get_subcommands()
        .map(clap::Command::get_name)
        .find(|name| strsim::damerau_levenshtein(name, typed) == 1)?;
    let is_a_pattern =
        crate::presets::find(typed).is_some() || std::path::Path::new(typed).exists();
    let message =
        format!("there is no command '{}'; did you mean '{name}'?", crate::text::excerpt(typed));
    (!is_a_pattern)
        .then(|| Cli::command().error(clap::error::ErrorKind::InvalidSubcommand, message))
}

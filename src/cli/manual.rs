//! `lifelab completions` and `lifelab man`

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use crate::presets;

/// Print shell completions; those for bash, zsh and fish include the presets' names
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab completions bash > ~/.local/share/bash-completion/completions/lifelab
  lifelab completions zsh > ~/.zfunc/_lifelab
  lifelab completions fish > ~/.config/fish/completions/lifelab.fish")]
pub(super) struct CompletionsCommand {
    shell: Shell,
}

impl CompletionsCommand {
    pub fn execute(self, command: Command) -> Result<()> {
        let names: Vec<_> = presets::all().iter().map(|preset| preset.slug()).collect();
        let with_presets = |command: Command| {
            command.mut_args(|arg| {
                if matches!(arg.get_id().as_str(), "pattern" | "other") {
                    arg.value_parser(PossibleValuesParser::new(&names))
                } else {
                    arg
                }
            })
        };
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut with_presets(command).mut_subcommands(with_presets),
            "lifelab",
            &mut script,
        );
        let (script, names) = (String::from_utf8(script)?, names.join(" "));
        // The generator offers either files or fixed values for an argument, and PATTERN takes both.
        let script = match self.shell {
            Shell::Zsh => {
                script.replace(&format!(":({names})"), &format!(":{{_files; compadd {names}}}"))
            }
            Shell::Fish => format!("{script}complete -c lifelab -F -a '{names}' -d preset\n"),
            _ => script,
        };
        Ok(io::stdout().write_all(script.as_bytes())?)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab man | man -l -
  lifelab man > ~/.local/share/man/man1/lifelab.1")]
pub(super) struct ManCommand;

impl ManCommand {
    /// One page for the program and all of its commands.
    pub fn execute(self, command: Command) -> Result<()> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let (page, output) = (clap_mangen::Man::new(command.clone()), &mut io::stdout().lock());
        page.render_title(output)?;
        page.render_name_section(output)?;
        page.render_synopsis_section(output)?;
        page.render_description_section(output)?;
        page.render_options_section(output)?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let mut roff = Roff::new();
        verbatim(&mut roff, "EXAMPLES", examples.trim_start_matches("Examples:\n"));
        for subcommand in command.get_subcommands() {
            // The shared options, which have headings of their own, are described once above.
            let is_shared = |arg: &Arg| arg.get_help_heading().is_some();
            let shared: BTreeSet<_> =
                subcommand.get_arguments().filter_map(Arg::get_help_heading).collect();
            let own = subcommand
                .clone()
                .mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
            let mut help = own.term_width(72).render_long_help().to_string();
            help.extend(
                shared.iter().map(|heading| {
                    format!("\nIt also takes the {} above.", heading.to_lowercase())
                }),
            );
            verbatim(
                &mut roff,
                &format!("LIFELAB {}", subcommand.get_name().to_uppercase()),
                &help,
            );
        }
        verbatim(&mut roff, "EXIT STATUS", "0  done\n1  bad input, or a failure\n2  wrong usage");
        let files =
            "~/.config/lifelab/config.toml  settings\n~/.local/state/lifelab/        kept boards";
        verbatim(&mut roff, "FILES", files);
        Ok(roff.to_writer(output)?)
    }
}

fn verbatim(roff: &mut Roff, heading: &str, text: &str) {
    roff.control("SH", [heading]).control("nf", []);
    for line in text.lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
}

//! `lifelab man`

use std::collections::BTreeSet;
use std::io;

use anyhow::Result;
use clap::{Arg, Args, Command};
use clap_mangen::roff::{Roff, roman};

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
        let with_own = |it| {
            [(String::new(), it)].into_iter().chain(
                Command::get_subcommands(it).map(move |own| (format!("{} ", it.get_name()), own)),
            )
        };
        for (prefix, subcommand) in command.get_subcommands().flat_map(with_own) {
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
                &format!("lifelab {prefix}{}", subcommand.get_name()).to_uppercase(),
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

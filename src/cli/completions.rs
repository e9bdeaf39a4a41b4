//! `lifelab completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Args, Command};
use clap_complete::Shell;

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

//! `lifelab completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

use crate::pattern::Symmetry;
use crate::presets;
use crate::render::{Graphics, THEMES};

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
        let informed = |command: Command| command.mut_args(|arg| with_values(arg, &names));
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut informed(command).mut_subcommands(|it| informed(it).mut_subcommands(informed)),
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

/// Tells the generator what an argument takes. Left to itself, it offers files for all that have a
/// parser of their own.
fn with_values(arg: Arg, presets: &[&str]) -> Arg {
    let values: Vec<String> = match arg.get_id().as_str() {
        "pattern" | "yields" => presets.iter().map(|&name| name.to_owned()).collect(),
        "theme" => THEMES.iter().map(|theme| theme.name.to_owned()).collect(),
        "symmetry" => Symmetry::ALL.iter().map(|symmetry| symmetry.name.to_owned()).collect(),
        "graphics" => Graphics::all().map(|it| it.to_string()).chain(["auto".into()]).collect(),
        "rule" => return arg,
        _ if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown => {
            return arg.value_hint(ValueHint::Other);
        }
        _ => return arg,
    };
    arg.value_parser(PossibleValuesParser::new(values))
}
